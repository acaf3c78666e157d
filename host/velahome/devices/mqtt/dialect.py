"""The interface for converting between one device's fields and its topics and payloads."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from velahome.devices.backend import Reported, State, Value

Message = tuple[str, str]  # topic and payload

TOPIC = {
    "type": "string",
    "pattern": "^[^+#\\x00-\\x1f]+$",
    "maxLength": 256,
    "description": "Give one topic, with no + or #.",
}

_AVAILABILITY_WORDS = {"online": True, "true": True, "offline": False, "false": False}


class Dialect(ABC):
    state_topics: Sequence[str]
    command_topics: Sequence[str]
    availability_topics: Sequence[str]  # it is unavailable while any of them says so
    inquiries: Sequence[Message] = ()  # these make it report
    last_mode: Value | None = None  # in which a thermostat ran. The back end keeps it over restarts
    may_be_silent = False  # it cannot be asked, so it counts as available before it has reported

    @abstractmethod
    def read(self, topic: str, payload: str) -> Reported:
        """The fields in a message on a state topic. Empty if it makes no sense."""

    @abstractmethod
    def commands(self, fields: State) -> list[Message]:
        """Raises EnvironmentFailure if the device cannot be asked for all of them."""

    def is_online(self, topic: str, payload: str) -> bool | None:
        """What a message on an availability topic says. None if it makes no sense."""
        report = parsed(payload)
        word = report.get("state") if isinstance(report, dict) else payload
        return _AVAILABILITY_WORDS.get(str(word).strip().lower())


def parsed(payload: str) -> Any:
    """None for what is not JSON."""
    try:
        return json.loads(payload)
    except (ValueError, RecursionError):
        return None


def number(value: Any) -> float | None:
    """None for a truth value, NaN, and whatever is too large to be a reading."""
    return value if type(value) in (int, float) and abs(value) < 1e9 else None
