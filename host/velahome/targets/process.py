"""A program on a pseudo-terminal that never outlives us, even after SIGKILL or behind a script."""

import os
import select
import signal
import threading
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from ptyprocess import PtyProcess

from velahome.errors import EnvironmentFailure, TargetExited
from velahome.redaction import SECRET_VARIABLES
from velahome.watchdog import start_watchdog

_LIVENESS = 0.2  # seconds between looks at a launcher whose children may keep its terminal open


def environment_without_secrets() -> dict[str, str]:
    return {k: v for k, v in os.environ.items() if not k.upper().endswith(SECRET_VARIABLES)}


class Process:
    """A Channel. The program gets the `inherited` file descriptors under the same numbers.

    Once it has started, the Process takes `resources` over, and closes them after the program.
    """

    def __init__(
        self,
        command: Sequence[str | Path],
        inherited: Sequence[int] = (),
        cwd: Path | None = None,
        resources: ExitStack | None = None,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        self._name = Path(command[0]).name
        for descriptor in inherited:
            os.set_inheritable(descriptor, True)
        try:
            self._child = PtyProcess.spawn(
                [str(part) for part in command],
                cwd=cwd,
                env={**environment_without_secrets(), **(variables or {})},
                pass_fds=inherited,
            )
        except OSError as error:
            raise EnvironmentFailure(f"cannot start {command[0]}: {error}") from error
        self._child.delayafterclose = 0
        self._reaping = threading.Lock()  # one thread may close it while another still reads
        self.pid: int = self._child.pid  # it leads a process group of its own
        self._output = select.poll()
        self._output.register(self._child.fileno(), select.POLLIN)
        self._watchdog = start_watchdog(self.pid)
        self._resources = resources.pop_all() if resources else ExitStack()

    def read(self, timeout: float) -> bytes:
        if not self._output.poll(min(timeout, _LIVENESS) * 1000):
            with self._reaping:
                if self._child.isalive():
                    return b""
            if not self._output.poll(0):  # it may have printed its last words in between
                raise self._exited()
        try:
            return bytes(self._child.read(1 << 16))
        except (EOFError, ValueError):  # ValueError: another thread has closed the terminal
            raise self._exited() from None

    def write(self, data: bytes) -> None:
        try:
            self._child.write(data)
        except (OSError, ValueError):
            raise self._exited() from None

    def close(self) -> None:
        if self._child.closed:
            return
        self._end()
        self._child.close()
        self._watchdog.kill()
        self._watchdog.communicate()
        self._resources.close()

    def _end(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        with self._reaping:
            self._child.wait()

    def _exited(self) -> TargetExited:
        self._end()
        status, killer = self._child.exitstatus, self._child.signalstatus
        if killer:
            return TargetExited(f"{self._name} was ended by signal {killer}")
        return TargetExited(f"{self._name} exited with status {status}")
