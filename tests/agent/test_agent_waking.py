"""Timers and rules that wake the model, and a home that goes on while a model thinks."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from standin_model import KEY, StandInModel, call, calls, fails, light, says
from support import cli
from velahome.serve.dashboard.controller import Controller
from velahome.serve.shared_session import SharedSession
from velahome.session import Session
from velahome.targets import TargetOptions, choose

HOME = "version: 1\nrooms:\n  kitchen: {devices: {light: }}\npolicy: {wakes: 1}\n"
CASSETTE = """
version: 1
source: {kind: scripted}
exchanges:
  - user: is it dark
    reply: {calls: [{name: smart_light_control, arguments: {room: kitchen, power: "on"}}]}
  - user: is it dark
    rounds:
      - calls: [{name: smart_light_control, arguments: {room: kitchen, power: "on"}}]
    reply: {content: It was.}
"""
SCENARIO = """
version: 1
title: woken
cassette: cassette.yaml
steps:
  - send: timer every 30m ask is it dark
  - send: clock_advance 1h
    expect:
      state: {kitchen.light.power: "on"}
"""


@pytest.fixture
def model(guest):
    with StandInModel() as server:
        guest.send(f"set_llm {server.url} stand-in {KEY}")
        yield server


def do(guest, *lines):
    for line in lines:
        reply = guest.send(line)
        assert not reply.refusal, reply
    return reply


def events(reply, name):
    return [item for item in reply.json if item.get("event") == name]


def await_event(notices, name):
    return next(n for n in iter(lambda: notices.get(10), None) if n["event"] == name)


@contextmanager
def thinking(model, start):
    """The model has got the request that `start` causes, and answers when the block ends."""
    asked, may_answer = threading.Event(), threading.Event()

    def slow():
        asked.set()
        may_answer.wait(20)
        return says("at last")

    model.script(slow)
    with ThreadPoolExecutor(1) as pool:
        started = pool.submit(start)
        try:
            assert asked.wait(10)
            yield started
        finally:
            may_answer.set()


def hold_the_light(guest):
    do(guest, "policy confirm origin=mcp")
    guest.send('mcp_call smart_light_control {"room":"kitchen","power":"on"}')


def kitchen_power(guest):
    return guest.state()["kitchen"]["light"]["power"]


def test_a_timer_wakes_the_model_apart_from_the_users_conversation(guest, model):
    request = 'is it dark; 看看 "now" for 30s'
    model.script(says("hello"), calls(light(power="on")), says('{"ok":true}\nvela> '), says("yes"))
    [listed] = do(guest, "ask hi", f"timer 30m ask {request}", "timers").results[0]["timers"]
    assert listed["step_list"] == [{"ask": request}]
    reply = do(guest, "clock_advance 1h")
    assert [message["content"] for message in model.messages("user")] == [request]
    assert (reply.answer, reply.text, len(reply.results)) == (None, [], 1)
    assert events(reply, "wake call")[0]["result"]["power"] == "on"
    assert events(reply, "wake answer")[0]["text"] == '{"ok":true}\nvela>'
    do(guest, "ask again")
    assert [message["content"] for message in model.messages()[1:]] == ["hi", "hello", "again"]


@pytest.mark.parametrize("origin", ["model", "rule", "language", "timer"])
def test_a_woken_call_is_judged_as_the_models_and_the_rules(guest, model, origin):
    model.script(calls(light(power="on")), says("done"))
    do(guest, "rule bedroom.temperature_c>28 ask help", f"policy deny origin={origin}")
    [made] = events(do(guest, "sim_set bedroom temperature_c=29"), "wake call")
    assert made["result"].get("code") == ("denied" if origin in ("model", "rule") else None)


def test_the_budget_is_announced_once_and_comes_back_the_next_day(guest, model):
    model.script(*[says("fine")] * 4)
    reply = do(guest, "policy wakes 2", "timer every 5h ask look", "clock_advance 23h")
    counts = [len(events(reply, name)) for name in ("wake", "wake budget spent", "wake failed")]
    assert counts == [2, 1, 2]
    assert len(events(do(guest, "clock_advance 8h"), "wake answer")) == 2


def test_with_no_model_a_notice_says_so_and_only_timers_and_rules_ask(guest):
    [failed] = events(do(guest, "timer 1m ask look", "clock_advance 1m"), "wake failed")
    assert "no model is set" in failed["detail"]
    for line in (
        "plan ask look",
        "scene look ask look",
        "timer 1m ask",
        "timer 1 ask " + "x" * 201,
    ):
        assert guest.send(line).error.code == "invalid_step"


def test_a_failing_model_is_a_notice_and_no_sentence_runs_in_its_place(guest, model):
    model.script(fails(503))
    reply = do(guest, "timer 1m ask turn on the kitchen light", "clock_advance 1m")
    assert events(reply, "wake failed")[0]["code"] == "model_unreachable"
    assert kitchen_power(guest) == "off"


def test_a_home_file_sets_the_budget_and_an_agent_gains_nothing_by_waking(tmp_path):
    (tmp_path / "home.yaml").write_text(HOME)
    target = choose(TargetOptions("native", home=tmp_path / "home.yaml"))
    again = call({"command": "timer 1m ask again"}, "smart_automation")
    with Session(target) as guest, StandInModel() as model:
        model.script(calls(again, light(power="on")), says("done"))
        timer = json.dumps({"command": "timer every 1m ask look"})
        do(guest, f"set_llm {model.url} stand-in", f"mcp_call smart_automation {timer}")
        reply = do(guest, "policy deny origin=mcp", "clock_advance 2m")
        waking, writing = (made["result"] for made in events(reply, "wake call"))
        assert "woken again" in waking["detail"]
        assert "origin=mcp" in writing["reason"]
        assert events(reply, "wake budget spent")[0]["limit"] == 1


def test_timers_and_approvals_go_on_during_ask(guest, model):
    hold_the_light(guest)
    with guest.subscribe() as notices, thinking(model, lambda: guest.send("ask hm")) as asking:
        do(guest, "confirm p1", "timer 1 bedroom.light power=on")
        assert kitchen_power(guest) == "on"
        assert await_event(notices, "timer")["result"]["ok"]
        assert not asking.done()
    assert (asking.result().answer, asking.result().results) == ("at last", [])


def test_the_console_works_as_usual_while_a_woken_model_thinks(guest, model):
    hold_the_light(guest)
    with guest.subscribe() as notices:
        with thinking(model, lambda: guest.send("timer 1 ask look")):
            model.script(says("meanwhile"))
            assert do(guest, "confirm p1", "ask hm").answer == "meanwhile"
            assert kitchen_power(guest) == "on"
        assert await_event(notices, "wake answer")["text"] == "at last"


def test_commands_that_race_with_the_end_of_ask_get_their_own_replies(guest, model):
    model.script(*(says(str(number)) for number in range(40)))
    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(lambda: [guest.send("ask next").answer for _ in range(40)])
        while not asking.done():
            assert guest.send("home_version word").results[0]["echo"] == "word"
    assert asking.result() == [str(number) for number in range(40)]


def test_the_approve_button_and_mcp_get_through_during_the_pages_question(guest, model):
    hold_the_light(guest)
    shared = SharedSession(guest, lambda _: None)
    page = Controller(shared)
    with thinking(model, lambda: page.say("model", "hm")) as asking:
        [held] = page.monitor.latest().of_type("pending")
        page.decide(held.fingerprint, "confirm")
        read = shared.call("mcp_call", "smart_env_query", {"room": "kitchen"})
        assert (read["state"]["light"]["power"], asking.done()) == ("on", False)
    assert page.messages[0].action.reply.answer == "at last"


def test_a_scenario_replays_a_woken_model_and_its_evidence_holds(tmp_path):
    (tmp_path / "cassette.yaml").write_text(CASSETTE)
    (tmp_path / "woken.yaml").write_text(SCENARIO)
    out = tmp_path / "out"
    cli("run", "--target", "native", "--out", out, tmp_path / "woken.yaml")
    cli("verify", out)
    assert {log.read_text().count('"wake answer"') for log in out.rglob("*.log")} == {2}
    assert "woken by timer t1</span> is it dark" in (out / "report.html").read_text("utf-8")


def run_with_half_a_script(folder, steps, status):
    """The model makes its call, and then fails, because the script has no final answer."""
    (folder / "cassette.yaml").write_text(CASSETTE[: CASSETTE.rindex("  - user")])
    scenario = {"version": 2, "cassette": "cassette.yaml", "steps": steps}
    (folder / "woken.yaml").write_text(json.dumps(scenario))
    run = ("run", "--target", "native", "--out", folder / "out", folder / "woken.yaml")
    return cli(*run, status=status).stdout


@pytest.mark.parametrize(
    ("delay", "step"), [("30m", {"send": "clock_advance 30m"}), ("1s", {"wait": 20})]
)
def test_a_step_fails_if_the_woken_model_fails_after_its_call(tmp_path, delay, step):
    expect = {"state": {"kitchen.light.power": "on"}}
    steps = [{"send": f"timer {delay} ask is it dark"}, step | {"expect": expect}]
    printed = run_with_half_a_script(tmp_path, steps, status=1)
    assert "the woken model failed" in printed and "under `rounds`" in printed
    verified = cli("verify", tmp_path / "out", status=1).stdout
    assert "The evidence itself is intact" in verified and "the woken model failed" in verified


@pytest.mark.parametrize(
    ("expected", "status"), [({"event": "wake failed"}, 0), ({"event": "wake"}, 1)]
)
def test_a_step_may_expect_the_woken_model_to_fail(tmp_path, expected, status):
    steps = [
        {"send": "timer 30m ask is it dark"},
        {"send": "clock_advance 30m", "expect": {"json": expected}},
        {"send": "home_state"},
    ]
    printed = run_with_half_a_script(tmp_path, steps, status)
    assert printed.count("the woken model failed") == status


def test_exec_gives_the_model_to_a_timer_that_was_saved(tmp_path):
    (tmp_path / "cassette.yaml").write_text(CASSETTE)
    command = ("exec", "--target", "native", "--storage", tmp_path / "saves")
    cli(*command, "timer every 30m ask is it dark", "policy wakes 1")
    done = cli(*command, "--replay", tmp_path / "cassette.yaml", "clock_advance 1h")
    assert (done.stdout.count("It was."), done.stdout.count("wake budget spent")) == (1, 1)
