"""Checks that a step's results, audit and state agree with each other, whatever it expects.

Nothing here knows a kind of device. A room's plain values are sensor readings, which change freely.
So do real devices: somebody may press a switch.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from velahome.bridge.messages import mapping, mappings
from velahome.console.guest import HomeState
from velahome.console.reader import parse_object
from velahome.console.reply import Reply
from velahome.records import Layout
from velahome.scenario.asking import CARRIED_OUT
from velahome.scenario.checks import Observation
from velahome.scenario.matching import contains
from velahome.values import Json, compact

_REDEFINING = ("home_define", "storage")  # these may put another home in place
_SCENE_STEP = re.compile(r"(^|;|^best_effort |^all_or_nothing ) ?scene ")
_PUNCTUATION = re.compile(r"[\W_]+")

Devices = dict[str, Json]  # by "room.device"


def normalized(text: str) -> str:
    """What is left of a text however it is spaced, quoted and cleaned."""
    return _PUNCTUATION.sub("", text)


def excerpt(value: Any) -> str:
    text = compact(value)
    return text if len(text) <= 160 else text[:160] + "…"


def records(entry: Json, tool: Any, arguments: Any) -> bool:
    """Whether an audit entry is of that call. The audit cuts long names and inputs short."""
    name, given = str(entry.get("tool")), entry.get("input")
    wanted = parse_object(arguments or "{}") if isinstance(arguments, str) else arguments
    if entry.get("outcome") == "refused":
        return _is_named(name, str(tool)) and (isinstance(given, str) or given == wanted)
    if entry.get("input_cut"):
        whole = arguments if isinstance(arguments, str) else compact(arguments)
        return name == tool and normalized(whole).startswith(normalized(str(given)))
    return bool(name == tool and (given or {}) == wanted)


def _is_named(audited: str, tool: str) -> bool:
    """The audit may hold an unknown tool's name as it stood in JSON, with `\\n` for a newline."""
    spellings = (tool, compact(tool))
    return not tool.isascii() or any(
        normalized(s).startswith(normalized(audited)) for s in spellings
    )


def is_approved(entry: Json) -> bool:
    """Whether the entry is of a held call, which the user has let run."""
    return bool(re.fullmatch(r"p\d+", str(entry.get("via"))))


def is_expiry(entry: Json) -> bool:
    """Whether the entry is no call, but the end of a held one that nobody answered."""
    return entry.get("outcome") == "lapsed"


def is_late(entry: Json) -> bool:
    """Whether the entry is no call, but a real device's confirmation of an earlier one."""
    return entry.get("outcome") == "confirmed"


def simulated_part(seen: Observation, real: Collection[str]) -> Observation:
    """With the real devices left out of the states before and after."""
    if not real:
        return seen

    def part(home: HomeState) -> HomeState:
        return {
            room: {name: state for name, state in members.items() if f"{room}.{name}" not in real}
            for room, members in home.items()
        }

    return replace(seen, before=part(seen.before), after=part(seen.after))


def comes_from(entry: Json, tool: Any, arguments: Any) -> bool:
    """Whether an entry is of that call, or of a step in the plan or scene that it ran."""
    if "via" not in entry:
        return records(entry, tool, arguments)
    given = parse_object(arguments) if isinstance(arguments, str) else arguments
    verb, *rest = str(mapping(given).get("command")).lower().split() or [""]
    if str(tool).lower() != "smart_automation":
        return False
    if entry["via"] != "plan":
        return verb == "scene" and len(rest) == 1 and str(entry["via"]).startswith("s")
    # A plan may name rooms and devices by their aliases, write a number in several ways, and give
    # a colour as #rrggbb.
    plan = " ".join(rest)
    if verb == "plan" and _SCENE_STEP.search(plan):
        return True  # the scene's own steps are not in the call
    return verb == "plan" and all(
        f"{name}={value if isinstance(value, str) else ''}" in plan or f"{name}=#" in plan
        for name, value in mapping(entry.get("input")).items()
        if name not in ("room", "floor", "device")
    )


def unsupported(result: Json, seen: Observation) -> str | None:
    """Why the audit does not bear out a tool's result, if that is a success and it does not."""
    if result.get("ok") is not True:
        return None
    if "tool" not in result:
        return _unsupported_plan(result, seen)
    entries = [entry for entry in seen.audit.entries if _carried_out(entry, result["tool"])]
    if not entries:
        return f"a success is claimed with no audited call: {excerpt(result)}"
    writes = [entry for entry in entries if "after" in entry]
    if writes and isinstance(total := result.get("total"), int) and total > len(writes):
        return f"a result counts more devices than the audit holds: {excerpt(result)}"
    reports = [each for each in (result, *mappings(result.get("rooms"))) if "room" in each]
    remaining = iter(writes)  # a result lists devices in the order in which they were written
    for report in reports[1:] or reports:
        if writes and not any(_agrees(report, entry) for entry in remaining):
            return f"a result differs from what the audit read back: {excerpt(result)}"
    if not any("after" in entry for entry in seen.audit.entries):
        return _unsupported_query(result, _devices(seen.after))
    return None


