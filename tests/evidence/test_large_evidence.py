"""Evidence of a home with 512 devices, long scenes, floors and declared kinds."""

import json

import pytest

from bundle_rig import Forgery, complaints, contents, record, scenario_file, write
from velahome.evidence.checking.check import check_bundle

SCENE = "; ".join(f"r{room}.d0 brightness={room + 1}" for room in range(63))
QUERY = 'tool_call smart_device_query {"kind":"pump"}'
STEPS = [
    f"scene long {SCENE}; yard.pump flow=1.5",
    ("scene long", {"state": {"r62.d0.brightness": 63, "yard.pump.flow": 1.5}}),
    (
        'tool_call smart_light_control {"room":"all","power":"on"}',
        {"transition": {"r62.d7.power": "off -> on"}},
    ),
    'tool_call smart_light_control {"room":"all","floor":"up","brightness":5}',
    QUERY,
    "sim_set yard.valve position=40",
    (
        "plan up.light power=off; yard.tint color=#ff0000; yard.valve position=10",
        {"unchanged": True},
    ),
    ("confirm p1", {"state": {"yard.valve.position": 10, "r1.d1.power": "off"}}),
    (
        'mcp_call smart_automation {"command":"plan up.light power=on; yard.tint color=#0000ff"}',
        {"state": {"yard.tint.color": "blue"}},
    ),
]


def large_home():
    lights = {f"d{number}": "light" for number in range(8)}
    rooms = {f"r{n}": {"floor": "up" if n < 2 else "down", "devices": lights} for n in range(63)}
    yard = {"pump": None, "valve": {"has": "position"}, "tint": {"kind": "light", "has": "color"}}
    yard |= {f"s{number}": "switch" for number in range(5)}
    pump = {"description": "Waters. " * 50, "fields": {"flow": {"min": 0, "max": 9, "step": 0.5}}}
    return {
        "version": 1,
        "floors": {"up": None, "down": None},
        "kinds": {"pump": pump},
        "rooms": rooms | {"yard": {"devices": yard}},
        "policy": {"rate": 1000, "rules": [{"confirm": {"kind": "valve"}}]},
    }


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    (folder / "large.yaml").write_text(json.dumps(large_home()))
    path = scenario_file(folder, *STEPS)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"home": "large.yaml"}))
    return record(folder / "out", path)


def test_it_verifies_and_describes_its_home(bundle):
    checked = check_bundle(bundle, keep_steps=3)
    assert checked.findings == []
    assert [len(step.result.seen.audit.entries) for step in checked.steps[1:]] == [65, 505]
    assert len(checked.layout.devices) == 512
    assert checked.description.kinds["pump"].declared


def one_of_many_changes_hidden(run):
    run.edit('{"seq":300,', lambda entry: entry["after"].update(power="off"), 3)


def another_total(run):
    run.replace('"total":505', '"total":506', 3)


def another_part(run):
    run.replace("r30.d0 brightness=31", "r30.d0 brightness=99", 1)


def another_query_result(run):
    run.edit('{"ok":true,"tool"', lambda result: result["devices"][0].update(flow=9), 5)


def a_layout_of_another_shape(run):
    run.edit('{"ok":true,"rooms":[{"id"', lambda layout: layout["rooms"][0].update(devices=7), 1)


@pytest.mark.parametrize(
    ("lie", "words"),
    [
        (one_of_many_changes_hidden, "has an outcome that its states contradict"),
        (another_total, "counts more devices than the audit holds"),
        (another_part, "expected the command"),
        (another_query_result, "a query's result for 'yard.pump' differs"),
        (a_layout_of_another_shape, "'home_layout' was answered with something else"),
    ],
)
def test_a_forgery_is_found_for_its_reason(bundle, tmp_path, lie, words):
    run = Forgery(contents(bundle))
    lie(run)
    assert words in complaints(write(tmp_path / "bundle", run.sealed()))
