"""Voice, chat and MQTT messages, and the other parts of the agent that the home must live with."""

import json
import subprocess

import pytest

from port_checks import HOME, do
from standin_model import KEY, call, calls, light, says
from support import cli, eventually, needs
from velahome.openvela import AGENT, BOARD_CONFIG, OUT
from velahome.session import Session
from velahome.targets import TargetOptions, choose

OWNER, GUEST = "feishu owner", "weixin guest"


class Agent:
    def __init__(self, session, workspace):
        self.session, self._outbox = session, workspace / OUT / "outbox.jsonl"

    def sent_to(self, address):
        lines = self._outbox.read_text("utf-8").splitlines() if self._outbox.exists() else []
        return [text for to, text in map(json.loads, lines) if to == address]

    def hears(self, address, text):
        """The first thing that is sent back."""
        earlier = len(self.sent_to(address))
        self.session.send(f"standin_message {address} {text.replace(' ', '+')}")
        return self.sent_to(address)[earlier]

    def tells(self, address, words):
        return eventually(lambda: [text for text in self.sent_to(address) if words in text])[0]


def boot(workspace):
    return Session(choose(TargetOptions(workspace=workspace)))


@pytest.fixture
def agent(built, model):
    with boot(built) as session:
        session.use_model(model.server_port, "scripted", KEY)
        yield Agent(session, built)


@pytest.mark.parametrize("channel", ["voice", "weixin", "feishu", "mqtt"])
def test_every_channel_gets_the_offline_language_first(agent, model, channel):
    assert "厨房" in agent.hears(f"{channel} someone", "打开厨房的灯")
    (entry,) = agent.session.audit().entries
    assert (entry["origin"], entry["after"]["power"], model.requests) == ("channel", "on", [])
    model.script(says("Paris."))
    assert agent.hears(f"{channel} someone", "what is the capital of France") == "Paris."


def test_a_sender_cannot_cancel_the_users_timer(agent):
    do(agent.session, "timer 10m kitchen.light power=on")
    assert agent.hears(GUEST, "cancel all timers") == "I could not do that."
    assert len(agent.session.send("timers").results[0]["timers"]) == 1


@pytest.mark.parametrize("origin", ["channel", "mcp", "model"])
def test_a_channel_has_the_least_trust_with_or_without_the_model(agent, model, origin):
    do(agent.session, f"policy deny origin={origin}")
    before = agent.session.state()
    agent.hears(GUEST, "turn on the kitchen light")
    model.script(calls(light(power="on")), says("done"))
    agent.hears(GUEST, "do what you think is best")
    assert agent.session.state() == before
    assert [entry["outcome"] for entry in agent.session.audit().entries[1:]] == ["denied"] * 2


def test_a_timers_notice_goes_to_whoever_asked(agent):
    agent.hears(GUEST, "turn on the kitchen light in 10 minutes")
    agent.session.send("clock_advance 10m")
    assert "kitchen.light" in agent.tells(GUEST, "Done")


def test_only_the_named_chat_approves_and_never_through_the_model(agent, model):
    def lock():
        return agent.session.state()["study"]["front_lock"]["state"]

    do(agent.session, *HOME, f"policy approver {OWNER}", "policy confirm kind=lock")
    agent.hears(GUEST, "unlock the front lock")
    assert "state=unlocked" in agent.tells(OWNER, "confirm p1")
    for stranger in (GUEST, "feishu owner2", "mqtt owner"):
        assert "Only the owner" in agent.hears(stranger, "confirm p1")
    model.script(calls(call('{"command":"confirm p1"}', "smart_automation")), says("done"))
    agent.hears(OWNER, "please see to what is waiting")
    assert lock() == "locked"
    assert "Approved" in agent.hears(OWNER, "确认 p1")
    assert lock() == "unlocked"
    agent.tells(GUEST, "Done")


