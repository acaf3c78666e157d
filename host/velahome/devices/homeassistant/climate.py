"""A climate entity as an air conditioner."""

from velahome.devices.backend import Reported, State
from velahome.devices.homeassistant import speeds
from velahome.devices.homeassistant.entity import Call, Entity, to_celsius
from velahome.devices.homeassistant.shape import Shape, bounds
from velahome.values import Json

_ONE_TARGET, _RANGE = 1, 2  # features
_USUAL_BAND = 2  # degrees between the ends of a range that was never set

# The firmware's words, and what integrations call them, the closest first.
_MODES = {
    "cool": ("cool",),
    "heat": ("heat",),
    "dry": ("dry",),
    "fan": ("fan_only",),
    "auto": ("auto", "heat_cool"),
}
_FIRST_MODES = ("cool", "auto", "heat_cool")  # for a unit that was never seen running
_PRESETS = {"sleep": ("sleep", "睡眠"), "none": ("none",)}

_Words = dict[str, tuple[str, ...]]


def _ours(words: _Words, theirs: object) -> str | None:
    return next((word for word, own in words.items() if str(theirs).lower() in own), None)


def _theirs(entity: Entity, attribute: str, words: _Words, ours: object) -> str:
    offered = {choice.lower(): choice for choice in entity.choices(attribute)}
    for word in words[str(ours)]:
        if word in offered:
            return offered[word]
    choices = ", ".join(offered.values()) or "none"
    raise entity.cannot(f"has no {ours!r} among its {attribute.replace('_', ' ')}: {choices}")


def shape(entity: Entity) -> Shape:
    has = {
        "target_temp_c": entity.supports(_ONE_TARGET | _RANGE),
        "fan_speed": bool(speeds.offered(entity.choices("fan_modes"))),
    }
    own = target_bounds(entity) if has["target_temp_c"] else {}
    lacks = [name for name, present in has.items() if not present]
    return Shape("ac", lacks=lacks, ranges={"target_temp_c": own} if own else {})


def target_bounds(entity: Entity) -> Json:
    """In Celsius. Whole Fahrenheit degrees can stand for whole Celsius ones, but not for halves."""
    least, most = entity.number("min_temp"), entity.number("max_temp")
    if least is None or most is None:
        return {}
    step = 1 if entity.degrees == "°F" else _step(entity)
    return bounds(to_celsius(least, entity.degrees), to_celsius(most, entity.degrees), step)


def own_degrees(entity: Entity, celsius: float) -> float:
    """In the installation's unit, and on the device's own step."""
    degrees = celsius * 1.8 + 32 if entity.degrees == "°F" else celsius
    return round(round(degrees / _step(entity)) * _step(entity), 2)


def _step(entity: Entity) -> float:
    return entity.number("target_temp_step") or (1 if entity.degrees == "°F" else 0.5)


def is_running(entity: Entity) -> bool:
    return _ours(_MODES, entity.state) is not None


def read(entity: Entity) -> Reported:
    mode, target = _ours(_MODES, entity.state), _target(entity)
    return {
        "power": "on" if mode else "off" if entity.state == "off" else None,
        "mode": "sleep" if mode and _is_asleep(entity) else mode,
        "target_temp_c": None if target is None else round(to_celsius(target, entity.degrees), 2),
        "fan_speed": speeds.speed_of(
            entity.attributes.get("fan_mode"), entity.choices("fan_modes")
        ),
    }


def _is_asleep(entity: Entity) -> bool:
    return _ours(_PRESETS, entity.attributes.get("preset_mode")) == "sleep"


def _target(entity: Entity) -> float | None:
    """That of a range is its middle."""
    low, high = entity.number("target_temp_low"), entity.number("target_temp_high")
    if low is None or high is None or not _keeps_range(entity, entity.state):
        return entity.number("temperature")
    return (low + high) / 2


def _keeps_range(entity: Entity, mode: str) -> bool:
    if not (entity.supports(_RANGE) and entity.supports(_ONE_TARGET)):
        return entity.supports(_RANGE)
    return mode == "heat_cool" or (mode == entity.state and entity.number("temperature") is None)


def write(entity: Entity, fields: State) -> list[Call]:
    stopping = fields.get("power") == "off"
    calls = [] if stopping else _start(entity, fields)
    if "target_temp_c" in fields:
        mode = next((data["hvac_mode"] for _, data in calls if "hvac_mode" in data), entity.state)
        calls.append(("set_temperature", _aim(entity, mode, float(fields["target_temp_c"]))))
    if "fan_speed" in fields:
        calls.append(("set_fan_mode", {"fan_mode": _fan_mode(entity, str(fields["fan_speed"]))}))
    return [*calls, ("set_hvac_mode", {"hvac_mode": "off"})] if stopping else calls


def _start(entity: Entity, fields: State) -> list[Call]:
    """To Home Assistant, off is a mode and sleep is a preset."""
    mode = fields.get("mode")
    calls: list[Call] = []
    if mode in _MODES:
        calls.append(("set_hvac_mode", {"hvac_mode": _theirs(entity, "hvac_modes", _MODES, mode)}))
    elif (mode or "power" in fields) and not is_running(entity):
        calls.append(("set_hvac_mode", {"hvac_mode": _starting_mode(entity)}))
    if mode == "sleep" or (mode and _is_asleep(entity)):
        preset = _theirs(entity, "preset_modes", _PRESETS, "sleep" if mode == "sleep" else "none")
        calls.append(("set_preset_mode", {"preset_mode": preset}))
    return calls


def _starting_mode(entity: Entity) -> str:
    """Home Assistant's own `turn_on` is never called, since it prefers to heat."""
    modes = [mode for mode in entity.choices("hvac_modes") if mode != "off"]
    for mode in (entity.last_mode, *_FIRST_MODES):
        if mode in modes:
            return mode
    if len(modes) != 1:
        raise entity.cannot(f"needs a mode to start in: {', '.join(modes)}")
    return modes[0]


def _fan_mode(entity: Entity, speed: str) -> str:
    modes = entity.choices("fan_modes")
    if mode := speeds.offered(modes).get(speed):
        return mode
    raise entity.cannot(f"has no {speed!r} among its fan modes: {', '.join(modes) or 'none'}")


def _aim(entity: Entity, mode: str, celsius: float) -> Json:
    step, target = _step(entity), own_degrees(entity, celsius)
    data = {"temperature": target}
    if _keeps_range(entity, mode):
        low, high = entity.number("target_temp_low"), entity.number("target_temp_high")
        band = _USUAL_BAND if low is None or high is None else high - low
        half = round(band / 2 / step) * step  # so that both ends fall on a step
        data = {"target_temp_low": target - half, "target_temp_high": target + half}
    least, most = entity.number("min_temp"), entity.number("max_temp")
    if least is not None and most and not all(least <= value <= most for value in data.values()):
        raise entity.cannot(f"takes {least:g} to {most:g} {entity.degrees}")
    return {name: round(value, 2) for name, value in data.items()}
