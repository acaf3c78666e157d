"""What the page shows of the history: a timeline, and a chart of one reading."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, tzinfo

from velahome.history import History
from velahome.records import Device, Field
from velahome.serve.dashboard.monitor import View
from velahome.values import Json

SPANS = {"hour": 3600, "day": 86_400, "week": 7 * 86_400, "month": 30 * 86_400}  # seconds
TIMELINE_ENTRIES = 100


@dataclass(frozen=True)
class Chart:
    field: Field
    low: float
    high: float
    path: str  # SVG path data, in a square of side 100
    times: list[datetime]  # at the left edge, the middle and the right edge


@dataclass(frozen=True)
class HistoryView:
    entries: list[Json]  # the newest first
    readings: dict[str, tuple[Device, Field]]  # those that can be charted, by path
    chosen: str
    chart: Chart | None  # None if the chosen reading has no record in the span


def read(history: History, view: View, query: Mapping[str, str]) -> HistoryView:
    """The query may give a `span` and a `chart`. Times are the home's, as its entries have them."""
    newest = history.last_recorded()
    now = _moment(newest) if newest else datetime.now().astimezone()
    until = max(time.time(), now.timestamp() + 1)  # a simulated clock may be ahead
    since = until - SPANS.get(query.get("span", ""), SPANS["day"])
    entries = history.query(since, limit=TIMELINE_ENTRIES)[::-1]
    readings = _numeric_fields(view)
    chosen = query.get("chart", "")
    chosen = chosen if chosen in readings else next(iter(readings), "")
    if not chosen:
        return HistoryView(entries, readings, chosen, None)
    device, field = readings[chosen]
    points = history.readings(device.room, device.id, field.id, since, until)
    chart = _chart(field, points, since, until, now.tzinfo) if points else None
    return HistoryView(entries, readings, chosen, chart)


def _moment(entry: Json) -> datetime:
    return datetime.fromisoformat(entry["time"].replace("Z", "+00:00"))


def _numeric_fields(view: View) -> dict[str, tuple[Device, Field]]:
    """What sensors read comes before what can be set."""
    pairs = [(d, f) for d in view.info.layout.devices for f in d.fields.values() if f.range]
    pairs.sort(key=lambda pair: not pair[1].read_only)
    return {f"{device.path}.{field.id}": (device, field) for device, field in pairs}


def _chart(
    field: Field, points: list[tuple[float, float]], since: float, until: float, zone: tzinfo | None
) -> Chart:
    """The line goes in steps, since a value holds until the next one is recorded."""
    low, high = min(value for _, value in points), max(value for _, value in points)
    if low == high:
        low, high = low - 1, high + 1
    (left, top), *others = [
        (100 * (at - since) / (until - since), 100 * (high - value) / (high - low))
        for at, value in points
    ]
    path = f"M{left:.2f} {top:.2f}" + "".join(f"H{x:.2f}V{y:.2f}" for x, y in others) + "H100"
    times = [datetime.fromtimestamp(at, zone) for at in (since, (since + until) / 2, until)]
    return Chart(field, _rounded(low), _rounded(high), path, times)


def _rounded(value: float) -> float:
    return int(value) if value == int(value) else round(value, 2)
