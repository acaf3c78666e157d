"""Defining a home, the limits of every table, and what stays as it was."""

import pytest

from house import call
from support import eventually

DEFAULT_TOOLS = ["smart_light_control", "smart_ac_control", "smart_env_query"]


def tools(house):
    return [tool["name"] for tool in house.objects("tools")]


def test_the_default_home_has_its_three_tools_and_plain_results(default_house):
    assert tools(default_house) == DEFAULT_TOOLS
    assert default_house.lines("mcp_call smart_automation {}")[0].startswith("Error: unknown tool")
    assert default_house.lines(call("light", room="living_room", power="on"))[0] == (
        '{"ok":true,"tool":"smart_light_control","room":"living_room","power":"on",'
        '"brightness":60,"color_temp_k":4000,"changed":true,'
        '"before":{"power":"off","brightness":60,"color_temp_k":4000}}'
    )
    policy = default_house.do("policy")
    assert (policy["policy"], policy["rules"], policy["guarded"]) == ("standard", [], [])


def test_tools_are_offered_only_for_the_kinds_that_a_home_has(house):
    schemas = house.objects("tools")
    assert len(schemas) == 9
    house.define("room den;;\ndevice fan;;;fan\ndevice presence;;;presence")
    assert tools(house) == ["smart_fan_control", "smart_env_query", "smart_automation"]


def test_nothing_is_written_while_a_home_is_half_defined(house):
    house.do("home_define begin", "home_define room den;;", "home_define device fan;;;fan")
    assert "not fully defined" in house.refused("plan den.fan power=on")["reason"]
    house.do("home_define end", "plan den.fan power=on")
    assert "give begin" in house.refused("home_define room attic;;")["detail"]


@pytest.mark.parametrize(
    ("line", "detail"),
    [
        ("room den;;", "taken"),
        ("room all;;", "taken"),
        ("room Big Room;;", "an id is"),
        (f"room {'x' * 24};;", "an id is"),
        ("device top;;;toaster", "known kind"),
        ("device top;;;fan", "taken"),
        ("device light;;;light brightness=101", "range"),
    ],
)
def test_a_bad_definition_says_what_is_wrong(house, line, detail):
    house.do("home_define begin", "home_define room den;;", "home_define device fan;;;fan")
    assert detail in house.refused(f"home_define {line}")["detail"]


@pytest.mark.parametrize(
    ("line", "fits", "detail"),
    [
        ("room r{};;", 7, "8 rooms"),
        ("device d{};;;light", 32, "32 devices"),
        ("device d{};" + "n" * 200 + ";;light", 18, "too many names"),
    ],
    ids=["rooms", "devices", "names"],
)
def test_the_capacities_of_a_home(house, line, fits, detail):
    house.do("home_define begin", "home_define room den;;")
    house.do(*(f"home_define {line.format(n)}" for n in range(fits)))
    assert detail in house.refused(f"home_define {line.format(fits)}")["detail"]
    house.do("home_define end")


@pytest.mark.parametrize(
    "line",
    [
        "scene name{0} all.light power=on",
        "timer {0}h all.light power=on",
        "rule bedroom.humidity<{0} all.light power=on",
        "remember den.d{0} brightness=5",
    ],
)
def test_a_full_table_is_a_clear_error_and_loses_nothing(house, line):
    lights = "".join(f"device d{n};;;light\n" for n in range(1, 10))
    house.define(f"room bedroom;;\ndevice sensors;;;sensors\nroom den;;\n{lights}")
    house.do(*(line.format(n) for n in range(1, 9)))
    kept = house.listed()
    answer = house.refused(line.format(9))
    assert answer["error"] == "table full" and "cancel one" in answer["detail"]
    assert house.listed() == kept
    house.do(f"cancel {kept[0]['id']}", line.format(9))


def test_a_full_table_of_requests_holds_and_runs_no_more(house):
    house.do("policy confirm")
    answers = [house.refused(call("light", room="bedroom", brightness=n)) for n in range(9)]
    assert [answer.get("pending") for answer in answers] == [*house.ids("pending"), None]
    assert answers[-1]["error"] == "table full" and "reject" in answers[-1]["detail"]


def test_a_full_policy_is_a_clear_error(house):
    kinds, origins = ["light", "ac", "fan", "switch"], ["model", "mcp", "timer", "rule"]
    house.do(*(f"policy deny kind={kind} origin={origin}" for kind in kinds for origin in origins))
    assert "full at 16 rules" in house.refused("policy deny")["detail"]


def test_steps_too_long_to_keep_are_neither_kept_nor_held_in_part(house):
    steps = ";".join(["厨房.水壶 power=on"] * 2 + ["all.ac mode=dry"] * 12)
    assert house.refused(f"scene a {steps}")["error"] == "too long"
    house.do("policy strict")
    assert house.refused(f"plan {steps}")["error"] == "too long"
    assert house.ids() == []


def test_a_reset_restores_devices_and_drops_items_but_keeps_the_home_and_policy(house):
    at_boot = house.states()
    policy = house.do("policy deny kind=fan")
    house.do("plan all.light power=on", "timer 5 all.light power=on", "sim_fault hall.door offline")
    house.do("sim_set bedroom humidity=5", "home_reset")
    assert (house.states(), house.ids(), house.do("policy")) == (at_boot, [], policy)


def test_a_timer_fires_on_the_real_clock_of_each_target(guest):
    guest.send("timer 1 kitchen.light power=on")
    eventually(lambda: not guest.send("timers").results[-1]["timers"])
    (entry,) = [each for each in guest.send("audit").json if each.get("via") == "t1"]
    assert (entry["origin"], entry["after"]["power"]) == ("timer", "on")
