"""Verifies a folder of evidence, or one bundle. It needs no key, network or emulator."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from velahome import extras
from velahome.errors import InputError
from velahome.evidence.checking import plain, signatures
from velahome.evidence.checking.background import scanning_ahead
from velahome.evidence.checking.check import check_bundle
from velahome.evidence.checking.scan import scan
from velahome.evidence.format import files, layout
from velahome.evidence.format.files import BadEvidence
from velahome.evidence.results import CheckedBundle, Finding, Verification
from velahome.evidence.writing import folder


def trusted_id(key: Path | None) -> str | None:
    if not key:
        return None
    with extras.needing("sign"):
        from velahome.evidence.format.signing import key_id
    return key_id(key)


def verify(path: Path, keep_steps: int = 0, key: Path | None = None) -> Verification:
    """With `key`, a public key in PEM, the folder and every bundle must be signed with it."""
    trusted = trusted_id(key)
    if layout.is_bundle(path):
        found = Verification(path, [verify_bundle(path, keep_steps, trusted)])
        signatures.conclude(found, trusted)
        return found
    if not folder.bundles(path) and not any(path.glob("*.log")):
        raise InputError(
            f"{path} {'holds no evidence' if path.exists() else 'does not exist'}",
            "Give a folder that `velahome run` or `velahome demo` wrote, or a zip file of it.",
        )
    with scanning_ahead(path / folder.REPORT) as scan_file:
        found = verify_contents(path, keep_steps, trusted)
        found.findings += folder.check_index(path)
        for own in (path / name for name in folder.OWN_FILES if (path / name).exists()):
            found.findings += (each for each in scan_file(own) if each not in found.findings)
    if key and not found.bundles:
        found.findings.append(Finding(path, 1, "a signature is required, but no bundle is here"))
    signatures.check_folder(found, trusted)
    return found


def verify_contents(path: Path, keep_steps: int = 0, trusted: str | None = None) -> Verification:
    """What a report shows: all of a folder but the report itself, the index and the signature."""
    bundles = [verify_bundle(each, keep_steps, trusted) for each in folder.bundles(path)]
    found = Verification(path, bundles)
    try:
        for loose in folder.loose_files(path):
            if loose.is_symlink() or loose.parent != path or loose.name not in folder.OWN_FILES:
                found.findings += _check_loose(found, loose)
    except BadEvidence as refusal:
        found.findings.append(refusal.finding)
    return found


def verify_bundle(path: Path, keep_steps: int = 0, trusted: str | None = None) -> CheckedBundle:
    log = islice(path.glob("*.log"), 1)  # a sound bundle has only one
    with scanning_ahead(path / layout.EVENTS, *log) as scan_file:
        checked = check_bundle(path, keep_steps)
        try:
            for file in sorted(files.entries(path), key=lambda file: file.name == layout.CAST):
                # With no finding, the recording holds only the lines of the scanned log.
                if file.name != layout.CAST or checked.findings:
                    checked.findings += scan_file(file)
            checked.findings += signatures.check_bundle(checked, trusted)
        except BadEvidence as refusal:
            if refusal.finding not in checked.findings:
                checked.findings.append(refusal.finding)
    return checked


def _is_copy_of_clean_log(found: Verification, path: Path) -> bool:
    """Such a file has been scanned already, in its bundle."""
    originals = (
        bundle.path / path.name
        for bundle in found.bundles
        if not bundle.findings and bundle.scenario and bundle.scenario.log == path.name
    )
    return any(files.digest(path) == files.digest(original) for original in originals)


def _check_loose(found: Verification, path: Path) -> Iterator[Finding]:
    """A file outside every bundle: the copy of a bundle's log, or something unbound."""
    try:
        at_top = path.parent == found.folder
        if at_top and _is_copy_of_clean_log(found, path):
            return
        yield from scan(path)
        originals = [b.path / path.name for b in found.bundles if (b.path / path.name).is_file()]
        if path.suffix != ".log" or layout.is_desktop_file(path):
            if not layout.is_desktop_file(path):
                yield Finding(path, 1, "no bundle vouches for this file", "warning")
        elif not (at_top and originals):
            found.unbound.append(path)
            yield from plain.check(path)
        elif all(lines := [files.first_difference(path, other) for other in originals]):
            yield Finding(path, max(lines), f"is no longer a copy of {originals[0]}")
    except BadEvidence as refusal:
        yield refusal.finding
