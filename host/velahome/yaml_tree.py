"""Builds values from a YAML parser's events, and keeps the line on which each one stands.

It refuses what would cost unbounded time, or lose a value without a word.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml
from yamlcore import CCoreLoader

from velahome.errors import InputError

MAX_DEPTH = 24

_PART = 100  # items

# YAML 1.2 gives these a type. It would also take `0101` and `1e5` for numbers, but those are more
# likely the ids of rooms, so they stay text, as `on`, `off`, dates and `12:30` do.
_TYPED = re.compile(
    r"|~|null|true|false|[-+]?(0|[1-9][0-9]{0,30})"
    r"|[-+]?([0-9]+\.[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?|[-+]?\.inf|\.nan",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Position:
    """Where a value stands. Those within it are listed by their key or index, as text."""

    line: int
    within: dict[str, "Position"] = field(default_factory=dict)


@dataclass(frozen=True)
class Tree:
    data: Any
    place: Position
    is_last: bool = True


def read(path: Path, text: str, key: str | None) -> Iterator[Tree]:
    """The document, each time with the next items of its list `key`. It may raise YAMLError."""
    events = _Events(path, text)
    events.next()  # the stream's start
    if isinstance(events.next(), yaml.StreamEndEvent):
        yield Tree(None, Position(1))
        return
    first, root = events.next(), Position(1)
    if isinstance(first, yaml.MappingStartEvent):
        data: Any = {}
        for name, start, place in events.members(root):
            if name == key and isinstance(start, yaml.SequenceStartEvent):
                data[name] = []
                for _ in events.fill_in_parts(data[name], place):
                    yield Tree(data, root, is_last=False)
            else:
                data[name] = events.value(start, place, 2)
    else:
        data = events.value(first, root, 1)
    events.next()  # the document's end
    if isinstance(following := events.next(), yaml.DocumentStartEvent):
        raise events.error(following, "a second YAML document starts here", "Remove it.")
    yield Tree(data, root)


class _Events:
    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        self._events: Iterator[yaml.Event] = yaml.parse(text, CCoreLoader)

    def next(self) -> yaml.Event:
        event = next(self._events)
        if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
            raise self.error(event, "YAML aliases and tags are not supported", "Write it out.")
        return event

    def error(self, event: yaml.Event, cause: str, remedy: str = "") -> InputError:
        return InputError(f"{self._path}:{_line(event)}: {cause}", remedy)

    def value(self, start: yaml.Event, place: Position, depth: int) -> Any:
        """The value that begins with that event."""
        if isinstance(start, yaml.ScalarEvent):
            return _scalar(start)
        if depth > MAX_DEPTH:
            raise self.error(start, f"nested deeper than {MAX_DEPTH} levels")
        if isinstance(start, yaml.MappingStartEvent):
            return {name: self.value(e, own, depth + 1) for name, e, own in self.members(place)}
        items: list[Any] = []
        while not isinstance(event := self.next(), yaml.SequenceEndEvent):
            self._append(items, place, event, depth)
        return items

    def members(self, place: Position) -> Iterator[tuple[Any, yaml.Event, Position]]:
        """Each key of a mapping, the event that begins its value, and its place."""
        while not isinstance(event := self.next(), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self.error(event, "a key must be a word, not a list or a mapping")
            name = _scalar(event)
            if str(name) in place.within:
                raise self.error(event, f"the key {event.value!r} is given twice", "Remove one.")
            own = place.within[str(name)] = Position(_line(event))
            yield name, self.next(), own

    def fill_in_parts(self, items: list[Any], place: Position) -> Iterator[None]:
        """Reads a list into `items`. It pauses whenever that is full, and then empties it."""
        while not isinstance(event := self.next(), yaml.SequenceEndEvent):
            if len(items) == _PART:
                yield
                items.clear()
                place.within.clear()
            self._append(items, place, event, 2)

    def _append(self, items: list[Any], place: Position, start: yaml.Event, depth: int) -> None:
        own = place.within[str(len(items))] = Position(_line(start))
        items.append(self.value(start, own, depth + 1))


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _scalar(event: yaml.ScalarEvent) -> Any:
    is_plain = not event.style
    return _typed(event.value) if is_plain and _TYPED.fullmatch(event.value) else event.value


@lru_cache(maxsize=256)
def _typed(text: str) -> Any:
    return int(text) if text.isdigit() else yaml.load(text, CCoreLoader)
