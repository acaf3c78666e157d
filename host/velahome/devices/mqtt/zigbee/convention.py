"""Zigbee2MQTT's convention: one JSON object on the device's topic, and /set and /get below it."""

import json
from collections.abc import Collection

from velahome.devices.backend import Refused, Reported, State, Value
from velahome.devices.mqtt.dialect import Dialect, Message, parsed
from velahome.devices.mqtt.zigbee.spelling import KINDS, spellings
from velahome.errors import InputError
from velahome.values import Json

Found = dict[str, Value | None]


class Zigbee(Dialect):
    """`options` is a binding in its long form. `fields` are the device's own; none means all."""

    def __init__(
        self,
        topic: str,
        kind: str,
        base_topic: str | None,
        options: Json | None = None,
        fields: Collection[str] = (),
    ) -> None:
        self._options = options or {}
        spelt = spellings(kind, self._options)
        if not spelt:
            known = ", ".join(each for each in KINDS if spellings(each, {}))
            remedy = f"Give it `keys`, or plain topics. The convention covers: {known}."
            raise InputError(f"{topic}: Zigbee2MQTT has no convention for the kind {kind}", remedy)
        self._spellings = {name: own for name, own in spelt.items() if name in (fields or spelt)}
        self._keys = {name: own.keys[0] for name, own in self._spellings.items()}
        self._topic = topic
        self._answers = self._options.get("get", True)
        base = base_topic or topic.partition("/")[0]
        self.state_topics, self.command_topics = [topic], [f"{topic}/set"]
        self.availability_topics = [f"{topic}/availability", f"{base}/bridge/state"]
        # Singly, since a device may lack some. Sensors sleep, and cannot be asked.
        writable = [name for name, own in self._spellings.items() if own.write]
        self.inquiries = self._ask([self._keys[name] for name in writable])
        self.may_be_silent = bool(writable) and (kind == "curtain" or not self._answers)
        self._is_read_back = kind in ("light", "switch")

    def read(self, topic: str, payload: str) -> Reported:
        report = parsed(payload)
        return self._read(report) if isinstance(report, dict) else {}

    def commands(self, fields: State) -> list[Message]:
        command = self._spell(fields)
        # Most bulbs and many plugs report nothing after a command, unless they are asked.
        inquiries = self._ask(command) if self._is_read_back else []
        return [(self.command_topics[0], json.dumps(command)), *inquiries]

    def _ask(self, keys: Collection[str]) -> list[Message]:
        return [(f"{self._topic}/get", json.dumps({key: ""})) for key in keys if self._answers]

    def _read(self, report: Json) -> Found:
        found = {}
        for name, spelling in self._spellings.items():
            if key := next((key for key in spelling.keys if key in report), None):
                self._keys[name] = key
                found[name] = spelling.read(report[key])
        return found

    def _spell(self, fields: State) -> Json:
        command = {}
        for name, value in fields.items():
            if name not in self._spellings:
                raise Refused(f"its binding has no key for {name}")
            if not (write := self._spellings[name].write):
                raise Refused(f"its {name} can only be read")
            if (payload := write(value)) is None:
                raise Refused(f"it has no {name} {value}")
            command[self._keys[name]] = payload
        return command
