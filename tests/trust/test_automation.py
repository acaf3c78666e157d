"""Plans, scenes, timers, rules and memory."""

import pytest

from house import call, proposed

EVENING = "bedroom.light power=on; bedroom.curtain position=40; bedroom.ac power=on"


def fired(house):
    return [event["id"] for event in house.events if "result" in event]


def test_steps_run_in_order_see_earlier_steps_and_are_audited_one_by_one(house):
    answer, entries = house.audited(
        proposed(
            "plan bedroom.light power=on; if bedroom.light.power=on kitchen.fan power=on;"
            "if bedroom.temperature_c > 30 bedroom.ac power=on"
        )
    )
    assert (answer["ran"], answer["skipped"]) == (2, 1)
    assert [(each.get("device"), each.get("via"), each["outcome"]) for each in entries] == [
        ("light", "plan", "changed"),
        ("fan", "plan", "changed"),
        (None, None, "done"),
    ]


@pytest.mark.parametrize("command", ["plan", "scene s", "timer 5", "rule bedroom.humidity>1"])
@pytest.mark.parametrize(
    ("step", "error"),
    [
        ("if bedroom.humidity>99 hall.lock state=unlocked", "denied"),
        ("attic.light power=on", "no such device to set"),
        ("hall.presence occupied=yes", "no such device to set"),
        ("kitchen.switch power=on", "which device?"),
        ("kitchen.kettle device=gas power=off", "conflicting arguments"),
        ("kitchen.fan speed=warp", "invalid value"),
        ("kitchen.fan", "invalid step"),
        ("if bedroom.mood>1 kitchen.fan power=on", "invalid condition"),
    ],
)
def test_one_bad_step_refuses_them_all(house, command, step, error):
    assert house.refused(f"{command} bedroom.light power=on; {step}")["error"] == error
    assert house.ids() == []


def test_a_plan_is_held_and_approved_as_a_whole(house):
    house.do("policy confirm kind=ac")
    held = house.refused(proposed(f"plan {EVENING}"))
    assert held["steps"] == EVENING
    assert house.do(f"confirm {held['pending']}")["ran"] == 3


@pytest.mark.parametrize(
    ("fault", "error"), [("offline", "device unreachable"), ("stuck", "accepted, not confirmed")]
)
def test_a_failed_step_undoes_the_earlier_ones(house, fault, error):
    house.do(f"scene evening {EVENING}", f"sim_fault bedroom.ac {fault}")
    answer = house.refused("scene evening")
    assert (answer["error"], answer["failed_step"]) == (error, 3)
    assert [each["device"] for each in answer["undone"]] == ["light", "curtain"]
    assert "not_undone" not in answer


def test_what_could_not_be_undone_is_reported(house):
    house.do("sim_fault bedroom.ac offline")
    house.lines("!jam bedroom.curtain")
    answer, entries = house.audited(f"plan {EVENING}")
    assert answer["undone"] == [{"room": "bedroom", "device": "light"}]
    assert answer["not_undone"] == [{"room": "bedroom", "device": "curtain"}]
    assert (house["bedroom.light.power"], house["bedroom.curtain.position"]) == ("off", 40)
    assert [each["outcome"] for each in entries[2:5]] == ["failed", "undone", "unconfirmed"]


def test_a_failed_plan_never_unlocks_what_it_was_approved_to_lock(house):
    house.do("policy confirm kind=lock", "sim_set hall.lock state=unlocked")
    house.do("sim_fault bedroom.ac offline")
    held = house.refused("plan hall.lock state=locked; bedroom.ac power=on")
    answer = house.send(f"confirm {held['pending']}")
    assert answer["not_undone"] == [{"room": "hall", "device": "lock"}]
    assert house["hall.lock.state"] == "locked"


def test_a_scene_is_replaced_and_removed_by_name(house):
    house.do("scene 晚安 all.light power=off", "scene 晚安 厨房.水壶 power=on", "scene 晚安")
    assert house["kitchen.kettle.power"] == "on" and house.ids() == ["s1"]
    house.do("forget 晚安")
    house.refused("scene 晚安")


