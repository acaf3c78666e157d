"""Switches, covers, locks, valves, numbers and selects."""

from velahome.devices.importing import DraftDevice, Rank, naming
from velahome.devices.mqtt.discovery.entity import (
    Entity,
    Unsupported,
    choices,
    on_and_off,
    percent_scale,
)
from velahome.values import Json

_ENTRANCES = ("door", "garage", "gate")
_MAX_ID = 23
_MAX_CHOICES = 32
_ANY_NUMBER = {"min": -2_000_000, "max": 2_000_000, "step": 0.001, "role": "level"}


def switch(entity: Entity) -> DraftDevice:
    payloads = on_and_off(entity)
    states = {choice: entity.text(f"state_{choice}", sent) for choice, sent in payloads.items()}
    return entity.device("switch", {"power": entity.field("") | choices(payloads, states)})


def lock(entity: Entity) -> DraftDevice:
    if entity.text("code_format"):
        raise Unsupported("the lock needs a code")
    payloads = {
        "locked": entity.text("payload_lock", "LOCK"),
        "unlocked": entity.text("payload_unlock", "UNLOCK"),
    }
    states = {choice: entity.text(f"state_{choice}", choice.upper()) for choice in payloads}
    return entity.device("lock", {"state": entity.field("") | choices(payloads, states)})


def cover(entity: Entity) -> DraftDevice:
    if entity.text("device_class") in _ENTRANCES:
        return entity.device("door", {"state": _open_or_closed(entity, "open", "closed")})
    scale = _position_scale(entity)
    position = entity.reading("position_topic", "position_template")
    # The variable `position` is a percentage, while `value` is on the device's own scale.
    variables = ("value",) if scale else ("value", "position")
    if setting := entity.writing("set_position_topic", "set_position_template", variables):
        return entity.device("curtain", {"position": position | setting | scale})
    if position:
        position |= scale | entity.writing("command_topic", "command_template")
        position |= choices(_open_and_close_payloads(entity, "100", "0"))
    fields = {"position": position or _open_or_closed(entity, "100", "0")}
    return entity.device("curtain", fields, ranges={"position": {"step": 100}})


def valve(entity: Entity) -> DraftDevice:
    if not entity.flag("reports_position"):
        return entity.device("valve", {"state": _open_or_closed(entity, "open", "closed")})
    closed, fully_open = entity.text("position_closed", "0"), entity.text("position_open", "100")
    state = choices({"open": fully_open, "closed": closed}, {"closed": closed})
    fields = {
        "state": entity.field("") | state | {"other_numbers": "open"},
        "position": entity.field("") | _position_scale(entity),
    }
    return entity.device("valve", fields, has=["position"])


def number(entity: Entity) -> DraftDevice:
    """All numbers of one unit share a kind, and each has its own range."""
    unit = "".join(naming.tidy([entity.text("unit_of_measurement")]))
    kind = {"fields": {"value": _ANY_NUMBER | ({"unit": unit} if unit else {})}}
    bounds = {"min": 1, "max": 100, "step": 1}
    ranges = {"value": {name: entity.number(name, usual) for name, usual in bounds.items()}}
    fields = {"value": entity.field("")}
    return entity.device("setting", fields, Rank.EXTRA, declares=kind, ranges=ranges)


def select(entity: Entity) -> DraftDevice:
    options = option_ids(entity)
    kind = {"fields": {"option": {"choices": labelled(options), "role": "mode"}}}
    fields = {"option": entity.field("") | choices(options)}
    return entity.device("selector", fields, Rank.EXTRA, declares=kind)


def option_ids(entity: Entity) -> dict[str, str]:
    """Its options, by the id that each has as a choice."""
    options = [*dict.fromkeys(entity.words("options"))]
    if not 2 <= len(options) <= _MAX_CHOICES:
        raise Unsupported(f"it does not have 2 to {_MAX_CHOICES} options")
    namer = naming.Namer([], _MAX_ID)
    return {
        namer.identifier(naming.stem([option], f"option_{place}")): option
        for place, option in enumerate(options, 1)
    }


def labelled(options: dict[str, str]) -> Json:
    """The `choices` of a declared field, where an option in Chinese keeps its name."""
    return {
        choice: {} if option.isascii() else {"zh": "".join(naming.tidy([option]))}
        for choice, option in options.items()
    }


def _position_scale(entity: Entity) -> Json:
    return percent_scale(entity.number("position_closed", 0), entity.number("position_open", 100))


def _open_or_closed(entity: Entity, opened: str, closed: str) -> Json:
    """`opened` and `closed` are the field's values for those two states."""
    states = {
        opened: entity.text("state_open", "open"),
        closed: entity.text("state_closed", "closed"),
    }
    return entity.field("") | choices(_open_and_close_payloads(entity, opened, closed), states)


def _open_and_close_payloads(entity: Entity, opened: str, closed: str) -> dict[str, str]:
    return {
        opened: entity.text("payload_open", "OPEN"),
        closed: entity.text("payload_close", "CLOSE"),
    }
