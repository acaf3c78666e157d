"""The `automations` of a home file: it owns them, and loading it again replaces exactly those."""

import json

import pytest

from support import cli
from velahome import Session, TargetOptions, choose, homes
from velahome.errors import InputError

LAYOUT = """\
version: 1
location: {timezone: America/New_York, latitude: 40.7, longitude: -74.0}
floors:
  upstairs: {zh: 楼上}
kinds:
  pump:
    fields:
      power: {choices: [off, on], role: power}
rooms:
  greenhouse:
    floor: upstairs
    devices:
      pump:
      lamp: {kind: light, has: color}
      flood: {kind: detector, detects: leak}
      valve: {boot: {state: open}}
policy:
  rules:
    - allow: {kind: valve, to: closed}
    - confirm: {kind: valve}
    - allow: {kind: pump, to: off}
automations:
"""
LEAK = "rule greenhouse.flood.state=detected greenhouse.valve state=closed; notify A leak!"
WATER = "timer every 10m scene water"
SCENE = "scene water greenhouse.pump power=on"


def write(folder, *lines):
    path = folder / "home.yaml"
    path.write_text(LAYOUT + "".join(f"  - {line}\n" for line in lines), "utf-8")
    return path


def booted(folder, *lines, storage=None):
    return Session(choose(TargetOptions("native", home=write(folder, *lines), storage=storage)))


def listed(session):
    return {item["id"]: item for item in session.send("automations").results[0]["automations"]}


def events(reply):
    return [item["event"] for item in reply.json if "event" in item]


def test_a_leak_closes_the_valve_unasked(tmp_path):
    with booted(tmp_path, LEAK) as session:
        assert events(session.send("sim_set greenhouse.flood state=detected")) == ["rule", "notify"]
        assert session.state()["greenhouse"]["valve"]["state"] == "closed"


def test_loading_again_replaces_the_files_own_and_nothing_else(tmp_path):
    with booted(tmp_path, WATER, SCENE, LEAK, "timer 1h all.light power=on") as session:
        assert {(item["by"], item["best_effort"]) for item in listed(session).values()} == {
            ("home", True)
        }
        session.send("scene mine all.light power=on")
        session.send("clock_advance 240")
        changed = write(tmp_path, WATER, SCENE, "scene mine all.light power=off")
        homes.define(homes.load(changed), session.send)
        items = listed(session)
        assert sorted(items) == ["s1", "s2", "t1"]
        assert items["t1"]["in_s"] <= 360
        assert (items["s2"]["by"], items["s2"]["steps"]) == ("console", "greenhouse.lamp power=on")


def test_a_rule_that_has_fired_does_not_fire_again_for_a_reload(tmp_path):
    rule = "rule greenhouse.pump.power=off notify The pump is off"
    with booted(tmp_path, rule) as session, session.subscribe() as notices:
        homes.define(session.home, session.send)
        session.send("plan notify reloaded")
        assert notices.get(timeout=5).get("text") == "reloaded"


def test_storage_doubles_nothing_and_keeps_a_timers_rhythm(tmp_path):
    lines, storage = (WATER, WATER, SCENE, LEAK), tmp_path / "storage"
    with booted(tmp_path, *lines, storage=storage) as session:
        session.send("clock_advance 240")
        session.send("timer 1h all.light power=on")
    with booted(tmp_path, *lines, storage=storage) as session:
        items = listed(session)
        assert sorted(items) == ["r1", "s1", "t1", "t2", "t3"]
        assert items["t1"]["in_s"] <= 360
    with booted(tmp_path, storage=storage) as session:
        assert list(listed(session)) == ["t3"]


def test_a_reset_keeps_only_the_files_own(tmp_path):
    with booted(tmp_path, SCENE, "remember greenhouse.lamp brightness=30") as session:
        session.send("scene mine all.light power=on")
        session.send("home_reset")
        assert sorted(listed(session)) == ["m1", "s1"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plan all.light power=on", "scene, timer, rule or remember"),
        ("policy clear", "scene, timer, rule or remember"),
        ("scene water", "kitchen.light power=on"),
        ("timer 5 scene nothing", "a scene that exists"),
        ("timer soon all.light power=on", "invalid time"),
        ("{scene: x}", "one console line"),
    ],
)
def test_a_bad_line_is_an_error_at_its_place(tmp_path, line, cause):
    with pytest.raises(InputError, match=cause) as raised, booted(tmp_path, SCENE, line):
        pass
    assert f"home.yaml:{len(LAYOUT.splitlines()) + 2}" in str(raised.value)


def test_a_run_that_uses_all_of_this_verifies_and_reruns(tmp_path):
    def proposed(command):
        return f"mcp_call smart_automation {json.dumps({'command': command})}"

    held = {"calls": {"outcome": "held"}}
    steps = [
        ("home_announce on", {}),
        ("sim_set greenhouse.flood state=detected", {"json": {"event": "notify"}}),
        (proposed("plan scene water; notify watered"), {"state": {"greenhouse.pump.power": "on"}}),
        (proposed("plan greenhouse.valve state=open"), held),
        ("clock_advance 601", {"calls": {"outcome": "lapsed"}}),
        ("plan notify opening; scene water; greenhouse.valve state=open", held),
        ("confirm p2", {"json": {"event": "settled"}}),
        ("undo", {"transition": {"greenhouse.valve.state": "open -> closed"}}),
        ("sim_fault greenhouse.pump offline", {}),
        ("plan best_effort scene water; all.light power=on", {"json": {"ok": False}}),
        ("undo", {"transition": {"greenhouse.lamp.power": "on -> off"}}),
    ]
    write(tmp_path, WATER, SCENE, LEAK)
    steps = [{"send": line, **({"expect": expect} if expect else {})} for line, expect in steps]
    scenario = tmp_path / "case.yaml"
    scenario.write_text(json.dumps({"version": 1, "home": "home.yaml", "steps": steps}))
    cli("run", "--target", "native", scenario, "--out", tmp_path / "out")
    cli("verify", tmp_path / "out", "--rerun", "--target", "native")
