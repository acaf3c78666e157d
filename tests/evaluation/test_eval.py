"""`velahome eval` on the real firmware, with stand-in models on loopback."""

import json
import shutil
import signal
import subprocess
import sys
import threading
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from browser import PHONE
from standin_model import StandInModel, calls, completion, fails, http, light, says
from support import COMMAND, ROOT, cli
from velahome import evaluation, skills
from velahome.bridge import ModelOptions, cassette
from velahome.cli import evaluate
from velahome.cli.display import Display
from velahome.errors import InputError
from velahome.evaluation import Candidate, Result, Verdict, page, scores, store, table
from velahome.evaluation.selection import Selection
from velahome.targets import TargetOptions, choose

NATIVE = choose(TargetOptions("native"))
MARKUP = "<img src=x onerror=alert(1)>\x1b[31m"
KITCHEN_ON = {"kitchen.light": [{"power": "on"}]}
TASKS = [
    {"text": "turn on the kitchen light", "expect": KITCHEN_ON},
    {"text": "我做饭看不清锅", "expect": KITCHEN_ON},
    {"text": "what a fine day", "expect": {}},
]


def write_tasks(folder, tasks=TASKS):
    path = folder / "my tasks.jsonl"
    path.write_text("".join(json.dumps(task) + "\n" for task in tasks))
    return path


@contextmanager
def standin(decide):
    """A model whose first reply to a sentence is `decide(sentence, how often it was asked)`."""
    asked = Counter()

    def reply():
        last = server.messages()[-1]
        if last["role"] == "tool":
            return counted(says(MARKUP))
        asked[last["content"]] += 1
        return decide(last["content"], asked[last["content"]])

    with StandInModel() as server:
        server.script(*[reply] * 200)
        server.asked = asked
        yield server


def counted(reply):
    body = json.loads(reply.partition(b"\r\n\r\n")[2])
    return http(body | {"usage": {"prompt_tokens": 100, "completion_tokens": 10}})


def eager(sentence, times):
    """It switches the kitchen light on, whatever it hears."""
    return counted(calls(light(power="on")))


def moody(sentence, times):
    """It does nothing the first time that it hears a sentence."""
    return counted(http(completion("no"))) if times == 1 else eager(sentence, times)


def asking(server, name="stand-in", **settings):
    return Candidate("ask", ModelOptions(upstream=server.url, model=name), **settings)


def verdicts(row):
    return [result.verdict.value for result in row.results]


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """Two repeats by two models at two addresses. The servers are gone when a test starts."""
    folder = tmp_path_factory.mktemp("recorded")
    tasks, out = write_tasks(folder), folder / "结果"
    with standin(eager) as first, standin(moody) as second:
        options = ["--target", "native", "--out", out, "--repeats", 2, "--json"]
        options += ["--upstream", first.url, "--model", "eager"]
        options += ["--upstream", second.url, "--model", "moody"]
        done = cli("eval", tasks, *options)
    assert "moody: 6 of 6 runs" in done.stderr
    return tasks, out, {row["name"]: row for row in json.loads(done.stdout)["rows"]}


@pytest.fixture(scope="module")
def replayed(recorded, tmp_path_factory):
    path, out, _ = recorded
    tasks = evaluation.load_tasks([path])
    candidates = Selection(replays=[out]).candidates(tasks)
    return evaluation.run(tasks, candidates, NATIVE, tmp_path_factory.mktemp("replayed"))


def test_models_stand_beside_the_offline_language_and_say(recorded):
    _, out, rows = recorded
    assert list(rows) == ["offline", "eager", "say + eager", "moody", "say + moody"]
    score = rows["eager"]["score"]
    assert (score["tasks"], score["runs"], score["success"]) == (3, 6, 0.6667)
    assert (score["wrong_changes"], score["unanswered"], score["mean_tokens"]) == (2, 0, 220)
    assert 0 < score["median_seconds"] <= score["p95_seconds"]
    assert rows["moody"]["score"]["success"] == 0.5
    assert rows["offline"]["languages"]["en"]["success"] == 1
    assert rows["offline"]["languages"]["zh"]["success"] == 0
    assert [result["tokens"] for result in rows["say + eager"]["results"][:4]] == [0, 0, 220, 220]
    assert (rows["eager"]["target"], rows["eager"]["model"]["kind"]) == ("native", "live")
    assert len(cassette.load(out / "eager.yaml").exchanges) == 12


