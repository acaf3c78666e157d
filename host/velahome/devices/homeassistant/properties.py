"""The fields of declared kinds: how each is declared, read from an entity, and written to it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from velahome.devices.backend import Value
from velahome.devices.homeassistant.entity import Call, Entity, number, to_celsius
from velahome.devices.homeassistant.shape import tidy
from velahome.values import Json

_MOST_CHOICES, _LONGEST_ID, _LONGEST_NAME = 32, 23, 40
_CHINESE = re.compile(r"[\u3400-\u9fff]")


@dataclass(frozen=True)
class Property:
    declaration: Json
    value: Value | None
    call: Callable[[Value], Call] | None = None  # None for a reading
    bounds: Json = field(default_factory=dict)  # the device's own range


# By field id. None stands for a field that this entity does not have.
Properties = Mapping[str, Property | None]


def choice(
    current: object, options: Sequence[str], call: Callable[[str], Call] | None = None
) -> Property | None:
    """One of the entity's own options. `call` is given the option as the entity spells it."""
    ids = _choice_ids(options)
    if not 2 <= len(ids) <= _MOST_CHOICES:
        return None
    declaration: Json = {"choices": {word: _names(word, option) for word, option in ids.items()}}
    value = next((word for word, option in ids.items() if option == str(current)), None)
    if call is None:
        return Property(declaration | {"read_only": True}, value)
    return Property(declaration, value, lambda word: call(ids[str(word)]))


def listed(entity: Entity, attribute: str, options: str, service: str) -> Property | None:
    """An attribute with a list of options, and a service that takes it under the same name."""
    current = entity.attributes.get(attribute)
    return choice(current, entity.choices(options), lambda option: (service, {attribute: option}))


def power(entity: Entity) -> Property:
    return Property(
        {"choices": ["off", "on"], "role": "power"},
        entity.state if entity.state in ("off", "on") else None,
        lambda value: (f"turn_{value}", {}),
    )


def flag(is_set: object, service: str, argument: str) -> Property:
    return Property(
        {"choices": ["off", "on"]},
        None if is_set is None else "on" if is_set in (True, "on") else "off",
        lambda value: (service, {argument: value == "on"}),
    )


def measurement(value: object, unit: object, measures: str) -> Property:
    """A temperature is given in Celsius."""
    amount = number(value)
    if measures.endswith("temperature"):
        amount, unit = None if amount is None else round(to_celsius(amount, unit), 1), "°C"
    declaration: Json = {"read_only": True, "measures": measures}
    if unit:
        declaration["unit"] = unit
    return Property(declaration, None if amount is None else tidy(amount))


def _choice_ids(options: Sequence[str]) -> dict[str, str]:
    """An option that has no id of its own, as a Chinese one, is known by its position."""
    ids: dict[str, str] = {}
    for position, option in enumerate(dict.fromkeys(options), start=1):
        word = "_".join(re.findall("[a-z0-9]+", option.lower()))
        is_usable = option.isascii() and 0 < len(word) <= _LONGEST_ID and word not in ids
        ids[word if is_usable and not word.startswith("option_") else f"option_{position}"] = option
    return ids


def _names(word: str, option: str) -> Json:
    name = " ".join(re.findall(r"[^\W_]+", option))[:_LONGEST_NAME].strip()
    if not name or not word.startswith("option_"):
        return {}
    return {"zh" if _CHINESE.search(name) else "en": name}
