"""The JSON Schema of a binding to plain topics."""

from velahome.devices.mqtt.dialect import TOPIC
from velahome.values import Json


def _one_or_more(schema: Json) -> Json:
    """The keywords for text and for mappings do not apply to a list, so they can stay."""
    types = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return {**schema, "type": [*types, "array"], "items": schema, "minItems": 1}


_PAYLOAD: Json = {
    "type": ["string", "number", "boolean"],
    "description": "Give a word or a number. Put JSON in quotes.",
}

_KEY = _one_or_more(
    {"type": "string", "minLength": 1, "description": "Give a JSON key, such as ENERGY.Power."}
)

_TWO_NUMBERS = {
    "type": "array",
    "items": {"type": "number"},
    "minItems": 2,
    "maxItems": 2,
    "uniqueItems": True,
    "description": "Give two different numbers, as in [0, 255].",
}

_SCALE = {
    "type": ["number", "string", "object"],
    "description": "Give a factor above 0, mireds, fahrenheit, or two ranges, "
    "as in `{field: [0, 100], device: [0, 255]}`.",
    "exclusiveMinimum": 0,
    "pattern": "^(mireds|fahrenheit)$",
    "required": ["field", "device"],
    "additionalProperties": False,
    "properties": {"field": _TWO_NUMBERS, "device": _TWO_NUMBERS},
}

_FIELD = {
    "type": "object",
    "description": "Give a field its topics, as in `power: {state: a/b, command: a/b/set}`.",
    "additionalProperties": False,
    "properties": {
        "state": _one_or_more(TOPIC),
        "key": _KEY,
        "command": TOPIC,
        "template": {
            "type": "string",
            "pattern": "\\{value\\}",
            "description": "Give the payload in quotes, with {value} where the value belongs.",
        },
        "scale": _SCALE,
        "payloads": {
            "type": "object",
            "description": "Give the payload for each choice, as in `{on: 1, off: 0}`.",
            "additionalProperties": {**_PAYLOAD, "type": [*_PAYLOAD["type"], "null"]},
        },
        "states": {
            "type": "object",
            "description": "Give what the device reports for each choice, as in `{on: true}`.",
            "additionalProperties": _one_or_more(_PAYLOAD),
        },
        "other_numbers": {"type": "string", "description": "Give one of its choices."},
        "nearest": {"type": "boolean"},
        "off_payload": _PAYLOAD,
    },
    "if": {"not": {"required": ["command"]}},
    "then": {"required": ["state"], "description": "Give a `state` topic, a `command`, or both."},
}

_AVAILABILITY = {
    **TOPIC,
    "type": ["string", "object"],
    "required": ["topic"],
    "additionalProperties": False,
    "properties": {"topic": TOPIC, "key": _KEY, "online": _PAYLOAD, "offline": _PAYLOAD},
}

_REFRESH = {
    "type": "object",
    "description": "Give the message that makes the device report, as `{topic: a/b, payload: c}`.",
    "required": ["topic"],
    "additionalProperties": False,
    "properties": {"topic": TOPIC, "payload": _PAYLOAD},
}

DEVICE_OPTIONS = {"availability": _one_or_more(_AVAILABILITY), "refresh": _REFRESH}

SCHEMA = {
    "minProperties": 1,
    "propertyNames": {"type": "string"},
    "properties": DEVICE_OPTIONS,
    "additionalProperties": _FIELD,
}
