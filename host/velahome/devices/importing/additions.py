"""The entries that a draft adds to a home file, within the firmware's limits."""

from collections import Counter

from velahome.devices.importing import naming
from velahome.devices.importing.draft import Draft, DraftDevice
from velahome.devices.importing.firmware import Firmware
from velahome.devices.importing.places import Place, Places
from velahome.devices.importing.previous_import import PreviousImport
from velahome.devices.importing.summary import Summary
from velahome.homes import LANGUAGES, Home
from velahome.values import Json


class Additions:
    """It writes what it does into the summary."""

    def __init__(
        self, draft: Draft, home: Home | None, firmware: Firmware, summary: Summary
    ) -> None:
        self._draft = draft
        self._firmware = firmware
        self._summary = summary
        self._limits = firmware.description.limits
        self._previous = PreviousImport(home, draft)
        self._places = Places(home, firmware.description)
        declared = (home.document.data.get("kinds") or {}) if home else {}
        self._kinds: Json = {str(name).lower(): kind for name, kind in declared.items()}
        reserved = [*firmware.description.kinds, "safety", *self._kinds]
        self._kind_namer = naming.Namer(reserved, self._limits.id)
        self._new_kinds: Json = {}
        self._new_rules: list[Json] = []
        self._devices: dict[str, Json] = {}  # by room
        self._record: dict[str, str] = {}
        summary.devices = len(home.devices) if home else 0
        summary.gone = self._previous.gone()
        new = [unseen for device in draft.devices for unseen in self._unseen(device)]
        self._counts = Counter((repr(device.room), device.kind) for device in new)
        for device in sorted(new, key=lambda device: device.rank):
            self._add(device)
        summary.rooms = self._places.count

    def entries(self) -> Json:
        rooms = {
            room: self._places.new_rooms.get(room, {}) | {"devices": devices}
            for room, devices in self._devices.items()
        }
        record = self._record | self._summary.added
        return _given(
            {
                "policy": _given({"rules": self._new_rules}),
                "floors": self._places.new_floors,
                "kinds": self._new_kinds,
                "rooms": rooms,
                "imported": _given({self._draft.importer: record}),
            }
        )

    def _unseen(self, device: DraftDevice) -> list[DraftDevice]:
        """The device, or those of its parts, that no earlier import has brought."""
        if any(map(self._previous.has_seen, device.parts)):
            return [unseen for part in device.parts for unseen in self._unseen(part)]
        if path := self._previous.path(device):
            self._places.recognise(device.room, path.partition(".")[0])
            self._record |= dict.fromkeys(device.sources, path)
        elif device.source in self._previous.record:
            self._summary.removed.append(device.source)
        else:
            return [device]
        return []

    def _add(self, device: DraftDevice) -> None:
        place = self._places.find(device.room)
        if device.kind == "sensors" and place and place.kinds["sensors"]:
            for part in device.parts:
                self._add(part)
            if not device.parts:
                self._summary.leave_out("the room has its own readings already", device.source)
        elif objection := self._objection(device):
            self._summary.leave_out(f"the firmware refuses it: {objection}", *device.sources)
        elif limit := self._limit_in_the_way(device, place):
            self._summary.is_full = True
            self._summary.leave_out(f"a home has at most {limit}", *device.sources)
        else:
            self._put(device, place or self._places.add(device.room))

    def _objection(self, device: DraftDevice) -> str | None:
        entry = {"kind": device.kind} | _details(device)
        return self._firmware.objection_to_device(entry, device.declares)

    def _limit_in_the_way(self, device: DraftDevice, place: Place | None) -> str | None:
        limits = self._limits
        has_no_room = place is None and self._places.count >= limits.rooms
        if has_no_room or self._summary.devices >= limits.devices:
            return f"{limits.rooms} rooms and {limits.devices} devices"
        if device.declares and not self._declared_kind(device) and len(self._kinds) >= limits.kinds:
            return f"{limits.kinds} declared kinds"
        return None

    def _put(self, device: DraftDevice, place: Place) -> None:
        name = self._identifier(device, place)
        names, dropped = place.namer.names(name, [] if device.kind == "sensors" else device.names)
        if dropped and not any(names.values()):
            self._summary.leave_out("these names are taken or too long", *map(repr, dropped))
        kind = self._kind(device)
        is_unknown = device.could_be_anything
        clues = [name, *device.names, *device.clues]
        is_suspect = is_unknown and any(map(self._firmware.guard_words.is_guarded, clues))
        guarded = device.guarded or is_suspect
        entry = {"kind": kind} | naming.as_keys(names) | _details(device)
        entry |= _given({"guarded": guarded}) | {"bind": {self._draft.backend: device.bind}}
        self._devices.setdefault(place.id, {})[name] = entry
        place.kinds[device.kind] += 1
        path = f"{place.id}.{name}"
        self._summary.devices += 1
        self._summary.added |= dict.fromkeys(device.sources, path)
        if guarded or self._is_safety_kind(kind):
            self._summary.denied.append(path)
        elif device.needs_approval:
            self._summary.held.append(path)
        elif is_unknown:
            self._summary.unguarded.append(path)

    def _identifier(self, device: DraftDevice, place: Place) -> str:
        if device.kind == "sensors":
            return "sensors"
        stem = naming.stem(device.names, device.hint or device.source)
        stem = stem.removeprefix(f"{naming.stem(device.room.names, device.room.hint)}_")
        if stem not in self._places.reserved:
            return place.namer.identifier(stem)
        if stem != device.kind:
            return place.namer.identifier(f"{stem}_{device.kind}")
        is_sole = self._counts[repr(device.room), stem] == 1 and not place.kinds[stem]
        return stem if is_sole else place.namer.identifier(stem)

    def _kind(self, device: DraftDevice) -> str:
        """The id of its kind, which is declared if the file lacks it."""
        if not device.declares:
            return device.kind
        if known := self._declared_kind(device):
            return known
        kind = self._kind_namer.identifier(naming.stem([], device.kind))
        self._kinds[kind] = self._new_kinds[kind] = device.declares
        if device.needs_approval:
            self._new_rules.append({"confirm": {"kind": kind}})
        return kind

    def _declared_kind(self, device: DraftDevice) -> str | None:
        """One that was declared for such devices, though the user may have renamed its parts."""
        wanted = _without_labels(device.declares)
        same = [name for name, kind in self._kinds.items() if _without_labels(kind) == wanted]
        stem = naming.stem([], device.kind)
        return next((name for name in same if naming.is_from(stem, name)), None)

    def _is_safety_kind(self, kind: str) -> bool:
        if kind in self._kinds:
            return bool(self._kinds[kind].get("safety"))
        return self._firmware.description.kinds[kind].safety


def _details(device: DraftDevice) -> Json:
    """The keys that say which fields it has."""
    texts = {"measures": device.measures, "detects": device.detects, "unit": device.unit}
    fields = {
        "has": [*device.has],
        "lacks": [*device.lacks],
        "ranges": {name: dict(bounds) for name, bounds in device.ranges.items()},
    }
    return _given(fields | {key: "".join(naming.tidy([text])) for key, text in texts.items()})


def _without_labels(value: object) -> object:
    if not isinstance(value, dict):
        return value
    labels = (*LANGUAGES, "description")
    return {str(key): _without_labels(own) for key, own in value.items() if key not in labels}


def _given(keys: Json) -> Json:
    return {key: value for key, value in keys.items() if value}
