"""Applies, reverts and shows the patch. Everything is checked before anything is written."""

import difflib
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from velahome.errors import InputError
from velahome.firmware.user_drivers import UserDriver
from velahome.skills import Skill
from velahome.workspace import inspection, recipe, store


@dataclass(frozen=True)
class Outcome:
    changed: list[str]
    backup: Path | None


def apply(
    workspace: Path,
    force: bool = False,
    drivers: Sequence[UserDriver] = (),
    skills: Sequence[Skill] = (),
) -> Outcome:
    """Any `drivers` or `skills` replace the user's drivers or skills that the workspace has."""
    with store.locked(workspace):
        found = inspection.inspect(workspace, drivers, skills)
        found.require_fit()
        return _change(workspace, found, {file.path: file.applied for file in found.files}, force)


def revert(workspace: Path, force: bool = False) -> Outcome:
    with store.locked(workspace):
        found = inspection.inspect(workspace)
        texts = {file.path: file.reverted for file in reversed(found.files)}
        return _change(workspace, found, texts, force)


def _change(
    workspace: Path, found: inspection.Inspection, texts: dict[str, str | None], force: bool
) -> Outcome:
    modified = [file.path for file in found.files if file.modified]
    if modified and not force:
        raise InputError(
            "\n".join(f"{path}: velahome's text was edited there" for path in modified),
            "Move your edits out of it, or pass --force, which keeps a backup.",
        )
    backup = store.back_up(workspace, modified) if modified else None
    store.commit(workspace, texts, recipe.load().folder)
    return Outcome([file.path for file in found.files if file.now != texts[file.path]], backup)


def diff(workspace: Path) -> str:
    """From the workspace without the patch to the workspace with it, whichever it is now."""
    found = inspection.inspect(workspace)
    found.require_fit()
    return "".join(line for file in found.files for line in _unified(file))


def _unified(file: inspection.File) -> Iterator[str]:
    # With a `diff --git` line, git would skip every file if a repository enclosed the workspace.
    old, new = (io.StringIO(t, newline="\n").readlines() for t in (file.reverted, file.applied))
    source = "/dev/null" if file.reverted is None else f"a/{file.path}"
    for line in difflib.unified_diff(old, new, source, f"b/{file.path}"):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
