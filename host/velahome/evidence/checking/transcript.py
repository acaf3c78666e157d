"""Plays a bundle's events back as a guest, one step's worth at a time."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from velahome.console.guest import Snapshot
from velahome.console.playback import Playback
from velahome.evidence.format.files import BadEvidence
from velahome.values import Json

# For one step, or for the boot and the first step. They bound the time and memory of a check.
MAX_EVENTS = 10_000
MAX_CONSOLE = 8 << 20  # characters
MAX_EXCHANGES = 128
MAX_CALLS = 256  # results, or the model's calls: each is compared with each audit entry
MAX_AUDIT_ENTRIES = 2048

_RESULT = re.compile(r'(vela> )*\{"(?!event":)')


@dataclass
class Segment:
    """The events up to a step's end, or up to the run's."""

    first_line: int  # in the console log
    lines: list[str] = field(default_factory=list)
    events: list[Json] = field(default_factory=list)  # the others; the last one closes it

    def of(self, kind: str) -> list[Json]:
        return [event for event in self.events if event["type"] == kind]

    def results(self) -> Iterator[int]:
        """The lines that hold JSON which the firmware prints only when it is asked."""
        return (n for n, line in enumerate(self.lines, self.first_line) if _RESULT.match(line))


class Transcript(Playback):
    def __init__(self, events: Iterator[Json], path: Path) -> None:
        super().__init__(self)
        self._events, self._path = events, path
        self._segments: deque[Segment] = deque()  # read, and not yet taken
        self._unplayed = b""
        self._next_line = 1
        self._ended = False
        self.last_seq = 0  # of the audit, at the latest snapshot

    def snapshot(self) -> Snapshot:
        snapshot = super().snapshot()
        self.last_seq = snapshot.last_seq
        return snapshot

    def read(self, _: int, /) -> bytes:
        """The console text, for Playback."""
        while not self._unplayed and not self._ended:
            self._read_segment()
        data, self._unplayed = self._unplayed, b""
        return data

    def peek(self) -> Segment:
        if not self._segments:
            self._read_segment()
        return self._segments[0]

    def take(self) -> Segment:
        """The oldest segment. None follows the one that `end` closes."""
        self.peek()
        return self._segments.popleft()

    def take_unplayed(self) -> Segment:
        """As take(), for a reader that does not play the console back."""
        segment = self.take()
        self._unplayed = b""
        return segment

    def _read_segment(self) -> None:
        segment, size, exchanges = Segment(self._next_line), 0, 0
        for count, event in enumerate(self._events, 1):
            kind = event["type"]
            if kind == "console":
                segment.lines.append(event["text"])
                size += len(event["text"])
            else:
                segment.events.append(event)
                exchanges += kind == "exchange"
            if count > MAX_EVENTS or size > MAX_CONSOLE or exchanges > MAX_EXCHANGES:
                raise BadEvidence(self._path, event["n"], "this is more than one step may hold")
            if kind in ("step", "end"):
                break
        # The prompt that ends a step's last reply is on the first line of the next segment.
        if len(self._segments) > 1:
            cause = "a step is recorded as ended that the console has not shown"
            raise BadEvidence(self._path, self._segments[0].events[-1]["n"], cause)
        self._segments.append(segment)
        self._unplayed += "".join(line + "\n" for line in segment.lines).encode()
        self._next_line += len(segment.lines)
        self._ended = segment.events[-1]["type"] == "end"
