"""The names of a bundle's files, and the version of their formats."""

import os
from pathlib import Path

from velahome.evidence.format.files import BadEvidence

VERSION = 2
FIRST_VERSION = 1  # its statement has no firmware as a subject, and its folder no signature

EVENTS = "events.jsonl"
SCENARIO = "scenario.yaml"
HOME = "home.yaml"
CASSETTE = "cassette.yaml"
CAST = "console.cast"
JUNIT = "junit.xml"
STATEMENT = "statement.json"
ENVELOPE = "statement.dsse.json"
NAMES = frozenset((EVENTS, SCENARIO, HOME, CASSETTE, CAST, JUNIT, STATEMENT, ENVELOPE))

INCOMPLETE = ".incomplete"  # ends the name of a folder whose run has not come to its end
EARLIER = ".earlier"  # ends the name of a complete bundle whose place a stopped run has taken

_DESKTOP_FILES = (".ds_store", "thumbs.db", "desktop.ini")


def is_desktop_file(path: Path) -> bool:
    """Whether Finder or Explorer leaves such a file behind. It is no part of the evidence."""
    return path.name.lower() in _DESKTOP_FILES or path.name.startswith("._")


def is_bundle(path: Path) -> bool:
    """Whether the folder is meant as one, however damaged it is."""
    return any(os.path.lexists(path / name) for name in (STATEMENT, EVENTS))


def is_earlier(path: Path) -> bool:
    """Whether a later run of this bundle's scenario has begun, and has not been completed."""
    later = path.with_suffix("") if path.suffix == EARLIER else Path(f"{path}{INCOMPLETE}")
    return is_bundle(later)


def bound_names(log: str, with_model: bool, with_home: bool = False) -> list[str]:
    """The files whose digests the statement holds."""
    return [log, EVENTS, SCENARIO, *[HOME] * with_home, *[CASSETTE] * with_model, CAST, JUNIT]


def check_version(version: object, file: Path) -> None:
    """To be called before the schema is, which would only say that a newer file is invalid."""
    if isinstance(version, int) and version > VERSION:
        cause = f"its format has version {version}, and this velahome reads version {VERSION}"
        raise BadEvidence(file, 1, f"{cause}; upgrade velahome")
