"""Steps that are no writes, best effort, the notices about held actions, and `undo`."""

import pytest

from house import call, proposed

LIGHTS_ON = "plan all.light power=on"


def notices(house, event):
    return [each for each in house.events if each["event"] == event]


def test_a_scene_runs_another_as_that_one_is_at_the_time(house):
    house.do("scene dark all.light power=off", "scene night scene DARK; kitchen.fan power=on")
    assert house.listed("scenes")[1]["step_list"][0] == {"scene": "dark"}
    house.do(LIGHTS_ON, "scene dark bedroom.light power=off")
    assert house.do("scene night")["devices"] == ["bedroom.light", "kitchen.fan"]
    house.do("cancel dark")
    assert house.refused("scene night")["code"] == "no_such_id"


def test_loops_and_deep_or_wide_nesting_are_refused(house):
    house.do("scene a kitchen.fan power=on", "scene b scene a", "scene c scene b")
    assert "itself" in house.refused("scene a scene c")["detail"]
    house.do("scene d scene c", "scene e scene d")
    assert "too deeply" in house.refused("timer 5 scene e")["detail"]
    house.do("scene nine " + "scene a;" * 9)
    assert house.refused("plan " + "scene nine;" * 8)["code"] == "too_long"


def test_the_policy_judges_the_whole_as_the_author_of_every_scene(house):
    house.do(proposed("scene boil kitchen.kettle power=on"))
    house.do("scene tea kitchen.light power=on; scene boil")
    house.do("policy deny device=kitchen.kettle origin=model")
    assert house.refused("scene tea")["code"] == "denied"
    assert house.refused("timer 5 scene boil")["code"] == "denied"


def test_an_approval_covers_the_steps_that_a_scene_had_when_it_was_held(house):
    house.do("policy confirm kind=lock", proposed("scene shut hall.lock state=locked"))
    assert house.refused(proposed("plan scene shut"))["steps"] == "hall.lock state=locked"
    house.do(proposed("scene shut hall.lock state=unlocked"), "confirm p1")
    assert house["hall.lock.state"] == "locked"


def test_a_notification_stays_text_through_a_restart(default_house):
    house, text = default_house, 'It\'s "100%s" \\ <b>漏水</b> a=b'
    house.boot(storage=True)
    house.do(f"timer 5 best_effort notify {text}")
    house.boot(storage=True)
    (timer,) = house.listed()
    assert (timer["step_list"], timer["best_effort"]) == ([{"notify": text}], True)
    house.idle(6)
    assert [each["text"] for each in notices(house, "notify")] == [text]


@pytest.mark.parametrize("text", ["", "x" * 201, "two\nlines", "a\u2028b"])
def test_a_notification_is_one_short_line(house, text):
    assert house.send(proposed(f"plan notify {text}"))["code"] in ("invalid_step", "line_too_long")


@pytest.mark.parametrize(("word", "kitchen"), [("best_effort", "off"), ("", "on")])
def test_only_a_best_effort_scene_goes_on_past_a_bulb_that_is_offline(house, word, kitchen):
    house.do(LIGHTS_ON, f"scene dark {word} all.light power=off", "sim_fault bedroom.light offline")
    for line in ("scene dark", "plan scene dark"):
        answer = house.send(line)
        assert (answer["code"], answer["room"]) == ("device_unreachable", "bedroom")
        assert house["kitchen.light.power"] == kitchen
        assert answer.get("failed") == ([{"room": "bedroom", "device": "light"}] if word else None)


def test_a_scene_that_a_sentence_makes_is_best_effort(house):
    house.lines("smarthome_nl save this as movie")
    assert [scene["best_effort"] for scene in house.listed("scenes")] == [True]


def test_a_timer_that_locks_warns_when_made_tells_when_held_and_records_its_lapse(house):
    house.do("home_announce on")
    house.do("policy confirm kind=lock")
    assert house.do("timer 5 hall.lock state=locked")["needs_approval"] is True
    assert "needs_approval" not in house.do("timer 1h kitchen.fan power=on")
    house.idle(6)
    assert [(each["id"], each["origin"]) for each in notices(house, "held")] == [("p1", "timer")]
    house.idle(301)
    assert [each["outcome"] for each in notices(house, "settled")] == ["lapsed"]
    last = house.objects("audit")[-2]
    assert (last["outcome"], last["via"], last["origin"]) == ("lapsed", "p1", "timer")


@pytest.mark.parametrize(("answer", "outcome"), [("confirm", "approved"), ("reject", "rejected")])
def test_an_answer_settles_a_held_action(house, answer, outcome):
    house.do("home_announce on")
    house.do("policy confirm kind=lock")
    house.refused("plan hall.lock state=unlocked")
    house.do(f"{answer} p1")
    assert [(each["id"], each["outcome"]) for each in notices(house, "settled")] == [
        ("p1", outcome)
    ]


@pytest.mark.parametrize(
    "change",
    [
        "smarthome_nl turn on all the lights and the fan",
        "plan all.light brightness=12; bedroom.ac power=on; bedroom.ac target_temp_c=19",
        call("light", "console", room="all", power="on"),
    ],
)
def test_undo_reverses_the_whole_of_the_last_change_once(house, change):
    house.do("plan kitchen.kettle power=on")
    before = house.states()
    house.lines(change)
    assert house.states() != before
    house.do("plan kitchen.kettle power=on", "undo")  # what changes nothing does not count
    assert house.states() == before
    assert house.refused("undo")["code"] == "nothing_to_undo"


def test_undo_is_the_users_alone_and_leaves_what_others_did(house):
    house.do(LIGHTS_ON, proposed("plan kitchen.fan power=on"))
    for agent in ("model", "mcp", "channel"):
        assert house.refused(proposed("undo", agent))["code"] == "unknown_command"
    house.do("undo")
    assert (house["kitchen.light.power"], house["kitchen.fan.power"]) == ("off", "on")
