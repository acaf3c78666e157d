"""A home of 200 devices lives through changes of clocks, and through kills of guest and host.

The turns of its timers are worked out here with zoneinfo, and compared with its history.
"""

import json
import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from support import eventually, needs
from velahome.errors import EnvironmentFailure
from velahome.history import History
from velahome.history.entries import seconds_of
from velahome.resources import NATIVE
from velahome.targets.storage import claimed

ZONE = ZoneInfo("America/New_York")
HOUR = 3600
SLACK = 25  # seconds: real time passes on the guest's clock too
PERIOD = 6 * HOUR
DAYS = {"daily": range(7), "weekdays": range(5), "weekends": (5, 6), "mon,thu": (0, 3)}

# Each timer has a room of its own. 01:30 comes twice on one night, and 02:30 not at all on another.
TIMERS = {
    f"room{hour}": (hour, 30, "daily" if hour < 12 else list(DAYS)[hour % 4]) for hour in range(24)
}
SETUP = [
    *(
        f"timer at {hour:02}:{minute} {days} {room}.light power=on for 30s"
        for room, (hour, minute, days) in TIMERS.items()
    ),
    f"timer every {PERIOD} room30.light power=on",
    "rule room31.presence.occupied=yes room31.light power=on",
]


def write_home(path):
    devices = dict.fromkeys(("light", "fan", "curtain", "presence"))
    devices["meter"] = {"kind": "sensor", "measures": "energy", "unit": "kWh"}
    home = {
        "version": 1,
        "location": {"timezone": ZONE.key, "latitude": 40.7, "longitude": -74.0},
        "rooms": {f"room{n}": {"devices": devices} for n in range(40)},
    }
    path.write_text(json.dumps(home))
    return path


