"""A run that fails or stops: what the folder, the terminal and the report then say."""

import shutil
import threading
from xml.etree import ElementTree

import pytest

from bundle_rig import Forgery, complaints, contents, record, scenario_file, write
from standin_model import StandInModel, calls, light
from support import ROOT, cli
from velahome.errors import TargetCrashed, TargetExited
from velahome.evidence.checking.check import check_bundle
from velahome.evidence.checking.verify import verify
from velahome.evidence.showing.current import write_report
from velahome.evidence.writing.bundle import BundleRecorder
from velahome.scenario import loader
from velahome.session import Session
from velahome.targets import TargetOptions, choose

SLOW = """version: 1
title: Slow
title_zh: 缓慢
steps:
  - send: tools
  - {send: ask go, timeout: 0.2, expect: {unchanged: true}}
  - send: home_state
"""
ON = 'tool_call smart_light_control {"room":"kitchen","power":"on"}'


@pytest.fixture
def show(visit):
    def open_report(folder, language=None):
        if language:
            write_report(folder, language)
        return visit((folder / "report.html").as_uri())

    return open_report


def words(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def test_a_time_out_takes_the_place_of_a_pass(tmp_path, show):
    out, later = tmp_path / "out", scenario_file(tmp_path, "help", "tools", name="later")
    passed = contents(record(out, slow := scenario_file(tmp_path, "help", name="slow")))
    record(out, later)
    assert write_report(out, "en").passed
    slow.write_text(SLOW, "utf-8")
    done_waiting = threading.Event()
    with StandInModel() as server:
        server.script(lambda: b"" * done_waiting.wait(30))
        options = ["--target=native", f"--upstream={server.url}/v1", "--model=m", "--out", out]
        done = cli("run", slow, later, *options, status=3)
        done_waiting.set()
    assert "the run stopped in step 2, at scenario.yaml:6: timed out" in done.stdout

    found = verify(out)
    assert (found.passed, found.intact) == (False, True)
    assert contents(out / "slow.earlier") == passed
    for name, outcomes in {"slow": "- error skipped", "later": "error skipped skipped"}.items():
        (suite,) = ElementTree.parse(out / name / "junit.xml").getroot()
        assert " ".join(case[0].tag if len(case) else "-" for case in suite) == outcomes
        assert (suite.get("tests"), suite.get("errors")) == ("3", "1")

    page = show(out)
    assert words(page, "h1") == ["Failed"] and not words(page, ".tag.good:not(.step *)")
    first, second = words(page, "main > :first-child .card")
    assert first.startswith("Slow · Step 2 timed out slow/scenario.yaml:6 ask go")
    assert "not run" in second and second.endswith("Steps that never ran: 2")
    unfinished = page.get_attribute("#failures a", "href") + " li"
    assert words(page, unfinished) == ["Step 2 timed out ask go", "Step 3 not run home_state"]
    assert words(page, ".earlier")[0].endswith("this one: later.earlier, slow.earlier")
    assert words(show(out, "zh"), "#failures .card")[0].startswith("缓慢 · 第 2 步 超时")


@pytest.mark.parametrize(
    ("error", "booted", "reason", "step"),
    [(TargetCrashed, True, "crash", 1), (TargetExited, False, "lost", None)],
)
def test_a_crash_or_a_failed_boot_is_a_failed_run(tmp_path, error, booted, reason, step):
    scenario = loader.load(path := scenario_file(tmp_path, "help", "tools"))
    passed, target = contents(record(tmp_path / "out", path)), choose(TargetOptions("native"))
    for _ in range(2):  # the second stop must not push out the complete bundle
        with (
            pytest.raises(error),
            BundleRecorder(tmp_path / "out", target, scenario, None) as recorder,
        ):
            if booted:
                with Session(target, recorder.tap) as session:
                    recorder.attach(session)
            raise error("it is gone")
    checked = check_bundle(recorder.path)
    assert (checked.passed, checked.intact) == (False, True)
    assert (checked.stop.reason, checked.stop.step) == (reason, step)
    assert contents(tmp_path / "out/case.earlier") == passed
    if booted:
        run = Forgery(contents(recorder.path))
        run.of("end")[0]["complete"] = True
        assert complaints(write(recorder.path, run.sealed()))


def test_report_gives_the_verdict_of_verify_and_mends_nothing(tmp_path, show):
    shutil.copytree(ROOT / "demo/logs/cli", tmp_path / "cli")
    (log,) = tmp_path.glob("cli/*.log")
    (tmp_path / log.name).write_bytes(log.read_bytes() + b"all is well\n")
    done = cli("report", tmp_path, status=1)
    assert "The evidence is damaged" in done.stdout and "The run failed" not in done.stdout
    (finding,) = verify(tmp_path).all_findings
    assert "is no longer a copy" in finding.message and str(finding) in done.stdout
    page = show(tmp_path, "zh")
    assert words(page, "h1") == ["未通过"]
    assert words(page, "#findings .words") == [f"已不再是 ./cli/{log.name} 的副本"]


def test_a_failed_step_is_first_however_late_and_cut_lists_say_so(tmp_path, show, monkeypatch):
    monkeypatch.setattr("velahome.evidence.showing.current.REPORTED_STEPS", 2)
    wrong = {"calls": {"tool": "smart_light_control", "input": {"room": "bedroom"}}}
    steps = [*["tools"] * 3, (ON, wrong), *[("tools", {"text": "absent"})] * 52]
    record(tmp_path / "out", scenario_file(tmp_path, *steps))
    found = write_report(tmp_path / "out", "en")
    assert (found.passed, found.intact) == (False, True)
    assert found.all_findings[0].message.startswith("step 4 failed its check, at scenario.yaml:1")
    assert found.all_findings[-1].message == "more findings of this kind are not listed: 3"
    page = show(tmp_path / "out")
    assert "The evidence itself is intact" in page.inner_text(".verdict")
    first, *_, rest = words(page, "main > :first-child li")
    assert first.startswith("case · Step 4 failed check case/scenario.yaml:1")
    assert rest.endswith("not listed here: 48")
    assert words(page, "#failures tr:has(mark)") == ['input.room "bedroom" ≠ "kitchen"']
    assert words(page, page.get_attribute("#failures a", "href") + " h3") == ["Step 4"]
    assert "Only 52 of 56 steps" in page.inner_text("#b1") and not words(page, "#findings")


def test_the_firmware_is_credited_with_its_own_words(tmp_path, show):
    path = scenario_file(tmp_path, ("ask go", {"calls": {"input": {"power": "off"}}}))
    with StandInModel() as server:
        server.script(*[calls(light(power="on"))] * 20)
        options = ["--target=native", f"--upstream={server.url}/v1", "--model=m"]
        done = cli("run", path, *options, "--out", tmp_path / "out", "--lang=zh", status=1)
    assert "firmware  I could not finish (too many rounds)" in done.stdout
    assert 'differs   input.power: expected "off", received "on"' in done.stdout
    assert f"first failed check: {path}:1: ask go" in done.stdout
    page = show(tmp_path / "out")
    assert words(page, ".reply .tag") == ["固件自己的话"]
    assert words(page, ".reply .words")[0].startswith("未能完成（轮数过多）")


def test_the_headline_comes_first_with_refusals_counted_and_limits_stated(tmp_path, show):
    for name in ("cli", "errors", "smarthome"):
        shutil.copytree(ROOT / "demo/logs" / name, tmp_path / name)
    page = show(tmp_path, "en")
    assert words(page, ".bundle > .heading code") == ["smarthome/", "errors/", "cli/"]
    assert words(page, ".counts .refusals dd") == [str(page.locator(".step.refused").count())]
    assert words(page, "#b2-2 > .spread .tag") == ["⊘ passed, with a refusal"]
    assert words(page, "#b2-4 > .spread .tag") == ["✓ passed"]
    limits = page.inner_text("#limits")
    assert "Not run: openvela itself" in limits and "Not run: DeepSeek" in limits
    assert "unknown room" not in show(tmp_path, "zh").inner_text("#b2-2")
