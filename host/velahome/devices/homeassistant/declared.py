"""The entities that fit no built-in kind, and the modes for which a built-in kind has no field."""

import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace

from velahome.devices.backend import Reported, State, Value
from velahome.devices.homeassistant import climate, moments
from velahome.devices.homeassistant.entity import Call, Entity, number
from velahome.devices.homeassistant.properties import (
    Properties,
    Property,
    choice,
    flag,
    listed,
    measurement,
    power,
)
from velahome.devices.homeassistant.shape import FINEST_STEP, NUMBER_LIMIT, Shape, bounds, tidy
from velahome.values import Json

RUNNABLE = ("scene", "script", "button", "input_button")  # domains

# Features, each of the domain that its name begins with.
_COVER_TILTS = 128
_FAN_OSCILLATES, _FAN_REVERSES = 2, 4
_HEATER_TARGET, _HEATER_AWAY, _HEATER_POWER = 1, 4, 8

_WEATHER = (
    *("sunny", "clear-night", "partlycloudy", "cloudy", "fog", "rainy", "pouring", "hail"),
    *("lightning", "lightning-rainy", "snowy", "snowy-rainy", "windy", "windy-variant"),
    "exceptional",
)
_MOWING = {"docked": "dock", "mowing": "start_mowing", "paused": "pause", "returning": "dock"}
_TIMING = {"idle": "cancel", "active": "start", "paused": "pause"}


@dataclass(frozen=True)
class _Family:
    """Entities of one domain share a kind if their fields are the same."""

    id: str  # at most 12 letters, so that its tool has a name that every model takes
    zh: str
    properties: Callable[[Entity], Properties]
    varies: bool = True  # whether the fields differ among its entities
    safety: bool = False


def _run(entity: Entity) -> Properties:
    def call(value: Value) -> Call:
        if value != "started":
            raise entity.cannot("can be started, but what it did cannot be taken back")
        return "press" if entity.domain.endswith("button") else "turn_on", {}

    declaration = {"choices": ["ready", "started"], "description": "started runs it once."}
    return {"state": Property(declaration, "started" if entity.just_fired else "ready", call)}


def _event(entity: Entity) -> Properties:
    current = entity.attributes.get("event_type") if entity.just_fired else "idle"
    return {"state": choice(current, ["idle", *entity.choices("event_types")])}


def _number(entity: Entity) -> Properties:
    """The kind takes any number, and each device has its own range."""
    declaration: Json = {"min": -NUMBER_LIMIT, "max": NUMBER_LIMIT, "step": FINEST_STEP}
    if unit := entity.attributes.get("unit_of_measurement"):
        declaration["unit"] = unit
    least, most = entity.number("minimum"), entity.number("maximum")  # a counter's
    if entity.domain != "counter":
        least, most = entity.number("min"), entity.number("max")
    step = entity.number("step") or 1
    if least and round(least / step, 6) % 1:  # its steps do not count from zero
        step = FINEST_STEP
    own = bounds(
        -NUMBER_LIMIT if least is None else least, NUMBER_LIMIT if most is None else most, step
    )
    return {
        "value": Property(
            declaration | {"role": "level"},
            number(entity.state),
            lambda value: ("set_value", {"value": tidy(float(value))}),
            own,
        )
    }


def _select(entity: Entity) -> Properties:
    options = entity.choices("options")
    return {"mode": choice(entity.state, options, lambda own: ("select_option", {"option": own}))}


def _status(entity: Entity) -> Properties:
    if entity.attributes.get("device_class") in ("timestamp", "date", "uptime"):
        return moments.properties(entity)
    return {"state": choice(entity.state, entity.choices("options"))}


def _states(*states: str) -> Callable[[Entity], Properties]:
    return lambda entity: {"state": choice(entity.state, states)}


def _services(services: dict[str, str]) -> Callable[[Entity], Properties]:
    return lambda entity: {
        "state": choice(entity.state, [*services], lambda state: (services[state], {}))
    }


def _whereabouts(entity: Entity) -> Properties:
    """Any zone but the home counts as away."""
    place = entity.state if entity.state in ("home", "unknown") else "away"
    return {"state": choice(place, ["away", "home"])}


def _weather(entity: Entity) -> Properties:
    readings = {}
    for name in ("temperature", "humidity", "pressure", "wind_speed"):
        unit = entity.attributes.get(f"{name}_unit", "%" if name == "humidity" else None)
        readings[name] = measurement(entity.attributes.get(name), unit, name)
    return {"state": choice(entity.state, _WEATHER), **readings}


def _water_heater(entity: Entity) -> Properties:
    def aim(celsius: Value) -> Call:
        return "set_temperature", {"temperature": climate.own_degrees(entity, float(celsius))}

    target = measurement(entity.attributes.get("temperature"), entity.degrees, "temperature")
    declaration = {"min": 0, "max": 100, "unit": "°C", "role": "target", "measures": "temperature"}
    running = {"off": "off", "unknown": None}.get(entity.state, "on")
    away = flag(entity.attributes.get("away_mode"), "set_away_mode", "away_mode")
    return {
        "power": replace(power(entity), value=running) if entity.supports(_HEATER_POWER) else None,
        "mode": listed(entity, "operation_mode", "operation_list", "set_operation_mode"),
        "target_temp_c": Property(declaration, target.value, aim, climate.target_bounds(entity))
        if entity.supports(_HEATER_TARGET)
        else None,
        "away": away if entity.supports(_HEATER_AWAY) else None,
        "water_temp_c": measurement(
            entity.attributes.get("current_temperature"), entity.degrees, "water_temperature"
        ),
    }


