"""How a home file binds a device to Zigbee2MQTT: with its topic, or with the topic and details."""

from collections.abc import Sequence
from typing import Any

from jsonschema import Draft202012Validator

from velahome.devices.backend import Binding
from velahome.devices.mqtt.dialect import TOPIC
from velahome.devices.mqtt.zigbee.climate import Climate
from velahome.devices.mqtt.zigbee.convention import Zigbee
from velahome.devices.mqtt.zigbee.light import Light
from velahome.devices.mqtt.zigbee.lock import Lock
from velahome.devices.mqtt.zigbee.spelling import spellings
from velahome.values import Json

_WORD = {"type": ["string", "integer"]}
_KEY = {"type": "string", "minLength": 1}

SCHEMA: Json = {
    "additionalProperties": False,
    "properties": {
        "zigbee": TOPIC,
        "endpoint": {**_WORD, "description": "Give the end of its keys: `l1` for `state_l1`."},
        "keys": {
            "type": "object",
            "description": "Give a field its key, as in `keys: {value: co2}`.",
            "additionalProperties": {
                **_KEY,
                "type": ["string", "array"],
                "items": _KEY,
                "minItems": 1,
            },
        },
        "payloads": {
            "type": "object",
            "description": "Spell a field's choices, as in `payloads: {power: {on: 1, off: 0}}`.",
            "additionalProperties": {
                "type": "object",
                "additionalProperties": {"type": ["string", "number", "boolean"]},
            },
        },
        "modes": {"type": "array", "items": _KEY, "description": "List its system modes."},
        "color": {"enum": ["xy", "hs"]},
        "lock_state": {"type": "boolean"},
        "get": {"type": "boolean"},
    },
}

_DIALECTS: dict[str, type[Zigbee]] = {"ac": Climate, "light": Light, "lock": Lock}


def is_zigbee(options: Any) -> bool:
    return isinstance(options, str) or "zigbee" in options


def dialect_of(binding: Binding, base_topic: str | None) -> Zigbee:
    options = {"zigbee": binding.options} if isinstance(binding.options, str) else binding.options
    dialect = _DIALECTS.get(binding.kind, Zigbee)
    return dialect(options["zigbee"], binding.kind, base_topic, options, list(binding.fields))


def addresses(kind: str, lacks: Sequence[str], options: Any) -> list[str]:
    """The topic with the key of the device's main field, or with that of each room reading.

    One topic can carry several devices, such as the channels of a switch.
    """
    if isinstance(options, str):
        options = {"zigbee": options}
    schema = SCHEMA | {"type": "object", "required": ["zigbee"]}
    if not Draft202012Validator(schema).is_valid(options):
        return []
    keys = [each.keys[0] for name, each in spellings(kind, options).items() if name not in lacks]
    return [f"{options['zigbee']}:{key}" for key in (keys if kind == "sensors" else keys[:1])]
