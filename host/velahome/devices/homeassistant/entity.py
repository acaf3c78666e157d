"""An entity as Home Assistant last showed it, and a call to one of its services."""

import math
from dataclasses import dataclass, field
from typing import Any

from velahome.devices.backend import Refused
from velahome.values import Json

Call = tuple[str, Json]  # a service of the entity's domain, and its data


@dataclass(frozen=True)
class Entity:
    id: str
    state: str = "unavailable"
    attributes: Json = field(default_factory=dict)
    degrees: str = "°C"  # the installation's unit
    time_zone: str = "UTC"  # and its time zone
    last_mode: str = ""  # in which a climate entity was last seen running
    just_fired: bool = False  # a button, scene, script or event, for a short while after it did

    @property
    def domain(self) -> str:
        return domain_of(self.id)

    def number(self, attribute: str) -> float | None:
        return number(self.attributes.get(attribute))

    def choices(self, attribute: str) -> list[str]:
        return [str(choice) for choice in self.attributes.get(attribute) or []]

    def supports(self, feature: int) -> bool:
        return bool(int(self.number("supported_features") or 0) & feature)

    def cannot(self, what: str) -> Refused:
        return Refused(f"{self.id} {what}")


def domain_of(entity_id: str) -> str:
    return entity_id.partition(".")[0]


def number(value: Any) -> float | None:
    try:
        return float(value) if math.isfinite(float(value)) else None
    except (TypeError, ValueError):
        return None


def to_celsius(value: float, unit: object) -> float:
    return (value - 32) / 1.8 if unit == "°F" else value - 273.15 if unit == "K" else value
