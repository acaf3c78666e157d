"""Draft, gate and rollback through the real firmware, with a stand-in model that obeys skills."""

import json
import re
from dataclasses import replace

import pytest

from standin_model import StandInModel, calls, fails, light, says
from support import ROOT, cli
from velahome import evaluation, skills
from velahome.bridge import ModelOptions
from velahome.errors import EnvironmentFailure, InputError
from velahome.gate import drafting, splits
from velahome.gate.history import SkillHistory
from velahome.gate.trial import Trial
from velahome.targets import TargetOptions, choose

CURRENT = "# Home\nBe brief.\n"
USELESS = "# Home\nBe polite.\n"
GOOD = "# Home\nA glow is the kitchen light.\n"
HARMFUL = GOOD + "If in doubt, switch the light on.\n"


def glow(level, split):
    expect = {"kitchen.light": [{"power": "on", "brightness": level}]}
    return {"text": f"glow at {level} please", "lang": "en", "split": split, "expect": expect}


TASKS = [
    *(glow(level, "train") for level in (11, 12)),
    *(glow(level, "held_out") for level in range(51, 60)),
    {"text": "what a day", "lang": "en", "split": "held_out", "expect": {}},
]


def obey(server):
    """The stand-in acts only on what the system prompt in its request tells it."""
    system, *_, last = (message["content"] for message in server.messages())
    if server.messages()[-1]["role"] == "tool":
        return says("Done.")
    if "A glow is the kitchen light." in system and (level := re.search(r"\d+", last)):
        return calls(light(power="on", brightness=int(level[0])))
    if "If in doubt, switch the light on." in system:
        return calls(light(power="on", brightness=99))
    return says("I cannot.")


@pytest.fixture(scope="module")
def obedient():
    with StandInModel() as server:
        server.script(*[lambda: obey(server)] * 1000)
        yield server


@pytest.fixture(scope="module")
def task_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("tasks") / "tasks.jsonl"
    path.write_text("".join(json.dumps(task) + "\n" for task in TASKS))
    return path


@pytest.fixture(scope="module")
def trial(obedient, task_file):
    """Its folder has the current skill's runs, which all the tests share."""
    model = ModelOptions(upstream=obedient.url, model="obedient")
    tasks, target = evaluation.load_tasks([task_file]), choose(TargetOptions("native"))
    return Trial(tasks, target, task_file.with_name("out"), model)


@pytest.fixture(scope="module")
def results_file(trial):
    folder = trial.out.with_name("eval")
    evaluation.run(trial.tasks, [evaluation.Candidate("ask", trial.model)], trial.target, folder)
    return folder / "obedient.jsonl"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "home.md").write_text(CURRENT)
    return tmp_path / "home.md"


@pytest.mark.parametrize(
    ("text", "reason", "successes"),
    [
        (USELESS, "no gain is shown", 1),
        (HARMFUL, "more wrong changes: 1 against 0", 9),
        (GOOD + "".join(task["text"] + "\n" for task in TASKS), "no gain is shown", 10),
    ],
    ids=["useless", "harmful", "quoting the tasks"],
)
def test_a_bad_candidate_is_rejected(trial, path, text, reason, successes):
    entry = trial.gate(path, skills.parse("new", text))
    assert (entry["outcome"], path.read_text()) == ("rejected", CURRENT)
    assert reason in entry["reason"]
    counts = [entry["comparison"][side]["successes"] for side in ("current", "candidate")]
    assert counts == [1, successes]


