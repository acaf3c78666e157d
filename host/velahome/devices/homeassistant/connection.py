"""One signed-in connection to Home Assistant's WebSocket API."""

import itertools
import json
import os
import re
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from typing import Any
from urllib.parse import urlsplit

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect
from websockets.uri import parse_uri

from velahome.devices.backend import Refused
from velahome.errors import EnvironmentFailure, InputError
from velahome.redaction import protect
from velahome.values import Json

TOKEN_VARIABLE = "HOMEASSISTANT_TOKEN"
TIMEOUT = 15  # seconds
_MAX_MESSAGE = 64 << 20  # bytes: a large installation's registry is one message
_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
_EXAMPLE = "Give the address that you open in a browser, such as http://homeassistant.local:8123."
_NEW_TOKEN = "Make a long-lived access token in your Home Assistant profile, under Security"


class TokenRefused(EnvironmentFailure):
    """Trying again would only get this machine banned."""


class Server:
    """Where it is, and how to sign in. InputError if either cannot be right."""

    def __init__(self, url: str, token_variable: str = TOKEN_VARIABLE) -> None:
        self.url = url.strip().rstrip("/")
        self.socket_url = _socket_url(self.url)
        self.token_variable = token_variable
        self.token = _token(token_variable)


def _socket_url(url: str) -> str:
    if re.search("[@?#]", url):
        raise InputError("Home Assistant's address cannot hold a password, ? or #", _EXAMPLE)
    try:
        parts = urlsplit(url)
        path = parts.path.removesuffix("/websocket").removesuffix("/api")
        socket_url = f"{_SCHEMES[parts.scheme]}://{parts.netloc}{path}/api/websocket"
        parse_uri(socket_url).host.encode("idna")
    except (KeyError, ValueError, WebSocketException):
        raise InputError(f"{url!r} is not an address of Home Assistant", _EXAMPLE) from None
    return socket_url


def _token(variable: str) -> str:
    # Variables with this ending are kept from every program that velahome starts.
    if not re.fullmatch(r"\w+_TOKEN", variable, re.ASCII):
        raise InputError(
            "the name of the token's variable must end in _TOKEN",
            "Give a name such as CABIN_TOKEN, and never the token itself.",
        )
    if not (token := os.environ.get(variable, "").strip()):
        raise InputError(f"{variable} is not set", f"{_NEW_TOKEN}, and export it as {variable}.")
    protect(token)
    return token


class Connection:
    """Any thread may ask. Events reach `on_event` in order, on the connection's own thread."""

    def __init__(self, server: Server, on_event: Callable[[Json], None] | None = None) -> None:
        self._server = server
        self._on_event = on_event
        self._ids = itertools.count(1)
        self._sending = threading.Lock()  # ids must rise on the wire
        self._waiting: dict[int, SimpleQueue[Json | None]] = {}
        with ExitStack() as opened:
            self._sign_in(opened)
            self._opened = opened.pop_all()
        self._reader = threading.Thread(target=self._read, name="velahome-hass", daemon=True)
        self._reader.start()

    def ask(self, command: str, **arguments: object) -> Any:
        answers: SimpleQueue[Json | None] = SimpleQueue()
        answer = None
        with suppress(WebSocketException, Empty):
            with self._sending:
                number = next(self._ids)
                self._waiting[number] = answers
                self._socket.send(json.dumps({"id": number, "type": command, **arguments}))
            answer = answers.get(timeout=TIMEOUT)
        del self._waiting[number]
        if answer is None:
            raise EnvironmentFailure(f"Home Assistant did not answer {command}")
        if not answer["success"]:
            reason = " ".join(str(answer["error"]["message"]).split())
            raise Refused(f"Home Assistant refused: {reason.removeprefix('Validation error: ')}")
        return answer["result"]

    def wait_until_lost(self) -> None:
        """No event follows."""
        self._reader.join()

    def close(self) -> None:
        self._opened.close()
        self._reader.join()

    def _sign_in(self, opened: ExitStack) -> None:
        server = self._server
        try:
            self._socket = opened.enter_context(
                connect(
                    server.socket_url,
                    proxy=None,
                    open_timeout=TIMEOUT,
                    close_timeout=1,
                    max_size=_MAX_MESSAGE,
                )
            )
            self._expect_own_host()
            if self._hear_type() != "auth_required":
                raise ValueError("something else answers there")
            self._socket.send(json.dumps({"type": "auth", "access_token": server.token}))
            verdict = self._hear_type()
        except (OSError, ValueError, WebSocketException) as error:
            cause = f"cannot reach Home Assistant at {server.url}: {error}"
            raise EnvironmentFailure(cause, f"Check that it is running. {_EXAMPLE}") from None
        if verdict != "auth_ok":
            cause = f"Home Assistant at {server.url} refused the token in {server.token_variable}"
            raise TokenRefused(cause, f"{_NEW_TOKEN}.")

    def _expect_own_host(self) -> None:
        """The client follows redirects, and the token must not."""
        assert self._socket.request
        reached = self._socket.request.headers["Host"]
        asked = parse_uri(self._server.socket_url)
        found = parse_uri(f"{'wss' if asked.secure else 'ws'}://{reached}")
        if (found.host, found.port) != (asked.host, asked.port):
            raise ValueError(f"it redirects to {reached}")

    def _hear_type(self) -> object:
        message = json.loads(self._socket.recv(TIMEOUT))
        return message.get("type") if isinstance(message, dict) else None

    def _read(self) -> None:
        try:
            with suppress(WebSocketException, ValueError):
                for text in self._socket:
                    self._deliver(json.loads(text))
        finally:
            self._socket.close()
            for answers in self._waiting.copy().values():
                answers.put(None)

    def _deliver(self, message: Json) -> None:
        if message["type"] == "event" and self._on_event:
            self._on_event(message["event"])
        elif answers := self._waiting.get(message["id"]):
            answers.put(message)
