"""The tools of declared and built-in kinds, with floors and each device's own range."""

import jsonschema
import pytest

import crig
from crig import AC, CONSOLE, LIGHT, QUERY

PUMP, SAFETY = "smart_pump_control", "smart_safety_control"
HOME = """
    floor ground;ground floor;一楼
    floor upstairs;upstairs;楼上
    kind pump;pump;水泵;;Waters the beds.
    field power;;;role=power;;;off|on
    field flow;flow;流量;role=level min=0 max=12 step=0.5;L/min
    field spray;;喷法;;;;mist|jet;fine mist|jet;喷雾|直射
    field pressure;;;min=0 max=9 read_only;bar
    field timer;;;min=0 max=60 optional
    kind soil
    field moisture;;;min=0 max=100 read_only;%
    room greenhouse;greenhouse;温室;ground
    device pump;;;pump
    device soil;;;soil
    device valve;;;valve has=position
    device lock;;;lock
    device light;;;light
    room study;study;书房;upstairs
    device light;;;light
    device lamp;desk lamp;台灯;light has=color
    device radiator;radiator;暖气;ac target_temp_c:5:35:0.5
    device tv;tv;电视;media
    room bedroom;bedroom;卧室;upstairs
    device lamp;;;light
    device ac;;;ac
    device vacuum;;;vacuum
"""


@pytest.fixture
def rig():
    with crig.started() as started:
        started.define(HOME)
        yield started


def tool(rig, name):
    return next(tool for tool in rig.console("tools") if tool["name"] == name)


def properties(rig, name):
    return tool(rig, name)["input_schema"]["properties"]


def lit(rig):
    states = rig.truth().items()
    return {at for at, state in states if "brightness" in state and state["power"] == "on"}


def test_each_kind_that_can_be_set_has_one_valid_tool(rig):
    tools = rig.console("tools")
    kinds = ["light", "ac", "safety", "media", "vacuum", "pump"]
    others = [QUERY, "smart_device_query", "smart_history_query", "smart_automation"]
    assert [tool["name"] for tool in tools] == [f"smart_{kind}_control" for kind in kinds] + others
    for each in tools:
        jsonschema.Draft202012Validator.check_schema(each["input_schema"])


def test_a_declared_kind_is_described_by_its_labels(rig):
    assert tool(rig, PUMP)["description"].startswith("Sets the pump (水泵). Waters the beds.")
    offered = properties(rig, PUMP)
    assert list(offered) == ["room", "floor", "power", "flow", "flow_delta", "spray"]
    assert offered["flow"] == {
        "type": "number",
        "minimum": 0,
        "maximum": 12,
        "description": "The flow (流量) in L/min.",
    }
    assert offered["spray"]["description"] == "The spray (喷法). mist: fine mist, 喷雾. jet: 直射."


def test_a_declared_kind_is_set_on_its_step(rig):
    assert rig.call(PUMP, {"room": "温室", "power": "on", "flow": 3.4})["flow"] == 3.5
    assert rig.call(PUMP, {"room": "greenhouse", "flow_delta": -1})["flow"] == 2.5
    assert rig.truth()["greenhouse.pump"]["flow"] == 2.5


@pytest.mark.parametrize(("field", "code"), [("pressure", "read_only"), ("timer", "lacks_field")])
def test_a_field_that_is_read_only_or_absent_cannot_be_set(rig, field, code):
    result = rig.refusal(PUMP, {"room": "greenhouse", "power": "on", field: 1}, CONSOLE)
    assert (result["code"], result["field"]) == (code, field)
    assert result["allowed"] == ["power", "flow", "flow_delta", "spray"]


def test_the_schema_has_the_widest_range_and_a_refusal_has_the_devices_own(rig):
    target = properties(rig, AC)["target_temp_c"]
    assert (target["type"], target["minimum"], target["maximum"]) == ("number", 5, 35)
    assert rig.call(AC, {"room": "study", "target_temp_c": 7.5})["target_temp_c"] == 7.5
    assert "5 to 35" in rig.refusal(AC, {"room": "study", "target_temp_c": 72})["detail"]
    both = rig.refusal(AC, {"room": "all", "target_temp_c": 10})
    assert (both["code"], both["room"]) == ("out_of_range", "bedroom")
    assert "16 to 30" in both["detail"]


