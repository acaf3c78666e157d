"""Sentences in a home with every kind, and those that are kept. All are model-written."""

import pytest

from support import ROOT
from velahome.session import Session
from velahome.targets import TargetOptions, choose

HELD = "confirmation required"
TWO_LIGHTS = [
    "begin",
    "room study;;书房",
    "device desk;desk lamp;台灯;light color_temp_k=none",
    "device strip;;灯带;light",
    "device tower;;;fan guarded",
    "end",
]


@pytest.fixture
def home():
    with Session(choose(TargetOptions("native", home=ROOT / "demo/homes/guarded.yaml"))) as session:
        yield session


@pytest.fixture
def study(home):
    for line in TWO_LIGHTS:
        assert home.send(f"home_define {line}").refusal is None
    return home


def say(home, text):
    """What is printed after the sentence itself."""
    return home.send(f"smarthome_nl {text}").results[1:]


def calls(home, text):
    inputs = (line["input"] for line in say(home, text) if "input" in line)
    return [" ".join(map(str, arguments.values())) for arguments in inputs]


def kept(home):
    return home.send("automations").results[0]["automations"]


def last_audit(home):
    return home.send("audit").results[-2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("turn on the kettle", ["kitchen kettle on"]),
        ("打开热水壶", ["kitchen kettle on"]),
        ("bedroom light off and the kettle", ["bedroom off", "kitchen kettle off"]),
        ("close the curtains", ["living_room 0"]),
        ("close the curtains halfway", ["living_room 50"]),
        ("窗帘开到百分之三十", ["living_room 30"]),
        ("set the fan to high", ["living_room on high"]),
        ("风扇调到二档", ["living_room on medium"]),
        ("turn on the humidifier and set it to 55%", ["bedroom on 55"]),
        ("turn on the kitchen light", ["kitchen on 78"]),
        ("turn off everything in the kitchen", ["kitchen off"]),
        ("turn off everything", ["all off", "all off", "living_room off", "bedroom off"]),
    ],
)
def test_a_command_reaches_just_the_devices_that_it_names(home, text, expected):
    assert calls(home, text) == expected


def test_the_fan_of_an_ac_is_not_the_fan_beside_it(home):
    say(home, "set the lounge AC fan to high")
    room = home.state()["living_room"]
    assert (room["ac"]["fan_speed"], room["fan"]["speed"]) == ("high", "low")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("desk lamp to 40%", ["study desk on 40"]),
        ("关掉灯带", ["study strip off"]),
        ("lights off", ["study off"]),
        ("all lights off except the strip light", ["study desk off"]),
        ("turn off everything", ["study off"]),
        ("desk lamp to 3000 K", []),
    ],
)
def test_lights_of_one_room_go_together_unless_one_is_named(study, text, expected):
    assert calls(study, text) == expected


def test_two_switches_get_a_question_back(home):
    assert say(home, "turn on the kitchen plug")[0]["detail"] == "Which one: kettle, gas valve?"
    assert calls(home, "the kettle") == ["kitchen kettle on"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("is the front door locked?", "Yes, the hall front door lock is locked."),
        ("is the front door open?", "No, the hall front door is closed."),
        ("is the alarm armed", "No, the hall alarm is disarmed."),
        ("is anyone in the hall", "No, the hall is empty."),
        ("how humid is the hall", "No device there has that."),
        ("门厅有人吗", "不，门厅没人。"),
        ("水阀开着吗", "是的，厨房的水阀开着。"),
        ("窗帘开着吗", "是的，客厅的窗帘开着。"),
    ],
)
def test_a_question_about_any_kind_gets_a_sentence(home, question, answer):
    assert say(home, question)[-1]["message"] == answer


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("unlock the front door", "hall.lock state=unlocked"),
        ("lock the door", "hall.lock state=locked"),
        ("lock front door", "hall.lock state=locked"),
        ("锁大门", "hall.lock state=locked"),
        ("开锁", "hall.lock state=unlocked"),
        ("把门锁上", "hall.lock state=locked"),
        ("open the water valve", "kitchen.valve state=open"),
        ("turn off the water valve", "kitchen.valve state=closed"),
        ("关闭水阀", "kitchen.valve state=closed"),
    ],
)
def test_a_safety_device_is_held_in_the_direction_asked(home, text, steps):
    home.send("policy confirm kind=valve")
    (answer,) = say(home, text)
    assert (answer["error"], answer["steps"]) == (HELD, steps)


