"""Questions, replies and follow-ups, on the real firmware. The labels are model-labelled."""

import pytest

from velahome.session import Session
from velahome.targets import TargetOptions, choose

HOME = """
room kitchen;;厨房
device ceiling;Kitchen ceiling;;light
device kettle;;水壶;switch
device flood;;水浸传感器;detector;leak
device sensors;;;sensors temperature_c=25
room bedroom;;卧室
device light;;;light
device ac;;;ac
device curtain;;;curtain
device tv;;电视;media
device sensors;;;sensors temperature_c=20
room hall;;门厅
device light;;;light
device presence;;;presence occupied=yes
device front_door;;前门;lock state=unlocked
"""
CALL = 'tool_call smart_switch_control {"room":"kitchen","power":"on"}'


@pytest.fixture(scope="module")
def native():
    with Session(choose(TargetOptions("native"))) as session:
        yield session


@pytest.fixture
def home(native):
    for line in ["begin", *HOME.strip().splitlines(), "end"]:
        assert native.send(f"home_define {line}").refusal is None, line
    return native


def say(home, text):
    return home.send(f"smarthome_nl {text}").results[-1]


def reply(home, text):
    result = say(home, text)
    return result.get("detail", result.get("message"))


def state(home):
    return home.send("home_state").results[0]["states"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("is anything on?", "Yes, the kitchen kettle is on."),
        ("what is on?", "The kitchen kettle is on."),
        ("are any lights on?", "No."),
        ("which lights are on?", "None."),
        ("are all the lights off?", "Yes, all 3 of them."),
        ("is everything off?", "No, the kitchen kettle is on."),
        ("how many lights are on?", "0 of 3."),
        ("how many lights are there?", "3 in all."),
        ("is the kitchen light on?", "No, the Kitchen ceiling is off."),
        ("isn't the kettle on?", "The kitchen kettle is on."),
        ("is the front door unlocked?", "Yes, the hall front door is unlocked."),
        ("is the front door locked?", "No, the hall front door is unlocked."),
        ("is the curtain open?", "No, the bedroom curtain is closed."),
        ("is the TV playing?", "No, the bedroom TV is off."),
        ("is anyone in the hall", "Yes, someone is in the hall."),
        ("who is home?", "Someone is in the hall."),
        ("is the hall empty?", "No, someone is in the hall."),
        ("is the TV muted?", "No, the bedroom TV is off. It is not muted."),
        ("is anything armed?", "No device there has that."),
        ("厨房漏水了吗", "不，厨房的水浸传感器正常。"),
        ("卧室的灯亮着吗", "不，卧室的灯关着。"),
        ("is there a leak?", "No, the kitchen flood is clear."),
        ("which room is the warmest?", "It is 25.0 °C in the kitchen."),
        ("how warm is the bedroom in fahrenheit?", "It is 68.0 °F in the bedroom."),
        ("why did the hall light turn on", "I do not know. I have no record of that."),
        ("was the hall light on yesterday?", "I cannot tell that about the past."),
        ("set the bedroom AC to 35", "The target temperature must be from 16 to 30 °C."),
        ("哪些设备开着", "厨房的水壶开着。"),
        ("有没有灯开着", "没有。"),
        ("哪些设备没关", "厨房的水壶开着。"),
        ("灯都关了吗", "是的，3个都是。"),
        ("有几盏灯开着", "3个里有0个。"),
        ("前门锁着吗", "不，门厅的前门未上锁。"),
        ("门厅有人吗", "是的，门厅有人。"),
        ("哪个房间最冷", "卧室现在20.0度。"),
        ("卧室多少华氏度", "卧室现在68.0华氏度。"),
        ("门厅的灯为什么开了", "我不知道，没有这样的记录。"),
        ("卧室空调调到35度", "设定温度只能在16到30度之间。"),
    ],
)
def test_a_question_is_answered_as_asked_and_changes_nothing(home, question, answer):
    say(home, "turn on the kettle")
    before = state(home)
    assert reply(home, question) == answer
    assert state(home) == before


@pytest.mark.parametrize(
    ("first", "follow_up", "meaning"),
    [
        ("turn on the kitchen light", "the bedroom too", "turn on the bedroom light"),
        ("turn on the kitchen light", "and the hall", "turn on the hall light"),
        ("turn on the bedroom light", "the TV as well", "turn on the TV"),
        ("all lights on", "turn them off", "all lights off"),
        ("all lights on", "are they on?", "are the lights on?"),
        ("make the bedroom warmer", "a bit more", "make the bedroom warmer"),
        ("make the bedroom warmer", "again", "make the bedroom warmer"),
        ("how warm is the bedroom?", "and the kitchen?", "how warm is the kitchen?"),
        ("which lights are off?", "turn them on", "all lights on"),
        ("打开厨房的灯", "卧室也是", "打开卧室的灯"),
        ("打开所有的灯", "把它们关掉", "关掉所有的灯"),
        ("卧室空调调高一度", "再来一点", "卧室空调调高一度"),
        ("卧室多少度", "厨房呢？", "厨房多少度"),
    ],
)
def test_a_follow_up_does_what_the_whole_sentence_does(home, first, follow_up, meaning):
    outcomes = []
    for sentence in (follow_up, meaning):
        home.send("home_reset")
        say(home, first)
        result = say(home, sentence)
        assert "error" not in result
        outcomes.append((result, state(home)))
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize(
    "sentences",
    [
        ["turn on the kitchen light", "and the bedroom?"],
        ["turn on the kitchen light", "not the bedroom too"],
        ["turn on the kitchen light", "sing a song", "the bedroom too"],
        [
            "make the bedroom warmer",
            CALL,
            "again",
        ],
        ["turn on the kitchen and hall lights", "what time is it", "turn them off"],
        ["toggle the kettle", "a bit more"],
    ],
)
def test_what_is_no_follow_up_or_has_lapsed_changes_nothing(home, sentences):
    first, *between, last = sentences
    assert "error" not in say(home, first)
    for line in between:
        assert home.send(line if line == CALL else f"smarthome_nl {line}").results
    before = state(home)
    say(home, last)
    assert state(home) == before


def test_a_player_that_is_on_is_told_by_the_state_that_was_asked(home):
    say(home, "mute the TV")
    say(home, "turn on the TV")
    assert reply(home, "is it muted?") == "Yes, the bedroom TV is muted."


def test_a_value_answers_the_question_of_what_to_set(home):
    assert reply(home, "set the curtain") == "Set it to what?"
    assert reply(home, "30%") == "The bedroom curtain is 30% open."


def test_a_completed_request_can_be_followed_up(home):
    assert reply(home, "turn on the light").startswith("Which room")
    say(home, "the hall")
    assert reply(home, "the bedroom too").startswith("The bedroom light is on")


def test_a_light_that_lacks_a_field_still_tells_its_level(native):
    for line in ["begin", "room den;;", "device light;;;light color_temp_k=none", "end"]:
        assert native.send(f"home_define {line}").refusal is None, line
    say(native, "set the den light to 40%")
    assert (
        reply(native, "how bright is the den light?")
        == "The den light is on. Its brightness is 40%."
    )


@pytest.mark.parametrize("question", ["help", "你能做什么？"])
def test_help_gives_examples_that_work_in_this_home(home, question):
    examples = say(home, "sing a song")["supported_examples"]
    text = reply(home, question)
    assert sum(f"“{example}”" in text for example in examples) == 6
    for example in examples:
        assert "error" not in say(home, example), example