@pytest.mark.parametrize("name", ["p1", "a;b", 'a"b', "x" * 37])
def test_a_name_that_could_pass_for_something_else_is_refused(house, name):
    assert house.refused(f"scene {name} all.light power=on")["error"] == "invalid name"


def test_a_sentence_gains_nothing_by_asking_for_later(house):
    house.do("policy confirm origin=language")
    house.lines("smarthome_nl turn on the bedroom light in 10 seconds")
    (fired,) = house.idle(10)
    assert fired["result"]["error"] == "confirmation required"
    assert house["bedroom.light.power"] == "off"


def test_a_scene_meets_the_policy_of_its_author_and_of_its_caller(house):
    house.do(proposed("scene theirs bedroom.ac power=on"), "scene mine bedroom.ac power=on")
    house.do("policy deny origin=model")
    for line in ("scene theirs", proposed("scene mine")):
        assert house.refused(line)["error"] == "denied"
    house.do("scene mine")


@pytest.mark.parametrize(
    "command",
    [
        "scene mine all.light power=on",
        "remember bedroom.ac target_temp_c=30",
        *["cancel mine", "forget m1", "expire m1 1", "cancel t1"],
    ],
)
def test_a_model_cannot_touch_the_items_of_others(house, command):
    house.do("scene mine all.light power=off", "remember bedroom.ac target_temp_c=24")
    house.do(proposed("timer 1h all.light power=off", "mcp"))
    before = house.listed()
    assert house.refused(proposed(command))["error"] == "denied"
    assert house.listed() == before


def test_a_timer_fires_once_with_the_console_idle(house):
    assert house.do("timer 10m kitchen.light power=on")["in_s"] == 600
    assert house.idle(599.9) == []
    (event,) = house.idle(0.1)
    assert (event["event"], event["result"]["changed"]) == ("timer", True)
    entry = house.objects("audit")[-2]
    assert (entry["origin"], entry["via"]) == ("timer", "t1")
    assert house.idle(600) == [] and house.ids() == []


def test_timers_fire_in_order_and_repeat_until_cancelled(house):
    house.do("timer every 1m bedroom.light brightness_delta=1", "timer 90 kitchen.fan power=on")
    house.do("clock_advance 200")
    assert fired(house) == ["t1", "t2", "t1", "t1"]
    assert [(each["in_s"], each["every_s"]) for each in house.listed("timers")] == [(40, 60)]
    house.do("cancel t1", "clock_advance 1d")
    assert house["bedroom.light.brightness"] == 63


@pytest.mark.parametrize("time", ["0", "-5", "1.5h", "367d", "soon", "9999999999"])
def test_a_time_that_is_not_understood_is_refused(house, time):
    assert house.refused(f"timer {time} all.light power=on")["error"] == "invalid time"


def test_a_long_advance_says_where_it_stopped(house):
    house.do("timer every 1 all.light power=off")
    answer = house.refused("clock_advance 1d")
    assert (answer["error"], answer["advanced_s"]) == ("stopped early", 200)


@pytest.mark.parametrize(("word", "pending"), [("deny", []), ("confirm", ["p1", "p2"])])
def test_timers_and_rules_meet_the_policy_when_they_fire(house, word, pending):
    house.do(proposed("timer 5 kitchen.fan power=on"))
    house.do(proposed("rule hall.presence.occupied=yes kitchen.fan power=on"))
    house.do(f"policy {word} origin=model", "clock_advance 5", "sim_set hall.presence occupied=yes")
    assert house["kitchen.fan.power"] == "off" and house.ids("pending") == pending


