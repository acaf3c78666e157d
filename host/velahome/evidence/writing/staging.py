"""A bundle's folder is filled under another name, and takes its own only once the run ends."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from velahome.errors import InputError
from velahome.evidence.format import layout, statement
from velahome.evidence.format.files import BadEvidence


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """An empty folder beside `path`, which no other run can take while the block lasts."""
    draft = path.with_name(path.name + layout.INCOMPLETE)
    for folder in (path, draft, _earlier(path)):
        _check_replaceable(folder)
    draft.mkdir(parents=True, exist_ok=True)
    lock = os.open(draft, os.O_RDONLY)
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            remedy = "Wait for it, or choose another folder with --out."
            raise InputError(f"another run is writing {path}", remedy) from None
        for file in draft.iterdir():
            file.unlink()
        yield draft
    finally:
        os.close(lock)


def publish(draft: Path, path: Path, complete: bool = True) -> None:
    """At every moment, the older bundle or the new one is whole on the disk.

    The last complete bundle is kept beside one that is not, until another run is complete.
    """
    for file in draft.iterdir():
        with file.open("rb") as written:
            os.fsync(written.fileno())
    older, earlier = path.with_name(f".{path.name}.older"), _earlier(path)
    _check_replaceable(path)
    _remove(older)
    if not complete and _is_complete(path):
        _remove(earlier)
        path.rename(earlier)
    elif path.exists():
        path.rename(older)
    draft.rename(path)
    _remove(older)
    if complete:
        _remove(earlier)


def _earlier(path: Path) -> Path:
    return path.with_name(path.name + layout.EARLIER)


def _is_complete(bundle: Path) -> bool:
    try:
        return statement.stopped_after(statement.load(bundle / layout.STATEMENT)) is None
    except BadEvidence:
        return False


def _remove(folder: Path) -> None:
    _check_ours(folder)
    if folder.exists():
        shutil.rmtree(folder)


def _check_replaceable(folder: Path) -> None:
    """One familiar name does not make a bundle: it may be the user's own scenario.yaml."""
    _check_ours(folder)
    names = {file.name for file in folder.glob("*")}
    if names and not (layout.is_bundle(folder) and len(names & layout.NAMES) > 2):
        raise _in_the_way(folder, "is not a bundle")


def _check_ours(folder: Path) -> None:
    if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
        raise _in_the_way(folder, "is not a bundle")
    for file in folder.glob("*"):
        is_known = file.name in layout.NAMES or file.suffix == ".log"
        if not (file.is_file() and (is_known or layout.is_desktop_file(file))):
            raise _in_the_way(folder, f"holds {file.name}, which is no part of a bundle")


def _in_the_way(folder: Path, reason: str) -> InputError:
    remedy = "Move it away, or choose another folder with --out."
    return InputError(f"{folder} {reason}, so it will not be replaced", remedy)