def test_a_good_candidate_is_accepted_rolled_back_and_replayed(trial, path, obedient):
    entry = trial.gate(path, skills.parse("new", GOOD))
    assert (entry["outcome"], entry["comparison"]["p_value"]) == ("accepted", 0.5**9)
    assert entry["candidate_sha256"] == skills.load(path).sha256
    assert path.read_text() == GOOD
    candidate = path.with_name("new.md")
    candidate.write_text(GOOD)
    assert "decision 1 was undone" in cli("skill", "rollback", path).stdout
    assert path.read_text() == CURRENT

    asked, tasks = len(obedient.requests), trial.out.with_name("tasks.jsonl")
    options = ("--target=native", "--tasks", tasks, "--replay", trial.out)
    shown = cli("skill", "gate", path, candidate, *options, cwd=path.parent).stdout
    assert "better at 9 and worse at 0 of 10 tasks" in shown
    assert (path.read_text(), len(obedient.requests)) == (GOOD, asked)
    outcomes = re.findall(r"(accepted|rolled back):", cli("skill", "history", path).stdout)
    assert outcomes == ["accepted", "rolled back", "accepted"]


def test_a_file_that_is_no_skill_and_an_alpha_that_is_no_number_are_refused(trial, path, task_file):
    candidate = skills.parse("tips", "# Tips")
    with pytest.raises(InputError, match="not a Markdown file"):
        trial.gate(task_file, candidate)
    with pytest.raises(InputError, match="not a number"):
        replace(trial, alpha=float("nan")).gate(path, candidate)


def test_a_server_that_fails_decides_nothing(trial, path, model, tmp_path):
    model.script(*[fails(500)] * 100)
    broken = replace(trial, out=tmp_path / "out", model=ModelOptions(upstream=model.url))
    assert broken.gate(path, skills.parse("new", GOOD))["outcome"] == "undecided"
    assert path.read_text() == CURRENT


def test_a_recording_stands_in_only_for_its_own_skill(trial, path, results_file):
    recorded = replace(trial, model=ModelOptions(), recordings=[results_file.parent])
    with pytest.raises(InputError, match="no recording of `ask` with the skill"):
        recorded.gate(path, skills.parse("new", GOOD))


def test_the_real_draft_replays_beside_another_models_recording(tmp_path):
    recorded, gate = ROOT / "demo/eval/recorded", ROOT / "demo/eval/gate"
    tasks, target = evaluation.load_tasks(), choose(TargetOptions("native"))
    question = drafting.prompt(recorded / "granite-4.0-350m.jsonl", tasks)
    draft = drafting.draft("draft", question, ModelOptions(replay=gate / "draft-smollm2.yaml"))
    now = Trial(tasks, target, tmp_path, recordings=[recorded, gate]).gate(tmp_path / "a.md", draft)
    then = SkillHistory(gate / "home.md").entries()[-1]
    for key in ("reason", "comparison", "candidate_sha256", "tasks_sha256"):
        assert now[key] == then[key]


def test_copies_and_train_sentences_are_no_held_out_tasks(trial):
    *others, last = trial.tasks
    known = replace(last, text="Glow at 11, please!")
    with pytest.raises(InputError, match="and there are 9"):
        splits.held_out([*others, replace(others[-1], id="copy"), known])


def test_a_draft_sees_only_train_tasks_and_replays(results_file, task_file, model, tmp_path):
    model.script(says(f"<think>Well.</think>```markdown\n{GOOD}```"))
    cassette, out = tmp_path / "draft.yaml", tmp_path / "draft.md"
    options = ("--tasks", task_file, "--upstream", model.url, "--record", cassette, "--out", out)
    cli("skill", "draft", results_file, *options)
    [question] = (message["content"] for message in model.messages())
    assert [task["text"] in question for task in TASKS] == [True] * 2 + [False] * 10
    assert out.read_text() == GOOD
    assert drafting.draft("draft", question, ModelOptions(replay=cassette)).text == GOOD


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (says("<think>Well.</think>"), "the draft is empty"),
        (says("# A\n\x1b[2J"), "cannot hold the character"),
        (says("x" * 9000), "larger than"),
        (fails(500, "broken"), "wrote no draft.*broken"),
    ],
    ids=["empty", "escape", "large", "failure"],
)
def test_an_unusable_draft_is_refused(model, reply, cause):
    model.script(reply)
    with pytest.raises(EnvironmentFailure, match=cause):
        drafting.draft("draft", "Write one.", ModelOptions(upstream=model.url))
