"""An evaluation as one HTML page, which needs no script and loads nothing."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from velahome.bench.intents.judge import Verdict
from velahome.errors import InputError
from velahome.evaluation import scores
from velahome.evaluation.results import Evaluation, Result, Row
from velahome.evaluation.scores import Score
from velahome.evaluation.tasks import Task
from velahome.scenario.loader import Scenario
from velahome.web.pages import environment

NAME = "eval.html"

_HEAD_BYTES = 1024
_TITLE_END = " · velahome</title>".encode()

_TONES = {
    Verdict.RIGHT: "good",
    Verdict.MISSED: "warn",
    Verdict.UNANSWERED: "plain",
    Verdict.WRONG_CHANGE: "bad",
}


@dataclass(frozen=True)
class _Cell:
    """The runs of one task by one candidate."""

    runs: list[Result]

    @property
    def failed(self) -> list[Result]:
        return [run for run in self.runs if not run.success]

    @property
    def worst(self) -> Verdict:
        return max((run.verdict for run in self.runs), key=list(Verdict).index)


@dataclass(frozen=True)
class _Column:
    row: Row
    total: Score | None
    languages: dict[str, Score]
    cells: dict[str, _Cell]  # by the id of the task

    def count(self, verdict: Verdict) -> int:
        return sum(result.verdict is verdict for result in self.row.results)


def check_replaceable(folder: Path) -> None:
    """Refuses a folder in which the page would replace a file that velahome did not write."""
    path = folder / NAME
    if path.exists() and not (path.is_file() and _is_ours(path)):
        raise InputError(
            f"{path} is not a page of velahome's, so it will not be replaced",
            "Move it away, or choose another folder with --out.",
        )


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    return not head or _TITLE_END in head


def write(evaluation: Evaluation, folder: Path, language: str) -> Path:
    path = folder / NAME
    path.write_text(_render(evaluation, language), "utf-8", errors="replace")
    return path


def _render(evaluation: Evaluation, language: str) -> str:
    def title(task: Task) -> str:
        return task.content.title_in(language) if isinstance(task.content, Scenario) else task.text

    pages = environment(language, Path(__file__).parent / "templates")
    pages.filters.update(duration=scores.duration, percent=_percent, title_of=title)
    columns = [_column(evaluation, row) for row in evaluation.rows]
    template = pages.get_template("eval.html")
    return template.render(evaluation=evaluation, columns=columns, tones=_TONES)


def _column(evaluation: Evaluation, row: Row) -> _Column:
    cells: dict[str, _Cell] = defaultdict(lambda: _Cell([]))
    for result in row.results:
        cells[result.task].runs.append(result)
    return _Column(row, scores.score(row.results), scores.by_language(evaluation, row), dict(cells))


def _percent(share: float, places: int = 0) -> str:
    return f"{share:.{places}%}"
