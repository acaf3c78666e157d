"""The fields of one device, as its back end needs them before the firmware has started."""

from dataclasses import dataclass, replace

from velahome.homes import Home, kinds
from velahome.homes.loader import Device


@dataclass(frozen=True)
class Field:
    """A field as a back end sees it. It has either `choices`, or `min`, `max` and `step`."""

    choices: tuple[str, ...] = ()
    min: float = 0
    max: float = 0
    step: float = 1
    read_only: bool = False
    optional: bool = False  # whether a device has it only if the home file names it under `has`
    role: str = ""  # such as "level"; for a declared kind, only if its file states one

    def clamp(self, number: float) -> float:
        """Returns the number, limited to the field's range."""
        return min(max(number, self.min), self.max)


def _choice(role: str, choices: str) -> Field:
    return Field(tuple(choices.split()), role=role, read_only=role == "reading")


def _number(role: str, low: float = 0, high: float = 100, step: float = 1) -> Field:
    return Field(min=low, max=high, step=step, role=role, read_only=role == "reading")


_ANY_READING = _number("reading", -2_000_000, 2_000_000, 0.001)
_POWER = _choice("power", "off on")
_OPEN_OR_CLOSED = _choice("state", "closed open")
_COLOR = _choice("color", "white red orange yellow green cyan blue purple pink")

# A test holds this table to the firmware's own.
BUILT_IN = {
    "light": {
        "power": _POWER,
        "brightness": _number("level"),
        "color_temp_k": _number("color_temp", 1800, 6500),
        "color": replace(_COLOR, optional=True),
    },
    "sensors": {
        "temperature_c": _number("reading", -40, 85, 0.1),
        "humidity": _number("reading"),
        "illuminance_lux": _number("reading", 0, 200_000),
    },
    "ac": {
        "power": _POWER,
        "mode": _choice("mode", "cool heat dry fan auto sleep"),
        "target_temp_c": _number("target", 16, 30),
        "fan_speed": _choice("speed", "low medium high auto"),
    },
    "switch": {"power": _POWER},
    "curtain": {"position": _number("position")},
    "fan": {"power": _POWER, "speed": _choice("speed", "low medium high")},
    "humidifier": {"power": _POWER, "target_humidity": _number("target")},
    "presence": {"occupied": _choice("reading", "no yes")},
    "lock": {"state": _choice("state", "locked unlocked")},
    "valve": {"state": _OPEN_OR_CLOSED, "position": replace(_number("position"), optional=True)},
    "alarm": {"state": _choice("state", "disarmed armed triggered")},
    "door": {"state": _OPEN_OR_CLOSED},
    "media": {
        "power": _POWER,
        "playback": _choice("playback", "paused playing"),
        "volume": _number("level"),
        "muted": _choice("mute", "no yes"),
        "track": _number("track", 1, 9999),
    },
    "vacuum": {"state": _choice("state", "docked cleaning paused returning")},
    "sensor": {"value": _ANY_READING},
    "detector": {"state": _choice("reading", "clear detected")},
}


def fields_of(home: Home, device: Device) -> dict[str, Field]:
    """Those that it has, with its own ranges. Empty for a kind that only a firmware knows."""
    declared = {
        kind.id: {field.id: _declared(field) for field in kind.fields} for kind in home.kinds
    }
    return {
        name: _within(field, device.ranges.get(name, {}))
        for name, field in (BUILT_IN | declared).get(device.kind, {}).items()
        if name not in device.lacks and (name in device.has or not field.optional)
    }


def _declared(given: kinds.Field) -> Field:
    """A reading needs no range."""
    usual = _ANY_READING if given.read_only and not given.choices else Field()
    field = replace(
        usual,
        choices=tuple(given.choices),
        read_only=given.read_only,
        optional=given.optional,
        role=given.role,
    )
    return _within(field, given.bounds)


def _within(field: Field, bounds: kinds.Bounds) -> Field:
    return replace(
        field,
        min=float(bounds.get("min", field.min)),
        max=float(bounds.get("max", field.max)),
        step=float(bounds.get("step", field.step)),
    )
