"""Steps that last for a time, and conditions that must hold for one."""

import pytest

from house import EVERY_KIND, proposed

KETTLE = "kitchen.kettle.power"
RULE = "rule bedroom.temperature_c>28"


@pytest.fixture
def home(default_house):
    default_house.boot(storage=True)
    default_house.define(EVERY_KIND)
    return default_house


def test_step_puts_its_fields_back(home):
    before = home["bedroom.light"]
    home.do("scene flash bedroom.light power=on brightness=5 for 120")
    (scene,) = home.listed("scenes")
    assert (scene["steps"][-6:], scene["step_list"][0]["for_s"]) == ("for 2m", 120)
    home.do("scene flash", "clock_advance 119")
    assert home["bedroom.light.brightness"] == 5
    home.do("clock_advance 1")
    assert (home["bedroom.light"], home.ids("timers")) == (before, [])


def test_second_step_extends_the_first(home):
    home.do("plan kitchen.kettle power=on for 30s", "clock_advance 20")
    home.do("plan kitchen.kettle power=on for 30s", "clock_advance 20")
    assert home[KETTLE] == "on"
    home.do("clock_advance 10")
    assert home[KETTLE] == "off"


@pytest.mark.parametrize("has_clock", [False, True])
def test_device_goes_off_after_a_power_cut_once_it_answers(home, has_clock):
    if has_clock:
        home.do("clock_set 2027-01-01T06:00:00")
    home.do("plan kitchen.kettle power=on for 30s")
    home.boot(storage=True)
    home.do("sim_fault kitchen.kettle offline", "sim_set kitchen.kettle power=on")
    home.do("clock_advance 2d")
    assert home.ids("timers") == ["t1"]
    home.do("sim_fault kitchen.kettle none", "clock_advance 1")
    assert (home[KETTLE], home.ids("timers")) == ("off", [])


def test_stuck_device_is_tried_again(home):
    home.do("plan kitchen.kettle power=on for 30s", "sim_fault kitchen.kettle stuck")
    home.do("clock_advance 5m", "sim_fault kitchen.kettle none", "clock_advance 30")
    assert home[KETTLE] == "off"


def test_nothing_is_switched_unless_its_end_is_saved(home):
    home.lines("!disk full")
    answer = home.refused("plan kitchen.fan power=on; kitchen.kettle power=on for 30s")
    assert (answer["code"], answer["undone"]) == ("no_storage", ["kitchen.fan"])


def test_approval_covers_the_end_of_a_step(home):
    home.do("policy confirm kind=switch")
    held = home.refused(proposed("plan kitchen.kettle power=on for 30s"))
    assert held["steps"] == "kitchen.kettle power=on for 30s"
    home.do(f"confirm {held['pending']}")
    assert home.refused(proposed("cancel t1"))["code"] == "denied"
    home.do("clock_advance 30")
    assert home[KETTLE] == "off"


@pytest.mark.parametrize(("before", "asked"), [("closed", "open"), ("open", "closed")])
def test_safety_device_closes_again_but_never_opens_unasked(home, before, asked):
    home.do("policy confirm kind=valve", f"sim_set hall.valve state={before}")
    held = home.refused(f"plan hall.valve state={asked} for 1m")
    home.do(f"confirm {held['pending']}", "clock_advance 1m")
    assert home["hall.valve.state"] == "closed"
    waiting = [item["steps"] for item in home.listed()]
    assert waiting == (["hall.valve state=open"] if before == "open" else [])


def test_rule_fires_once_its_condition_has_held(home):
    assert home.do(f"{RULE} for 5m kitchen.fan power=on")["hold_s"] == 300
    home.do("sim_set bedroom temperature_c=29", "clock_advance 4m")
    home.do("sim_set bedroom temperature_c=27.9", "sim_set bedroom temperature_c=29")
    assert home.do("clock_advance 299")["fired"] == 0
    assert home.do("clock_advance 1")["fired"] == 1
    assert home.do("clock_advance 1h")["fired"] == 0


def test_rule_keeps_its_time_over_a_restart(home):
    home.do(f"{RULE} for 5m kitchen.fan power=on")
    home.boot(storage=True)
    home.do("sim_set bedroom temperature_c=29")
    assert home.idle(299) == []
    assert [event["id"] for event in home.idle(2)] == ["r1"]


def test_rule_that_has_fired_does_not_fire_again_after_a_restart(home):
    home.do("rule bedroom.temperature_c>20 kitchen.fan power=on")
    assert home["kitchen.fan.power"] == "on"
    home.boot(storage=True)
    assert (home.idle(1), home["kitchen.fan.power"]) == ([], "off")
    home.do("sim_set bedroom temperature_c=15")
    home.boot(storage=True)
    home.idle(1)
    assert home["kitchen.fan.power"] == "on"
