"""Decides a step from what was observed. Nothing here talks to a guest."""

import difflib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from velahome.console.guest import Audit, HomeState
from velahome.console.reader import WAKE_FAILED, is_question
from velahome.console.reply import Reply
from velahome.errors import ConsoleCorrupt
from velahome.scenario import asking
from velahome.scenario.matching import contains as contains
from velahome.scenario.matching import describe, ends_of, matches
from velahome.values import Json, compact, listed

_MAX_DEPTH = 64  # of a state, where the firmware prints three levels
AWAITABLE = ("calls", "state", "transition")  # the checks that may come to hold with time


@dataclass(frozen=True)
class Observation:
    reply: Reply
    audit: Audit  # the entries that the step added
    before: HomeState
    after: HomeState
    drifting: frozenset[str] = frozenset()  # real devices' readings, as "room.device.field"
    failed_wakes: tuple[Json, ...] = ()  # the `wake failed` notices, also those outside the reply


@dataclass(frozen=True)
class Failure:
    what: str
    expected: str
    received: str

    def __str__(self) -> str:
        return f"{self.what}\n  expected: {self.expected}\n  received: {self.received}"


@dataclass(frozen=True)
class Change:
    path: str
    before: Any
    after: Any

    @property
    def device(self) -> str:
        return self.path.rpartition(".")[0]

    def __str__(self) -> str:
        return f"{self.path}: {self.before} → {self.after}"


def flatten(value: Any, prefix: str = "") -> Json:
    """Nested objects as {"living_room.light.power": "on", ...}."""
    if not isinstance(value, dict):
        return {prefix: value}
    if prefix.count(".") > _MAX_DEPTH:
        raise ConsoleCorrupt("JSON is nested too deeply")
    leaves: Json = {}
    for key, item in value.items():
        path = f"{prefix}.{key}" if prefix else key
        if isinstance(item, dict):
            leaves |= flatten(item, path)
        else:
            leaves[path] = item
    return leaves


def audited_changes(audit: Audit) -> list[Change]:
    changes = []
    for entry in audit.entries:
        device = f"{entry.get('room')}.{entry.get('device')}"
        before, after = flatten(entry.get("before"), device), flatten(entry.get("after"), device)
        changes += [Change(k, before.get(k), v) for k, v in after.items() if before.get(k) != v]
    return changes


def _in_order(what: str, expected: Any, received: list[Json]) -> Iterator[Failure]:
    remaining = iter(received)
    for wanted in listed(expected):
        if not any(matches(item, wanted) for item in remaining):
            yield Failure(what, compact(wanted), "\n".join(map(compact, received)) or "none")
            return


def _json(expected: Any, seen: Observation) -> Iterator[Failure]:
    outside = [notice for notice in seen.failed_wakes if notice not in seen.reply.json]
    return _in_order("no such JSON line", expected, [*seen.reply.json, *outside])


def _calls(expected: Any, seen: Observation) -> Iterator[Failure]:
    return _in_order("no such call in the audit", expected, seen.audit.entries)


def _text(expected: Any, seen: Observation) -> Iterator[Failure]:
    printed = "\n".join([*map(compact, seen.reply.json), *seen.reply.text])
    for wanted in listed(expected):
        if wanted not in printed:
            yield Failure("no such text", wanted, printed or "nothing")


def _state(expected: Json, seen: Observation) -> Iterator[Failure]:
    state = flatten(seen.after)
    for path, wanted in expected.items():
        if path not in state or not matches(state[path], wanted):
            received = str(state[path]) if path in state else _no_such_field(path, state)
            yield Failure(f"state of {path}", describe(wanted), received)


def _transition(expected: Json, seen: Observation) -> Iterator[Failure]:
    """The home must have gone that way, and an audited call must have taken it there."""
    before, after = flatten(seen.before), flatten(seen.after)
    for path, written in expected.items():
        ends, what = ends_of(written), f"transition of {path}"
        arrow = f"{describe(ends.get('from', 'another value'))} → {describe(ends['to'])}"
        own = [change for change in audited_changes(seen.audit) if change.path == path]
        if path not in after:
            yield Failure(what, arrow, _no_such_field(path, after))
        elif not _went(before.get(path), after[path], ends):
            yield Failure(what, arrow, f"{before.get(path)} → {after[path]}")
        elif not own or not _went(own[0].before, own[-1].after, ends):
            yield Failure(what, arrow, "no audited call made that change")


