"""A model that does too much or talks nonsense, and real devices that take their own way."""

import json
import threading

import pytest

from bundle_rig import SCENARIOS, Forgery, complaints, contents, record, scenario_file
from mqtt_rig import Broker
from standin_model import StandInModel, call, calls, light, says
from velahome.evidence.checking.check import check_bundle

KITCHEN = '{"room":"kitchen","power":"on"}'


@pytest.fixture(scope="module")
def model():
    with StandInModel() as server:
        yield server


def failures(bundle):
    return [step["failure"] for step in Forgery(contents(bundle)).of("step")]


def test_a_model_that_switches_on_every_light_fails_the_live_scenario(model, tmp_path):
    cool = call('{"room":"bedroom","power":"on"}', "smart_ac_control")
    model.script(calls(cool), says("Done."), calls(light("all", power="on")), says("Done."))
    bundle = record(tmp_path, SCENARIOS / "live.yaml", upstream=model.url, model="m")
    (failure,) = filter(None, failures(bundle))
    assert "another device changed" in failure and "kitchen.light.power: off → on" in failure


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (lambda: calls(call(KITCHEN, "smart_light\n_control")), "not carried out"),
        (lambda: calls(call("[1,\n2]", 'a\t"\r\nvela> ')), "not carried out"),
        (lambda: calls(*[call("{}", "x")] * 300), "the model failed"),
        (lambda: says("a " * (5 << 19)), "a run takes at most 524288"),
    ],
    ids=["newline", "other escapes", "300 calls", "5 MiB"],
)
def test_a_bad_reply_is_one_failed_step_in_whole_evidence(model, tmp_path, reply, words):
    model.script(reply(), says("Done."))
    path = scenario_file(tmp_path, ("ask hello there", {"only": ["kitchen.light"]}), "clock")
    bundle = record(tmp_path / "out", path, upstream=model.url, model="m")
    failed, passed = failures(bundle)
    assert words in failed and passed is None
    (finding,) = check_bundle(bundle).findings
    assert "step 1 failed" in finding.message


def test_an_ask_waits_for_a_slow_real_device(model, tmp_path):
    with Broker(tmp_path) as broker:
        slow = broker.zigbee("slow")
        slow.prompt = False
        broker.home({"slow": "slow"})

        def answer_and_catch_up():
            threading.Timer(0.2, slow.catch_up).start()
            return says("It is on its way.")

        model.script(calls(light("den", device="slow", power="on")), answer_and_catch_up)
        expect = {"transition": {"den.slow.power": "off -> on"}, "only": ["den.slow"]}
        steps = [{"send": "ask light the den", "wait": 20, "expect": expect}]
        path = tmp_path / "case.yaml"
        path.write_text(json.dumps({"version": 2, "home": "mine.yaml", "steps": steps}))
        assert not complaints(record(tmp_path / "out", path, upstream=model.url, model="m"))
