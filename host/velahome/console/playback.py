"""A guest made of a saved console log: it gives the replies that the log holds, in their order."""

import math
from typing import Protocol

from velahome.console import continuation, upstream
from velahome.console.driver import MAX_LINE
from velahome.console.guest import Guest
from velahome.console.listings import join_pages
from velahome.console.reader import Reader
from velahome.console.reply import Reply
from velahome.console.stream import PROMPT, Stream
from velahome.errors import ConsoleCorrupt, TargetExited
from velahome.redaction import redact
from velahome.values import Json


class Log(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Playback(Guest):
    def __init__(self, log: Log) -> None:
        def read(_: float) -> bytes:
            if data := log.read(1 << 16):
                return data
            raise TargetExited("the log ends early")

        self._reader = Reader(Stream(read))
        self.firmware = {}
        self._upstream = False
        self._begun = False
        self.set_up: list[Reply] = []  # what the run sent before the first line that is asked for

    @property
    def line_number(self) -> int:
        return self._reader.stream.line_number

    def start(self) -> Reply:
        """Skips the boot, and gives the firmware's answer to the greeting."""
        while self._reader.prompt(math.inf) != PROMPT:
            pass
        greeting = self._next(None)
        self._upstream = any(item.get("port") == upstream.PORT for item in greeting.json)
        self.firmware = next(iter(greeting.results), {})
        return greeting

    def send(self, line: str, timeout: float | None = None) -> Reply:
        return join_pages(self._expect(line), self._expect)

    def take_failed_wakes(self) -> list[Json]:
        return self._reader.take_failed_wakes()

    def _expect(self, line: str) -> Reply:
        typed = redact(upstream.as_typed(line) if self._upstream else line)
        reply = self._next_command(typed)
        while reply.command != typed and not self._begun:
            self.set_up.append(reply)
            reply = self._next_command(typed)
        self._begun = True
        if reply.command != typed:
            raise ConsoleCorrupt(f"expected the command {line!r}, found {reply.command!r}")
        return reply

    def _next_command(self, expected: str) -> Reply:
        """The next command and its reply. One that was sent in parts is joined again."""
        expected_parts = iter(continuation.split(expected, MAX_LINE))
        replies = [self._next(next(expected_parts))]
        if replies[0].command == expected or not continuation.is_continued(replies[0].command):
            return replies[0]
        while continuation.is_continued(replies[-1].command):
            replies.append(self._next(next(expected_parts, None)))
        parts = [reply.command for reply in replies]
        if not parts[-1].startswith(continuation.LAST):
            raise ConsoleCorrupt(f"expected the last part of a long line, found {parts[-1]!r}")
        return continuation.as_one_reply(continuation.join(parts), replies)

    def _next(self, expected: str | None) -> Reply:
        reply = Reply("", line=self.line_number)
        reply.command = self._reader.typed(expected, math.inf)
        if self._upstream and upstream.answers_late(reply.command):
            self._reader.late_answer(reply, math.inf)
            self._reader.barrier(reply, upstream.BARRIER, math.inf)
        else:
            self._reader.reply(reply, math.inf)
        return reply
