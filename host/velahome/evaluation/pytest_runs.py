"""An evaluation as pytest items, one for each run, which pytest-xdist can spread over workers.

A worker plays a run and sends the result with its report. Only the main process writes files.
"""

from collections.abc import Callable, Generator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from velahome.errors import VelahomeError
from velahome.evaluation import page, runner, table
from velahome.evaluation.results import Evaluation, Result
from velahome.evaluation.run_tracker import RunTracker
from velahome.evaluation.selection import Selection
from velahome.evaluation.task_runner import FinishedRun
from velahome.evaluation.tasks import Task
from velahome.redaction import redact
from velahome.targets import Target
from velahome.values import Json

_PENDING = "velahome_pending"  # the key in a worker's input
_OUTCOME = pytest.StashKey[Json]()


class EvaluationPlugin:
    """A test passes if its run was made, whatever the verdict. The table has the score."""

    def __init__(
        self, selection: Selection, target: Target, folder: Path, repeats: int | None
    ) -> None:
        self._target = target
        self._folder = folder
        self._tasks = selection.tasks(target.options.home)
        candidates = selection.candidates(self._tasks)
        self._trackers = runner.plan(self._tasks, candidates, target, folder, repeats)
        self._pending: set[tuple[int, str, int]] = set()  # a tracker's number, a task, a repeat
        self._resources = ExitStack()
        for tracker in self._trackers:
            self._resources.enter_context(tracker.task_runner)

    def start(self, config: pytest.Config) -> None:
        """The main process opens the folder, and tells the workers which runs it lacks."""
        config.add_cleanup(self._resources.close)
        if hasattr(config, "workerinput"):
            self._pending = set(config.workerinput[_PENDING])
            return
        page.check_replaceable(self._folder)
        runner.check_labels(self._tasks, self._target)
        self._resources.enter_context(runner.opened(self._trackers, fresh=False))
        self._pending = {
            (number, task.id, repeat)
            for number, tracker in enumerate(self._trackers)
            for task, repeat in tracker.pending
        }
        results = _Results(self._tasks, self._trackers, self._target, self._folder)
        config.pluginmanager.register(results, "velahome-eval-results")

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[_PENDING] = sorted(self._pending)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> None:
        for number, tracker in enumerate(self._trackers):
            for task, repeat in tracker.planned:
                name = f"{tracker.task_runner.candidate.file_stem}[{task.id}-{repeat}]"
                play = partial(self._play, number, task, repeat)
                item = _Run.from_parent(
                    session, name=name, nodeid=f"velahome-eval::{name}", play=play
                )
                if (number, task.id, repeat) not in self._pending:
                    item.add_marker(pytest.mark.skip("its result is kept from before"))
                items.append(item)

    def _play(self, number: int, task: Task, repeat: int) -> Json:
        task_runner = self._trackers[number].task_runner
        for other in self._trackers:
            if other.task_runner is not task_runner:
                other.task_runner.stop_guest()
        try:
            played = task_runner.play(task, repeat)
        except VelahomeError as error:
            return {"tracker": number, "error": redact(str(error))}
        return {"tracker": number, "result": played.result.as_json(), "exchanges": played.exchanges}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if call.when == "call" and _OUTCOME in item.stash:
            report.velahome_run = item.stash[_OUTCOME]  # type: ignore[attr-defined]
        return report


class _Run(pytest.Item):
    def __init__(self, *, play: Callable[[], Json], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._play = play

    def runtest(self) -> None:
        outcome = self.stash[_OUTCOME] = self._play()
        if "error" in outcome:
            pytest.fail(outcome["error"], pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class _Results:
    """In the main process: stores each run that is reported, and shows them all in one table."""

    def __init__(
        self, tasks: list[Task], trackers: list[RunTracker], target: Target, folder: Path
    ) -> None:
        self._tasks = {task.id: task for task in tasks}
        self._trackers = trackers
        self._target = target
        self._folder = folder
        self._lines: list[str] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        match getattr(report, "velahome_run", None):
            case {"tracker": number, "error": error}:
                self._trackers[number].problem = f"stopped: {error}"
            case {"tracker": number, "result": item, "exchanges": exchanges}:
                result = Result.from_json(item)
                self._trackers[number].add(self._tasks[result.task], FinishedRun(result, exchanges))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.config.option.collectonly:
            return
        rows = [tracker.row() for tracker in self._trackers]
        interrupted = session.exitstatus == pytest.ExitCode.INTERRUPTED
        found = Evaluation([*self._tasks.values()], rows, self._target.description, interrupted)
        self._lines = [*table.lines(found), f"page: {page.write(found, self._folder, 'en')}"]
        if session.exitstatus == pytest.ExitCode.OK and any(row.problem for row in rows):
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        if self._lines:
            terminalreporter.section("velahome eval")
            terminalreporter.line("\n".join(self._lines))