def _slats(entity: Entity) -> Properties:
    tilt = Property(
        {"min": 0, "max": 100, "unit": "%", "role": "position"},
        entity.number("current_tilt_position"),
        lambda value: ("set_cover_tilt_position", {"tilt_position": value}),
    )
    return {"tilt": tilt if entity.supports(_COVER_TILTS) else None}


def _fan_modes(entity: Entity) -> Properties:
    swing = flag(entity.attributes.get("oscillating"), "oscillate", "oscillating")
    direction = choice(
        entity.attributes.get("direction"),
        ["forward", "reverse"],
        lambda way: ("set_direction", {"direction": way}),
    )
    return {
        "mode": listed(entity, "preset_mode", "preset_modes", "set_preset_mode"),
        "swing": swing if entity.supports(_FAN_OSCILLATES) else None,
        "direction": direction if entity.supports(_FAN_REVERSES) else None,
    }


def _climate_modes(entity: Entity) -> Properties:
    return {
        "preset": listed(entity, "preset_mode", "preset_modes", "set_preset_mode"),
        "fan_mode": listed(entity, "fan_mode", "fan_modes", "set_fan_mode"),
        "swing": listed(entity, "swing_mode", "swing_modes", "set_swing_mode"),
    }


def _media_modes(entity: Entity) -> Properties:
    return {
        "source": listed(entity, "source", "source_list", "select_source"),
        "sound": listed(entity, "sound_mode", "sound_mode_list", "select_sound_mode"),
    }


def _mode(attribute: str, options: str, service: str) -> Callable[[Entity], Properties]:
    return lambda entity: {"mode": listed(entity, attribute, options, service)}


def _power(entity: Entity) -> Properties:
    return {"power": power(entity)}


_BUTTON = _Family("button", "按钮", _run, varies=False)
_NUMBER = _Family("number", "数值", _number)
_SELECT = _Family("select", "选项", _select)
_PERSON = _Family("whereabouts", "位置", _whereabouts, varies=False)
_FAMILIES = {
    "scene": _Family("ha_scene", "情景", _run, varies=False),
    "script": _Family("script", "脚本", _run, varies=False),
    **dict.fromkeys(("button", "input_button"), _BUTTON),
    **dict.fromkeys(("number", "input_number", "counter"), _NUMBER),
    **dict.fromkeys(("select", "input_select"), _SELECT),
    **dict.fromkeys(("person", "device_tracker"), _PERSON),
    **dict.fromkeys(moments.SETTABLE, _Family("moment", "时刻", moments.properties)),
    "event": _Family("event", "事件", _event),
    "sensor": _Family("status", "状态", _status),
    "siren": _Family("siren", "警笛", _power, varies=False, safety=True),
    "remote": _Family("remote", "遥控器", _power, varies=False),
    "water_heater": _Family("water_heater", "热水器", _water_heater),
    "lawn_mower": _Family("lawn_mower", "割草机", _services(_MOWING), varies=False),
    "timer": _Family("countdown", "倒计时", _services(_TIMING), varies=False),
    "camera": _Family("camera", "摄像头", _states("idle", "recording", "streaming"), varies=False),
    "sun": _Family("sun", "太阳", _states("below_horizon", "above_horizon"), varies=False),
    "weather": _Family("weather", "天气", _weather),
    # These stand beside a built-in kind.
    "cover": _Family("slats", "叶片", _slats, varies=False),
    "fan": _Family("fan_modes", "风扇模式", _fan_modes),
    "climate": _Family("ac_modes", "空调模式", _climate_modes),
    "media_player": _Family("media_modes", "播放模式", _media_modes),
    "light": _Family("effects", "灯效", _mode("effect", "effect_list", "turn_on")),
    "humidifier": _Family("humid_modes", "加湿模式", _mode("mode", "available_modes", "set_mode")),
    "vacuum": _Family("suction", "吸力", _mode("fan_speed", "fan_speed_list", "set_fan_speed")),
}
DOMAINS = tuple(_FAMILIES)


def shape(entity: Entity) -> Shape | None:
    """None if it has no field to declare."""
    if not (properties := _properties(entity)):
        return None
    family = _FAMILIES[entity.domain]
    fields = {name: each.declaration for name, each in properties.items()}
    declaration: Json = {"en": family.id.replace("_", " "), "zh": family.zh, "fields": fields}
    if family.safety:
        declaration["safety"] = True
    # The id follows from the fields, so it is the same in every import.
    digest = zlib.crc32(json.dumps(fields).encode()) & 0xFFFF
    return Shape(
        f"{family.id}_{digest:04x}" if family.varies else family.id,
        ranges={name: each.bounds for name, each in properties.items() if each.bounds},
        declaration=declaration,
        needs_approval=entity.domain in RUNNABLE,
    )


def read(entity: Entity) -> Reported:
    return {name: each.value for name, each in _properties(entity).items()}


def write(entity: Entity, fields: State) -> list[Call]:
    properties = _properties(entity)
    if unknown := fields.keys() - properties.keys():
        raise entity.cannot(f"has no {', '.join(sorted(unknown))}")
    if entity.domain in moments.SETTABLE:
        return moments.write(entity, fields)
    if fields.get("power") == "off":
        fields = {"power": "off"}  # a mode would switch it on again
    return [
        _call(entity, name, properties[name], fields[name]) for name in properties if name in fields
    ]


def _call(entity: Entity, name: str, target: Property, value: Value) -> Call:
    if target.call is None:
        raise entity.cannot(f"only reports its {name}")
    choices = target.declaration.get("choices")
    if choices and value not in choices:
        raise entity.cannot(f"has no {name} {value!r}. It has: {', '.join(choices)}")
    return target.call(value)


def _properties(entity: Entity) -> dict[str, Property]:
    family = _FAMILIES.get(entity.domain)
    found = family.properties(entity) if family else {}
    return {name: each for name, each in found.items() if each}
