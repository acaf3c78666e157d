"""A home file, drafted from an inventory within the firmware's capacities."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

import yaml

from velahome.devices.homeassistant.inventory import Area, Found, Inventory
from velahome.devices.homeassistant.kinds import KINDS, READINGS
from velahome.devices.importing import naming
from velahome.errors import InputError
from velahome.homes.model import Names
from velahome.records import Description
from velahome.values import Json

_WAIT = 3  # seconds: many integrations go through a cloud
_HEADING = """\
# Imported from Home Assistant, and yours to edit: see docs/homes.md.
# Locks, valves, alarms, doors and `guarded` devices are denied to everyone. To be asked instead:
#   policy: {rules: [{confirm: {kind: lock}}]}
"""


def choose(inventory: Inventory, areas: Sequence[str], patterns: Sequence[str]) -> list[Area]:
    """The named areas in that order, with the entities that match a pattern. No choice is all."""
    named = {area.id: area for area in (_area(inventory, name) for name in areas)}
    chosen = [*named.values()] or inventory.areas
    ids = [found.entity.id for area in chosen for found in area.found]
    wanted = set() if patterns else set(ids)
    for pattern in patterns:
        if not (matches := [name for name in ids if fnmatchcase(name, pattern.lower())]):
            remedy = "Give an entity id or a pattern, such as 'light.*'."
            raise InputError(f"no entity that can be imported matches {pattern!r}", remedy)
        wanted.update(matches)
    if not wanted:
        remedy = "docs/home-assistant.md lists the entities that can be imported."
        raise InputError("there is nothing to import", remedy)
    return [replace(a, found=[f for f in a.found if f.entity.id in wanted]) for a in chosen]


def _area(inventory: Inventory, name: str) -> Area:
    for area in inventory.areas:
        if name.strip().lower() in (own.lower() for own in (area.id, *area.names)):
            return area
    known = ", ".join(naming.tidy(area.names[0] for area in inventory.areas))
    raise InputError(f"Home Assistant has no area {name!r}", f"It has: {known}.")


class Draft:
    def __init__(self, areas: Sequence[Area], firmware: Description) -> None:
        self.rooms: Json = {}
        self.count = 0  # devices
        self.denied: list[str] = []  # "room.device"
        self.unguarded: list[str] = []  # the other switches, which could be anything
        self.left_out: dict[str, list[str]] = {}  # by reason
        self._kinds = firmware.kinds
        self._limits = limits = firmware.limits
        self._full = f"a home has at most {limits.rooms} rooms and {limits.devices} devices"
        self._not_a_device_id = (*firmware.kinds, *READINGS, "room", "all")
        self._namer = naming.Namer(["all"], limits.id)
        for area in areas:
            if area.found:
                self._add_room(area)

    @property
    def is_full(self) -> bool:
        return self._full in self.left_out

    def text(self, settings: Json) -> str:
        home = {"version": 1, "backends": {"homeassistant": settings}, "wait": _WAIT}
        return _HEADING + yaml.safe_dump(
            home | {"rooms": self.rooms},
            sort_keys=False,
            allow_unicode=True,
            default_flow_style=None,
            width=1000,
        )

    def _add_room(self, area: Area) -> None:
        if len(self.rooms) == self._limits.rooms or self.count == self._limits.devices:
            self._leave_out(self._full, *(found.entity.id for found in area.found))
            return
        stem = naming.stem(area.names, area.id)
        room_id = self._namer.identifier(stem)
        names = self._names(self._namer, room_id, area.names)
        devices: Json = {}
        namer = naming.Namer(self._not_a_device_id, self._limits.id)
        counts = Counter(found.kind for found in area.found)
        for found in area.found:
            if found.kind != "sensors":
                name, device = self._device(found, namer, stem, counts[found.kind] == 1)
                if self._admit([found.entity.id]):
                    devices[name] = device
                    if found.guarded or self._kinds[found.kind].safety:
                        self.denied.append(f"{room_id}.{name}")
                    elif found.kind == "switch":
                        self.unguarded.append(f"{room_id}.{name}")
        if sensors := self._sensors(area):
            lacks = [name for name in READINGS if name not in sensors]
            device = _entry({"lacks": lacks, "bind": {"homeassistant": sensors}})
            if self._admit([*sensors.values()]):
                devices["sensors"] = device
        if devices:
            self.rooms[room_id] = _entry({**_spelt(names), "devices": devices})

    def _device(self, found: Found, namer: naming.Namer, room: str, sole: bool) -> tuple[str, Json]:
        stem = naming.stem(found.names, found.entity.id.partition(".")[2]).removeprefix(f"{room}_")
        if sole and stem == found.kind:
            name = stem
        else:
            is_reserved = stem in self._not_a_device_id and stem != found.kind
            suffix = f"_{found.kind}" if is_reserved else ""
            name = namer.identifier(stem + suffix)
        device = {
            "kind": found.kind,
            **_spelt(self._names(namer, name, found.names)),
            "guarded": found.guarded,
            "lacks": KINDS[found.kind].lacks(found.entity),
            "bind": {"homeassistant": found.entity.id},
        }
        return name, _entry(device)

    def _sensors(self, area: Area) -> dict[str, str]:
        sensors = {}
        for name, device_class in READINGS.items():
            ids = [
                found.entity.id
                for found in area.found
                if found.kind == "sensors"
                and found.entity.attributes["device_class"] == device_class
            ]
            if ids:
                sensors[name] = ids[0]
                self._leave_out("a room has one sensor for each reading", *ids[1:])
        return sensors

    def _names(self, namer: naming.Namer, identifier: str, given: list[str]) -> Names:
        kept, dropped = namer.names(identifier, given)
        self._leave_out("these names are taken or too long", *map(repr, dropped))
        return kept

    def _admit(self, entity_ids: list[str]) -> bool:
        if self.count == self._limits.devices:
            self._leave_out(self._full, *entity_ids)
            return False
        self.count += 1
        return True

    def _leave_out(self, reason: str, *things: str) -> None:
        if things:
            self.left_out.setdefault(reason, []).extend(things)


def _spelt(names: Names) -> Json:
    return {language: own[0] if len(own) == 1 else own for language, own in names.items()}


def _entry(keys: Json) -> Json:
    return {key: value for key, value in keys.items() if value}
