"""`skill draft`, `gate`, `history` and `rollback`."""

import json
from pathlib import Path
from typing import Any

import click

from velahome import skills
from velahome.bridge import ModelOptions
from velahome.cli.display import Display
from velahome.cli.evaluate import Progress
from velahome.cli.intents import homes_option
from velahome.cli.model import live_model_options, model_options
from velahome.cli.options import note, target_options
from velahome.errors import EnvironmentFailure, InputError
from velahome.evaluation import load_tasks
from velahome.gate import decision, drafting
from velahome.gate.history import SkillHistory
from velahome.gate.trial import Trial
from velahome.targets import Target
from velahome.values import Json

_FILE = click.Path(dir_okay=False, path_type=Path)
_EXIT_STATUS = {"accepted": 0, "rejected": 1, "undecided": EnvironmentFailure.exit_status}

_skill_argument = click.argument("skill", type=_FILE)
_json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
_tasks_option = click.option(
    "--tasks",
    "task_files",
    multiple=True,
    type=_FILE,
    help="Labelled sentences, each with a `split`. Repeatable. Default: the bundled tasks.",
)


@click.group("skill")
def skill_command() -> None:
    """Draft a skill, test it against the current one, or roll it back."""


@skill_command.command()
@click.argument("results", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out",
    type=_FILE,
    default="draft.md",
    show_default=True,
    help="The file to write the skill to. It must not exist yet.",
)
@_tasks_option
@homes_option
@click.option("--home", type=_FILE, help="The home file that the evaluation was given.")
@model_options
def draft(
    results: Path,
    out: Path,
    task_files: tuple[Path, ...],
    folder: Path | None,
    home: Path | None,
    model: ModelOptions,
) -> None:
    """Ask a model to write a skill from failed training tasks.

    RESULTS is the .jsonl file of one candidate, in the folder that `velahome eval` wrote.
    """
    if out.exists():
        raise InputError(f"{out} exists, and a draft replaces no file", "Give another --out.")
    question = drafting.prompt(results, load_tasks(task_files, home, folder))
    out.parent.mkdir(parents=True, exist_ok=True)
    written = drafting.draft(out.stem, question, model)
    with out.open("x", encoding="utf-8") as file:
        file.write(written.text)
    Display().line(f"wrote {out}. Read it, and then test it with `velahome skill gate`.")


@skill_command.command()
@_skill_argument
@click.argument("candidate", type=_FILE)
@_tasks_option
@homes_option
@live_model_options
@click.option(
    "--replay",
    "recordings",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Replay the skills that are recorded in this folder of an evaluation. Repeatable.",
)
@click.option(
    "--mode",
    type=click.Choice(["ask", "say"], case_sensitive=False),
    default="ask",
    help="Use only the model (ask, the default), or try the offline language first (say).",
)
@click.option(
    "--repeats", type=click.IntRange(1, 1000), default=1, help="How often each task is run."
)
@click.option(
    "--alpha",
    type=click.FloatRange(0, 0.5, min_open=True, max_open=True),
    default=decision.ALPHA,
    show_default=True,
    help="The largest p-value that counts as a gain.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="velahome-eval",
    show_default=True,
    help="The folder for results and recordings. Earlier runs in it are kept.",
)
@_json_option
@target_options
def gate(
    skill: Path,
    candidate: Path,
    task_files: tuple[Path, ...],
    folder: Path | None,
    as_json: bool,
    target: Target,
    **settings: Any,
) -> int:
    """Replace SKILL with CANDIDATE if the candidate does better.

    Both are run on the held-out tasks. If the file SKILL does not exist yet, the candidate is
    compared with having no skill. The exit status is 0 if the candidate is accepted, 1 if it is
    rejected, and 3 if the result is undecided.
    """
    trial = Trial(load_tasks(task_files, target.options.home, folder), target, **settings)
    entry = trial.gate(skill, skills.load(candidate), Progress())
    if as_json:
        click.echo(json.dumps(entry, ensure_ascii=False))
    else:
        _show_decision(entry)
    history = SkillHistory(skill)
    tried = {
        each.get("candidate_sha256")
        for each in history.entries()
        if each.get("tasks_sha256") == entry["tasks_sha256"]
    }
    if len(tried) > 1:
        note(f"warning: {len(tried)} candidates have met these tasks, so one may pass by luck")
    note(f"recorded in {history.path}")
    return _EXIT_STATUS[entry["outcome"]]


def _show_decision(entry: Json) -> None:
    display, comparison = Display(), entry["comparison"]
    display.line(f"{'':10}{'runs':>6}{'right':>7}{'wrong changes':>15}{'unanswered':>12}")
    for side in ("current", "candidate"):
        row = "{runs:>6}{successes:>7}{wrong_changes:>15}{unanswered:>12}"
        display.line(f"{side:10}" + row.format_map(comparison[side]))
    summary = "better at {better} and worse at {worse} of {tasks} tasks; p = {p_value:.3g}"
    display.line(summary.format_map(comparison))
    if quoted := entry["quoted_tasks"]:
        display.line(f"the candidate quotes {quoted} of the tasks, and gains there do not count")
    _show_outcome(entry)


def _show_outcome(entry: Json, prefix: str = "") -> None:
    Display().line(prefix, (entry["outcome"], "bold"), f": {entry['reason']}")


@skill_command.command()
@_skill_argument
@_json_option
def history(skill: Path, as_json: bool) -> None:
    """List the decisions about SKILL, oldest first."""
    entries = SkillHistory(skill).entries()
    if as_json:
        click.echo(json.dumps(entries, ensure_ascii=False))
        return
    for entry in entries:
        candidate = entry.get("candidate_sha256", "")[:8]
        _show_outcome(entry, f"{entry['number']:>3}  {entry['time']}  {candidate:8}  ")
    if not entries:
        Display().line(f"no decision about {skill} is recorded")


@skill_command.command()
@_skill_argument
@click.option(
    "--force",
    is_flag=True,
    help="Continue even if SKILL was edited. A copy of the edited file is kept.",
)
def rollback(skill: Path, force: bool) -> None:
    """Restore the previous version of SKILL.

    This is the version that the last accepted candidate replaced. Run the command again to go
    further back.
    """
    _show_outcome(SkillHistory(skill).roll_back(force))