def test_say_keeps_every_word_and_needs_no_model_for_a_plain_request(agent, model):
    assert "kitchen" in agent.session.send("say turn on the kitchen light").answer
    model.script(says("No."))
    question = "can you tell me a long story about a very small house"
    assert agent.session.send(f"say {question}").answer == "No."
    assert [message["content"] for message in model.messages("user")] == [question]


def test_the_agents_file_tool_cannot_reach_the_policy(built, model):
    paths = [f"data/{up}velahome/save{n}.txt" for up in ("", "ai_agent/") for n in (0, 1)]
    writes = [call(json.dumps({"path": path, "content": ""}), "write_file") for path in paths]
    with boot(built) as session:
        do(session, "policy deny origin=mcp")
        policy = do(session, "policy")
        session.use_model(model.server_port, "scripted", KEY)
        model.script(calls(*writes[:2]), calls(*writes[2:]), says("done"))
        session.send("ask tidy up")
    with boot(built) as session:
        assert do(session, "policy") == policy


def test_saves_are_moved_out_of_the_agents_folder_once(built):
    new, old = built / OUT / "data/velahome", built / OUT / "data/ai_agent/velahome"
    with boot(built) as session:
        do(session, "policy strict")
        policy = do(session, "policy")
    new.rename(old)
    with boot(built) as session:
        assert do(session, "policy") == policy and not old.exists()
    old.mkdir()
    (old / "save0.txt").write_text("a model wrote this")
    with boot(built) as session:
        assert do(session, "policy") == policy


def test_a_refused_cron_job_is_announced_as_refused(agent):
    do(agent.session, f"policy approver {OWNER}", "policy deny kind=light")
    reply = agent.session.send('standin_cron smart_light_control {"room":"kitchen","power":"on"}')
    (notice,) = (item for item in reply.json if "event" in item)
    assert (notice["event"], notice["result"]["error"]) == ("cron refused", "denied")
    agent.tells(OWNER, "was not carried out")


def test_set_gateway_belongs_to_the_agent(agent):
    assert agent.session.send("set_gateway example").text == ["The agent's gateway is example"]
    assert agent.session.send("home_gateway").results


def test_a_notice_never_splits_the_agents_line(agent):
    do(agent.session, "timer 1s kitchen.light power=on")
    assert "first half, second half" in agent.session.send("standin_print").text


def test_a_make_build_has_the_home(built):
    needs("make")
    (built / OUT / "nuttx").unlink()
    subprocess.run([built / "build.sh", BOARD_CONFIG], check=True)
    assert '"port":"openvela"' in cli("exec", "--workspace", built, "home_version").stdout


@pytest.mark.parametrize("how", [["--cmake"], []], ids=["CMake", "Make"])
def test_one_symbol_switches_all_of_the_patch_off(built, how):
    needs("make")
    assert "config AI_AGENT_VELAHOME" in (built / AGENT / "Kconfig").read_text()
    (built / OUT / ".config").write_text("CONFIG_EXAMPLES_AI_AGENT_VELA=y\n")
    subprocess.run([built / "build.sh", BOARD_CONFIG, *how], check=True)
    assert b"velahome" not in (built / OUT / "nuttx").read_bytes()


@pytest.mark.parametrize(("denied", "code"), [("rule", None), ("timer", "denied")])
def test_a_timer_wakes_the_agent_through_its_bus(agent, model, denied, code):
    model.script(calls(light(power="on")), says("done"))
    do(agent.session, f"policy deny origin={denied}")
    with agent.session.subscribe() as notices:
        do(agent.session, "timer 1m ask look around; then decide what the kitchen needs now")
        do(agent.session, "clock_advance 1m")
        made = next(n for n in iter(lambda: notices.get(10), None) if n["event"] == "wake call")
    assert (made["id"], made["result"].get("code")) == ("t1", code)
    assert model.messages("user")[-1]["content"].endswith("what the kitchen needs now")
