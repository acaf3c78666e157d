"""Changes a workspace's files so that an interruption at any point can be repaired.

Each file is replaced in one step, and a flag stands from before the first until after the last.
Text is exact: line ends are kept, and so are bytes that are not UTF-8.
"""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from velahome.errors import EnvironmentFailure

_FLAG = ".velahome-unfinished"
_DRAFT = ".velahome-draft"  # one name for each folder, so that a leftover is easy to find


def read(path: Path) -> str | None:
    return path.read_bytes().decode(errors="surrogateescape") if path.is_file() else None


def interrupted(workspace: Path) -> bool:
    return (workspace / _FLAG).exists()


@contextmanager
def locked(workspace: Path) -> Iterator[None]:
    """Keeps a second patch or build out. The kernel lets go of the lock however we end."""
    descriptor = os.open(workspace, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise EnvironmentFailure(
                f"another velahome is patching or building {workspace}", "Wait until it ends."
            ) from None
        yield
    finally:
        os.close(descriptor)


def back_up(workspace: Path, paths: list[str]) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="velahome-backup-", dir=workspace))
    for path in paths:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(workspace / path, folder / path)
    return folder


def commit(workspace: Path, changes: Mapping[str, str | None], own_folder: str) -> None:
    """Writes each text, deletes for None, and tidies up after itself and any killed forerunner."""
    # Resolved, so that a file which is a link stays one.
    files = {(workspace / path).resolve(): text for path, text in changes.items()}
    changed = {path: text for path, text in files.items() if read(path) != text}
    if not changed and not interrupted(workspace):
        return
    for path in changed:
        _require_writable(path)
    (workspace / _FLAG).touch()
    for path, text in changed.items():
        if text is None:
            path.unlink()
        else:
            _replace(path, text)
    own = workspace / own_folder
    for draft in {path.with_name(_DRAFT) for path in files} | set(own.rglob(_DRAFT)):
        if draft.exists():
            draft.unlink()
    for folder in sorted([own, *own.rglob("*")], reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
    (workspace / _FLAG).unlink()


def _require_writable(path: Path) -> None:
    folder = next(parent for parent in path.parents if parent.exists())
    if path.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK):
        raise EnvironmentFailure(
            f"cannot write {path}", f"Make {folder} a writable folder with nothing in the way."
        )


def _replace(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(_DRAFT)
    draft.unlink(missing_ok=True)  # a leftover may be read-only
    draft.write_bytes(text.encode(errors="surrogateescape"))
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path)
