"""`eval`."""

import json
import math
import signal
import time
from pathlib import Path
from typing import Any

import click

from velahome import evaluation
from velahome.bridge.providers import profiles
from velahome.cli.intents import homes_option
from velahome.cli.options import Command, gathered, language_option, note, target_options
from velahome.errors import EnvironmentFailure
from velahome.evaluation import page, scores, table
from velahome.evaluation.selection import Selection
from velahome.targets import Target

_PROGRESS_SECONDS = 5  # between two lines
_PATH = click.Path(exists=True, path_type=Path)

_SELECTION = {
    "paths": click.argument(
        "paths", nargs=-1, metavar="[SCENARIO]...", type=click.Path(path_type=Path)
    ),
    "folder": homes_option,
    "split": click.option(
        "--split", metavar="NAME", help="Use only the sentences that have this `split`."
    ),
    "limit": click.option(
        "--limit",
        type=click.IntRange(1),
        metavar="N",
        help="Use only N tasks, spread evenly over all of them.",
    ),
    "providers": click.option(
        "--provider",
        "providers",
        multiple=True,
        type=click.Choice(list(profiles()), case_sensitive=False),
        help="The provider of the models. Give it once for all models, or once for each.",
    ),
    "upstreams": click.option(
        "--upstream",
        "upstreams",
        multiple=True,
        metavar="URL",
        help="The base URL of an OpenAI-compatible server. Give it once for all models, or once "
        "for each.",
    ),
    "models": click.option(
        "--model", "models", multiple=True, metavar="NAME", help="A model to compare. Repeatable."
    ),
    "models_file": click.option(
        "--models",
        "models_file",
        type=_PATH,
        metavar="FILE",
        help="A YAML file that lists the models to compare.",
    ),
    "replays": click.option(
        "--replay",
        "replays",
        multiple=True,
        type=_PATH,
        help="Replay this cassette, or the folder of an earlier evaluation. No key is needed. "
        "Repeatable.",
    ),
    "max_requests": click.option(
        "--max-requests",
        type=click.IntRange(1),
        help="How many requests each live candidate may make. Default: enough for the tasks.",
    ),
    "skills": click.option(
        "--skill",
        "skills",
        multiple=True,
        type=_PATH,
        metavar="FILE",
        help="Try each model also with this skill, or this folder of skills. Repeatable.",
    ),
    "modes": click.option(
        "--mode",
        "modes",
        multiple=True,
        type=click.Choice(["offline", "say", "ask"], case_sensitive=False),
        help="What answers: the offline language (offline), the model (ask), or the first and "
        "then the second (say). Repeatable. Default: all three.",
    ),
}


def _selection_options(command: Command) -> Command:
    def make(folder: Path | None, **values: Any) -> Selection:
        return Selection(homes_folder=folder, **values)

    return gathered(command, _SELECTION, "selection", make)


class Progress:
    """A line when a candidate starts and ends, and one every few seconds in between."""

    def __init__(self) -> None:
        self._candidate: evaluation.Candidate | None = None
        self._first_done = 0
        self._started = self._last_line = 0.0

    def __call__(self, candidate: evaluation.Candidate, done: int, total: int) -> None:
        now, remark = time.monotonic(), ""
        if candidate is not self._candidate:
            self._candidate, self._first_done, self._started = candidate, done, now
            remark = ", kept from before" if done else ""
        elif done < total:
            if now - self._last_line < _PROGRESS_SECONDS:
                return
            left = (total - done) * (now - self._started) / (done - self._first_done)
            remark = f", about {math.ceil(left / 60)} min left" if left >= 60 else ""
        self._last_line = now
        note(f"{candidate.name}: {done} of {total} runs{remark}")


@click.command("eval")
@_selection_options
@click.option(
    "--repeats",
    "--repeat",
    "repeats",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="How many times each task is run. Default: once, or as often as it was recorded.",
)
@click.option(
    "--out",
    "--record",
    "out",
    type=click.Path(file_okay=False, path_type=Path),
    default="velahome-eval",
    show_default=True,
    help="The folder for results, recordings and the report. Earlier runs in it are kept.",
)
@click.option(
    "--fresh",
    is_flag=True,
    help="Discard the earlier runs of these candidates in the --out folder.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@language_option
@target_options
def eval_command(
    selection: Selection,
    repeats: int | None,
    out: Path,
    fresh: bool,
    as_json: bool,
    language: str,
    target: Target,
) -> int:
    """Compare models and skills on the same tasks.

    Each file is a scenario, or a .jsonl file of labelled sentences. Without a file, the bundled
    tasks are used. To resume an evaluation, run the same command again. See docs/eval.md.
    """
    tasks = selection.tasks(target.options.home)
    candidates = selection.candidates(tasks)
    page.check_replaceable(out)
    found = evaluation.run(
        tasks, candidates, target, out, repeats=repeats, fresh=fresh, progress=Progress()
    )
    if as_json:
        click.echo(json.dumps(scores.as_json(found), ensure_ascii=False))
    else:
        click.echo("\n".join(table.lines(found)))
    note(f"page: {page.write(found, out, language)}")
    if found.interrupted:
        note(f"interrupted; {out} keeps what is done, and the same command goes on from there")
        return 128 + signal.SIGINT
    if failed := [row.candidate.name for row in found.rows if row.problem]:
        raise EnvironmentFailure(
            f"the results of {', '.join(failed)} are incomplete or in doubt",
            "Their rows say why. The same command tries a live model's missing runs again.",
        )
    return 0
