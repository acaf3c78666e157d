"""The kind, fields, ranges and binding options of the device that one expose stands for."""

import math
import re
from dataclasses import dataclass, field

from velahome.devices.importing import Rank
from velahome.devices.mqtt.zigbee.listing import Expose, Node
from velahome.devices.mqtt.zigbee.spelling import (
    COOLING_SETPOINTS,
    HEATING_SETPOINTS,
    MODES,
    SPEEDS,
)
from velahome.values import Json

_MIREDS = 100, 1000  # what a lamp can show. Some definitions give the whole range of the protocol
_FAN_SPEEDS = ("low", "medium", "high")
_VALVE = re.compile(r"\b(valve|irrigation|watering|water timer)\b", re.IGNORECASE)
_HAZARDS = {"water_leak": "leak", "smoke": "smoke", "gas": "gas", "carbon_monoxide": "co"}
_USUAL_READINGS = {
    *("temperature", "humidity", "illuminance", "pressure", "soil_moisture", "vibration"),
    *("power", "energy", "co2", "voc", "pm25"),
}
_OTHER_NAMES = {"local_temperature": "temperature", "illuminance_lux": "illuminance"}


@dataclass
class Shape:
    kind: str
    features: dict[str, Expose]  # by the id of each field that it has
    options: Json = field(default_factory=dict)  # of its binding
    ranges: dict[str, dict[str, float]] = field(default_factory=dict)
    label: str = ""  # tells it from the node's other devices. Empty for the node's main one
    subject: str = ""  # what it measures or detects
    rank: Rank = Rank.MAIN

    @property
    def first(self) -> Expose:
        return next(iter(self.features.values()))


def shapes_of(node: Node) -> list[Shape]:
    """Those that can be set come first. No two share a key."""
    controls = [_control(expose, node) for expose in node.exposes]
    thermometers = [expose.feature("local_temperature") for expose in node.exposes]
    readings = [_reading(expose) for expose in (*node.exposes, *thermometers) if expose]
    found: dict[str, Shape] = {}
    for shape in filter(None, (*controls, *readings)):
        found.setdefault(shape.first.key, shape)
    return list(found.values())


def _control(expose: Expose, node: Node) -> Shape | None:
    if expose.type == "switch":
        shape = _switch(expose.settable("state"), node)
    elif expose.name == "state" and expose.is_settable and not expose.category:
        shape = _switch(expose, node)
    else:
        shape = _CONTROLS[expose.type](expose) if expose.type in _CONTROLS else None
    if shape is None:
        return None
    if expose.endpoint:
        shape.options["endpoint"] = expose.endpoint
        shape.label = shape.label or expose.endpoint
    if not any(feature.is_gettable for feature in shape.features.values()):
        shape.options["get"] = False
    return shape


def _present(**features: Expose | None) -> dict[str, Expose]:
    return {name: feature for name, feature in features.items() if feature}


def _payloads(name: str, expose: Expose, on: str, off: str, usual: tuple[object, object]) -> Json:
    """The binding's option for a field with two choices, if they are spelt in an unusual way."""
    if (expose.on, expose.off) == usual or expose.on is None or expose.off is None:
        return {}
    return {"payloads": {name: {on: expose.on, off: expose.off}}}


def _switch(state: Expose | None, node: Node) -> Shape | None:
    if state is None or state.type != "binary":
        return None
    is_option = not state.key.startswith("state")  # such as a thermostat's `window_detection`
    is_thermostat = any(expose.type == "climate" for expose in node.exposes)
    if _VALVE.search(node.description) and not is_option and not is_thermostat:
        options = _payloads("state", state, "open", "closed", ("ON", "OFF"))
        return Shape("valve", {"state": state}, options)
    shape = Shape("switch", {"power": state}, _payloads("power", state, "on", "off", ("ON", "OFF")))
    if is_option:
        shape.label, shape.rank = state.key, Rank.EXTRA
    return shape


def _light(expose: Expose) -> Shape | None:
    white, xy, hs = (expose.settable(name) for name in ("color_temp", "color_xy", "color_hs"))
    features = _present(
        power=expose.settable("state"),
        brightness=expose.settable("brightness"),
        color_temp_k=white,
        color=xy or hs,
    )
    shape = Shape("light", features, {"color": "hs"} if hs and not xy else {})
    if white and white.min is not None and white.max is not None:
        coolest, warmest = max(white.min, _MIREDS[0]), min(white.max, _MIREDS[1])
        if coolest < warmest:
            lowest, highest = math.ceil(1e6 / warmest), math.floor(1e6 / coolest)
            shape.ranges["color_temp_k"] = {"min": lowest, "max": highest}
    return shape if features else None


