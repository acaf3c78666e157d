"""Chinese reports, names and everyday wording in a user's home. All are model-written."""

import pytest

from velahome.session import Session
from velahome.targets import TargetOptions, choose

HOME = """
begin
room living;;客厅
device main;;大灯;light
device strip;;灯带;light
device sheer;;纱帘;curtain position=100
device robot;;扫地机;vacuum state=cleaning
room study;;书房
device top;;吸顶灯;light
device work;;台灯;light
device dark;;遮光帘;curtain position=100
room balcony;;阳台
device outer;;阳台灯;light
device fan;;;fan
room child;;乐乐的房间
device star;;星星灯;light
room wash;;卫生间
device light;;;light power=on
device fan;;;fan power=on
room kitchen;;厨房
device hood;;油烟机;fan
device night;;小夜灯;light
end
"""
REQUESTS = [
    ("打开大灯", "living.main"),
    ("打开吸顶灯", "study.top"),
    ("打开台灯", "study.work"),
    ("大灯和灯带都打开", "living.main living.strip"),
    ("客厅两个灯都打开", "living.main living.strip"),
    ("打开抽油烟机", "kitchen.hood"),
    ("关掉排气扇", "wash.fan"),
    ("卫生间的灯和风扇都关了", "wash.light wash.fan"),
    ("开小夜灯", "kitchen.night"),
    ("扫地机回家", "living.robot"),
    ("别扫了", "living.robot"),
    ("乐乐要看书了，打开星星灯", "child.star"),
]
IDLE = [
    "爷爷老是不记得关卫生间的灯",
    "小王是负责关卫生间的灯的",
    "乐乐把星星灯打开了",
    "乐乐偷偷把星星灯打开了",
    "厨房阿姨把油烟机打开了",
    "小王觉得太暗把大灯开了",
    "打开大灯的是小王",
    "关上帘子",
    "客厅三个灯都打开",
    "打开阳台的排气扇",
    "回家了",
]


@pytest.fixture(scope="module")
def native():
    with Session(choose(TargetOptions("native"))) as session:
        for line in HOME.strip().splitlines():
            assert session.send(f"home_define {line}").refusal is None, line
        yield session


def changed_by(home, text):
    home.send("home_reset")
    before = home.state()
    home.send(f"smarthome_nl {text}")
    return {
        f"{room}.{device}"
        for room, devices in home.state().items()
        for device, state in devices.items()
        if isinstance(state, dict) and state != before[room][device]
    }


@pytest.mark.parametrize(("text", "devices"), REQUESTS)
def test_a_request_changes_just_its_devices(native, text, devices):
    assert changed_by(native, text) == set(devices.split())


@pytest.mark.parametrize("text", IDLE)
def test_a_report_or_an_unclear_name_changes_nothing(native, text):
    assert not changed_by(native, text)
