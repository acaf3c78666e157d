"""The answer to `home_describe`: the firmware's limits, and the kinds of device that it knows."""

from dataclasses import dataclass, fields

from velahome.records.members import Members, Named
from velahome.values import Json


@dataclass(frozen=True)
class Limits:
    """The largest counts and sizes that the firmware accepts."""

    floors: int
    rooms: int
    devices: int
    kinds: int  # the kinds that a home file may declare
    fields: int  # the fields of one kind
    scenes: int
    timers: int
    rules: int
    steps: int  # the steps of one plan, scene, timer or rule
    policy_rules: int
    line: int  # the bytes of one console line
    long_line: int  # the bytes of a line that is sent in pieces
    id: int  # the bytes of an id
    number: int  # the largest value of a field

    @classmethod
    def from_json(cls, json: Json) -> "Limits":
        return cls(*(Members(json).integer(limit.name) for limit in fields(cls)))


@dataclass(frozen=True)
class Origin:
    """A way by which a write can arrive, such as `console` or `mcp`."""

    id: str
    agent: bool  # whether it is a model or a program, and not the user


@dataclass(frozen=True)
class Range:
    """The values that a numeric field can have."""

    min: float
    max: float
    step: float

    @classmethod
    def from_json(cls, json: Json) -> "Range":
        given = Members(json)
        return cls(given.number("min"), given.number("max"), given.number("step"))


@dataclass(frozen=True)
class Field(Named):
    """One value of a device, such as `brightness`. It has either `choices` or a `range`."""

    role: str  # such as "power" or "level"; see docs/kinds.md
    read_only: bool
    optional: bool  # whether a device has it only if the home file names it under `has`
    choices: tuple[str, ...]
    choice_names: dict[str, tuple[str, ...]]  # for each language, the names of the choices in order
    range: Range | None
    unit: str
    measures: str  # the quantity that it refers to, such as "temperature"
    delta: str  # the argument that changes it by an amount, if there is one

    @classmethod
    def from_json(cls, json: Json) -> "Field":
        given = Members(json)
        return cls(
            id=given.text("id"),
            names=given.names(),
            role=given.text("role", "none"),
            read_only=given.flag("read_only"),
            optional=given.flag("optional"),
            choices=given.texts("choices"),
            choice_names=given.object("choice_names").names(),
            range=None if given.texts("choices") else Range.from_json(json),
            unit=given.text("unit", ""),
            measures=given.text("measures", ""),
            delta=given.text("delta", ""),
        )

    def choice_name(self, choice: str, language: str = "en") -> str:
        """Returns a choice's name in that language, or else its English name, or else its id."""
        names = self.choice_names.get(language) or self.choice_names.get("en", ())
        return dict(zip(self.choices, names, strict=False)).get(choice) or choice.replace("_", " ")


@dataclass(frozen=True)
class Kind(Named):
    """What a device is, such as a light or a lock."""

    description: str
    tool: str  # the tool that sets it, or "" if it can only be read
    safety: bool  # whether its devices are safety devices
    flat: bool  # whether the state shows its fields directly under the room
    declared: bool  # whether the home file declares it
    fields: dict[str, Field]

    @classmethod
    def from_json(cls, json: Json) -> "Kind":
        given = Members(json)
        return cls(
            id=given.text("id"),
            names=given.names(),
            description=given.text("description", ""),
            tool=given.text("tool", ""),
            safety=given.flag("safety"),
            flat=given.flag("flat"),
            declared=given.flag("declared"),
            fields={field.id: field for field in map(Field.from_json, given.objects("fields"))},
        )


@dataclass(frozen=True)
class Description:
    """What the firmware supports, as `Session.describe()` returns it."""

    limits: Limits
    features: tuple[str, ...]  # the optional parts that were built in, such as "scenes"
    drivers: tuple[str, ...]
    origins: dict[str, Origin]
    # The words that decide whether a switch is a safety device, in the groups "hazards",
    # "entrances", "appliances" and "harmless".
    guard_words: dict[str, tuple[str, ...]]
    kinds: dict[str, Kind]

    @classmethod
    def from_json(cls, json: Json) -> "Description":
        given = Members(json)
        origins = map(Members, given.objects("origins"))
        words = given.object("guard_words")
        return cls(
            limits=Limits.from_json(given.object("limits").json),
            features=given.texts("features"),
            drivers=given.texts("drivers"),
            origins={o.text("id"): Origin(o.text("id"), o.flag("agent")) for o in origins},
            guard_words={name: words.texts(name) for name in words.json},
            kinds={kind.id: kind for kind in map(Kind.from_json, given.objects("kinds"))},
        )
