"""Driver, report, undo and audit, over devices that fail in scripted ways."""

import json
import random

import pytest

import crig
from crig import AC, CONSOLE, LIGHT, QUERY, REFUSED, ROOMS

AUDIT_CAPACITY = 2048
UNREACHABLE = {"error": "device unreachable", "code": "device_unreachable"}
UNCONFIRMED = {"error": "accepted, not confirmed", "code": "not_confirmed"}
KITCHEN_LIGHT = {"room": "kitchen", "device": "light"}


@pytest.fixture
def rig():
    with crig.started() as started:
        yield started


def switch_on(rig, room):
    return rig.call(LIGHT, {"room": room, "power": "on", "brightness": 7})


def story(rig):
    return [f"{entry['room']} {entry['outcome']}" for entry in rig.audit()]


@pytest.mark.parametrize(
    ("writes", "error", "outcomes"),
    [
        pytest.param("n", UNREACHABLE, ["failed"], id="not reached"),
        pytest.param("ly", UNREACHABLE, ["failed", "undone"], id="acknowledgement lost"),
        pytest.param("i", UNCONFIRMED, ["unconfirmed"], id="write ignored"),
        pytest.param("py", UNCONFIRMED, ["unconfirmed", "undone"], id="half applied"),
    ],
)
def test_a_failed_write_is_named_and_leaves_no_change(rig, writes, error, outcomes):
    before = rig.truth()
    rig.script("kitchen.light", writes)
    result = switch_on(rig, "kitchen")
    undone = {"undone": [KITCHEN_LIGHT]} if "undone" in outcomes else {}
    assert result == {"ok": False, **error, **KITCHEN_LIGHT, **undone}
    assert rig.truth() == before
    assert story(rig) == [f"kitchen {outcome}" for outcome in outcomes]


def test_a_silent_device_is_not_written_until_it_reports_again(rig):
    rig.report("kitchen.light", "silent")
    assert switch_on(rig, "kitchen") == {"ok": False, **UNREACHABLE, **KITCHEN_LIGHT}
    assert (story(rig), rig.writes("kitchen.light")) == (["kitchen failed"], 0)
    rig.report("kitchen.light", "finished")
    assert switch_on(rig, "kitchen")["changed"]


@pytest.mark.parametrize("writes", ["s", "x"])
def test_a_device_that_falls_silent_after_a_write_is_not_undone(rig, writes):
    rig.script("kitchen.light", writes)
    assert switch_on(rig, "kitchen")["not_undone"] == [KITCHEN_LIGHT]
    assert not any("after" in entry for entry in rig.audit())


@pytest.mark.parametrize(("writes", "outcome"), [("n", "failed"), ("r", "rejected")])
def test_a_failure_in_the_last_room_puts_back_the_others(rig, writes, outcome):
    before = rig.truth()
    rig.script("kitchen.light", writes)
    assert "not_undone" not in switch_on(rig, "all")
    assert rig.truth() == before
    assert story(rig) == [
        "living_room changed",
        "bedroom changed",
        f"kitchen {outcome}",
        "living_room undone",
        "bedroom undone",
    ]
    assert {entry["call"] for entry in rig.audit()} == {1}


@pytest.mark.parametrize("writes", ["yn", "yi", "yr", "yu"])
def test_what_will_not_go_back_is_listed(rig, writes):
    expected = rig.truth()
    expected["living_room.light"].update(power="on", brightness=7)
    rig.script("living_room.light", writes)
    rig.report("kitchen.light", "silent")
    assert switch_on(rig, "all")["not_undone"] == [{"room": "living_room", "device": "light"}]
    assert rig.truth() == expected


def test_undo_reaches_the_start_of_the_transaction_and_no_further(rig):
    assert switch_on(rig, "living_room")["ok"]
    before = rig.truth()
    rig.script("kitchen.ac", "n")
    rig.send("begin")
    for level in (10, 20):
        assert rig.call(LIGHT, {"room": "bedroom", "brightness": level})["changed"]
    assert rig.call(AC, {"room": "kitchen", "power": "on"})["error"] == UNREACHABLE["error"]
    rig.send("end")
    assert rig.truth() == before


