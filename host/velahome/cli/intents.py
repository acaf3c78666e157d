"""`bench intents`."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import click

from velahome.bench.intents import cases, groups, responders, scores, trial
from velahome.bridge import Bridge, ModelOptions
from velahome.cli.model import model_options, skill_option
from velahome.cli.options import note, target_options
from velahome.errors import EnvironmentFailure
from velahome.extras import needing
from velahome.models import describe
from velahome.skills import Skill
from velahome.targets import Target

_PROGRESS_EVERY = 25  # sentences put to a model

homes_option = click.option(
    "--homes",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where to find the home files that sentences name. Default: beside the sentences.",
)


def _run(
    target: Target,
    commands: list[str],
    bridge: Bridge | None,
    skills: tuple[Skill, ...],
    grouped: Sequence[groups.Group],
    with_hassil: bool,
) -> dict[str, list[trial.SentenceResult]]:
    chosen: dict[str, trial.Responder] = (
        {name: partial(responders.through_agent, name, bridge) for name in commands}
        if bridge
        else {"offline": responders.offline}
    )
    total = sum(len(group.cases) for group in grouped)
    runs: dict[str, list[trial.SentenceResult]] = defaultdict(list)
    for group in grouped:
        with group.booted(target) as session:
            session.use_skills(skills)
            if with_hassil:
                with needing("peer"):
                    from velahome.bench.intents import peer, peer_home
                chosen[peer.NAME] = peer_home.for_group(group, session)
            for name, responder in chosen.items():
                for result in trial.run(session, responder, group.cases):
                    runs[name].append(result)
                    if name in commands and len(runs[name]) % _PROGRESS_EVERY == 0:
                        note(f"asked {len(runs[name])} of {total}")
    return runs


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@homes_option
@target_options
@click.option("--ask", is_flag=True, help="Send each sentence to a model, with `ask`.")
@click.option(
    "--say",
    is_flag=True,
    help="Send each sentence with `say`, which tries the offline language first.",
)
@model_options
@skill_option
@click.option(
    "--sample",
    type=click.IntRange(min=1),
    metavar="N",
    help="Score only N requests of each language, drawn at random.",
)
@click.option("--seed", default=0, show_default=True, help="The random seed for --sample.")
@click.option("--hassil", is_flag=True, help="Score Home Assistant's matcher too.")
@click.option("--failures", is_flag=True, help="List the sentences that went wrong.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def intents(
    file: Path,
    folder: Path | None,
    target: Target,
    ask: bool,
    say: bool,
    model: ModelOptions,
    skills: tuple[Skill, ...],
    sample: int | None,
    seed: int,
    hassil: bool,
    failures: bool,
    as_json: bool,
) -> None:
    """Score a file of labelled sentences by what they do to the home."""
    commands = ["ask"] * ask + ["say"] * say
    if (model.given or skills) and not commands:
        raise click.UsageError("the model options have no effect without --ask or --say")
    labelled = cases.load(file)
    if sample:
        labelled = cases.sample(labelled, sample, seed)
    grouped = groups.by_home(labelled, folder or file.parent, target.options.home)
    requests = len(labelled) * len(commands)
    with responders.bridge_for(requests, model, target) if commands else nullcontext() as bridge:
        runs = _run(target, commands, bridge, skills, grouped, hassil)
    source = bridge.source if bridge else None
    totals, types, failed = scores.totals(runs), scores.totals_by_type(runs), scores.failures(runs)
    if as_json:
        report = {"version": scores.VERSION, "target": target.name, "scores": totals}
        report["types"] = types
        report["target_description"] = target.description
        report["model"] = vars(source) if source else None
        click.echo(
            json.dumps(report | ({"failures": failed} if failures else {}), ensure_ascii=False)
        )
    else:
        listed = map(scores.failure_line, failed if failures else ())
        heading = f"{file}, target: {target.name} ({target.description}), {describe(source)}"
        by_type = ["", *scores.table_by_type(types)] if types else []
        click.echo("\n".join([*listed, heading, *scores.table(totals), *by_type]))
    if unanswered := sum(row["unanswered"] for row in totals):
        raise EnvironmentFailure(
            f"the model left {unanswered} of {len(labelled)} sentences unanswered",
            "--failures shows why.",
        )
