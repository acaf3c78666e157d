"""Gives the bare-metal image TCP connections to loopback, and its storage, over one byte stream.

The guest asks and the relay answers, one frame at a time, so the guest needs no buffer for each
connection and a slow guest holds its peer back. firmware/ports/virt/relay.c is the other end.

A request is `_REQUEST` and a payload. An answer is `_ANSWER` and, for a read, the bytes. Answers
begin with a byte that is escaped everywhere else, so a guest that was reset in the middle of one
finds the start of the next.
"""

import errno
import itertools
import selectors
import socket
import struct
import threading
from contextlib import suppress
from enum import IntEnum

from velahome.targets.storage import SLOTS, Slots

_REQUEST = struct.Struct("<BBHHHI")  # kind, tag, port or connection, length, room, time-out in ms
_ANSWER = struct.Struct(
    "<BBh"
)  # the request's kind and tag; a connection, a count or a LinkFailure
_LOOPBACK_NAMES = (b"10.0.2.2", b"127.0.0.1", b"localhost")


class FrameType(IntEnum):
    HELLO = 0  # the guest has booted: whatever was open is closed
    OPEN = 1
    DATA = 2
    READ = 3
    CLOSE = 4
    STORAGE = 5  # whether there is any
    SLOT_OPEN = 6  # the subject is the slot, plus the number of slots for writing
    SLOT_READ = 7
    SLOT_WRITE = 8
    SLOT_CLOSE = 9
    BACK_UP = 10
    WATCH = 11  # waits as READ does, and reads nothing


class LinkFailure(IntEnum):
    """As in firmware/base/link.h."""

    TIMEOUT = -1
    REFUSED = -2
    BROKEN = -3
    BAD_HOST = -5


def _framed(answer: bytes) -> bytes:
    return b"\xc0" + answer.replace(b"\xdb", b"\xdb\xfb").replace(b"\xc0", b"\xdb\xe0")


class Relay:
    """Serves `guest`, a connected socket, from a thread until either side closes."""

    def __init__(self, guest: socket.socket, slots: Slots | None = None) -> None:
        self._guest = guest
        self._slots = slots
        self._connections: dict[int, socket.socket] = {}
        self._thread = threading.Thread(target=self._serve, name="velahome-relay", daemon=True)
        self._thread.start()

    def close(self) -> None:
        with suppress(OSError):  # the guest may have gone first
            self._guest.shutdown(socket.SHUT_RDWR)
        self._thread.join()

    def _serve(self) -> None:
        with suppress(OSError, EOFError):
            while True:
                kind, tag, subject, length, room, ms = _REQUEST.unpack(self._take(_REQUEST.size))
                answer = self._answer(kind, subject, self._take(length), room, ms / 1000)
                result, data = (len(answer), answer) if isinstance(answer, bytes) else (answer, b"")
                self._guest.sendall(_framed(_ANSWER.pack(kind, tag, result) + data))
        self._close_all()

    def _take(self, count: int) -> bytes:
        data = self._guest.recv(count, socket.MSG_WAITALL) if count else b""
        if len(data) < count:
            raise EOFError
        return data

    def _answer(
        self, kind: int, subject: int, payload: bytes, room: int, timeout: float
    ) -> int | bytes:
        try:
            match kind:
                case FrameType.HELLO:
                    self._close_all()
                case FrameType.OPEN:
                    return self._open(payload, subject, timeout)
                case FrameType.DATA:
                    peer = self._connections[subject]
                    return self._ready(peer, selectors.EVENT_WRITE, timeout).send(payload)
                case FrameType.READ:
                    peer = self._connections[subject]
                    return self._ready(peer, selectors.EVENT_READ, timeout).recv(room)
                case FrameType.WATCH:
                    self._ready(self._connections[subject], selectors.EVENT_READ, timeout)
                case FrameType.CLOSE:
                    self._connections.pop(subject).close()
                case FrameType.STORAGE:
                    return self._slots is not None
                case _:
                    return self._store(kind, subject, payload, room)
        except TimeoutError:
            return LinkFailure.TIMEOUT
        except ConnectionRefusedError:
            return LinkFailure.REFUSED
        except (OSError, KeyError):
            return LinkFailure.BROKEN
        return 0

    def _store(self, kind: int, subject: int, payload: bytes, room: int) -> int | bytes:
        if self._slots is None:
            return LinkFailure.BROKEN
        match kind:
            case FrameType.SLOT_OPEN:
                return self._slots.open(subject % len(SLOTS), writing=subject >= len(SLOTS))
            case FrameType.SLOT_READ:
                return self._slots.read(room)
            case FrameType.SLOT_WRITE:
                self._slots.write(payload)
            case FrameType.SLOT_CLOSE:
                self._slots.close()
            case FrameType.BACK_UP:
                return self._slots.back_up()
            case _:
                return LinkFailure.BROKEN
        return 0

    def _open(self, host: bytes, port: int, timeout: float) -> int:
        if host.lower() not in _LOOPBACK_NAMES:
            return LinkFailure.BAD_HOST
        peer = socket.socket()
        try:
            self._dial(peer, port, timeout)
        except OSError:
            peer.close()
            raise
        handle = next(n for n in itertools.count() if n not in self._connections)
        self._connections[handle] = peer
        return handle

    def _dial(self, peer: socket.socket, port: int, timeout: float) -> None:
        peer.setblocking(False)
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        error = peer.connect_ex(("127.0.0.1", port))
        if error == errno.EINPROGRESS:
            self._ready(peer, selectors.EVENT_WRITE, timeout)
            error = peer.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)
        if error:
            raise OSError(error, "cannot connect")

    def _ready(self, peer: socket.socket, event: int, timeout: float) -> socket.socket:
        """Waits for `peer`, but not for a guest that has spoken again: it was reset, or is gone."""
        with selectors.DefaultSelector() as selector:
            selector.register(self._guest, selectors.EVENT_READ)
            selector.register(peer, event)
            if not any(key.fileobj is peer for key, _ in selector.select(timeout)):
                raise TimeoutError
        return peer

    def _close_all(self) -> None:
        if self._slots:
            self._slots.abandon()
        while self._connections:
            self._connections.popitem()[1].close()
