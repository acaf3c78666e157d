"""What a sentence does to each kind of device. All sentences are model-written."""

import pytest

from velahome.session import Session
from velahome.targets import TargetOptions, choose

HOME = """
begin
room den;;书房
device tv;;电视;media power=on playback=playing track=5
device music;stereo;音响;media playback=paused
device robot;;;vacuum
device lamp;;;light has=color power=on brightness=10
room bedroom;;主卧|卧室
device ac;;;ac target_temp_c:16:30:0.5
device light;;;light power=on brightness=0
device curtain;;;curtain position=40
device fan;;;fan
room kitchen;;厨房
device light;;;light
device front_door;;前门;lock state=unlocked
device gas;;燃气阀;valve
room play_room;;
device light;;;light
room garden;;花园
device sprinkler;;喷灌;valve has=position
end
"""
BUSY = "den.robot state=cleaning"
MUTED = "den.tv muted=yes"
WATERING = "garden.sprinkler state=open"

# The changes, the sentences that make them, and what is set up before.
REQUESTS = [
    (
        "den.tv playback=paused",
        "pause the tv|stop the tv|put the tv on pause|电视暂停播放|电视停一下",
        "",
    ),
    ("den.music power=on playback=playing", "play the stereo|resume the stereo|音响继续播放", ""),
    ("den.tv power=off", "turn off the tv|I'm done with the TV|kill the tv|电视不看了", ""),
    ("den.tv track=6", "skip this song on the tv|play the next track on the tv|电视下一曲", ""),
    ("den.tv track=4", "go back a song on the tv|skip back on the tv|电视上一首", ""),
    ("den.tv track=3", "skip to track 3 on the tv", ""),
    ("den.tv volume=40", "turn the tv up|I can't hear the TV|the tv is too quiet|电视大点声", ""),
    ("den.tv volume=20", "turn the tv down|the TV is too loud|电视太吵了|电视声音太大了", ""),
    ("den.tv muted=yes", "silence the tv|turn off the sound on the tv|把电视声音关掉", ""),
    ("den.tv muted=no", "unmute the tv|恢复电视声音|电视别静音了", MUTED),
    (
        "den.robot state=cleaning",
        "start cleaning|clean the kitchen|vacuum the bedroom|打扫厨房",
        "",
    ),
    ("den.robot state=cleaning", "the floor is dirty, send the robot|叫扫地机开始打扫", ""),
    ("den.robot state=paused", "stop cleaning|pause the vacuum|stop vacuuming|暂停扫地", BUSY),
    ("den.robot state=returning", "return to base|send the vacuum home|send the robot back", BUSY),
    ("den.robot state=returning", "send the vacuum back to its dock|扫地机返回基站", BUSY),
    ("den.lamp color=blue", "make the den lamp blue|书房灯调成蓝色|书房的灯变蓝", ""),
    ("den.lamp brightness=1", "dim the den lamp|书房灯调暗", ""),
    ("den.lamp power=off", "can you get the den lights|kill the den lights", ""),
    ("bedroom.light brightness=78 color_temp_k=4200", "turn on the bedroom light", ""),
    ("bedroom.curtain position=100", "raise the blinds|let some sun in|把窗帘升起来", ""),
    (
        "bedroom.curtain position=0",
        "lower the blinds|draw the curtains|the sun is in my eyes|把窗帘合上",
        "",
    ),
    ("bedroom.curtain position=50", "lower the blinds halfway|窗帘开一半", ""),
    ("bedroom.curtain position=45", "open the curtain a bit more|窗帘再开一点", ""),
    (
        "bedroom.curtain position=30",
        "close the curtain to 30%|close the curtain by 10%|窗帘关到30%",
        "",
    ),
    ("bedroom.fan power=on speed=high", "put the fan on high|fan to 100%|风扇开到三档", ""),
    (
        "bedroom.ac power=on mode=heat target_temp_c=28",
        "heat the bedroom to 28|warm up the bedroom to 28",
        "",
    ),
    (
        "bedroom.ac power=on mode=heat target_temp_c=28",
        "it's freezing in the bedroom|卧室太冷了",
        "",
    ),
    ("bedroom.ac power=on", "主卧空调开到26度", ""),
    ("bedroom.ac target_temp_c=26.5", "turn the thermostat up half a degree|空调调高半度", ""),
    ("bedroom.ac target_temp_c=21.5", "空调调到二十一点五度|set the thermostat to 71 F", ""),
    ("garden.sprinkler state=open position=100", "water the lawn|water the garden|给花园浇水", ""),
    (
        "garden.sprinkler state=closed position=0",
        "stop watering|stop the sprinkler|停止浇水",
        WATERING,
    ),
    ("garden.sprinkler state=open position=50", "turn on the sprinkler to 50%", ""),
    (
        "kitchen.front_door state=locked",
        "secure the front door|lock up|make sure the front door is locked|把前门锁好",
        "",
    ),
]

IDLE = [
    "卧室灯七点开",
    "卧室灯十一点开",
    "一点开窗帘",
    "put it back how it was",
    "don't pause the tv",
    "I paused the tv",
    "I'm not done with the TV",
    "the tv was too loud",
    "the tv is not too loud",
    "I will clean the kitchen",
    "I need to clean the kitchen",
    "I have to water the plants",
    "the vacuum is cleaning",
    "water the kitchen",
    "clean everywhere except the kitchen",
    "the kids are too loud in the den",
    "turn the tv down by half",
    "pause the kitchen light",
    "turn on the kitchen light a bit",
    "turn on the kitchen light and the volume",
    "别打扫厨房",
    "我在打扫厨房",
    "电视在播放",
    "扫地机在打扫",
    "我要打扫厨房",
]


@pytest.fixture(scope="module")
def native():
    with Session(choose(TargetOptions("native"))) as session:
        for line in HOME.strip().splitlines():
            assert session.send(f"home_define {line}").refusal is None, line
        yield session


@pytest.fixture
def home(native):
    native.send("home_reset")
    native.send("policy confirm kind=valve")
    native.send("policy confirm kind=lock")
    return native


def settings(home):
    return {
        (f"{room}.{device}", f"{field}={value}")
        for room, devices in home.state().items()
        for device, state in devices.items()
        if isinstance(state, dict)
        for field, value in state.items()
    }


def say_and_approve(home, text):
    """The settings that a sentence changes, and its answer."""
    before = settings(home)
    answers = home.send(f"smarthome_nl {text}").results
    for answer in answers:
        if "pending" in answer:
            home.send(f"confirm {answer['pending']}")
    return settings(home) - before, answers[-1]


@pytest.mark.parametrize(
    ("text", "expected", "setup"),
    [(text, change, setup) for change, texts, setup in REQUESTS for text in texts.split("|")],
)
def test_a_request_makes_just_its_change(home, text, expected, setup):
    if setup:
        assert home.send(f"sim_set {setup}").refusal is None
    device, *values = expected.split()
    changed, answer = say_and_approve(home, text)
    assert changed == {(device, value) for value in values}, (text, answer.get("detail"))


@pytest.mark.parametrize("text", IDLE)
def test_a_report_a_time_or_a_word_left_over_is_refused(home, text):
    changed, answer = say_and_approve(home, text)
    assert not changed, text
    assert "error" in answer, (text, answer)
