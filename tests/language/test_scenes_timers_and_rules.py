"""Sentences about what the home keeps, wake words, and `explain`. All are model-written."""

import pytest

from support import cli
from velahome.session import Session
from velahome.targets import TargetOptions, choose

HOME = """
version: 1
wake_words: [Computer, 小智]
rooms:
  hall:
    zh: 门厅
    devices: {light: , presence: , door: , lock: {en: front door lock}}
  kitchen:
    zh: 厨房
    devices:
      light:
      fan:
      valve:
      flood: {kind: detector, detects: leak}
      meter: {kind: sensor, measures: power, unit: W}
"""
SCENES = ["good_night", "goodmorning", "movie_time", "晚安", "电影模式", "fan"]


@pytest.fixture
def home(tmp_path):
    path = tmp_path / "home.yaml"
    path.write_text(HOME, encoding="utf-8")
    with Session(choose(TargetOptions("native", home=path))) as session:
        for name in SCENES:
            assert session.send(f"scene {name} hall.light power=on").refusal is None
        yield session


def say(home, text):
    return home.send(f"smarthome_nl {text}").results[1:]


def kept(home, what):
    return home.send(what).results[0][what]


@pytest.mark.parametrize(
    ("text", "scene"),
    [
        ("Good night!", "good_night"),
        ("computer, good morning", "goodmorning"),
        ("can you run movie time?", "movie_time"),
        ("晚安", "晚安"),
        ("我要看电影", "电影模式"),
        ("activate the fan scene", "fan"),
    ],
)
def test_a_scene_runs_by_its_name(home, text, scene):
    assert f"“{scene}”" in say(home, text)[-1]["message"]
    assert home.state()["hall"]["light"]["power"] == "on"


def test_a_scenes_name_may_contain_a_word_for_a_device(home):
    home.send("scene fan_club hall.light power=on")
    say(home, "run fan club")
    state = home.state()
    assert (state["hall"]["light"]["power"], state["kitchen"]["fan"]["power"]) == ("on", "off")


def test_only_a_request_runs_a_scene(home):
    texts = ["don't run movie time", "movie time?", "I had a good night", "turn on the fan"]
    for text in [*texts, "turn off movie time", "我不要看电影", "电影模式开了", "电影模式吗"]:
        say(home, text)
        assert home.state()["hall"]["light"]["power"] == "off", text


@pytest.mark.parametrize(
    ("text", "name", "devices"),
    [
        ("save this as movie night", "movie_night", ["hall.light", "kitchen.light", "kitchen.fan"]),
        ("save the hall as reading", "reading", ["hall.light"]),
        ("把门厅保存为观影模式", "观影模式", ["hall.light"]),
    ],
)
def test_a_saved_scene_holds_the_unguarded_devices(home, text, name, devices):
    home.send("plan hall.light power=on brightness=35")
    saved = say(home, text)[0]
    assert saved["name"] == name and saved["best_effort"]
    assert [step.split()[0] for step in saved["steps"].split(";")] == devices
    home.send("plan hall.light power=off brightness=90")
    say(home, name)
    assert home.state()["hall"]["light"]["brightness"] == 35


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("cancel the kitchen light timer", ["t2"]),
        ("cancel timer t2", ["t1"]),
        ("取消门厅灯的定时", ["t1"]),
        ("cancel all timers", []),
        ("把所有定时都取消", []),
        ("取消定时", ["t1", "t2"]),
        ("cancel the fan timer", ["t1", "t2"]),
        ("don't cancel the timers", ["t1", "t2"]),
        ("did you cancel the timers?", ["t1", "t2"]),
    ],
)
def test_cancelling_removes_just_the_timers_meant(home, text, left):
    home.send("timer 10m kitchen.light power=off")
    home.send("timer 2h hall.light power=off")
    say(home, text)
    assert [timer["id"] for timer in kept(home, "timers")] == left


