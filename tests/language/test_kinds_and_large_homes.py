"""Sentences for declared kinds, the other built-in ones, and a home of 512 devices.

All are model-written.
"""

import pytest

from velahome.session import Session
from velahome.targets import TargetOptions, choose

GREENHOUSE = """
kind pump;;水泵;;Waters the beds.
field power;;;role=power;;;off|on
field flow;;流量;role=level min=0 max=12 step=0.5;L/min
field program;;程序;role=mode;;;drip|mist|off;drip|fine mist|off;滴灌|喷雾|停用
kind soil;;;;
field moisture;;土壤湿度;min=0 max=100 step=1 read_only;%
kind freezer;;冰柜;;Has no roles at all.
field power;;;;;;off|on
field chill;;;min=-30 max=0 step=1;°C
room greenhouse;;温室
device pump;;;pump flow=2
device soil;;;soil moisture=41
device freezer;;;freezer
device lamp;;;light has=color
device radiator;;暖气片;ac target_temp_c:5:35:0.5
device meter;;电表;sensor value=3.25;energy;kWh
device flood;;水浸传感器;detector;leak
device valve;;;valve has=position
room den;emma's room;书房
device tv;;电视;media
device robot;;;vacuum
device ac;;;ac
device left;lamp (left);;light
device right;read/write lamp;;light brightness:10:80:5
room attic;;
device attic;;;switch
device light;;;light
"""
ROOMS, DEVICES_IN_A_ROOM = 64, 8


def define(home, lines):
    for line in ["begin", *lines, "end"]:
        assert home.send(f"home_define {line}").refusal is None, line


@pytest.fixture(scope="module")
def native():
    with Session(choose(TargetOptions("native"))) as session:
        yield session


@pytest.fixture
def home(native):
    define(native, GREENHOUSE.strip().splitlines())
    return native


@pytest.fixture(scope="module")
def mansion():
    lines = []
    for room in range(1, ROOMS + 1):
        lines += [f"room suite_{room};;{room}号房", f"device ac_{room};;;ac"]
        lines += [f"device lamp_{n};;;light" for n in range(1, DEVICES_IN_A_ROOM)]
    with Session(choose(TargetOptions("native"))) as session:
        define(session, lines)
        yield session


def say(home, text):
    return home.send(f"smarthome_nl {text}").results[-1]


def fields(home):
    return {
        f"{room}.{device}.{field}": value
        for room, devices in home.state().items()
        for device, state in devices.items()
        if isinstance(state, dict)
        for field, value in state.items()
    }


def changes(home, text):
    before = fields(home)
    answer = say(home, text)
    assert answer.get("stage") == "result_feedback", answer
    return {path: value for path, value in fields(home).items() if before[path] != value}


@pytest.mark.parametrize(
    ("text", "path", "value"),
    [
        ("turn on the pump", "greenhouse.pump.power", "on"),
        ("打开水泵", "greenhouse.pump.power", "on"),
        ("set the pump flow to 3.5", "greenhouse.pump.flow", 3.5),
        ("set the pump to 3.5 L/min", "greenhouse.pump.flow", 3.5),
        ("flow to 7", "greenhouse.pump.flow", 7),
        ("水泵流量调到5", "greenhouse.pump.flow", 5),
        ("水泵流量调到三点五", "greenhouse.pump.flow", 3.5),
        ("turn the pump up by 1.5", "greenhouse.pump.flow", 3.5),
        ("pump flow to maximum", "greenhouse.pump.flow", 12),
        ("set the pump to fine mist", "greenhouse.pump.program", "mist"),
        ("set the pump program to off", "greenhouse.pump.program", "off"),
        ("水泵调到喷雾", "greenhouse.pump.program", "mist"),
        ("打开冰柜", "greenhouse.freezer.power", "on"),
        ("set the freezer to -18 degrees", "greenhouse.freezer.chill", -18),
        ("冰柜调到零下十八度", "greenhouse.freezer.chill", -18),
        ("set the radiator to 7.5", "greenhouse.radiator.target_temp_c", 7.5),
        ("暖气片调到二十一度半", "greenhouse.radiator.target_temp_c", 21.5),
        ("set the den AC to 21.5", "den.ac.target_temp_c", 22),
        ("turn on the TV", "den.tv.power", "on"),
        ("set the volume to 45%", "den.tv.volume", 45),
        ("电视音量调大", "den.tv.volume", 40),
        ("make the tv quieter", "den.tv.volume", 20),
        ("mute the tv", "den.tv.muted", "yes"),
        ("电视静音", "den.tv.muted", "yes"),
        ("next track", "den.tv.track", 2),
        ("下一首", "den.tv.track", 2),
        ("start the vacuum", "den.robot.state", "cleaning"),
        ("让扫地机回充", "den.robot.state", "returning"),
        ("turn on the attic", "attic.attic.power", "on"),
    ],
)
def test_a_sentence_sets_one_field_of_any_kind(home, text, path, value):
    assert changes(home, text) == {path: value}


