"""The latest view of the guest. Every tab shares it, and taking it leaves no audit entry."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from velahome.console.guest import Guest, HomeState
from velahome.errors import EnvironmentFailure
from velahome.records import Device, Item
from velahome.serve.dashboard.controls import Panel, panel
from velahome.serve.dashboard.items import ShownItem
from velahome.serve.shared_session import SharedSession
from velahome.values import Json
from velahome.web.home_info import HomeInfo

T = TypeVar("T")
Place = tuple[str, str]  # a room and a device

FRESH = 0.5  # seconds for which a view serves every tab
KEPT_ENTRIES = 50
_LOCK_TIMEOUT = 0.25  # seconds that a poll waits for the console
_QUIET = 5  # seconds between two readings of a guest that has announced nothing
_STALE = 1.5  # seconds after which a view no longer counts as live
_MARKED = 5  # seconds for which a change stands out
_REUSE_FACTOR = 10  # an idle home's answer is reused for this many times as long as it took


@dataclass(frozen=True)
class View:
    boot: str = ""
    revision: int = 0  # the shared session's, when this was read
    info: HomeInfo = field(default_factory=HomeInfo)
    tools: dict[str, Json] = field(default_factory=dict)
    rooms: HomeState = field(default_factory=dict)
    before: HomeState | None = None  # the rooms before a recent change
    items: list[ShownItem] = field(default_factory=list)
    policy: Json = field(default_factory=dict)
    audit: list[Json] = field(default_factory=list)
    last_seq: int = 0
    unconfirmed: frozenset[Place] = frozenset()  # by the latest write to each
    busy: bool = False  # whether the console has been taken for so long that this is old
    has_storage: bool = False
    storage_problem: str | None = None
    fault: str | None = None

    def panel(self, room: str, device_id: str) -> Panel | None:
        """None for a device that is unknown, or that no tool sets."""
        device = self.info.device(room, device_id)
        if device_id not in self.rooms.get(room, {}) or device.kind.tool not in self.tools:
            return None
        return panel(device, device.values(self.rooms), self.tools[device.kind.tool])

    def of_type(self, name: str) -> list[ShownItem]:
        return [shown for shown in self.items if shown.item.type == name]

    @property
    def scene_names(self) -> list[str]:
        return [shown.item.name for shown in self.of_type("scene")]

    def holds(self, device: Device) -> bool:
        """Whether a write to the device waits for approval."""
        areas = (device.room, self.info.room(device.room).floor, "all")
        steps = (step for shown in self.of_type("pending") for step in shown.item.steps)
        return any(s.room in areas and s.device in (device.id, device.kind.id) for s in steps)


class _Cached(Generic[T]):
    """An answer of the guest's that may be long. It is read again when the revision has moved.

    Sensors drift and timers count down with no notice, so it is also read again after a while.
    """

    def __init__(self, read: Callable[[Guest], T]) -> None:
        self._read = read
        self._kept: tuple[object, T] | None = None  # a revision, and the answer at that revision
        self._expires_at = 0.0

    def get(self, guest: Guest, revision: object) -> T:
        started = time.monotonic()
        if self._kept is None or self._kept[0] != revision or started > self._expires_at:
            self._kept = (revision, self._read(guest))
            self._expires_at = started + _REUSE_FACTOR * (time.monotonic() - started)
        return self._kept[1]

    def expire(self) -> None:
        self._kept = None


class Monitor:
    def __init__(self, shared: SharedSession) -> None:
        self._shared = shared
        self._view = View()
        self._state = _Cached(Guest.state)
        self._items = _Cached(self._read_items)
        self._polling = threading.Lock()
        self._polled_at = self._read_at = self._current_at = self._changed_at = -float("inf")

    def latest(self) -> View:
        """One caller at a time asks the guest. The others get the last view at once."""
        if time.monotonic() - self._polled_at > FRESH and self._polling.acquire(blocking=False):
            try:
                self._poll()
            finally:
                self._polled_at = time.monotonic()
                self._polling.release()
        return replace(self._view, busy=time.monotonic() - self._current_at > _STALE)

    def refresh(self, reread_items: bool = False) -> View:
        """Reads the guest now. The caller holds the shared session's lock."""
        if reread_items:
            self._items.expire()
        try:
            with self._shared.reading() as guest:
                self._view = self._read(guest, self._of_this_boot())
        except EnvironmentFailure as error:
            self._view = replace(self._view, before=None, fault=self._shared.fault or error.cause)
            raise
        self._read_at = self._current_at = time.monotonic()
        return self._view

    def _poll(self) -> None:
        if not self._shared.lock.acquire(timeout=_LOCK_TIMEOUT):
            return
        try:
            is_quiet = self._shared.revision() == self._view.revision and self._shared.status.up
            if is_quiet and time.monotonic() - self._read_at < _QUIET:
                self._current_at = time.monotonic()
                return
            with suppress(EnvironmentFailure):  # the view names it
                self.refresh()
        finally:
            self._shared.lock.release()

    def _of_this_boot(self) -> View:
        boot = self._boot()
        if boot == self._view.boot:
            return self._view
        tools = {tool["name"]: tool for tool in self._shared.tools()}
        return View(boot, info=self._shared.home_info(), tools=tools)

    def _read(self, guest: Guest, old: View) -> View:
        shared_revision = self._shared.revision()
        news = guest.audit(old.last_seq)
        revision = (shared_revision, news.last_seq)
        rooms = self._state.get(guest, revision)
        return replace(
            old,
            revision=shared_revision,
            rooms=rooms,
            before=self._before(old, rooms),
            items=_in_order_of_arrival(self._items.get(guest, revision), old.items),
            has_storage=self._shared.status.storage,
            policy=_optional(guest, "policy"),
            storage_problem=_optional(guest, "storage").get("problem"),
            audit=[*old.audit, *news.entries][-KEPT_ENTRIES:],
            last_seq=news.last_seq,
            unconfirmed=_unconfirmed(old.unconfirmed, news.entries),
            fault=None,
        )

    def _read_items(self, guest: Guest) -> list[ShownItem]:
        listed = _optional(guest, "automations").get("automations", [])
        return [ShownItem.of(Item.from_json(each), self._boot()) for each in listed]

    def _boot(self) -> str:
        """The random word of this boot's greeting."""
        return str(self._shared.session.firmware["echo"])

    def _before(self, old: View, rooms: HomeState) -> HomeState | None:
        if old.rooms and rooms != old.rooms:
            self._changed_at = time.monotonic()
            return old.rooms
        return old.before if time.monotonic() - self._changed_at < _MARKED else None


def _optional(guest: Guest, command: str) -> Json:
    """Empty where the firmware was built without that command."""
    return next(iter(guest.send(command).results), {})


def _in_order_of_arrival(items: list[ShownItem], earlier: list[ShownItem]) -> list[ShownItem]:
    """A new item goes below the others, wherever the firmware lists it."""
    places = {shown.fingerprint: place for place, shown in enumerate(earlier)}
    return sorted(items, key=lambda shown: places.get(shown.fingerprint, len(earlier)))


def _unconfirmed(earlier: frozenset[Place], entries: list[Json]) -> frozenset[Place]:
    places = set(earlier)
    for entry in entries:
        if entry["outcome"] == "unconfirmed":
            places.add((entry["room"], entry["device"]))
        elif entry["outcome"] in ("changed", "unchanged") and "device" in entry:
            places.discard((entry["room"], entry["device"]))
    return frozenset(places)
