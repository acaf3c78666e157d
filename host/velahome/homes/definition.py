"""A home as `home_define` and `policy` lines, each tied to its place in the file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from velahome.console.driver import checked_line
from velahome.console.reply import Reply
from velahome.errors import EnvironmentFailure, InputError, LineRefused
from velahome.homes.model import LANGUAGES, Device, Home, Keys, Names, spoken

DEFAULT = "home_define default"

_MANUAL = "See docs/homes.md."

# What to do about a refusal that holds these words, and the key that it is about.
_REMEDIES = {
    "known kind": (
        "kind",
        "{kind!r} is not a kind. Say what it is, as in `{id}: light` or `{id}: switch`. "
        "docs/homes.md lists the kinds.",
    ),
    "field=value": (
        "boot",
        "Check `boot` and `lacks` against the fields of the kind {kind} in docs/homes.md.",
    ),
    "id is taken": (
        "",
        "The name of a kind or a reading is an id only for a room's sole device of that kind, and "
        "a room has one `sensors`. Choose another id, as in `my_{id}: {kind}`.",
    ),
}


@dataclass(frozen=True)
class _Line:
    text: str
    keys: Keys = ()
    device: Device | None = None


def is_default(reply: Reply) -> bool:
    """Whether it leaves the built-in home. Firmware without homes has no other, nor the command."""
    unknown = str(reply.refusal).startswith("Unknown command: ")
    return reply.command == DEFAULT and (unknown or not reply.refusal)


def lines(home: Home) -> list[str]:
    """InputError if one is more than the console takes."""
    return [line.text for line in _checked(home)]


def define(home: Home, send: Callable[[str], Reply]) -> None:
    """Sends the lines. The firmware's refusal of one becomes an error at its place in the file."""
    for line in _checked(home):
        reply = send(line.text)
        if not reply.results:
            raise EnvironmentFailure(
                f"this firmware cannot take {home.document.path}: it does not know "
                f"`{line.text.split()[0]}`",
                "Build it with homes and policy, or use its built-in home.",
            )
        if reply.refusal:
            raise _explain(home, line, str(reply.results[0].get("detail", reply.refusal)))


def _checked(home: Home) -> list[_Line]:
    written = list(_write(home))
    for line in written:
        try:
            checked_line(line.text)
        except LineRefused as error:
            remedy = "Give it fewer or shorter names. A Chinese character counts three bytes."
            raise home.document.error(line.keys, error.cause, remedy) from None
    return written


def _write(home: Home) -> Iterator[_Line]:
    yield _Line("home_define begin")
    for room in home.rooms:
        yield _Line(f"home_define room {_label(room.id, spoken(room.id, room.names))}", room.keys)
        for device in room.devices:
            yield _Line(f"home_define device {_device(device)}", device.keys, device)
    if home.profile:
        yield _Line(f"policy {home.profile}", ("policy", "profile"))
    if home.rate is not None:
        yield _Line(f"policy rate {home.rate}", ("policy", "rate"))
    if home.approver:
        yield _Line(f"policy approver {' '.join(home.approver)}", ("policy", "approver"))
    for rule in home.rules:
        selectors = (f"{name}={','.join(values)}" for name, values in rule.selectors.items())
        yield _Line(" ".join(["policy", rule.ruling, *selectors]), rule.keys)
    yield _Line("home_define end")


def _label(identifier: str, names: Names) -> str:
    return ";".join([identifier, *("|".join(names[language]) for language in LANGUAGES)])


def _device(device: Device) -> str:
    names = spoken("" if device.id == device.kind else device.id, device.names)
    fields = device.boot | dict.fromkeys(device.lacks, "none")
    marks = ["guarded"] * device.guarded + ["remote"] * bool(device.backend)
    words = [device.kind, *marks, *(f"{k}={v}" for k, v in fields.items())]
    return f"{_label(device.id, names)};{' '.join(words)}"


def _explain(home: Home, line: _Line, detail: str) -> InputError:
    if not (device := line.device):
        return home.document.error(line.keys, detail, _MANUAL)
    key, remedy = next((v for words, v in _REMEDIES.items() if words in detail), ("", _MANUAL))
    return home.document.error(
        (*line.keys, key), f"{device.id}: {detail}", remedy.format(id=device.id, kind=device.kind)
    )
