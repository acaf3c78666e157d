"""The whole reproduction, through its scripts, on the stand-in with the real port compiled in."""

import os
import subprocess
import sys

import standin
from standin_model import call, calls, light, says
from support import ROOT, cli, needs
from velahome.openvela import AGENT, BOARD_CONFIG

KEY = "sk-" + "made-up-0123456789abcdef0123456789"
ON_OFF_ON = ROOT / "demo/scenarios/model.yaml"


def files(workspace):
    return {
        path: path.read_bytes()
        for folder in (AGENT, BOARD_CONFIG)
        for path in (workspace / folder).rglob("*")
        if path.is_file() and ".git" not in path.parts
    }


def test_from_apply_to_revert(tmp_path, model):
    needs("clang")
    workspace, logs = standin.make(tmp_path / "open vela"), tmp_path / "logs"
    pristine = files(workspace)
    env = {"LOG_DIR": str(logs), "VELAHOME_VENV": sys.prefix, "BRIDGE_PORT": "0"}
    env = {**os.environ, **env, "VELAHOME_API_KEY": KEY}

    def script(name, *options):
        command = [ROOT / "scripts" / f"{name}.sh", workspace, *options]
        done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done

    script("apply_patches")
    script("build_goldfish")
    assert "a stand-in workspace" in script("run_smarthome_demo").stderr
    script("run_error_cases")
    cooling = call('{"room":"bedroom","power":"on"}', "smart_ac_control", id="call_0")
    model.script(calls(cooling), says("好"), calls(light("living_room", power="on")), says("On."))
    script("run_deepseek_demo", "--upstream", f"{model.url}/v1", "--model", "scripted")
    script("verify_demo")

    assert {log.name for log in logs.rglob("*.log")} == {
        "build_goldfish_ai_agent.log",
        "emulator_ai_agent_cli.log",
        "emulator_smarthome_demo.log",
        "emulator_error_cases.log",
        "emulator_deepseek_agent.log",
    }
    assert model.requests[-1].headers["Authorization"] == f"Bearer {KEY}"
    assert not [p for p in tmp_path.rglob("*") if p.is_file() and KEY.encode() in p.read_bytes()]
    cli("patch", "revert", workspace)
    assert files(workspace) == pristine


def test_on_off_on_ends_on_and_its_log_is_proof(built, tmp_path):
    cli("run", ON_OFF_ON, "--workspace", built, "--out", tmp_path / "out")
    cli("verify", tmp_path / "out")
    (log,) = (tmp_path / "out").glob("*/*.log")
    log.write_text(
        log.read_text("utf-8").replace('"origin":"model"', '"origin":"console"'), "utf-8"
    )
    cli("verify", tmp_path / "out", status=1)


def test_on_off_on_fails_without_the_cache_fix(built, tmp_path):
    loop = built / AGENT / "src/core/agent_loop.c"
    loop.write_text(loop.read_text("utf-8").replace("llm_cache_cleanup();", ""), "utf-8")
    subprocess.run([built / "build.sh", BOARD_CONFIG, "--cmake"], check=True)
    done = cli("run", ON_OFF_ON, "--workspace", built, "--out", tmp_path / "out", status=1)
    assert "claimed, not executed" in done.stdout
    assert "4 of 5 steps passed" in done.stdout
