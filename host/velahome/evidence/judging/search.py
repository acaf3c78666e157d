"""Finds the evidence in an entry, which may be a whole repository."""

import os
from pathlib import Path

from velahome.errors import InputError
from velahome.evidence.format import layout
from velahome.evidence.judging.archive import MAX_MEMBERS
from velahome.evidence.writing import folder

_PASSED_OVER = ("__MACOSX", "node_modules")


def evidence_folders(top: Path) -> list[Path]:
    """`top` if it is evidence itself; or else all that lie below it; or else one of only logs."""
    if layout.is_bundle(top) or folder.bundles(top):
        return [top]
    found, with_logs = [], []
    zips: list[str] = []
    for count, (name, children, names) in enumerate(os.walk(top), 1):
        if count > MAX_MEMBERS:
            raise InputError(
                f"{top} holds more than {MAX_MEMBERS:,} folders", "Name the evidence folder itself."
            )
        path = Path(name)
        children[:] = sorted(c for c in children if c[0] != "." and c not in _PASSED_OVER)
        if folder.INDEX in names or any(map(_is_surely_bundle, folder.bundles(path))):
            found.append(path)
            children.clear()
        elif any(each.endswith(".log") for each in names):
            with_logs.append(path)
        zips += sorted(each for each in names if each.lower().endswith(".zip"))
    found = found or [path for path in with_logs[:1] if holds_only(top, path)]
    if zips and not found:
        raise InputError(
            f"{top} holds no evidence, and a zip file inside it is not opened: {zips[0]!r}",
            "Take the zip files out, and give each as a path of its own.",
        )
    return found or [top]


def _is_surely_bundle(path: Path) -> bool:
    """A repository may have an events.jsonl of its own."""
    return sum(os.path.lexists(path / name) for name in layout.NAMES) > 1


def holds_only(top: Path, inner: Path) -> bool:
    """Whether `top` is no more than a wrapping around that folder."""
    for parent in (inner, *inner.parents):
        if parent == top:
            break
        others = (path for path in parent.parent.iterdir() if path != parent)
        if not all(layout.is_desktop_file(path) or path.name == "__MACOSX" for path in others):
            return False
    return True
