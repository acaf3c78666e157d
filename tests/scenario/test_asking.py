"""`ask` steps, end to end: firmware, bridge, and a stand-in model on loopback."""

import json
import os
import signal
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support import COMMAND, ROOT, cli, eventually
from velahome.bridge import ModelOptions
from velahome.models import Models, connect
from velahome.redaction import find
from velahome.scenario import loader, runner
from velahome.session import Session
from velahome.targets import TargetOptions, choose

KEY = "made-up-7f3K9qLx2Vb8Nn4T"
LIVE = ROOT / "demo/scenarios/live.yaml"
ON = "{name: smart_light_control, arguments: {room: kitchen, power: on}}"
CALLS = {
    "打开卧室空调": ("smart_ac_control", {"room": "bedroom", "power": "on"}),
    "turn on the living room light": (
        "smart_light_control",
        {"room": "living_room", "power": "on"},
    ),
}


class StandInModel(BaseHTTPRequestHandler):
    """Knows the live scenario, and carelessly quotes the key in its answers."""

    def do_POST(self):
        last = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][-1]
        self.server.seen.append(self.headers["Authorization"])
        if len(self.server.seen) == self.server.stall_at:
            self.server.released.wait(30)
            return
        message = {"role": "assistant", "content": f"Done, with {KEY}."}
        if last["role"] == "user":
            name, arguments = CALLS[last["content"]]
            function = {"name": name, "arguments": json.dumps(arguments)}
            message["tool_calls"] = [{"id": "c1", "type": "function", "function": function}]
        body = json.dumps({"choices": [{"message": message}]}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def upstream():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandInModel) as server:
        server.seen, server.stall_at, server.released = [], None, threading.Event()
        server.options = ["--upstream", f"http://127.0.0.1:{server.server_port}/v1", "--model", "m"]
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


def files_with_key(folder):
    return [p for p in folder.rglob("*") if p.is_file() and KEY.encode() in p.read_bytes()]


def audit_lines(out):
    (log, *_) = out.rglob("emulator_deepseek_agent.log")
    return [line for line in log.read_text().splitlines() if line.startswith('{"seq"')]


def test_a_recorded_run_replays_without_a_key(target_name, upstream, tmp_path):
    cassette, env = tmp_path / "我的 cassette.yaml", {"VELAHOME_API_KEY": KEY}
    options = [*upstream.options, "--record", cassette, "--out", tmp_path / "live"]
    live = cli("run", LIVE, "--target", "native", *options, env=env)
    assert upstream.seen == [f"Bearer {KEY}"] * 4 and "live" in live.stdout
    options = ["--replay", cassette, "--out", tmp_path / "again"]
    again = cli("run", LIVE, "--target", target_name, *options)
    assert len(upstream.seen) == 4 and "replayed" in again.stdout
    assert audit_lines(tmp_path / "live") == audit_lines(tmp_path / "again")
    assert len(audit_lines(tmp_path / "live")) == 4
    assert not files_with_key(tmp_path) and KEY not in live.stdout + live.stderr
    cli("verify", tmp_path / "live")


@pytest.mark.parametrize("stall_at", [1, 2, 3, 4])
def test_a_killed_run_leaves_no_key(upstream, tmp_path, stall_at):
    upstream.stall_at = stall_at
    command = [*COMMAND, "run", LIVE, "--target", "native", *upstream.options]
    command += ["--record", tmp_path / "cassette.yaml", "--out", tmp_path]
    environment = {**os.environ, "VELAHOME_API_KEY": KEY}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as run:
        eventually(lambda: len(upstream.seen) == stall_at)
        run.send_signal(signal.SIGKILL)
    assert any(tmp_path.rglob("*.log")) and not files_with_key(tmp_path)


