"""Declared kinds, floors and a device's own range, in steps, rules, the policy and saves."""

import pytest

from house import call, proposed

GREENHOUSE = """
floor upstairs;;楼上
kind pump;;水泵;;Waters the beds.
field power;;;role=power;;;off|on
field flow;;流量;role=level min=0 max=12 step=0.5;L/min
kind soil
field moisture;;;min=0 max=100 read_only;%
kind hatch;;;safety
field state;;;role=state;;;closed|open
room beds;;;upstairs
device pump;;;pump
device soil;;;soil moisture=50
device hatch;;;hatch
device light;;;light has=color
room loft;;;upstairs
device light;;;light
device radiator;;;ac target_temp_c:5:35:0.5
device meter;;;sensor;energy;kWh
room cellar
device light;;;light
device flood;;;detector;leak
device valve;;;valve has=position state=open
"""


@pytest.fixture
def greenhouse(default_house):
    default_house.boot(storage=True)
    default_house.define(GREENHOUSE)
    return default_house


def lights(house):
    return [house[f"{room}.light.power"] for room in ("beds", "loft", "cellar")]


def test_a_rule_reads_one_declared_kind_and_sets_another(greenhouse):
    assert (
        greenhouse.do("rule beds.soil.moisture<40 beds.pump power=on flow=2.5")["hysteresis"] == 2
    )
    firings = []
    for reading in (40, 39, 41, 39, 42, 39):
        greenhouse.do(f"sim_set beds.soil moisture={reading}")
        firings.append(len(greenhouse.events))
    assert firings == [0, 1, 0, 0, 0, 1]
    assert greenhouse["beds.pump"] == {"power": "on", "flow": 2.5}


def test_a_rule_takes_a_negative_threshold_with_decimals(greenhouse):
    rule = greenhouse.do("rule loft.meter.value<-2.5 beds.pump power=on")
    assert rule["hysteresis"] == 0.125
    greenhouse.do("sim_set loft.meter value=-2.5")
    assert greenhouse["beds.pump.power"] == "off"
    greenhouse.do("sim_set loft.meter value=-2.501")
    assert greenhouse["beds.pump.power"] == "on"


@pytest.mark.parametrize("step", ["beds.soil moisture=5", "cellar.flood state=clear"])
def test_no_step_sets_a_reading(greenhouse, step):
    assert greenhouse.refused(f"plan {step}")["code"] == "no_device_to_set"


@pytest.mark.parametrize("selector", ["kind=pump", "field=flow", "device=beds.pump"])
def test_the_policy_selects_a_declared_kind_also_in_a_scene(greenhouse, selector):
    greenhouse.do("scene water beds.light power=on; beds.pump flow=3", f"policy deny {selector}")
    for line in ("scene water", call("pump", room="beds", flow=3)):
        assert greenhouse.refused(line)["code"] == "denied"


def test_a_declared_safety_kind_needs_approval_even_from_a_timer(greenhouse):
    assert greenhouse.refused("plan beds.hatch state=open")["code"] == "denied"
    greenhouse.do("policy confirm kind=hatch", proposed("timer 5 beds.hatch state=open"))
    greenhouse.do("clock_advance 5")
    assert greenhouse["beds.hatch.state"] == "closed"
    greenhouse.do("confirm p1")
    assert greenhouse["beds.hatch.state"] == "open"


@pytest.mark.parametrize("floor", ["upstairs", "楼上"])
def test_a_floor_in_a_step_stands_for_its_rooms(greenhouse, floor):
    assert greenhouse.do(f"scene up {floor}.light power=on")["steps"] == "upstairs.light power=on"
    greenhouse.do("scene up")
    assert lights(greenhouse) == ["on", "on", "off"]


def test_an_approval_for_a_floor_reaches_no_other_room(greenhouse):
    greenhouse.do("policy confirm")
    greenhouse.refused(call("light", room="all", floor="upstairs", power="on"))
    greenhouse.do("confirm p1")
    assert lights(greenhouse) == ["on", "on", "off"]


