"""Verifies one entry against everything that the judge requires."""

import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from velahome.errors import InputError, VelahomeError
from velahome.evidence.checking import requirements
from velahome.evidence.checking.verify import verify, verify_bundle
from velahome.evidence.format import layout
from velahome.evidence.judging import archive, search
from velahome.evidence.judging.required_scenario import RequiredScenario
from velahome.evidence.results import CheckedBundle, Finding, Signature, Verification
from velahome.evidence.showing.current import REPORTED_STEPS, compare_report
from velahome.programs import NO_AUDIT


@dataclass(frozen=True)
class EntryRequirements:
    key: Path | None = None
    require: Sequence[str] = ()
    scenarios: Sequence[RequiredScenario] = ()
    rerun: Callable[[CheckedBundle, Verification], None] | None = None  # of a bundle that passed


@dataclass(frozen=True)
class Entry:
    """In `found`, a file in a zip has the zip's path in front of its own."""

    found: Verification
    is_readable: bool = True

    @property
    def verdict(self) -> str:
        if not self.is_readable:
            return "unreadable"
        if not self.found.passed:
            return "failed"
        return "passed" if self.found.bundles else "unproven"


def judge(path: Path, rules: EntryRequirements) -> Entry:
    """Raises InputError if `path` is no folder or zip with evidence in it."""
    if not path.is_file():
        return Entry(_judge_folder(path, rules))
    with _unpacked(path) as top:
        return Entry(_relocated(_judge_folder(top, rules), path))


def verify_zip_for_report(path: Path) -> Verification:
    """Keeps the steps that a report shows. The zip must contain one folder of evidence."""
    with _unpacked(path) as top:
        folder, *others = search.evidence_folders(top)
        if others:
            raise InputError(
                f"{path} contains {len(others) + 1} folders of evidence, and a report shows one",
                "Unpack it, and name one of the folders.",
            )
        return _relocated(verify(folder, REPORTED_STEPS), path / folder.relative_to(top))


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    """A temporary copy of the zip's files. An error about that copy names the zip instead."""
    with tempfile.TemporaryDirectory(prefix="velahome-entry-") as place:
        archive.unpack(path, Path(place))
        try:
            yield Path(place)
        except InputError as error:
            raise InputError(error.cause.replace(place, str(path)), error.remedy) from None


def judge_among_others(path: Path, rules: EntryRequirements) -> Entry:
    """Whatever goes wrong is this entry's finding, so that the others are still judged."""
    try:
        return judge(path, rules)
    except VelahomeError as error:
        cause = error.cause.removeprefix(f"{path} ")
    except Exception as error:  # even a fault of ours must not cost the judge the whole table
        cause = f"could not be checked: {error!r}"
    return Entry(Verification(path, findings=[Finding(path, 1, cause)]), is_readable=False)


def _judge_folder(top: Path, rules: EntryRequirements) -> Verification:
    parts = [_verify(path, rules) for path in search.evidence_folders(top)]
    found = _merged(top, parts)
    if not search.holds_only(top, parts[0].folder):
        names = ", ".join(part.folder.relative_to(top).as_posix() for part in parts)
        found.notes.append(f"the evidence is in {names}; no other file was checked or is signed")
    if any(bundle.facts and not bundle.facts.audited for bundle in found.bundles):
        found.notes.append(NO_AUDIT)
    for scenario in rules.scenarios:
        found.unmet += scenario.check(found)
    if rules.rerun:
        if not found.bundles:
            raise InputError(f"{top} holds no bundle to rerun", "Leave --rerun out.")
        for bundle in (each for each in found.bundles if each.passed):
            bundle.steps = verify_bundle(bundle.path, sys.maxsize).steps
            rules.rerun(bundle, found)
    for requirement in rules.require:
        found.unmet += requirements.check(found, requirement)
    for bundle in found.bundles:
        bundle.steps = []  # many entries are held at once
    return found


def _verify(path: Path, rules: EntryRequirements) -> Verification:
    """With a key, the signature answers for the report."""
    found = verify(path, REPORTED_STEPS, rules.key)
    if found.passed and not rules.key and not layout.is_bundle(path):
        compare_report(found)
    return found


def _merged(top: Path, parts: list[Verification]) -> Verification:
    """The entry's signature is the weakest of its folders'."""
    return Verification(
        top,
        [bundle for part in parts for bundle in part.bundles],
        [log for part in parts for log in part.unbound],
        [finding for part in parts for finding in part.findings],
        min((part.signature for part in parts), key=list(Signature).index),
        list(dict.fromkeys(note for part in parts for note in part.notes)),
    )


def _relocated(found: Verification, to: Path) -> Verification:
    def path(old: Path) -> Path:
        return to / old.relative_to(found.folder)

    def findings(old: list[Finding]) -> list[Finding]:
        return [
            replace(f, file=path(f.file), message=f.message.replace(str(found.folder), str(to)))
            for f in old
        ]

    return replace(
        found,
        folder=to,
        bundles=[
            replace(b, path=path(b.path), findings=findings(b.findings)) for b in found.bundles
        ],
        unbound=[path(log) for log in found.unbound],
        findings=findings(found.findings),
        unmet=findings(found.unmet),
    )
