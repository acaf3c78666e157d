"""Runs the held-out tasks with the current skill and with the candidate, and acts on the result."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from velahome import evaluation
from velahome.bridge import ModelOptions
from velahome.errors import InputError
from velahome.evaluation import Candidate, Row, Task, store
from velahome.evaluation.candidates import Mode, model_name, usual_name
from velahome.evaluation.runner import Progress
from velahome.gate import decision, splits
from velahome.gate.history import SkillHistory
from velahome.skills import Skill, joined
from velahome.targets import Target
from velahome.values import Json


@dataclass(frozen=True)
class Trial:
    tasks: Sequence[Task]  # of every split
    target: Target
    out: Path  # for results and recordings; runs that it holds are kept
    model: ModelOptions = field(default_factory=ModelOptions)  # for a skill with no recording
    recordings: Sequence[Path] = ()  # folders of earlier evaluations
    mode: Mode = "ask"
    repeats: int = 1
    alpha: float = decision.ALPHA

    def gate(self, path: Path, candidate: Skill, progress: Progress | None = None) -> Json:
        """Decides whether `candidate` replaces the file at `path`. Returns the history's entry."""
        if path.suffix.lower() != ".md":
            raise InputError(
                f"{path} is not a Markdown file, so the gate will not replace it",
                "Give the skill's file first. Its name must end in .md.",
            )
        if math.isnan(self.alpha):
            raise InputError("--alpha is not a number", f"Give a value such as {decision.ALPHA}.")
        history = SkillHistory(path)
        history.entries()  # a damaged history is found before any model is asked
        current = history.current()
        candidate = replace(candidate, name=path.stem)
        if current and current.text == candidate.text:
            raise InputError(f"the candidate is the same as {path}", "There is nothing to test.")
        tasks = splits.held_out(self.tasks)
        before, after = self._run(tasks, current, candidate, progress)
        quoted = splits.quoted_by(candidate, tasks)
        comparison = decision.compare(before.results, after.results, quoted)
        decided = decision.decide(comparison, self.alpha, _problem(before, after, len(tasks)))
        conditions = {
            "tasks_sha256": splits.digest(tasks),
            "quoted_tasks": len(quoted),
            "model": vars(after.source) if after.source else None,
            "mode": self.mode,
            "target": self.target.name,
        }
        return history.record(decided, current, candidate, conditions)

    def _run(
        self, tasks: list[Task], current: Skill | None, candidate: Skill, progress: Progress | None
    ) -> list[Row]:
        if self.target.name == "goldfish":
            raise InputError(
                "an openvela image has its skills built in, so two cannot be compared in it",
                "Run the gate on native or qemu, and then ship the skill with `velahome patch`.",
            )
        model = (self.model.model or "").rpartition("/")[2]
        if self.model.given and not model:
            model = model_name(self.model)
        new = self._side(candidate, model)
        sides = [self._side(current, model or _recorded_model(new)), new]
        found = evaluation.run(
            tasks, sides, self.target, self.out, repeats=self.repeats, progress=progress
        )
        if found.interrupted:
            raise KeyboardInterrupt
        return found.rows

    def _side(self, skill: Skill | None, model: str) -> Candidate:
        """A recording with this very text, or else the live model. An empty `model` fits any."""
        own = (skill,) if skill else ()
        what = f"the skill {skill.sha256[:8]}" if skill else "no skill"
        fitting = [
            each
            for folder in self.recordings
            for each in evaluation.recorded_candidates(folder)
            if (each.mode, joined(each.skills)) == (self.mode, joined(own))
            and model in ("", _recorded_model(each))
        ]
        if len({_recorded_model(each) for each in fitting}) > 1:
            raise InputError(f"several models are recorded with {what}", "Name one with --model.")
        if fitting:
            return fitting[0]
        if not self.model.given:
            raise InputError(
                f"there is no model, and no recording of `{self.mode}` with {what}",
                "Choose a model with --provider, --upstream or --model, or give --replay.",
            )
        versioned = tuple(replace(each, name=f"{each.sha256[:8]}-{each.name}") for each in own)
        return Candidate(self.mode, self.model, own, usual_name(self.mode, model, versioned))


def _recorded_model(recorded: Candidate) -> str:
    stored = store.read(recorded.recording) if recorded.recording else None
    return str(stored.header["source"]["model"]).rpartition("/")[2] if stored else ""


def _problem(before: Row, after: Row, task_count: int) -> str:
    if before.source and after.source and before.source.model != after.source.model:
        return f"the models differ: {before.source.model} and {after.source.model}"
    for row in (before, after):
        if row.problem:
            return f"{row.candidate.name}: {row.problem}"
        if (count := len({result.task for result in row.results})) < task_count:
            return f"{row.candidate.name} has results for only {count} of {task_count} tasks"
    return ""
