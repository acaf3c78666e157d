"""The broker's address and login, which the back end and the importers share."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from velahome.errors import EnvironmentFailure, InputError
from velahome.redaction import protect

USER, PASSWORD = "VELAHOME_MQTT_USER", "VELAHOME_MQTT_PASSWORD"
URL_FORM = f"Write mqtt://HOST:PORT, or mqtts:// for TLS. A login goes in {USER} and {PASSWORD}."
CONNECT_TIMEOUT = 5  # seconds, as are the next three
_KEEP_ALIVE = 15
_LONGEST_PAUSE = 8  # between attempts to reconnect
_RETAINED_TIMEOUT = 3

_PORTS = {"mqtt": 1883, "mqtts": 8883}


class Broker:
    def __init__(self, url: str) -> None:
        self._tls, self._host, self._port = _address(url)

    def dial(self, client: Client) -> None:
        """The broker's verdict comes later, to the client's `on_connect`."""
        if password := os.environ.get(PASSWORD):
            protect(password)
        client.username_pw_set(os.environ.get(USER) or None, password)
        client.reconnect_delay_set(max_delay=_LONGEST_PAUSE)
        if self._tls:
            client.tls_set()
        try:
            client.connect(self._host, self._port, _KEEP_ALIVE)
        except (OSError, UnicodeError) as error:
            remedy = "Check `url`, and that the broker runs."
            remedy += " SSL_CERT_FILE names a certificate authority of your own." * self._tls
            raise self.failure(f"cannot be reached: {error}", remedy) from None

    def check(self, verdict: ReasonCode | None) -> None:
        """Raises unless the broker has accepted the connection."""
        if verdict is None:
            raise self.failure("does not answer as an MQTT broker", URL_FORM)
        if verdict.is_failure:
            raise self.failure(f"refused us: {verdict}", f"Check {USER} and {PASSWORD}.")

    def failure(self, cause: str, remedy: str = "") -> EnvironmentFailure:
        return EnvironmentFailure(f"the broker at {self._host}:{self._port} {cause}", remedy)

    def retained(self, topic: str) -> bytes | None:
        """The payload that the broker keeps for one topic, if it has any."""
        messages: list[MQTTMessage] = []
        with self.connected() as client:
            client.on_message = lambda _client, _data, message: messages.append(message)
            client.subscribe(topic)
            _serve_until(client, lambda: messages, _RETAINED_TIMEOUT)
        return bytes(messages[0].payload) if messages else None

    @contextmanager
    def connected(self) -> Iterator[Client]:
        """A client that the broker has accepted. The caller runs its `loop`."""
        verdicts: list[ReasonCode] = []
        client = Client(CallbackAPIVersion.VERSION2)
        client.on_connect = lambda _client, _data, _flags, verdict, _: verdicts.append(verdict)
        self.dial(client)
        try:
            _serve_until(client, lambda: verdicts, CONNECT_TIMEOUT)
            self.check(verdicts[0] if verdicts else None)
            yield client
        finally:
            client.disconnect()


def _serve_until(client: Client, is_done: Callable[[], Any], seconds: float) -> None:
    """It also ends when the connection does."""
    deadline = time.monotonic() + seconds
    while not is_done() and time.monotonic() < deadline:
        if client.loop():
            return


def _address(url: str) -> tuple[bool, str, int]:
    """Whether to use TLS, the host and the port. No error repeats the URL: it may hold a login."""
    try:
        parts = urlsplit(url)
        if parts.hostname and "@" not in url and parts.path in ("", "/"):
            usual = _PORTS[parts.scheme]
            return parts.scheme == "mqtts", parts.hostname, parts.port or usual
    except (ValueError, KeyError):
        pass
    raise InputError("`url` is not a broker's address", URL_FORM)