def test_the_preference_for_the_fewest_devices_wins(greenhouse):
    places = {"loft": 10, "upstairs": 20, "all": 30}
    greenhouse.do(*(f"remember {place}.light brightness={n}" for place, n in places.items()))
    for room, brightness in {"loft": 10, "beds": 20, "cellar": 30}.items():
        greenhouse.lines(f"smarthome_nl turn on the {room} light")
        assert greenhouse[f"{room}.light.brightness"] == brightness


def test_a_preference_is_held_to_the_range_of_its_device(greenhouse):
    greenhouse.do("remember loft.radiator target_temp_c=5.5", "remember beds.pump flow=1.5")
    assert greenhouse.refused("remember beds.pump flow=13")["code"] == "invalid_preference"


def test_sim_set_sets_any_field_that_a_device_has(greenhouse):
    greenhouse.do("sim_set beds.light color=red", "sim_set cellar.valve position=0")
    assert greenhouse["beds.light.color"] == "red"
    assert greenhouse["cellar.valve"] == {"state": "closed", "position": 0}
    for setting in ("loft.light color=red", "beds.pump flow=12.5", "beds.pump speed=1"):
        assert greenhouse.refused(f"sim_set {setting}")["code"] == "wrong_usage"


def test_a_listing_has_the_steps_as_data_while_the_home_can_run_them(greenhouse):
    steps = "upstairs.light power=on; if cellar.flood.state=clear beds.pump flow=0.5"
    greenhouse.do(f"rule beds.soil.moisture<30 {steps}")
    (rule,) = greenhouse.listed()
    dry = {"room": "beds", "device": "soil", "field": "moisture", "relation": "<", "value": 30}
    clear = {"room": "cellar", "device": "flood", "field": "state", "relation": "="}
    assert rule["condition"] == dry
    assert rule["step_list"] == [
        {"room": "upstairs", "device": "light", "kind": "light", "set": {"power": "on"}},
        {"room": "beds", "device": "pump", "kind": "pump", "set": {"flow": 0.5}}
        | {"if": clear | {"value": "clear"}},
    ]
    greenhouse.do("home_define default")
    (rule,) = greenhouse.listed()
    assert rule["steps"] == steps and not {"step_list", "condition"} & set(rule)


def test_the_layout_and_the_kinds_are_described(greenhouse):
    layout = greenhouse.do("home_layout")
    assert [floor["zh"] for floor in layout["floors"]] == [["楼上"]]
    assert [room.get("floor") for room in layout["rooms"]] == ["upstairs", "upstairs", None]
    devices = {each["id"]: each for room in layout["rooms"] for each in room["devices"]}
    assert devices["radiator"]["ranges"] == {"target_temp_c": {"min": 5, "max": 35, "step": 0.5}}
    assert (devices["meter"]["measures"], devices["meter"]["unit"]) == ("energy", "kWh")
    assert (devices["flood"]["detects"], devices["flood"]["driver"]) == ("leak", "sim")
    assert devices["valve"]["fields"] == ["state", "position"]
    assert [id_ for id_, each in devices.items() if each["guarded"]] == ["hatch", "valve"]

    pump, soil, hatch = (
        kind for kind in greenhouse.do("home_describe")["kinds"] if kind["declared"]
    )
    assert (pump["tool"], soil["tool"], hatch["safety"]) == ("smart_pump_control", "", True)
    flow = {"id": "flow", "role": "level", "min": 0, "max": 12, "step": 0.5, "unit": "L/min"}
    assert flow.items() <= pump["fields"][1].items()


def test_all_of_it_survives_a_restart(greenhouse):
    greenhouse.do(
        "policy deny kind=pump origin=mcp",
        "policy confirm kind=hatch",
        "scene up upstairs.light power=on; loft.radiator target_temp_c=5.5",
        "rule beds.soil.moisture<40 hysteresis=7.5 beds.pump power=on flow=2.5",
    )
    shown = ("home_describe", "home_layout", "policy", "automations")
    before = [greenhouse.do(line) for line in shown]
    greenhouse.boot(storage=True)
    assert [greenhouse.do(line) for line in shown] == before
    greenhouse.do("scene up", "sim_set beds.soil moisture=10")
    assert (greenhouse["loft.radiator.target_temp_c"], greenhouse["beds.pump.flow"]) == (5.5, 2.5)
    assert greenhouse.refused(call("pump", "mcp", room="beds", power="off"))["code"] == "denied"
