"""Queries in a large history beside the same in a small one. Both have 1,000 entries a day."""

import statistics
import tempfile
from collections.abc import Callable, Iterator
from datetime import datetime, timezone
from functools import partial
from pathlib import Path

from velahome.bench.measure import Figure, seconds
from velahome.history import History, Retention
from velahome.history.entries import DAY
from velahome.values import Json

SMALL, LARGE = 10_000, 1_000_000  # entries
_PER_DAY = 1000
_END = 1_767_225_600  # of both histories: the start of 2026
_SINCE, _UNTIL = _END - 5 * DAY, _END - 4 * DAY
_ROUNDS = 50

_QUERIES: dict[str, Callable[[History], object]] = {
    "a day": lambda history: history.query(_SINCE, _UNTIL, limit=_PER_DAY),
    "a day of one device": lambda history: history.query(_SINCE, _UNTIL, "room7", "lamp0"),
}


def _entry(back: int) -> Json:
    """The entry that stands so many before the end, in a home of 200 lamps."""
    time = datetime.fromtimestamp(_END - back * DAY // _PER_DAY, timezone.utc)
    return {
        "event": "change",
        "time": time.isoformat(),
        "room": f"room{back % 40}",
        "device": f"lamp{back // 40 % 5}",
        "before": {"power": "on", "brightness": back % 99},
        "after": {"power": "on", "brightness": back % 99 + 1},
        "origin": "outside",
        "cause": "outside",
    }


def _fill(history: History, count: int) -> None:
    history.set_retention(Retention(days=2 * LARGE // _PER_DAY))
    for first in range(count, 0, -_PER_DAY):
        history.record(*map(_entry, range(first, first - _PER_DAY, -1)))


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory(prefix="velahome-history-") as folder:
        large_file = Path(folder, "large")
        with History(Path(folder, "small")) as small, History(large_file) as large:
            _fill(small, SMALL)
            _fill(large, LARGE)
            for name, query in _QUERIES.items():
                rounds = [
                    [seconds(partial(query, history)) for history in (small, large)]
                    for _ in range(_ROUNDS)
                ]
                in_small, in_large = map(statistics.median, zip(*rounds, strict=True))
                yield Figure(f"{name}, of {SMALL:,} entries", in_small * 1000, "ms")
                yield Figure(f"{name}, of {LARGE:,} entries", in_large * 1000, "ms")
                yield Figure(f"{name}: large / small", in_large / in_small, "x", at_most=2)
        yield Figure("disk for each entry", large_file.stat().st_size // LARGE, "bytes")
