"""Checks which files a published checkout must contain, and which it must not."""

import hashlib
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from velahome import openvela
from velahome.evidence.checking.scan import scan
from velahome.evidence.format.files import BadEvidence
from velahome.evidence.results import Finding

_SCRIPTS = ("demo", "test", "apply_patches", "build_goldfish", "verify_demo")
_RUNS = ("smarthome_demo", "error_cases", "deepseek_demo")
COMMIT_RECORDS = ("patches/pinned.yaml", "docs/workspace.md")
REQUIRED = (
    *("README.md", "LICENSE", "NOTICE", "THIRD_PARTY_NOTICES.md", "patches/edits.yaml"),
    *COMMIT_RECORDS,
    *(f"scripts/{name}.sh" for name in _SCRIPTS),
    *(f"scripts/run_{name}.sh" for name in _RUNS),
    "scripts/deepseek_openai_bridge.py",
)
# Of the Apache License 2.0 from "TERMS AND" up to "END OF TERMS", with single spaces.
_TERMS_SHA256 = "ef01201c601f04aa2989ed1e2555a9f4e50f67fb3c56848c4206059a54d7df64"


def _text(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.is_file() else ""


def _is_whole(licence: str) -> bool:
    text = " ".join(licence.split())
    terms = text[text.find("TERMS AND") : text.find("END OF TERMS")]
    return hashlib.sha256(terms.encode()).hexdigest() == _TERMS_SHA256


def _tracked(root: Path) -> list[Path] | None:
    if not (git := shutil.which("git")) or not (root / ".git").exists():
        return None
    # A repository's own settings could name a program for git to run.
    command = [git, "-c", "core.fsmonitor=false", "-C", str(root), "ls-files", "-z"]
    done = subprocess.run(command, capture_output=True, check=False)
    names = filter(None, done.stdout.split(b"\0"))
    return None if done.returncode else [root / os.fsdecode(name) for name in names]


def check(root: Path) -> Iterator[Finding]:
    texts = {name: _text(root / name) for name in REQUIRED}
    for name, text in texts.items():
        if not text.strip():
            yield Finding(root / name, 1, "a required file is missing or empty")
    if texts["LICENSE"] and not _is_whole(texts["LICENSE"]):
        yield Finding(root / "LICENSE", 1, "not the whole text of the Apache License 2.0")
    for name in COMMIT_RECORDS:
        for repository, commit in openvela.pinned().items():
            if texts[name] and commit not in texts[name]:
                yield Finding(root / name, 1, f"does not record {repository} at {commit}")
    tracked = _tracked(root)
    if tracked is None:
        yield Finding(root, 1, "git lists no files here, so none was scanned", "warning")
    for path in tracked or ():
        if path.is_file() and not path.is_symlink():
            try:
                yield from scan(path, source=True)
            except BadEvidence as refusal:
                yield refusal.finding
