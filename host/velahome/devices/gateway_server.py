"""The TCP server for the firmware's requests. firmware/drivers/gateway.h gives the protocol.

Firmware of release 0.1.0 asks about one device at a time instead, and is answered in one line:

    <token> <room.device> {}                ok field=value ...   or   no
    <token> <room.device> {"field":value}   ok                   or   no
"""

import json
import re
import secrets
import socket
import socketserver
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeGuard

from velahome.devices.backend import Refused, State
from velahome.devices.changes import Changes
from velahome.devices.device_proxy import DeviceProxy
from velahome.errors import EnvironmentFailure
from velahome.redaction import protect, redact

MAX_CONNECTIONS = 16
_FIRST_LINE_TIMEOUT = 5  # seconds, for a peer that has not shown the token yet
_MAX_REASON = 120  # bytes
_WORD = re.compile(r"\w+=[\w.#-]+", re.ASCII)
_REVISION = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True)
class _Capacity:
    line: int  # bytes, with the newline
    number: int  # the largest value


_CURRENT = _Capacity(768, 2_000_000)
_RELEASE_0_1 = _Capacity(192, 32767)
MAX_LINE = _CURRENT.line


@dataclass(frozen=True)
class _Answer:
    text: str
    revision: int | None = None  # after which the next change is to wake the guest


def _spell(state: State | None, capacity: _Capacity, start: str = "") -> str:
    """Leaves out what the firmware cannot hold, and what could add a line or a field."""
    if state is None:
        return f"{start}no"
    line = f"{start}ok"
    for name, value in state.items():
        if not isinstance(value, str) and not abs(value) <= capacity.number:
            continue
        word = f"{name}={round(value, 3) if isinstance(value, float) else value}"
        if _WORD.fullmatch(word) and len(line) + len(word) + 2 <= capacity.line:
            line += f" {word}"
    return line


def _one_line(reason: str) -> str:
    words = " ".join(redact(reason).split()) or "no reason was given"
    return words.encode(errors="replace")[:_MAX_REASON].decode(errors="ignore")


def _parsed(text: str) -> object:
    with suppress(ValueError):
        return json.loads(text)
    return None


def _is_state(value: object) -> TypeGuard[State]:
    return isinstance(value, dict) and all(type(v) in (str, int, float) for v in value.values())


def _is_steps(value: object) -> TypeGuard[Mapping[str, float]]:
    return isinstance(value, dict) and all(type(v) in (int, float) for v in value.values())


class _Connection(socketserver.StreamRequestHandler):
    server: "GatewayServer"
    timeout = _FIRST_LINE_TIMEOUT
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(OSError):
            while answer := self.server.answer(self._next_line()):
                self.connection.settimeout(None)
                self.wfile.write(f"{answer.text}\n".encode())
                if answer.revision is not None:
                    self.server.changes.watch(self.connection, answer.revision)

    def _next_line(self) -> bytes:
        try:
            return self.rfile.readline(MAX_LINE)
        finally:
            self.server.changes.unwatch(self.connection)  # no sign may fall inside an answer


class GatewayServer(socketserver.ThreadingTCPServer):
    """Listens from the start. `wait` is how long a write may take to be confirmed, in seconds."""

    daemon_threads = True

    def __init__(
        self, address: str, proxies: Mapping[str, DeviceProxy], changes: Changes, wait: float
    ) -> None:
        self.token = secrets.token_hex(16)
        protect(self.token)
        self.changes = changes
        self.asked_at = time.monotonic()  # when the guest last asked anything
        self._proxies, self._wait = proxies, wait
        self._peers: set[socket.socket] = set()
        try:
            super().__init__((address, 0), _Connection)
        except OSError as error:
            cause = f"cannot listen for the guest on {address}: {error.strerror}"
            raise EnvironmentFailure(cause, "Give an IPv4 address of this machine.") from None
        self.number = self.server_address[1]
        threading.Thread(
            target=self.serve_forever, args=(0.1,), name="velahome-devices", daemon=True
        ).start()

    def close(self) -> None:
        self.shutdown()
        for peer in self._peers.copy():
            with suppress(OSError):
                peer.shutdown(socket.SHUT_RDWR)
        self.server_close()

    def verify_request(self, request: object, _: object) -> bool:
        assert isinstance(request, socket.socket)
        self._peers = {peer for peer in self._peers if peer.fileno() >= 0} | {request}
        return len(self._peers) <= MAX_CONNECTIONS

    def answer(self, line: bytes) -> _Answer | None:
        """None hangs up: on a wrong token, and on anything else that the firmware never says."""
        token, _, question = line.partition(b" ")
        if not line.endswith(b"\n") or not secrets.compare_digest(token, self.token.encode()):
            return None
        self.asked_at = time.monotonic()
        verb, _, rest = question.decode(errors="replace").strip().partition(" ")
        if verb == "changes":
            return self._list_changes(int(rest)) if _REVISION.fullmatch(rest) else None
        if verb == "set":
            return self._set(_parsed(rest))
        if verb == "wait":
            outcome = self._wait_for(rest)
            return _Answer(f"{self.changes.revision} {outcome}")
        return self._answer_release_0_1(verb, _parsed(rest))

    def _list_changes(self, since: int) -> _Answer:
        paths, revision = self.changes.since(since)
        lines = [_spell(self._proxies[path].read(), _CURRENT, f"{path} ") for path in paths]
        return _Answer("\n".join([*lines, f"end {revision}"]), revision)

    def _set(self, asked: object) -> _Answer | None:
        if not isinstance(asked, dict):
            return None
        fields, steps = asked.get("fields"), asked.get("steps")
        if not _is_state(fields) or not _is_steps(steps):
            return None
        self._send(str(asked.get("device")), fields, steps)
        return _Answer("sent")

    def _answer_release_0_1(self, path: str, fields: object) -> _Answer | None:
        if not _is_state(fields):
            return None
        if fields:
            self._send(path, fields, {})
            return _Answer(self._wait_for(path))
        proxy = self._proxies.get(path)
        return _Answer(_spell(proxy.read() if proxy else None, _RELEASE_0_1))

    def _send(self, path: str, fields: State, steps: Mapping[str, float]) -> None:
        if proxy := self._proxies.get(path):
            proxy.send(fields, self._wait, steps)

    def _wait_for(self, path: str) -> str:
        proxy = self._proxies.get(path)
        try:
            return "ok" if proxy and proxy.wait() else "no"
        except Refused as refusal:
            return f"no {_one_line(refusal.cause)}"
