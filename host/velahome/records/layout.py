"""The answer to `home_layout`: the floors, rooms and devices of the home."""

from dataclasses import dataclass, replace

from velahome.records.description import Description, Field, Kind, Range
from velahome.records.members import Members, Named, Value
from velahome.values import Json


@dataclass(frozen=True)
class Floor(Named):
    """One floor of the home."""

    @classmethod
    def from_json(cls, json: Json) -> "Floor":
        return cls(Members(json).text("id"), Members(json).names())


@dataclass(frozen=True)
class Device(Named):
    """One device of the home."""

    room: str  # the id of its room
    kind: Kind
    fields: dict[str, Field]  # its fields by id, each with the device's own range and unit
    guarded: bool  # whether it is a safety device
    driver: str  # the name of its driver
    measures: str  # what a sensor measures
    detects: str  # what a detector detects

    @classmethod
    def from_json(cls, json: Json, room: str, description: Description) -> "Device":
        given = Members(json)
        kind = description.kinds.get(given.text("kind"))
        if kind is None or not set(given.texts("fields")) <= set(kind.fields):
            raise ValueError(f"the kind or a field of {given.text('id')!r} is not described")
        return cls(
            id=given.text("id"),
            names=given.names(),
            room=room,
            kind=kind,
            fields={name: _own_field(kind.fields[name], given) for name in given.texts("fields")},
            guarded=given.flag("guarded"),
            driver=given.text("driver", ""),
            measures=given.text("measures", ""),
            detects=given.text("detects", ""),
        )

    @property
    def is_real(self) -> bool:
        """Whether it has a driver other than the simulator."""
        return self.driver not in ("", "sim")

    @property
    def path(self) -> str:
        """Its name in steps and scenarios, which is "room.device"."""
        return f"{self.room}.{self.id}"

    def name(self, language: str = "en") -> str:
        """Returns its name. If its id is its kind and it has no name, that is the kind's name."""
        if self.id == self.kind.id and not self.names.get(language):
            return self.kind.name(language)
        return super().name(language)

    def field_with_role(self, role: str) -> Field | None:
        """Returns its first field that has this role, or None."""
        return next((field for field in self.fields.values() if field.role == role), None)

    def values(self, state: dict[str, Json]) -> dict[str, Value]:
        """Returns its fields from the result of `Session.state()`, without unreported ones."""
        room = state.get(self.room, {})
        own = room if self.kind.flat else room.get(self.id)
        if not isinstance(own, dict):  # it is unavailable
            return {}
        return {name: own[name] for name in self.fields if name in own}


def _own_field(field: Field, device: Members) -> Field:
    """A kind's field, with what the device says in place of what the kind does."""
    if field.id in (ranges := device.object("ranges")):
        field = replace(field, range=Range.from_json(ranges.object(field.id).json))
    if field.role == "reading":
        subject = device.text("measures", "") or device.text("detects", "")
        unit = field.unit or device.text("unit", "")
        field = replace(field, unit=unit, measures=field.measures or subject)
    return field


@dataclass(frozen=True)
class Room(Named):
    """One room of the home."""

    floor: str | None  # the id of its floor
    devices: dict[str, Device]  # its devices, by id

    @classmethod
    def from_json(cls, json: Json, description: Description) -> "Room":
        given = Members(json)
        room = given.text("id")
        devices = (Device.from_json(each, room, description) for each in given.objects("devices"))
        return cls(
            id=room,
            names=given.names(),
            floor=given.text("floor", "") or None,
            devices={device.id: device for device in devices},
        )


@dataclass(frozen=True)
class Layout:
    """The floors, rooms and devices, as `Session.layout()` returns them."""

    floors: dict[str, Floor]
    rooms: dict[str, Room]

    @classmethod
    def from_json(cls, json: Json, description: Description) -> "Layout":
        given = Members(json)
        rooms = (Room.from_json(each, description) for each in given.objects("rooms"))
        return cls(
            floors={floor.id: floor for floor in map(Floor.from_json, given.objects("floors"))},
            rooms={room.id: room for room in rooms},
        )

    @property
    def devices(self) -> list[Device]:
        return [device for room in self.rooms.values() for device in room.devices.values()]

    def device(self, room: str, device: str) -> Device | None:
        """Returns the device with this id in this room, or None."""
        return self.rooms[room].devices.get(device) if room in self.rooms else None
