"""Plain topics: the home file says where each field is reported and how it is commanded."""

import re
from typing import Any

from velahome.devices.backend import Refused, Reported, State, Value
from velahome.devices.mqtt.dialect import Dialect, Message
from velahome.devices.mqtt.payloads import as_list, as_number, as_text, extract, is_same, scale_for
from velahome.devices.mqtt.plain_schema import DEVICE_OPTIONS
from velahome.values import Json

_WORD = re.compile(r"[a-z0-9_]{1,23}")  # the form of a choice


class FieldTopics:
    """The topics and payloads of one field."""

    def __init__(self, name: str, options: Json) -> None:
        self._name, self._options = name, options
        self.state_topics: list[str] = as_list(options.get("state", []))
        self.command_topic: str | None = options.get("command")
        self.off_payload = options.get("off_payload")
        self._scale = scale_for(options.get("scale", 1))
        self._payloads = _by_choice(options.get("payloads", {}))
        self.choices = {name: sent for name, sent in self._payloads.items() if sent is not None}
        self._states = _by_choice(options.get("states", self.choices))

    def text_in(self, payload: str) -> str | None:
        return extract(payload, self._options.get("key"))

    def read(self, text: str) -> Reported:
        """Empty if the text makes no sense. The value is None if the field became unknown."""
        for choice, reports in self._states.items():
            if any(is_same(text, report) for report in as_list(reports)):
                return {self._name: _as_value(choice)}
        reported = as_number(text)
        if reported is not None and "other_numbers" in self._options:
            return {self._name: self._options["other_numbers"]}
        if "states" in self._options or text == "null":
            return {self._name: None}
        if reported is not None:
            return {self._name: self._read_number(reported)}
        return {self._name: text.lower()} if _WORD.fullmatch(text.lower()) else {}

    def command(self, value: Value) -> Message:
        choice = as_text(value)
        if choice in self.choices:
            return self.message(self.choices[choice])
        if choice in self._payloads or (isinstance(value, str) and not _WORD.fullmatch(value)):
            raise Refused(f"its {self._name} cannot be {choice}")
        return self.message(value if isinstance(value, str) else self._scale.to_device(value))

    def message(self, payload: Any) -> Message:
        """A template is only text: `{value}` is replaced once, and nothing in it is evaluated."""
        if self.command_topic is None:
            raise Refused(f"its {self._name} has no `command` topic")
        template: str = self._options.get("template", "{value}")
        return self.command_topic, template.replace("{value}", as_text(payload))

    def _read_number(self, reported: float) -> Value | None:
        if not self._options.get("nearest"):
            return self._scale.to_field(reported)
        distances = {
            choice: abs(level - reported)
            for choice, payload in self.choices.items()
            if (level := as_number(as_text(payload))) is not None
        }
        return min(distances, key=lambda choice: distances[choice], default=None)


class Plain(Dialect):
    def __init__(self, options: Json) -> None:
        self._fields = {
            name: FieldTopics(name, own)
            for name, own in options.items()
            if name not in DEVICE_OPTIONS
        }
        fields = self._fields.values()
        self.state_topics = [topic for field in fields for topic in field.state_topics]
        self.command_topics = [field.command_topic for field in fields if field.command_topic]
        self._availability = {
            each["topic"]: each
            for each in map(_with_topic, as_list(options.get("availability", [])))
        }
        self.availability_topics = list(self._availability)
        self.may_be_silent = bool(self.command_topics)
        if refresh := options.get("refresh"):
            self.inquiries = [(refresh["topic"], as_text(refresh.get("payload", "")))]

    def read(self, topic: str, payload: str) -> Reported:
        found: dict[str, Value | None] = {}
        for field in self._fields.values():
            if topic in field.state_topics and (text := field.text_in(payload)):
                found |= self._read_field(field, text)
        return found

    def is_online(self, topic: str, payload: str) -> bool | None:
        options = self._availability[topic]
        text = extract(payload, options.get("key"))
        if text is None:
            return None
        for word, verdict in ("online", True), ("offline", False):
            if word in options and is_same(text, options[word]):
                return verdict
        return super().is_online(topic, text)

    def commands(self, fields: State) -> list[Message]:
        """Switching off comes last, since setting a level switches many devices on."""
        names = sorted(fields, key=lambda name: (name, fields[name]) == ("power", "off"))
        messages = {name: self._field(name).command(fields[name]) for name in names}
        topics = {name: topic for name, (topic, _) in messages.items()}
        if "state" in topics and topics["state"] == topics.get("position"):
            del messages["state"]  # or a valve would open fully on its way to a position
        return [*messages.values()]

    def _read_field(self, field: FieldTopics, text: str) -> Reported:
        return field.read(text)

    def _field(self, name: str) -> FieldTopics:
        if name not in self._fields:
            raise Refused(f"its {name} has no `command` topic; add it to `lacks`")
        return self._fields[name]


class ModeAsPower(Plain):
    """For a thermostat that is switched off by a mode, and switched on by any other mode."""

    def __init__(self, options: Json) -> None:
        super().__init__(options)
        self._mode = self._fields["mode"]
        if len(self._mode.choices) == 1:
            (self.last_mode,) = self._mode.choices

    def commands(self, fields: State) -> list[Message]:
        rest = {name: value for name, value in fields.items() if name != "power"}
        if fields.get("power") == "off":
            rest.pop("mode", None)
            return [*super().commands(rest), self._mode.message(self._mode.off_payload)]
        if "power" in fields and "mode" not in rest:
            if self.last_mode is None:
                raise Refused("its last mode is not known; name one to switch it on")
            rest = {"mode": self.last_mode, **rest}
        return super().commands(rest)

    def _read_field(self, field: FieldTopics, text: str) -> Reported:
        if field is not self._mode:
            return field.read(text)
        if is_same(text, field.off_payload):
            return {"power": "off", "mode": self.last_mode}
        if (mode := field.read(text).get("mode")) is None:
            return {"power": None, "mode": None}
        self.last_mode = mode
        return {"power": "on", "mode": mode}


def plain_dialect(options: Json) -> Plain:
    return ModeAsPower(options) if "off_payload" in options.get("mode", {}) else Plain(options)


def _by_choice(given: dict[Any, Any]) -> dict[str, Any]:
    return {as_text(choice).lower(): payload for choice, payload in given.items()}


def _as_value(choice: str) -> Value:
    """A key of `states` is a number where the field is one, as in `{100: open, 0: closed}`."""
    return int(choice) if choice.isdecimal() else choice


def _with_topic(availability: str | Json) -> Json:
    return {"topic": availability} if isinstance(availability, str) else availability
