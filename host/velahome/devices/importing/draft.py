"""What an importer has found, before ids are assigned and limits are checked.

Names may be any text in any language, with the best one first. A `hint` gives the id when no name
has a Latin form.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from velahome.values import Json


class Rank(IntEnum):
    """How useful a device is. In a home that is too large, the last are left out first."""

    MAIN = 0  # lights, locks, a room's own readings
    READING = 1  # other sensors and detectors
    EXTRA = 2  # scenes, buttons, and an appliance's further options
    SETTING = 3  # configuration
    DIAGNOSTIC = 4
    MODES = 5  # a second device for the modes of one that is imported


@dataclass(frozen=True)
class DraftFloor:
    names: Sequence[str]
    hint: str = ""


@dataclass(frozen=True)
class DraftRoom:
    """Equal ones are the same room."""

    names: Sequence[str]
    hint: str = ""
    floor: DraftFloor | None = None


NO_ROOM = DraftRoom(("Unassigned", "未分配"), "unassigned")


@dataclass(frozen=True)
class DraftDevice:
    source: str  # unique, and the same at each import: an entity id or a topic
    kind: str  # a built-in kind, or the id that is wanted for `declares`
    names: Sequence[str]
    bind: Any  # the options for the back end
    room: DraftRoom = NO_ROOM
    hint: str = ""
    declares: Json | None = None  # its kind, as under `kinds` in a home file. Equal ones are shared
    has: Sequence[str] = ()
    lacks: Sequence[str] = ()
    ranges: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    measures: str = ""
    detects: str = ""
    unit: str = ""
    guarded: bool = False  # a switch or a declared kind is also guarded by its names and clues
    clues: Sequence[str] = ()  # other text that says what it is, such as its model or its class
    rank: Rank = Rank.MAIN
    needs_approval: bool = False  # of a declared kind, for which the policy then gets `confirm`
    # For the kind `sensors`: each of its readings as a device of the kind `sensor`. These are
    # imported in its place if the room already has its own readings.
    parts: Sequence["DraftDevice"] = ()

    @property
    def could_be_anything(self) -> bool:
        """Whether it can be set, and its kind does not say what that does."""
        fields = self.declares["fields"].values() if self.declares else []
        return self.kind == "switch" or not all(each.get("read_only") for each in fields)

    @property
    def sources(self) -> list[str]:
        return [part.source for part in self.parts] or [self.source]


@dataclass
class Draft:
    importer: str  # one word. Its key under `imported` in the file
    title: str  # such as "Home Assistant"
    backend: str
    settings: Json  # of the back end
    wait: float | None = None  # the `wait` of a new file
    devices: list[DraftDevice] = field(default_factory=list)
    skipped: dict[str, list[str]] = field(default_factory=dict)  # sources, by reason
    unchosen: set[str] = field(default_factory=set)  # sources that exist, though not as devices
    # What a binding reads, given its kind, the fields that it lacks, and its options. Bindings
    # that share an address are for the same device, even if they are written in different ways.
    addresses: Callable[[str, Sequence[str], Any], list[str]] = lambda kind, lacks, options: []

    def skip(self, reason: str, *sources: str) -> None:
        """The reason completes "left out, since ...", as in "it is disabled"."""
        if sources:
            self.skipped.setdefault(reason, []).extend(sources)
