"""smart_device_query, and answers that do not grow with the home."""

import json

import pytest

import crig
from crig import LIGHT, OK, QUERY
from home_lines import home_of_many_kinds, large_home

SEARCH = "smart_device_query"


@pytest.fixture(scope="module")
def rig():
    """A home of 512 devices, which no test changes."""
    with crig.started() as started:
        started.define(large_home(512))
        started.console("sim_set r3.lock state=unlocked")
        started.console("sim_fault r5.kettle offline")
        yield started


def search(rig, arguments, size=4096):
    """The devices of every page."""
    devices, page = [], {"next": 0}
    while "next" in page:
        status, text = rig.raw(SEARCH, {**arguments, "from": page["next"]}, size=size)
        page = json.loads(text)
        assert status == OK
        devices += page["devices"]
    assert len(devices) == page["total"]
    return devices


def paths(devices):
    return [f"{device['room']}.{device['device']}" for device in devices]


@pytest.mark.parametrize("size", [200, 512, 16384])
def test_the_pages_hold_every_device_once_in_any_buffer(rig, size):
    assert paths(search(rig, {}, size)) == list(rig.truth())


def test_a_page_is_whole_or_refused_and_never_leads_to_itself(rig):
    seen = set()
    for size in range(3, 400):
        page = json.loads(rig.raw(SEARCH, {"kind": "media"}, size=size)[1])
        if page.get("ok"):
            assert page["next"] == len(page["devices"]) > 0
            seen.add("volume" in page["devices"][0])
    assert seen == {False, True}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"name": "READ", "room": "r7"}, ["r7.lamp"]),
        ({"name": "水", "room": "房间7"}, ["r7.kettle"]),
        ({"name": "窗帘", "room": "r7"}, ["r7.curtain"]),
        ({"name": "r63 kettle"}, ["r63.kettle"]),
        ({"kind": "light", "room": "r2"}, ["r2.light", "r2.lamp"]),
        ({"kind": "空调", "floor": "up"}, [f"r{room}.ac" for room in range(1, 64, 2)]),
        ({"state": "on", "room": "r3"}, ["r3.lamp", "r3.lock"]),
        ({"state": "off", "kind": "light", "room": "r3"}, ["r3.light"]),
        ({"state": "off", "kind": "sensors"}, []),
        ({"state": "unlocked"}, ["r3.lock"]),
        ({"state": "未上锁", "name": None}, ["r3.lock"]),
        ({"state": "unavailable"}, ["r5.kettle"]),
        ({"name": "piano"}, []),
    ],
)
def test_filters(rig, arguments, expected):
    assert paths(search(rig, arguments)) == expected


def test_a_device_comes_with_its_name_and_state(rig):
    [lamp] = search(rig, {"name": "台灯", "room": "r0"})
    place = {"room": "r0", "device": "lamp", "kind": "light", "name": "台灯"}
    assert lamp == {**place, **rig.truth()["r0.lamp"]}


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"room": "attic"}, "unknown_room"),
        ({"floor": "attic"}, "unknown_floor"),
        ({"kind": "piano"}, "unknown_kind"),
        ({"state": "happy"}, "invalid_value"),
        ({"from": -1}, "invalid_value"),
        ({"power": "on"}, "unknown_argument"),
    ],
)
def test_a_wrong_filter_is_refused(rig, arguments, code):
    assert rig.refusal(SEARCH, arguments)["code"] == code


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        (QUERY, {"room": "all"}),
        (LIGHT, {"room": "all", "color_temp_k": 4000}),
        (LIGHT, {"room": "attic", "power": "on"}),
        (LIGHT, {"device": "lamp", "power": "on"}),
    ],
)
def test_an_answer_about_the_whole_home_is_short_and_points_to_the_search(rig, tool, arguments):
    text = rig.raw(tool, arguments, size=65536)[1]
    assert len(text) < 512
    assert SEARCH in json.loads(text)["hint"]


def test_the_summary_counts_what_is_on_and_a_room_is_still_listed(rig):
    summary = rig.call(QUERY, {"room": "all"})
    assert (summary["total"], summary["on"], summary["unavailable"]) == (512, 65, 1)
    assert rig.call(QUERY, {"room": "r63"})["state"]["lamp"]["power"] == "on"


def test_a_small_home_whose_listing_does_not_fit_gets_the_summary():
    with crig.started() as small:
        small.define(home_of_many_kinds(20))
        assert "states" in json.loads(small.raw(QUERY, {"room": "all"}, size=65536)[1])
        assert json.loads(small.raw(QUERY, {"room": "all"}, size=2048)[1])["total"] == 20
