"""`patch` and `build`."""

import sys
from pathlib import Path

import click

from velahome import redaction
from velahome.cli.display import Display
from velahome.cli.model import skill_option
from velahome.cli.options import DEFAULT_OUT, driver_option, note
from velahome.errors import InputError
from velahome.firmware import user_drivers
from velahome.openvela import BUILD_LOG
from velahome.skills import Skill
from velahome.workspace import build, cpus, inspection, patch

_workspace = click.argument(
    "workspace", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
_force = click.option(
    "--force",
    is_flag=True,
    help="Discard your edits to the text that velahome inserted. A backup is kept.",
)


@click.group("patch")
def patch_command() -> None:
    """Add velahome to an openvela workspace, or remove it."""


def _summarise(state: str, outcome: patch.Outcome) -> None:
    if outcome.backup:
        note(f"your edited files are kept in {outcome.backup}")
    count = len(outcome.changed)
    Display().line(f"{state}: {count or 'no'} {'file' if count == 1 else 'files'} changed")


@patch_command.command()
@_workspace
@click.option("--strict", is_flag=True, help="Fail unless the workspace is at the pinned commits.")
@driver_option
@skill_option
@_force
def apply(
    workspace: Path, strict: bool, drivers: tuple[Path, ...], skills: tuple[Skill, ...], force: bool
) -> None:
    """Apply the patch, or bring it up to date."""
    inspection.require_workspace(workspace)
    mismatches = inspection.commit_mismatches(workspace).values()
    if strict and mismatches:
        raise InputError("\n".join(mismatches), "Check out the pinned commits, or drop --strict.")
    for mismatch in mismatches:
        note(f"warning: {mismatch}")
    for skill in skills:
        if skill.description:
            note(
                f"warning: the description of {skill.name} counts toward the 1,024 bytes in which "
                "the agent lists all skills. A blank line after the title keeps it out."
            )
    _summarise("applied", patch.apply(workspace, force, user_drivers.load(drivers), skills))


@patch_command.command()
@_workspace
@_force
def revert(workspace: Path, force: bool) -> None:
    """Remove the patch, and keep all other changes."""
    _summarise("reverted", patch.revert(workspace, force))


@patch_command.command()
@_workspace
@click.option("--check", is_flag=True, help="Exit with status 1 unless the patch is applied.")
def status(workspace: Path, check: bool) -> int:
    """Show whether the patch is applied."""
    display, found = Display(), inspection.inspect(workspace)
    display.line((found.state, "bold"), f": {inspection.STATES[found.state]}")
    for skill in inspection.present_skills(workspace):
        display.line(f"  skill {skill.name}: {skill.title}")
    for obstacle in found.obstacles:
        display.line(f"  {obstacle.cause}")
    if any(file.now != file.reverted for file in found.files):
        for file in found.files:
            if file.state != "applied":
                display.line(f"  {file.path}: {file.state}")
    for mismatch in inspection.commit_mismatches(workspace).values():
        note(f"warning: {mismatch}")
    return int(check and found.state != "applied")


@patch_command.command()
@_workspace
def diff(workspace: Path) -> None:
    """Print the patch, for `git apply` in the workspace's top folder."""
    text = patch.diff(workspace)
    # Git needs the exact bytes, so a diff that the filter would change is refused as a whole.
    if redaction.find(text):
        raise InputError(
            "the diff would show something that looks like a key",
            "Take it out of the lines around the anchors, or use `velahome patch apply`.",
        )
    assert sys.__stdout__
    sys.__stdout__.buffer.write(text.encode(errors="surrogateescape"))
    sys.__stdout__.flush()


@click.command("build")
@_workspace
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1),
    default=cpus.usable,
    metavar="N",
    help="The number of parallel jobs. Default: as many as the CPU quota allows.",
)
@click.option(
    "--log",
    type=click.Path(dir_okay=False, path_type=Path),
    default=DEFAULT_OUT / BUILD_LOG,
    show_default=True,
    help="The file to write the build's output to.",
)
def build_command(workspace: Path, jobs: int, log: Path) -> None:
    """Build a patched openvela workspace for the goldfish emulator."""
    image = build.build(workspace, jobs, log, note)
    Display().line(f"built {image}, with the AI Agent and velahome in it")
