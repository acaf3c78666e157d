"""Finding a value in a payload, and converting between a device's unit and a field's."""

import json
from dataclasses import dataclass
from typing import Any

from velahome.devices.mqtt.dialect import number, parsed


def as_list(given: Any) -> list[Any]:
    """For an option that takes one item or a list of them."""
    return given if isinstance(given, list) else [given]


def as_text(value: Any) -> str:
    """A value as a payload holds it: `true` for True, and `21` for 21.0."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, str) else json.dumps(value)


def is_same(text: str, payload: Any) -> bool:
    """Letter case does not count, and `0.0` is the same as `0`."""
    other = as_text(payload).strip()
    if (value := as_number(text)) is not None:
        return value == as_number(other)
    return text.casefold() == other.casefold()


def extract(payload: str, key: str | list[str] | None) -> str | None:
    """The text at a JSON key such as `a.0.b`, or the whole payload. None if the key is missing."""
    if key is None:
        return payload.strip()
    found = parsed(payload)
    for part in key.split(".") if isinstance(key, str) else key:
        if isinstance(found, list):
            found = {str(index): item for index, item in enumerate(found)}
        if not isinstance(found, dict) or part not in found:
            return None
        found = found[part]
    return None if isinstance(found, dict | list) else as_text(found).strip()


def as_number(text: str) -> float | None:
    try:
        value = number(float(text))
    except ValueError:
        return None
    return int(value) if value is not None and value.is_integer() else value


@dataclass(frozen=True)
class Linear:
    """The field's value is the device's number times `factor`, plus `offset`."""

    factor: float
    offset: float = 0
    decimals: int = 0  # of the numbers that the device is sent

    def to_field(self, reported: float) -> float | None:
        return number(round(reported * self.factor + self.offset, 6))

    def to_device(self, value: float) -> float:
        return round((value - self.offset) / self.factor, self.decimals)


class Mireds:
    """The field is in kelvin."""

    def to_field(self, reported: float) -> float | None:
        return round(1e6 / reported) if reported >= 1 else None

    def to_device(self, value: float) -> float:
        return round(1e6 / max(value, 1))


def scale_for(option: Any) -> Linear | Mireds:
    """`option` is a field's `scale`, which the schema has checked."""
    if option == "mireds":
        return Mireds()
    if option == "fahrenheit":
        return Linear(5 / 9, -32 * 5 / 9)
    if isinstance(option, dict):
        (field_low, field_high), (device_low, device_high) = option["field"], option["device"]
        factor = (field_high - field_low) / (device_high - device_low)
        is_whole = isinstance(device_low, int) and isinstance(device_high, int)
        return Linear(factor, field_low - device_low * factor, 0 if is_whole else 6)
    return Linear(option, decimals=6)
