"""Plain values, as JSON and YAML give them."""

import json
from typing import Any

Json = dict[str, Any]

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


def compact(value: Any) -> str:
    return _ENCODER.encode(value)


def listed(value: Any) -> list[Any]:
    """What a user may write as a list, as its one item, or not at all."""
    return value if isinstance(value, list) else [] if value is None else [value]


def plain(value: object) -> str:
    """A text as it is, and any other value as JSON."""
    return value if isinstance(value, str) else compact(value)
