"""A run with real devices says so, and only they may change with no audited call."""

import json

import pytest

from bundle_rig import Forgery, complaints, contents, record, scenario_file, write
from mqtt_rig import Broker
from support import ROOT, cli
from velahome.evidence.format import layout

ON = 'tool_call smart_light_control {"room":"den","device":"%s","power":"on"}'


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    """Somebody dims `hand` whenever `desk` is written, and `slow` catches up only then."""
    folder = tmp_path_factory.mktemp("real")
    with Broker(folder) as broker:
        desk, hand, slow = map(broker.zigbee, ("desk", "hand", "slow"))
        slow.prompt, obey = False, desk.catch_up

        def meanwhile():
            desk.say(
                slow.topic, {"state": "ON"}
            )  # on one connection, so that they keep their order
            desk.say(hand.topic, {"brightness": 5})
            obey()

        desk.catch_up = meanwhile
        lights = {"desk": "desk", "hand": "hand", "slow": "slow", "fake": {"kind": "light"}}
        broker.home(lights)
        slow_step = ON % "slow", {"json": {"error": "accepted, not confirmed"}}
        dimmed = ON % "desk", {"state": {"den.hand.brightness": 2}}
        path = scenario_file(folder, slow_step, dimmed, ON % "fake")
        path.write_text(json.dumps(json.loads(path.read_text()) | {"home": "mine.yaml"}))
        return record(folder / "out", path)


def test_it_verifies_says_so_and_is_not_rerun(honest):
    assert not complaints(honest)
    log = (honest / "case.log").read_text()
    assert log.count('{"event":"confirmed","room":"den","device":"slow"}') == 1
    assert "home_gateway" in log and "REDACTED" in log.upper()
    said = cli("verify", honest, "--rerun", "--target", "native", status=1).stdout
    assert "real devices, which may change unaudited: den.desk, den.hand, den.slow" in said
    assert "not rerun: it would switch real devices" in said


def late(**changes):
    return lambda run: run.edit('{"seq"', lambda e: e["tool"] == "late" and e.update(changes), 2)


@pytest.mark.parametrize(
    ("lie", "words"),
    [
        (lambda run: run.replace('"brightness":60', '"brightness":9', 2), "'den.fake' went from"),
        (late(device="fake"), "no real device had this to confirm"),
        (late(device="hand"), "no real device had this to confirm"),
    ],
)
def test_a_forgery_is_still_found(honest, tmp_path, lie, words):
    run = Forgery(contents(honest))
    lie(run)
    assert words in complaints(write(tmp_path / "bundle", run.sealed()))


@pytest.mark.parametrize(
    "command", [("demo",), ("bench", "intents", ROOT / "tests/language/sentences.jsonl")]
)
def test_commands_that_switch_at_will_refuse_such_a_home(honest, tmp_path, command):
    done = cli(*command, "--home", honest / layout.HOME, cwd=tmp_path, status=2)
    assert "does not run in a home with real devices" in done.stderr
