"""`verify --scenario`: an entrant cannot pass with another scenario, home, skill or cassette."""

import shutil

import pytest

from bundle_rig import SCENARIOS, scenario_file
from judge_rig import messages, run, velahome, verified
from standin_model import calls, light, says
from support import ROOT
from velahome.errors import InputError

SCENARIO = """version: 1
home: home.yaml
cassette: answers.yaml
skills: [skill.md]
steps:
  - send: ask light
    expect: {state: {kitchen.light.power: "on"}}
"""
CASSETTE = """version: 1
source: {kind: scripted}
exchanges:
  - user: light
    reply: {calls: [{name: smart_light_control, arguments: {room: kitchen, power: "on"}}]}
  - user: light
    rounds: [{calls: [{name: smart_light_control, arguments: {room: kitchen, power: "on"}}]}]
    reply: {content: It is on.}
"""


@pytest.fixture
def task(tmp_path):
    """The judge's scenario, beside the files that it names."""
    place = tmp_path / "judge"
    place.mkdir()
    shutil.copy(ROOT / "demo/homes/guarded.yaml", place / "home.yaml")
    (place / "answers.yaml").write_text(CASSETTE)
    (place / "skill.md").write_text("# Lights\n\nBe brief.\n")
    (place / "task.yaml").write_text(SCENARIO)
    return place / "task.yaml"


@pytest.fixture
def own(task, tmp_path):
    """The entrant's copy of the judge's files."""
    return shutil.copytree(task.parent, tmp_path / "entrant")


def test_a_copy_with_crlf_a_bom_and_another_name_is_the_same_file(task, own):
    for path in own.iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    renamed = (own / "task.yaml").rename(own / "mine.yaml")
    run(own / "out", renamed)
    assert verified(own / "out", "--scenario", task, "--scenario", renamed)["findings"] == []
    found = verified(own / "out", "--scenario", task, "--scenario", SCENARIOS / "errors.yaml")
    assert messages(found).endswith("errors.yaml is required, but no bundle ran it")


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        (
            "task.yaml",
            'state: {kitchen.light.power: "on"}',
            "calls: {origin: model}",
            "another file",
        ),
        ("home.yaml", "gas_valve", "gas_tap", "another home"),
        ("skill.md", "brief", "bold", "other skills"),
        ("answers.yaml", 'power: "on"', 'power: "on", brightness: 9', "answers are not from"),
    ],
)
def test_an_edited_file_does_not_pass(task, own, name, old, new, said):
    (own / name).write_text((own / name).read_text("utf-8").replace(old, new), "utf-8")
    run(own / "out", own / "task.yaml")
    found = verified(own / "out", "--scenario", task)
    assert not found["passed"] and said in messages(found)


def test_a_scenario_that_names_no_home_must_run_in_the_built_in_one(task, tmp_path):
    plain = scenario_file(tmp_path, "home_version")
    run(tmp_path / "out", plain, "--home", task.parent / "home.yaml")
    found = verified(tmp_path / "out", "--scenario", plain)
    assert "another home than the built-in one" in messages(found)


def test_a_live_model_replaces_the_cassette_only_if_the_judge_asks_for_one(task, tmp_path, model):
    model.script(calls(light("kitchen", power="on")), says("On."))
    run(tmp_path / "out", task, "--upstream", f"{model.url}/v1", "--model", "m")
    assert "answers are not from" in messages(verified(tmp_path / "out", "--scenario", task))
    assert verified(tmp_path / "out", "--scenario", task, "--require", "live")["passed"]


def test_a_bundle_named_guarded_with_the_one_step_help_fails(tmp_path):
    run(tmp_path / "out", scenario_file(tmp_path, "help", name="guarded"))
    found = verified(tmp_path / "out", "--scenario", SCENARIOS / "guarded.yaml")
    assert not found["passed"] and found["findings"][0]["file"].endswith("guarded/scenario.yaml")


def test_a_mistake_of_the_judges_is_blamed_on_no_entry(tmp_path):
    with pytest.raises(InputError, match=r"missing\.yaml"):
        velahome("verify", tmp_path, tmp_path, "--scenario", tmp_path / "missing.yaml")


@pytest.mark.parametrize("ending", ["", "\n\n"])
def test_line_ends_at_the_end_of_the_file_make_no_difference(task, own, ending):
    (own / "task.yaml").write_text(SCENARIO.rstrip() + ending)
    run(own / "out", own / "task.yaml")
    assert verified(own / "out", "--scenario", task)["passed"]


def test_an_unmet_requirement_is_told_apart_from_damage(task, tmp_path):
    plain, out = scenario_file(tmp_path, "home_version"), tmp_path / "out"
    run(out, plain)
    said = velahome("verify", out, "--scenario", task, "--require", "live").stdout
    assert "A requirement is not met. The evidence itself is intact." in said
    assert "no bundle that passed used a model" in said and "damaged" not in said
    (out / "case/case.log").write_text("changed\n")
    said = velahome("verify", out, "--scenario", plain).stdout
    assert "but its bundle is damaged" in said and "intact" not in said