class Host:
    def __init__(self, home, storage):
        self._command = [sys.executable, Path(__file__).with_name("year_host.py"), home, storage]
        self._storage = storage
        self._start()

    def _start(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(self._command, text=True, **pipes)

    def begin(self, line):
        print(line, file=self._process.stdin, flush=True)

    def answer(self):
        return json.loads(self._process.stdout.readline())

    def send(self, line):
        self.begin(line)
        printed = self.answer()
        (result,) = [item for item in printed if "event" not in item]
        assert result["ok"], (line, result)
        return result

    def guest(self):
        children = [needs("pgrep"), "-P", str(self._process.pid), "-f", NATIVE]
        return int(subprocess.run(children, capture_output=True, check=True).stdout)

    def kill_guest(self, guest):
        os.kill(guest, signal.SIGKILL)
        if self.answer() is not None:  # the command was done before the kill
            self.begin("home_version")
            assert self.answer() is None

    def kill_itself(self):
        self.close()
        eventually(self._is_storage_free)
        self._start()

    def _is_storage_free(self):
        try:
            with claimed(self._storage):
                return True
        except EnvironmentFailure:
            return False

    def close(self):
        with self._process:
            self._process.kill()


@dataclass
class Outage:
    start: float  # of the command that was cut short
    reach: float  # the latest time to which that command may have come
    end: float


class Life:
    """Drives the home, and notes what was acknowledged and when it was down."""

    def __init__(self, host, start):
        self.host, self.start = host, start
        self.chance, self.steps = random.Random(start), random.Random(0)
        self.outages, self.readings = [], 0
        self._set_clock(start)
        for line in SETUP:
            host.send(line)

    def _set_clock(self, moment):
        self.host.send(f"clock_set {datetime.fromtimestamp(moment, ZONE).isoformat()}")

    def now(self):
        return seconds_of(self.host.send("clock"))

    def live_until(self, moment):
        while (left := moment - self.now()) >= 1:
            self.host.send(f"clock_advance {min(int(left), self.steps.randint(1, 24 * HOUR))}")
            self.readings += 1
            self.host.send(f"sim_set room32.meter value={self.readings}")
            for occupied in ("yes", "no"):
                self.host.send(f"sim_set room31.presence occupied={occupied}")

    def suffer_a_kill(self):
        """Kills at a random point of two hours, which take about as long as the two before."""
        began = time.monotonic()
        self.host.send(f"clock_advance {2 * HOUR}")
        usual = time.monotonic() - began
        start, guest = self.now(), self.host.guest()
        self.host.begin(f"clock_advance {2 * HOUR}")
        time.sleep(self.chance.random() * usual)
        if self.chance.random() < 0.5:
            self.host.kill_guest(guest)
        else:
            self.host.kill_itself()
        reach = start + 2 * HOUR + SLACK
        # It ends half way through a minute, so that no turn is just about an hour late.
        end = (reach // 60 + self.chance.randint(1, 180)) * 60 + 30
        self.outages.append(Outage(start, reach, end))
        self._set_clock(end)

    def allowed_firings(self, turn):
        """How often the manual lets a turn appear in the history, and the time of that."""
        for outage in self.outages:
            if outage.start < turn <= outage.reach:
                return {0, 1}, (turn, outage.end)
            if outage.reach < turn <= outage.end:
                return {int(outage.end - turn <= HOUR)}, (outage.end,)
        return {1}, (turn,)


def turns(hour, minute, days, start, end):
    day = datetime.fromtimestamp(start, ZONE).replace(hour=hour, minute=minute, second=0)
    while (turn := day.timestamp()) <= end:
        if turn > start and day.weekday() in DAYS[days]:
            yield turn
        day += timedelta(days=1)


def firings(history, room, origin):
    entries = history.query(room=room, device="light", origin=origin, limit=10**6)
    return [seconds_of(entry) for entry in entries if entry["after"]["power"] == "on"]


def check_schedules(life, history, end):
    tally = Counter()
    for room, schedule in TIMERS.items():
        unexplained = firings(history, room, "timer")
        for turn in turns(*schedule, life.start, end):
            counts, times = life.allowed_firings(turn)
            fired = [at for at in unexplained if any(0 <= at - due <= SLACK for due in times)]
            assert len(fired) in counts, (room, datetime.fromtimestamp(turn, ZONE), fired)
            unexplained = [at for at in unexplained if at not in fired]
            tally[f"{len(fired)} of {sorted(counts)} allowed"] += 1
        assert unexplained == [], room
    return tally


def check_period(life, history, end):
    times = [life.start, *firings(history, "room30", "timer")]
    for earlier, later in pairwise(times):
        was_down = any(each.start < later and earlier < each.end for each in life.outages)
        assert later - earlier >= PERIOD - SLACK
        assert later - earlier <= PERIOD + SLACK or was_down
    assert end - times[-1] <= PERIOD + SLACK


def check_acknowledged(life, history):
    readings = history.query(room="room32", device="meter", limit=10**6)
    assert [entry["after"]["value"] for entry in readings] == [*range(1, life.readings + 1)]
    assert len(firings(history, "room31", "rule")) == life.readings
    gaps = [entry for entry in history.query(limit=10**6) if entry["event"] == "gap"]
    assert ["since" in gap for gap in gaps] == [True] * len(life.outages)


YEAR = pytest.mark.skipif(
    not os.environ.get("VELAHOME_TEST_YEAR"), reason="opt-in: set VELAHOME_TEST_YEAR=1"
)


@pytest.mark.parametrize(
    ("first_day", "days", "kills"),
    [
        pytest.param(date(2027, 3, 12), 4, 3, id="spring"),
        pytest.param(date(2027, 11, 5), 4, 3, id="autumn"),
        pytest.param(date(2027, 1, 1), 365, 100, id="year", marks=YEAR),
    ],
)
def test_no_firing_is_missed_or_doubled_and_no_history_is_lost(tmp_path, first_day, days, kills):
    start = datetime(*first_day.timetuple()[:3], tzinfo=ZONE).timestamp()
    storage = tmp_path / "storage"
    host = Host(write_home(tmp_path / "home.yaml"), storage)
    try:
        life = Life(host, start)
        for hours in sorted(life.chance.uniform(0, 24 * (days - 1)) for _ in range(kills)):
            life.live_until(start + hours * HOUR)
            life.suffer_a_kill()
        life.live_until(start + days * 24 * HOUR)
        end = life.now()
    finally:
        host.close()
    with History.in_storage(storage) as history:
        print("turns that fired:", dict(check_schedules(life, history, end)))
        check_period(life, history, end)
        check_acknowledged(life, history)
