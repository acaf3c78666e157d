"""Delivers notices, such as that of a rule that has fired, to their subscribers."""

import threading
from collections import deque
from collections.abc import Iterator

from velahome.values import Json

BACKLOG = 256  # notices that one subscriber may leave unread


class Subscription:
    """A queue of notices, which any thread may read. Use it as a context manager, or close it.

    The guest never waits for a subscriber: a full queue loses its oldest notice, and `dropped`
    counts those. Subscribers share each notice, and must not change it.
    """

    def __init__(self, notices: "Notices", backlog: int | None = BACKLOG) -> None:
        self.dropped = 0
        self._notices = notices
        self._unread: deque[Json] = deque(maxlen=backlog)
        self._changed = threading.Condition()
        self._closed = False

    def __enter__(self) -> "Subscription":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Json]:
        """Waits for each notice in turn, until the subscription is closed."""
        return iter(self.get, None)

    def get(self, timeout: float | None = None) -> Json | None:
        """The oldest unread notice. None after `timeout` seconds, or once closed and empty."""
        with self._changed:
            self._changed.wait_for(lambda: self._unread or self._closed, timeout)
            return self._unread.popleft() if self._unread else None

    def put(self, notice: Json) -> None:
        with self._changed:
            if len(self._unread) == self._unread.maxlen:
                self.dropped += 1
            self._unread.append(notice)
            self._changed.notify()

    def close(self) -> None:
        self._notices.unsubscribe(self)
        with self._changed:
            self._closed = True
            self._changed.notify_all()


class Notices:
    """Gives each notice to every subscription."""

    def __init__(self) -> None:
        self._subscriptions: set[Subscription] = set()
        self._lock = threading.Lock()

    def subscribe(self, backlog: int | None = BACKLOG) -> Subscription:
        subscription = Subscription(self, backlog)
        with self._lock:
            self._subscriptions.add(subscription)
        return subscription

    def unsubscribe(self, subscription: Subscription) -> None:
        with self._lock:
            self._subscriptions.discard(subscription)

    def publish(self, notice: Json) -> None:
        with self._lock:
            for subscription in self._subscriptions:
                subscription.put(notice)