@pytest.mark.parametrize(
    ("text", "device", "expected"),
    [
        ("make the greenhouse light red", "greenhouse.lamp", {"color": "red"}),
        ("温室的灯调成蓝色", "greenhouse.lamp", {"color": "blue"}),
        ("set lamp (left) to 30%", "den.left", {"brightness": 30}),
        ("read/write lamp to maximum", "den.right", {"brightness": 80}),
        ("in Emma's room, read/write lamp to 43%", "den.right", {"brightness": 45}),
        ("attic light to 20%", "attic.light", {"brightness": 20}),
    ],
)
def test_a_lamp_is_found_by_its_name_and_keeps_its_range(home, text, device, expected):
    wanted = {"power": "on", **expected}
    assert changes(home, text) == {f"{device}.{field}": value for field, value in wanted.items()}


@pytest.mark.parametrize(
    ("text", "setting"),
    [
        ("open the valve", "state=open"),
        ("open the valve to 30%", "position=30"),
        ("阀门开度调到60%", "position=60"),
    ],
)
def test_a_valve_is_held_with_its_state_or_its_position(home, text, setting):
    home.send("policy confirm kind=valve")
    assert say(home, text)["steps"] == f"greenhouse.valve {setting}"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what is the soil moisture", "The greenhouse soil moisture is 41%."),
        ("土壤湿度是多少", "温室的土壤湿度是41%。"),
        ("is the pump on", "No, the greenhouse pump is off."),
        ("水泵流量是多少", "温室的水泵关着，流量2L/min。"),
        ("what is the energy", "The greenhouse meter reads 3.25 kWh."),
        ("电表读数是多少", "温室的电表读数是3.25kWh。"),
        ("check the flood detector", "The greenhouse flood is clear."),
        ("水浸传感器状态", "温室的水浸传感器正常。"),
        ("where is the robot", "emma's room robot is docked."),
        ("电视开着吗", "不，书房的电视关着。"),
    ],
)
def test_a_question_is_answered_in_the_homes_own_words(home, question, answer):
    assert say(home, question)["message"] == answer


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("set the pump flow to 13", "flow must be from 0 to 12"),
        ("set the radiator to 4", "target temperature must be from 5 to 35"),
        ("set the den AC to 7", "from 16 to 30"),
        ("set the soil moisture to 50", "I only handle"),
        ("turn on the soil", "Set it to what?"),
        ("turn on the pump flow", "what “flow” asks for"),
        ("turn on pump 2", "I only handle"),
        ("set the pump to 50%", "I only handle"),
        ("make the pump red", "No device there has that."),
        ("make the attic light red", "No device there has that."),
        ("mute the pump", "No device there has that."),
        ("turn on the attic pump", "“pump”"),
        ("turn on the pump for a while", "cannot keep"),
        ("don't turn on the pump", "I changed nothing."),
    ],
)
def test_what_a_kind_cannot_do_is_refused(home, text, reason):
    before = home.state()
    assert reason in say(home, text)["detail"]
    assert home.state() == before


def test_a_timer_is_kept_for_a_declared_kind(home):
    say(home, "turn on the pump in 10 minutes")
    home.send("clock_advance 600")
    assert home.state()["greenhouse"]["pump"]["power"] == "on"


def test_names_follow_a_new_definition(home):
    assert changes(home, "turn on the pump")
    define(home, ["room shed;;", "device saw;;;switch"])
    assert say(home, "turn on the radiator")["ok"] is False
    assert changes(home, "turn on the saw") == {"shed.saw.power": "on"}


@pytest.mark.parametrize(
    ("text", "path", "value"),
    [
        ("suite 64 lamp 7 to 5%", "suite_64.lamp_7.brightness", 5),
        ("set lamp 1 in suite 6 to 25%", "suite_6.lamp_1.brightness", 25),
        ("40号房空调调到20度", "suite_40.ac_40.target_temp_c", 20),
        ("set ac 33 to 19 degrees", "suite_33.ac_33.target_temp_c", 19),
    ],
)
def test_one_device_is_found_among_512(mansion, text, path, value):
    changed = changes(mansion, text)
    assert changed[path] == value
    assert all(other.startswith(path.rpartition(".")[0]) for other in changed)


def test_a_repeated_name_gets_a_short_question_back(mansion):
    assert say(mansion, "turn on lamp 3")["detail"].endswith("suite 7, suite 8 and 56 more?")
    assert {path.rpartition(".")[0] for path in changes(mansion, "suite 12")} == {"suite_12.lamp_3"}


def test_the_whole_of_a_large_home_is_switched_from_any_state(mansion):
    def lit():
        powers = fields(mansion).items()
        return {path for path, value in powers if ".lamp_" in path and value == "on"}

    say(mansion, "turn on the suite 2 lights")
    say(mansion, "turn on all the lights")
    assert len(lit()) == ROOMS * (DEVICES_IN_A_ROOM - 1)
    say(mansion, "all lights off except suite 9")
    assert lit() == {f"suite_9.lamp_{n}.power" for n in range(1, DEVICES_IN_A_ROOM)}
