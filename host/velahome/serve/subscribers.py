"""Passes each notice to every subscriber, in order, on a thread that the guest never waits for."""

import logging
import threading
from collections.abc import Callable

from velahome.console.notices import Subscription
from velahome.values import Json

Callback = Callable[[Json], object]

_log = logging.getLogger(__name__)


class Subscribers:
    """Reads `notices` from the start, until close()."""

    def __init__(self, notices: Subscription) -> None:
        self.count = 0  # of the notices so far
        self._notices = notices
        self._callbacks: dict[object, Callback] = {}
        self._thread = threading.Thread(target=self._pass_on, name="velahome-notices", daemon=True)
        self._thread.start()

    def add(self, callback: Callback) -> Callable[[], object]:
        """Gives the function that removes it."""
        key = object()
        self._callbacks[key] = callback
        return lambda: self._callbacks.pop(key, None)

    def publish(self, notice: Json) -> None:
        self._notices.put(notice)

    def close(self) -> None:
        """Returns once every notice so far has been passed on."""
        self._notices.close()
        self._thread.join()

    def _pass_on(self) -> None:
        for notice in self._notices:
            self.count += 1
            for callback in self._callbacks.copy().values():
                try:
                    callback(notice)
                except Exception as error:  # one subscriber's failure must not silence the others
                    _log.warning("a %s notice was not handled: %s", notice.get("event"), error)
