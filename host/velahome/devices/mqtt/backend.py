"""The connection to the broker."""

import os
import threading
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar
from urllib.parse import urlsplit

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from velahome.devices.backend import Backend, Binding, Report, State
from velahome.devices.mqtt import plain, zigbee
from velahome.devices.mqtt.device import Device
from velahome.devices.mqtt.dialect import TOPIC, Dialect, Message
from velahome.errors import EnvironmentFailure, InputError
from velahome.redaction import protect
from velahome.values import Json

USER, PASSWORD = "VELAHOME_MQTT_USER", "VELAHOME_MQTT_PASSWORD"
MAX_PAYLOAD = 16 << 10  # bytes

_PORTS = {"mqtt": 1883, "mqtts": 8883}
_KEEP_ALIVE = 15  # seconds, as are the next three
_LONGEST_PAUSE = 8  # between attempts to reconnect
_CONNECT_TIMEOUT = 5
_FIRST_REPORTS = 1
_URL_FORM = f"Write mqtt://HOST:PORT, or mqtts:// for TLS. A login goes in {USER} and {PASSWORD}."


class Mqtt(Backend):
    settings_schema: ClassVar[Json] = {
        "description": "Give the broker, as in `url: mqtt://localhost`.",
        "required": ["url"],
        "additionalProperties": False,
        "properties": {"url": {"type": "string", "description": _URL_FORM}, "base_topic": TOPIC},
    }
    binding_schema: ClassVar[Json] = {
        **TOPIC,
        "if": {"required": ["zigbee"]},
        "then": zigbee.SCHEMA,
        "else": plain.SCHEMA,
        "type": ["string", "object"],
        "description": "Give a Zigbee2MQTT topic with no + or #, or the topics of each field.",
    }

    def __init__(self, settings: Json, bindings: Sequence[Binding], report: Report) -> None:
        super().__init__(settings, bindings, report)
        self._tls, self._host, self._port = _broker(settings["url"])
        self._devices = {b.path: Device(b.path, self._dialect(b), report) for b in bindings}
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
        self._dial()
        self._client.loop_start()
        with self._news:
            self._news.wait_for(lambda: self._verdict is not None, _CONNECT_TIMEOUT)
            if self._verdict is None:
                raise self._failure("does not answer as an MQTT broker", _URL_FORM)
            if self._verdict.is_failure:
                raise self._failure(f"refused us: {self._verdict}", f"Check {USER} and {PASSWORD}.")
            devices = self._devices.values()
            self._news.wait_for(lambda: not any(each.unheard for each in devices), _FIRST_REPORTS)

    def write(self, binding: Binding, fields: State) -> None:
        with self._news:
            commands = self._devices[binding.path].write(fields)
        if not self._publish(commands):
            raise self._failure("is not connected")

    def close(self) -> None:
        self._client.disconnect()
        self._client.loop_stop()

    def _dialect(self, binding: Binding) -> Dialect:
        if zigbee.is_zigbee(binding.options):
            return zigbee.dialect_of(binding, self.settings.get("base_topic"))
        return plain.Plain(binding.options)

    def _dial(self) -> None:
        if password := os.environ.get(PASSWORD):
            protect(password)
        self._client.username_pw_set(os.environ.get(USER) or None, password)
        self._client.reconnect_delay_set(max_delay=_LONGEST_PAUSE)
        if self._tls:
            self._client.tls_set()
        try:
            self._client.connect(self._host, self._port, _KEEP_ALIVE)
        except (OSError, UnicodeError) as error:
            remedy = "Check `url`, and that the broker runs."
            remedy += " SSL_CERT_FILE names a certificate authority of your own." * self._tls
            raise self._failure(f"cannot be reached: {error}", remedy) from None

    def _failure(self, cause: str, remedy: str = "") -> EnvironmentFailure:
        return EnvironmentFailure(f"the broker at {self._host}:{self._port} {cause}", remedy)

    def _publish(self, messages: Iterable[Message]) -> bool:
        """At most once, and never retained: a command must not turn up after an outage."""
        return not any(self._client.publish(*message).rc for message in messages)

    def _on_connect(
        self, _client: Any, _data: Any, _flags: Any, verdict: ReasonCode, _: Any
    ) -> None:
        with self._news:
            self._verdict = verdict
            if not verdict.is_failure:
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
            for device in self._devices.values():
                self._publish(device.hear(message.topic, payload, message.retain))
            self._news.notify_all()


def _broker(url: str) -> tuple[bool, str, int]:
    """Whether to use TLS, the host and the port. No error repeats the URL: it may hold a login."""
    try:
        parts = urlsplit(url)
        if parts.hostname and "@" not in url and parts.path in ("", "/"):
            usual = _PORTS[parts.scheme]
            return parts.scheme == "mqtts", parts.hostname, parts.port or usual
    except (ValueError, KeyError):
        pass
    raise InputError("`url` is not a broker's address", _URL_FORM)
