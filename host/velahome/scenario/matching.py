"""Whether a value is the one that is expected. `{min, max}` may stand in place of a number."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from velahome.values import Json

Keys = tuple[str | int, ...]

_ARROW = re.compile("->|→")
_BOUND = re.compile(r"(min|max)\s*:\s*([-+\d.]+)")


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def is_range(value: Any) -> bool:
    if not isinstance(value, dict) or not value:
        return False
    return value.keys() <= {"min", "max"} and all(map(is_number, value.values()))


def contains(received: Any, expected: Any) -> bool:
    """Objects may have more fields than were asked for; all else must be equal."""
    return _compare(received, expected, contains)


def matches(received: Any, expected: Any) -> bool:
    """As contains(), and a number matches a range that includes it."""
    if is_range(expected) and is_number(received):
        return bool(expected.get("min", received) <= received <= expected.get("max", received))
    return _compare(received, expected, matches)


def _compare(received: Any, expected: Any, compare_part: Callable[[Any, Any], bool]) -> bool:
    if isinstance(expected, dict):
        return isinstance(received, dict) and all(
            key in received and compare_part(received[key], part) for key, part in expected.items()
        )
    if isinstance(expected, list):
        same_length = isinstance(received, list) and len(received) == len(expected)
        return same_length and all(map(compare_part, received, expected))
    return bool(received == expected) and isinstance(received, bool) == isinstance(expected, bool)


def describe(expected: Any) -> str:
    """A single expected value, for a message."""
    if not is_range(expected):
        return str(expected)
    if "max" not in expected:
        return f"at least {expected['min']}"
    if "min" not in expected:
        return f"at most {expected['max']}"
    return f"{expected['min']} to {expected['max']}"


def ranges_in(value: Any, keys: Keys = ()) -> Iterator[tuple[Keys, Json]]:
    """Each range at any depth, with the keys that lead to it."""
    if is_range(value):
        yield keys, value
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from ranges_in(part, (*keys, key))


def ends_of(transition: str | Json) -> Json:
    """A transition as `from` and `to`, however it was written. The schema has checked its form."""
    if isinstance(transition, dict):
        return transition
    first, last = map(_end, _ARROW.split(transition))
    return {"from": first, "to": last}


def _end(text: str) -> str | Json:
    bounds = _BOUND.findall(text)
    numbers = {name: float(bound) if "." in bound else int(bound) for name, bound in bounds}
    return numbers or text.strip()
