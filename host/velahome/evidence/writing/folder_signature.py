"""The signature on a whole folder: its report, its index, its other files and its bundles."""

import json
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

from velahome.evidence.format import files, layout
from velahome.evidence.format.files import BadEvidence
from velahome.evidence.writing import folder

PREDICATE_TYPE = "urn:velahome:folder:v1"


def sign(top: Path, signer: Callable[[bytes], bytes]) -> None:
    subjects = [{"name": name, "digest": {"sha256": d}} for name, d in _digests(top).items()]
    statement = {
        "_type": "https://in-toto.io/Statement/v1",
        "subject": subjects,
        "predicateType": PREDICATE_TYPE,
    }
    folder.put(top / folder.SIGNATURE, signer(json.dumps(statement, indent=2).encode()))


def changes(top: Path, statement: bytes) -> Iterator[tuple[str, str]]:
    """Each file that is not as the statement has it, and "gone", "changed" or "been added"."""
    signed, found = _subjects(statement, top / folder.SIGNATURE), _digests(top)
    for name in sorted({*signed, *found}):
        if name not in found:
            yield name, "gone"
        elif name not in signed:
            yield name, "been added"
        elif signed[name] != found[name]:
            yield name, "changed"


def _digests(top: Path) -> dict[str, str]:
    """A bundle's statement stands for all its files. macOS may decompose a name's letters."""
    paths = [bundle / layout.STATEMENT for bundle in folder.bundles(top)]
    paths += (path for path in folder.loose_files(top) if not layout.is_desktop_file(path))
    return {
        unicodedata.normalize("NFC", path.relative_to(top).as_posix()): files.digest(path)
        for path in paths
        if path != top / folder.SIGNATURE
    }


def _subjects(statement: bytes, envelope: Path) -> dict[str, object]:
    try:
        data = json.loads(statement)
        if data["predicateType"] == PREDICATE_TYPE:
            return {str(each["name"]): each["digest"]["sha256"] for each in data["subject"]}
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise BadEvidence(envelope, 1, "does not sign a folder, in any format that this velahome reads")
