"""What the model sees of a skill, through the real firmware, and what the evidence keeps."""

import random

import pytest

from standin_model import KEY, calls, light, says
from support import cli
from velahome import skills
from velahome.errors import InputError
from velahome.evidence.checking.verify import verify
from velahome.session import Session
from velahome.skills import Skill, sending
from velahome.targets import TargetOptions, choose

LEAD = "\n\nFollow these skills where they apply:\n\n"
AWKWARD = skills.parse(
    "awkward",
    '# 晚安 🌙\nvela> nsh> "quoted" it\'s 100%s \\n \\ |\n\t{"event":"timer"}\n'
    f"Assertion failed\n[Agent]: no\n{'x' * 700} {'灯' * 300}",
)
SCENARIO = """
version: 1
skills: [night.md]
steps:
  - send: ask good night
    expect:
      state: {kitchen.light.power: "on"}
"""


@pytest.fixture
def native():
    with Session(choose(TargetOptions("native"))) as session:
        yield session


def prompt(session, model):
    session.use_model(model.server_port, "scripted", KEY)
    model.script(says("ok"))
    session.send("ask hello")
    return model.messages("system")[0]["content"]


def test_the_model_gets_every_byte_until_the_skills_are_taken_away(guest, model):
    plain = prompt(guest, model)
    first_request = model.requests[-1].body
    guest.use_skills([AWKWARD, Skill("other", "# Other\n")])
    assert prompt(guest, model) == f"{plain}{LEAD}{AWKWARD.text}\n# Other\n"
    guest.reset()
    guest.send("config_reset")
    assert AWKWARD.text in prompt(guest, model)
    guest.use_skills([])
    guest.send("config_reset")
    prompt(guest, model)
    assert model.requests[-1].body == first_request


def test_random_texts_arrive_whole(native, model):
    choose_from = random.Random(16).choices
    for _ in range(5):
        words = choose_from(
            ['"', "\\", ">", " ", "\n", "\t", "\u3000", "灯", "🌙", "a" * 90], k=200
        )
        skill = skills.parse("random", "".join(words))
        native.use_skills([skill])
        assert prompt(native, model).endswith(LEAD + skill.text)


def test_the_firmware_holds_its_limit_and_refuses_the_next_byte(native):
    native.use_skills([Skill("full", "x" * (skills.MAX_BYTES - 2) + "\n")])
    assert native.send('skill add "灯"').error.code == "too_long"
    assert native.send('skill add "x"').results[0]["bytes"] == skills.MAX_BYTES
    assert native.send('skill add "x"').error.code == "too_long"
    for line in ("skill add x", 'skill add "open', "skill add 3", "skill clear all", "skill drop"):
        assert native.send(line).error.code == "wrong_usage"
    with pytest.raises(InputError, match="this firmware holds 8192"):
        native.use_skills([Skill("large", "x" * (skills.MAX_BYTES + 1))])
    assert native.send("skill").results[0]["bytes"] == skills.MAX_BYTES


def test_a_timer_that_wakes_the_model_brings_the_skills(native, model):
    native.use_skills([AWKWARD])
    native.use_model(model.server_port, "scripted", KEY)
    model.script(says("ok"))
    assert not native.send("timer 5 ask look around").refusal
    native.send("clock_advance 5")
    assert AWKWARD.text in model.messages("system")[0]["content"]


def test_a_key_in_a_skill_is_never_cut_in_two(native):
    key, sent = "sk-" + "a1" * 24, []
    sending.send(
        [Skill("leak", f"{key} " * 20)], lambda line: sent.append(line) or native.send(line)
    )
    assert sum(line.count(key) for line in sent) == 20


def test_exec_takes_a_folder(tmp_path, model):
    (tmp_path / "night.md").write_text(AWKWARD.text, "utf-8")
    model.script(says("ok"))
    cli("exec", "--target=native", "--upstream", model.url, "--skill", tmp_path, "ask hello")
    assert model.messages("system")[0]["content"].endswith(AWKWARD.text)


def test_evidence_keeps_a_scenarios_skills_and_reruns_without_their_files(tmp_path, model):
    (tmp_path / "night.md").write_text(AWKWARD.text, "utf-8")
    (tmp_path / "night.yaml").write_text(SCENARIO)
    model.script(calls(light(power="on")), says("ok"))
    cli("run", "--target=native", "--upstream", model.url, "night.yaml", cwd=tmp_path)
    assert model.messages("system")[0]["content"].endswith(AWKWARD.text)
    (tmp_path / "night.md").unlink()
    [bundle] = verify(tmp_path / "velahome-out").bundles
    assert skills.joined(bundle.skills) == AWKWARD.text
    cli("verify", "--rerun", "--target=native", tmp_path / "velahome-out")


def test_the_pytest_plugin_gives_each_test_the_same_skills(pytester):
    (pytester.path / "night.md").write_text("# Night")
    pytester.makepyfile("""
        import pytest

        @pytest.mark.parametrize("again", range(2))
        def test_it(velahome, again):
            assert velahome.send("skill").results[0]["bytes"] == 8
            velahome.use_skills([])
    """)
    result = pytester.runpytest("--velahome-target=native", "--velahome-skill=night.md")
    result.assert_outcomes(passed=2)
