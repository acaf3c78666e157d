"""Checks the signatures of bundles and of their folder, and sums them up in one status."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from velahome.evidence.format import files, layout
from velahome.evidence.format.files import BadEvidence
from velahome.evidence.results import CheckedBundle, Finding, Signature, Verification
from velahome.evidence.writing import folder, folder_signature

if TYPE_CHECKING:
    from velahome.evidence.format.signing import OpenedEnvelope

_MAX_ENVELOPE = 2 << 20  # bytes
_NOT_COVERED = "the report, the index, other files, or which bundles the folder holds"


class _Unchecked(Exception):
    """A signature that can be neither confirmed nor refuted here."""


def _open(envelope: Path, trusted: str | None) -> "OpenedEnvelope | None":
    try:
        from velahome.evidence.format.signing import open_envelope
    except ModuleNotFoundError:
        raise _Unchecked("was not checked, since the `sign` extra is not installed") from None
    opened = open_envelope(files.text(envelope, _MAX_ENVELOPE), trusted)
    if opened and not opened.signers and opened.has_unknown_signer and not trusted:
        raise _Unchecked("was not checked, since it names no key; give one with --key")
    return opened if opened and opened.signers else None


def check_bundle(checked: CheckedBundle, trusted: str | None) -> Iterator[Finding]:
    """Fills in the bundle's signer. `trusted` is the id of the key that must have signed."""
    envelope, path = checked.path / layout.ENVELOPE, checked.path / layout.STATEMENT
    if not envelope.exists():
        if trusted:
            yield Finding(path, 1, "is not signed")
        return
    try:
        opened = _open(envelope, trusted)
    except _Unchecked as reason:
        yield Finding(envelope, 1, str(reason), "warning")
        return
    stated = files.text(path, _MAX_ENVELOPE).encode(errors="replace")
    if not opened or opened.payload != stated:
        yield Finding(envelope, 1, "is no valid signature of this statement")
        return
    checked.trusted = trusted in opened.signers
    checked.signer = trusted if checked.trusted else opened.signers[0]
    if trusted and not checked.trusted:
        yield Finding(envelope, 1, f"is signed with another key ({checked.signer})")


def check_folder(found: Verification, trusted: str | None) -> None:
    """Adds the findings on the folder's own signature, and settles what all come to."""
    envelope = found.folder / folder.SIGNATURE
    try:
        if envelope.exists():
            found.findings += _check_envelope(found, envelope, trusted)
        else:
            found.findings += _check_absence(found, envelope, trusted)
    except _Unchecked as reason:
        found.findings.append(Finding(envelope, 1, str(reason), "warning"))
    except BadEvidence as refusal:
        found.findings.append(refusal.finding)
    conclude(found, trusted)


def _check_envelope(found: Verification, envelope: Path, trusted: str | None) -> Iterator[Finding]:
    opened = _open(envelope, trusted)
    if not opened:
        raise BadEvidence(envelope, 1, "is no valid signature of this folder")
    if trusted and trusted not in opened.signers:
        raise BadEvidence(envelope, 1, f"is signed with another key ({opened.signers[0]})")
    for name, how in folder_signature.changes(found.folder, opened.payload):
        yield Finding(envelope, 1, f"{name[:200]} has {how} since the folder was signed")


def _check_absence(found: Verification, envelope: Path, trusted: str | None) -> Iterator[Finding]:
    """A bundle's version is signed, so new evidence cannot be passed off as the first format."""
    signed = _signed_bundles(found)
    if any(bundle.version != layout.FIRST_VERSION for bundle in signed):
        is_due = trusted or len(signed) == len(found.bundles)
        message = "is missing, so nothing vouches for the report or the set of bundles"
        yield Finding(envelope, 1, message, "error" if is_due else "warning")


def _signed_bundles(found: Verification) -> list[CheckedBundle]:
    return [bundle for bundle in found.bundles if (bundle.path / layout.ENVELOPE).exists()]


def conclude(found: Verification, trusted: str | None) -> None:
    """Damaged evidence is never called signed. An honest record of a failed run may be."""
    signed = _signed_bundles(found)
    covers_folder = (found.folder / folder.SIGNATURE).exists()
    if not (signed or covers_folder):
        found.signature = Signature.NONE
    elif not found.intact:
        found.signature = Signature.BROKEN
    elif len(signed) < len(found.bundles):
        found.signature = Signature.PARTIAL
    elif not all(bundle.signer for bundle in signed):
        found.signature = Signature.UNCHECKED
    elif not trusted:
        found.signature = Signature.UNKNOWN_KEY
    elif covers_folder:
        found.signature = Signature.YOUR_KEY
    elif all(bundle.version == layout.FIRST_VERSION for bundle in signed):
        found.signature = Signature.BUNDLES_ONLY
    else:
        found.signature = Signature.ONE_BUNDLE
    if found.signature is Signature.BROKEN:
        for bundle in found.bundles:
            bundle.trusted = False
    elif signed and not covers_folder:
        found.notes.append(f"only the bundles are signed: that does not cover {_NOT_COVERED}")
