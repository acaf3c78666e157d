"""The files at the top of an evidence folder: the logs' copies, the report, and their index."""

import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path

from velahome.errors import InputError
from velahome.evidence.format import files, layout
from velahome.evidence.format.files import BadEvidence
from velahome.evidence.results import Finding

INDEX = "velahome-index.json"
REPORT = "report.html"
SIGNATURE = "velahome-folder.dsse.json"
OWN_FILES = (INDEX, REPORT, SIGNATURE)

MAX_ENTRIES = 2000  # in a folder and below it, outside bundles
_MAX_INDEX = 1 << 20  # bytes
_AGAIN = "`velahome report` makes the report and its index again"


@dataclass(frozen=True)
class Rendering:
    """What it takes to make the same report again."""

    language: str
    inputs: str  # a digest of what the page depends on, besides the bundles


def bundles(folder: Path) -> list[Path]:
    return [p for p in sorted(folder.glob("*")) if not p.is_symlink() and layout.is_bundle(p)]


def loose_files(top: Path) -> Iterator[Path]:
    """Every file and link in a folder and below it, outside its bundles."""
    passed_over = set(bundles(top))
    waiting, left = [top], MAX_ENTRIES
    while waiting:
        with os.scandir(waiting.pop()) as listing:
            paths = sorted(map(Path, islice(listing, left + 1)))
        if (left := left - len(paths)) < 0:
            raise BadEvidence(top, 1, f"holds more than {MAX_ENTRIES} files besides its bundles")
        for path in paths:
            if path.is_symlink() or not path.is_dir():
                yield path
            elif path not in passed_over and path.name != ".git":
                waiting.append(path)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Runs that share a folder finish one at a time."""
    import fcntl  # verifying imports this module, and works on Windows too

    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def check_replaceable(folder: Path, logs: Iterable[str] = ()) -> None:
    """Refuses a folder in which the report, the index or a log's copy would replace a file."""
    try:
        listed = {*_read_index(folder / INDEX)[0], INDEX}
    except BadEvidence:
        listed = {INDEX} if bundles(folder) else set()
    listed |= {log.name for bundle in bundles(folder) for log in bundle.glob("*.log")}
    for path in (folder / name for name in (REPORT, INDEX, *logs)):
        if path.name not in listed and path.is_file() and not _is_report(path):
            raise InputError(
                f"{path} is not part of any evidence, so it will not be replaced",
                "Move it away, or choose another folder with --out.",
            )


def _is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(re.search(rb"<title>[^<]*velahome", file.read(1 << 12)))


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Gives a new file to fill, which then replaces `path` at once, and never through a link."""
    fresh = path.with_name(f".{path.name}.new")
    fresh.unlink(missing_ok=True)
    yield fresh
    fresh.replace(path)


def put(path: Path, data: bytes) -> None:
    with _replacing(path) as fresh:
        fresh.write_bytes(data)


def put_copy(path: Path, original: Path) -> None:
    with _replacing(path) as fresh:
        shutil.copyfile(original, fresh)


def _digests(folder: Path) -> dict[str, str]:
    paths = [folder / REPORT]
    for bundle in bundles(folder):
        paths += [
            bundle / layout.STATEMENT,
            *(folder / log.name for log in bundle.glob("[!.]*.log")),
        ]
    return {p.relative_to(folder).as_posix(): files.digest(p) for p in paths if p.exists()}


def publish(folder: Path, report: str, rendering: Rendering) -> None:
    put(folder / REPORT, report.encode(errors="replace"))
    index = {"version": layout.VERSION, "sha256": _digests(folder), "report": asdict(rendering)}
    put(folder / INDEX, json.dumps(index, indent=2).encode() + b"\n")


def _read_index(path: Path) -> tuple[dict[str, object], Rendering | None]:
    try:
        index = json.loads(files.text(path, _MAX_INDEX))
    except (ValueError, RecursionError):
        index = None
    if isinstance(index, dict):
        layout.check_version(index.get("version"), path)
    match index:
        case {"version": layout.FIRST_VERSION, "sha256": dict(listed)} if len(index) == 2:
            return listed, None
        case {
            "version": layout.VERSION,
            "sha256": dict(listed),
            "report": {"language": "en" | "zh" as language, "inputs": str(inputs)},
        }:
            return listed, Rendering(language, inputs)
    raise BadEvidence(path, 1, f"is not an index; {_AGAIN}")


def rendering_of(folder: Path) -> Rendering | None:
    """None for an index of the first version."""
    return _read_index(folder / INDEX)[1]


def check_index(folder: Path) -> Iterator[Finding]:
    """That the report is the one that was made from exactly these bundles."""
    index = folder / INDEX
    if not (index.exists() or (folder / REPORT).exists()):
        return
    try:
        listed, found = _read_index(index)[0], _digests(folder)
    except BadEvidence as refusal:
        yield refusal.finding
        return
    # A log's copy that has lost its bundle is still there. The finding on the bundle covers it.
    left_behind = {log.name for log in folder.glob("*.log")} - set(found)
    is_signed = (folder / SIGNATURE).exists()  # `velahome report` refuses such a folder
    for name in sorted({*listed, *found} - left_behind):
        if listed.get(name) != found.get(name):
            how = "gone" if name not in found else "changed" if name in listed else "been added"
            change = f"{name[:200]} has {how} since the report was made"
            yield Finding(index, 1, change if is_signed else f"{change}; {_AGAIN}")
