"""What real runs leave behind: whole, interrupted, and with a model that is hard to record."""

import json
import signal
import subprocess
import threading
from xml.etree import ElementTree

import pytest

import standin
from bundle_rig import (
    SCENARIOS,
    Forgery,
    complaints,
    contents,
    record,
    scenario_file,
    sha256,
    write,
)
from standin_model import StandInModel, call, calls, fails, light, says
from support import COMMAND, cli, eventually, needs
from velahome import documents
from velahome.errors import InputError
from velahome.evidence.checking.check import check_bundle
from velahome.evidence.format import layout
from velahome.evidence.format.layout import is_bundle
from velahome.evidence.writing.bundle import BundleRecorder
from velahome.scenario import loader
from velahome.targets import TargetOptions, choose

KEY = "sk-" + "made-up-0123456789abcdef"
ON = {"transition": {"kitchen.light.power": "off -> on"}}
SAME = {"unchanged": True}


@pytest.fixture
def server():
    with StandInModel() as server:
        server.options = {"upstream": f"{server.url}/v1", "model": "org/m:7b"}
        yield server


def test_a_bundle_says_what_ran_in_formats_that_others_read(target_name, tmp_path):
    bundle = record(tmp_path, SCENARIOS / "model.yaml", target_name, sign=lambda text: text[:9])
    checked, files = check_bundle(bundle, keep_steps=4), contents(bundle)
    assert not checked.findings and list(tmp_path.iterdir()) == [tmp_path / "model"]
    assert (checked.facts.target, checked.facts.source.kind) == (target_name, "scripted")
    firmware = choose(TargetOptions(target_name)).firmware
    assert checked.facts.firmware_sha256 == sha256(firmware.read_bytes())
    assert checked.step_count == 5 and [len(s.exchanges) for s in checked.steps] == [2, 2, 2, 3]

    statement = json.loads(files[layout.STATEMENT])
    documents.validator("statement").validate(statement)
    assert files.pop(layout.ENVELOPE) == files.pop(layout.STATEMENT)[:9]
    subjects = {subject["name"]: subject["digest"]["sha256"] for subject in statement["subject"]}
    assert subjects.pop("firmware") == checked.facts.firmware_sha256
    assert subjects == {name: sha256(data) for name, data in files.items()}
    for line in files[layout.EVENTS].splitlines():
        documents.validator("event").validate(json.loads(line))
    header, *frames = map(json.loads, files[layout.CAST].splitlines())
    shown = "".join(text for _, _, text in frames).replace("\r\n", "\n")
    assert header["version"] == 2 and shown.encode() == files[checked.scenario.log]
    (suite,) = ElementTree.fromstring(files[layout.JUNIT])
    assert (suite.get("tests"), suite.get("failures"), len(suite)) == ("5", "0", 5)


def test_an_awkward_model_verifies_and_its_cassette_replays(server, tmp_path):
    spaced = '{ "room": "kitchen", "power": "\\u006fn",' + " " * 150 + '"brightness": 9 }'
    long = json.dumps({"room": "bedroom", "brightness": "0" * 200 + "7"})
    server.script(
        calls(call(spaced), call({"room": "all", "color_temp_k": 2500}), call(long)),
        calls(call("{"), call(""), call("{}", "no_such_tool_" * 5), call("{}", "灯" * 20)),
        says(f"<b>\x1b[31m好\n\tvela> \u2028 😀 {KEY}</b>"),
        calls(light(power="off")),
        fails(500),
        says("Off."),
        fails(503),
    )
    steps = [
        ("ask go", ON),
        ("ask stop", {"json": {"ok": False}, "state": {"kitchen.light.power": "off"}}),
        ("ask stop", SAME),
        ("ask turn on the kitchen light", {"json": {"stage": "fallback"}, **ON}),
        "home_reset",
        'tool_call smart_env_query {"room":"all"}',
        ('tool_call smart_light_control {"room":"\\ud800","brightness":1e999}', SAME),
        "audit",
        "home_state",
    ]
    live = record(tmp_path / "live", scenario_file(tmp_path, *steps), **server.options)
    again = record(tmp_path / "again", live / layout.SCENARIO, replay=live / layout.CASSETTE)
    assert complaints(live) == complaints(again) == ""
    assert [check_bundle(each).facts.source.kind for each in (live, again)] == ["live", "replayed"]
    assert not any(KEY.encode() in data for data in contents(live).values())

    run = Forgery(contents(live))
    run.start["model"]["model"] = "deepseek-chat"
    assert "shows no such set-up" in complaints(write(live, run.sealed()))


def test_a_key_in_a_scenario_is_in_no_file(server, tmp_path):
    server.script(calls(light(power="on")), says("On."))
    (path := tmp_path / "own.yaml").write_text(
        f"version: 1 # 好 {KEY}\nsteps:\n- {{send: set_llm {server.url} m {KEY}}}\n"
        f"- {{send: ask go, expect: {json.dumps(ON)}}}\n",
        "utf-8",
    )
    checked = check_bundle(bundle := record(tmp_path, path))
    assert not any(KEY.encode() in data for data in contents(bundle).values())
    (warning,) = checked.findings
    assert checked.passed and "its own model" in warning.message


