"""Runs a program with no shell, within a service's limits."""

import os
import selectors
import subprocess
import time
from collections.abc import Sequence

from velahome.devices.backend import Refused
from velahome.devices.services.polling import Service
from velahome.errors import EnvironmentFailure
from velahome.redaction import redact
from velahome.values import one_line
from velahome.watchdog import start_watchdog

_INHERITED = ("PATH", "HOME", "LANG", "TZ")
_GLANCE = 0.02  # seconds between two looks at the clock and at the program
_MAX_REASON = 200  # characters


def run(arguments: Sequence[str], service: Service) -> bytes:
    """What it printed. Its whole process group has been killed when this returns or raises."""
    try:
        process = subprocess.Popen(
            arguments,
            cwd=service.folder,
            env={name: os.environ[name] for name in _INHERITED if name in os.environ},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    except OSError as error:
        raise EnvironmentFailure(f"cannot run {arguments[0]}: {error.strerror}") from None
    with process, start_watchdog(process.pid):
        output, complaint = _collect(process, service)
    if process.returncode != 0:
        raise Refused(_last_line(complaint) or f"it ended with status {process.returncode}")
    return output


def _collect(process: "subprocess.Popen[bytes]", service: Service) -> tuple[bytes, bytes]:
    """Its stdout and its stderr, once it has ended."""
    assert process.stdout and process.stderr
    deadline = time.monotonic() + service.limits.timeout
    output, complaint = bytearray(), bytearray()
    with selectors.DefaultSelector() as pipes:
        pipes.register(process.stdout, selectors.EVENT_READ, output)
        pipes.register(process.stderr, selectors.EVENT_READ, complaint)
        while pipes.get_map() or process.poll() is None:
            if service.closed.is_set():
                raise EnvironmentFailure("the home was closed")
            if time.monotonic() > deadline:
                raise service.limits.too_slow()
            for pipe, _ in pipes.select(_GLANCE):
                if chunk := os.read(pipe.fd, 1 << 16):
                    pipe.data.extend(chunk)
                else:
                    pipes.unregister(pipe.fileobj)
            if len(output) + len(complaint) > service.limits.max_bytes:
                raise service.limits.too_large()
    return bytes(output), bytes(complaint)


def _last_line(text: bytes) -> str:
    line = redact(text.decode(errors="replace")).strip().rpartition("\n")[2]
    return one_line(line[:_MAX_REASON])
