"""What every port must do with storage and with time. `boot()` gives a Session to enter."""

import json
import os
import re
import signal
import time

import pytest

from support import eventually
from velahome.errors import TargetExited

HOME = [
    "home_define begin",
    "home_define room study;study;书房",
    "home_define device light;;;light",
    "home_define device sensors;;;sensors",
    "home_define device ac;;;ac",
    "home_define device front_lock;;;lock",
    "home_define end",
]
KEPT = [
    "policy confirm kind=lock",
    "rule study.temperature_c>28 study.ac power=on",
    "remember study.ac target_temp_c=24",
    "timer 10m study.light power=off",
    # With these, a save is longer than a page of flash.
    *(f"scene s{n}x " + "; ".join(["study.light brightness=1"] * 7) for n in range(5)),
]
TIMER = "timer 1s kitchen.light power=on"


def do(session, *lines):
    for line in lines:
        reply = session.send(line)
        assert reply.refusal is None, reply
    return reply.results[0]


def notice(console):
    """The next one, with nothing typed meanwhile."""
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        for line in console.unasked_lines(0.05):
            return json.loads(line)
    pytest.fail("no notice came")


def kept(session):
    listings = ("home_layout", "tools", "policy", "scenes", "rules", "memory")
    (timer,) = do(session, "timers")["timers"]
    assert 500 < timer.pop("in_s") <= 600
    return [timer, *(session.send(line).results for line in listings)]


def kill(session):
    os.killpg(session._console.channel.pid, signal.SIGKILL)
    with pytest.raises(TargetExited):
        session.send("help")


def check_what_survives(boot, killed):
    with boot() as first:
        do(first, *HOME)
        fresh = first.state()
        do(first, *KEPT, "plan study.light power=on")
        first.send('mcp_call smart_safety_control {"room":"study","state":"unlocked"}')
        assert do(first, "pending")["pending"]
        assert first.state() != fresh
        before = kept(first)
        if killed:
            kill(first)
    with boot() as second:
        assert kept(second) == before
        assert second.state() == fresh
        assert do(second, "pending")["pending"] == []


def check_a_timer_goes_on_from_where_it_was(boot):
    with boot() as first:
        do(first, "timer 10m kitchen.light power=on", "clock_advance 100")
    with boot() as second:
        assert 400 < do(second, "timers")["timers"][0]["in_s"] <= 500


def check_a_failed_save_is_reported(session, folder):
    for slot in ("save0.txt", "save1.txt"):
        (folder / slot).mkdir()  # unlike a mode, this stops root too
    reply = session.send("scene dark kitchen.light power=off")
    assert reply.results[0]["saved"] is False and "cannot save" in reply.warnings[0]
    assert "cannot save" in do(session, "storage")["problem"]


def check_timers_and_rules_fire_unprompted(session):
    do(session, "rule kitchen.light.power=on bedroom.light brightness=7", TIMER)
    assert [notice(session._console)["event"] for _ in range(2)] == ["timer", "rule"]
    assert session.state()["bedroom"]["light"]["brightness"] == 7


def check_a_half_typed_line_is_unharmed(session, folder):
    """The save in `folder` tells when the timer has fired, as the console may not."""

    def generation():
        found = [0]
        for path in folder.iterdir():
            with path.open("rb") as file:
                found += map(int, re.findall(rb"velahome \d+ (\d+)\n", file.read(1 << 19)))
        return max(found)

    console, fired = session._console, generation() + 2
    do(session, TIMER)
    console.channel.write(b"home_version half")
    eventually(lambda: generation() == fired)
    console.channel.write(b"-typed\n")
    console.wait_for_prompt(10)
    assert '"echo":"half-typed"' in console.tail()
    assert [entry["origin"] for entry in session.audit().entries].count("timer") == 1
