"""Sentences with times of day, durations, notices, undo and the past. All are model-written."""

import pytest

from velahome.session import Session
from velahome.targets import TargetOptions, choose

HOME = """
version: 1
location: {timezone: America/New_York, latitude: 40.7, longitude: -74.0}
rooms:
  hall:
    zh: 门厅
    devices: {light: , presence: , door: }
  bedroom:
    zh: 卧室
    devices: {light: , fan: , ac: }
"""
FAN = "bedroom.fan power=on"


@pytest.fixture
def unset(tmp_path):
    path = tmp_path / "home.yaml"
    path.write_text(HOME, encoding="utf-8")
    with Session(choose(TargetOptions("native", home=path))) as session:
        yield session


@pytest.fixture
def home(unset):
    """Ten in the morning on a Wednesday."""
    assert unset.send("clock_set 2027-03-10T10:00:00").refusal is None
    return unset


def say(home, text):
    last = home.send(f"smarthome_nl {text}").results[-1]
    return last.get("message") or last["detail"]


def kept(home, what):
    return home.send(what).results[0][what]


def fan(home):
    return home.state()["bedroom"]["fan"]["power"]


@pytest.mark.parametrize(
    ("text", "reply", "first"),
    [
        ("turn on the fan at seven", "today at 19:00", "10T19:00"),
        ("turn on the fan at 11", "today at 11:00", "10T11:00"),
        ("at 7:30 pm turn on the fan", "today at 19:30", "10T19:30"),
        ("turn the fan on at 7 am", "tomorrow at 07:00", "11T07:00"),
        ("turn on the fan at half past six", "today at 18:30", "10T18:30"),
        ("turn on the fan at a quarter to one", "today at 12:45", "10T12:45"),
        ("turn on the fan at six forty five in the morning", "tomorrow at 06:45", "11T06:45"),
        ("turn on the fan tomorrow at 7", "tomorrow at 07:00", "11T07:00"),
        ("tomorrow turn on the fan at noon", "tomorrow at 12:00", "11T12:00"),
        ("turn on the fan tonight at 12", "tomorrow at 00:00", "11T00:00"),
        ("turn on the fan on Monday at 9", "on 2027-03-15 at 09:00", "15T09:00"),
        ("every weekday at 7 turn on the fan", "every weekday at 07:00", "11T07:00"),
        ("fan on at 8 pm on Mondays and Thursdays", "every Monday, Thursday at 20:00", "11T20:00"),
        ("turn on the fan every evening at 6", "every day at 18:00", "10T18:00"),
        ("turn on the fan at sunset", "today at 17:5", "10T17:5"),
        ("turn on the fan 30 minutes before sunset daily", "30 min before sunset", "10T17:2"),
        ("卧室灯七点开", "今天19:00", "10T19:00"),
        ("卧室灯七点零五开", "今天19:05", "10T19:05"),
        ("晚上十点半关风扇", "今天22:30", "10T22:30"),
        ("明早七点打开风扇", "明天07:00", "11T07:00"),
        ("下午一点把卧室灯调亮一点", "今天13:00", "10T13:00"),
        ("每天早上6点20分开风扇", "每天06:20", "11T06:20"),
        ("工作日七点开风扇", "每个工作日07:00", "11T07:00"),
        ("周末九点一刻开风扇", "每个周末09:15", "13T09:15"),
        ("每周一和周四晚上八点开风扇", "每周一、周四20:00", "11T20:00"),
        ("每天日出后半小时关卧室灯", "每天日出后30分钟", "11T06:4"),
    ],
)
def test_a_time_of_day_is_kept_and_told(home, text, reply, first):
    before = home.state()
    assert reply in say(home, text)
    [timer] = kept(home, "timers")
    assert timer["next_time"].startswith(f"2027-03-{first}")
    assert home.state() == before


@pytest.mark.parametrize(
    "text",
    [
        "turn on the fan on march 3 at 7",
        "turn on the fan next monday at 7",
        "turn on the fan on the 15th at 7",
        "turn on the fan on the 15 at 7 pm",
        "turn on the fan every other day at 7",
        "turn on the fan every other monday at 7",
        "turn on the fan every day except sunday at 7",
        "turn on the fan today at 6 am",
        "turn on the fan until 7 pm",
        "turn on the fan at 7 and off at 9",
        "turn on the fan at 25:00",
        "turn on the fan tomorrow",
        "don't turn on the fan at 7",
        "the fan turned on at 7",
        "下周一七点开风扇",
        "15号七点开卧室灯",
        "大后天七点开风扇",
        "风扇开到七点",
        "七点以前开风扇",
        "七点了，把风扇打开",
        "it's 7 pm, turn on the fan",
        "昨晚七点开风扇",
        "明天把卧室灯调亮一点",
    ],
)
def test_a_time_that_cannot_be_kept_is_not_taken_for_another(home, text):
    before = home.state()
    say(home, text)
    assert home.state() == before and not kept(home, "automations")


