"""Each kind of device: the entities that fit it, and its fields in Home Assistant's terms.

A state that is not listed here, such as `unknown`, `opening` or `jammed`, reads as not known.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from velahome.devices.backend import Reported, State
from velahome.devices.homeassistant import climate, declared, light, media, speeds
from velahome.devices.homeassistant.entity import Call, Entity, number, to_celsius
from velahome.devices.homeassistant.shape import Shape, SkippedEntity, bounds, tidy

ENTRANCES = ("garage", "gate", "door")  # device classes of a cover that is never a curtain
READINGS = {  # the fields of `sensors`, and their device classes
    "temperature_c": "temperature",
    "humidity": "humidity",
    "illuminance_lux": "illuminance",
}
COVER_OPENS, COVER_POSITION = 1, 4  # features
_FAN_SPEED, _VALVE_POSITION = 1, 4
_VACUUM_SERVICES = {  # for each state, by the feature that they need, the best first
    "cleaning": {8192: "start"},
    "paused": {4: "pause", 8: "stop"},
    "returning": {16: "return_to_base"},
    "docked": {16: "return_to_base"},
}
_ARMING = {2: "alarm_arm_away", 1: "alarm_arm_home", 4: "alarm_arm_night"}

_POWER = {"on": "on", "off": "off"}
_OPENING = {"open": "open", "closed": "closed"}
_ARMED = ("away", "home", "night", "vacation", "custom_bypass")
_ALARM = {"disarmed": "disarmed", "triggered": "triggered"} | {
    f"armed_{way}": "armed" for way in _ARMED
}
_CLEANING = {state: state for state in ("docked", "cleaning", "paused", "returning")}
_PRESENCE = ("motion", "occupancy", "presence")  # device classes
# What a domain measures or detects, if the entity has no device class to say so.
_SUBJECTS = {
    "air_quality": "pm25",
    "image_processing": "matches",
    "schedule": "schedule",
    "update": "update",
}
_NOT_DEVICES = (
    *("ai_task", "assist_satellite", "automation", "calendar", "conversation", "geo_location"),
    *("group", "image", "notify", "stt", "tag", "todo", "tts", "wake_word", "zone"),
)


@dataclass(frozen=True)
class KindMapping:
    domains: tuple[str, ...]
    read: Callable[[Entity], Reported]
    write: Callable[[Entity, State], list[Call]] = lambda entity, fields: []
    shape: Callable[[Entity], Shape] | None = None  # if its devices differ from each other


def _state_as(field: str, words: dict[str, str]) -> Callable[[Entity], Reported]:
    return lambda entity: {field: words.get(entity.state)}


def _service_for(field: str, **services: str) -> Callable[[Entity, State], list[Call]]:
    return lambda entity, fields: [(services[str(fields[field])], {})]


_read_power = _state_as("power", _POWER)
_write_power = _service_for("power", on="turn_on", off="turn_off")


def _read_curtain(entity: Entity) -> Reported:
    position = entity.number("current_position")
    if position is None or entity.state not in _OPENING:
        return {"position": {"open": 100, "closed": 0}.get(entity.state)}
    return {"position": position}


def _write_curtain(entity: Entity, fields: State) -> list[Call]:
    position = fields["position"]
    if entity.supports(COVER_POSITION):
        return [("set_cover_position", {"position": position})]
    if position not in (0, 100):
        raise entity.cannot("only opens or closes fully")
    return [("open_cover" if position else "close_cover", {})]


def _fan_speeds(entity: Entity) -> dict[str, int]:
    """The percentage of each speed, on the fan's own steps."""
    steps = round(100 / (entity.number("percentage_step") or 1))
    if steps < 2 or not entity.supports(_FAN_SPEED):
        return {}
    thirds = {"low": 1, "high": 3} | ({"medium": 2} if steps > 2 else {})
    return {name: 100 * round(steps * third / 3) // steps for name, third in thirds.items()}


def _fan_presets(entity: Entity) -> dict[str, str]:
    """The preset for each speed, which is how a fan without percentages is set."""
    presets = speeds.offered(entity.choices("preset_modes"))
    return {speed: preset for speed, preset in presets.items() if speed != "auto"}


def _fan_shape(entity: Entity) -> Shape:
    return Shape("fan", lacks=[] if _fan_speeds(entity) or _fan_presets(entity) else ["speed"])


def _read_fan(entity: Entity) -> Reported:
    own, percentage = _fan_speeds(entity), entity.number("percentage")
    speed = speeds.speed_of(entity.attributes.get("preset_mode"), entity.choices("preset_modes"))
    if own and percentage:
        speed = min(own, key=lambda name: abs(own[name] - percentage))
    is_known = entity.state == "on" and speed != "auto"
    return {**_read_power(entity), "speed": speed if is_known else None}


def _write_fan(entity: Entity, fields: State) -> list[Call]:
    if "speed" not in fields or fields.get("power") == "off":
        return _write_power(entity, fields)
    speed, is_on = str(fields["speed"]), entity.state == "on"
    if percentage := _fan_speeds(entity).get(speed):
        return [("set_percentage" if is_on else "turn_on", {"percentage": percentage})]
    if preset := _fan_presets(entity).get(speed):
        return [("set_preset_mode" if is_on else "turn_on", {"preset_mode": preset})]
    raise entity.cannot(f"has no {speed} speed")


def _humidifier_shape(entity: Entity) -> Shape:
    step = entity.number("target_humidity_step") or 1
    own = bounds(entity.number("min_humidity"), entity.number("max_humidity"), step)
    return Shape("humidifier", ranges={"target_humidity": own} if own else {})


def _read_humidifier(entity: Entity) -> Reported:
    target = entity.number("humidity") if entity.state in _POWER else None
    return {**_read_power(entity), "target_humidity": target}


def _write_humidifier(entity: Entity, fields: State) -> list[Call]:
    calls: list[Call] = []
    if "target_humidity" in fields:  # first, since it is the one that may be refused
        calls.append(("set_humidity", {"humidity": fields["target_humidity"]}))
    return calls + (_write_power(entity, fields) if "power" in fields else [])


def _write_alarm(entity: Entity, fields: State) -> list[Call]:
    arm = next((way for feature, way in _ARMING.items() if entity.supports(feature)), _ARMING[2])
    write = _service_for("state", armed=arm, disarmed="alarm_disarm", triggered="alarm_trigger")
    return write(entity, fields)


def _valve_shape(entity: Entity) -> Shape:
    return Shape("valve", has=["position"] if entity.supports(_VALVE_POSITION) else [])


def _read_valve(entity: Entity) -> Reported:
    state = _OPENING.get(entity.state)
    return {"state": state, "position": entity.number("current_position") if state else None}


def _write_valve(entity: Entity, fields: State) -> list[Call]:
    if "position" in fields:
        return [("set_valve_position", {"position": fields["position"]})]
    return _service_for("state", open="open_valve", closed="close_valve")(entity, fields)


def _write_vacuum(entity: Entity, fields: State) -> list[Call]:
    for feature, service in _VACUUM_SERVICES[str(fields["state"])].items():
        if entity.supports(feature):
            return [(service, {})]
    raise entity.cannot(f"has no way to be set to {fields['state']}")


def _subject(entity: Entity, otherwise: str) -> str:
    return _SUBJECTS.get(entity.domain) or entity.attributes.get("device_class") or otherwise


def _is_temperature(entity: Entity) -> bool:
    unit = entity.attributes.get("unit_of_measurement")
    subject = _subject(entity, "temperature" if unit in ("°C", "°F") else "")
    return subject == "temperature"


def _sensor_shape(entity: Entity) -> Shape:
    if _is_temperature(entity):
        return Shape("sensor", measures="temperature", unit="°C")
    unit = entity.attributes.get("unit_of_measurement") or ""
    return Shape("sensor", measures=_subject(entity, "value"), unit=unit)


def _read_sensor(entity: Entity) -> Reported:
    value = reading(entity) if _is_temperature(entity) else number(entity.state)
    return {"value": None if value is None else tidy(value)}


def reading(entity: Entity) -> float | None:
    """A sensor's value as a field of `sensors`, in the firmware's unit."""
    value, unit = number(entity.state), entity.attributes.get("unit_of_measurement")
    if entity.domain == "climate":  # a thermostat's own reading
        value, unit = entity.number("current_temperature"), entity.degrees
    return None if value is None else round(to_celsius(value, unit), 1)


KINDS = {
    "light": KindMapping(("light",), light.read, light.write, light.shape),
    "ac": KindMapping(("climate",), climate.read, climate.write, climate.shape),
    "switch": KindMapping(("switch", "input_boolean"), _read_power, _write_power),
    "curtain": KindMapping(("cover",), _read_curtain, _write_curtain),
    "fan": KindMapping(("fan",), _read_fan, _write_fan, _fan_shape),
    "humidifier": KindMapping(
        ("humidifier",), _read_humidifier, _write_humidifier, _humidifier_shape
    ),
    "presence": KindMapping(("binary_sensor",), _state_as("occupied", {"on": "yes", "off": "no"})),
    "lock": KindMapping(
        ("lock",),
        _state_as("state", {"locked": "locked", "unlocked": "unlocked", "open": "unlocked"}),
        _service_for("state", locked="lock", unlocked="unlock"),
    ),
    "valve": KindMapping(("valve",), _read_valve, _write_valve, _valve_shape),
    "door": KindMapping(
        ("cover",),
        _state_as("state", _OPENING),
        _service_for("state", open="open_cover", closed="close_cover"),
    ),
    "alarm": KindMapping(("alarm_control_panel",), _state_as("state", _ALARM), _write_alarm),
    "media": KindMapping(("media_player",), media.read, media.write, media.shape),
    "vacuum": KindMapping(
        ("vacuum",), _state_as("state", _CLEANING | {"idle": "paused"}), _write_vacuum
    ),
    "sensor": KindMapping(
        ("sensor", "air_quality", "image_processing"), _read_sensor, shape=_sensor_shape
    ),
    "detector": KindMapping(
        ("binary_sensor", "update", "schedule"),
        _state_as("state", {"on": "detected", "off": "clear"}),
        shape=lambda entity: Shape("detector", detects=_subject(entity, "signal")),
    ),
}
DECLARED = KindMapping(declared.DOMAINS, declared.read, declared.write)  # serves every other kind


def describe(entity: Entity, is_entrance: bool = False) -> Shape | SkippedEntity:
    """What the entity is in a home file, or why it can be nothing there.

    `is_entrance` says that a cover is a door although its class does not. A sensor is always a
    `sensor` here; one whose class is in READINGS can be a field of a room's `sensors` instead.
    """
    if entity.domain in _NOT_DEVICES:
        return SkippedEntity("neither a device nor a reading", is_device=False)
    name = _built_in_kind(entity, is_entrance)
    if name is None:
        return declared.shape(entity) or SkippedEntity(_objection(entity))
    own_shape = KINDS[name].shape
    shape = own_shape(entity) if own_shape else Shape(name)
    return shape if name in ("door", "sensor") else replace(shape, settings=declared.shape(entity))


def _built_in_kind(entity: Entity, is_entrance: bool) -> str | None:
    device_class = entity.attributes.get("device_class")
    if entity.domain == "cover":
        if is_entrance or device_class in ENTRANCES:
            return "door"
        return "curtain" if entity.supports(COVER_OPENS | COVER_POSITION) else None
    if entity.domain == "binary_sensor":
        return "presence" if device_class in _PRESENCE else "detector"
    if entity.domain == "sensor" and not _is_numeric(entity):
        return None
    return next((name for name, kind in KINDS.items() if entity.domain in kind.domains), None)


def _is_numeric(entity: Entity) -> bool:
    """Also while it is unavailable, when only its attributes can tell."""
    device_class = entity.attributes.get("device_class")
    if device_class in ("enum", "timestamp", "date", "uptime"):
        return False
    signs = (device_class, *map(entity.attributes.get, ("unit_of_measurement", "state_class")))
    return any(signs) or number(entity.state) is not None


def _objection(entity: Entity) -> str:
    if "options" in entity.attributes or "event_types" in entity.attributes:
        return "a list of fewer than 2 or more than 32 choices"
    if entity.domain in ("text", "input_text", "sensor"):
        return "free text, which no field can hold"
    return "of no kind that velahome has"
