"""Loads a home file. The firmware checks its kinds, fields, ranges and capacities later."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from velahome import documents
from velahome.documents import Document
from velahome.homes.kinds import Bounds, Kind, read_bounds, read_kinds
from velahome.homes.names import (
    LANGUAGES,
    TRUTH,
    Keys,
    Names,
    flag,
    read_names,
    read_text,
    spoken,
    word,
)
from velahome.values import Json, listed

__all__ = [
    "LANGUAGES",
    "Device",
    "Floor",
    "Home",
    "Keys",
    "Names",
    "Room",
    "Rule",
    "load",
    "spoken",
]

_WAIT = 1.0
_YES_OR_NO_FIELDS = ("occupied", "muted")  # of the built-in kinds; their others say on or off


@dataclass(frozen=True)
class Floor:
    id: str
    names: Names
    keys: Keys


@dataclass(frozen=True)
class Device:
    id: str
    kind: str
    names: Names
    boot: dict[str, str]
    lacks: list[str]
    guarded: bool
    keys: Keys
    backend: str | None = None  # that of a real device
    options: Any = None  # for the back end to judge
    has: list[str] = field(default_factory=list)
    ranges: dict[str, Bounds] = field(default_factory=dict)
    measures: str = ""  # or what it detects
    unit: str = ""
    driver: str | None = None  # one in the firmware
    driver_options: str = ""

    @property
    def is_real(self) -> bool:
        return bool(self.backend) or self.driver not in (None, "sim")


@dataclass(frozen=True)
class Room:
    id: str
    names: Names
    devices: list[Device]
    keys: Keys
    floor: str | None = None


@dataclass(frozen=True)
class Rule:
    ruling: str
    selectors: dict[str, list[str]]
    keys: Keys


@dataclass(frozen=True)
class Home:
    document: Document
    rooms: list[Room]
    profile: str | None
    rate: int | None
    rules: list[Rule]
    backends: dict[str, Json]  # the settings of each
    wait: float  # seconds for a real device to confirm a write
    approver: tuple[str, str] | None = None  # a channel of openvela's agent, and a chat id on it
    floors: list[Floor] = field(default_factory=list)
    kinds: list[Kind] = field(default_factory=list)  # those that the file declares

    @property
    def wakes(self) -> int | None:
        """How often in a day timers and rules may wake the model. None for the usual budget."""
        policy = self.document.data.get("policy") or {}
        return int(policy["wakes"]) if "wakes" in policy else None

    @property
    def wake_words(self) -> list[str] | None:
        """None if the file leaves the usual ones."""
        words: list[str] | None = self.document.data.get("wake_words")
        return words

    @property
    def automations(self) -> list[str]:
        """The console lines that the file owns."""
        return list(self.document.data.get("automations") or [])

    @property
    def devices(self) -> list[Device]:
        return [device for room in self.rooms for device in room.devices]

    @property
    def real_devices(self) -> dict[str, Device]:
        """Those that are not simulated, by "room.device"."""
        placed = ((room, device) for room in self.rooms for device in room.devices)
        return {f"{room.id}.{device.id}": device for room, device in placed if device.is_real}

    @property
    def bound_devices(self) -> dict[str, Device]:
        """The real ones that the host reaches through a back end."""
        return {path: device for path, device in self.real_devices.items() if device.backend}

    @property
    def has_real_devices(self) -> bool:
        return bool(self.real_devices)

    def refuse_real_devices(self, command: str) -> None:
        """For a command that would switch them at will."""
        for device in self.real_devices.values():
            cause = f"{command} does not run in a home with real devices"
            keys = (*device.keys, "bind" if device.backend else "driver")
            raise self.document.error(keys, cause, "Use a home with no `bind` and no `driver`.")

    def names(self, room_id: object, device_id: object = None) -> Names:
        """Those of a room, or of one of its devices. Empty for one that the home lacks."""
        for room in self.rooms:
            if room.id == room_id:
                if device_id is None:
                    return room.names
                return next((each.names for each in room.devices if each.id == device_id), {})
        return {}


def load(path: Path) -> Home:
    document = documents.load(path, "home")
    kinds = read_kinds(document)
    floors = [_floor(document, *each) for each in (document.data.get("floors") or {}).items()]
    rooms = [_room(document, kinds, *each) for each in document.data["rooms"].items()]
    _check_distinct(document, rooms)
    _check_distinct(document, floors)
    policy = document.data.get("policy") or {}
    rules = [_rule(index, given) for index, given in enumerate(policy.get("rules") or [])]
    rate = int(policy["rate"]) if "rate" in policy else None
    backends = {name: given or {} for name, given in (document.data.get("backends") or {}).items()}
    wait = float(document.data.get("wait", _WAIT))
    named = policy.get("approver")
    approver = (named["channel"].lower(), str(named["chat"])) if named else None
    profile = policy.get("profile")
    home = Home(document, rooms, profile, rate, rules, backends, wait, approver, floors, kinds)
    _check_bindings(home)
    return home


def _floor(document: Document, key: object, given: Json | None) -> Floor:
    keys = ("floors", str(key))
    return Floor(word(key), read_names(document, keys, given or {}), keys)


def _room(document: Document, kinds: list[Kind], key: object, given: Json | None) -> Room:
    keys, given = ("rooms", str(key)), given or {}
    devices = [
        _device(document, kinds, (*keys, "devices", str(name)), device)
        for name, device in (given.get("devices") or {}).items()
    ]
    floor = word(given["floor"]) if "floor" in given else None
    return Room(word(key), read_names(document, keys, given), devices, keys, floor)


def _device(document: Document, kinds: list[Kind], keys: Keys, given: Json | str | None) -> Device:
    given = {"kind": given} if isinstance(given, str) else given or {}
    for one, other in (("measures", "detects"), ("bind", "driver")):
        if one in given and other in given:
            cause = f"a device cannot have both `{one}` and `{other}`"
            raise document.error((*keys, other), cause, "Leave one out.")
    kind = word(given.get("kind", keys[-1]))
    subject = "detects" if "detects" in given else "measures"
    ((backend, options),) = given.get("bind", {None: None}).items()
    driver, driver_options = _driver(document, (*keys, "driver"), given.get("driver"))
    return Device(
        id=word(keys[-1]),
        kind=kind,
        names=read_names(document, keys, given),
        boot=_boot(given.get("boot") or {}, next((k for k in kinds if k.id == kind), None)),
        lacks=[*map(word, listed(given.get("lacks")))],
        guarded=flag(given, "guarded"),
        keys=keys,
        backend=backend,
        options=options,
        has=[*map(word, listed(given.get("has")))],
        ranges={word(name): read_bounds(own) for name, own in (given.get("ranges") or {}).items()},
        measures=read_text(document, (*keys, subject), given.get(subject)).lower(),
        unit=read_text(document, (*keys, "unit"), given.get("unit")),
        driver=driver,
        driver_options=driver_options,
    )


def _driver(document: Document, keys: Keys, given: Json | str | None) -> tuple[str | None, str]:
    """Its name and its options. A mapping of options becomes `key=value key=value`."""
    if not isinstance(given, dict):
        return given and word(given), ""
    ((name, options),) = given.items()
    if isinstance(options, dict):
        options = " ".join(
            f"{key}={word(value) if isinstance(value, bool) else value}"
            for key, value in options.items()
        )
    return word(name), read_text(document, keys, options)


def _rule(index: int, given: Json) -> Rule:
    ((ruling, selectors),) = given.items()
    chosen = {name: [*map(word, listed(value))] for name, value in selectors.items()}
    return Rule(ruling, chosen, ("policy", "rules", index))


def _check_distinct(document: Document, places: list[Room] | list[Floor]) -> None:
    """The firmware would take a shared name for the first of them alone, without a word."""
    owners = {"all": "every room"}
    for place in places:
        for language, names in spoken(place.id, place.names).items():
            for name in names:
                if (owner := owners.setdefault(name, place.id)) != place.id:
                    cause = f"{name!r} already means {owner}"
                    raise document.error((*place.keys, language), cause, "Choose another name.")


def _check_bindings(home: Home) -> None:
    for device in home.bound_devices.values():
        if device.backend not in home.backends:
            cause = f"{device.backend!r} is not among this file's `backends`"
            remedy = "Add it there, with its settings. See docs/devices.md."
            raise home.document.error((*device.keys, "bind"), cause, remedy)
        if device.boot:
            cause = "a real device reports its own state"
            raise home.document.error((*device.keys, "boot"), cause, "Leave `boot` out.")


def _boot(given: Json, declared: Kind | None) -> dict[str, str]:
    values = {word(name): word(value) for name, value in given.items()}
    return {name: _value(value, _choices(name, declared)) for name, value in values.items()}


def _choices(name: str, declared: Kind | None) -> list[str]:
    """A field's choices, as far as they matter for a value that means yes or no."""
    if declared:
        return [choice for own in declared.fields if own.id == name for choice in own.choices]
    return ["no", "yes"] if name in _YES_OR_NO_FIELDS else ["off", "on"]


def _value(given: str, choices: list[str]) -> str:
    """Any of YAML's ways to say yes or no stands for the field's own word."""
    if given in choices:
        return given
    if given in TRUTH:
        return next((choice for choice in choices if TRUTH.get(choice) == TRUTH[given]), given)
    return re.sub(r"^0+(?=\d)", "", given)
