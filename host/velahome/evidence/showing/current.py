"""Keeps a folder's report up to date. Take the folder's lock before you write in it."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from velahome import __version__
from velahome.evidence.checking import signatures
from velahome.evidence.checking.verify import verify_contents
from velahome.evidence.format import files, layout
from velahome.evidence.results import CheckedBundle, Finding, Signature, Verification
from velahome.evidence.writing import folder, folder_signature
from velahome.resources import DEMO_SCENARIOS, PACKAGE

REPORTED_STEPS = 200  # of each bundle, besides those that failed

_PAGE_SOURCES = ("evidence", "scenario", "web")  # the packages that decide what a report says
_SOURCE_SUFFIXES = (".py", ".html", ".css", ".yaml")


def withdraw_report(out: Path) -> None:
    """For a run that begins: even if it is killed, no verdict of an earlier one is left."""
    (out / folder.REPORT).unlink(missing_ok=True)


def write_report(
    out: Path, language: str, sign: Callable[[bytes], bytes] | None = None
) -> Verification:
    """Also writes the index. The folder's signature is made again with `sign`, or else removed."""
    found = verify_contents(out, REPORTED_STEPS)
    (out / folder.SIGNATURE).unlink(missing_ok=True)
    if not sign:
        signatures.check_folder(found, None)
    folder.publish(out, page_of(found, language), folder.Rendering(language, _inputs(found)))
    if sign:
        folder_signature.sign(out, sign)
    return found


def page_of(found: Verification, language: str) -> str:
    from velahome.evidence.showing import report  # slow to import, and `verify` may not need it

    return report.render(replace(found, bundles=sorted(found.bundles, key=_rank)), language)


def _rank(bundle: CheckedBundle) -> tuple[bool, int]:
    """The demo's scenarios come first, in the order in which it plays them."""
    name = bundle.path.name
    place = DEMO_SCENARIOS.index(name) if name in DEMO_SCENARIOS else len(DEMO_SCENARIOS)
    return bundle.never_ran, place


def compare_report(found: Verification) -> None:
    """`found` has passed so far, and has kept REPORTED_STEPS. Adds a finding or a note to it."""
    page, index = found.folder / folder.REPORT, found.folder / folder.INDEX
    if not page.exists():
        return
    rendering = folder.rendering_of(found.folder)
    shown = replace(
        found, findings=[each for each in found.findings if each.file not in (page, index)]
    )
    if not rendering and any(bundle.version != layout.FIRST_VERSION for bundle in found.bundles):
        found.findings.append(Finding(index, 1, "is of an older format than its bundles"))
    elif not rendering or rendering.inputs != _inputs(shown):
        reason = "another version of velahome made it or the files beside it have changed"
        if found.signature is Signature.UNCHECKED:
            reason = "their signatures were not checked"
        found.notes.append(
            f"{folder.REPORT} was not compared with the bundles, since {reason}; "
            "make your own with `velahome report DIR --output FILE`"
        )
    elif line := _first_difference(page, page_of(shown, rendering.language)):
        found.findings.append(Finding(page, line, "is not the report that these bundles give"))


def _first_difference(page: Path, expected: str) -> int:
    written = expected.encode(errors="replace").decode().replace("\r\n", "\n")
    pairs = zip_longest(files.text(page, files.MAX_BYTES).split("\n"), written.split("\n"))
    return next((number for number, (a, b) in enumerate(pairs, 1) if a != b), 0)


def _inputs(found: Verification) -> str:
    """A digest of this velahome's pages, and of what may differ on another machine or day."""
    state = hashlib.sha256(__version__.encode())
    for package in _PAGE_SOURCES:
        for path in sorted((PACKAGE / package).rglob("*"), key=Path.as_posix):
            if path.suffix in _SOURCE_SUFFIXES:
                state.update(path.read_bytes().replace(b"\r\n", b"\n"))
    findings = [(each.file.name, each.line, each.level) for each in found.all_findings]
    state.update(ascii([findings, [log.name for log in found.unbound]]).encode())
    return state.hexdigest()
