"""What the pages know of a home apart from its state: its kinds, its layout and its names."""

from functools import cache
from pathlib import Path

import yaml

from velahome.homes import Home
from velahome.records import Description, Device, Field, Floor, Kind, Layout, Room
from velahome.values import plain

Names = dict[str, list[str]]  # by language


@cache
def _released_kinds() -> dict[str, Kind]:
    text = (Path(__file__).parent / "released_kinds.yaml").read_text("utf-8")
    return {kind.id: kind for kind in map(Kind.from_json, yaml.safe_load(text))}


def field_of(device: Device | None, name: str) -> Field:
    """The field with that id, or whose delta argument it is. An unknown one has only its id."""
    fields = [*device.fields.values(), *device.kind.fields.values()] if device else []
    return _field_among(fields, name)


def _field_among(fields: list[Field], name: str) -> Field:
    found = next((field for field in fields if name in (field.id, field.delta)), None)
    return found or Field(name, {}, "none", True, False, (), {}, None, "", "", "")


class HomeInfo:
    """Every lookup gives a record, also for an id that the home lacks: a log may hold anything.

    The firmware of release 0.1.0 gives no description and no layout. `file` is the home file, which
    has the names as the user spelt them; the firmware keeps them in lower case.
    """

    def __init__(
        self,
        description: Description | None = None,
        layout: Layout | None = None,
        file: Home | None = None,
    ) -> None:
        self.kinds = description.kinds if description else _released_kinds()
        self.layout = layout or Layout({}, {})
        self._file_names: dict[tuple[str, ...], Names] = {}
        self._file_kinds: dict[tuple[str, str], str] = {}
        if file:
            self._read_file(file)

    def _read_file(self, file: Home) -> None:
        for floor in file.floors:
            self._file_names["floor", floor.id] = floor.names
        for kind in file.kinds:
            self._file_names["kind", kind.id] = kind.names
        for room in file.rooms:
            self._file_names["room", room.id] = room.names
            for device in room.devices:
                self._file_names["device", room.id, device.id] = device.names
                self._file_kinds[room.id, device.id] = device.kind

    def room(self, room_id: object) -> Room:
        return self.layout.rooms.get(plain(room_id)) or Room(plain(room_id), {}, None, {})

    def floor_of(self, room_id: object) -> Floor | None:
        return self.layout.floors.get(self.room(room_id).floor or "")

    def device(self, room_id: object, device_id: object, kind_id: object = None) -> Device:
        """`kind_id` is the kind that a state or a step gives, if it gives one."""
        room, name = plain(room_id), plain(device_id)
        wanted = plain(kind_id) if kind_id else None
        known = self.layout.device(room, name)
        if known and wanted in (None, known.kind.id):
            return known
        kind = self._kind(wanted or self._file_kinds.get((room, name), name))
        return Device(name, {}, room, kind, kind.fields, kind.safety, "", "", "")

    def reading(self, name: str) -> Field:
        """A field that stands in a room's own state."""
        flat = (kind for kind in self.kinds.values() if kind.flat)
        return _field_among([field for kind in flat for field in kind.fields.values()], name)

    def argument(self, tool: object, name: str) -> Field:
        """The field that an argument of a tool sets."""
        kinds = (kind for kind in self.kinds.values() if kind.tool == tool)
        return _field_among([field for kind in kinds for field in kind.fields.values()], name)

    def file_names(self, record: Floor | Room | Device | Kind) -> Names | None:
        """None if the home file does not have it, or there is no home file."""
        match record:
            case Device():
                return self._file_names.get(("device", record.room, record.id))
            case Room():
                return self._file_names.get(("room", record.id))
            case Floor():
                return self._file_names.get(("floor", record.id))
        return self._file_names.get(("kind", record.id))

    def _kind(self, kind_id: str) -> Kind:
        return self.kinds.get(kind_id) or Kind(kind_id, {}, "", "", False, False, True, {})
