"""Tracks which devices have changed since the guest last asked, and wakes an idle guest."""

import socket
import threading
from collections.abc import Iterable
from contextlib import suppress

_SIGN = b"\n"
_REVISIONS = 999_999_999  # the firmware reads nine digits


class Changes:
    """Any thread may call it. A revision counts changes, and 0 stands before all of them."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._lock = threading.Lock()
        self._revision = 1
        self._changed_at = dict.fromkeys(paths, self._revision)
        self._watchers: set[socket.socket] = set()

    @property
    def revision(self) -> int:
        return self._revision

    def add(self, path: str) -> None:
        with self._lock:
            if self._revision == _REVISIONS:
                self._revision = 1
                self._changed_at = dict.fromkeys(self._changed_at, self._revision)
            self._revision += 1
            self._changed_at[path] = self._revision
            while self._watchers:
                _wake(self._watchers.pop())

    def since(self, revision: int) -> tuple[list[str], int]:
        """The devices that have changed after that revision, and the present revision."""
        with self._lock:
            known = revision if revision <= self._revision else 0
            paths = [path for path, at in self._changed_at.items() if at > known]
            return paths, self._revision

    def watch(self, peer: socket.socket, revision: int) -> None:
        """Sends the peer one empty line, as soon as anything has changed after that revision."""
        with self._lock:
            if revision == self._revision:
                self._watchers.add(peer)
            else:
                _wake(peer)

    def unwatch(self, peer: socket.socket) -> None:
        with self._lock:
            self._watchers.discard(peer)


def _wake(peer: socket.socket) -> None:
    with suppress(OSError):  # the connection's own thread sees that it has ended
        peer.send(_SIGN, socket.MSG_DONTWAIT)
