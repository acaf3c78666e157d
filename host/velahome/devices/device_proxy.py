"""What one real device last reported, and the thread that carries the writes to it."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from velahome.devices.backend import Refused, Reported, State, Value
from velahome.devices.fields import Field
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
    deadline: float = 0  # on the monotonic clock: until then, the device is waited for
    is_answered: bool = False  # whether the device has reported anything since
    accepted: bool | None = None  # None until the back end has returned
    refusal: Refused | None = None


class DeviceProxy:
    """`on_change` is called with the path whenever read() would give something new."""

    def __init__(
        self, path: str, on_change: Callable[[str], None], fields: Mapping[str, Field] | None = None
    ) -> None:
        self._path = path
        self._fields = fields or {}
        self._on_change = on_change
        self._news = threading.Condition()  # guards all below
        self._heard: dict[str, Value] | None = None
        self._asked: dict[str, Value] = {}
        self._steps: dict[str, float] = {}
        self._queued: _Write | None = None
        self._latest: _Write | None = None
        self._doubted: dict[str, float] = {}  # readings whose latest value was out of range
        self._slow = False  # it was silent for a whole wait, and has not spoken since
        self._closed = False

    def start(self, send: Callable[[State], None]) -> None:
        name = f"velahome-{self._path}"
        threading.Thread(target=self._carry, args=(send,), name=name, daemon=True).start()

    def close(self) -> None:
        """A write that has not begun is dropped."""
        with self._news:
            self._closed = True
            self._news.notify_all()

    def report(self, fields: Reported | None) -> None:
        with self._changing():
            if fields is None:
                self._heard = None
            else:
                merged = {**(self._heard or {})} | {
                    name: value for name, value in fields.items() if self._is_credible(name, value)
                }
                self._heard = {name: value for name, value in merged.items() if value is not None}
                if any(value is not None for value in fields.values()):
                    self._slow = False
                    if self._latest:
                        self._latest.is_answered = True

    def read(self) -> State | None:
        """None while it is unavailable."""
        with self._news:
            if self._heard is None:
                return None
            return {
                name: as_asked(name, self._asked.get(name), value, self._steps.get(name, 1))
                for name, value in self._heard.items()
            }

    def send(self, fields: State, wait: float, steps: Mapping[str, float]) -> None:
        """Returns at once. The device then has `wait` seconds to report those fields.

        Nothing is sent to a device that is unavailable.
        """
        with self._changing():
            if self._heard is None:
                self._latest = None
                return
            self._asked |= fields
            self._steps |= steps
            write = self._queued or _Write()  # behind a blocked one, they merge
            self._queued = self._latest = write
            write.fields |= fields
            write.deadline = time.monotonic() + wait

    def wait(self) -> bool:
        """Waits for the device to report the latest write, or for its time to run out.

        False if the back end failed in that time, and Refused if it gave a reason.
        """
        with self._news:
            write = self._latest
            if write is None:
                return False
            left = 0 if self._slow else write.deadline - time.monotonic()
            is_settled = self._news.wait_for(lambda: self._is_settled(write), left)
            self._slow = not is_settled and not write.is_answered
            if write.refusal:
                raise write.refusal
            return write.accepted is not False

    def _is_credible(self, name: str, value: Value | None) -> bool:
        """A reading that is out of range is a fault, unless another such value came just before.

        A broken sensor repeats its error code, but a real reading moves.
        """
        own = self._fields.get(name)
        if own is None or not own.read_only or own.choices or not isinstance(value, int | float):
            return True
        if own.min <= value <= own.max:
            self._doubted.pop(name, None)
            return True
        earlier, self._doubted[name] = self._doubted.get(name), value
        if earlier is None:
            message = "%s: %s=%g is ignored, since it is not from %g to %g"
            _log.warning(message, self._path, name, value, own.min, own.max)
        return earlier is not None and earlier != value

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
        state = self.read() or {}
        is_dimmed_out = write.fields.get("brightness") == 0 and state.get("power") == "off"
        return bool(write.accepted) and (is_dimmed_out or write.fields.items() <= state.items())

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
