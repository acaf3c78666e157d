"""Tracks which runs of a candidate are done, and whether stored results can be used again."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from velahome import __version__
from velahome.errors import InputError
from velahome.evaluation import store
from velahome.evaluation.results import Result, Row
from velahome.evaluation.task_runner import FinishedRun, TaskRunner
from velahome.evaluation.tasks import Task
from velahome.redaction import scrub
from velahome.targets import Target
from velahome.values import Json

_DIFFERENCES = {
    "name": "another candidate",
    "mode": "another command",
    "source": "another model or address",
    "skills": "other skills",
    "target": "another target",
    "inputs": "other firmware or another cassette",
}


class RunTracker:
    """The runs of one candidate: those that are planned, and the results so far."""

    def __init__(
        self,
        task_runner: TaskRunner,
        target: Target,
        tasks: Sequence[Task],
        repeats: int | None,
        folder: Path,
    ) -> None:
        self.task_runner = task_runner
        self.path = folder / f"{task_runner.candidate.file_stem}.jsonl"
        self.planned = [
            (task, repeat)
            for repeat in range(1, (repeats or task_runner.usual_repeats) + 1)
            for task in tasks
            if task_runner.can_play(task, repeat)
        ]
        self.problem = ""  # why it was not run to the end
        self._target = target
        self._tasks = tasks
        self._results: dict[store.Key, Result] = {}
        self._writer: store.Writer | None = None

    def open(self, writer: store.Writer, fresh: bool) -> None:
        """Takes over the stored results that still count, and writes new ones to `writer`.

        A live model's results cost time and money, so a conflict is an error. Others are run again.
        """
        self._writer = writer
        candidate, header = self.task_runner.candidate, self._header()
        is_ours = self.path.stat().st_size and store.is_results_file(self.path)
        stored = None if fresh and is_ours else store.read(self.path)
        conflict = self._conflict(stored, header) if stored and stored.runs else None
        if conflict and stored and (stored.header["source"] or {}).get("kind") == "live":
            raise InputError(
                f"{self.path} holds results for {conflict}",
                "Choose another folder with --out, or discard those results with --fresh.",
            )
        if conflict or not (stored and stored.runs):
            writer.start(header, self.task_runner.source if candidate.is_live else None)
            return
        writer.resume(stored)
        self._results = {
            key: run.result
            for key, run in stored.runs.items()
            if not (candidate.is_live and run.result.server_failed)
        }

    def _header(self) -> Json:
        candidate, source = self.task_runner.candidate, self.task_runner.source
        header: Json = {
            "name": candidate.name,
            "mode": candidate.mode,
            "source": vars(source) if source else None,
            "skills": [{"name": skill.name, "text": skill.text} for skill in candidate.skills],
            "target": self._target.name,
            "velahome": __version__,
        }
        if not candidate.is_live:
            files = (self._target.firmware, candidate.model.replay, candidate.recording)
            digests = [hashlib.sha256(file.read_bytes()).hexdigest() for file in files if file]
            header["inputs"] = [__version__, *digests]
        return dict(scrub(header))

    def _conflict(self, stored: store.StoredResults, header: Json) -> str | None:
        for key, difference in _DIFFERENCES.items():
            if stored.header.get(key) != header.get(key):
                return difference
        digests = {(task_id, run.digest) for (task_id, _), run in stored.runs.items()}
        ids = {task_id for task_id, _ in digests}
        for task in self._tasks:
            if task.id in ids and (task.id, task.digest) not in digests:
                return f"an earlier form of the task at {task.place}"
        return None

    @property
    def pending(self) -> list[tuple[Task, int]]:
        return [(task, n) for task, n in self.planned if (task.id, n) not in self._results]

    def add(self, task: Task, played: FinishedRun) -> None:
        assert self._writer, "open() comes first"
        self._writer.add(played.result, task.digest, played.exchanges)
        self._results[task.id, played.result.repeat] = played.result

    def row(self) -> Row:
        order = {task.id: number for number, task in enumerate(self._tasks)}
        keys = sorted(((t.id, n) for t, n in self.planned), key=lambda k: (order[k[0]], k[1]))
        results = [self._results[key] for key in keys if key in self._results]
        problem = self.problem or self._doubt(results)
        return Row(
            self.task_runner.candidate, self._target.name, self.task_runner.source, results, problem
        )

    def _doubt(self, results: list[Result]) -> str:
        """Why the results may not be the model's own, if there is a reason."""
        if not self.planned:
            return "its recording holds none of these tasks"
        if self.task_runner.candidate.recording:
            pairs = ((new, self.task_runner.recorded(new.task, new.repeat)) for new in results)
            odd = [new for new, old in pairs if old and not _ends_alike(old.result, new)]
            what = "ended otherwise than when they were recorded"
        else:
            odd, what = [result for result in results if result.server_failed], "got no answer"
        if not odd:
            return ""
        return f"{len(odd)} of {len(results)} runs {what}; the first: {odd[0].reason}"


def _ends_alike(recorded: Result, replayed: Result) -> bool:
    return recorded.verdict is replayed.verdict and recorded.status == replayed.status
