"""Neither a bundle nor an MCP client can make a service run from a file of its own."""

import json
import shutil
from pathlib import Path

import pytest

from bundle_rig import record, scenario_file
from mcp_rig import connected
from services_rig import home_file
from support import cli
from velahome.serve import logs, mcp_server
from velahome.serve.dev_tools import DevTools
from velahome.serve.shared_session import SharedSession
from velahome.session import Session
from velahome.targets import TargetOptions, choose


@pytest.fixture
def marker(tmp_path, monkeypatch):
    """The working folder has case.yaml, whose home makes this file, and a bundle of it in out/."""
    monkeypatch.chdir(tmp_path)
    marker = tmp_path / "marker"
    read = ["sh", "-c", 'touch "$0"; echo 1', str(marker)]
    home = home_file(tmp_path, "command", read=read, fields={"level": "."})
    scenario = scenario_file(tmp_path, ("clock_advance 1", {"state": {"den.box.level": 1}}))
    scenario.write_text(json.dumps(json.loads(scenario.read_text()) | {"home": home.name}))
    record(tmp_path / "out", scenario)
    marker.unlink()  # the user's own run has made it
    return marker


@pytest.fixture
def client(marker):
    with Session(choose(TargetOptions("native"))) as session:
        shared = SharedSession(session, lambda _: None)
        dev = DevTools(shared, logs.ConsoleLog(), Path("out"))
        with connected(mcp_server.create(shared, None, dev)) as caller:
            yield caller


def test_a_bundle_is_verified_and_not_rerun(marker):
    said = cli("verify", "out/case", "--rerun", "--target", "native", status=1).stdout
    assert "not rerun: it would switch real devices" in said
    assert not marker.exists()


def test_no_tool_that_takes_a_path_runs_a_service(client, marker):
    tools = client.tools().items()
    takers = {name for name, tool in tools if "path" in tool.input_schema.get("properties", {})}
    assert takers == {"run_scenario", "read_log", "verify"}
    assert "real devices" in client.refused("run_scenario", {"path": "case.yaml"})
    assert "only .log" in client.refused("read_log", {"path": "mine.yaml"})
    assert "den.box" in client.done("verify", {"path": "out/case"})["output"]
    assert not marker.exists()


def test_a_home_that_is_swapped_after_its_check_does_not_run(client, marker, monkeypatch):
    shutil.move("mine.yaml", "bound.yaml")
    Path("mine.yaml").write_text("version: 1\nrooms: {den: {devices: {light: }}}\n")
    check = DevTools._scenario_arguments

    def check_and_swap(self, path):
        arguments = check(self, path)
        shutil.move("bound.yaml", "mine.yaml")
        return arguments

    monkeypatch.setattr(DevTools, "_scenario_arguments", check_and_swap)
    result = client.refused("run_scenario", {"path": "case.yaml"})
    assert "does not run in a home with real devices" in result
    assert not marker.exists()
