"""Runs `serve` unattended while timers fire every second, and counts the firings in its log."""

import re
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from velahome.bench.measure import Figure
from velahome.bench.service_process import ProcessTree, serving

_TIMERS = [  # each one undoes another, so every firing changes a device
    "timer every 1s kitchen.light power=on",
    "timer every 1s kitchen.light power=off",
    "timer every 1s bedroom.light power=on brightness=20",
    "timer every 1s bedroom.light brightness=80",
]
_RATE = "policy rate 1000"  # the usual limit on writes a minute is lower than what they make
_FIRING = re.compile(r"timer t\d+ fired: done$", re.MULTILINE)
_WARM_UP = 0.25  # the part of the run in which caches may still fill
_QUIET = 0.4  # seconds without a firing, which show that a round of the timers is over


def _firings(service: ProcessTree) -> int:
    return len(_FIRING.findall(service.log.read_text()))


def _after_next_round(service: ProcessTree) -> tuple[float, int]:
    """When the timers next fired, and the firings up to then. It gives up after a few seconds."""
    size, changed_at = service.log.stat().st_size, None
    deadline = time.monotonic() + 5
    while (now := time.monotonic()) < deadline:
        if service.log.stat().st_size != size:
            size, changed_at = service.log.stat().st_size, now
        if changed_at and now - changed_at > _QUIET:
            break
        time.sleep(0.01)
    return changed_at or now, _firings(service)


def measure(target: str, minutes: float) -> Iterator[Figure]:
    lines = [_RATE, *_TIMERS]
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), target, lines) as service:
        start, before = _after_next_round(service)
        time.sleep(60 * minutes * _WARM_UP)
        early = service.megabytes
        time.sleep(60 * minutes * (1 - _WARM_UP))
        end, after = _after_next_round(service)
        late = service.megabytes
    due = round(end - start) * len(_TIMERS)
    yield Figure(f"firings due in {minutes:g} minutes", due, "")
    yield Figure("firings missed or doubled", abs(due - (after - before)), "", at_most=0)
    yield Figure("resident memory after a quarter of the time", early, "MB")
    yield Figure("resident memory at the end", late, "MB")
    yield Figure("resident memory, ratio", late / early, "×", at_most=1.03)
