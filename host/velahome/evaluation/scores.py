"""Results as figures: success with its interval, counts, latency and tokens."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from statistics import NormalDist, fmean, median

from velahome.bench.intents.judge import Verdict
from velahome.evaluation.results import Evaluation, Result, Row
from velahome.values import Json

VERSION = 1  # of the JSON report
CONFIDENCE = 0.95

_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(frozen=True)
class Score:
    tasks: int
    runs: int
    success: float  # the mean, over the tasks, of the share of a task's runs that were right
    interval: tuple[float, float]
    wrong_changes: int  # runs
    unanswered: int  # runs
    median_seconds: float | None  # of the runs that were answered, as is the next
    p95_seconds: float | None
    mean_tokens: float | None  # of a run


def wilson(share: float, samples: int) -> tuple[float, float]:
    """The Wilson score interval, which also holds for few samples and near 0 and 1."""
    weight = _Z**2 / samples
    centre = (share + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(0.0, centre - margin), min(1.0, centre + margin)


def score(results: Sequence[Result]) -> Score | None:
    """A task is one sample however often it ran, since its repeats are not independent."""
    if not results:
        return None
    by_task = defaultdict(list)
    for result in results:
        by_task[result.task].append(result.success)
    success = fmean(map(fmean, by_task.values()))
    low, high = wilson(success, len(by_task))
    answered = [result for result in results if result.verdict is not Verdict.UNANSWERED]
    seconds = sorted(result.seconds for result in answered if result.seconds is not None)
    tokens = [result.tokens for result in answered if result.tokens is not None]
    return Score(
        tasks=len(by_task),
        runs=len(results),
        success=round(success, 4),
        interval=(round(low, 4), round(high, 4)),
        wrong_changes=sum(result.wrong_change for result in results),
        unanswered=len(results) - len(answered),
        median_seconds=round(median(seconds), 4) if seconds else None,
        p95_seconds=seconds[math.ceil(0.95 * len(seconds)) - 1] if seconds else None,
        mean_tokens=round(fmean(tokens), 1) if tokens else None,
    )


def by_language(evaluation: Evaluation, row: Row) -> dict[str, Score]:
    language_of = {task.id: task.lang for task in evaluation.tasks}
    scores = {
        language: score([result for result in row.results if language_of[result.task] == language])
        for language in sorted(set(language_of.values()))
    }
    return {language: found for language, found in scores.items() if found}


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"


def as_json(evaluation: Evaluation) -> Json:
    return {
        "version": VERSION,
        "interrupted": evaluation.interrupted,
        "confidence": CONFIDENCE,
        "target_description": evaluation.target_description,
        "tasks": [
            {key: getattr(task, key) for key in ("id", "place", "text", "lang", "split")}
            for task in evaluation.tasks
        ],
        "rows": [_row_as_json(evaluation, row) for row in evaluation.rows],
    }


def _row_as_json(evaluation: Evaluation, row: Row) -> Json:
    total = score(row.results)
    return {
        "name": row.candidate.name,
        "mode": row.candidate.mode,
        "skills": [skill.name for skill in row.candidate.skills],
        "target": row.target,
        "model": vars(row.source) if row.source else None,
        "latency": "recorded" if row.candidate.recording else "measured",
        "problem": row.problem or None,
        "score": asdict(total) if total else None,
        "languages": {name: asdict(own) for name, own in by_language(evaluation, row).items()},
        "results": [result.as_json() for result in row.results],
    }