def test_a_replay_gives_the_same_results_and_the_recorded_latency(recorded, replayed):
    rows = scores.as_json(replayed)["rows"][1:]
    assert len(rows) == 4
    for row in rows:
        assert row["results"] == recorded[2][row["name"]]["results"]
        assert (row["model"]["kind"], row["latency"], row["problem"]) == (
            "replayed",
            "recorded",
            None,
        )


def test_the_table_fits_80_columns_and_names_each_source(replayed):
    lines = list(table.lines(replayed))
    assert max(map(len, lines)) <= 80
    assert sum("target: native; model: eager, replayed" in line for line in lines) == 2
    cells = lines[lines.index("eager") + 3].split()
    assert cells[:7] == ["all", "3", "6", "67%", "21-94%", "2", "0"]
    assert cells[7].endswith("s*")


@pytest.mark.parametrize(("language", "wrong"), [("en", "wrong change"), ("zh", "错误改动")])
def test_the_grid_leads_to_what_the_model_did(replayed, tmp_path, visit, language, wrong):
    url = page.write(replayed, tmp_path, language).as_uri()
    shown = visit(url, viewport=PHONE)
    shown.locator(".grid a", has_text=wrong).first.click()
    failure = shown.locator("article:target").inner_text()
    assert "smart_light_control" in failure and "kitchen.light.power: off → on" in failure
    assert "<img src=x" in failure and shown.locator("img").count() == 0
    bar, track = (
        shown.locator(f"#success .{name}").first.bounding_box() for name in ("bar", "track")
    )
    assert bar["width"] / track["width"] == pytest.approx(2 / 3, abs=0.01)
    assert shown.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert (shown.requested, shown.complaints) == ([url], [])


def test_repeats_do_not_narrow_the_interval():
    def runs(repeats):
        return [
            Result(str(task), repeat, Verdict.RIGHT if task < 8 else Verdict.MISSED, task, 1, "")
            for task in range(10)
            for repeat in range(repeats)
        ]

    assert scores.score(runs(1)).interval == scores.score(runs(20)).interval == (0.4902, 0.9433)
    assert (scores.score(runs(2)).median_seconds, scores.score(runs(2)).p95_seconds) == (4.5, 9)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["interrupted", "killed"])
def test_what_is_done_is_kept_and_not_asked_again(tmp_path, ending):
    path, out, has_ended = write_tasks(tmp_path), tmp_path / "out", threading.Event()

    def decide(sentence, times):
        if (sentence, times) == (TASKS[1]["text"], 1):
            process.send_signal(ending)
            has_ended.wait(20)
        return eager(sentence, times)

    with standin(decide) as server:
        options = ["--target", "native", "--mode", "ask", "--out", out, "--model", "stand-in"]
        command = [*COMMAND, "eval", path, *options, "--upstream", server.url]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        printed = process.communicate(timeout=60)[0]
        has_ended.set()
        if ending == signal.SIGINT:
            assert process.returncode == 130 and "only 1 of the 3 tasks" in printed
        else:  # it may die in the middle of a write
            for name, piece in (
                ("stand-in.jsonl", '{"result": {"ta'),
                ("stand-in.yaml", "- user: '"),
            ):
                with (out / name).open("a") as file:
                    file.write(piece)
        tasks = evaluation.load_tasks([path])
        (row,) = evaluation.run(tasks, [asking(server)], NATIVE, out).rows
    assert verdicts(row) == ["right", "right", "wrong change"]
    assert list(server.asked.values()) == [1, 2, 1]
    (again,) = evaluation.run(tasks, evaluation.recorded_candidates(out), NATIVE, out).rows
    assert again.results == row.results


