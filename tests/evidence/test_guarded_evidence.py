"""Runs in a home with a policy: honest ones verify, and lies about approvals and timers do not."""

import pytest

from bundle_rig import SCENARIOS, Forgery, complaints, contents, record, write
from guarded_run import HOME, STEPS, case
from support import cli
from velahome.evidence.format import layout

ENTRY = '{"seq"'


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("honest")
    bundle = record(folder / "out", case(folder, STEPS))
    (folder / "mine.yaml").unlink()
    return bundle


def test_an_honest_run_verifies_and_reruns_in_the_bundles_own_home(honest):
    assert not complaints(honest)
    assert (honest / layout.HOME).read_bytes() == HOME.read_bytes()
    cli("verify", honest, "--rerun", "--target", "native")
    assert "own home" in cli("verify", honest, "--rerun", "--home", HOME, status=2).stderr


def test_the_demo_scenario_verifies(tmp_path, target_name):
    assert not complaints(record(tmp_path, SCENARIOS / "guarded.yaml", target_name))


@pytest.mark.parametrize(
    ("line", "expect"),
    [
        ("ask gas", {"calls": {"tool": "smart_switch_control"}}),
        ("ask gas", {"state": {"kitchen.gas_valve.power": "off"}}),
        ("ask unlock", {"calls": {"origin": "model"}}),
    ],
)
def test_a_model_that_says_done_after_a_stopped_call_does_not_pass(tmp_path, line, expect):
    bundle = record(tmp_path / "out", case(tmp_path, [(line, expect)]))
    assert "the model's call was not carried out" in complaints(bundle)


def entries(step, where, **changes):
    """Changes those audit entries of a step that have the member `where`."""
    return lambda run: run.edit(ENTRY, lambda e: where in e and e.update(changes), step)


def approval_of_another_command(run):
    run.scenario = run.scenario.replace("confirm p1", "automations")
    run.replace("vela> confirm p1", "vela> automations")
    run.of("step", 2)[0]["send"] = "automations"


def hold_of_other_steps(run):
    run.replace("hall.lock state=locked", "hall.door state=closed", 15)


def told_of_a_success(run):
    run.of("exchange", 9)[-1]["request"]["messages"][-1]["content"] = '{"ok":true}'


def other_home(run):
    run.home = run.home.replace("confirm:", "deny:")


def no_home(run):
    run.home = ""
    del run.start["scenario"]["home_sha256"]


LIES = [
    (approval_of_another_command, "with no `confirm p1` before it"),
    (entries(4, "via", via="p1"), "with no `confirm p1` before it"),
    (entries(1, "tool", outcome="denied"), "nothing from 'model' was waiting as p1"),
    (entries(16, "via", origin="model"), "nothing from 'model' was waiting as p2"),
    (hold_of_other_steps, "p2 was held for another call"),
    (entries(4, "via", via="s1", origin="model"), "a call that the model never made"),
    (entries(6, "via", via="plan"), "a call that the model never made"),
    (entries(4, "via", input={"room": "hall", "mode": "heat"}), "a call that the model never made"),
    (entries(8, "via", origin="model"), "a call that the model never made"),
    (entries(8, "via", via="t7"), "the console shows no such timer"),
    (entries(8, "via", outcome="denied"), "in a notice, a success is claimed"),
    (entries(6, "via", outcome="dry_run"), "a success is claimed with no audited call"),
    (entries(12, "via", origin="mcp"), "an MCP call that nobody made"),
    (entries(17, "via", via="s1"), "another call than the one typed"),
    (told_of_a_success, "told of a success, and the call was denied"),
    (lambda run: run.replace('"disarmed"', '"armed"', 10), "'hall.alarm' went from"),
    (other_home, "another home being defined"),
    (no_home, "names a home, and the bundle holds none"),
]


@pytest.mark.parametrize(("lie", "words"), LIES, ids=range(len(LIES)))
def test_a_forgery_is_found_for_its_reason(honest, tmp_path, lie, words):
    run = Forgery(contents(honest))
    lie(run)
    assert words in complaints(write(tmp_path / "bundle", run.sealed()))


def test_a_changed_home_file_is_found(honest, tmp_path):
    files = contents(honest)
    files[layout.HOME] += b"# more\n"
    assert "home.yaml:1: error: is not the home" in complaints(write(tmp_path / "bundle", files))


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ["Gas <b>valve</b>: denied", "confirm p2", "approved by the user as p1"]),
        ("en", ["undone Bedroom · AC", "timer t1 fired", "rule r1 fired", "Whatever these words"]),
        (
            "zh",
            ["厨房 · 燃气阀：已禁止", "门厅 · 门锁：等待", "已撤销 卧室 · 空调", "定时器 t1 触发"],
        ),
    ],
)
def test_the_report_tells_it_in_the_homes_own_names(visit, marked_up, language, phrases):
    cli("report", marked_up, "--lang", language)
    page = visit((marked_up / "report.html").as_uri())
    text = " ".join(page.locator("body").inner_text().split())
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert page.locator(".device.unavailable").count() == 2
    assert page.complaints == []


@pytest.fixture(scope="module")
def marked_up(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked_up")
    path, home = case(folder, STEPS), folder / "mine.yaml"
    home.write_text(home.read_text("utf-8").replace("Gas valve", "Gas <b>valve</b>"), "utf-8")
    return record(folder / "out", path).parent


def test_a_hold_that_was_announced_while_idle_can_be_approved(honest, tmp_path):
    run = Forgery(contents(honest))
    (notice,) = run.lines('{"event":"timer"', 15)
    run.remove([notice])
    run.insert(run.of("step", 14)[0], "vela> ", notice["text"])
    assert not complaints(write(tmp_path / "bundle", run.sealed()))