def test_a_failure_is_well_formed_in_junit(tmp_path):
    bundle = record(tmp_path, scenario_file(tmp_path, ("help", {"text": '<a b="\x1b">&\r'})))
    failure = ElementTree.parse(bundle / layout.JUNIT).find("*/*/failure")
    assert failure.get("message") == "no such text" and '<a b="\ufffd">&' in failure.text
    assert len(check_bundle(bundle).findings) == 1


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_is_incomplete_and_spares_the_older_bundle(server, tmp_path, how):
    out, released = tmp_path / "out", threading.Event()
    older = contents(record(out, scenario_file(tmp_path, "help")))
    (out / "report.html").write_text("<title>Passed · velahome</title>", "utf-8")
    server.script(lambda: b"" * released.wait(30))
    command = [*COMMAND, "run", scenario_file(tmp_path, "tools", ("ask go", ON)), "--out", out]
    command += ["--target=native", *(f"--{key}={value}" for key, value in server.options.items())]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
        eventually(lambda: server.requests)
        with pytest.raises(InputError, match="another run is writing"):
            record(out, scenario_file(tmp_path, "help"))
        run.send_signal(how)
        released.set()
    stopped, kept, complaint = {
        signal.SIGINT: ("case", "case.earlier", "stopped in step 2, at scenario.yaml:1: it was in"),
        signal.SIGKILL: ("case.incomplete", "case", "the bundle is incomplete"),
    }[how]
    assert is_bundle(out / stopped) and complaint in complaints(out / stopped)
    assert b"vela> tools" in contents(out / stopped)["case.log"]
    assert contents(out / kept) == older and check_bundle(out / kept).is_earlier
    assert (run.returncode, (out / "report.html").exists()) in [(130, True), (-9, False)]
    assert not complaints(record(out, scenario_file(tmp_path, "tools")))
    assert list(out.glob("*/*.log")) == [out / "case/case.log"] and contents(out / "case") != older


def test_an_error_leaves_a_bundle_that_cannot_be_called_complete(tmp_path):
    scenario, target = loader.load(SCENARIOS / "cli.yaml"), choose(TargetOptions("native"))
    with pytest.raises(OSError), BundleRecorder(tmp_path, target, scenario, None) as recorder:
        recorder.tap("half a li")
        raise OSError
    files = contents(draft := tmp_path / "cli")
    assert files[scenario.log] == b"half a li\n" and "before its first step" in complaints(draft)
    assert ElementTree.fromstring(files[layout.JUNIT])[0].get("errors") == "1"
    files[layout.STATEMENT] = files[layout.STATEMENT].replace(b"false", b"true")
    assert not check_bundle(write(draft, files)).passed


@pytest.mark.parametrize("folder", ["case", "case.incomplete", "case.earlier"])
def test_a_folder_that_holds_anything_else_is_never_replaced(tmp_path, folder):
    path = scenario_file(tmp_path, "help")
    whole = contents(record(tmp_path / "first", path))
    mine = [{"notes.txt": b"mine"}, {**whole, "notes.txt": b"mine"}, {"my.log": b"mine"}]
    for files in [*mine, {layout.SCENARIO: b"mine"}, {layout.EVENTS: b"mine"}]:
        write(tmp_path / folder, files)
        with pytest.raises(InputError, match="will not be replaced"):
            record(tmp_path, path)
        assert contents(tmp_path / folder) == files


def test_the_stand_in_workspace_verifies_as_a_stand_in(server, tmp_path, monkeypatch):
    needs("clang")
    workspace = standin.make(tmp_path / "workspace")
    cli("patch", "apply", workspace)
    cli("build", workspace, cwd=tmp_path)
    monkeypatch.setenv("STANDIN_SYSLOG", "1")
    dropped = light("bedroom", power="on")
    server.script(calls(light(power="on"), call("{}", "get_time", id="t"), dropped), says("On."))
    path = scenario_file(tmp_path, ("ask please turn on the light in the kitchen for me", ON))
    bundle = record(tmp_path, path, "goldfish", workspace=workspace, **server.options)
    checked, files = check_bundle(bundle), contents(bundle)
    assert not checked.findings and checked.facts.stand_in and checked.facts.port == "openvela"
    head = standin.git(workspace / "packages/ai_agent", "rev-parse", "HEAD").strip()
    assert checked.facts.commits["packages/ai_agent"] == head

    run = Forgery(files)
    run.target.update(stand_in=False, description="openvela in its goldfish-arm64 emulator")
    assert "it is a stand-in" in complaints(write(bundle, run.sealed()))
    run = Forgery(files)
    run.edit('{"seq"', lambda entry: entry.update(origin="console"))
    assert "told of a call that the audit lacks" in complaints(write(bundle, run.sealed()))
