"""Types lines at any prompt, and waits until the prompt is back. It keeps the text as it came."""

import re
import time
from collections.abc import Callable

from velahome.console.driver import Channel
from velahome.console.reader import check_crash
from velahome.console.stream import Stream, Tap
from velahome.errors import ConsoleCorrupt, EnvironmentFailure, TargetTimeout
from velahome.programs.output import echo_of
from velahome.scenario.program import typeable

# For one step. They keep it within what a bundle may hold.
_MAX_CHARACTERS = 1 << 20
_MAX_LINES = 8000

_POLL = 0.05  # seconds
_DOUBT = 0.3  # seconds to wait for a clearer prompt, after one that other text stands beside


class ProgramConsole:
    """The guest is read only while a method waits, so `tap` sees exactly the text of each step."""

    def __init__(self, channel: Channel, tap: Tap | None) -> None:
        self.channel = channel
        self._stream = Stream(channel.read, tap)
        self._stream.filter = self._keep
        self._text = ""  # that take() has yet to give
        self._start = 0  # of what followed the latest echo
        self._taken_lines = 0

    @property
    def printed(self) -> str:
        """What has followed the echo of the latest line."""
        return self._text[self._start :]

    def take(self) -> tuple[str, int]:
        """The whole lines since the last call, and the number of the first in the log."""
        whole, newline, self._text = self._text.rpartition("\n")
        first, self._start = self._taken_lines + 1, 0
        self._taken_lines += (whole + newline).count("\n")
        return whole + newline, first

    def type(self, line: str, timeout: float) -> None:
        """Sends a line, and reads its echo."""
        echo, sent_at = echo_of(line), len(self._text)
        self.channel.write(f"{typeable(line)}\n".encode())
        if not self.wait(lambda: bool(echo.search(self._text, sent_at)), timeout):
            raise TargetTimeout(
                f"the console did not echo {line!r} within {timeout:g} s{self.tail()}",
                "The program must echo what is typed. NSH cuts a line, often after 78 bytes.",
            )
        self._start = next(echo.finditer(self._text, sent_at)).end()

    def wait_for_prompt(self, pattern: str, timeout: float) -> str:
        """Gives the prompt. Another task may print after it, or output may lack its line end."""
        clear = re.compile(rf"^(?:{pattern})*({pattern})\Z", re.MULTILINE)
        doubtful = re.compile(rf"^({pattern})|({pattern})\Z", re.MULTILINE)
        if not self.wait(lambda: bool(doubtful.search(self.printed)), timeout):
            raise TargetTimeout(
                f"timed out after {timeout:g} s waiting for a prompt{self.tail()}",
                "Check `prompt` in the scenario's `program`. Give a slow step a `timeout`, and "
                "start a program that never returns with `&`.",
            )
        self.wait(lambda: bool(clear.search(self.printed)), _DOUBT)
        if found := clear.search(self.printed):
            return found[1]
        prompts = [*doubtful.finditer(self.printed)]
        if prompts and prompts[-1][1]:
            return prompts[-1][1]
        if prompts:
            self.type("", timeout)  # it ends the line of output that the prompt stands on
        return self.wait_for_prompt(pattern, timeout)

    def wait(self, condition: Callable[[], bool], seconds: float) -> bool:
        """Reads until the condition holds. False if it does not within that time."""
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                return False
            try:
                self._stream.fill(_POLL)
                while time.monotonic() < deadline and self._stream.fill(0):
                    pass  # a serial port may give one byte at a time
            except EnvironmentFailure as error:
                raise type(error)(error.cause + self.tail(), error.remedy) from None
        return True

    def tail(self) -> str:
        """The guest's last words, to end an error message with."""
        lines = [f"  | {line[:200]}" for line in self._text.split("\n")[-9:] if line.strip()]
        return "\n".join(["\nIts last output:", *lines]) if lines else "\nIt printed nothing."

    def _keep(self, text: str) -> str:
        unchecked = self._text.rfind("\n") + 1
        self._text += text
        for line in self._text[unchecked:].split("\n")[:-1]:
            check_crash(line)
        if len(self._text) > _MAX_CHARACTERS or self._text.count("\n") > _MAX_LINES:
            raise ConsoleCorrupt(
                f"one step printed over {_MAX_LINES} lines or {_MAX_CHARACTERS} characters",
                "Make the program print less.",
            )
        return ""
