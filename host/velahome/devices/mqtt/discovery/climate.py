"""Thermostats and fans."""

import math

from velahome.devices.importing import DraftDevice
from velahome.devices.mqtt.discovery.entity import Entity, choices, on_and_off
from velahome.values import Json

# The names that a device may have for each choice, with the best one first.
_MODES = {
    "cool": ("cool",),
    "heat": ("heat",),
    "dry": ("dry",),
    "fan": ("fan_only",),
    "auto": ("auto", "heat_cool"),
    "sleep": ("sleep",),
}
_SPEEDS = {"low": ("low",), "medium": ("medium", "middle"), "high": ("high",)}
_FAN_MODES = {**_SPEEDS, "auto": ("auto",)}
_DEFAULT_MODES = ("auto", "off", "cool", "heat", "dry", "fan_only")


def thermostat(entity: Entity) -> DraftDevice:
    modes = entity.words("modes", _DEFAULT_MODES)
    mode = _named_choices(entity.field("mode_", "state"), _MODES, modes)
    fan_modes = entity.words("fan_modes", [*_FAN_MODES])
    fields = {
        "mode": mode,
        "target_temp_c": entity.field("temperature_", "state"),
        "fan_speed": _named_choices(entity.field("fan_mode_", "state"), _FAN_MODES, fan_modes),
    }
    if mode and "off" in modes:
        mode["off_payload"] = "off"
    else:
        fields["power"] = {}
    ranges = {"target_temp_c": _celsius_range(entity)} if fields["target_temp_c"] else {}
    if is_fahrenheit(entity):
        fields["target_temp_c"] |= {"scale": "fahrenheit"}
    return entity.device("ac", fields, ranges=ranges)


def fan(entity: Entity) -> DraftDevice:
    if speed := entity.field("percentage_"):
        speed |= {"payloads": _speed_levels(entity), "nearest": True}
    else:
        speed = _named_choices(entity.field("preset_mode_"), _SPEEDS, entity.words("preset_modes"))
    power = entity.field("", "state_value") | choices(on_and_off(entity))
    return entity.device("fan", {"power": power, "speed": speed})


def is_fahrenheit(entity: Entity) -> bool:
    return entity.text("temperature_unit").upper() == "F"


def _celsius_range(entity: Entity) -> dict[str, float]:
    if is_fahrenheit(entity):
        low = math.ceil((entity.number("min_temp", 44) - 32) * 5 / 9)
        high = math.floor((entity.number("max_temp", 95) - 32) * 5 / 9)
        return {"min": low, "max": high}
    low_and_high = {"min": entity.number("min_temp", 7), "max": entity.number("max_temp", 35)}
    return low_and_high | {"step": entity.number("temp_step", 1)}


def _named_choices(topics: Json, known: dict[str, tuple[str, ...]], offered: list[str]) -> Json:
    """A field's options. Empty if it has no topics, or if the device offers none of its choices."""
    spellings = {word.lower(): word for word in offered}
    payloads = {
        choice: next((spellings[name] for name in names if name in spellings), None)
        for choice, names in known.items()
    }
    return topics | {"payloads": payloads} if topics and any(payloads.values()) else {}


def _speed_levels(entity: Entity) -> dict[str, int | None]:
    """A third, two thirds and all of its range. A fan with two speeds has no medium."""
    lowest, highest = entity.number("speed_range_min", 1), entity.number("speed_range_max", 100)
    count = highest - lowest + 1
    low, medium, high = (math.ceil(lowest - 1 + count * share) for share in (0.33, 0.66, 1))
    return {"low": low, "medium": medium if low < medium < high else None, "high": high}
