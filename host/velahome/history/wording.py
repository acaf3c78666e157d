"""An entry as a line for a person."""

from velahome.history.entries import changed_fields
from velahome.values import Json, compact, printable

_ARGUMENTS_SHOWN = 100  # characters


def line(entry: Json) -> str:
    """Its local time, what happened, and why. No control character reaches the terminal."""
    text = f"{_time(entry['time'])}  {_what(entry)}"
    if "origin" in entry:
        text += f"  ({_why(entry)})"
    return printable(text)


def _time(text: str) -> str:
    return text[:19].replace("T", " ")


def _what(entry: Json) -> str:
    match entry:
        case {"event": "stop"}:
            return "the home was stopped"
        case {"event": "gap", "lost": lost}:
            return f"gap: {lost} entries were lost"
        case {"event": "gap", "since": since}:
            return f"gap: the home has started, and nothing is recorded since {_time(since)}"
        case {"room": room, "device": device}:
            return f"{room}.{device}: {_to_device(entry)}"
    given = entry.get("input", "")
    arguments = given if isinstance(given, str) else compact(given)
    if len(arguments) > _ARGUMENTS_SHOWN:
        arguments = arguments[:_ARGUMENTS_SHOWN] + "…"
    return f"{entry.get('tool')} {arguments}".strip() + f": {entry.get('outcome')}"


def _to_device(entry: Json) -> str:
    changes = [f"{field} {old} → {new}" for field, (old, new) in changed_fields(entry).items()]
    if entry["event"] == "audit":
        outcome = [] if entry["outcome"] == "changed" and changes else [entry["outcome"]]
        return ", ".join(changes + outcome)
    state = ", ".join(f"{field} {value}" for field, value in entry["after"].items())
    return ", ".join(changes) or (f"reports {state}" if state else "unreachable")


def _why(entry: Json) -> str:
    origin, cause = entry["origin"], entry.get("cause")
    if origin == "outside":
        return "from outside"
    who = f"{origin} {entry.get('via', '')}".strip()
    return f"by {who}" if cause in (origin, None) else f"by {who}, caused by {cause}"
