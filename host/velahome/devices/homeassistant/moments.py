"""Dates and times of day, as a number for each part."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from velahome.devices.backend import State
from velahome.devices.homeassistant.entity import Call, Entity
from velahome.devices.homeassistant.properties import Properties, Property

_DATE = {"year": (1970, 2200), "month": (1, 12), "day": (1, 31)}
_TIME = {"hour": (0, 23), "minute": (0, 59)}
SETTABLE = ("date", "time", "datetime", "input_datetime")  # domains


def properties(entity: Entity) -> Properties:
    moment = _moment(entity)
    access = {} if entity.domain in SETTABLE else {"read_only": True}
    return {
        part: Property({"min": least, "max": most, **access}, getattr(moment, part, None))
        for part, (least, most) in _parts(entity).items()
    }


def write(entity: Entity, fields: State) -> list[Call]:
    """One call sets all the parts, since a date that is half changed may not exist."""
    parts, moment = _parts(entity), _moment(entity)
    if moment is None and parts.keys() - fields.keys():
        raise entity.cannot(f"has no value yet, so it needs all of: {', '.join(parts)}")
    asked = {part: int(value) for part, value in fields.items()}
    try:
        wanted = (moment or datetime.min).replace(**asked, tzinfo=None)
    except ValueError as error:
        raise entity.cannot(f"takes no such date: {error}") from None
    if "hour" not in parts:
        data = {"date": wanted.date().isoformat()}
    elif "year" not in parts:
        data = {"time": wanted.time().isoformat()}
    else:
        data = {"datetime": wanted.isoformat()}
    return [("set_datetime" if entity.domain == "input_datetime" else "set_value", data)]


def _parts(entity: Entity) -> dict[str, tuple[int, int]]:
    sort = entity.attributes.get("device_class", entity.domain)
    has_date = entity.attributes.get("has_date", sort != "time")
    has_time = entity.attributes.get("has_time", sort != "date")
    return (_DATE if has_date else {}) | (_TIME if has_time else {})


def _moment(entity: Entity) -> datetime | None:
    """In Home Assistant's own time zone."""
    try:
        if "year" not in _parts(entity):
            return datetime.combine(date.min, time.fromisoformat(entity.state))
        moment = datetime.fromisoformat(entity.state)
    except ValueError:
        return None
    return moment.astimezone(ZoneInfo(entity.time_zone)) if moment.tzinfo else moment
