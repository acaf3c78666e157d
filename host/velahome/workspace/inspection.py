"""Reads a workspace: each file that concerns us as it is, without the patch, and with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from velahome import openvela
from velahome.errors import InputError
from velahome.firmware import user_drivers
from velahome.firmware.user_drivers import UserDriver
from velahome.skills import Skill
from velahome.workspace import anchors, marks, recipe, shipped_skills, store

_BOM = "\ufeff"
_USE_PINNED = "Check out the pinned commits; `velahome doctor WORKSPACE` lists them."

STATES = {
    "applied": "the patch is in place",
    "not applied": "`velahome patch apply` adds the patch",
    "interrupted": "an apply or revert was cut short; either finishes the job",
    "incomplete": "a part of the patch is missing; `velahome patch apply` restores it",
    "outdated": "another version of the patch is in place; `velahome patch apply` replaces it",
    "modified": "the patch's own text was edited; apply and revert need --force",
    "incompatible": "the patch does not fit these sources",
}


@dataclass(frozen=True)
class File:
    """None stands for no file."""

    path: str
    now: str | None
    reverted: str | None
    applied: str | None
    modified: bool

    @property
    def state(self) -> str:
        if self.modified:
            return "modified"
        if self.now == self.applied:
            return "applied"
        return "not applied" if self.now == self.reverted else "outdated"


@dataclass
class Inspection:
    interrupted: bool
    files: list[File] = field(default_factory=list)
    obstacles: list[InputError] = field(default_factory=list)  # to apply; revert needs no anchor

    @property
    def state(self) -> str:
        """One of STATES."""
        states = {file.state for file in self.files}
        ranked = {
            "interrupted": self.interrupted,
            "modified": "modified" in states,
            "incompatible": bool(self.obstacles),
            "not applied": all(file.now == file.reverted for file in self.files),
            "outdated": "outdated" in states,
            "incomplete": "not applied" in states,
        }
        return next((state for state, holds in ranked.items() if holds), "applied")

    def require_fit(self) -> None:
        if self.obstacles:
            remedies = dict.fromkeys(error.remedy or _USE_PINNED for error in self.obstacles)
            raise InputError("\n".join(error.cause for error in self.obstacles), " ".join(remedies))


def require_workspace(workspace: Path) -> None:
    for folder in (openvela.BOARD_CONFIG, openvela.AGENT):
        if not (workspace / folder).is_dir():
            raise InputError(
                f"{workspace} is not an openvela workspace with the AI Agent: it has no {folder}",
                "Name the folder that holds build.sh, and let `repo sync` finish there. "
                f"Older manifests leave {openvela.AGENT} out.",
            )


def commit_mismatches(workspace: Path) -> dict[str, str]:
    """A description for each repository that is not at its pinned commit."""
    pinned = openvela.pinned()
    return {
        path: f"{path} is at {head[:12] if head else 'no known commit'}, not {pinned[path][:12]}"
        for path, head in openvela.commits(workspace).items()
        if head != pinned[path]
    }


def inspect(
    workspace: Path, drivers: Sequence[UserDriver] = (), skills: Sequence[Skill] = ()
) -> Inspection:
    """With no `drivers`, or no `skills`, the patch has those that are in the workspace already."""
    require_workspace(workspace)
    wanted = recipe.load(
        drivers or _present_drivers(workspace), skills or present_skills(workspace)
    )
    inspection = Inspection(store.interrupted(workspace))
    inspection.files += _copies(workspace, wanted)
    for path in dict.fromkeys(edit.file for edit in wanted.edits):
        _add_edited(
            inspection, workspace, path, [edit for edit in wanted.edits if edit.file == path]
        )
    for path, functions in wanted.requires.items():
        text = store.read(workspace / path) or ""
        missing = (name for name in functions if not anchors.defines(text, name))
        inspection.obstacles += [InputError(f"{path} does not define {name}") for name in missing]
    return inspection


def _present_drivers(workspace: Path) -> list[UserDriver]:
    """One that was edited in the workspace is left out, as it is not the file that was given."""
    return [
        driver
        for path, driver in user_drivers.find_copies(openvela.firmware_copy(workspace)).items()
        if marks.is_untouched_copy(store.read(path) or "", str(path))
    ]


def present_skills(workspace: Path) -> list[Skill]:
    """The user's skills that the workspace has; none if their table was edited there."""
    path = openvela.firmware_copy(workspace) / shipped_skills.TABLE
    text = store.read(path) or ""
    return shipped_skills.given_in(text) if marks.is_untouched_copy(text, str(path)) else []


def _copies(workspace: Path, wanted: recipe.Recipe) -> Iterator[File]:
    found = (path for path in (workspace / wanted.folder).rglob("*") if path.is_file())
    present = {p.relative_to(workspace).as_posix() for p in found if p.suffix in recipe.SUFFIXES}
    for path in sorted(present | set(wanted.copies)):
        now = store.read(workspace / path)
        applied = marks.stamped(wanted.copies[path]) if path in wanted.copies else None
        if now is None:
            yield File(path, None, None, applied, False)
        elif applied or marks.is_copy(now):  # any other file is the user's
            same = now.removeprefix(_BOM).replace("\r\n", "\n") == applied
            modified = not marks.is_untouched_copy(now, path)
            yield File(path, now, None, now if same else applied, modified)


def _add_edited(
    inspection: Inspection, workspace: Path, path: str, edits: list[recipe.Edit]
) -> None:
    now = store.read(workspace / path)
    if now is None:
        inspection.obstacles.append(InputError(f"{path} is missing"))
        return
    bom = _BOM if now.startswith(_BOM) else ""
    reverted, untouched = marks.without_blocks(now.removeprefix(_BOM), path)
    applied = reverted
    for edit in edits:
        try:
            applied = anchors.insert(applied, edit)
        except InputError as error:
            inspection.obstacles.append(error)
    if untouched and marks.digests(now) == marks.digests(applied):
        applied = now.removeprefix(_BOM)  # the user's lines next to a block stay where they are
    inspection.files.append(File(path, now, bom + reverted, bom + applied, not untouched))