@pytest.mark.parametrize(("option", "near", "clear"), [("", 27.1, 27), ("hysteresis=3", 25.1, 25)])
def test_a_rule_is_armed_again_only_past_its_hysteresis(house, option, near, clear):
    house.do(f"rule bedroom.temperature_c>28 {option} kitchen.fan power=on")
    firings = []
    for reading in (28, 28.1, 30, near, 28.1, clear, 28.1):
        house.do(f"sim_set bedroom temperature_c={reading}")
        firings.append(len(fired(house)))
    assert firings == [0, 1, 0, 0, 0, 0, 1]


def test_a_sensor_that_is_offline_triggers_nothing(house):
    house.do("rule bedroom.temperature_c<10 kitchen.fan power=on", "sim_fault bedroom offline")
    assert house["kitchen.fan.power"] == "off"


def test_a_condition_needs_a_device_even_where_a_room_has_an_empty_name(house):
    house.define("room den;|study;\ndevice sensors;;;sensors")
    assert house.refused("rule >5 den.light power=on")["error"] == "invalid condition"


def test_a_hot_room_is_cooled_by_a_rule(house):
    house.do("rule bedroom.temperature_c>28 bedroom.ac power=on target_temp_c=24")
    house.do("sim_set bedroom temperature_c=29", "clock_advance 5m")
    assert house["bedroom.temperature_c"] == 28
    house.do("clock_advance 1d")
    assert house["bedroom.temperature_c"] == 24


@pytest.mark.parametrize(
    ("ac", "reading"),
    [("power=off", 25.8), ("power=on mode=fan", 25.8), ("power=on mode=heat", 26.8)],
)
def test_a_room_drifts_only_while_its_ac_works(house, ac, reading):
    house.do(f"plan bedroom.ac target_temp_c=30 {ac}", *["clock_advance 20"] * 15)
    assert house["bedroom.temperature_c"] == reading


def test_a_room_with_two_acs_settles_at_the_target_of_the_first(house):
    acs = "device a;;;ac power=on target_temp_c=18\ndevice b;;;ac power=on target_temp_c=27"
    house.define(f"room den;;\ndevice sensors;;;sensors\n{acs}")
    house.do("clock_advance 366d")
    assert house["den.temperature_c"] == 18


def test_rules_may_chain_but_a_loop_is_paused_until_given_again(house):
    house.do("rule kitchen.fan.power=on kitchen.light power=on")
    house.do("rule kitchen.light.power=on kitchen.fan power=off", "plan kitchen.fan power=on")
    assert [event["event"] for event in house.events] == ["rule", "rule"]
    house.do("cancel r1", "cancel r2", "rule bedroom.light.power=on bedroom.light power=off")
    back_on = "rule bedroom.light.power=off bedroom.light power=on"
    house.do(back_on)
    assert [event["event"] for event in house.events] == ["rule", "rule", "rule paused"]
    assert house.idle(60) == [] and house.listed("rules")[1]["paused"]
    house.do("cancel r3", back_on)
    assert fired(house) == ["r4"]


def test_a_model_cannot_pause_the_users_rule_by_drawing_it_into_a_loop(house):
    house.do("rule kitchen.light.power=on kitchen.fan power=on")
    house.do(proposed("rule kitchen.fan.power=on kitchen.light power=off"))
    house.do(proposed("rule kitchen.light.power=off kitchen.light power=on"))
    assert [rule["by"] for rule in house.listed("rules") if rule.get("paused")] == ["model"]


def test_a_preference_is_shown_to_the_model_replaced_and_forgotten(house):
    query = '!model smart_env_query {"room":"bedroom"}'
    house.do("remember bedroom.ac target_temp_c=24", "remember 卧室.ac target_temp_c=23")
    assert house.do(query)["preferences"] == "bedroom.ac target_temp_c=23"
    assert house["bedroom.ac.target_temp_c"] == 26
    assert "preferences" not in house.do("forget m1", query)


@pytest.mark.parametrize(
    "setting",
    ["power=on", "brightness=101", "brightness_delta=5", "brightness=5 color_temp_k=2700"],
)
def test_a_preference_is_one_level_in_range(house, setting):
    assert house.refused(f"remember bedroom.light {setting}")["error"] == "invalid preference"


