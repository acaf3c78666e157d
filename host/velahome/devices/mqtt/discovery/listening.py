"""Collects the discovery messages that a broker retains, within limits. It publishes nothing."""

import logging
import time

from paho.mqtt.client import Client, MQTTMessage

from velahome.devices.mqtt.broker import Broker

MAX_MESSAGES = 10_000
MAX_TOTAL = 32 << 20  # bytes
_MAX_SECONDS = 30
_QUIET_SECONDS = 1.5  # MQTT does not mark the last retained message, so a pause ends them
_TOO_MUCH = "Remove the discovery messages of devices that are gone, or choose another --prefix."
_MOSQUITTO_QUEUE = 1000  # messages, by default. It drops further ones and does not say so
_MAY_BE_PARTIAL = (
    "The broker sent %d discovery messages, and may have dropped others. If devices are missing, "
    "raise its limit (max_queued_messages in Mosquitto) and import again."
)

_log = logging.getLogger(__name__)


def retained_messages(broker: Broker, prefix: str) -> dict[str, bytes]:
    """The payload of each discovery topic. Raises EnvironmentFailure past a limit."""
    collector = _Collector(broker)
    with broker.connected() as client:
        client.on_message = lambda _client, _data, message: collector.take(message)
        # A topic is PREFIX/COMPONENT/OBJECT/config, and may have a node before OBJECT.
        client.subscribe([(f"{prefix}/+/+/config", 0), (f"{prefix}/+/+/+/config", 0)])
        collector.serve(client)
    if len(collector.payloads) >= _MOSQUITTO_QUEUE:
        _log.warning(_MAY_BE_PARTIAL, len(collector.payloads))
    return collector.payloads


class _Collector:
    def __init__(self, broker: Broker) -> None:
        self.payloads: dict[str, bytes] = {}
        self._broker = broker
        self._count = self._size = 0
        self._last_heard = time.monotonic()

    def take(self, message: MQTTMessage) -> None:
        self._count += 1
        self._size += len(message.topic) + len(message.payload)
        if message.retain:
            self._last_heard = time.monotonic()
            self.payloads[message.topic] = bytes(message.payload)

    def serve(self, client: Client) -> None:
        start = self._last_heard = time.monotonic()
        while time.monotonic() - self._last_heard < _QUIET_SECONDS:
            if client.loop(timeout=0.1):
                raise self._broker.failure("closed the connection", "Import again.")
            if self._count > MAX_MESSAGES or self._size > MAX_TOTAL:
                cause = f"sends more than {MAX_MESSAGES} messages or {MAX_TOTAL >> 20} MiB"
                raise self._broker.failure(cause, _TOO_MUCH)
            if time.monotonic() - start > _MAX_SECONDS:
                raise self._broker.failure(f"still sends after {_MAX_SECONDS} seconds", _TOO_MUCH)
