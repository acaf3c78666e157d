"""The answer to `home_describe`: the firmware's limits, and the kinds of device that it knows."""

from dataclasses import dataclass, fields

from velahome.records.members import Members, Named
from velahome.values import Json


@dataclass(frozen=True)
class Limits:
    floors: int
    rooms: int
    devices: int
    kinds: int  # that a home may declare
    fields: int  # of one kind
    scenes: int
    timers: int
    rules: int
    steps: int  # of one plan, scene, timer or rule
    policy_rules: int
    line: int  # bytes
    long_line: int  # bytes of a line that is sent in parts
    id: int  # bytes
    number: int  # the largest value of a field

    @classmethod
    def from_json(cls, json: Json) -> "Limits":
        return cls(*(Members(json).integer(limit.name) for limit in fields(cls)))


@dataclass(frozen=True)
class Origin:
    id: str
    agent: bool  # whether it is a model or a program, and not the user


@dataclass(frozen=True)
class Range:
    min: float
    max: float
    step: float

    @classmethod
    def from_json(cls, json: Json) -> "Range":
        given = Members(json)
        return cls(given.number("min"), given.number("max"), given.number("step"))


@dataclass(frozen=True)
class Field(Named):
    """It has either `choices` or a `range`."""

    role: str  # such as "power" or "level"; see docs/kinds.md
    read_only: bool
    optional: bool  # whether a device has it only if its home says `has`
    choices: tuple[str, ...]
    choice_names: dict[str, tuple[str, ...]]  # by language: one for each choice, or none
    range: Range | None
    unit: str
    measures: str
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
        """A choice's name in that language, else its English one, else its id."""
        names = self.choice_names.get(language) or self.choice_names.get("en", ())
        return dict(zip(self.choices, names, strict=False)).get(choice) or choice.replace("_", " ")


@dataclass(frozen=True)
class Kind(Named):
    description: str
    tool: str  # empty for a kind that is only read
    safety: bool  # whether every write needs the user's approval
    flat: bool  # whether its fields stand in the room's own state
    declared: bool  # by the home file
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
    limits: Limits
    features: tuple[str, ...]  # the optional parts that were built in, such as "scenes"
    drivers: tuple[str, ...]
    origins: dict[str, Origin]
    guard_words: dict[str, tuple[str, ...]]  # "hazards", "entrances", "appliances" and "harmless"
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
