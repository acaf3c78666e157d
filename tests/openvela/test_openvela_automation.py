"""Storage, idle firing and other homes in the openvela port, on the stand-in."""

import json

import pytest

import port_checks
from port_checks import HOME, do, notice
from standin_model import KEY, calls, light, says
from support import eventually
from velahome.openvela import OUT
from velahome.session import Session
from velahome.targets import TargetOptions, choose, nsh

SAVES = f"{OUT}/data/velahome"


@pytest.fixture
def boot(built):
    return lambda tap=None: Session(choose(TargetOptions(workspace=built)), tap)


@pytest.fixture
def session(boot):
    with boot() as started:
        yield started


@pytest.mark.parametrize("killed", [False, True], ids=["restart", "SIGKILL"])
def test_what_survives(boot, killed):
    port_checks.check_what_survives(boot, killed)


def test_a_timer_goes_on_from_where_it_was(boot):
    port_checks.check_a_timer_goes_on_from_where_it_was(boot)


def test_a_failed_save_is_reported(session, built):
    port_checks.check_a_failed_save_is_reported(session, built / SAVES)


def test_timers_and_rules_fire_unprompted(session):
    port_checks.check_timers_and_rules_fire_unprompted(session)


def test_a_half_typed_line_is_unharmed(session, built):
    port_checks.check_a_half_typed_line_is_unharmed(session, built / SAVES)


def test_a_rule_follows_a_models_call_with_no_command_between(session, model):
    session.use_model(model.server_port, "scripted", KEY)
    do(session, "rule kitchen.light.power=on bedroom.light brightness=7")
    model.script(calls(light(power="on")), says("done"))
    console, heard = session._console, []
    console.type("ask hello")
    eventually(lambda: heard.extend(console.unasked_lines(0.05)) or '{"event":"rule"' in str(heard))


def test_one_task_ticks_through_the_agents_restart(boot):
    log = []
    with boot(log.append) as session:
        console = session._console
        console.stop_draining()  # the test reads the prompts itself
        do(session, "timer every 1s kitchen.light power=on")
        console.send("quit", 10)
        nsh.start(console, "ai_agent", 10)
        assert notice(console)["event"] == "timer"
    assert "".join(log).count("new task") == 1


def test_the_model_is_offered_the_tools_of_the_present_home(session, model):
    def offered():
        model.script(says("ok"))
        session.send("ask hello")
        return [tool["function"]["name"] for tool in json.loads(model.requests[-1].body)["tools"]]

    session.use_model(model.server_port, "scripted", KEY)
    assert "smart_automation" in offered()  # or a model would use cron, which hides refusals
    do(session, *HOME)
    defined = offered()
    assert {"smart_automation", "smart_safety_control"} <= set(defined)
    do(session, "storage off", *HOME[:3], HOME[-1])
    assert "smart_safety_control" not in offered()
    do(session, "storage on")
    assert offered() == defined


def test_a_cron_jobs_small_buffer_holds_valid_json_in_a_full_home(session):
    do(session, *HOME, *port_checks.KEPT)
    answers = {
        'smart_safety_control {"room":"study","state":"unlocked"}': "confirmation required",
        'smart_env_query {"room":"study"}': None,
    }
    for call, refusal in answers.items():
        reply = session.send(f"standin_cron {call}")
        assert (len(reply.results), reply.refusal) == (1, refusal)
    [page] = session.send('standin_cron smart_automation {"command":"automations"}').results
    assert page["next"] == len(page["automations"]) > 0
