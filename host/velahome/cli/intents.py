"""`bench intents`."""

import json
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import click

from velahome.bench.intents import cases, listeners, scores, trial
from velahome.bridge import Bridge, ModelOptions
from velahome.cli.model import model_options
from velahome.cli.options import note, target_options
from velahome.errors import EnvironmentFailure
from velahome.extras import needing
from velahome.models import describe
from velahome.session import Session
from velahome.targets import Target

_PROGRESS_EVERY = 25  # sentences put to a model


def _run(
    target: Target,
    commands: list[str],
    bridge: Bridge | None,
    labelled: Sequence[cases.Case],
    with_hassil: bool,
) -> dict[str, list[trial.Result]]:
    chosen: dict[str, trial.Listener] = (
        {name: partial(listeners.through_agent, name, bridge) for name in commands}
        if bridge
        else {"offline": listeners.offline}
    )
    session = Session(target, scratch=True)
    if session.home:
        session.home.refuse_real_devices("`bench intents`")
    with session:
        home = session.state()
        for case in labelled:
            cases.check_against(home, case)
        if with_hassil:
            with needing("peer"):
                from velahome.bench.intents import peer
            chosen[peer.NAME] = peer.Hassil(labelled, home)
        runs: dict[str, list[trial.Result]] = {name: [] for name in chosen}
        for name, listener in chosen.items():
            for done, result in enumerate(trial.run(session, listener, labelled), 1):
                runs[name].append(result)
                if name in commands and done % _PROGRESS_EVERY == 0:
                    note(f"asked {done} of {len(labelled)}")
    return runs


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@target_options
@click.option("--ask", is_flag=True, help="Put each sentence to a model, twice, through `ask`.")
@click.option("--say", is_flag=True, help="The same through `say`: the offline language first.")
@model_options
@click.option(
    "--sample",
    type=click.IntRange(min=1),
    metavar="N",
    help="Score only N requests of each language, drawn at random.",
)
@click.option("--seed", default=0, show_default=True, help="Decides what --sample draws.")
@click.option("--hassil", is_flag=True, help="Score Home Assistant's matcher too.")
@click.option("--failures", is_flag=True, help="List the sentences that went wrong.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def intents(
    file: Path,
    target: Target,
    ask: bool,
    say: bool,
    model: ModelOptions,
    sample: int | None,
    seed: int,
    hassil: bool,
    failures: bool,
    as_json: bool,
) -> None:
    """Score a file of labelled sentences by what they do to the home."""
    commands = ["ask"] * ask + ["say"] * say
    if model.given and not commands:
        raise click.UsageError("the model options have no effect without --ask or --say")
    labelled = cases.load(file)
    if sample:
        labelled = cases.sample(labelled, sample, seed)
    requests = len(labelled) * len(commands)
    with listeners.bridge_for(requests, model, target) if commands else nullcontext() as bridge:
        runs = _run(target, commands, bridge, labelled, hassil)
    source = bridge.source if bridge else None
    totals, failed = scores.totals(runs), scores.failures(runs)
    if as_json:
        report = {"version": scores.VERSION, "target": target.name, "scores": totals}
        report["target_description"] = target.description
        report["model"] = vars(source) if source else None
        click.echo(
            json.dumps(report | ({"failures": failed} if failures else {}), ensure_ascii=False)
        )
    else:
        listed = map(scores.failure_line, failed if failures else ())
        heading = f"{file}, target: {target.name} ({target.description}), {describe(source)}"
        click.echo("\n".join([*listed, heading, *scores.table(totals)]))
    if unanswered := sum(row["unanswered"] for row in totals):
        raise EnvironmentFailure(
            f"the model left {unanswered} of {len(labelled)} sentences unanswered",
            "--failures shows why.",
        )