def _cover(expose: Expose) -> Shape | None:
    position = expose.settable("position")
    return Shape("curtain", {"position": position}) if position else None


def _lock(expose: Expose) -> Shape | None:
    state = expose.settable("state")
    if state is None:
        return None
    options = _payloads("state", state, "locked", "unlocked", ("LOCK", "UNLOCK"))
    if expose.feature("lock_state"):
        options["lock_state"] = True
    return Shape("lock", {"state": state}, options)


def _fan(expose: Expose) -> Shape | None:
    speed = expose.settable("mode") or expose.settable("speed")
    speeds = _speeds(speed) if speed else {}
    features = _present(power=expose.settable("state"), speed=speed if speeds else None)
    options = {"payloads": {"speed": speeds}} if speeds else {}
    return Shape("fan", features, options) if features else None


def _speeds(expose: Expose) -> Json:
    """By name, or else its slowest, its middle and its fastest level."""
    if named := {speed: speed for speed in _FAN_SPEEDS if speed in expose.values}:
        return named
    levels = [value for value in expose.values if value not in ("off", "on", "auto", "smart")]
    if len(levels) >= len(_FAN_SPEEDS):
        return {"low": levels[0], "medium": levels[len(levels) // 2], "high": levels[-1]}
    if expose.max is not None and expose.max >= len(_FAN_SPEEDS):
        top = expose.max
        return {"low": round(top / 3), "medium": round(top * 2 / 3), "high": top}
    return {}


def _thermostat(expose: Expose) -> Shape | None:
    names = (*HEATING_SETPOINTS, *COOLING_SETPOINTS)
    setpoints = [setpoint for name in names if (setpoint := expose.settable(name))]
    # A hot water channel has a setpoint with only one value.
    setpoints = [each for each in setpoints if each.min is None or each.min != each.max]
    mode, fan = expose.settable("system_mode"), expose.settable("fan_mode")
    modes = [each for each in mode.values if each in ("off", *MODES.values())] if mode else []
    speeds = {speed: speed for speed in SPEEDS if fan and speed in fan.values}
    features = _present(
        target_temp_c=next(iter(setpoints), None),
        power=mode if "off" in modes else None,
        mode=mode if set(modes) - {"off"} else None,
        fan_speed=fan if speeds else None,
    )
    shape = Shape("ac", features, {"modes": modes} if modes else {})
    if speeds and speeds != SPEEDS:
        shape.options["payloads"] = {"fan_speed": speeds}
    if len(setpoints) > 1:
        shape.options["keys"] = {"target_temp_c": [setpoint.key for setpoint in setpoints]}
    if bounds := _shared_bounds(setpoints):
        shape.ranges["target_temp_c"] = bounds
    return shape if features else None


def _shared_bounds(setpoints: list[Expose]) -> dict[str, float]:
    """The range that covers them all."""
    lows = [each.min for each in setpoints if each.min is not None]
    highs = [each.max for each in setpoints if each.max is not None]
    if not lows or not highs:
        return {}
    return {"min": min(lows), "max": max(highs), "step": max(each.step or 1 for each in setpoints)}


_CONTROLS = {"light": _light, "cover": _cover, "lock": _lock, "fan": _fan, "climate": _thermostat}


def _reading(expose: Expose) -> Shape | None:
    subject = _OTHER_NAMES.get(expose.name, expose.name)
    is_battery = subject in ("battery", "battery_low")
    is_known = subject in _USUAL_READINGS or subject in _HAZARDS
    if not expose.is_reported or expose.is_settable:
        return None
    is_technical = expose.category or subject == "linkquality" or subject.startswith("action")
    if is_technical and not is_battery and not is_known:
        return None
    rank = Rank.READING if is_known else Rank.EXTRA
    if is_battery or is_technical:
        rank = Rank.DIAGNOSTIC
    label = expose.key.replace(expose.name, subject)
    if expose.type == "numeric":
        return Shape("sensor", {"value": expose}, label=label, subject=subject, rank=rank)
    return _binary_reading(expose, label, rank) if expose.type == "binary" else None


def _binary_reading(expose: Expose, label: str, rank: Rank) -> Shape:
    if expose.name == "contact":
        return Shape("door", {"state": expose}, label=expose.endpoint)
    if expose.name in ("occupancy", "presence"):
        options = _payloads("occupied", expose, "yes", "no", (True, False))
        return Shape("presence", {"occupied": expose}, options, label=expose.endpoint)
    options = _payloads("state", expose, "detected", "clear", (True, False))
    shape = Shape("detector", {"state": expose}, options, label=label, rank=rank)
    shape.subject = _HAZARDS.get(expose.name, expose.name)
    if expose.name in _HAZARDS:
        shape.label, shape.rank = expose.endpoint, Rank.MAIN
    return shape
