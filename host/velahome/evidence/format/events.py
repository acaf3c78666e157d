"""events.jsonl: one JSON object a line, each holding the SHA-256 of the line before it."""

import hashlib
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from velahome import documents
from velahome.bridge import Exchange, Source, wire
from velahome.console.stream import MAX_PRINTED_LINE, PROMPT
from velahome.evidence.format import files, layout
from velahome.evidence.format.files import BadEvidence
from velahome.values import Json

_NO_LINE = "0" * 64
_LONGEST_TEXT = 1 << 16  # characters of a console line that is not JSON
_LATEST = 1e9  # seconds
# The schema fixes only the keys of these and their types, so each shape is validated once.
_FREQUENT = ("console", "audit", "step")
_NOT_CONSOLE_TEXT = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")


class HashChain:
    """Numbers events and links them."""

    def __init__(self) -> None:
        self.count = 0
        self.head = _NO_LINE

    def line(self, kind: str, seconds: float, members: Json) -> str:
        event = {"n": self.count + 1, "prev": self.head, "t": seconds, "type": kind, **members}
        line = wire.encode(event).decode() + "\n"
        self.add(line)
        return line

    def add(self, line: str) -> None:
        self.count += 1
        self.head = hashlib.sha256(line.encode("utf-8", "surrogateescape")).hexdigest()


def storable(entry: Json) -> Json:
    """An audit entry as its event holds it. Its input may have had 1e999, which becomes null."""
    return dict(json.loads(wire.encode(entry), parse_constant=lambda _: None))


def exchange_of(event: Json) -> Exchange:
    return Exchange(
        *(event[key] for key in ("request", "status", "response", "changes", "seconds"))
    )


def source_of(start: Json) -> Source | None:
    return Source(**start["model"]) if start["model"] else None


def read(path: Path) -> Iterator[Json]:
    """The events from `start` to `end`.

    Raises BadEvidence at one that is malformed or misplaced.
    """
    chain, latest, ended = HashChain(), 0.0, False
    shapes: set[tuple[Any, ...]] = set()
    for number, line in enumerate(files.lines(path), 1):
        try:
            event = wire.parse(line)
        except ValueError as error:
            raise BadEvidence(path, number, f"not a whole event: {error}") from None
        if not isinstance(event, dict) or not line.endswith("\n"):
            raise BadEvidence(path, number, "not a whole event")
        if number == 1:
            layout.check_version(event.get("version"), path)
        kind, shape = event.get("type"), _shape(event)
        if shape not in shapes:
            _validate(event, path, number)
            shapes |= {shape} if shape else set()
        if event["n"] != number:
            cause = f"event {event['n']} stands where event {number} belongs"
            raise BadEvidence(path, number, f"{cause}: a record is missing, added or moved")
        if event["prev"] != chain.head:
            raise BadEvidence(
                path, max(number - 1, 1), "the hash chain breaks: a record was changed"
            )
        if ended or (kind == "start") != (number == 1):
            raise BadEvidence(path, number, f"an event of type {kind} is out of place here")
        if not latest <= event["t"] < _LATEST:
            raise BadEvidence(path, number, "this event's time is out of order")
        if kind == "step" and not 0 <= event["seconds"] <= event["t"]:
            raise BadEvidence(path, number, "this step takes longer than the run has lasted")
        if kind == "console":
            _check_console_line(event["text"], path, number)
        chain.add(line)
        latest, ended = event["t"], kind == "end"
        yield event
    if not ended:
        raise BadEvidence(path, max(chain.count, 1), "the events stop here, before the run's end")


def _shape(event: Json) -> tuple[Any, ...] | None:
    """The keys and their types, for an event of which the schema asks nothing more."""
    kind = event.get("type")
    is_plain = kind in _FREQUENT or (kind == "exchange" and _is_usual_exchange(event))
    return (kind, *event, *map(type, event.values())) if is_plain else None


def _is_usual_exchange(event: Json) -> bool:
    match event:
        case {"status": 200, "changes": [], "seconds": float(seconds)}:
            return 0 <= seconds < _LATEST
    return False


def _check_console_line(text: str, path: Path, number: int) -> None:
    if not text.isprintable() and _NOT_CONSOLE_TEXT.search(text):  # the first test is the quicker
        raise BadEvidence(path, number, "a console line holds a control character")
    is_json = text.removeprefix(PROMPT).startswith('{"')  # such as the state of a large home
    limit = MAX_PRINTED_LINE if is_json else _LONGEST_TEXT
    if len(text) > limit:
        raise BadEvidence(path, number, f"a console line has over {limit:,} characters")


def _validate(event: Json, path: Path, number: int) -> None:
    kind = event.get("type")
    if kind not in _schema()["properties"]["type"]["enum"]:
        raise BadEvidence(path, number, "not an event of any known type")
    if problem := best_match(_validator(kind).iter_errors(event)):
        raise BadEvidence(path, number, f"not a valid {kind} event: {problem.message[:200]}")


def _schema() -> Any:
    return documents.validator("event").schema


@cache
def _validator(kind: str) -> Draft202012Validator:
    """The schema without its other branches, which would hide the cause of an error."""
    return Draft202012Validator({**_schema(), "oneOf": [_schema()["$defs"][kind]]})