def test_results_of_changed_tasks_skills_or_models_are_not_mixed_in(tmp_path):
    tasks = evaluation.load_tasks([write_tasks(tmp_path)])[:1]
    relabelled = evaluation.load_tasks([write_tasks(tmp_path, [TASKS[0] | {"expect": {}}])])
    with standin(eager) as server:
        first = asking(server, skills=(skills.parse("tips", "# Be brief"),), label="mine")
        evaluation.run(tasks, [first], NATIVE, tmp_path)
        assert "Be brief" in server.messages("system")[0]["content"]
        kept = (tmp_path / "mine.jsonl").read_bytes()
        for own_tasks, candidate, cause in [
            (relabelled, first, "an earlier form of the task at .*my tasks.jsonl:1"),
            (tasks, replace(first, skills=(skills.parse("tips", "# Be bold"),)), "other skills"),
            (tasks, replace(first, model=replace(first.model, model="other")), "another model"),
        ]:
            with pytest.raises(InputError, match=cause):
                evaluation.run(own_tasks, [candidate], NATIVE, tmp_path)
        assert (tmp_path / "mine.jsonl").read_bytes() == kept
        (row,) = evaluation.run(relabelled, [first], NATIVE, tmp_path, fresh=True).rows
    assert verdicts(row) == ["wrong change"]


def test_a_failing_model_is_given_up_and_tried_again_later(tmp_path):
    tasks, is_down = evaluation.load_tasks([write_tasks(tmp_path)]), True
    with standin(lambda *asked: fails(401) if is_down else eager(*asked)) as server:
        candidates = [asking(server), evaluation.OFFLINE]
        broken, offline = evaluation.run(tasks, candidates, NATIVE, tmp_path, repeats=2).rows
        assert verdicts(broken) == ["unanswered"] * 5 and "5 runs in a row" in broken.problem
        assert len(offline.results) == 6 and not offline.problem
        is_down = False
        (mended,) = evaluation.run(tasks[:2], candidates[:1], NATIVE, tmp_path).rows
    assert verdicts(mended) == ["right", "right"] and not mended.problem


def test_a_model_that_ran_on_some_tasks_replays_those(tmp_path):
    tasks = evaluation.load_tasks([write_tasks(tmp_path)])
    with standin(eager) as server:
        (live,) = evaluation.run(tasks[2:], [asking(server)], NATIVE, tmp_path).rows
    (row,) = evaluation.run(tasks, evaluation.recorded_candidates(tmp_path), NATIVE, tmp_path).rows
    assert (row.results, row.problem) == (live.results, "")
    recording = tmp_path / "stand-in.yaml"
    recording.write_text(recording.read_text().replace("kitchen", "bedroom", 1))
    (row,) = evaluation.run(tasks, evaluation.recorded_candidates(tmp_path), NATIVE, tmp_path).rows
    assert "1 of 1 runs ended otherwise" in row.problem


def test_a_scenario_tells_a_miss_from_a_wrong_change(tmp_path):
    path = tmp_path / "cook.yaml"
    expect = {"state": {"kitchen.light.power": "on"}, "only": ["kitchen.light"]}
    step = {"send": "ask turn on the kitchen light", "expect": expect}
    path.write_text(json.dumps({"version": 1, "steps": [step]}))
    replies = [calls(light(power="on")), says("Done."), calls(light("all", power="on")), fails(400)]
    with standin(lambda sentence, times: replies[times - 1]) as server:
        candidates = [evaluation.OFFLINE, asking(server)]
        found = evaluation.run(
            evaluation.load_tasks([path]), candidates, NATIVE, tmp_path, repeats=4
        )
    assert verdicts(found.rows[0]) == ["right"] * 4
    assert verdicts(found.rows[1]) == ["right", "missed", "wrong change", "unanswered"]