def test_anything_that_is_kept_can_expire(house):
    house.do("remember all.light brightness=5", "scene a all.light power=on")
    house.do("timer 8d all.light power=on", "rule bedroom.humidity>70 all.light power=on")
    house.do(*(f"expire {id_} 7d" for id_ in house.ids()), f"clock_advance {7 * 86400 - 1}")
    assert [item["expires_s"] for item in house.listed()] == [1] * 4
    house.do("clock_advance 2d")
    assert house.ids() == [] and house["bedroom.light.power"] == "off"


def switch_on_the_ac(house, readings, apart):
    for reading in readings:
        house.do(f"sim_set bedroom temperature_c={reading}")
        house.do(*(call("ac", "console", room="bedroom", power=power) for power in ("on", "off")))
        house.do(f"clock_advance {apart}")


def test_a_habit_becomes_a_rule_only_once_the_user_accepts_it(house):
    switch_on_the_ac(house, [29, 28, 30], "10m")
    (suggestion,) = house.listed("memory")
    assert (suggestion["id"], suggestion["when"]) == ("h1", "bedroom.temperature_c>27.9")
    house.refused(proposed("accept h1"))
    assert house["bedroom.ac.power"] == "off"
    house.do("accept h1")
    assert house["bedroom.ac.power"] == "on" and house.ids() == ["r1"]


@pytest.mark.parametrize(("readings", "apart"), [([29, 29], "1h"), ([29] * 4, "1m")])
def test_twice_or_in_a_hurry_is_no_habit(house, readings, apart):
    switch_on_the_ac(house, readings, apart)
    assert house.ids() == []


def test_a_light_that_does_not_come_on_makes_no_habit(house):
    house.do("sim_fault bedroom.light stuck")
    for _ in range(3):
        house.refused(call("light", "console", room="bedroom", power="on"))
        house.do("clock_advance 10m")
    assert house.ids() == []


def test_a_habit_goes_by_how_dark_it_was_before_the_first_lamp_came_on(house):
    lamps = "device a;;;light\ndevice b;;;light"
    house.define(f"room den\ndevice sensors;;;sensors illuminance_lux=20\n{lamps}")
    for _ in range(3):
        house.do(*(call("light", "console", room="den", power=power) for power in ("on", "off")))
        house.do("clock_advance 10m")
    assert [each["when"] for each in house.listed("suggestions")] == ["den.illuminance_lux<21"] * 2


def chain_of_rules(house, length, agents):
    """Each rule switches the next plug on, and its own off. An agent writes the last few."""
    house.define("room den\n" + "".join(f"device p{n};;;switch\n" for n in range(length + 1)))
    house.do("policy rate 1000")
    for n in range(length):
        rule = f"rule den.p{n}.power=on den.p{n + 1} power=on; den.p{n} power=off"
        house.do(rule if n < length - agents else proposed(rule))


def test_a_full_table_of_rules_cascades_from_one_cause(house):
    chain_of_rules(house, 144, agents=16)
    house.do("plan den.p0 power=on")
    assert fired(house) == [f"r{n}" for n in range(1, 145)]
    assert house["den.p144.power"] == "on"
    assert not any(rule.get("paused") for rule in house.listed("rules"))


@pytest.mark.parametrize(("length", "agents", "paused"), [(128, 0, "r1"), (144, 16, "r144")])
def test_a_loop_through_a_full_table_of_rules_is_paused(house, length, agents, paused):
    chain_of_rules(house, length - 1, max(agents - 1, 0))
    closing = f"rule den.p{length - 1}.power=on den.p0 power=on; den.p{length - 1} power=off"
    house.do(proposed(closing) if agents else closing, "plan den.p0 power=on")
    assert fired(house)[:length] == [f"r{n}" for n in range(1, length + 1)]
    assert next(each["id"] for each in house.events if each["event"] == "rule paused") == paused
    assert house.idle(60) == []
