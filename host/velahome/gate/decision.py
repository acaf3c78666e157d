"""The paired test that a new skill must pass."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from velahome.evaluation import Result, Verdict

ALPHA = 0.05
MIN_TASKS = 10

Outcome = Literal["accepted", "rejected", "undecided"]


@dataclass(frozen=True)
class Tally:
    """The runs of one skill."""

    runs: int
    successes: int
    wrong_changes: int
    unanswered: int


@dataclass(frozen=True)
class Comparison:
    tasks: int
    better: int  # tasks at which the candidate succeeded more often
    worse: int
    p_value: float
    current: Tally
    candidate: Tally
    is_paired: bool  # whether both skills have the same runs


@dataclass(frozen=True)
class Decision:
    outcome: Outcome
    reason: str
    comparison: Comparison
    alpha: float


def sign_test(better: int, worse: int) -> float:
    """The chance of so many better tasks or more, if the skills were equally good.

    With one run of each task, this is the exact one-sided McNemar test.
    """
    differing = better + worse
    ways = sum(math.comb(differing, count) for count in range(better, differing + 1))
    return ways / (1 << differing)


def compare(
    current: Sequence[Result], candidate: Sequence[Result], quoted: Collection[str] = ()
) -> Comparison:
    """A task counts once, however often it ran. A gain at a `quoted` task counts for nothing."""
    before, after = _success_by_task(current), _success_by_task(candidate)
    tasks = before.keys() & after.keys()
    better = sum(after[task] > before[task] for task in tasks if task not in quoted)
    worse = sum(after[task] < before[task] for task in tasks)
    return Comparison(
        tasks=len(tasks),
        better=better,
        worse=worse,
        p_value=sign_test(better, worse),
        current=_tally(current),
        candidate=_tally(candidate),
        is_paired=_runs(current) == _runs(candidate),
    )


def decide(comparison: Comparison, alpha: float = ALPHA, problem: str = "") -> Decision:
    """`problem` is any other reason why the runs cannot be relied on."""
    if doubt := problem or _doubt(comparison):
        return Decision("undecided", doubt, comparison, alpha)
    before, after = comparison.current.wrong_changes, comparison.candidate.wrong_changes
    if after > before:
        reason = f"the candidate made more wrong changes: {after} against {before}"
        return Decision("rejected", reason, comparison, alpha)
    if comparison.p_value > alpha:
        reason = f"no gain is shown: p = {comparison.p_value:.3g} is above {alpha:g}"
        return Decision("rejected", reason, comparison, alpha)
    reason = f"a gain is shown (p = {comparison.p_value:.3g}), with no more wrong changes"
    return Decision("accepted", reason, comparison, alpha)


def _doubt(comparison: Comparison) -> str:
    if not comparison.is_paired:
        return "the two skills were not run on the same tasks equally often"
    if unanswered := comparison.current.unanswered + comparison.candidate.unanswered:
        return f"the model left {unanswered} of {2 * comparison.current.runs} runs unanswered"
    if comparison.tasks < MIN_TASKS:
        return f"the test needs {MIN_TASKS} tasks, and has {comparison.tasks}"
    return ""


def _runs(results: Sequence[Result]) -> set[tuple[str, int]]:
    return {(result.task, result.repeat) for result in results}


def _success_by_task(results: Sequence[Result]) -> dict[str, float]:
    successes = defaultdict(list)
    for result in results:
        successes[result.task].append(result.success)
    return {task: fmean(each) for task, each in successes.items()}


def _tally(results: Sequence[Result]) -> Tally:
    return Tally(
        runs=len(results),
        successes=sum(result.success for result in results),
        wrong_changes=sum(result.wrong_change for result in results),
        unanswered=sum(map(_is_unanswered, results)),
    )


def _is_unanswered(result: Result) -> bool:
    """A model that makes calls and never comes to an end has failed, and would fail again."""
    return result.server_failed or (result.verdict is Verdict.UNANSWERED and not result.calls)
