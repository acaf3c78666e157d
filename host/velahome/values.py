"""Plain values, as JSON and YAML give them, and their text."""

import json
from typing import Any

Json = dict[str, Any]

# The characters that reverse the order in which a line is shown, as ranges for a pattern's [].
DIRECTION_MARKS = r"\u202a-\u202e\u2066-\u2069"

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


def compact(value: Any) -> str:
    return _ENCODER.encode(value)


def listed(value: Any) -> list[Any]:
    """What a user may write as a list, as its one item, or not at all."""
    return value if isinstance(value, list) else [] if value is None else [value]


def plain(value: object) -> str:
    """A text as it is, and any other value as JSON."""
    return value if isinstance(value, str) else compact(value)


def one_line(text: str, filler: str = " ") -> str:
    """Replaces each line end, escape code, direction mark and other unprintable character."""
    return "".join(each if each.isprintable() else filler for each in text)


def printable(value: object) -> str:
    """As one_line(), but the reader sees where a character was replaced."""
    return one_line(str(value), "�")
