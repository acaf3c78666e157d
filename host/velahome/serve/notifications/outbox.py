"""The messages that wait for one recipient, and the thread that sends them."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from velahome.web.language import Words

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Message:
    title: str
    body: str
    is_alarm: bool = False
    about: str = ""  # tells apart two detectors that have the same name


@dataclass(frozen=True)
class Recipient:
    name: str  # fit for a log
    send: Callable[[Message], bool]  # may block; False if it failed


@dataclass(frozen=True)
class OutboxLimits:
    """Times are in seconds."""

    window: float = 60
    per_window: int = 10  # ordinary messages. Each alarm may go once in a window besides.
    waiting: int = 50  # ordinary messages
    first_pause: float = 1  # before a retry; it doubles up to the window
    attempts: int = 8
    alarm_attempts: int = 1440  # about a day
    closing: float = 2  # how long the last messages may take when the service stops


@dataclass
class _Entry:
    message: Message
    first_at: str  # the local time at which it first happened
    pause: float  # after its next failure
    count: int = 1
    failures: int = 0
    retry_at: float = 0


class Outbox:
    """Alarms go first and are never pushed out. Equal messages that wait are sent as one."""

    def __init__(self, recipient: Recipient, words: Words, limits: OutboxLimits) -> None:
        self._recipient, self._words, self._limits = recipient, words, limits
        self._changed = threading.Condition()
        self._entries: dict[Message, _Entry] = {}  # oldest first
        self._sent_at: deque[float] = deque(maxlen=limits.per_window)  # of ordinary messages
        self._alarm_sent_at: dict[Message, float] = {}
        self._dropped = 0  # since the recipient was last told
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="notifications", daemon=True)
        self._thread.start()

    def put(self, message: Message) -> None:
        """Never waits for the network."""
        with self._changed:
            if message in self._entries:
                self._entries[message].count += 1
                return
            now = time.strftime("%Y-%m-%d %H:%M:%S")
            self._entries[message] = _Entry(message, now, self._limits.first_pause)
            ordinary = [each for each in self._entries if not each.is_alarm]
            if len(ordinary) > self._limits.waiting:
                self._dropped += self._entries.pop(ordinary[0]).count
            self._changed.notify()

    def close(self) -> None:
        """Gives what is due a short time to go, and logs how much is left."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join(self._limits.closing)
        if unsent := len(self._entries):
            _log.warning("notifications that were not sent to %s: %d", self._recipient.name, unsent)

    def _run(self) -> None:
        while entry := self._wait_for_entry():
            with self._changed:
                count, dropped = entry.count, self._dropped
            was_sent = self._recipient.send(self._worded(entry, count, dropped))
            with self._changed:
                if was_sent:
                    self._dropped -= dropped
                    self._record_success(entry, count)
                else:
                    self._record_failure(entry)

    def _wait_for_entry(self) -> _Entry | None:
        """None once the outbox is closed and nothing is due."""
        with self._changed:
            while True:
                now = time.monotonic()
                due = [entry for entry in self._entries.values() if self._due_at(entry) <= now]
                if due:
                    return next((entry for entry in due if entry.message.is_alarm), due[0])
                if self._closing:
                    return None
                waits = (self._due_at(entry) - now for entry in self._entries.values())
                self._changed.wait(min(waits, default=None))

    def _due_at(self, entry: _Entry) -> float:
        if entry.message.is_alarm:
            window_start = self._alarm_sent_at.get(entry.message)
        else:
            is_full = len(self._sent_at) == self._limits.per_window
            window_start = self._sent_at[0] if is_full else None
        if window_start is None:
            return entry.retry_at
        return max(entry.retry_at, window_start + self._limits.window)

    def _worded(self, entry: _Entry, count: int, dropped: int) -> Message:
        say = self._words.say
        repeated = say("notification.repeated", count=count, time=entry.first_at)
        lines = [entry.message.body, repeated if count > 1 else entry.first_at]
        if dropped:
            lines.append(say("notification.dropped", count=dropped))
        return replace(entry.message, body="\n".join(lines))

    def _record_success(self, entry: _Entry, count: int) -> None:
        if entry.message.is_alarm:
            self._alarm_sent_at[entry.message] = time.monotonic()
        else:
            self._sent_at.append(time.monotonic())
        entry.count -= count  # it may have happened again while it was being sent
        entry.failures = 0
        if entry.count == 0:
            self._entries.pop(entry.message, None)

    def _record_failure(self, entry: _Entry) -> None:
        limits, name = self._limits, self._recipient.name
        entry.failures += 1
        if entry.failures >= (limits.alarm_attempts if entry.message.is_alarm else limits.attempts):
            _log.warning("gave up a notification to %s after %d attempts", name, entry.failures)
            if self._entries.pop(entry.message, None):
                self._dropped += entry.count
            return
        if entry.failures == 1:
            _log.warning("a notification to %s failed, and will be tried again", name)
        entry.retry_at = time.monotonic() + entry.pause
        entry.pause = min(2 * entry.pause, limits.window)
