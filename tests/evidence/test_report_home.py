"""The picture of the home and the words, which other pages share with the report.

The rooms are written by hand, since they hold kinds and faults that the default home lacks. They
have no description, as in the evidence of release 0.1.0.
"""

import re

import pytest

from velahome.homes import LANGUAGES
from velahome.web.home_info import HomeInfo
from velahome.web.language import Words, catalogue
from velahome.web.pages import environment

PAGE = """{% from "home.html" import home %}<!doctype html><meta charset="utf-8">
<style>{% include "theme.css" %}{% include "home.css" %}</style>
{{ home(info, draw(info, rooms, before)) }}"""

# Each kind in two states that must look different.
KINDS = {
    "light": ({"power": "on", "brightness": 10}, {"power": "on", "brightness": 90}),
    "ac": ({"power": "on", "mode": "cool"}, {"power": "on", "mode": "heat"}),
    "switch": ({"power": "off"}, {"power": "on"}),
    "curtain": ({"position": 0}, {"position": 70}),
    "fan": ({"power": "off", "speed": "low"}, {"power": "on", "speed": "low"}),
    "humidifier": ({"power": "off"}, {"power": "on", "target_humidity": 50}),
    "presence": ({"occupied": "no"}, {"occupied": "yes"}),
    "lock": ({"state": "locked"}, {"state": "unlocked"}),
    "valve": ({"state": "closed"}, {"state": "open"}),
    "alarm": ({"state": "armed"}, {"state": "triggered"}),
    "door": ({"state": "closed"}, {"state": "open"}),
    "toaster": ({}, {"power": "on", "slices": 2}),
}


@pytest.fixture
def picture(visit, tmp_path):
    def draw(rooms, before=None, language="en"):
        template = environment(language, tmp_path).from_string(PAGE)
        page = template.render(info=HomeInfo(), rooms=rooms, before=before)
        (tmp_path / "page.html").write_text(page, "utf-8")
        return visit((tmp_path / "page.html").as_uri())

    return draw


def tiles(page, selector=".device"):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def test_every_kind_and_state_has_a_drawing_of_its_own(picture):
    rooms = {
        "by_kind": {kind: states[0] for kind, states in KINDS.items()},
        "by_id": {f"my_{kind}": {"kind": kind, **states[1]} for kind, states in KINDS.items()},
    }
    del rooms["by_id"]["my_toaster"]
    page = picture(rooms)
    drawings = page.locator(".device svg").evaluate_all("all => all.map(e => e.innerHTML)")
    assert len(set(drawings)) == len(drawings) == 2 * len(KINDS) - 1
    assert "My presence Presence occupied" in tiles(page)
    assert not tiles(page, "mark")
    assert page.complaints == []


def test_only_what_changed_is_marked(picture):
    room = {"room": "bedroom", "humidity": 61, "temperature_c": 25, "door": {"state": "open"}}
    before = {**room, "light": {"power": "on"}, "lock": {"state": "locked"}}
    after = {**room, "light": {"power": "off"}, "lock": {"unavailable": True}, "humidity": 60}
    page = picture({"bedroom": after}, {"bedroom": before}, "zh")
    assert tiles(page, ".changed b") == ["灯", "门锁"]
    assert tiles(page, "mark") == ["60% RH", "关", "—"]
    assert tiles(page, ".unavailable .tag") == ["不可用"]


def test_absent_and_senseless_fields_are_drawn_and_names_stay_text(picture):
    rooms = {
        "empty": {},
        "bare": {kind: {} for kind in KINDS},
        "<i>hall": {
            "co2_ppm": [1, {}],
            'x" onclick="<u>\x1b': {"kind": {"a": []}, "<s>": "<s>"},
            "light": {"power": "on", "brightness": '"><u>', "color_temp_k": 10**400},
            "curtain": {"position": float("nan")},
            "lock": {"state": ["locked"]},
        },
    }
    page = picture(rooms)
    assert tiles(page, ".caption") == ["Empty", "Bare", "<i>hall Co2 ppm [1,{}]"]
    assert r'X" onclick="<u>\x1b <s> <s>' in tiles(page)
    assert page.locator(".device svg").count() == len(KINDS) + 4
    assert page.locator("i, u, s, [onclick]").count() == 0
    assert page.complaints == []


def test_every_language_has_the_same_words_and_blanks():
    def shape(language):
        return {
            (group, key): set(re.findall(r"{\w+}", phrase))
            for group, phrases in catalogue(language).items()
            for key, phrase in phrases.items()
        }

    for language in LANGUAGES[1:]:
        assert shape(language) == shape("en")


def test_an_unknown_word_stands_for_itself():
    words = Words("zh")
    assert words.term("outcomes", "held") == "等待批准"
    assert words.term("origins", "{voice}") == "{voice}"
