"""A skill's file, and beside it the record of each decision about it.

Each file is replaced in one step. The text that a change displaces is always stored first, so a
process that is killed at any point loses nothing.
"""

import fcntl
import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import datetime, timezone
from pathlib import Path

from jsonschema.exceptions import best_match

from velahome import skills
from velahome.documents import validator
from velahome.errors import InputError
from velahome.gate.decision import Decision
from velahome.redaction import scrub
from velahome.skills import Skill
from velahome.values import Json

VERSION = 1


class SkillHistory:
    """The file at `skill_path` need not exist: the current skill is then none at all."""

    def __init__(self, skill_path: Path) -> None:
        self._name = skill_path.stem
        self._skill_path = skill_path.resolve()  # so that a link stays one
        self.path = self._skill_path.with_suffix(".history.json")
        if not self.path.parent.is_dir():
            raise InputError(f"there is no folder {skill_path.parent}", "Make it first.")

    def current(self) -> Skill | None:
        if not self._skill_path.exists():
            return None
        return replace(skills.load(self._skill_path), name=self._name)

    def entries(self) -> list[Json]:
        """Oldest first."""
        if not self.path.exists():
            return []
        remedy = "Restore the file, or move it away to start a new history."
        try:
            data = json.loads(self.path.read_text("utf-8-sig"))
        except (ValueError, RecursionError):
            raise InputError(f"{self.path} is not valid JSON", remedy) from None
        version = data.get("version") if isinstance(data, dict) else None
        if isinstance(version, int) and version > VERSION:
            raise InputError(f"{self.path} was written by a newer velahome", "Upgrade velahome.")
        if problem := best_match(validator("skill-history").iter_errors(data)):
            raise InputError(f"{self.path}: {problem.message[:200]}", remedy)
        return list(data["entries"])

    def record(
        self, decision: Decision, tested: Skill | None, candidate: Skill, conditions: Json
    ) -> Json:
        """Adds the decision, and carries it out unless the file is no longer what was `tested`."""
        with self._locked():
            if decision.outcome == "accepted" and not self._holds(tested):
                reason = f"{self._skill_path.name} was edited while the gate ran"
                decision = replace(decision, outcome="undecided", reason=reason)
            entry = {
                **scrub(asdict(decision) | conditions),
                "current_sha256": tested.sha256 if tested else None,
                "candidate_sha256": candidate.sha256,
            }
            if decision.outcome != "accepted":
                return self._append(entry)
            displaced = self._skill_path.read_bytes().decode() if tested else None
            entry = self._append(entry | {"displaced": displaced, "installed": candidate.text})
            _replace_file(self._skill_path, candidate.text.encode())
            return entry

    def roll_back(self, force: bool = False) -> Json:
        """Undoes the latest acceptance that still stands. `force` sets a later edit aside."""
        with self._locked():
            accepted = self._last_standing()
            displaced, kept = accepted["displaced"], None
            known = [accepted["installed"], *([] if displaced is None else [displaced])]
            if self._skill_path.exists() and not any(
                self._holds(skills.parse(self._name, text, str(self.path))) for text in known
            ):
                kept = self._keep_edit(accepted["number"], force)
            if displaced is None:
                self._skill_path.unlink(missing_ok=True)
            else:
                _replace_file(self._skill_path, displaced.encode())
            reason = f"decision {accepted['number']} was undone"
            reason += f", and a later edit is kept as {kept.name}" if kept else ""
            return self._append(
                {"outcome": "rolled back", "reason": reason, "undoes": accepted["number"]}
            )

    def _holds(self, skill: Skill | None) -> bool:
        try:
            return self.current() == skill
        except InputError:  # whatever is there now is no skill, and so it is an edit
            return False

    def _last_standing(self) -> Json:
        entries = self.entries()
        undone = {entry.get("undoes") for entry in entries}
        for entry in reversed(entries):
            if entry["outcome"] == "accepted" and entry["number"] not in undone:
                return entry
        raise InputError(f"{self._skill_path.name} has no acceptance to roll back")

    def _keep_edit(self, number: int, force: bool) -> Path:
        if not force:
            raise InputError(
                f"{self._skill_path.name} was edited after decision {number}",
                "Pass --force, which keeps your version in a file beside it.",
            )
        content = self._skill_path.read_bytes()
        suffix = f".edited-{hashlib.sha256(content).hexdigest()[:8]}"
        kept = self._skill_path.with_name(self._skill_path.name + suffix)
        _replace_file(kept, content)
        return kept

    def _append(self, entry: Json) -> Json:
        entries = self.entries()
        time = f"{datetime.now(timezone.utc):%Y-%m-%dT%H:%M:%SZ}"
        entry = {"number": len(entries) + 1, "time": time, **entry}
        data = {"version": VERSION, "entries": [*entries, entry]}
        _replace_file(self.path, (json.dumps(data, ensure_ascii=False, indent=2) + "\n").encode())
        return entry

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """The folder is locked, since each change gives both files a new identity."""
        descriptor = os.open(self.path.parent, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)


def _replace_file(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.part")
    draft.unlink(missing_ok=True)  # a leftover may be read-only
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path)
