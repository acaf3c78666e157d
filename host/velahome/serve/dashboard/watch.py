"""The latest view of the guest. Every tab shares it, and taking it leaves no audit entry."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace

from velahome.console.guest import Guest, HomeState
from velahome.console.reply import Reply
from velahome.errors import EnvironmentFailure
from velahome.serve.dashboard.controls import Panel, panel
from velahome.serve.dashboard.items import Item
from velahome.serve.hub import Hub
from velahome.values import Json

Place = tuple[str, str]  # a room and a device

FRESH = 0.5  # seconds for which a view serves every poll
KEPT_ENTRIES = 50
_PATIENCE = 0.25  # seconds that a poll waits for the console
_STALE = 1.5  # seconds after which a view no longer counts as live
_MARKED = 5  # seconds for which a change stands out


@dataclass(frozen=True)
class View:
    boot: str = ""
    layout: list[Json] = field(default_factory=list)
    tools: dict[str, Json] = field(default_factory=dict)
    rooms: HomeState = field(default_factory=dict)
    before: HomeState | None = None  # the rooms before a recent change
    items: list[Item] = field(default_factory=list)
    policy: Json = field(default_factory=dict)
    audit: list[Json] = field(default_factory=list)
    last_seq: int = 0
    unconfirmed: frozenset[Place] = frozenset()  # by the latest write to each
    busy: bool = False  # whether the console has been taken for so long that this is old
    storage_problem: str | None = None
    fault: str | None = None

    def panel(self, room: str, device: str) -> Panel | None:
        """None for a device that is unknown, or that no tool sets."""
        devices = (each for r in self.layout if r["id"] == room for each in r["devices"])
        found = next((each for each in devices if each["id"] == device), None)
        if found is None or found["tool"] not in self.tools:
            return None
        state = self.rooms[room].get(device)
        fields = state if isinstance(state, dict) else {}
        return panel(room, found, fields, self.tools[found["tool"]])

    def of_type(self, name: str) -> list[Item]:
        return [item for item in self.items if item.type == name]

    def holds(self, room: str, device: str, kind: str) -> bool:
        steps = (step for item in self.of_type("pending") for step in item.steps)
        return any(step.reaches(room, device, kind) for step in steps)


class Watch(Guest):
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._view = View()
        self._polling = threading.Lock()
        self._polled_at = self._read_at = self._changed_at = -float("inf")

    def send(self, line: str, timeout: float | None = None) -> Reply:
        return self._hub.send(line)

    def latest(self) -> View:
        """One caller at a time asks the guest. The others get the last view at once."""
        if time.monotonic() - self._polled_at > FRESH and self._polling.acquire(blocking=False):
            try:
                self._poll()
            finally:
                self._polled_at = time.monotonic()
                self._polling.release()
        return replace(self._view, busy=time.monotonic() - self._read_at > _STALE)

    def look(self) -> View:
        """Reads the guest now. The caller has the turn."""
        try:
            self._view = self._read(self._of_this_boot())
        except EnvironmentFailure as error:
            self._view = replace(self._view, before=None, fault=self._hub.fault or error.cause)
            raise
        self._read_at = time.monotonic()
        return self._view

    def _poll(self) -> None:
        if not self._hub.turn.acquire(timeout=_PATIENCE):
            return
        try:
            with suppress(EnvironmentFailure):  # the view names it
                self.look()
        finally:
            self._hub.turn.release()

    def _of_this_boot(self) -> View:
        boot = self._hub.session.firmware["echo"]  # the random word of each boot's greeting
        if boot == self._view.boot:
            return self._view
        tools = {tool["name"]: tool for tool in self._hub.tools()}
        return View(boot, self._optional("home_layout").get("rooms", []), tools)

    def _read(self, old: View) -> View:
        now = self.snapshot()
        news = self.audit(old.last_seq) if now.last_seq != old.last_seq else None
        entries = news.entries if news else []
        listed = self._optional("automations").get("automations", [])
        return replace(
            old,
            rooms=now.rooms,
            before=self._before(old, now.rooms),
            items=[Item.of(each, old.boot) for each in listed],
            policy=self._optional("policy"),
            storage_problem=self._optional("storage").get("problem"),
            audit=[*old.audit, *entries][-KEPT_ENTRIES:],
            last_seq=news.last_seq if news else old.last_seq,
            unconfirmed=_unconfirmed(old.unconfirmed, entries),
            fault=None,
        )

    def _before(self, old: View, rooms: HomeState) -> HomeState | None:
        if old.rooms and rooms != old.rooms:
            self._changed_at = time.monotonic()
            return old.rooms
        return old.before if time.monotonic() - self._changed_at < _MARKED else None

    def _optional(self, command: str) -> Json:
        """Empty where the firmware was built without that command."""
        return next(iter(self.send(command).results), {})


def _unconfirmed(earlier: frozenset[Place], entries: list[Json]) -> frozenset[Place]:
    places = set(earlier)
    for entry in entries:
        if entry["outcome"] == "unconfirmed":
            places.add((entry["room"], entry["device"]))
        elif entry["outcome"] in ("changed", "unchanged") and "device" in entry:
            places.discard((entry["room"], entry["device"]))
    return frozenset(places)
