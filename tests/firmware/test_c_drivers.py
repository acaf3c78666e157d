"""A kind and a driver that were registered from C, with devices that answer as real ones do."""

import json

import pytest

import crig
from crig import LIGHT

KILN = "smart_kiln_control"
STUDIO = """
room studio;;工作室
device kiln;;;kiln driver=scripted_real
device light;;;light driver=scripted_real
device fan;;;fan
room shed
device light;;;light driver=scripted_real
device lock;;;lock driver=scripted_real
"""


@pytest.fixture
def rig():
    with crig.started() as started:
        started.define(STUDIO)
        yield started


def fire(rig, **arguments):
    return rig.call(KILN, {"room": "studio", **arguments})


def outcomes(rig):
    return [entry["outcome"] for entry in rig.audit() if "device" in entry]


def test_the_kind_has_a_tool_with_a_schema_and_validation(rig):
    (tool,) = (tool for tool in rig.console("tools") if tool["name"] == KILN)
    properties = tool["input_schema"]["properties"]
    assert (properties["heat"]["minimum"], properties["heat"]["maximum"]) == (0, 10)
    assert "inside" not in properties
    assert rig.refusal(KILN, {"room": "studio", "inside": 900})["code"] == "read_only"
    assert fire(rig, power="on", heat=2.3)["heat"] == 2.25
    assert rig.truth()["studio.kiln"] == {"power": "on", "heat": 2.25, "inside": 0}
    assert (outcomes(rig), rig.writes("studio.kiln")) == (["changed"], 1)


def test_the_policy_and_both_languages_know_the_kind(rig):
    for sentence, power in [("turn on the kiln", "on"), ("关闭工作室的窑", "off")]:
        rig.console(f"smarthome_nl {sentence}")
        assert rig.truth()["studio.kiln"]["power"] == power
    assert rig.console("policy deny kind=kiln field=heat")[0]["ok"]
    assert fire(rig, heat=5)["code"] == "denied"
    assert rig.writes("studio.kiln") == 2


def test_both_are_described_and_outlast_a_new_definition(rig):
    rig.define("room yard\ndevice kiln;;;kiln driver=scripted")
    (described,) = rig.console("home_describe")
    assert "scripted_real" in described["drivers"]
    assert [kind["tool"] for kind in described["kinds"] if kind["id"] == "kiln"] == [KILN]
    assert rig.call(KILN, {"room": "yard", "power": "on"})["changed"]


def test_a_driver_can_refuse_its_options(rig):
    rig.console("home_define begin")
    rig.console("home_define room yard")
    (answer,) = rig.console("home_define device kiln;;;kiln driver=scripted;;;pin=3")
    assert (answer["key"], answer["detail"]) == ("driver", "The scripted driver takes no options.")
    assert rig.console("home_define device kiln;;;kiln driver=scripted")[0]["ok"]


def test_a_refusal_carries_the_reason_of_the_device(rig):
    before = rig.truth()
    rig.script("studio.kiln", "r")
    result = fire(rig, power="on")
    assert result["code"] == "device_refused" and 'the "lid" is open' in result.values()
    assert (rig.truth(), outcomes(rig)) == (before, ["rejected"])


def test_a_write_under_way_is_confirmed_once_when_the_device_reports_it(rig):
    rig.script("studio.kiln", "u")
    assert fire(rig, power="on")["code"] == "not_confirmed"
    rig.report("studio.kiln", "inside=20")
    assert rig.tick(1) == [] and outcomes(rig) == ["unconfirmed"]
    rig.report("studio.kiln", "finished")
    assert len(rig.tick(1)) == 1 and rig.tick(1) == []
    confirmed = rig.audit()[-1]
    assert (confirmed["outcome"], confirmed["cause"]) == ("confirmed", "model")
    assert confirmed["after"]["power"] == "on"


@pytest.mark.parametrize("news", ["finished", "power=on"], ids=["whole", "in part"])
@pytest.mark.parametrize("then", ["tick 200", "console home_state"])
def test_a_late_report_is_still_the_doing_of_whoever_asked(rig, news, then):
    rig.console("rule studio.kiln.power=on studio.fan power=on")
    rig.console("policy deny kind=fan cause=model")
    rig.script("studio.kiln", "u")
    fire(rig, power="on", heat=5)
    rig.tick(1)
    rig.report("studio.kiln", news)
    (fired,) = (each for each in map(json.loads, rig.send(then)) if each.get("event") == "rule")
    assert fired["result"]["code"] == "denied" and rig.truth()["studio.fan"]["power"] == "off"


@pytest.mark.parametrize("writes", ["n", "r", "u"])
def test_a_real_device_that_fails_is_left_behind_and_the_others_go_on(rig, writes):
    rig.script("studio.light", writes)
    assert rig.call(LIGHT, {"room": "all", "power": "on"})["ok"] is False
    assert [rig.truth()[f"{room}.light"]["power"] for room in ("studio", "shed")] == ["off", "on"]


def test_a_plan_that_fails_calls_off_a_write_that_is_under_way(rig):
    before = rig.truth()
    rig.script("studio.kiln", "uy")
    rig.script("studio.fan", "r")
    (result,) = rig.console("plan studio.kiln power=on; studio.fan power=on")
    assert result["not_undone"] == [{"room": "studio", "device": "kiln"}]
    rig.report("studio.kiln", "finished")
    assert rig.truth() == before and rig.tick(1) == []


def test_a_failed_plan_never_puts_back_a_safety_device(rig):
    rig.report("shed.lock", "state=unlocked")
    rig.console("policy confirm kind=lock")
    rig.script("studio.kiln", "r")
    (held,) = rig.console("plan shed.lock state=locked; studio.kiln power=on")
    (result,) = rig.console(f"confirm {held['pending']}")
    assert result["not_undone"] == [{"room": "shed", "device": "lock"}]
    assert (rig.truth()["shed.lock"]["state"], rig.writes("shed.lock")) == ("locked", 1)


def test_a_report_that_nobody_asked_for_is_seen_and_sets_off_rules(rig):
    rig.console("rule studio.kiln.inside>900 studio.fan power=on")
    rig.report("studio.kiln", "inside=900")
    assert rig.tick() == []
    rig.report("studio.kiln", "inside=1500.5")  # past its range, as a real reading may be
    (event,) = rig.tick()
    assert event["result"]["changed"] and rig.truth()["studio.fan"]["power"] == "on"
    assert rig.call(crig.QUERY, {"room": "studio"})["state"]["kiln"]["inside"] == 1500.5
    assert rig.writes("studio.kiln") == 0


def test_an_amount_is_not_added_to_a_value_that_was_never_reported(rig):
    rig.report("shed.light", "silent")
    rig.report("shed.light", "power=on")
    assert rig.call(LIGHT, {"room": "shed", "brightness_delta": 10})["ok"] is False
    assert rig.writes("shed.light") == 0


def test_a_reset_leaves_real_devices_as_they_are(rig):
    fire(rig, power="on")
    rig.console("plan studio.fan power=on")
    rig.console("home_reset")
    assert [rig.truth()[f"studio.{name}"]["power"] for name in ("kiln", "fan")] == ["on", "off"]