def _went(first: Any, last: Any, ends: Json) -> bool:
    began = _is_at(first, ends["from"]) if "from" in ends else first != last
    return began and _is_at(last, ends["to"])


def _is_at(value: Any, end: Any) -> bool:
    """In `25 -> 26`, the ends are text."""
    return str(value) == str(end) or matches(value, end)


def changes(seen: Observation) -> list[Change]:
    """Of the devices that can be read. A room's or a real device's readings do not count."""
    before, after = flatten(seen.before), flatten(seen.after)
    found = audited_changes(seen.audit)
    audited = {change.path for change in found}
    found += [
        Change(path, before[path], value)
        for path, value in after.items()
        if path.count(".") > 1 and before.get(path, value) != value and path not in audited
    ]
    return [change for change in found if change.path not in seen.drifting]


def _unchanged(_: Any, seen: Observation) -> Iterator[Failure]:
    if found := changes(seen):
        yield Failure("the home changed", "no change", "\n".join(map(str, found)))


def _only(allowed: list[str], seen: Observation) -> Iterator[Failure]:
    devices = _device_paths(seen.after)
    for name in allowed:
        if name not in devices:
            received = f"no such device{_hint(name, devices)}"
            yield Failure("`only` names an unknown device", name, received)
    if not allowed:
        yield from _unchanged(True, seen)
    elif others := [change for change in changes(seen) if change.device not in allowed]:
        expected = f"no change outside {', '.join(allowed)}"
        yield Failure("another device changed", expected, "\n".join(map(str, others)))


def _no_such_field(path: str, state: Json) -> str:
    return f"no such field{_hint(path, state)}"


def _hint(name: str, known: Iterable[str]) -> str:
    near = difflib.get_close_matches(name, known, 1)
    return f"; did you mean {near[0]}?" if near else ""


def _device_paths(home: HomeState) -> list[str]:
    return [
        f"{room}.{name}"
        for room, members in home.items()
        for name, state in members.items()
        if isinstance(state, dict) or state == "unavailable"
    ]


_CHECKS: dict[str, Callable[[Any, Observation], Iterator[Failure]]] = {
    "json": _json,
    "calls": _calls,
    "text": _text,
    "state": _state,
    "transition": _transition,
    "unchanged": _unchanged,
    "only": _only,
}


def _unexpected_wake_failure(expect: Json, seen: Observation) -> Failure | None:
    foreseen = [item for item in listed(expect.get("json")) if item.get("event") == WAKE_FAILED]
    for notice in seen.failed_wakes:
        if not any(matches(notice, item) for item in foreseen):
            cause = f"{notice.get('error')}: {notice.get('detail', '')}".removesuffix(": ")
            return Failure("the woken model failed", "its answer", cause)
    return None


def is_awaited(expect: Json, seen: Observation) -> bool:
    """Whether a check does not hold yet that waiting may still satisfy."""
    return any(any(_CHECKS[key](expect[key], seen)) for key in AWAITABLE if key in expect)


def check(expect: Json, seen: Observation, wait: float | None = None) -> list[Failure]:
    """A step that expects nothing must still not be refused."""
    failures = [failure for key, wanted in expect.items() for failure in _CHECKS[key](wanted, seen)]
    if wait and is_awaited(expect, seen):
        failures.append(Failure("the wait ran out", f"within {wait:g} s", "not by then"))
    if is_question(seen.reply.command) and not seen.reply.stayed_offline:
        if problem := asking.problem(expect, seen.reply, seen.audit.entries):
            failures.insert(0, Failure(*problem))
    elif not expect and (refusal := seen.reply.refusal):
        failures.append(Failure("the command was refused", "success", refusal))
    if failure := _unexpected_wake_failure(expect, seen):
        failures.insert(0, failure)
    if seen.audit.dropped:
        failures.append(
            Failure("the audit overflowed", "every entry", f"{seen.audit.dropped} lost")
        )
    return failures
