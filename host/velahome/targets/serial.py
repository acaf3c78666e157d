"""A board that is already running, behind a pyserial port or URL."""

import errno
import ipaddress
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

import serial

from velahome.console import upstream
from velahome.console.driver import MAX_LINE, Channel, Console
from velahome.console.stream import PROMPT, Prompt, Stream
from velahome.errors import (
    EnvironmentFailure,
    InputError,
    TargetExited,
    TargetTimeout,
    WrongPrompt,
)
from velahome.targets.base import Target

PROGRAMS = ("velahome", "ai_agent")

_POLL = 0.05  # seconds. It is fixed, as RFC 2217 negotiates all settings anew when one changes.
_ERASE_LINE = b"\x7f" * MAX_LINE  # NSH has no key for that

_BUSY = ("is in use", "Close the terminal program or other velahome command that has it open.")
_TROUBLE = {
    errno.ENOENT: ("does not exist", "Plug the board in. To list the ports: pyserial-ports"),
    errno.EACCES: (
        "may not be opened by you",
        "Join the group that owns it (often: sudo usermod -aG dialout $USER), and log in again.",
    ),
    errno.EBUSY: _BUSY,
    errno.EAGAIN: _BUSY,
    errno.ECONNREFUSED: ("refused the connection", "Start its server, and check the port number."),
}


class SerialChannel:
    """A Channel. Closing it leaves the board as it is."""

    def __init__(self, url: str, baud: int) -> None:
        self._url = url
        try:
            self._port = serial.serial_for_url(url, baud, timeout=_POLL, exclusive=True)
        except (ValueError, OverflowError) as error:
            raise InputError(
                f"cannot use {url} at {baud} baud: {error}",
                "Give --serial a device, socket://HOST:PORT or rfc2217://HOST:PORT.",
            ) from None
        except OSError as error:
            # For a URL, pyserial keeps the system's error number only in the exception before.
            number = error.errno or getattr(error.__context__, "errno", 0)
            other = (f"cannot be opened: {error}", "Check its name, or its URL's host and port.")
            cause, remedy = _TROUBLE.get(number, other)
            raise EnvironmentFailure(f"the serial port {url} {cause}", remedy) from None

    def read(self, timeout: float) -> bytes:
        with self._connected():
            waiting = self._port.in_waiting
            return self._port.read(waiting or 1) if waiting or timeout else b""

    def write(self, data: bytes) -> None:
        with self._connected():
            self._port.write(data)

    def close(self) -> None:
        self._port.close()

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise TargetExited(
                f"the serial port {self._url} is gone: {error}",
                "Check the cable or the server, and that no other program reads the port.",
            ) from None


class Serial(Target):
    name = "serial"
    firmware = None
    outlasts_session = True

    @property
    def description(self) -> str:
        return f"whatever runs behind {self.options.serial or 'a serial port'}"

    @cached_property
    def host_address(self) -> str:  # type: ignore[override]
        """Never a guess: on a board's network, the emulators' 10.0.2.2 would be a stranger."""
        with suppress(ValueError):
            bound = ipaddress.ip_address(self.options.bridge_bind[0])
            if not (bound.is_loopback or bound.is_unspecified):
                return str(bound)
        raise InputError(
            "the board needs a model, and its address for this machine is not known",
            "Give --bridge-bind this machine's address on the board's network. "
            "For a guest in QEMU, give --bridge-host 10.0.2.2.",
        )

    def launch(self) -> Channel:
        if not self.options.serial:
            raise InputError("the target serial needs a port", "Add --serial PORT.")
        return SerialChannel(self.options.serial, self.options.baud)

    def enter(self, console: Console) -> None:
        """Tidies up outside the session's log, which must hold nothing of an earlier user's."""
        private = Console(console.channel)
        if self._find_prompt(console.channel) != PROMPT:
            self._start_program(private)
        self._reset(private)
        console.type("")
        super().enter(console)

    def wake(self, channel: Channel) -> None:
        """Drops what an earlier user has left: older output, and a line that is half typed."""
        deadline = time.monotonic() + self.options.timeout
        while channel.read(_POLL) and time.monotonic() < deadline:
            pass
        channel.write(_ERASE_LINE + b"\n")

    def _find_prompt(self, channel: Channel) -> Prompt:
        """Erases a line left half typed, without running it, and reads past all older output."""
        stream, word = Stream(channel.read), secrets.token_hex(4)
        deadline = time.monotonic() + self.options.timeout

        def next_prompt() -> Prompt:
            while not isinstance(item := stream.next(deadline, booting=True), Prompt):
                pass
            return item

        try:
            channel.write(_ERASE_LINE + b"\n")
            next_prompt()
            channel.write(f"home_version {word}\n".encode())  # to NSH, just an unknown command
            while word not in stream.next(deadline):
                pass
            return next_prompt()
        except TargetTimeout:
            tail = stream.tail()
            raise TargetTimeout(
                f"no prompt on {self.options.serial} within {self.options.timeout:g} s\n"
                + (f"Its last output:\n{tail}" if tail else "It printed nothing."),
                f"Check the board's power and wiring, and --baud (now {self.options.baud}). "
                "If another program runs there, leave it or reset the board.",
            ) from None

    def _start_program(self, console: Console) -> None:
        for program in PROGRAMS:
            if console.start_program(program, self.boot_timeout) == PROMPT:
                return
        raise WrongPrompt(
            f"the board's shell started neither {' nor '.join(PROGRAMS)}{console.tail()}",
            "Build its image with CONFIG_VELAHOME=y, or from a patched openvela workspace.",
        )

    def _reset(self, console: Console) -> None:
        """The nearest thing to a boot."""
        timeout = self.options.timeout
        version = console.send("home_version", timeout).json
        reset = console.send("home_reset", timeout).json
        if not (version and reset and reset[0].get("ok")):
            raise EnvironmentFailure(
                f"the board's agent does not have velahome's commands{console.tail()}",
                "Build its image from a patched openvela workspace.",
            )
        # Our own agent has only a past session to forget. openvela's has its user's settings.
        if version[0].get("port") != upstream.PORT:
            console.send("config_reset", timeout)
