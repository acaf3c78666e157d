"""An evaluation as plain text for a terminal of 80 columns."""

import textwrap
from collections.abc import Iterator

from velahome.evaluation import scores
from velahome.evaluation.results import Evaluation, Row
from velahome.evaluation.scores import Score
from velahome.values import one_line

WIDTH = 80

_COLUMNS = "  {:<5}{:>5}{:>6}{:>9}{:>10}{:>7}{:>12}{:>8}{:>8}{:>8}"
_HEADINGS = (
    "",
    "tasks",
    "runs",
    "success",
    "95% CI",
    "wrong",
    "unanswered",
    "median",
    "p95",
    "tokens",
)
_KEY = (
    "CI: the Wilson interval, with each task as one sample. wrong: runs that made a wrong change. "
    "median, p95: the time for a sentence. tokens: the mean of a run."
)
_RECORDED = " *: as recorded, and not measured in this replay."
_PROBLEM_LINES = 4


def lines(evaluation: Evaluation) -> Iterator[str]:
    yield _COLUMNS.format(*_HEADINGS)
    for row in evaluation.rows:
        yield from _row_lines(evaluation, row)
    yield ""
    has_recorded = any(row.candidate.recording for row in evaluation.rows)
    yield from _wrapped(_KEY + (_RECORDED if has_recorded else ""), "")


def _row_lines(evaluation: Evaluation, row: Row) -> Iterator[str]:
    yield ""
    yield from _wrapped(row.candidate.name, "")
    yield from _wrapped(f"target: {row.target}; model: {row.source or 'none'}")
    mark = "*" if row.candidate.recording else ""
    if total := scores.score(row.results):
        languages = scores.by_language(evaluation, row)
        parts = {"all": total, **languages} if len(languages) > 1 else languages
        for name, score in parts.items():
            yield _COLUMNS.format(name, *_cells(score, mark))
        if total.tasks < len(evaluation.tasks):
            yield f"  It ran on only {total.tasks} of the {len(evaluation.tasks)} tasks."
    else:
        yield "  It has no results."
    yield from _wrapped(row.problem)[:_PROBLEM_LINES]


def _cells(score: Score, mark: str) -> list[object]:
    low, high = score.interval
    times = [
        scores.duration(seconds).replace(" ", "") + ("" if seconds is None else mark)
        for seconds in (score.median_seconds, score.p95_seconds)
    ]
    return [
        score.tasks,
        score.runs,
        f"{score.success:.0%}",
        f"{low * 100:.0f}-{high:.0%}",
        score.wrong_changes,
        score.unanswered,
        *times,
        "-" if score.mean_tokens is None else f"{score.mean_tokens:,.0f}",
    ]


def _wrapped(text: str, indent: str = "  ") -> list[str]:
    return textwrap.wrap(
        one_line(text),
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
    )