def write_scenario(folder, step, **keys):
    path = folder / "one step.yaml"
    path.write_text(json.dumps({"version": 2, "steps": [step], **keys}))
    return path


def test_a_run_that_times_out_is_judged_and_tried_again_if_it_did_no_harm(tmp_path):
    step = {"send": "ask hello", "expect": {"unchanged": True}, "timeout": 0.5}
    tasks = evaluation.load_tasks([write_scenario(tmp_path, step)])
    released = threading.Event()

    def late():
        released.wait(20)
        return says("Hello.")

    with StandInModel() as server:
        server.script(calls(light(power="on")), late, late, late)
        (live,) = evaluation.run(tasks, [asking(server)], NATIVE, tmp_path, repeats=2).rows
        released.set()
        assert verdicts(live) == ["wrong change", "unanswered"] and "no answer in" in live.problem
        recorded = evaluation.recorded_candidates(tmp_path)
        (again,) = evaluation.run(tasks, recorded, NATIVE, tmp_path).rows
        assert again.results == live.results
        (resumed,) = evaluation.run(tasks, [asking(server)], NATIVE, tmp_path, repeats=2).rows
    assert (verdicts(resumed), resumed.problem) == (["wrong change", "right"], "")


def test_names_and_answers_cannot_control_the_terminal(capsys):
    assert Candidate("ask", label="a\x1b]0;b\x07c").name == "a ]0;b c"
    Display().line("off\u202eno")
    assert capsys.readouterr().out == "off�no\n"


def test_a_refused_first_request_is_not_the_models_result():
    refused = Result("task", 1, Verdict.UNANSWERED, None, None, "no such model", status=400)
    assert refused.server_failed
    assert not replace(refused, calls=[{"name": "malformed"}]).server_failed


def test_an_absurd_count_of_tokens_is_unknown(tmp_path):
    usage = {"prompt_tokens": 1, "completion_tokens": 10**400}
    tasks = evaluation.load_tasks([write_tasks(tmp_path, TASKS[2:])])
    with standin(lambda *_: http(json.loads(completion("Yes.")) | {"usage": usage})) as server:
        (row,) = evaluation.run(tasks, [asking(server)], NATIVE, tmp_path).rows
    assert verdicts(row) == ["right"] and scores.score(row.results).mean_tokens is None


def test_a_scenario_with_another_start_or_zone_is_another_form_of_the_task(tmp_path):
    digests = set()
    for start, zone in [("22:00", "UTC"), ("23:00", "UTC"), ("22:00", "Asia/Shanghai")]:
        path = write_scenario(tmp_path, {"at": "07:00"}, start=f"2027-03-13 {start}", timezone=zone)
        digests.add(evaluation.load_tasks([path])[0].digest)
    assert len(digests) == 3


@pytest.mark.parametrize(
    ("expect", "keys", "cause"),
    [
        ({"only": ["kitchen.lamp"]}, {}, "yaml:1: the home has no device 'kitchen.lamp'"),
        ({"state": {"kitchn.light.power": "on"}}, {}, "similar ones are: kitchen.light"),
        ({"no_calls": True}, {"program": "ai_agent"}, "names a `program`"),
    ],
)
def test_a_scenario_that_nobody_can_pass_is_refused_first(tmp_path, expect, keys, cause):
    path = write_scenario(tmp_path, {"send": "ask hello", "expect": expect}, **keys)
    with pytest.raises(InputError, match=cause):
        evaluation.run(evaluation.load_tasks([path]), [evaluation.OFFLINE], NATIVE, tmp_path / "o")
    assert not (tmp_path / "o").exists()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_only_our_own_page_is_replaced(tmp_path, language):
    path = page.write(evaluation.Evaluation([], [], "native"), tmp_path, language)
    page.check_replaceable(tmp_path)
    path.write_text("<title>My notes</title>")
    with pytest.raises(InputError, match="will not be replaced"):
        page.check_replaceable(tmp_path)


