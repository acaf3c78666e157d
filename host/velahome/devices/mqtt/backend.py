"""The connection to the broker."""

import threading
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from velahome.devices.backend import Backend, Binding, Report, State
from velahome.devices.last_modes import LastModes
from velahome.devices.mqtt import plain, plain_schema, zigbee
from velahome.devices.mqtt.broker import CONNECT_TIMEOUT, PASSWORD, URL_FORM, USER, Broker
from velahome.devices.mqtt.device import MqttDevice
from velahome.devices.mqtt.dialect import TOPIC, Dialect, Message
from velahome.errors import InputError
from velahome.values import Json

__all__ = ["MAX_PAYLOAD", "PASSWORD", "USER", "Mqtt"]

MAX_PAYLOAD = 16 << 10  # bytes

_FIRST_REPORTS = 1  # seconds


class Mqtt(Backend):
    settings_schema: ClassVar[Json] = {
        "description": "Give the broker, as in `url: mqtt://localhost`.",
        "required": ["url"],
        "additionalProperties": False,
        "properties": {"url": {"type": "string", "description": URL_FORM}, "base_topic": TOPIC},
    }
    binding_schema: ClassVar[Json] = {
        **TOPIC,
        "if": {"required": ["zigbee"]},
        "then": zigbee.SCHEMA,
        "else": plain_schema.SCHEMA,
        "type": ["string", "object"],
        "description": "Give a Zigbee2MQTT topic with no + or #, or the topics of each field.",
    }

    def __init__(self, settings: Json, bindings: Sequence[Binding], report: Report) -> None:
        super().__init__(settings, bindings, report)
        self._broker = Broker(settings["url"])
        self._devices = {b.path: MqttDevice(b.path, self._dialect(b), report) for b in bindings}
        dialects = [device.dialect for device in self._devices.values()]
        self._topics = {t for d in dialects for t in (*d.state_topics, *d.availability_topics)}
        if echoed := self._topics & {topic for d in dialects for topic in d.command_topics}:
            cause = f"{min(echoed)} is both read and written, so a command would confirm itself"
            raise InputError(cause, "Give the topic on which the device reports as `state`.")
        self._news = threading.Condition()  # guards the devices, and the broker's verdict
        self._verdict: ReasonCode | None = None
        self._client = Client(CallbackAPIVersion.VERSION2)
        self._client.on_connect = self._on_connect
        self._client.on_disconnect = self._on_disconnect
        self._client.on_message = self._on_message

    def start(self) -> None:
        self._last_modes = LastModes(self.storage, "mqtt")
        for path, device in self._devices.items():
            device.dialect.last_mode = device.dialect.last_mode or self._last_modes.of(path) or None
        self._broker.dial(self._client)
        self._client.loop_start()
        with self._news:
            self._news.wait_for(lambda: self._verdict is not None, CONNECT_TIMEOUT)
            self._broker.check(self._verdict)
            devices = self._devices.values()
            self._news.wait_for(lambda: not any(each.unheard for each in devices), _FIRST_REPORTS)

    def write(self, binding: Binding, fields: State) -> None:
        with self._news:
            commands = self._devices[binding.path].write(fields)
        if not self._publish(commands):
            raise self._broker.failure("is not connected")

    def close(self) -> None:
        self._client.disconnect()
        self._client.loop_stop()

    def _dialect(self, binding: Binding) -> Dialect:
        if zigbee.is_zigbee(binding.options):
            return zigbee.dialect_of(binding, self.settings.get("base_topic"))
        return plain.plain_dialect(binding.options)

    def _publish(self, messages: Iterable[Message]) -> bool:
        """At most once, and never retained: a command must not turn up after an outage."""
        return not any(self._client.publish(*message).rc for message in messages)

    def _on_connect(
        self, _client: Any, _data: Any, _flags: Any, verdict: ReasonCode, _: Any
    ) -> None:
        with self._news:
            self._verdict = verdict
            if not verdict.is_failure:
                if self._topics:
                    self._client.subscribe([(topic, 0) for topic in sorted(self._topics)])
                for device in self._devices.values():
                    self._publish(device.connect())
            self._news.notify_all()

    def _on_disconnect(self, *_: Any) -> None:
        with self._news:
            for device in self._devices.values():
                device.lose()

    def _on_message(self, _client: Any, _data: Any, message: MQTTMessage) -> None:
        if len(message.payload) > MAX_PAYLOAD:
            return
        payload = message.payload.decode("utf-8-sig", errors="replace")
        with self._news:
            for path, device in self._devices.items():
                self._publish(device.receive(message.topic, payload, message.retain))
                if device.dialect.last_mode:
                    self._last_modes.note(path, str(device.dialect.last_mode))
            self._news.notify_all()
