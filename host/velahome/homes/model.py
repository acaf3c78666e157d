"""A home file, loaded. Kinds, fields, ranges and capacities are the firmware's to judge."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from velahome import documents
from velahome.documents import Document
from velahome.redaction import find
from velahome.values import Json, listed

Keys = tuple[str | int, ...]  # lead to a place in the file
Names = dict[str, list[str]]  # by language, as the user spelt them; the first is for display

LANGUAGES = ("en", "zh")  # in the order of a `home_define` line

_WAIT = 1.0
_NOT_IN_A_NAME = re.compile(r"[;|\x00-\x1f\x7f-\x9f\u2028\u2029]")
_TRUTH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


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


@dataclass(frozen=True)
class Room:
    id: str
    names: Names
    devices: list[Device]
    keys: Keys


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

    @property
    def real_devices(self) -> dict[str, Device]:
        """By "room.device"."""
        placed = ((room, device) for room in self.rooms for device in room.devices)
        return {f"{room.id}.{device.id}": device for room, device in placed if device.backend}

    @property
    def has_real_devices(self) -> bool:
        return bool(self.real_devices)

    def refuse_real_devices(self, command: str) -> None:
        """For a command that would switch them at will."""
        for device in self.real_devices.values():
            cause = f"{command} does not run in a home with real devices"
            raise self.document.error((*device.keys, "bind"), cause, "Use a home with no `bind`.")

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
    rooms = [_room(document, key, given or {}) for key, given in document.data["rooms"].items()]
    _check_distinct(document, rooms)
    policy = document.data.get("policy") or {}
    rules = [_rule(index, given) for index, given in enumerate(policy.get("rules") or [])]
    rate = int(policy["rate"]) if "rate" in policy else None
    backends = {name: given or {} for name, given in (document.data.get("backends") or {}).items()}
    wait = float(document.data.get("wait", _WAIT))
    named = policy.get("approver")
    approver = (named["channel"].lower(), str(named["chat"])) if named else None
    home = Home(document, rooms, policy.get("profile"), rate, rules, backends, wait, approver)
    _check_bindings(home)
    return home


def _room(document: Document, key: object, given: Json) -> Room:
    keys = ("rooms", str(key))
    devices = [
        _device(document, (*keys, "devices", str(name)), device)
        for name, device in (given.get("devices") or {}).items()
    ]
    return Room(_word(key), _names(document, keys, given), devices, keys)


def _device(document: Document, keys: Keys, given: Json | str | None) -> Device:
    given = {"kind": given} if isinstance(given, str) else given or {}
    ((backend, options),) = given.get("bind", {None: None}).items()
    return Device(
        id=_word(keys[-1]),
        kind=_word(given.get("kind", keys[-1])),
        names=_names(document, keys, given),
        boot={_word(k): _value(_word(k), v) for k, v in (given.get("boot") or {}).items()},
        lacks=[*map(_word, listed(given.get("lacks")))],
        guarded=_TRUTH[_word(given.get("guarded", False))],
        keys=keys,
        backend=backend,
        options=options,
    )


def _rule(index: int, given: Json) -> Rule:
    ((ruling, selectors),) = given.items()
    chosen = {name: [*map(_word, listed(value))] for name, value in selectors.items()}
    return Rule(ruling, chosen, ("policy", "rules", index))


def _names(document: Document, keys: Keys, given: Json) -> Names:
    names: Names = {language: [] for language in LANGUAGES}
    for language, own in names.items():
        for index, name in enumerate(map(str, listed(given.get(language)))):
            place = (*keys, language, index)
            if bad := _NOT_IN_A_NAME.search(name):
                remedy = "Leave it out. Several names are a list: [lounge, sitting room]."
                raise document.error(place, f"a name cannot hold {bad[0]!r}", remedy)
            if find(name):
                raise document.error(place, "this name looks like a key", "Choose another.")
            # A Chinese keyboard types these where YAML expects a comma.
            own += filter(None, (" ".join(part.split()) for part in re.split("[，、]", name)))
    return names


def spoken(identifier: str, names: Names) -> Names:
    """The names as the firmware takes them. An id is an English name too: `front_lock`."""
    english = [*names["en"], " ".join(identifier.replace("_", " ").split())]
    return {
        language: list(dict.fromkeys(name.lower() for name in own if name))
        for language, own in (names | {"en": english}).items()
    }


def _check_distinct(document: Document, rooms: list[Room]) -> None:
    """The firmware would take a shared name for the first room alone, without a word."""
    owners = {"all": "every room"}
    for room in rooms:
        for language, names in spoken(room.id, room.names).items():
            for name in names:
                if (owner := owners.setdefault(name, room.id)) != room.id:
                    cause = f"{name!r} already means {owner}"
                    raise document.error((*room.keys, language), cause, "Choose another name.")


def _check_bindings(home: Home) -> None:
    for device in home.real_devices.values():
        if device.backend not in home.backends:
            cause = f"{device.backend!r} is not among this file's `backends`"
            remedy = "Add it there, with its settings. See docs/devices.md."
            raise home.document.error((*device.keys, "bind"), cause, remedy)
        if device.boot:
            cause = "a real device reports its own state"
            raise home.document.error((*device.keys, "boot"), cause, "Leave `boot` out.")


def _value(field: str, value: object) -> str:
    """Any of YAML's ways to say yes or no stands for the field's own word."""
    truth = _TRUTH.get(_word(value))
    if truth is None:
        return re.sub(r"^0+(?=\d)", "", _word(value))
    return (("no", "yes") if field == "occupied" else ("off", "on"))[truth]


def _word(value: object) -> str:
    return str(value).lower()