@pytest.mark.parametrize(("asked", "color"), [("red", "red"), ("#0010F0", "blue")])
def test_a_colour_is_a_name_or_a_code(rig, asked, color):
    arguments = {"room": "study", "color": asked}
    jsonschema.validate(arguments, tool(rig, LIGHT)["input_schema"])
    assert rig.call(LIGHT, arguments)["ok"]
    assert rig.truth()["study.lamp"]["color"] == color
    assert rig.refusal(LIGHT, {**arguments, "room": "bedroom"})["code"] == "lacks_field"


def test_the_schema_and_the_tool_refuse_the_same_colours(rig):
    schema = jsonschema.Draft202012Validator(tool(rig, LIGHT)["input_schema"])
    for color in ["mauve", "#12345", "#12345g"]:
        assert not schema.is_valid({"room": "study", "color": color})
        assert rig.refusal(LIGHT, {"room": "study", "color": color})["code"] == "invalid_value"


def test_media_and_vacuum(rig):
    asked = {"room": "study", "playback": "playing", "volume_delta": 10, "track_delta": 1}
    result = rig.call("smart_media_control", asked)
    assert (result["playback"], result["volume"], result["track"]) == ("playing", 40, 2)
    assert rig.call("smart_vacuum_control", {"room": "bedroom", "state": "cleaning"})["changed"]


def test_kinds_that_share_a_tool_merge_their_fields(rig):
    offered = properties(rig, SAFETY)
    assert offered["state"]["enum"] == ["locked", "unlocked", "closed", "open"]
    assert offered["position"]["maximum"] == 100
    assert rig.console("policy confirm kind=valve")[0]["ok"]
    held = rig.call(SAFETY, {"room": "greenhouse", "device": "valve", "position": 40})
    assert rig.console(f"confirm {held['pending']}")[0]["ok"]
    assert rig.truth()["greenhouse.valve"] == {"state": "open", "position": 40}
    assert rig.refusal(SAFETY, {"room": "greenhouse", "state": "open"})["code"] == "which_device"


@pytest.mark.parametrize(
    "place", [{"room": "all", "floor": "upstairs"}, {"floor": "楼上"}, {"room": "upstairs"}]
)
def test_a_floor_limits_a_call_to_its_rooms(rig, place):
    assert rig.call(LIGHT, {**place, "power": "on"})["floor"] == "upstairs"
    assert lit(rig) == {"study.light", "study.lamp", "bedroom.lamp"}
    assert [state["room"] for state in rig.call(QUERY, place)["states"]] == ["study", "bedroom"]


def test_a_wrong_floor_changes_nothing(rig):
    unknown = rig.refusal(LIGHT, {"room": "all", "floor": "attic", "power": "on"})
    assert unknown["supported_floors"] == ["ground", "upstairs"]
    other = rig.refusal(LIGHT, {"room": "study", "floor": "ground", "power": "on"})
    assert other["code"] == "conflicting_arguments"


@pytest.mark.parametrize("place", [{}, {"room": "all"}, {"room": ""}])
def test_a_name_that_fits_one_device_needs_no_room(rig, place):
    assert rig.call(LIGHT, {**place, "device": "台灯", "power": "on"})["room"] == "study"
    assert lit(rig) == {"study.lamp"}
    several = rig.refusal(LIGHT, {**place, "device": "lamp", "power": "off"})
    assert (several["code"], several["devices"]) == ("which_device", ["study.lamp", "bedroom.lamp"])


@pytest.mark.parametrize(
    ("place", "steps", "devices"),
    [
        ({"floor": "upstairs"}, "upstairs.light power=on", 3),
        ({"room": "study"}, "study.light power=on; study.lamp power=on", 2),
        ({"room": "study", "device": "light"}, "study.light power=on", 1),
    ],
)
def test_an_approval_runs_exactly_the_devices_that_were_held(rig, place, steps, devices):
    rig.console("policy confirm kind=light")
    held = rig.call(LIGHT, {**place, "power": "on"})
    assert (held["steps"], lit(rig)) == (steps, set())
    assert rig.console(f"confirm {held['pending']}")[0]["ok"]
    assert len(lit(rig)) == devices


def test_a_plan_has_at_most_64_steps(rig):
    def plan(count):
        return {"command": "plan " + "; ".join(["bedroom.lamp power=on"] * count)}

    assert rig.refusal("smart_automation", plan(65))["code"] == "too_long"
    assert rig.call("smart_automation", plan(64))["ran"] == 64


def test_the_automation_tool_gives_no_command_of_the_owner(rig):
    for command in ["confirm p1", "policy strict", "home_define default", ""]:
        assert rig.refusal("smart_automation", {"command": command})["code"] == "unknown_command"
