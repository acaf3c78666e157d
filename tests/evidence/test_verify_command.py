"""`velahome verify` on whole folders: the index, --require, signatures, reruns and plain logs."""

import json
import shutil
import subprocess

import pytest

from judge_rig import key_pair
from standin_model import calls, light, says
from support import ROOT, cli, needs, script
from velahome.evidence.checking import checkout
from velahome.evidence.checking.verify import verify
from velahome.resources import BINARIES, NATIVE
from velahome.targets import QEMU

LOGS = ROOT / "demo/logs"
ON_NATIVE = ("--target", "native")


@pytest.fixture
def logs(tmp_path):
    return shutil.copytree(LOGS, tmp_path / "日志 folder")


def errors(folder, **options):
    found = verify(folder, **options).all_findings
    return [f"{each.file.name}: {each.message}" for each in found if each.level == "error"]


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def scenario(folder, *lines):
    path = folder / "own.yaml"
    path.write_text("version: 1\nsteps:\n" + "".join(f"- {line}\n" for line in lines), "utf-8")
    return path


def test_the_committed_evidence_verifies_and_reruns_on_the_arm64_image():
    needs(QEMU)
    done = cli("verify", LOGS, "--rerun", "--require", "qemu", "--checkout", ROOT, "--json")
    found = json.loads(done.stdout)
    assert found["findings"] == found["unbound"] == []
    assert len(found["bundles"]) == done.stderr.count("rerunning") >= 4
    assert [word in str(found["not_produced"]) for word in ("goldfish", "DeepSeek")] == [True] * 2


@pytest.mark.parametrize("requirement", ["goldfish", "native", "live", "deepseek"])
def test_a_built_in_or_scripted_run_passes_for_no_other(requirement):
    assert (
        f"{requirement} is required"
        in cli("verify", LOGS, "--require", requirement, status=1).stdout
    )


def test_a_local_server_is_live_but_is_not_deepseek(tmp_path, model):
    model.script(calls(light("kitchen", power="on")), says("On."))
    asking = scenario(tmp_path, "{send: ask light, expect: {state: {kitchen.light.power: on}}}")
    options = ("--provider", "deepseek", "--upstream", f"{model.url}/v1", "--out", tmp_path / "out")
    cli("run", asking, *ON_NATIVE, *options, env={"VELAHOME_API_KEY": "made-up-key-1234"})
    cli("verify", tmp_path / "out", "--require", "live", "--rerun", *ON_NATIVE)
    assert len(model.requests) == 2  # the rerun asked the cassette
    cli("verify", tmp_path / "out", "--require", "deepseek", status=1)


def test_a_rerun_notices_another_firmware(tmp_path):
    other = tmp_path / "other"
    other.write_bytes((BINARIES / NATIVE).read_bytes().replace(b"humidity\0", b"moisture\0"))
    other.chmod(0o755)
    done = cli("verify", LOGS / "errors", "--rerun", *ON_NATIVE, "--image", other, status=1)
    assert "humidity was 55, and is now None" in done.stdout


def test_a_bundle_cannot_make_a_rerun_dial_out(tmp_path):
    own = scenario(tmp_path, "send: set_llm http://127.0.0.1:9/v1 m none")
    cli("run", own, *ON_NATIVE, "--out", tmp_path / "out")
    said = cli("verify", tmp_path / "out", "--rerun", *ON_NATIVE, status=1).stdout
    assert "not rerun" in said and "The evidence itself is intact." in said


@pytest.mark.parametrize(
    ("damage", "found"),
    [
        (lambda d: shutil.rmtree(d / "errors"), "errors/statement.json has gone"),
        (lambda d: shutil.copytree(d / "errors", d / "more"), "more/statement.json has been added"),
        (lambda d: edit(d / "report.html", "<body", "<body hidden"), "report.html has changed"),
        (lambda d: edit(d / "emulator_error_cases.log", "garage", "attic"), "no longer a copy"),
        (lambda d: (d / "emulator_error_cases.log").unlink(), "cases.log has gone"),
        (lambda d: (d / "velahome-index.json").unlink(), "velahome-index.json: is missing"),
        (lambda d: (d / "velahome-index.json").write_text("[" * 99999), "is not an index"),
        (lambda d: (d / "link").symlink_to(d / "errors"), "link: is a link"),
        (lambda d: (d / "notes.txt").write_text("sk-" + "a1" * 16), "notes.txt: a secret"),
    ],
)
def test_what_lies_beside_the_bundles_is_checked(logs, damage, found):
    damage(logs)
    assert found in "\n".join(errors(logs))


