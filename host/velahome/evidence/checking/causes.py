"""Checks each audit entry against its cause: a typed call, an approval, a timer or a rule."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from velahome.bridge import Exchange, messages
from velahome.console.reader import NOTICE, parse_object
from velahome.evidence.checking.claims import (
    comes_from,
    excerpt,
    is_approved,
    is_expiry,
    is_late,
    place_of,
)
from velahome.records import steps_of
from velahome.scenario.checks import Observation
from velahome.values import Json

_TYPED = {"tool_call": "console", "mcp_call": "mcp"}  # and the origin of each
_FIRED = {"timer": r"t\d+", "rule": r"r\d+"}  # and the ids of each


_Settings = frozenset[tuple[str, str]]
_HeldStep = tuple[str, str | None, _Settings]  # a place, a device or None for any, and what is set


class Causes:
    """Give it the steps in their order. With `saved`, timers and rules may predate the run."""

    def __init__(self, saved: bool, real: Collection[str]) -> None:
        self.saved, self.real = saved, real
        self._open: set[tuple[str, str]] = set()  # real devices' unconfirmed writes, by origin
        self._ids: set[str] = set()  # of whatever has been shown so far
        self._holds: dict[str, dict[str, set[_HeldStep]]] = defaultdict(dict)  # by id and origin
        self._held: set[str] = set()  # the origins of the calls that the audit has held

    def check(self, seen: Observation, exchanges: list[Exchange], lines: list[str]) -> list[str]:
        """`lines` is the step's console, with the notices that came while it was idle."""
        entries = seen.audit.entries
        held = {str(entry.get("origin")) for entry in entries if entry.get("outcome") == "held"}
        self._held |= held
        for shown in (*seen.reply.results, *_tool_results(exchanges), *_notices(lines)):
            self._note(shown, held)
        words = seen.reply.command.lower().split()
        self.saved |= words == ["storage", "on"]
        problems = [self._cause(entry, seen, words) for entry in entries]
        if words[0] in ("confirm", "reject") and any(map(_ends_a_hold, entries)):
            self._holds.pop(words[-1], None)
        return [problem for problem in problems if problem]

    def _cause(self, entry: Json, seen: Observation, words: list[str]) -> str | None:
        name, origin = place_of(entry), str(entry.get("origin"))
        if is_expiry(entry):
            was_held = self._holds.pop(str(entry.get("via")), None)
            return None if was_held else f"nothing was waiting that could lapse: {excerpt(entry)}"
        if is_late(entry):
            awaited = (name, origin) in self._open
            self._open.discard((name, origin))
            return None if awaited else f"no real device had this to confirm: {excerpt(entry)}"
        if name in self.real and entry.get("outcome") == "unconfirmed":
            self._open.add((name, origin))
        return self._approval(entry, words) if is_approved(entry) else self._origin(entry, seen)

    def _note(self, shown: Json, held: set[str]) -> None:
        result = messages.mapping(shown.get("result")) or shown
        if isinstance(result.get("pending"), str):
            origins = {str(shown["event"])} if "event" in shown else held
            self._hold(result["pending"], origins, result)
        if shown.get("event") == "held":
            self._hold(str(shown.get("id")), {str(shown.get("origin"))}, shown)
        listed = (item for value in shown.values() for item in messages.mappings(value))
        for item in (shown, *listed):
            self._ids.add(str(item.get("id")))
            if item.get("type") == "pending":
                self._hold(str(item.get("id")), {str(item.get("by"))}, item)

    def _hold(self, name: str, origins: set[str], shown: Json) -> None:
        steps = set(_held_steps(shown))
        for origin in origins:
            self._holds[name].setdefault(origin, set()).update(steps)

    def _approval(self, entry: Json, words: list[str]) -> str | None:
        via, origin = entry["via"], str(entry.get("origin"))
        if words != ["confirm", via]:
            return f"a call ran as {via} with no `confirm {via}` before it: {excerpt(entry)}"
        if origin not in self._holds[via] or origin not in self._held:
            return f"nothing from {origin!r} was waiting as {via}: {excerpt(entry)}"
        if _as_held_step(entry) not in self._holds[via][origin]:
            return f"{via} was held for another call than the one that ran: {excerpt(entry)}"
        return None

    def _origin(self, entry: Json, seen: Observation) -> str | None:
        origin, via = str(entry.get("origin")), str(entry.get("via"))
        verb, tool, arguments = [*seen.reply.command.split(None, 2), "", ""][:3]
        if origin in _FIRED:
            if not re.fullmatch(_FIRED[origin], via) or not (self.saved or via in self._ids):
                return f"the console shows no such {origin}: {excerpt(entry)}"
        elif origin == _TYPED.get(verb.lower()):
            if not comes_from(entry, tool, arguments):
                return f"the audit holds another call than the one typed: {excerpt(entry)}"
        elif origin == "mcp":
            return f"the audit holds an MCP call that nobody made: {excerpt(entry)}"
        return None


def with_idle_notices(seen: Observation, lines: list[str]) -> Observation:
    """What was printed while a step waited is in its console lines, and in no reply."""
    printed = [*seen.reply.results, *_notices(lines)]
    return replace(seen, reply=replace(seen.reply, json=printed))


def _ends_a_hold(entry: Json) -> bool:
    kept = entry.get("outcome") == "dry_run" or entry.get("origin") != "console"
    return entry.get("tool") in ("confirm", "reject") and not kept


def _held_steps(shown: Json) -> Iterator[_HeldStep]:
    """Each step twice, since an audit entry may leave out the device. A malformed list is empty."""
    with suppress(ValueError):
        for step in steps_of(shown):
            yield step.room, step.device, _settings(step.set)
            yield step.room, None, _settings(step.set)


def _as_held_step(entry: Json) -> _HeldStep:
    given = dict(messages.mapping(entry.get("input")))
    room, floor, device = (given.pop(key, None) for key in ("room", "floor", "device"))
    return str(floor or room), str(device) if device else None, _settings(given)


def _settings(values: Json) -> _Settings:
    return frozenset((name, str(value)) for name, value in values.items())


def _tool_results(exchanges: list[Exchange]) -> Iterator[Json]:
    """The results that the model was given. openvela's agent does not print them."""
    for exchange in exchanges:
        for calls in messages.turn(exchange.request)[1][-1:]:
            yield from (messages.mapping(messages.parsed(call.get("result"))) for call in calls)


def _notices(lines: Iterable[str]) -> Iterator[Json]:
    return (parse_object(line[line.find(NOTICE) :]) or {} for line in lines if NOTICE in line)
