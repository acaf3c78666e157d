"""A home as `home_define` and `policy` lines, each tied to its place in the file."""

import difflib
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from velahome.console.driver import checked_line
from velahome.console.guest import read_record
from velahome.console.reply import Reply
from velahome.errors import EnvironmentFailure, InputError, LineRefused
from velahome.homes import automation_errors, limits, location
from velahome.homes.kinds import BOUNDS, Field, Kind
from velahome.homes.loader import Device, Home, Rule
from velahome.homes.names import LANGUAGES, Keys, Names, spoken
from velahome.records import Description, Refusal

DEFAULT = "home_define default"

_SHORTEN = "Give it fewer or shorter names. A Chinese character counts three bytes."
_SIMILAR = 0.7  # accepts a typing mistake, but not a different word

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Line:
    text: str
    keys: Keys = ()
    subject: str = ""  # the id of what it defines
    kind: str = ""  # the one that a device or a policy rule names


def is_default(reply: Reply) -> bool:
    """Whether it leaves the built-in home. Firmware without homes has no other, nor the command."""
    return reply.command == DEFAULT and (reply.is_unknown_command or not reply.refusal)


def lines(home: Home) -> list[str]:
    """InputError if one could not be sent."""
    return [line.text for line in _checked(home)]


def define(home: Home, send: Callable[[str], Reply]) -> None:
    """Sends the lines. The firmware's refusal of one becomes an error at its place in the file."""
    written = _checked(home)
    described = send("home_describe")
    firmware_kinds = {}
    if not described.is_unknown_command:  # as it is to the firmware of release 0.1.0
        description = read_record(described, Description.from_json)
        _check_limits(home, written, description)
        firmware_kinds = description.kinds
    kinds = [*(kind.id for kind in home.kinds), *firmware_kinds]
    for line in written:
        try:
            reply = send(line.text)
        except LineRefused as error:
            raise home.document.error(line.keys, error.cause, _SHORTEN) from None
        if not reply.results:
            raise _unsupported(home, line.text.split()[0])
        if reply.error and line.keys[:1] == ("automations",):
            explanation = automation_errors.explain(
                home, firmware_kinds, line.text, reply.results[-1]
            )
            raise home.document.error(line.keys, *explanation)
        if reply.error:
            raise _explain(home, line, reply.error, kinds)
    _warn_of_replaced_rules(home)


def _warn_of_replaced_rules(home: Home) -> None:
    """The firmware keeps only the last of the rules with the same keys, even if it is looser."""
    latest: dict[frozenset[tuple[str, str]], Rule] = {}
    for rule in home.rules:
        selected = frozenset(
            (name, value) for name, values in rule.selectors.items() for value in values
        )
        if (earlier := latest.get(selected)) and earlier.ruling != rule.ruling:
            _log.warning(
                "%s:%d: this `%s` replaces the `%s` in line %d, which has the same keys. "
                "Remove one of the two.",
                home.document.path,
                home.document.line(rule.keys),
                rule.ruling,
                earlier.ruling,
                home.document.line(earlier.keys),
            )
        latest[selected] = rule


def _check_limits(home: Home, written: list[_Line], description: Description) -> None:
    if "homes" not in description.features:
        raise _unsupported(home, "home_define")
    limits.check(home, description.limits)
    longest = max(description.limits.line, description.limits.long_line)
    for line in written:
        if (size := len(line.text.encode())) > longest:
            cause = f"line too long: {size} bytes, and the console takes {longest}"
            raise home.document.error(line.keys, cause, _SHORTEN)


def _unsupported(home: Home, command: str) -> EnvironmentFailure:
    return EnvironmentFailure(
        f"this firmware cannot take {home.document.path}: it does not know `{command}`",
        "Build it with homes and policy, or use its built-in home.",
    )


def _explain(home: Home, line: _Line, refusal: Refusal, kinds: list[str]) -> InputError:
    cause = refusal.detail or refusal.error
    remedy = "docs/homes.md describes the home file."
    is_about_kind = refusal.key == "kind" or cause == "no such kind"
    if is_about_kind and line.kind and line.kind.lower() not in kinds:
        near = difflib.get_close_matches(line.kind.lower(), kinds, 1, _SIMILAR)
        remedy = f"Did you mean {near[0]!r}?" if near else f"Known kinds: {', '.join(kinds)}."
    return home.document.error(
        (*line.keys, refusal.key), f"{line.subject}: {cause}" if line.subject else cause, remedy
    )


