"""The rooms and floors that an import puts devices in: the file's own, or new ones."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from velahome import homes
from velahome.devices.importing import naming
from velahome.devices.importing.draft import DraftFloor, DraftRoom
from velahome.records import Description
from velahome.values import Json


@dataclass
class Place:
    """A room of the file."""

    id: str
    namer: naming.Namer  # of its devices
    kinds: Counter[str]  # how many devices it has of each


class Places:
    def __init__(self, home: homes.Home | None, firmware: Description) -> None:
        self._limits = firmware.limits
        self.reserved = (*firmware.kinds, *firmware.kinds["sensors"].fields, "room", "all")
        self._old_rooms = home.rooms if home else []
        self._old_floors = home.floors if home else []
        self._room_namer = naming.Namer(["all", *_all_names(self._old_rooms)], self._limits.id)
        self._floor_namer = naming.Namer(["all", *_all_names(self._old_floors)], self._limits.id)
        self._places = {room.id: self._place(room.id, room.devices) for room in self._old_rooms}
        self._room_ids: dict[str, str] = {}  # by a drafted room's repr, as its names may be a list
        self._floor_ids: dict[str, str] = {}
        self.new_rooms: Json = {}
        self.new_floors: Json = {}

    @property
    def count(self) -> int:
        return len(self._places)

    def recognise(self, room: DraftRoom, room_id: str) -> None:
        """Says that one of the room's devices is in the file, in the room with that id."""
        self._room_ids.setdefault(repr(room), _named_so(room, self._old_rooms) or room_id)

    def find(self, room: DraftRoom) -> Place | None:
        room_id = self._room_ids.get(repr(room)) or _named_so(room, self._old_rooms)
        return self._places[room_id] if room_id else None

    def add(self, room: DraftRoom) -> Place:
        room_id = self._room_namer.identifier(naming.stem(room.names, room.hint))
        names, _ = self._room_namer.names(room_id, room.names)
        floor_id = self._floor(room.floor) if room.floor else None
        self.new_rooms[room_id] = naming.as_keys(names) | ({"floor": floor_id} if floor_id else {})
        self._room_ids[repr(room)] = room_id
        self._places[room_id] = self._place(room_id, [])
        return self._places[room_id]

    def _floor(self, floor: DraftFloor) -> str | None:
        """None if the home has too many."""
        if known := self._floor_ids.get(repr(floor)) or _named_so(floor, self._old_floors):
            return known
        if len(self._old_floors) + len(self.new_floors) >= self._limits.floors:
            return None
        floor_id = self._floor_namer.identifier(naming.stem(floor.names, floor.hint))
        names = self._floor_namer.names(floor_id, floor.names)[0]
        self.new_floors[floor_id] = naming.as_keys(names)
        self._floor_ids[repr(floor)] = floor_id
        return floor_id

    def _place(self, room_id: str, devices: Sequence[homes.Device]) -> Place:
        namer = naming.Namer([*self.reserved, *_all_names(devices)], self._limits.id)
        return Place(room_id, namer, Counter(device.kind for device in devices))


def _all_names(things: Iterable[homes.Room | homes.Floor | homes.Device]) -> list[str]:
    return [name for each in things for name in (each.id, *each.names["en"], *each.names["zh"])]


def _named_so(
    drafted: DraftRoom | DraftFloor, old: Sequence[homes.Room | homes.Floor]
) -> str | None:
    for name in [*naming.tidy(drafted.names), naming.stem(drafted.names, drafted.hint)]:
        for place in old:
            if naming.key(name) in map(naming.key, _all_names([place])):
                return place.id
    return None
