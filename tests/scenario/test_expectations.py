"""Each kind of expectation can pass and can fail, against the real firmware."""

import json
from dataclasses import replace

import pytest

from velahome.console.guest import Audit
from velahome.scenario import checks, loader, runner

ON = "smarthome_nl turn on the kitchen light"
POWER = "kitchen.light.power"


@pytest.fixture
def play(velahome, tmp_path):
    def run(*steps):
        path = tmp_path / "steps.yaml"
        path.write_text(json.dumps({"version": 1, "steps": steps}))
        return list(runner.play(loader.load(path), velahome))[-1]

    return run


@pytest.mark.parametrize(
    ("holds", "fails", "received"),
    [
        ({"json": {"ok": True}}, {"json": {"ok": 1}}, '"ok":true'),
        (
            {"json": [{"stage": "tool_selection"}, {"ok": True}]},
            {"json": [{"ok": True}, {"stage": "tool_selection"}]},
            "tool_selection",
        ),
        ({"text": "command applied"}, {"text": "command denied"}, "command applied"),
        ({"state": {POWER: "on"}}, {"state": {POWER: "off"}}, "on"),
        ({"state": {"kitchen.humidity": 58}}, {"state": {"attic.humidity": 58}}, "no such field"),
        ({"transition": {POWER: "off -> on"}}, {"transition": {POWER: "on → off"}}, "off → on"),
        ({"state": {POWER: "on"}}, {"state": {"kitchen.light.powr": "on"}}, f"mean {POWER}?"),
        ({"state": {POWER: "on"}}, {"transition": {f"{POWER}r": "off -> on"}}, f"mean {POWER}?"),
        ({"calls": {"origin": "language"}}, {"calls": {"origin": "model"}}, '"language"'),
        ({"state": {POWER: "on"}}, {"unchanged": True}, f"{POWER}: off → on"),
    ],
)
def test_an_expectation(play, holds, fails, received):
    result = play({"send": ON, "expect": holds})
    assert result.failures == []
    [failure] = checks.check(fails, result.seen)
    assert received in failure.received


def test_on_before_and_after_does_not_prove_turned_on(play):
    result = play({"send": ON}, {"send": ON, "expect": {"transition": {POWER: "off -> on"}}})
    assert [failure.received for failure in result.failures] == ["on → on"]


def test_a_transition_needs_an_audited_call(play):
    seen = replace(play({"send": ON}).seen, audit=Audit([], 0))
    [failure] = checks.check({"transition": {POWER: "off -> on"}}, seen)
    assert "no audited call" in failure.received


@pytest.mark.parametrize("line", ["tool_call smart_ac_control {}", "tool_call nothing", "hlep"])
def test_a_step_that_expects_nothing_must_not_be_refused(play, line):
    assert [failure.what for failure in play({"send": line}).failures] == [
        "the command was refused"
    ]
