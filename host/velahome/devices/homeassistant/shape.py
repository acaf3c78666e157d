"""What an entity is in a home file."""

import math
from dataclasses import dataclass, field

from velahome.values import Json

NUMBER_LIMIT = 2_000_000  # the firmware's, in either direction
FINEST_STEP = 0.001


@dataclass(frozen=True)
class Shape:
    """Its binding is always the entity's id: `bind: {homeassistant: light.desk}`."""

    kind: str
    has: list[str] = field(default_factory=list)
    lacks: list[str] = field(default_factory=list)
    ranges: dict[str, Json] = field(default_factory=dict)  # `min`, `max` and `step`, by field
    measures: str = ""
    unit: str = ""
    detects: str = ""
    # The entry under the file's `kinds`, unless the kind is built in. Equal ids have equal entries.
    declaration: Json | None = None
    needs_approval: bool = False  # it may do anything, so the policy must `confirm` it
    # A second device on the same entity, for the modes that a built-in kind has no field for.
    # It must be guarded if the first is, and it is the first to be left out of a full home.
    settings: "Shape | None" = None


@dataclass(frozen=True)
class SkippedEntity:
    reason: str  # completes "It was left out because it is ..."
    is_device: bool = True  # False for what is neither a device nor a reading, such as a calendar


def bounds(least: float | None, most: float | None, step: float) -> Json:
    """The whole steps between two limits. Empty if there are fewer than two."""
    if least is None or most is None:
        return {}
    step = max(round(step, 3), FINEST_STEP)
    first = math.ceil(round(max(least, -NUMBER_LIMIT) / step, 6))
    last = math.floor(round(min(most, NUMBER_LIMIT) / step, 6))
    if first >= last:
        return {}
    return {"min": tidy(first * step), "max": tidy(last * step), "step": tidy(step)}


def tidy(value: float) -> float:
    """With three decimals at most, and none if it is whole."""
    rounded = round(float(value), 3)
    return int(rounded) if rounded.is_integer() else rounded
