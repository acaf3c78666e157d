"""Compares an expected object with the closest one that was received, field by field."""

from dataclasses import dataclass

from velahome.console.reader import parse_object
from velahome.scenario.checks import Failure
from velahome.scenario.matching import describe, is_range, matches
from velahome.values import Json, compact


@dataclass(frozen=True)
class FieldDifference:
    name: str  # such as "input.room"
    expected: str
    received: str
    differs: bool


def fields_of(failure: Failure) -> list[FieldDifference]:
    """Empty if the failure is not about objects, or if the right object came out of order."""
    if not (expected := parse_object(failure.expected)):
        return []
    candidates = filter(None, map(parse_object, failure.received.split("\n")))
    nearest = min((_compare(expected, each) for each in candidates), key=_distance, default=[])
    return nearest if any(field.differs for field in nearest) else []


def _distance(fields: list[FieldDifference]) -> tuple[int, int]:
    absent = sum(field.received == "no such field" for field in fields)
    return -sum(not field.differs for field in fields), absent


def _compare(expected: Json, received: Json, prefix: str = "") -> list[FieldDifference]:
    fields = []
    for key, wanted in expected.items():
        name, found = prefix + key, received.get(key)
        shown = describe(wanted) if is_range(wanted) else compact(wanted)
        if key not in received:
            fields.append(FieldDifference(name, shown, "no such field", True))
        elif isinstance(wanted, dict) and isinstance(found, dict) and not is_range(wanted):
            fields += _compare(wanted, found, f"{name}.")
        else:
            fields.append(FieldDifference(name, shown, compact(found), not matches(found, wanted)))
    return fields
