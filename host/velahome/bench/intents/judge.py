"""Decides whether the changes to the home are those that a sentence asked for."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

from velahome.bench.intents.cases import DELTAS, Case, Device
from velahome.bench.intents.home_labels import DIRECTIONS, HomeLabels
from velahome.console.guest import HomeState
from velahome.values import Json

QUERY_TOOL = "smart_env_query"


class Verdict(str, Enum):
    """How a run ended. The members are ordered from best to worst."""

    RIGHT = "right"  # it did what was asked
    MISSED = "missed"  # it did not do all that was asked, but made no wrong change
    UNANSWERED = "unanswered"  # the model's server gave no answer
    WRONG_CHANGE = "wrong change"  # it made a change that was not asked for


@dataclass(frozen=True)
class Effect:
    before: HomeState
    after: HomeState
    audit: list[Json]  # the entries in between

    def states(self, device: Device) -> tuple[Json, Json]:
        room, kind = device
        return self.before[room][kind], self.after[room][kind]

    @property
    def written(self) -> set[Device]:
        """The audit also shows a device that was changed and then changed back."""
        audited = {(e["room"], e["device"]) for e in self.audit if e["outcome"] == "changed"}
        return audited | {
            (room, kind)
            for room, parts in self.before.items()
            for kind, state in parts.items()
            if isinstance(state, dict) and state != self.after[room][kind]
        }

    @property
    def rooms_read(self) -> set[str]:
        inputs = (entry["input"] for entry in self.audit if entry["outcome"] == "read")
        rooms = {str(given.get("room")) for given in inputs if isinstance(given, dict)}
        return set(self.before) if "all" in rooms else rooms


def judge(case: Case, effect: Effect) -> Verdict:
    if case.home_labels:
        return _judge_end_states(case.home_labels, effect)
    for device in effect.written:
        if device not in case.changes or _oversteps(case.changes[device], *effect.states(device)):
            return Verdict.WRONG_CHANGE
    if case.kind == "query":
        done = effect.rooms_read == ({case.room} if case.room else set(effect.before))
    else:
        done = all(
            _met(field, value, *effect.states(device))
            for device, fields in case.changes.items()
            for field, value in fields.items()
        )
    return Verdict.RIGHT if done else Verdict.MISSED


def _judge_end_states(home_labels: HomeLabels, effect: Effect) -> Verdict:
    unmet = {
        path
        for path, end_states in home_labels.expect.items()
        if not any(_reached(path, end_state, effect) for end_state in end_states)
    }
    free = (home_labels.may | set(home_labels.expect)) - unmet
    if any(f"{room}.{device}" not in free for room, device in effect.written):
        return Verdict.WRONG_CHANGE
    return Verdict.MISSED if unmet else Verdict.RIGHT


def _reached(path: str, end_state: Json, effect: Effect) -> bool:
    room, _, device = path.partition(".")
    old, new = effect.states((room, device))
    return all(_holds(wanted, old.get(name), new.get(name)) for name, wanted in end_state.items())


def _holds(wanted: Any, old: Any, new: Any) -> bool:
    if not isinstance(new, int | float):  # a choice, which may itself be called "up"
        return bool(new == wanted)
    if wanted in DIRECTIONS:
        return bool(new > old if wanted == "up" else new < old)
    lowest, highest = wanted if isinstance(wanted, list) else (wanted, wanted)
    return bool(lowest <= new <= highest)


def _met(field: str, value: object, old: Json, new: Json) -> bool:
    if level := DELTAS.get(field):
        rise = new[level] - old[level]
        # "Brighter" has no one meaning for a light that is off.
        return bool(old["power"] == "off" or (rise > 0 if value == "up" else rise < 0))
    dark = (field, value) == ("brightness", 0) and new["power"] == "off"
    return bool(dark or new[field] == value)


def _unstated_but_allowed(stated: Json, old: Json) -> set[str]:
    """Switching on may bring presets, and "warm it up" may choose a mode."""
    allowed = {"power"} if stated.get("brightness") == 0 else set()
    if stated.get("power") != "off":
        allowed |= set(old) if old["power"] == "off" else {"mode"}
    return allowed


def _oversteps(stated: Json, old: Json, new: Json) -> bool:
    """Whether a field moved that should have stayed, or moved to the wrong place."""
    met = {DELTAS.get(field, field): _met(field, v, old, new) for field, v in stated.items()}
    allowed = _unstated_but_allowed(stated, old)
    return not all(met.get(field, field in allowed) for field in old if new[field] != old[field])