@pytest.mark.parametrize(
    ("setting", "text", "outcome"),
    [
        ("policy standard", "打开厨房灯和燃气阀", "denied"),
        ("policy standard", "turn on the gas in 5 minutes", "denied"),
        ("policy deny origin=language", "turn on the kettle in 5 minutes", "denied"),
        ("policy strict", "turn on the bedroom light and AC", "held"),
        ("dry_run on", "turn on the bedroom light and AC", "dry_run"),
    ],
)
def test_a_sentence_meets_the_policy_before_any_of_it_runs(home, setting, text, outcome):
    home.send(setting)
    before = home.state()
    (answer,) = say(home, text)
    assert "stage" not in answer and home.state() == before
    assert (last_audit(home)["origin"], last_audit(home)["outcome"]) == ("language", outcome)


def test_only_the_console_confirms_and_then_all_of_it_runs(home):
    home.send("policy strict")
    (held,) = say(home, "turn on the bedroom light and AC")
    before = home.state()
    for text in (f"confirm {held['pending']}", "yes", "policy standard", "确认"):
        assert say(home, text)[0]["ok"] is False
    assert home.state() == before
    home.send(f"confirm {held['pending']}")
    assert [home.state()["bedroom"][kind]["power"] for kind in ("light", "ac")] == ["on", "on"]


def test_the_fallback_says_in_words_that_a_sentence_is_held(home):
    assert "That needs your approval." in "".join(home.send("ask unlock the front door").text)


def test_the_preset_never_needs_approval(home):
    home.send("policy strict")
    assert calls(home, "turn on the bedroom light") == ["bedroom on 78"]


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("kitchen light off in 10 minutes", {"in_s": 600, "steps": "kitchen.light power=off"}),
        ("半小时后关卧室空调", {"in_s": 1800, "steps": "bedroom.ac power=off"}),
        ("in half an hour, close the curtains", {"in_s": 1800}),
        ("every 2 hours turn on the fan", {"every_s": 7200, "steps": "living_room.fan power=on"}),
        ("每隔一小时打开加湿器", {"every_s": 3600}),
        (
            "when the bedroom is over 28 °C, turn on its AC",
            {"when": "bedroom.temperature_c>28.0", "steps": "bedroom.ac power=on"},
        ),
        ("卧室超过28度就开空调", {"when": "bedroom.temperature_c>28.0"}),
        ("humidifier on when the humidity is below 40%", {"when": "bedroom.humidity<40"}),
        ("I like the bedroom at 24", {"steps": "bedroom.ac target_temp_c=24"}),
        ("我喜欢厨房灯亮度40", {"type": "preference", "steps": "kitchen.light brightness=40"}),
    ],
)
def test_a_sentence_for_later_is_kept_and_changes_nothing_now(home, text, item):
    before = home.state()
    answer, _ = say(home, text)
    assert answer.items() >= item.items() and len(kept(home)) == 1
    assert home.state() == before and last_audit(home)["origin"] == "language"


def test_a_spoken_timer_fires_with_a_spoken_preference(home):
    say(home, "我喜欢卧室24度")
    say(home, "turn on the bedroom AC in 10 minutes")
    home.send("clock_advance 600")
    ac = home.state()["bedroom"]["ac"]
    assert (ac["power"], ac["target_temp_c"]) == ("on", 24)


def test_a_preference_yields_to_a_stated_value(home):
    say(home, "I like the kitchen light at 20")
    assert calls(home, "kitchen light on") == ["kitchen on 20"]
    assert calls(home, "kitchen light on at 60%") == ["kitchen on 60"]


@pytest.mark.parametrize(
    "text",
    [
        "turn on the lock",
        "open the door lock",
        "打开门锁",
        "turn off lock",
        "stop the curtain",
        "close the curtain 30%",
        "unlock the kitchen light",
        "turn on the bedroom kettle",
        "turn on the kettle light",
        "turn on the kettle at 7pm",
        "turn on the kettle for a few minutes",
        "turn on the kettle in a few minutes",
        "turn on the kettle and turn off the fan in 10 minutes",
        "turn on the kettle now and the fan in 10 minutes",
        "don't turn on the kettle in 10 minutes",
        "toggle the kitchen light in 10 minutes",
        "卧室灯打开十分钟后调暗",
        "两个半小时后关厨房灯",
        "unless the bedroom is over 28 turn on the AC",
        "when the hall is over 20 turn on the kettle",
        "卧室超过28度别开空调",
        "I don't like the bedroom at 24",
        "I like the bedroom at 24 at night",
    ],
)
def test_what_is_unclear_changes_and_keeps_nothing(home, text):
    before = home.state()
    (answer,) = say(home, text)
    assert answer["ok"] is False and home.state() == before and not kept(home)
