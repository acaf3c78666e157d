"""The options of every command that reaches a model."""

from pathlib import Path

import click

from velahome import skills
from velahome.bridge import Limits, ModelOptions
from velahome.bridge.providers import DEFAULT, profiles
from velahome.cli.options import Command, gathered

_CASSETTE = click.Path(dir_okay=False, path_type=Path)

_OPTIONS = {
    "provider": click.option(
        "--provider",
        type=click.Choice(list(profiles()), case_sensitive=False),
        help=f"The provider of the model. Default: {DEFAULT}, or custom with --upstream.",
    ),
    "upstream": click.option(
        "--upstream", metavar="URL", help="The base URL of an OpenAI-compatible server."
    ),
    "model": click.option(
        "--model", metavar="NAME", help="Use this model instead of the provider's default model."
    ),
    "record": click.option(
        "--record", type=_CASSETTE, help="Record the model's answers in this cassette."
    ),
    "replay": click.option(
        "--replay",
        type=_CASSETTE,
        help="Replay the answers in this cassette instead of asking a model.",
    ),
    "max_requests": click.option(
        "--max-requests",
        type=click.IntRange(1),
        help=f"The most requests to send to a live model in a day. Default: {Limits.requests}.",
    ),
}


def model_options(command: Command) -> Command:
    """Adds the options that choose a model; the command receives `model`, a ModelOptions."""
    return gathered(command, _OPTIONS, "model", ModelOptions)


def live_model_options(command: Command) -> Command:
    """The same without --record and --replay, for a command that keeps recordings of its own."""
    live = {name: each for name, each in _OPTIONS.items() if name not in ("record", "replay")}
    return gathered(command, live, "model", ModelOptions)


skill_option = click.option(
    "--skill",
    "skills",
    multiple=True,
    type=click.Path(path_type=Path),
    callback=lambda context, option, paths: skills.load_all(paths),
    metavar="FILE",
    help="Give the agent this skill, or all the skills in this folder. Repeatable.",
)