def test_the_report_can_be_made_again_in_chinese(logs):
    shutil.rmtree(logs / "errors")
    cli("report", logs, "--lang", "zh")
    assert 'lang="zh' in (logs / "report.html").read_text("utf-8")
    assert "emulator_error_cases.log: unbound" in cli("verify", logs).stdout
    cli("report", logs / "model", status=2)


def test_plain_logs_are_checked_and_marked_unbound(tmp_path):
    for log in LOGS.glob("*.log"):
        (tmp_path / log.name).write_bytes(log.read_bytes().replace(b"\n", b"\x1b[K\r\n"))
    shutil.copy(LOGS / "emulator_granite_agent.log", tmp_path / "emulator_deepseek_agent.log")
    build = tmp_path / "build_goldfish_ai_agent.log"
    build.write_text("[1/2] Building\n[2/2] Linking\n")
    assert cli("verify", tmp_path).stdout.count(": unbound") == len(list(tmp_path.iterdir()))
    cli("verify", tmp_path, "--require", "goldfish", status=1)

    build.write_text("[1/2] Building\nFAILED: a.o\n")
    edit(tmp_path / "emulator_error_cases.log", "invalid JSON", "fine")
    edit(tmp_path / "emulator_smarthome_demo.log", '{"ok":true', '[Agent]: {"ok":true')
    assert [message.partition(": ")[2] for message in errors(tmp_path)] == [
        "the run failed here: FAILED: a.o",
        "the log ends without a finished build",
        "the log ends without the refusal of invalid JSON",
        "the log ends without a light that was turned on",
        "the log ends without a query",
    ]


def test_signatures(tmp_path):
    (private, public), (_, stranger) = key_pair(tmp_path, "own"), key_pair(tmp_path, "other")
    out = tmp_path / "out"
    cli("demo", *ON_NATIVE, "--out", out, "--sign", private)
    assert "signed with your key" in cli("verify", out, "--key", public).stdout
    assert "by whom is unknown" in cli("verify", out).stdout
    assert "another key" in errors(out, key=stranger)[0]
    assert "is not signed" in errors(LOGS, key=public)[0]
    shutil.copy(out / "granite/statement.dsse.json", out / "errors")
    (out / "granite/statement.dsse.json").write_text('{"payload": 1}')
    assert errors(out) == ["statement.dsse.json: is no valid signature of this statement"] * 2
    assert "genpkey" in cli("demo", "--out", out, "--sign", public, status=2).stderr
    assert "-pubout" in cli("verify", out, "--key", private, status=2).stderr


def test_a_checkout_must_be_whole_and_hold_no_secret(tmp_path):
    git = [needs("git"), "-C", tmp_path]
    for name in checkout.REQUIRED:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes((ROOT / name).read_bytes().replace(b"\n", b"\r\n"))
    assert [each.level for each in checkout.check(tmp_path)] == ["warning"]

    subprocess.run([*git, "init", "-q"], check=True)
    for name in ("tracked 文件.txt", "untracked.txt"):
        (tmp_path / name).write_text("\nkey = sk-" + "b2" * 16)
    subprocess.run([*git, "add", "tracked 文件.txt"], check=True)
    hook = script(tmp_path / "hook", f"touch '{tmp_path}/ran'")
    subprocess.run([*git, "config", "core.fsmonitor", hook], check=True)
    (tmp_path / "NOTICE").unlink()
    edit(tmp_path / "LICENSE", "irrevocable", "revocable")
    edit(tmp_path / "docs/workspace.md", "964117fb", "00000000")
    assert [(each.file.name, each.line) for each in checkout.check(tmp_path)] == [
        ("NOTICE", 1),
        ("LICENSE", 1),
        ("workspace.md", 1),
        ("tracked 文件.txt", 2),
    ]
    assert not (tmp_path / "ran").exists()