def _checked(home: Home) -> list[_Line]:
    written = [
        _Line("home_define begin"),
        *_layout(home),
        *_policy(home),
        *_automations(home),
        _Line("home_define end"),
    ]
    for line in written:
        try:
            checked_line(line.text)
        except LineRefused as error:
            raise home.document.error(line.keys, error.cause, _SHORTEN) from None
    return written


def _layout(home: Home) -> Iterator[_Line]:
    if home.wake_words is not None:
        yield _Line(f"home_define wake words;{'|'.join(home.wake_words)}", ("wake_words",))
    if "location" in home.document.data:
        yield _Line(
            ";".join(["home_define location home;;", *location.columns(home.document)]),
            location.KEYS,
        )
    for floor in home.floors:
        yield _define("floor", floor.id, spoken(floor.id, floor.names), [], floor.keys)
    for kind in home.kinds:
        yield _kind(kind)
        yield from map(_field, kind.fields)
    for room in home.rooms:
        yield _define("room", room.id, spoken(room.id, room.names), [room.floor or ""], room.keys)
        yield from map(_device, room.devices)


def _policy(home: Home) -> Iterator[_Line]:
    if home.profile:
        yield _Line(f"policy {home.profile}", ("policy", "profile"))
    if home.rate is not None:
        yield _Line(f"policy rate {home.rate}", ("policy", "rate"))
    if home.wakes is not None:
        yield _Line(f"policy wakes {home.wakes}", ("policy", "wakes"))
    if home.approver:
        yield _Line(f"policy approver {' '.join(home.approver)}", ("policy", "approver"))
    for rule in home.rules:
        selectors = (f"{name}={','.join(values)}" for name, values in rule.selectors.items())
        kind = ",".join(rule.selectors.get("kind", []))
        yield _Line(" ".join(["policy", rule.ruling, *selectors]), rule.keys, kind=kind)


def _automations(home: Home) -> list[_Line]:
    """Scenes come first, so that a timer or a rule may stand above the scene that it runs."""
    written = [
        _Line(f"home_define automation {text.strip()}", ("automations", index))
        for index, text in enumerate(home.automations)
    ]
    return sorted(written, key=lambda line: line.text.lower().split()[2] != "scene")


def _define(what: str, identifier: str, names: Names, columns: list[str], keys: Keys) -> _Line:
    """Empty columns at the end are left out, but never those of the names."""
    label = ";".join([identifier, *("|".join(names[language]) for language in LANGUAGES)])
    rest = "".join(f";{column}" for column in columns).rstrip(";")
    return _Line(f"home_define {what} {label}{rest}", keys, identifier)


def _kind(kind: Kind) -> _Line:
    columns = ["safety" if kind.safety else "", kind.description]
    return _define("kind", kind.id, spoken(kind.id, kind.names), columns, kind.keys)


def _field(field: Field) -> _Line:
    settings = [f"role={field.role}"] if field.role else []
    settings += [f"{bound}={value}" for bound, value in field.bounds.items()]
    if field.read_only:
        settings.append("read_only")
    if field.optional:
        settings.append("optional")
    columns = [" ".join(settings), field.unit, field.measures, "|".join(field.choices)]
    columns += [*(_choice_names(field, language) for language in LANGUAGES), field.description]
    return _define("field", field.id, spoken(field.id, field.names), columns, field.keys)


def _choice_names(field: Field, language: str) -> str:
    """One name for each choice, or none at all. A choice that lacks one gets its English name."""
    if not any(names[language] for names in field.choices.values()):
        return ""
    named = (spoken(choice, names) for choice, names in field.choices.items())
    return "|".join((names[language] or names["en"] or [""])[0] for names in named)


def _device(device: Device) -> _Line:
    settings = [device.kind]
    if device.guarded:
        settings.append("guarded")
    if device.backend:
        settings.append("remote")
    if device.driver:
        settings.append(f"driver={device.driver}")
    settings += [f"has={name}" for name in device.has]
    values = device.boot | dict.fromkeys(device.lacks, "none")
    settings += [f"{name}={value}" for name, value in values.items()]
    for name, own in device.ranges.items():
        settings.append(":".join([name, *(own.get(bound, "") for bound in BOUNDS)]))
    names = spoken("" if device.id == device.kind else device.id, device.names)
    columns = [" ".join(settings), device.measures, device.unit, device.driver_options]
    return replace(_define("device", device.id, names, columns, device.keys), kind=device.kind)
