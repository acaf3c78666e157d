"""The key under which Zigbee2MQTT carries each field, and the form of its values."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from velahome.devices.backend import Value
from velahome.devices.mqtt.dialect import number
from velahome.devices.mqtt.zigbee import colors
from velahome.values import Json

HEATING_SETPOINTS = ("current_heating_setpoint", "occupied_heating_setpoint")
COOLING_SETPOINTS = ("occupied_cooling_setpoint", "current_cooling_setpoint")
MODES = {mode: mode for mode in ("cool", "heat", "dry", "auto", "sleep")} | {"fan": "fan_only"}
SPEEDS = {speed: speed for speed in ("low", "medium", "high", "auto")}

_FULL_BRIGHTNESS = 254


@dataclass(frozen=True)
class Spelling:
    keys: tuple[str, ...]  # the first that a report holds is read, and is written from then on
    read: Callable[[Any], Value | None] = number
    write: Callable[[Any], Any] | None = None  # it returns None for a value that the device lacks


def _choice(*keys: str, payloads: Mapping[str, Any]) -> Spelling:
    def read(value: Any) -> str | None:
        return next((choice for choice, payload in payloads.items() if payload == value), None)

    return Spelling(keys, read, payloads.get)


def _read_only(spelling: Spelling) -> Spelling:
    return replace(spelling, write=None)


def _unchanged(value: Value) -> Value:
    return value


def _percent(level: Any) -> int | None:
    amount = number(level)
    return None if amount is None else max(round(amount * 100 / _FULL_BRIGHTNESS), int(amount > 0))


def _level(percent: float) -> int:
    return round(percent * _FULL_BRIGHTNESS / 100)


def _inverse(value: Any) -> int | None:
    """Kelvin from mireds, and mireds from kelvin."""
    amount = number(value)
    return round(1e6 / amount) if amount is not None and amount >= 1 else None


_ON_OFF = {"on": "ON", "off": "OFF"}
_POWER = _choice("state", payloads=_ON_OFF)

KINDS: dict[str, dict[str, Spelling]] = {
    "light": {
        "power": _POWER,
        "brightness": Spelling(("brightness",), _percent, _level),
        "color_temp_k": Spelling(("color_temp",), _inverse, _inverse),
        "color": Spelling(("color",), colors.name_of, colors.as_xy),
    },
    "switch": {"power": _POWER},
    "curtain": {"position": Spelling(("position",), number, int)},
    "fan": {
        "power": _choice("fan_state", "state", payloads=_ON_OFF),
        "speed": _choice("fan_mode", payloads=SPEEDS),
    },
    "ac": {
        "mode": _choice("system_mode", payloads=MODES),
        "target_temp_c": Spelling((*HEATING_SETPOINTS, *COOLING_SETPOINTS), number, _unchanged),
        "fan_speed": _choice("fan_mode", payloads=SPEEDS),
    },
    "lock": {"state": _choice("state", payloads={"locked": "LOCK", "unlocked": "UNLOCK"})},
    "valve": {"state": _choice("state", payloads={"open": "ON", "closed": "OFF"})},
    "door": {"state": _read_only(_choice("contact", payloads={"closed": True, "open": False}))},
    "presence": {
        "occupied": _read_only(
            _choice("occupancy", "presence", payloads={"yes": True, "no": False})
        )
    },
    "sensors": {
        "temperature_c": Spelling(("temperature", "local_temperature")),
        "humidity": Spelling(("humidity",)),
        "illuminance_lux": Spelling(("illuminance_lux", "illuminance")),
    },
    # These two have no usual key, so their bindings must give one.
    "sensor": {"value": Spelling(())},
    "detector": {"state": _read_only(_choice(payloads={"detected": True, "clear": False}))},
}


def with_endpoint(key: str, options: Json) -> str:
    return f"{key}_{options['endpoint']}" if "endpoint" in options else key


def spellings(kind: str, options: Json) -> dict[str, Spelling]:
    """Those of the kind, as the binding changes them. A field that has no key is left out."""
    found = {
        name: replace(usual, keys=tuple(with_endpoint(key, options) for key in usual.keys))
        for name, usual in KINDS.get(kind, {}).items()
    }
    for name, given in options.get("keys", {}).items():
        keys = (given,) if isinstance(given, str) else tuple(given)
        found[name] = replace(found.get(name, Spelling((), number, _unchanged)), keys=keys)
    for name, payloads in options.get("payloads", {}).items():
        if usual := found.get(name):
            own = _choice(*usual.keys, payloads={str(k): v for k, v in payloads.items()})
            found[name] = own if usual.write else _read_only(own)
    if options.get("color") == "hs" and "color" in found:
        found["color"] = replace(found["color"], write=colors.as_hue_and_saturation)
    return {name: spelling for name, spelling in found.items() if spelling.keys}