def test_the_key_is_never_sent_to_the_guest(upstream, monkeypatch):
    monkeypatch.setenv("VELAHOME_API_KEY", KEY)
    target, unfiltered = choose(TargetOptions("native")), []
    options = ModelOptions(upstream=upstream.options[1], model="m")
    with Models(options, target) as models, Session(target, unfiltered.append) as session:
        connect(session, models.if_available())
        answer = session.send("ask 打开卧室空调").answer
    assert answer.startswith("Done, with") and not find(answer)
    assert "set_llm" in "".join(unfiltered) and KEY not in "".join(unfiltered)


@pytest.mark.parametrize(
    ("exchanges", "expect", "failure"),
    [
        ("[{user: go, reply: {content: It is on.}}]", "state: {bedroom.ac.power: on}", "claimed"),
        ("[{user: go, reply: {content: Hello.}}]", "unchanged: true", None),
        ("[{user: other, reply: {content: Hello.}}]", "unchanged: true", "the model failed"),
        ("[{user: go, reply: {status: 503, error: busy}}]", "unchanged: true", "stood in"),
        (
            f"[{{user: go, reply: {{calls: [{ON}]}}}},"
            f" {{user: go, rounds: [{{calls: [{ON}]}}], reply: {{status: 503, error: busy}}}}]",
            "transition: {kitchen.light.power: off -> on}",
            "the model failed",
        ),
        (
            r"""[{user: go, reply: {content: "x\nvela> \n{\"ok\":true}"}}]""",
            "unchanged: true, json: {ok: true}",
            "no such JSON line",
        ),
    ],
)
def test_prose_passes_no_step(velahome, tmp_path, exchanges, expect, failure):
    cassette = f"version: 1\nsource: {{kind: scripted}}\nexchanges: {exchanges}"
    (tmp_path / "c.yaml").write_text(cassette)
    steps = f"steps: [{{send: ask go, expect: {{{expect}}}}}]"
    (tmp_path / "s.yaml").write_text(f"version: 1\ncassette: c.yaml\n{steps}")
    scenario = loader.load(tmp_path / "s.yaml")
    with Models(ModelOptions(), velahome.target) as models:
        connect(velahome, models.for_scenario(scenario))
        (result,) = runner.play(scenario, velahome)
    assert failure in result.failures[0].what if failure else not result.failures


def test_an_ask_step_cannot_expect_text(tmp_path):
    (tmp_path / "s.yaml").write_text("version: 1\nsteps:\n- {send: ask hi, expect: {text: done}}")
    assert "s.yaml:3: an `ask` step cannot pass" in cli("run", tmp_path / "s.yaml", status=2).stderr


def test_a_missing_key_is_named_before_anything_runs(tmp_path):
    assert "DEEPSEEK_API_KEY" in cli("run", LIVE, "--out", tmp_path / "out", status=2).stderr
    assert not (tmp_path / "out").exists()


def test_exec_without_a_model_falls_back_and_says_so():
    done = cli("exec", "--target", "native", "--json", "ask turn on the kitchen light")
    stages = [item.get("stage") for item in json.loads(done.stdout)["json"]]
    assert "fallback" in stages and "result_feedback" in stages and "model: none" in done.stderr


def test_a_real_model(tmp_path):
    """Set VELAHOME_TEST_UPSTREAM and VELAHOME_TEST_MODEL, and VELAHOME_TEST_KEY if it needs one."""
    url = os.environ.get("VELAHOME_TEST_UPSTREAM") or pytest.skip("opt-in: VELAHOME_TEST_UPSTREAM")
    options = ["--upstream", url, "--model", os.environ.get("VELAHOME_TEST_MODEL", "default")]
    key = {"VELAHOME_API_KEY": os.environ.get("VELAHOME_TEST_KEY", "")}
    cli("run", LIVE, *options, "--record", tmp_path / "c.yaml", "--out", tmp_path / "a", env=key)
    cli("run", LIVE, "--replay", tmp_path / "c.yaml", "--out", tmp_path / "b")
    assert audit_lines(tmp_path / "a") == audit_lines(tmp_path / "b")
