"""The labels of a sentence in a whole home: where it is said, and what may change.

A device is written as "room.device". In a setup, "all.KIND" stands for every device of that kind.
"""

from dataclasses import dataclass

from velahome.errors import InputError
from velahome.records import Layout
from velahome.records.description import Field
from velahome.records.layout import Device
from velahome.values import Json

DIRECTIONS = ("up", "down")


@dataclass(frozen=True)
class HomeLabels:
    home: str | None  # a file's name; None is the home that the command was given
    here: str | None  # the speaker's room
    setup: dict[str, Json]  # the fields to set before the sentence
    expect: dict[str, list[Json]]  # for each device, the end states that are acceptable
    may: frozenset[str]  # devices that are free to change too

    @classmethod
    def from_json(cls, labels: Json) -> "HomeLabels":
        may = frozenset(path.strip().lower() for path in labels.get("may", ()))
        setup = labels.get("setup", {})
        return cls(labels.get("home"), labels.get("here"), setup, labels["expect"], may)

    def setup_lines(self, layout: Layout) -> list[str]:
        return [
            f"sim_set {device.path} " + " ".join(f"{name}={to}" for name, to in fields.items())
            for path, fields in self.setup.items()
            for device in _devices(layout, path)
        ]

    def check_against(self, layout: Layout) -> None:
        """A label that this home cannot meet is the file's fault, and not a miss."""
        if self.here is not None and self.here not in layout.rooms:
            raise InputError(f"no room {self.here!r}", f"The home has: {', '.join(layout.rooms)}.")
        for path in self.may:
            _device(layout, path)
        for path, fields in self.setup.items():
            for device in _devices(layout, path):
                for name, value in fields.items():
                    _check_value(path, _field(device, name), value)
        for path, end_states in self.expect.items():
            device = _device(layout, path)
            for fields in end_states:
                for name, wanted in fields.items():
                    _check_wanted(path, _field(device, name), wanted)


def _devices(layout: Layout, path: str) -> list[Device]:
    of_kind = [device for device in layout.devices if path == f"all.{device.kind.id}"]
    return of_kind or [_device(layout, path)]


def _device(layout: Layout, path: str) -> Device:
    room, _, name = path.partition(".")
    if device := layout.device(room, name):
        return device
    if room in layout.rooms:
        remedy = f"That room has: {', '.join(layout.rooms[room].devices)}."
    else:
        remedy = f"Write it as room.device. The rooms are: {', '.join(layout.rooms)}."
    raise InputError(f"no device {path!r}", remedy)


def _field(device: Device, name: str) -> Field:
    if name not in device.fields:
        remedy = f"It has: {', '.join(device.fields)}."
        raise InputError(f"{device.path} has no field {name!r}", remedy)
    return device.fields[name]


def _check_value(path: str, field: Field, value: object) -> None:
    if field.range:
        fits = isinstance(value, int | float) and field.range.min <= value <= field.range.max
        remedy = f"Give a number from {field.range.min:g} to {field.range.max:g}."
    else:
        fits, remedy = value in field.choices, f"Give one of: {', '.join(field.choices)}."
    if not fits:
        raise InputError(f"{field.id} of {path} cannot be {value!r}", remedy)


def _check_wanted(path: str, field: Field, wanted: object) -> None:
    if field.read_only:
        raise InputError(f"{field.id} of {path} is read only", "Take it out of `expect`.")
    if field.range and isinstance(wanted, list):
        if wanted[0] > wanted[1]:
            raise InputError(f"the range {wanted} is empty", "Give the lower number first.")
    elif not (field.range and wanted in DIRECTIONS):
        _check_value(path, field, wanted)
