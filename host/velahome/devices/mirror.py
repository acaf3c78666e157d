"""What one real device last reported, and the thread that carries the writes to it."""

import logging
import math
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from velahome.devices.backend import Refused, Reported, State, Value
from velahome.redaction import redact

_log = logging.getLogger(__name__)


def as_asked(name: str, asked: Value | None, heard: Value, step: float = 1) -> Value:
    """What was asked, if `heard` is only that in the device's own steps. Else never that.

    `step` is that of the firmware's field, to which the firmware rounds what it is told.
    """
    if asked is None or isinstance(asked, str) or isinstance(heard, str):
        return heard
    if name == "color_temp_k":  # lamps count in whole mireds, and round either way
        return asked if min(asked, heard) > 0 and abs(1e6 / asked - 1e6 / heard) < 1 else heard
    if math.isclose(abs(heard - asked), step / 2):  # the firmware might round it to `asked`
        return asked + math.copysign(step, heard - asked)
    return asked if abs(heard - asked) < step / 2 else heard


@dataclass
class _Write:
    fields: dict[str, Value] = field(default_factory=dict)
    accepted: bool | None = None  # None until the back end has returned
    refusal: Refused | None = None


class Mirror:
    """`on_change` is called with the path whenever read() would give something new."""

    def __init__(self, path: str, on_change: Callable[[str], None]) -> None:
        self._path = path
        self._on_change = on_change
        self._news = threading.Condition()  # guards all below
        self._heard: dict[str, Value] | None = None
        self._asked: dict[str, Value] = {}
        self._steps: dict[str, float] = {}
        self._queued: _Write | None = None
        self._slow = False  # it missed the wait, and has not spoken since
        self._closed = False

    def start(self, send: Callable[[State], None]) -> None:
        name = f"velahome-{self._path}"
        threading.Thread(target=self._carry, args=(send,), name=name, daemon=True).start()

    def close(self) -> None:
        """A write that has not begun is dropped."""
        with self._news:
            self._closed = True
            self._news.notify_all()

    def hear(self, fields: Reported | None) -> None:
        with self._changing():
            if fields is None:
                self._heard = None
            else:
                merged = {**(self._heard or {}), **fields}
                self._heard = {name: value for name, value in merged.items() if value is not None}
                self._slow &= all(value is None for value in fields.values())

    def read(self) -> State | None:
        """None while it is unavailable."""
        with self._news:
            if self._heard is None:
                return None
            return {
                name: as_asked(name, self._asked.get(name), value, self._steps.get(name, 1))
                for name, value in self._heard.items()
            }

    def write(self, fields: State, wait: float, steps: Mapping[str, float]) -> bool:
        """Waits for the device to report them.

        False if the back end failed in that time, and Refused if it gave a reason.
        """
        with self._changing():
            self._asked |= fields
            self._steps |= steps
            write = self._queued = self._queued or _Write()  # behind a blocked one, they merge
            write.fields |= fields
        with self._news:
            if not self._slow:
                self._slow = not self._news.wait_for(lambda: self._is_settled(write), wait)
            if write.refusal:
                raise write.refusal
            return write.accepted is not False

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._news:
            before = self.read()
            yield
            if self.read() != before:
                self._on_change(self._path)
            self._news.notify_all()

    def _is_settled(self, write: _Write) -> bool:
        if self._closed or write.accepted is False:
            return True
        return bool(write.accepted) and write.fields.items() <= (self.read() or {}).items()

    def _carry(self, send: Callable[[State], None]) -> None:
        while write := self._next():
            failure = None
            try:
                send(write.fields)
            except Exception as error:  # a back end's bug must not end this device's writes
                _log.warning("%s", redact(f"{self._path} was not written: {error}"))
                failure = error
            with self._news:
                write.accepted = failure is None
                write.refusal = failure if isinstance(failure, Refused) else None
                self._news.notify_all()

    def _next(self) -> _Write | None:
        with self._news:
            self._news.wait_for(lambda: self._queued or self._closed)
            write, self._queued = self._queued, None
            return None if self._closed else write
