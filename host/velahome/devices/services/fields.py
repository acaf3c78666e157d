"""Takes a field's value out of a service's answer, and spells a value for the service."""

import json
import re
from dataclasses import dataclass
from typing import Any

from velahome.devices.backend import Refused, Value
from velahome.errors import InputError
from velahome.homes.names import word
from velahome.values import Json

PLACE = "{value}"  # in a write, where the field's value goes
WHOLE_ANSWER = "."

_LARGEST = 2_000_000  # as in the firmware
_CHOICE = re.compile(r"\w[\w-]{0,63}", re.ASCII)
_NUMBER = re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,20})?")

SCHEMA: Json = {
    "type": "object",
    "description": "Say where the answer holds each field, as in `fields: {rain: today.rain}`.",
    "minProperties": 1,
    "propertyNames": {"type": "string"},
    "additionalProperties": {
        "type": ["string", "object", "null"],
        "description": "Give the field's key in the answer, or `key` and `values`.",
        "additionalProperties": False,
        "properties": {
            "key": {"type": "string"},
            "values": {
                "type": "object",
                "description": "Spell each choice, as in `values: {on: true, off: false}`.",
                "additionalProperties": {"type": ["string", "number", "boolean"]},
            },
        },
    },
}


@dataclass(frozen=True)
class ServiceField:
    name: str
    key: str  # the way into the answer, such as "days.0.rain"
    spellings: dict[str, Value]  # what the service calls each choice

    def find(self, answer: Any) -> Value | None:
        """None unless the answer holds a number or a single word there."""
        for part in [] if self.key == WHOLE_ANSWER else self.key.split("."):
            if isinstance(answer, list):
                answer = {str(index): item for index, item in enumerate(answer)}
            answer = answer.get(part) if isinstance(answer, dict) else None
        if not isinstance(answer, str | int | float):
            return None
        if self.spellings:
            choices = {as_text(spelling): choice for choice, spelling in self.spellings.items()}
            return choices.get(as_text(answer))
        if isinstance(answer, str) and _NUMBER.fullmatch(answer):
            answer = float(answer) if "." in answer else int(answer)
        return answer if _is_value(answer) else None

    def spell(self, value: Value) -> Value:
        """The firmware has validated the value. This check does not rely on that."""
        if not _is_value(value):
            raise Refused(f"{self.name} takes only a number or a single word")
        if self.spellings and str(value) not in self.spellings:
            raise Refused(f"the home file gives no spelling for {self.name}={value}")
        return self.spellings.get(str(value), value)


def read_fields(options: Json) -> dict[str, ServiceField]:
    """Those of one device, by name."""
    fields = {}
    for key, given in options["fields"].items():
        given = {"key": given} if isinstance(given, str) else given or {}
        spellings = {word(choice): text for choice, text in given.get("values", {}).items()}
        fields[word(key)] = ServiceField(word(key), given.get("key", key), spellings)
    return fields


def read_writes(options: Json, key: str) -> Json:
    """What stands under that key for each field that can be set."""
    writes = {word(name): given for name, given in options.get(key, {}).items()}
    if unread := writes.keys() - read_fields(options).keys():
        cause = f"{min(unread)} is under `{key}` and not under `fields`"
        raise InputError(cause, "Add it there: a write is confirmed by reading it back.")
    return writes


def parse(answer: bytes) -> Any:
    """The answer as JSON, or else as text."""
    text = answer.decode("utf-8-sig", errors="replace").strip()
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def as_text(value: Value) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _is_value(value: Value) -> bool:
    if isinstance(value, str):
        return _CHOICE.fullmatch(value) is not None
    return not isinstance(value, bool) and abs(value) <= _LARGEST
