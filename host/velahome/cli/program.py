"""`exec --program`: console lines for a program that has none of velahome's commands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from velahome.bridge import ModelOptions
from velahome.cli.options import Command, gathered, note
from velahome.console.reply import Reply
from velahome.models import Models, describe
from velahome.programs.session import ProgramSession
from velahome.scenario.program import Program
from velahome.targets import Target

_OPTIONS = {
    "start": click.option(
        "--program",
        "start",
        metavar="COMMAND",
        help="Talk to this program instead of velahome's firmware, for example ai_agent or nsh.",
    ),
    "prompt": click.option(
        "--prompt", metavar="TEXT", help="The prompt of the program that --program names."
    ),
}


def program_options(command: Command) -> Command:
    """The command receives `program`, which is None for velahome's own firmware."""
    return gathered(command, _OPTIONS, "program", _program)


def _program(**options: str | None) -> Program | None:
    given = {name: value for name, value in options.items() if value is not None}
    return Program.of(given) if given else None


@contextmanager
def sending_to(
    program: Program, target: Target, options: ModelOptions
) -> Iterator[Callable[[str], Reply]]:
    """Starts the program, gives an agent its model if there is one, and gives a way to send."""
    with Models(options, target) as models:
        bridge = models.if_available() if program.is_agent else None
        note(describe(bridge.source if bridge else None))
        with ProgramSession(target, program) as session:
            models.observer = session.observe
            session.connect(bridge)
            yield session.send
