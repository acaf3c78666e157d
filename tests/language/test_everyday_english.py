"""Everyday English around a request. The home and the sentences are model-written."""

import pytest

from velahome.session import Session
from velahome.targets import TargetOptions, choose

HOME = """
version: 1
floors:
  downstairs: {en: Downstairs}
  upstairs: {en: Upstairs}
rooms:
  lounge:
    floor: downstairs
    devices:
      big: {kind: light, en: Big Light}
      shades: {kind: curtain, en: Shades}
      drapes: {kind: curtain, en: Drapes}
      fire: {kind: switch, en: Fireplace}
      coffee: {kind: switch, en: Coffee Maker}
  bedroom:
    floor: upstairs
    devices:
      ceiling: {kind: light, en: Ceiling Light}
      sam: {kind: light, en: Sam's Lamp}
      blinds: {kind: curtain, en: Blackout Blinds}
      blanket: {kind: switch, en: Electric Blanket}
"""


@pytest.fixture(scope="module")
def native(tmp_path_factory):
    path = tmp_path_factory.mktemp("english") / "home.yaml"
    path.write_text(HOME, "utf-8")
    with Session(choose(TargetOptions("native", home=path))) as session:
        yield session


@pytest.mark.parametrize(
    ("text", "devices"),
    [
        ("Sam put the electric blanket on", ""),
        ("Sam switched the fireplace on", ""),
        ("make me a coffee, turn the fireplace on", ""),
        ("shades to 40%", ""),
        ("the lounge is dark", ""),
        ("would you mind starting the coffee maker", "lounge.coffee"),
        ("would you mind not starting the coffee maker", ""),
        ("I'd like the coffee maker started", "lounge.coffee"),
        ("big light on", "lounge.big"),
        ("light the fire", "lounge.fire"),
        ("turn the fireplace on down here", "lounge.fire"),
        ("it's pitch black in the lounge", "lounge.big"),
        ("we could do with the coffee maker on", "lounge.coffee"),
        ("turn on the electric blanket for grandma", "bedroom.blanket"),
    ],
)
def test_a_sentence_changes_only_what_it_asks_for(native, text, devices):
    native.send("home_reset")
    before = native.state()
    native.send(f"smarthome_nl {text}")
    changed = {
        f"{room}.{device}"
        for room, states in native.state().items()
        for device, state in states.items()
        if isinstance(state, dict) and state != before[room][device]
    }
    assert changed == set(devices.split())


def test_darkness_where_the_speaker_is_asks_for_light(native):
    native.send("home_reset")
    native.send("here lounge")
    native.send("smarthome_nl it's really dark down here")
    assert native.state()["lounge"]["big"]["power"] == "on"
