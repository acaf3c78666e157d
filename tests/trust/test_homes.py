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
    assert len(schemas) == 11
    house.define("room den;;\ndevice fan;;;fan\ndevice presence;;;presence")
    assert tools(house) == [
        "smart_fan_control",
        "smart_env_query",
        "smart_device_query",
        "smart_history_query",
        "smart_automation",
    ]


def test_nothing_is_written_while_a_home_is_half_defined(house):
    house.do("home_define begin", "home_define room den;;", "home_define device fan;;;fan")
    assert "not fully defined" in house.refused("plan den.fan power=on")["reason"]
    house.do("home_define end", "plan den.fan power=on")
    assert "Give begin" in house.refused("home_define room attic;;")["detail"]


@pytest.mark.parametrize(
    ("line", "detail"),
    [
        ("room den;;", "taken"),
        ("room all;;", "taken"),
        ("room Big Room;;", "An id is"),
        (f"room {'x' * 24};;", "An id is"),
        ("device top;;;toaster", "known kind"),
        ("device fan;;;light", "taken"),
        ("device light;;;light brightness=101", "range"),
    ],
)
def test_a_bad_definition_says_what_is_wrong(house, line, detail):
    house.do("home_define begin", "home_define room den;;", "home_define device fan;;;fan")
    assert detail in house.refused(f"home_define {line}")["detail"]


@pytest.fixture
def limits(default_house):
    return default_house.do("home_describe")["limits"]


def test_the_full_profile_holds_what_the_manual_says(limits):
    promised = {"rooms": 64, "devices": 512, "kinds": 32, "fields": 8, "steps": 64}
    promised |= {"scenes": 128, "timers": 128, "rules": 128, "line": 254, "long_line": 8192}
    assert promised.items() <= limits.items()


@pytest.mark.parametrize(
    ("before", "lines", "what"),
    [
        ([], ["floor f{}"], "floors"),
        ([], ["room r{}"], "rooms"),
        (["room den"], ["device d{};;;light"], "devices"),
        ([], ["kind k{}", "field level;;;min=0 max=9"], "kinds"),
        (["kind pump"], ["field f{};;;min=0 max=9"], "fields"),
    ],
)
def test_a_home_is_refused_at_the_line_that_goes_past_a_limit(house, limits, before, lines, what):
    fitting = [line.format(n) for n in range(limits[what]) for line in lines]
    house.do(*(f"home_define {line}" for line in ["begin", *before, *fitting]))
    answer = house.refused(f"home_define {lines[0].format(limits[what])}")
    assert answer["code"] == "invalid_home" and str(limits[what]) in answer["detail"]
    house.do("home_define end")


def test_a_home_with_too_many_names_is_refused(house):
    house.do("home_define begin", "home_define room den")
    names = "|".join(["n" * 30] * 250)
    for n in range(40):
        if not (answer := house.send_in_pieces(f"home_define device d{n};{names};;light"))["ok"]:
            break
    assert n > 30 and "names" in answer["detail"]


@pytest.mark.parametrize(
    ("line", "fits"),
    [
        ("scene name{0} all.light power=on", 128),
        ("timer {0}h all.light power=on", 128),
        ("rule bedroom.illuminance_lux>{0}000 all.light power=on", 128),
        ("remember den.d{0} brightness=5", 16),
    ],
)
def test_a_full_table_is_a_clear_error_and_loses_nothing(house, line, fits):
    lights = "".join(f"device d{n};;;light\n" for n in range(1, 18))
    house.define(f"room bedroom;;\ndevice sensors;;;sensors\nroom den;;\n{lights}")
    house.do(*(line.format(n) for n in range(1, fits + 1)))
    kept = house.listed()
    answer = house.refused(line.format(fits + 1))
    assert answer["error"] == "table full" and f"{fits}; cancel one" in answer["detail"]
    assert house.listed() == kept
    house.do(f"cancel {kept[0]['id']}", line.format(fits + 1))


def test_a_full_table_of_requests_holds_and_runs_no_more(house):
    house.do("policy confirm")
    answers = [house.refused(call("light", room="bedroom", brightness=n)) for n in range(17)]
    assert [answer.get("pending") for answer in answers] == [*house.ids("pending"), None]
    assert answers[-1]["error"] == "table full" and "reject" in answers[-1]["detail"]


def test_a_full_policy_is_a_clear_error(house, limits):
    count = limits["policy_rules"]
    house.define("room den\n" + "".join(f"device d{n};;;light\n" for n in range(count)))
    house.do(*(f"policy deny device=den.d{n}" for n in range(count)))
    assert "full" in house.refused("policy deny")["detail"]


@pytest.mark.parametrize("command", ["plan", "scene a", "timer 5", "rule bedroom.humidity>1"])
def test_too_many_steps_are_neither_run_nor_kept_nor_held_in_part(house, command):
    line = f"{command} {';'.join(['厨房.水壶 power=on'] * 64 + ['all.ac mode=dry'])}"
    for profile in ("standard", "strict"):
        house.do(f"policy {profile}")
        answer = house.send_in_pieces(line)
        assert answer["code"] == "too_long" and "64" in answer["detail"]
    assert house.ids() == [] and house["kitchen.kettle.power"] == "off"


def test_steps_whose_ids_are_too_long_to_keep_are_not_kept_in_part(house):
    room, device = "r" * 23, "d" * 23
    house.define(f"room {room};a\ndevice {device};b;;ac")
    step = "if a.b.power=on a.b power=on mode=heat target_temp_c=20 fan_speed=high"
    assert house.send_in_pieces(f"scene a {';'.join([step] * 64)}")["code"] == "too_long"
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
