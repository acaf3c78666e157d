"""Which devices a phrase means. The home and the sentences are model-written."""

import pytest

from velahome.session import Session
from velahome.targets import TargetOptions, choose

HOME = """
version: 1
floors:
  downstairs: {zh: 一楼}
  upstairs: {zh: 二楼}
rooms:
  living:
    en: Living Room
    zh: 客厅
    floor: downstairs
    devices:
      ceiling: {kind: light, en: Ceiling Light, zh: 吸顶灯}
      floor: {kind: light, en: Floor Lamp, zh: 落地灯}
      left: {kind: curtain, en: Left Curtain, zh: 左侧窗帘}
      right: {kind: curtain, en: Right Curtain, zh: 右侧窗帘}
      tv: {kind: media, en: Smart TV}
      sonos: {kind: media, en: Sonos}
      ac:
  kitchen:
    zh: 厨房
    floor: downstairs
    devices:
      light:
      coffee: {kind: switch, en: Coffee Maker}
      side: {kind: lock, en: Side Door, zh: 侧门}
  master:
    en: Master Bedroom
    floor: upstairs
    devices:
      light: {en: Bedroom Light}
      ac:
  guest:
    en: Guest Bedroom
    floor: upstairs
    devices:
      light: {en: Bedroom Light}
      blower: {kind: switch, en: Box Fan}
  emma:
    en: Emma's room
    floor: upstairs
    devices:
      light:
      star: {kind: light, en: Star Lamp 2}
  entryway:
    zh: 玄关
    devices:
      lock: {en: Smart Lock}
  roof:
    en: Rooftop Terrace
    devices:
      light:
      heater: {kind: switch, en: Outdoor Heater}
      speaker: {kind: media, en: Smart Speaker}
  study:
    devices:
      blinds: curtain
      spots: {kind: light, en: Desk Spotlights}
"""


@pytest.fixture(scope="module")
def native(tmp_path_factory):
    path = tmp_path_factory.mktemp("naming") / "home.yaml"
    path.write_text(HOME, "utf-8")
    with Session(choose(TargetOptions("native", home=path))) as session:
        yield session


@pytest.fixture
def home(native):
    native.send("home_reset")
    return native


def say(home, text):
    return home.send(f"smarthome_nl {text}").results[-1]


def changed_by(home, *sentences):
    before = home.state()
    for text in sentences:
        say(home, text)
    return {
        f"{room}.{device}"
        for room, devices in home.state().items()
        for device, state in devices.items()
        if isinstance(state, dict) and state != before[room][device]
    }


@pytest.mark.parametrize(
    ("here", "text", "devices"),
    [
        ("kitchen", "turn on the light", "kitchen.light"),
        ("kitchen", "turn on the TV", "living.tv"),
        ("kitchen", "turn on the floor lamp", "living.floor"),
        ("kitchen", "turn on all the lights in here", "kitchen.light"),
        ("living", "turn on the lamp", "living.floor"),
        ("living", "turn on the speaker", "living.sonos"),
        ("living", "打开大灯", "living.ceiling"),
        ("guest", "turn on the bedroom light", "guest.light"),
        ("none", "turn on the television", "living.tv"),
        ("none", "turn on the terrace speaker", "roof.speaker"),
        ("none", "turn on the heater on the patio", "roof.heater"),
        ("none", "turn on the light in the master", "master.light"),
        ("none", "turn on the guest room ceiling light", "guest.light"),
        ("none", "turn on the lounge lights", "living.ceiling living.floor"),
        ("none", "turn on the coffee machine", "kitchen.coffee"),
        ("none", "turn on the fan", "guest.blower"),
        ("none", "turn on lamp 2", "emma.star"),
        ("none", "turn on the lights in Emma's room", "emma.light emma.star"),
        ("none", "turn on the lights in the bedrooms", "master.light guest.light"),
        ("none", "turn on the downstairs lights", "living.ceiling living.floor kitchen.light"),
        ("none", "打开一楼的灯", "living.ceiling living.floor kitchen.light"),
        ("none", "把左边的窗帘调到40%", "living.left"),
        ("none", "turn on the kitchen light and the fan", "kitchen.light guest.blower"),
    ],
)
def test_a_phrase_finds_its_devices(home, here, text, devices):
    home.send(f"here {here}")
    assert changed_by(home, text) == set(devices.split())


@pytest.mark.parametrize(
    ("here", "text"),
    [
        ("living", "turn on the desk lamp"),
        ("kitchen", "turn on the desk lamp"),
        ("living", "turn on the garage light"),
        ("living", "打开台灯"),
        ("none", "turn on the outdoor lights"),
        ("guest", "turn on the ceiling fan"),
        ("kitchen", "turn on the TV in here"),
        ("none", "turn on the terrace TV"),
        ("none", "turn on the kids bedroom light"),
        ("none", "turn on the back bedroom light"),
        ("none", "turn on the lights"),
    ],
)
def test_a_phrase_that_fits_no_one_device_changes_nothing(home, here, text):
    home.send(f"here {here}")
    assert changed_by(home, text) == set()


@pytest.mark.parametrize(
    ("text", "answer", "devices"),
    [
        ("turn on the bedroom light", "the master", "master.light"),
        ("turn on the bedroom light", "the guest one", "guest.light"),
        ("turn on the bedroom light", "both", "master.light guest.light"),
        ("turn on the upstairs light", "Emma's room", "emma.light emma.star"),
        ("turn on the living room media player", "the Sonos", "living.sonos"),
        ("turn on the living room media player", "all of them", "living.tv living.sonos"),
        ("打开客厅的播放器", "电视", "living.tv"),
    ],
)
def test_several_that_fit_get_a_question_and_take_its_answer(home, text, answer, devices):
    assert say(home, text)["error"] == "clarification needed"
    assert changed_by(home, answer) == set(devices.split())


def test_a_question_back_lists_only_rooms_that_have_the_device(home):
    question = say(home, "turn the heat up")["detail"]
    assert "living room" in question
    assert "master bedroom" in question
    assert "kitchen" not in question


def test_an_exception_spares_each_device_that_it_lists(home):
    changed = changed_by(home, "turn everything on except the kitchen light and the floor lamp")
    assert "living.ceiling" in changed
    assert not changed & {"kitchen.light", "living.floor"}


def test_a_fan_can_be_excepted(home):
    say(home, "turn on the kitchen light and the fan")
    assert changed_by(home, "turn everything off except the fan") == {"kitchen.light"}


@pytest.mark.parametrize(
    ("text", "lock"),
    [("unlock the front door", "entryway.lock"), ("把厨房侧门的锁打开", "kitchen.side")],
)
def test_a_lock_is_found_by_its_door(home, text, lock):
    home.send("policy confirm kind=lock")
    assert say(home, text)["steps"] == f"{lock} state=unlocked"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("close the study blinds", "The study blinds are closed."),
        ("turn on the desk spotlights", "desk spotlights are on at"),
        ("turn on the sonos", "sonos is on"),
    ],
)
def test_the_verb_of_a_reply_agrees_with_the_name(home, text, words):
    assert words in say(home, text)["detail"]


def test_pause_goes_to_the_player_that_plays(home):
    home.send("here living")
    home.send("sim_set living.sonos power=on playback=playing")
    assert changed_by(home, "pause") == {"living.sonos"}


def test_here_refuses_an_unknown_room_and_keeps_the_last(home):
    home.send("here kitchen")
    assert home.send("here garage").results[-1]["code"] == "unknown_room"
    assert changed_by(home, "lights on") == {"kitchen.light"}
    home.send("here none")
    assert say(home, "lights off")["error"] == "clarification needed"
