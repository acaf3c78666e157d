"""Writes a draft as a new home file, or adds it to one that exists."""

import shutil
import tempfile
from pathlib import Path

from velahome import homes
from velahome.devices.importing import yaml_text
from velahome.devices.importing.additions import Additions
from velahome.devices.importing.draft import Draft
from velahome.devices.importing.firmware import Firmware
from velahome.devices.importing.summary import Summary
from velahome.errors import InputError

_HEADING = """\
# Imported from {title}, and yours to edit: see docs/homes.md.
# Importing again keeps your edits. It does not bring back a device that `imported` lists.
# Locks, valves, alarms, doors and `guarded` devices are denied to everyone. To be asked instead,
# put `- confirm: {{kind: lock}}` under `rules` in `policy`.
version: 1
"""
_OTHER_FILE = "Correct it, choose another file with --out, or replace it with --force."


def write_home(draft: Draft, path: Path, firmware: Firmware, *, replace: bool = False) -> Summary:
    """The file is changed only if the firmware takes the result. Otherwise it raises InputError."""
    home = _load(path) if path.exists() and not replace else None
    summary = Summary(path, draft.title, is_update=home is not None)
    for reason, sources in draft.skipped.items():
        summary.leave_out(reason, *sources)
    entries = Additions(draft, home, firmware, summary).entries()
    if not summary.devices:
        raise InputError("there is nothing to import", "\n".join([*summary.lines()][1:]))
    start = {"backends": {draft.backend: draft.settings}}
    if home:
        _check_same_server(home, draft)
        text = yaml_text.add(home.document.text, start | entries)
    else:
        wait = {} if draft.wait is None else {"wait": draft.wait}
        text = _HEADING.format(title=draft.title) + yaml_text.block(start | wait | entries)
    if objection := firmware.objection(text):
        raise InputError(f"{path} was not written, as it would not load: {objection}", _OTHER_FILE)
    if not home or text != home.document.text:
        _save(path.resolve(), text, is_update=home is not None)
    return summary


def _load(path: Path) -> homes.Home:
    try:
        return homes.load(path)
    except InputError as error:
        raise InputError(f"cannot add to this file: {error.cause}", _OTHER_FILE) from error


def _check_same_server(home: homes.Home, draft: Draft) -> None:
    """A file has one server for each back end, so another's devices could not be reached."""
    ours, theirs = (
        str(settings.get("url", "")).rstrip("/").lower()
        for settings in (home.backends.get(draft.backend, draft.settings), draft.settings)
    )
    if ours != theirs:
        cause = "this file's `url` is not the one that you gave"
        raise home.document.error(("backends", draft.backend, "url"), cause, _OTHER_FILE)


def _save(path: Path, text: str, *, is_update: bool) -> None:
    """A failure leaves the earlier file whole. An update keeps its line ends and permissions."""
    try:
        line_end = "\r\n" if is_update and b"\r\n" in path.read_bytes() else "\n"
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            new = Path(folder, path.name)
            new.write_text(text, "utf-8", newline=line_end)
            if is_update:
                shutil.copymode(path, new)
            new.replace(path)
    except OSError as error:
        remedy = "Choose another file with --out."
        raise InputError(f"cannot write {path}: {error.strerror}", remedy) from error
