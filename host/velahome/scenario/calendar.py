"""Calendar time in a scenario: where it starts, and how a step moves on to a later time."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from velahome.console.guest import Guest
from velahome.console.reply import Reply
from velahome.errors import EnvironmentFailure
from velahome.scenario.checks import Failure

YEARS = range(2020, 2100)  # those that `clock_set` takes

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_TIME = re.compile(r"(?:(\d{4}-\d\d-\d\d)[ t]|([a-z]+) )?(\d\d?):(\d\d)(?::(\d\d))?", re.ASCII)
_LONGEST_MOVE = timedelta(days=366)  # of one `clock_advance`
_DAY, _SECOND = timedelta(days=1), timedelta(seconds=1)


def read_time(text: str) -> tuple[date | int | None, time]:
    """The date, or the weekday with Monday as 0, or neither; and the time. Raises ValueError."""
    if not (found := _TIME.fullmatch(" ".join(text.lower().split()))):
        raise ValueError("it has none of the known forms")
    written_date, weekday, *numbers = found.groups()
    hour, minute, second = (int(number or 0) for number in numbers)
    clock = time(hour, minute, second)
    if written_date:
        day = date.fromisoformat(written_date)
        if day.year not in YEARS:
            raise ValueError(f"the year must be from {YEARS[0]} to {YEARS[-1]}")
        return day, clock
    if not weekday:
        return None, clock
    for number, name in enumerate(_DAYS):
        if weekday in (name, name[:3]):
            return number, clock
    raise ValueError(f"{weekday!r} is no day of the week")


def zone_named(name: str) -> ZoneInfo | None:
    """In any letter case, as in a home file. Listing the zones is slow, so that comes second."""
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(name)
    names = (known for known in available_timezones() if known.lower() == name.lower())
    return next(map(ZoneInfo, names), None)


def begin(guest: Guest, start: datetime, zone: tzinfo | None) -> None:
    """Sets the clock. `start` is a local time."""
    reply = _set_clock(guest, _utc(start, zone or timezone.utc), zone or timezone.utc)
    if reply.refusal:
        raise EnvironmentFailure(
            f"the firmware refused `{reply.command}`: {reply.refusal}",
            "Build it with timers, or leave `start` out of the scenario.",
        )


def move(
    guest: Guest, text: str, zone: tzinfo | None, timeout: float | None
) -> tuple[Reply, list[Failure]]:
    """Lets time pass until the clock next shows that time. The reply has all that was printed."""
    reading = guest.send("clock")
    shown = next((item["time"] for item in reading.results if "time" in item), None)
    try:
        now = datetime.strptime(str(shown), "%Y-%m-%dT%H:%M:%S%z")
    except ValueError:
        return reading, [Failure("the clock is not set", text, reading.refusal or "no time")]
    zone = zone or now.tzinfo or timezone.utc
    goal = _next_time(text, now, zone)
    if not timedelta(0) < goal - now <= _LONGEST_MOVE:
        what = "a step can move the clock only ahead, and by at most 366 days"
        return reading, [Failure(what, text, f"the clock shows {shown}")]
    replies = [reading, *_advance(guest, now, goal, zone, timeout), guest.send("clock")]
    notices = [item for reply in replies[:-1] for item in reply.json if "ok" not in item]
    printed = [line for reply in replies for line in reply.text]
    whole = Reply(replies[1].command, [*notices, *replies[-1].json], printed, line=reading.line)
    refusals = [reply.refusal for reply in replies if reply.refusal]
    return whole, [Failure("the clock did not get there", text, why) for why in refusals[:1]]


def _utc(local: datetime, zone: tzinfo) -> datetime:
    """A time that is skipped comes as much later, and one that comes twice is the first."""
    return local.replace(tzinfo=zone).astimezone(timezone.utc)


def _next_time(text: str, now: datetime, zone: tzinfo) -> datetime:
    day, clock = read_time(text)
    if isinstance(day, date):
        return _utc(datetime.combine(day, clock), zone)
    dates = (now.astimezone(zone).date() + ahead * _DAY for ahead in range(len(_DAYS) + 1))
    fitting = (each for each in dates if day in (None, each.weekday()))
    moments = (_utc(datetime.combine(each, clock), zone) for each in fitting)
    return next(moment for moment in moments if moment > now)


def _advance(
    guest: Guest, now: datetime, goal: datetime, zone: tzinfo, timeout: float | None
) -> Iterator[Reply]:
    """A home with no `location` knows only an offset, so it is told of each change of clocks."""
    if now.utcoffset() != now.astimezone(zone).utcoffset():
        yield _set_clock(guest, now, zone)
    for stop in (*_changes_of_clocks(now, goal, zone), None):
        if seconds := ((stop or goal) - now) // _SECOND:
            yield (reply := guest.send(f"clock_advance {seconds}", timeout))
            if reply.refusal:
                return
        if stop:
            yield _set_clock(guest, stop, zone)
            now = stop


def _changes_of_clocks(now: datetime, goal: datetime, zone: tzinfo) -> Iterator[datetime]:
    """The moments at which the zone's offset changes. No zone does that twice in a day."""
    while now < goal:
        early, late = now, min(now + _DAY, goal)
        now, offset = late, early.astimezone(zone).utcoffset()
        if late.astimezone(zone).utcoffset() == offset:
            continue
        while late - early > _SECOND:
            middle = early + (late - early) // _SECOND // 2 * _SECOND
            is_before = middle.astimezone(zone).utcoffset() == offset
            early, late = (middle, late) if is_before else (early, middle)
        yield late


def _set_clock(guest: Guest, moment: datetime, zone: tzinfo) -> Reply:
    return guest.send(f"clock_set {moment.astimezone(zone).isoformat()}")