def test_without_a_clock_the_refusal_says_why(unset):
    assert "clock is not set" in say(unset, "turn on the fan at 7")
    assert "时钟" in say(unset, "卧室灯七点开")
    assert not kept(unset, "timers")


def test_a_level_is_no_hour(home):
    say(home, "turn on the AC at 22")
    assert home.state()["bedroom"]["ac"]["target_temp_c"] == 22
    assert "must be from" in say(home, "set the AC at 7")
    assert not kept(home, "timers")


@pytest.mark.parametrize("text", ["turn on the fan for 20 minutes", "风扇开20分钟"])
def test_a_device_is_put_back(unset, text):
    assert "20" in say(unset, text)
    unset.send("clock_advance 1199")
    assert fan(unset) == "on"
    unset.send("clock_advance 2")
    assert fan(unset) == "off"


@pytest.mark.parametrize(
    "text",
    [
        "when the hall is empty for 10 minutes, turn on the fan",
        "turn on the fan if the hall has been empty for more than ten minutes",
        "门厅没人10分钟就开风扇",
        "门厅十分钟没人就开风扇",
    ],
)
def test_a_condition_must_hold(home, text):
    say(home, text)
    [rule] = kept(home, "rules")
    assert (rule["hold_s"], rule["steps"]) == (600, FAN)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("notify me when the door opens", "notify the door opens"),
        ("tell me when the door opens", "notify the door opens"),
        ("门开了就通知我", "notify 门开了"),
        ("when the door opens, turn on the fan and notify me", f"{FAN}; notify the door opens"),
        ("when the door opens run movie time", "scene movie_time"),
        ("run movie time at 8 pm", "scene movie_time"),
        ("run movie time in ten minutes", "scene movie_time"),
        ("每天晚上十点执行晚安", "scene 晚安"),
    ],
)
def test_notices_and_scenes_are_kept_as_steps(home, text, steps):
    home.send(f"scene movie_time {FAN}")
    home.send(f"scene 晚安 {FAN}")
    say(home, text)
    [item] = kept(home, "rules") + kept(home, "timers")
    assert item["steps"] == steps and fan(home) == "off"


def test_a_list_tells_the_times(home):
    home.send(f"timer at 07:00 weekdays {FAN}")
    home.send(f"timer at 19:30 {FAN}")
    told = say(home, "what timers are set?")
    assert "every weekday at 07:00" in told and "today at 19:30" in told
    assert "每个工作日07:00" in say(home, "有哪些定时")


@pytest.mark.parametrize("text", ["undo", "put it back how it was", "撤销"])
def test_undo(home, text):
    say(home, "turn on the fan")
    say(home, f"don't {text}")
    assert fan(home) == "on"
    say(home, text)
    assert fan(home) == "off"


def test_the_past_is_told_from_the_record(home):
    why, when = "why did the hall light turn on?", "when was the door last opened?"
    assert say(home, why) == say(home, when) == "I do not know. I have no record of that."
    home.send("rule hall.door.state=open hall.light power=on")
    home.send("sim_set hall.door state=open")
    home.send("clock_advance 300")
    home.send("sim_set hall.door state=closed")
    assert say(home, when) == "The hall door last opened 5 min ago, today at 10:00."
    assert "Rule r1 did it. It runs when hall.door.state=open." in say(home, why)
    assert "规则r1" in say(home, "门厅的灯为什么开了")
    assert "5分钟前" in say(home, "门上次是什么时候打开的")
    assert "do not know why" in say(home, "why is the door closed")
    say(home, "turn off the hall light")
    assert "It has changed since." in say(home, why)
    home.send("timer 1m bedroom.fan power=on")
    home.send("clock_advance 60")
    assert "Timer t1 did it." in say(home, "why is the fan on")
    assert "You asked" in say(home, "who turned off the hall light?")
    assert "cannot tell" in say(home, "why did the hall light turn on yesterday?")
