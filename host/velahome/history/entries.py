"""What an entry of the history holds, and the times that select entries."""

import re
from datetime import datetime, timedelta, tzinfo
from typing import Any

from velahome.errors import InputError
from velahome.values import Json

DAY = 86_400  # seconds

_AGE = re.compile(r"(\d{1,5})([smhd])", re.IGNORECASE)
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days"}


def now(zone: tzinfo | None = None) -> str:
    """The time in `zone` or in this machine's zone, written as the firmware writes its own."""
    return datetime.now().astimezone(zone).isoformat(timespec="seconds")


def seconds_of(entry: Json) -> float:
    """An entry's time, in seconds since 1970."""
    return datetime.fromisoformat(entry["time"].replace("Z", "+00:00")).timestamp()


def read_time(text: str) -> float:
    """Seconds since 1970, from a date, a date and time, or an age such as 2h."""
    text = text.strip()
    try:
        if age := _AGE.fullmatch(text):
            return (datetime.now() - timedelta(**{_UNITS[age[2].lower()]: int(age[1])})).timestamp()
        return seconds_of({"time": text.upper()})
    except (ValueError, OverflowError):
        raise InputError(
            f"{text[:40]!r} is not a time",
            "Write a date (2027-03-13), a time (2027-03-13T22:00) or an age (30m, 2h, 7d).",
        ) from None


def changed_fields(entry: Json) -> dict[str, tuple[Any, Any]]:
    """The old and new value of each field that went from one known value to another."""
    before, after = entry.get("before") or {}, entry.get("after") or {}
    pairs = {field: (before.get(field), value) for field, value in after.items()}
    return {field: pair for field, pair in pairs.items() if None not in pair and pair[0] != pair[1]}
