"""Turns console bytes into lines and prompts, and removes terminal control codes."""

import codecs
import re
import time
from collections import deque
from collections.abc import Callable

from velahome.errors import ConsoleCorrupt, TargetTimeout

PROMPT = "vela> "
MAX_PRINTED_LINE = 1 << 20  # characters

Tap = Callable[[str], object]

_NOISE = b"\r\x00\xfe\xff"  # line ends come doubled, and an idle UART reads as 0x00 or 0xFF
# A control character, with the rest of the escape code if it starts one.
_DECORATION = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f](?:(?<=\x1b)\[[0-?]*[ -/]*[@-~])?")
_UNFINISHED_ESCAPE = re.compile(r"\x1b(\[[0-?]{0,32})?\Z")
_SHELL_PROMPT = re.compile(r"(nsh|[\w.-]+-ap)> ")


class Prompt(str):
    """A prompt, as opposed to a line."""


class Stream:
    """`read(seconds)` gives the bytes that have arrived, or none. `tap` sees all clean text."""

    def __init__(self, read: Callable[[float], bytes], tap: Tap | None = None) -> None:
        self._read = read
        self.tap = tap
        self.filter: Callable[[str], str] | None = None  # changes the text after the tap
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._escape = ""
        self._lines: deque[str] = deque()
        self._partial = ""
        self._recent: deque[str] = deque(maxlen=8)
        self.line_number = 1  # of the line being read

    def next(self, deadline: float, *, prompts: bool = True, booting: bool = False) -> str:
        """The next line, or a Prompt if one starts it. The rest of that line then comes next.

        A shell's prompt with a whole line behind it counts only when `booting`: later it is text.
        """
        while True:
            if prompts and (prompt := self._take_prompt(booting)):
                return prompt
            if self._lines:
                self.line_number += 1
                self._recent.append(self._lines[0])
                return self._lines.popleft()
            remaining = deadline - time.monotonic()
            if remaining <= 0:
                raise TargetTimeout("the guest did not answer in time")
            self.fill(remaining)

    def fill(self, seconds: float) -> bool:
        """Reads once, waiting at most that long. Whether anything came."""
        if data := self._read(seconds):
            self._feed(data)
        return bool(data)

    @property
    def has_line(self) -> bool:
        """Whether next() would give a whole line without waiting."""
        return bool(self._lines)

    def peek(self, index: int, deadline: float) -> str | None:
        """A line that next() has yet to give. None if a prompt or the deadline comes first."""
        while len(self._lines) <= index:
            remaining = deadline - time.monotonic()
            at_prompt = self._partial.startswith(PROMPT) or _SHELL_PROMPT.match(self._partial)
            if at_prompt or remaining <= 0:
                return None
            self.fill(remaining)
        return None if self._lines[index].startswith(PROMPT) else self._lines[index]

    def skip(self, count: int) -> None:
        """Drops lines that peek() has shown."""
        for _ in range(count):
            self.next(0, prompts=False)

    def tail(self) -> str:
        """The last few lines, for an error message."""
        lines = [*self._recent, *self._lines, self._partial]
        return "\n".join(f"  | {line[:200]}" for line in lines[-9:] if line.strip())

    def _take_prompt(self, booting: bool) -> Prompt | None:
        if self._lines:
            if booting and (shell := _SHELL_PROMPT.match(self._lines[0])):
                self._lines[0] = self._lines[0][shell.end() :]
                return Prompt(shell[0])
            if not self._lines[0].startswith(PROMPT):
                return None
            self._lines[0] = self._lines[0][len(PROMPT) :]
            return Prompt(PROMPT)
        if self._partial.startswith(PROMPT):
            self._partial = self._partial[len(PROMPT) :]
            return Prompt(PROMPT)
        if shell := _SHELL_PROMPT.match(self._partial):
            self._partial = self._partial[shell.end() :]
            return Prompt(shell[0])
        return None

    def _feed(self, data: bytes) -> None:
        text = self._escape + self._decode(data.translate(None, _NOISE))
        unfinished = _UNFINISHED_ESCAPE.search(text, max(len(text) - 34, 0))
        self._escape = unfinished[0] if unfinished else ""
        text = _DECORATION.sub("", text[: len(text) - len(self._escape)])
        if self.tap and text:
            self.tap(text)
        if self.filter:
            text = self.filter(text)
        *lines, self._partial = (self._partial + text).split("\n")
        self._lines.extend(lines)
        if len(self._partial) > MAX_PRINTED_LINE:
            raise ConsoleCorrupt(f"the guest printed a line of over {MAX_PRINTED_LINE} characters")