def _unsupported_query(result: Json, home: Devices) -> str | None:
    rooms = mappings([result.get("state")]) + mappings(result.get("states"))
    reported = [item for room in rooms for item in _devices({str(room.get("room")): room}).items()]
    for device in mappings(result.get("devices")):  # these hold names beside their fields
        fields = home.get(place_of(device), {})
        reported.append((place_of(device), {name: device.get(name) for name in fields}))
    for name, state in reported:
        if home.get(name, state) != state:
            return f"a query's result for {name!r} differs from the home's state"
    return None


def _unsupported_plan(result: Json, seen: Observation) -> str | None:
    steps = (entry for entry in seen.audit.entries if entry.get("outcome") == "changed")
    changed = {place_of(entry) for entry in steps if "via" in entry}
    claimed = result.get("devices") if "ran" in result else None
    if isinstance(claimed, list) and any(str(name) not in changed for name in claimed):
        return f"a success is claimed with no audited call: {excerpt(result)}"
    return None


def check(
    seen: Observation, audited_to_the_end: bool, real: Collection[str], layout: Layout | None = None
) -> Iterator[str]:
    """`audited_to_the_end` is false if a call came between the audit and the state after it."""
    printed, entries = seen.reply.results, seen.audit.entries
    for previous, item in zip([{}, *printed], printed, strict=False):
        if problem := unsupported(item, seen):
            yield problem
        elif previous.get("stage") == "tool_selection" and item.get("ok") is True:
            call = previous.get("tool"), previous.get("input")
            if not any(records(entry, *call) for entry in entries):
                yield f"the audit lacks a call that the console shows: {excerpt(previous)}"
    for notice in seen.reply.json:
        if "event" in notice and (problem := unsupported(mapping(notice.get("result")), seen)):
            yield f"in a notice, {problem}"
    if seen.reply.command.lower().split()[0] not in _REDEFINING:
        yield from _continuity(seen, audited_to_the_end, real, layout)


def place_of(entry: Json) -> str:
    return f"{entry.get('room')}.{entry.get('device')}"


def _carried_out(entry: Json, tool: Any) -> bool:
    return entry.get("tool") == tool and entry.get("outcome") in CARRIED_OUT


def _agrees(report: Json, entry: Json) -> bool:
    after = mapping(entry["after"])
    return (
        report["room"] in (entry.get("room"), "all")
        and report.get("device", entry.get("device")) == entry.get("device")
        and contains(report, {key: after[key] for key in after.keys() & report.keys()})
        and report.get("before", entry.get("before")) == entry.get("before")
    )


def _devices(home: HomeState) -> Devices:
    return {
        f"{room}.{name}": _without(state, ["kind"])
        for room, members in home.items()
        for name, state in members.items()
        if isinstance(state, dict)
    }


def _without(state: Any, fields: list[str]) -> Json:
    rest = dict(mapping(state))
    for name in fields:
        rest.pop(name, None)
    return rest


def _set_from_outside(reply: Reply, layout: Layout | None) -> dict[str, list[str]]:
    """The device, and those of its fields, that the step's own `sim_set` has set."""
    verb, *words = reply.command.lower().split()
    fields = [word.partition("=")[0] for word in words[1:]]
    answers = reply.results[:1] if verb == "sim_set" and not reply.refusal else []
    return {place_of(answer): fields + _linked(fields, answer, layout) for answer in answers}


def _linked(fields: list[str], place: Json, layout: Layout | None) -> list[str]:
    """A device's position agrees with its state, so setting either one sets both."""
    device = layout.device(str(place.get("room")), str(place.get("device"))) if layout else None
    own = device.fields.values() if device else ()
    pair = [field.id for field in own if field.role in ("position", "state")]
    return pair if set(pair) & set(fields) else []


def _continuity(
    seen: Observation, audited_to_the_end: bool, real: Collection[str], layout: Layout | None
) -> Iterator[str]:
    """Each device must lead from the state before, through its audit entries, to that after."""
    known = _devices(seen.before)
    free: dict[str, list[str]] = {}  # fields whose values are not known

    def differs(name: str, state: Any) -> bool:
        fields = free.pop(name, [])
        if name not in known or known[name] == state:
            return False
        return _without(known[name], fields) != _without(state, fields)

    for entry in seen.audit.entries:
        name, outcome = place_of(entry), entry.get("outcome")
        before, after = entry.get("before"), entry.get("after")
        if outcome == "reset":
            known.clear()
        elif outcome == "simulated":
            free = _set_from_outside(seen.reply, layout)
        elif not isinstance(after, dict):
            known.pop(name, None)  # it could not be read back
        else:
            if name not in real and differs(name, before):
                yield f"audit entry {entry['seq']} starts from a state that {name!r} was not in"
            drifted = name in real and before != after  # a reading may move during a write
            if outcome == ("changed" if before == after else "unchanged") and not drifted:
                yield f"audit entry {entry['seq']} has an outcome that its states contradict"
            known[name] = after
    for name, state in _devices(seen.after).items() if audited_to_the_end else ():
        if differs(name, state):
            before, after = excerpt(known[name]), excerpt(state)
            yield f"{name!r} went from {before} to {after} with no audited call"