def test_under_any_faults_no_change_goes_unreported(rig):
    rng, boot, endings = random.Random(4), rig.truth(), set()
    for _ in range(600):
        rig.send("boot")
        scripts = {room: "".join(rng.choices("yyyyyyyyniprulsx", k=4)) for room in ROOMS}
        for room, writes in scripts.items():
            rig.script(f"{room}.light", writes)
        result = switch_on(rig, "all")
        for room in ROOMS:
            rig.report(f"{room}.light", "finished")
        moved = {at: state for at, state in rig.truth().items() if state != boot[at]}
        if result["ok"]:
            assert [(s["power"], s["brightness"]) for s in moved.values()] == [("on", 7)] * 3
        else:
            listed = {f"{place['room']}.light" for place in result.get("not_undone", [])}
            assert set(moved) <= listed, scripts
        endings.add((result.get("error"), "not_undone" in result))
    assert len(endings) == 7  # success, and each of three errors with and without damage


def test_a_small_buffer_still_tells_of_damage(rig):
    boot, told = rig.truth(), 0
    for size in range(1, 257):
        rig.send("boot")
        rig.script("kitchen.light", "s")
        status, text = rig.raw(LIGHT, {"room": "kitchen", "power": "on"}, size=size)
        result = json.loads(text or "{}")
        admitted = bool(result.get("changed") or result.get("not_undone"))
        assert (status, admitted) == (REFUSED, rig.truth() != boot)
        told += admitted
    assert told > 200


def test_a_query_marks_what_it_cannot_reach(rig):
    rig.report("bedroom.light", "silent")
    rig.report("bedroom.sensors", "silent")
    assert rig.call(QUERY, {"room": "bedroom"})["state"] == {
        "room": "bedroom",
        "light": "unavailable",
        "sensors": "unavailable",
        "ac": rig.truth()["bedroom.ac"],
    }


def test_the_audit_holds_the_call_and_both_states(rig):
    arguments = {"room": "bedroom", "target_temp_delta": -2}
    before = rig.truth()["bedroom.ac"]
    rig.call(AC, arguments)
    rig.call(AC, {"room": "bedroom", "power": "on"}, CONSOLE)
    first, second = rig.audit()
    assert first == {
        "seq": 1,
        "call": 1,
        "origin": "model",
        "tool": AC,
        "input": arguments,
        "room": "bedroom",
        "device": "ac",
        "before": before,
        "after": {**before, "target_temp_c": 23},
        "outcome": "changed",
        "cause": "model",
    }
    assert (second["origin"], second["outcome"]) == ("console", "unchanged")


@pytest.mark.parametrize("calls", [AUDIT_CAPACITY, AUDIT_CAPACITY + 1, AUDIT_CAPACITY + 68])
def test_a_full_audit_keeps_the_newest_and_counts_the_rest(rig, calls):
    for number in range(1, calls + 1):
        rig.call(LIGHT, {"room": "kitchen", "color_temp_k": 1800 + number}, CONSOLE)
    lost = calls - AUDIT_CAPACITY
    for since in (0, max(lost - 1, 0), lost, lost + 1, calls, 999_999_999):
        kept = [(entry["seq"], entry["after"]["color_temp_k"]) for entry in rig.audit(since)]
        assert kept == [(seq, 1800 + seq) for seq in range(max(lost, since) + 1, calls + 1)]
        assert rig.audit_summary(since) == {
            "ok": True,
            "last_seq": calls,
            "overflowed": since < lost,
            "dropped": max(lost - since, 0),
        }


@pytest.mark.parametrize("ending", ['"}', ""], ids=["valid", "malformed"])
def test_a_long_input_is_audited_as_a_marked_prefix(rig, ending):
    for padding in range(4):
        arguments = '{"room":"' + "x" * padding + "灯😀" * 60 + ending
        rig.refusal(LIGHT, arguments)
        entry = rig.audit()[-1]
        assert entry["input_cut"] is True
        assert len(entry["input"]) > 20 and arguments.startswith(entry["input"])


@pytest.mark.parametrize(
    ("denied", "setting"), [("state", "position=40"), ("position", "state=open")]
)
def test_a_rule_on_either_field_of_a_valve_binds_the_other(rig, denied, setting):
    rig.define("room yard\ndevice valve;;;valve has=position")
    before = rig.truth()
    rig.console("policy confirm kind=valve")
    (held,) = rig.console(f"plan yard.valve {setting}")
    rig.console(f"policy deny field={denied}")
    for line in (f"confirm {held['pending']}", f"plan yard.valve {setting}"):
        assert rig.console(line)[0]["code"] == "denied"
    assert rig.truth() == before
