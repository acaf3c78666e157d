"""A home file, its policy and its automations in the stand-in workspace."""

import json

import pytest

from guarded_run import STEPS, case
from home_lines import define, home_of_many_kinds, large_home
from mqtt_rig import Broker, call, outcomes
from standin_model import KEY, says
from support import ROOT, cli, eventually
from velahome.session import Session
from velahome.targets import TargetOptions, choose
from velahome.values import compact


def test_the_guarded_home_holds_and_its_evidence_verifies(built, tmp_path):
    scenarios = ROOT / "demo/scenarios/guarded.yaml", case(tmp_path, STEPS)
    done = cli("run", *scenarios, "--workspace", built, "--out", tmp_path / "out")
    assert "(a stand-in)" in done.stdout
    cli("verify", tmp_path / "out")


def test_a_real_device_confirms_at_once_or_late(built, tmp_path):
    with Broker(tmp_path) as broker:
        lamp = broker.zigbee("desk")
        options = TargetOptions(workspace=built, home=broker.home({"desk": "desk"}))
        with Session(choose(options)) as session:
            assert call(session, "light", power="on")["ok"]
            lamp.prompt = False
            assert call(session, "light", power="off")["error"] == "accepted, not confirmed"
            lamp.catch_up()
            eventually(lambda: outcomes(session)[-1] == ("desk", "confirmed"))


@pytest.mark.parametrize(
    ("lines", "last_tool", "is_listed"),
    [
        (large_home(512), "smart_media_control", True),
        (home_of_many_kinds(32), "smart_k31_control", False),
    ],
    ids=["512 devices", "32 kinds"],
)
def test_the_tools_of_any_home_keep_to_their_budget(built, model, lines, last_tool, is_listed):
    with Session(choose(TargetOptions(workspace=built))) as session:
        define(session, lines)
        session.use_model(model.server_port, "scripted", KEY)
        model.script(says("ok"))
        session.send("ask hello")
        offered = [tool["function"] for tool in json.loads(model.requests[-1].body)["tools"]]
        names = [tool["name"] for tool in offered]
        assert len(compact(offered).encode()) <= 8192
        assert names[-3:] == ["smart_env_query", "smart_device_query", "smart_automation"]
        assert (last_tool in names) == is_listed
        [answer] = session.send(f'tool_call {last_tool} {{"room":"all"}}').json
        assert answer["code"] == "nothing_to_set"
