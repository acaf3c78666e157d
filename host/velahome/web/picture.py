"""The state of a home, sorted into the rooms and tiles that the pages draw.

A saved log is untrusted, so a state of any shape is accepted.
"""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from velahome.console.guest import HomeState
from velahome.records import Device, Field, Floor, Range, Room
from velahome.values import Json
from velahome.web.home_info import HomeInfo, field_of

_WIDEST_SCALE = 1_000_000  # a range that reaches further only says that the field has no limit
_PERCENT = Range(0, 100, 1)
# The first of these that a device has says whether it is on.
_ROLES_OF_ON = ("power", "state", "playback", "position", "level", "reading")


@dataclass(frozen=True)
class FieldValue:
    """`before` and `after` are None where the field is absent."""

    field: Field
    before: Any
    after: Any

    @property
    def changed(self) -> bool:
        return bool(self.before != self.after)

    @property
    def is_past_first(self) -> bool:
        """Whether it has left its first choice or, if it can be set, its least value."""
        if self.field.choices:
            return self.after in self.field.choices[1:]
        return not self.field.read_only and bool(self.fraction)

    @property
    def fraction(self) -> float | None:
        """How far the value is through its range, from 0 to 1. None if that has no meaning."""
        choices, scale = self.field.choices, self.field.range
        if self.field.role == "speed" and self.after in choices:
            return (choices.index(self.after) + 1) / len(choices)
        if scale is None or type(self.after) not in (int, float):
            return None
        if not -_WIDEST_SCALE <= scale.min < scale.max <= _WIDEST_SCALE:
            if self.field.unit != "%":
                return None
            scale = _PERCENT
        within: float = min(scale.max, max(scale.min, self.after))
        return (within - scale.min) / (scale.max - scale.min)


@dataclass(frozen=True)
class Tile:
    device: Device
    values: list[FieldValue]
    unavailable: bool
    changed: bool

    @property
    def on(self) -> bool:
        """Whether it is on, open, unlocked or at work, or has detected something."""
        deciding = self._with_roles(*_ROLES_OF_ON)
        return bool(deciding) and deciding[0].is_past_first

    @property
    def appearance(self) -> str:
        """Tiles of one home that have the same appearance are drawn alike."""
        values = [(each.field.id, each.before, each.after) for each in self.values]
        return repr((self.device.path, self.device.kind.id, values, self.unavailable, self.changed))

    def value(self, role: str) -> Any:
        return next((each.after for each in self._with_roles(role)), None)

    def is_past_first(self, role: str) -> bool:
        return any(each.is_past_first for each in self._with_roles(role))

    def fraction(self, *roles: str, default: float | None = None) -> float | None:
        """That of the first field with one of these roles that has one."""
        fractions = (each.fraction for each in self._with_roles(*roles))
        return next((fraction for fraction in fractions if fraction is not None), default)

    def _with_roles(self, *roles: str) -> list[FieldValue]:
        return [each for role in roles for each in self.values if each.field.role == role]


@dataclass(frozen=True)
class RoomView:
    room: Room
    floor: Floor | None
    readings: list[FieldValue]
    tiles: list[Tile]

    @property
    def changed(self) -> bool:
        return any(r.changed for r in self.readings) or any(t.changed for t in self.tiles)

    @property
    def appearance(self) -> str:
        """As that of a tile."""
        readings = [(each.field.id, each.before, each.after) for each in self.readings]
        return repr((self.room.id, readings, [tile.appearance for tile in self.tiles]))


def draw(info: HomeInfo, rooms: HomeState, before: HomeState | None = None) -> list[RoomView]:
    """The rooms, floor by floor. Whatever differs from `before` counts as changed."""
    before = rooms if before is None else before
    views = [_room(info, id, before.get(id, {}), rooms.get(id, {})) for id in rooms | before]
    order = {floor: index for index, floor in enumerate(info.layout.floors)}
    return sorted(views, key=lambda view: order.get(view.room.floor or "", len(order)))


def by_floor(rooms: list[RoomView]) -> list[tuple[Floor | None, list[RoomView]]]:
    return [(floor, list(group)) for floor, group in groupby(rooms, lambda view: view.floor)]


def count_devices(rooms: list[RoomView]) -> int:
    return sum(len(view.tiles) for view in rooms)


def excerpt(rooms: list[RoomView], entries: list[Json], limit: int) -> list[RoomView]:
    """At most `limit` devices, from the rooms that changed or that these audit entries name.

    A home that fits is shown whole, and so are rooms that fit. Otherwise only the devices that
    changed or were named are shown.
    """
    if max(count_devices(rooms), len(rooms)) <= limit:
        return rooms
    named = [(entry.get("room"), entry.get("device")) for entry in entries]
    named_rooms = [room for room, _ in named]
    touched = [view for view in rooms if view.changed or view.room.id in named_rooms]
    if max(count_devices(touched), len(touched)) <= limit:
        return touched
    shown: list[RoomView] = []
    for view in touched[:limit]:
        tiles = [t for t in view.tiles if t.changed or (view.room.id, t.device.id) in named]
        if space := limit - count_devices(shown):
            shown.append(replace(view, tiles=tiles[:space]))
    return shown


def _room(info: HomeInfo, room_id: str, before: Json, after: Json) -> RoomView:
    readings, tiles = [], []
    for name in after | before:
        old, new = before.get(name), after.get(name)
        if any(isinstance(state, dict) or state == "unavailable" for state in (old, new)):
            tiles.append(_tile(info, room_id, name, _as_object(old), _as_object(new)))
        elif name != "room":
            readings.append(FieldValue(info.reading(name), old, new))
    return RoomView(info.room(room_id), info.floor_of(room_id), readings, tiles)


def _as_object(state: object) -> Json:
    """The firmware gives a device that it cannot read as one word."""
    if state == "unavailable":
        return {"unavailable": True}
    return state if isinstance(state, dict) else {}


def _tile(info: HomeInfo, room_id: str, device_id: str, before: Json, after: Json) -> Tile:
    device = info.device(room_id, device_id, (before | after).get("kind"))
    names = (name for name in after | before if name not in ("kind", "unavailable"))
    values = [FieldValue(field_of(device, n), before.get(n), after.get(n)) for n in names]
    return Tile(device, values, after.get("unavailable") is True, before != after)