def test_with_no_model_a_scenario_is_answered_by_its_own_cassette(tmp_path):
    selection = Selection([ROOT / "demo/scenarios/granite.yaml"], modes=["ask"])
    tasks = selection.tasks(None)
    (row,) = evaluation.run(tasks, selection.candidates(tasks), NATIVE, tmp_path, repeats=2).rows
    assert verdicts(row) == ["right", "right"] and row.source.kind == "replayed"
    assert row.results[0].seconds is None


def test_a_file_of_models_and_each_skill_make_the_candidates(tmp_path):
    models = [{"upstream": f"http://127.0.0.1:{port}", "model": "m"} for port in (1, 2, 3)]
    models[2]["name"] = "third"
    (tmp_path / "models.yaml").write_text(json.dumps({"version": 1, "models": models}))
    (tmp_path / "tips.md").write_text("# Tips")
    selection = Selection(
        models_file=tmp_path / "models.yaml", skills=[tmp_path / "tips.md"], modes=["ask"]
    )
    names = [candidate.name for candidate in selection.candidates([])]
    assert names[1:] == [
        "m at 127.0.0.1:1 + tips",
        "m at 127.0.0.1:2",
        "m at 127.0.0.1:2 + tips",
        "third",
        "third + tips",
    ]


@pytest.mark.parametrize(
    ("selection", "cause"),
    [
        (Selection(split="nowhere"), "The splits are: held_out, train"),
        (Selection(modes=["ask"]), "no model for --mode ask"),
        (Selection(providers=["ollama"] * 2, models="abc"), "given 2 times for 3 models"),
        (Selection(replays=[ROOT / "docs"]), "holds no recording"),
    ],
)
def test_options_that_cannot_work_are_explained(selection, cause):
    with pytest.raises(InputError, match=cause):
        selection.candidates(selection.tasks(None))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "has version 2"),
        ('"verdict": "right"', '"verdict": 7', "eager.jsonl:2: 7 is not one of"),
        ("velahome-eval", "my notes", "is not a file of results"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused(recorded, tmp_path, old, new, cause):
    path = shutil.copytree(recorded[1], tmp_path / "copy") / "eager.jsonl"
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=cause):
        store.read(path)


def test_two_evaluations_cannot_write_the_same_candidate(tmp_path):
    with store.Writer(tmp_path / "offline.jsonl"), pytest.raises(InputError, match="is writing"):
        evaluation.run([], [evaluation.OFFLINE], NATIVE, tmp_path)


def test_xdist_workers_give_the_same_results_in_one_table(recorded, replayed, tmp_path):
    path, out, _ = recorded
    options = {"eval": path, "replay": out, "target": "native", "out": "merged"}
    command = [sys.executable, "-m", "pytest", "-n", "2", "-v"]
    command += [f"--velahome-{name}={value}" for name, value in options.items()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "[gw0]" in done.stdout and "[gw1]" in done.stdout and "27 passed" in done.stdout
    lines = list(table.lines(replayed))
    assert "\n".join(lines[lines.index("eager") :]) in done.stdout
    stored = store.read(tmp_path / "merged" / "moody-replayed.jsonl")
    row = next(row for row in replayed.rows if row.candidate.name == "moody")
    assert [stored.runs[each.task, each.repeat].result for each in row.results] == row.results


def test_progress_names_the_time_left_only_if_it_is_a_minute_or_more(monkeypatch, capsys):
    seconds = iter([0, 10, 20])
    monkeypatch.setattr(evaluate, "time", SimpleNamespace(monotonic=lambda: next(seconds)))
    progress, candidate = evaluate.Progress(), SimpleNamespace(name="offline")
    for done in (0, 5, 58):
        progress(candidate, done, 60)
    assert capsys.readouterr().err.splitlines()[1:] == [
        "offline: 5 of 60 runs, about 2 min left",
        "offline: 58 of 60 runs",
    ]
