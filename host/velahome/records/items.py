"""What `automations` lists: scenes, timers, rules, preferences, suggestions and held actions."""

import re
from dataclasses import dataclass, replace

from velahome.records.members import Members, Value
from velahome.values import Json

_CONDITION = re.compile(r"(\w+)\.(?:(\w+)\.)?(\w+)([<>=])(\S+)")
_TEXT_STEPS = ("scene", "notify", "ask")
_NUMBER = re.compile(r"-?[0-9]{1,10}(\.[0-9]{1,10})?")


@dataclass(frozen=True)
class Condition:
    """A comparison of one field with a value, such as `bedroom.temperature_c>28`."""

    room: str
    device: str
    field: str
    relation: str  # one of `<`, `>` and `=`
    value: Value

    @classmethod
    def from_json(cls, json: Json) -> "Condition":
        given = Members(json)
        return cls(
            room=given.text("room"),
            device=given.text("device", ""),
            field=given.text("field"),
            relation=given.text("relation"),
            value=given.value("value"),
        )


@dataclass(frozen=True)
class Step:
    """One action of an automation.

    It is either a write, or exactly one of `scene`, `notify` and `ask`.
    """

    room: str  # a room's id, a floor's id or "all"
    device: str  # a device's id or a kind
    kind: str
    set: dict[str, Value]  # the values to write, by the name of the tool's argument
    condition: Condition | None = None  # if there is one, the step runs only when it is true
    scene: str = ""  # the name of the scene that it runs
    notify: str = ""  # the text that it sends to the owner
    ask: str = ""  # the request that it sends to the model
    for_s: int | None = None  # the seconds after which the device returns to its earlier state

    @classmethod
    def from_json(cls, json: Json) -> "Step":
        given = Members(json)
        if any(word in given for word in _TEXT_STEPS):
            texts = {word: given.text(word, "") for word in _TEXT_STEPS}
            return cls("", "", "", {}, _condition(given, "if"), for_s=None, **texts)
        return cls(
            room=given.text("room"),
            device=given.text("device"),
            kind=given.text("kind", ""),
            set=given.values("set"),
            condition=_condition(given, "if"),
            for_s=_seconds(given, "for_s"),
        )


@dataclass(frozen=True)
class Item:
    """An automation, a suggestion or a held action, as `Session.automations()` returns it."""

    id: str
    type: str  # "scene", "timer", "rule", "preference", "suggestion" or "pending"
    by: str  # the origin that created it, or "home" if it comes from the home file
    agent: str  # the agent that caused it, if that differs from `by`
    text: str  # its steps as they are typed
    steps: tuple[Step, ...]  # empty if the home lacks a device that they name
    name: str  # the name of a scene
    when: str  # the condition of a rule or a suggestion, as it is typed
    condition: Condition | None  # the same condition as a typed value
    hysteresis: Value | None  # how far the value must move back before the rule can fire again
    paused: bool
    about: str  # what a preference applies to
    reason: str  # why an action is held
    in_s: int | None  # the seconds until a timer fires
    every_s: int | None  # the interval of a repeating timer, in seconds
    expires_s: int | None  # the seconds until it is removed
    best_effort: bool = False  # whether the remaining steps run after a device fails
    at: str = ""  # a timer's time of day and its days, as they are typed
    hold_s: int | None = None  # the seconds for which a rule's condition must stay true

    @classmethod
    def from_json(cls, json: Json) -> "Item":
        given = Members(json)
        return cls(
            id=given.text("id"),
            type=given.text("type"),
            by=given.text("by"),
            agent=given.text("agent", ""),
            text=given.text("steps", ""),
            steps=tuple(map(Step.from_json, given.objects("step_list"))),
            name=given.text("name", ""),
            when=given.text("when", ""),
            condition=_condition(given, "condition"),
            hysteresis=given.value("hysteresis") if "hysteresis" in given else None,
            paused=given.flag("paused"),
            about=given.text("about", ""),
            reason=given.text("reason", ""),
            in_s=_seconds(given, "in_s"),
            every_s=_seconds(given, "every_s"),
            expires_s=_seconds(given, "expires_s"),
            best_effort=given.flag("best_effort"),
            at=given.text("at", ""),
            hold_s=_seconds(given, "hold_s"),
        )


def _condition(given: Members, key: str) -> Condition | None:
    return Condition.from_json(given.object(key).json) if key in given else None


def _seconds(given: Members, key: str) -> int | None:
    return given.integer(key) if key in given else None


def steps_of(shown: Json) -> list[Step]:
    """The steps of an item or a held action in a saved log.

    Release 0.1.0 prints no `step_list`, and a model is never given one. The steps are then read
    from their text, which does not say their kind.
    """
    given = Members(shown)
    if "step_list" in given:
        return [Step.from_json(step) for step in given.objects("step_list")]
    return [_step_from_text(text) for text in given.text("steps", "").split(";") if text.strip()]


def _step_from_text(text: str) -> Step:
    words, condition = text.split(), None
    if len(words) > 2 and words[0] == "if" and (found := _CONDITION.fullmatch(words[1])):
        room, device, field, relation, value = found.groups("")
        condition = Condition(room, device, field, relation, _value_from_text(value))
        words = words[2:]
    if words[0] in _TEXT_STEPS:
        step = Step.from_json({words[0]: " ".join(words[1:])})
        return replace(step, condition=condition)
    room, _, device = words[0].partition(".")
    settings = (word.partition("=") for word in words[1:])
    values = {name: _value_from_text(value) for name, _, value in settings}
    return Step(room, device, "", values, condition)


def _value_from_text(text: str) -> Value:
    if not _NUMBER.fullmatch(text):
        return text
    return float(text) if "." in text else int(text)
