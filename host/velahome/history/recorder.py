"""Records what a guest announces, and hands the latest changes back to one that has booted."""

import logging
import math
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from datetime import tzinfo

from velahome.console.reply import Reply
from velahome.errors import EnvironmentFailure, LineRefused
from velahome.history.database import History
from velahome.history.entries import DAY, changed_fields, now, seconds_of
from velahome.values import Json

BACKLOG = 10_000  # entries that wait in memory while the file cannot be written
RETRY_SECONDS = 5.0


_log = logging.getLogger(__name__)

Send = Callable[[str], Reply]


def is_entry(item: Json) -> bool:
    """Whether it is one of the notices that `home_watch on` brings."""
    return next(iter(item), None) == "event" and item["event"] in ("audit", "change", "gap")


class HistoryRecorder:
    """No failure of the history leaves this class: it is logged, and the home runs on."""

    def __init__(self, history: History, zone: tzinfo | None = None) -> None:
        """An entry that has no time gets the present time in `zone`, which is the home's."""
        self._history = history
        self._zone = zone
        self._waiting: deque[Json] = deque()
        self._lost = 0  # entries for which the backlog had no room
        self._failure: str | None = None
        self._retry_at = -math.inf
        self._watching = False

    def watch(self, send: Send) -> None:
        """Call it first after a boot. It records the time since the last entry as a gap."""
        with suppress(EnvironmentFailure):  # writing will meet the same failure, and log it
            if last := self._history.last_recorded():
                self._add({"event": "gap", "since": last["time"]})
        self._write()
        self._watching = not send("home_watch on").refusal
        if not self._watching:
            _log.warning("no history is recorded: this firmware lacks the command home_watch")

    def recall(self, send: Send) -> None:
        """Call it once the home is defined. The firmware refuses devices that are gone."""
        if not self._watching:
            return
        try:
            changes = self._history.latest_changes()
        except EnvironmentFailure as error:
            self._report(error)
            return
        room_for = send("home_recall clear").results[0]["room_for"]
        counts = Counter[str]()
        for change in changes:
            path = f"{change['room']}.{change['device']}"
            counts[path] += 1
            if counts[path] <= room_for:
                with suppress(LineRefused):
                    send(f"home_recall {path} {_recalled(change)}")

    def take(self, notice: Json) -> None:
        """Commits an entry before it returns, and so before the command's reply is read."""
        if not is_entry(notice):
            return
        self._add(notice)
        if time.monotonic() >= self._retry_at:
            self._write()

    def finish(self, *, is_orderly: bool) -> None:
        """The guest has left. After an orderly end, the next gap begins here."""
        if is_orderly and self._watching:
            self._add({"event": "stop"})
        self._watching = False
        if self._waiting:
            self._write()
        self._history.close()

    def _add(self, entry: Json) -> None:
        if len(self._waiting) == BACKLOG:
            self._waiting.popleft()
            self._lost += 1
        self._waiting.append({"time": now(self._zone), **entry})

    def _write(self) -> None:
        gap = (
            [{"event": "gap", "time": self._waiting[0]["time"], "lost": self._lost}]
            if self._lost
            else []
        )
        try:
            self._history.record(*gap, *self._waiting)
        except EnvironmentFailure as error:
            self._report(error)
            self._retry_at = time.monotonic() + RETRY_SECONDS
            return
        self._waiting.clear()
        self._lost, self._failure = 0, None

    def _report(self, error: EnvironmentFailure) -> None:
        if error.cause != self._failure:
            _log.warning("%s. The home runs on. %s", error.cause, error.remedy)
        self._failure = error.cause


def _recalled(change: Json) -> str:
    """The arguments of home_recall that follow the device."""
    fields = (f"{field}={old}>{new}" for field, (old, new) in changed_fields(change).items())
    cause = f"{change['origin']} {change['cause']} {change.get('via', '-')}"
    days, seconds = divmod(int(seconds_of(change)), DAY)
    return f"{days}+{seconds} {cause} {' '.join(fields)}"
