"""Verifies a folder of evidence, or one bundle. It needs no key, network or emulator."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from velahome import extras
from velahome.errors import InputError
from velahome.evidence.checking import plain
from velahome.evidence.checking.check import check_bundle
from velahome.evidence.checking.scan import scan
from velahome.evidence.format import files, layout
from velahome.evidence.format.files import Refused
from velahome.evidence.results import CheckedBundle, Finding, Verification
from velahome.evidence.writing import folder

MAX_ENTRIES = 2000  # in a folder and below it, outside bundles
_MAX_STATEMENT = 1 << 20  # bytes


def verify(path: Path, keep_steps: int = 0, key: Path | None = None) -> Verification:
    """With `key`, a public key in PEM, every bundle must be signed with it."""
    trusted = None
    if key:
        with extras.needing("sign"):
            from velahome.evidence.format.signing import key_id
        trusted = key_id(key)
    if layout.is_bundle(path):
        return Verification(path, [verify_bundle(path, keep_steps, trusted)])
    bundles = folder.bundles(path)
    if not bundles and not any(path.glob("*.log")):
        raise InputError(f"{path} holds no evidence", "Run `velahome demo` first.")
    found = Verification(path, [verify_bundle(each, keep_steps, trusted) for each in bundles])
    found.findings += folder.check_index(path)
    try:
        for loose in _loose_files(path, set(bundles)):
            found.findings += _check_loose(found, loose)
    except Refused as refusal:
        found.findings.append(refusal.finding)
    if key and not bundles:
        found.findings.append(Finding(path, 1, "a signature is required, but no bundle is here"))
    return found


def verify_bundle(path: Path, keep_steps: int = 0, trusted: str | None = None) -> CheckedBundle:
    checked = check_bundle(path, keep_steps)
    try:
        for file in files.entries(path):
            checked.findings += scan(file)
        checked.findings += _check_signature(checked, trusted)
    except Refused as refusal:
        if refusal.finding not in checked.findings:
            checked.findings.append(refusal.finding)
    return checked


def _check_signature(checked: CheckedBundle, trusted: str | None) -> Iterator[Finding]:
    envelope, statement = checked.path / layout.ENVELOPE, checked.path / layout.STATEMENT
    if not envelope.exists():
        if trusted:
            yield Finding(statement, 1, "is not signed")
        return
    try:
        from velahome.evidence.format.signing import signed_by
    except ModuleNotFoundError:
        yield Finding(envelope, 1, "was not checked, for want of the `sign` extra", "warning")
        return
    checked.signer = signed_by(*(files.text(p, _MAX_STATEMENT) for p in (envelope, statement)))
    checked.trusted = bool(trusted) and checked.signer == trusted
    if not checked.signer:
        yield Finding(envelope, 1, "is no valid signature of this statement")
    elif trusted and not checked.trusted:
        yield Finding(envelope, 1, f"is signed with another key ({checked.signer})")


def _loose_files(top: Path, bundles: set[Path]) -> Iterator[Path]:
    waiting, left = [top], MAX_ENTRIES
    while waiting:
        with os.scandir(waiting.pop()) as listing:
            paths = sorted(map(Path, islice(listing, left + 1)))
        if (left := left - len(paths)) < 0:
            raise Refused(top, 1, f"holds more than {MAX_ENTRIES} files besides its bundles")
        for path in paths:
            if path.is_symlink() or not path.is_dir():
                yield path
            elif path not in bundles and path.name != ".git":
                waiting.append(path)


def _check_loose(found: Verification, path: Path) -> Iterator[Finding]:
    """A file outside every bundle: the copy of a bundle's log, or something unbound."""
    try:
        yield from scan(path)
        at_top = path.parent == found.folder
        originals = [b.path / path.name for b in found.bundles if (b.path / path.name).is_file()]
        if path.suffix != ".log":
            if not (at_top and path.name in (folder.INDEX, folder.REPORT)):
                yield Finding(path, 1, "no bundle vouches for this file", "warning")
        elif not (at_top and originals):
            found.unbound.append(path)
            yield from plain.check(path)
        elif all(lines := [files.first_difference(path, other) for other in originals]):
            yield Finding(path, max(lines), f"is no longer a copy of {originals[0]}")
    except Refused as refusal:
        yield refusal.finding
