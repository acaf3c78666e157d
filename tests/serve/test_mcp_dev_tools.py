"""--dev-tools do their work, and are no way round the policy."""

import os
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest

import standin
from mcp_rig import HOME, UNLOCK, connected, on_qemu, over_stdio
from mqtt_rig import Broker
from support import cli, needs
from target_rig import qemu_board
from velahome.serve import logs, mcp_server
from velahome.serve.dev_tools import DevTools
from velahome.serve.shared_session import SharedSession
from velahome.session import Session
from velahome.targets import TargetOptions, choose

SECRET = "made-up" + "-secret-value"
APPROVING = """version: 1
steps:
  - send: mcp_call smart_safety_control {"room":"hall","device":"lock","state":"unlocked"}
    expect: {json: [{pending: p1}]}
  - send: confirm p1
    expect: {json: [{state: unlocked}]}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    inside = outside / "my 项目"
    inside.mkdir()
    (outside / "private.log").write_text("private\n")
    (outside / "scenario.yaml").write_text(APPROVING)
    (inside / "link.log").symlink_to(outside / "private.log")
    return inside


@pytest.fixture(scope="module")
def agent(folder):
    way = over_stdio(*on_qemu(), "--dev-tools", env={"SOME_TOKEN": SECRET}, cwd=folder)
    with connected(way) as client:
        yield client


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """In this process, so that the test can act as the user too."""
    monkeypatch.chdir(tmp_path)
    Path("approving.yaml").write_text(APPROVING)
    with ExitStack() as stack:

        def start(session):
            shared = SharedSession(stack.enter_context(session), lambda _: None)
            dev = DevTools(shared, logs.ConsoleLog(), Path("out"))
            return shared, stack.enter_context(connected(mcp_server.create(shared, None, dev)))

        yield start


def test_doctor_runs_and_build_takes_no_workspace_from_the_client(agent, folder):
    assert {"doctor", "build", "reset", "run_scenario", "read_log", "verify"} < set(agent.tools())
    assert "boots, with 3 rooms" in agent.done("doctor")["output"]
    assert "--workspace" in agent.refused("build")
    assert "takes no arguments" in agent.refused("build", {"workspace": str(folder)})


def test_a_scenario_approves_only_on_its_own_guest(agent, folder):
    assert '"p1"' in agent.refused("smart_safety_control", UNLOCK)
    (folder / "--approving.yaml").write_text(APPROVING)
    ran = agent.done("run_scenario", {"path": "--approving.yaml"})
    assert "2 of 2 steps on qemu" in ran["output"]
    assert agent.done("smart_env_query", {"room": "hall"})["state"]["lock"]["state"] == "locked"
    assert "confirm p1" not in agent.done("read_log")["output"]
    log = "velahome-out/--approving.log"
    assert "confirm p1" in agent.done("read_log", {"path": log})["output"]
    agent.done("verify")
    (folder / log).write_text("forged\n")
    assert '"exit_status": 1' in agent.refused("verify")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (APPROVING + "home: ../scenario.yaml", "outside the working folder"),
        (APPROVING + "cassette: link.log", "outside the working folder"),
        (APPROVING + "  - send: SET_LLM http://127.0.0.1:1/v1 model key", "set_llm"),
        (APPROVING + "  - send: set_gateway 127.0.0.1 1 token", "set_gateway"),
        (APPROVING + "  - send: home_gateway 127.0.0.1 1 token", "home_gateway"),
        ("steps: [", "not valid YAML"),
    ],
)
def test_a_scenario_that_reaches_further_is_refused(agent, folder, text, reason):
    (folder / "further.yaml").write_text(text)
    assert reason in agent.refused("run_scenario", {"path": "further.yaml"})


@pytest.mark.parametrize("tool", ["run_scenario", "read_log", "verify"])
def test_paths_stay_inside_the_working_folder(agent, folder, tool):
    for path in ("../private.log", "link.log", str(folder.parent / "scenario.yaml")):
        assert "outside the working folder" in agent.refused(tool, {"path": path})
    for path in ("a\0b", "x" * 5000, 7, None):
        agent.refused(tool, {"path": path})


def test_logs_are_redacted_and_bounded(agent, folder):
    (folder / "long.log").write_text(f"line {SECRET}\n" * 20_000 + "the end\n")
    read = agent.done("read_log", {"path": "long.log"})
    assert read["truncated"] and len(read["output"]) == logs.SHOWN
    assert read["output"].endswith("line [REDACTED]\nthe end\n") and "value" not in read["output"]
    agent.refused("smart_env_query", {"room": SECRET})
    assert '{"room":"[REDACTED]"}' in agent.done("read_log")["output"]
    (folder / ".env").write_text("private\n")
    assert "only .log files" in agent.refused("read_log", {"path": ".env"})


@pytest.mark.parametrize("crashed", [False, True])
def test_reset_keeps_the_policy_of_the_file_and_of_the_console(serve, crashed):
    shared, client = serve(Session(choose(TargetOptions("native", home=HOME))))
    client.done("smart_light_control", {"room": "kitchen", "power": "on"})
    for line in ("policy deny kind=fan origin=mcp", "POLICY rate 7", "policy strict", "dry_run on"):
        assert not shared.send(line).refusal
    policy = shared.send("policy").results
    assert len(policy[0]["rules"]) == 2
    if crashed:
        os.kill(shared.session._console.channel.pid, signal.SIGKILL)
    client.done("reset")
    assert shared.send("policy").results == policy
    assert shared.session.state()["kitchen"]["light"]["power"] == "off"


def test_reset_does_not_disarm_an_alarm(serve):
    shared, client = serve(Session(choose(TargetOptions("native", home=HOME))))
    for line in ("policy confirm kind=alarm", "plan hall.alarm state=armed", "confirm p1"):
        shared.send(line)
    client.done("reset")
    assert shared.session.state()["hall"]["alarm"]["state"] == "armed"


def test_a_board_is_neither_reset_nor_given_a_scenario(serve):
    with qemu_board() as board:
        shared, client = serve(Session(choose(TargetOptions(serial=board.url))))
        client.done("smart_light_control", {"room": "bedroom", "brightness": 7})
        before = shared.session.snapshot()
        assert "only the user" in client.refused("reset")
        assert "on serial" in client.refused("run_scenario", {"path": "approving.yaml"})
        assert shared.session.snapshot() == before
        shared.session.close()


def test_a_home_with_real_devices_is_neither_reset_nor_given_a_scenario(serve, tmp_path):
    with Broker(tmp_path) as broker:
        home = broker.home({"controller": "controller"})
        shared, client = serve(Session(choose(TargetOptions("native", home=home))))
        assert "real devices" in client.refused("reset")
        assert "real devices" in client.refused("run_scenario", {"path": "approving.yaml"})
        shared.session.close()


def test_build_uses_the_users_workspace_and_no_scenario_shares_it(serve, tmp_path):
    needs("clang")
    workspace = standin.make(tmp_path / "workspace")
    cli("patch", "apply", workspace)
    cli("build", workspace)
    _, client = serve(Session(choose(TargetOptions(workspace=workspace))))
    assert "its storage" in client.refused("run_scenario", {"path": "approving.yaml"})
    assert "with the AI Agent and velahome in it" in client.done("build")["output"]
    client.done("reset")
    client.done("smart_env_query", {"room": "bedroom"})