def test_timers_are_listed(home):
    home.send("timer 10m kitchen.light power=off")
    for text, time in [("what timers are set?", "in 10 min"), ("有哪些定时", "10分钟后")]:
        assert say(home, text)[0]["message"] == f"t1 ({time}): kitchen.light power=off."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("when someone is in the hall, turn on the light", "hall.presence.occupied=yes"),
        ("when someone is in the hall turn on the fan", "kitchen.fan power=on"),
        ("有人就开灯", "hall.presence.occupied=yes"),
        ("门厅没人的时候关灯", "hall.presence.occupied=no"),
        ("if the door opens turn on the hall light", "hall.door.state=open"),
        ("门开了就打开门厅的灯", "hall.door.state=open"),
        ("when there's a leak close the valve", "kitchen.flood.state=detected"),
        ("漏水就关风扇", "kitchen.flood.state=detected"),
        ("turn on the fan when the kitchen light turns on", "kitchen.light.power=on"),
        ("when the meter is over 900 turn off the fan", "kitchen.meter.value>900"),
        ("when the flood goes off turn on the hall light", "kitchen.flood.state=detected"),
        ("I prefer the hall light at 40%", "hall.light brightness=40"),
        ("turn off the fan in an hour and a half", 5400),
        ("turn off the fan in 1 hour and 20 minutes", 4800),
        ("turn off the fan in 2 days", 172800),
        ("两天后关风扇", 172800),
        ("lock the front door in 10 minutes", 600),
    ],
)
def test_a_sentence_for_later_is_kept(home, text, expected):
    for kind in ("valve", "lock"):
        home.send(f"policy confirm kind={kind}")
    before = home.state()
    answer = say(home, text)[0]
    assert answer["ok"] and expected in answer.values(), answer
    assert home.state() == before


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("厨房灯七点开", "时钟"),
        ("turn on the fan at 7 pm", "clock is not set"),
        ("turn on the fan tomorrow", "that date"),
        ("turn on the hall light in 2 days at 7", ""),
        ("turn on the hall light at 7", "clock is not set"),
        ("turn on the fan on march 3", "that date"),
        ("when the door opens, the hall light turns on", ""),
        ("if the fan is on, turn off the fan", "condition"),
    ],
)
def test_what_cannot_be_kept_is_refused(home, text, reason):
    before = home.state()
    answer = say(home, text)[0]
    assert not answer["ok"] and reason in answer["detail"]
    assert home.state() == before and len(kept(home, "automations")) == len(SCENES)


def test_a_homes_wake_words_replace_the_usual_ones(home):
    assert say(home, "小爱同学打开风扇")[0]["ok"] is False
    say(home, "小智打开风扇")
    assert home.state()["kitchen"]["fan"]["power"] == "on"


def test_explain_shows_the_reading_and_changes_nothing(home):
    before = home.state()
    clause, change = home.send("explain hall light to 40%").results
    assert clause["tokens"][-1] == {"text": "40%", "meaning": "number", "use": "action"}
    assert (change["devices"], change["set"]["brightness"]) == (["hall.light"], "40")
    assert home.send("explain turn on the hall light zorp").results[-1]["word"] == "zorp"
    assert home.send("explain good night").results[0]["text"] == "run a scene: good_night"
    assert home.state() == before


def test_exec_shows_an_explanation_as_text():
    shown = cli("exec", "--target", "native", "explain turn on the garage light").stdout
    assert shown.splitlines()[-1].startswith("stopped   at “garage”: There is no")


def test_cancelling_all_timers_keeps_the_one_that_puts_a_device_back(home):
    say(home, "turn on the kitchen fan for 20 minutes")
    say(home, "turn on the hall light in 5 minutes")
    say(home, "cancel all timers")
    home.send("clock_advance 21m")
    state = home.state()
    assert (state["kitchen"]["fan"]["power"], state["hall"]["light"]["power"]) == ("off", "off")
