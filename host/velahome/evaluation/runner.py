"""Runs every candidate on every task, and keeps each result as soon as it is known."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from velahome.bench.intents.cases import Case
from velahome.bench.intents.groups import Group
from velahome.errors import InputError, VelahomeError
from velahome.evaluation import scenarios, store
from velahome.evaluation.candidates import Candidate
from velahome.evaluation.results import Evaluation
from velahome.evaluation.run_tracker import RunTracker
from velahome.evaluation.task_runner import TaskRunner
from velahome.evaluation.tasks import Task
from velahome.targets import Target

Progress = Callable[[Candidate, int, int], None]  # the runs that are done, and all that it has


def run(
    tasks: Sequence[Task],
    candidates: Sequence[Candidate],
    target: Target,
    folder: Path,
    *,
    repeats: int | None = None,
    fresh: bool = False,
    progress: Progress | None = None,
) -> Evaluation:
    """Runs each candidate on the tasks, and writes the results and recordings to `folder`.

    Earlier runs in the folder are kept, unless `fresh` is true. Without `repeats`, a task is run
    once, or as often as it was recorded.

    Wrong input raises `InputError` before any model is asked. If a candidate fails later, its row
    has a `problem`, and the others continue. After Ctrl-C, the result is marked as `interrupted`.
    """
    trackers = plan(tasks, candidates, target, folder, repeats)
    check_labels(tasks, target)
    interrupted = False
    with opened(trackers, fresh):
        try:
            for tracker in trackers:
                _complete(tracker, progress or (lambda *_: None))
        except KeyboardInterrupt:
            interrupted = True
    rows = [tracker.row() for tracker in trackers]
    return Evaluation(list(tasks), rows, target.description, interrupted)


def plan(
    tasks: Sequence[Task],
    candidates: Sequence[Candidate],
    target: Target,
    folder: Path,
    repeats: int | None,
) -> list[RunTracker]:
    """Starts nothing and writes nothing."""
    if target.options.storage:
        raise InputError(
            "--storage would carry what one run saves into the next", "Leave the option out."
        )
    stems = Counter(candidate.file_stem for candidate in candidates)
    if twin := next((each for each in candidates if stems[each.file_stem] > 1), None):
        raise InputError(
            f"two candidates are called {twin.name!r}",
            "Leave one out, or give each a `name` in a file for --models.",
        )
    runners = (TaskRunner(each, target, len(tasks) * (repeats or 1)) for each in candidates)
    return [RunTracker(runner, target, tasks, repeats, folder) for runner in runners]


def check_labels(tasks: Sequence[Task], target: Target) -> None:
    """A label that its home cannot meet is the file's fault, and not a candidate's."""
    groups: dict[int, Group] = {}
    for task in tasks:
        if isinstance(task.content, Case):
            groups.setdefault(id(task.home), Group(task.home, [])).cases.append(task.content)
        else:
            scenarios.check_devices(task.content, target)
    for group in groups.values():
        with group.booted(target):
            pass  # booting checks the labels


@contextmanager
def opened(trackers: Sequence[RunTracker], fresh: bool) -> Iterator[None]:
    with ExitStack() as files:
        for tracker in trackers:
            tracker.open(files.enter_context(store.Writer(tracker.path)), fresh)
        yield


def _complete(tracker: RunTracker, progress: Progress) -> None:
    candidate, pending, total = tracker.task_runner.candidate, tracker.pending, len(tracker.planned)
    progress(candidate, total - len(pending), total)
    try:
        with tracker.task_runner as task_runner:
            for done, (task, repeat) in enumerate(pending, total - len(pending) + 1):
                tracker.add(task, task_runner.play(task, repeat))
                progress(candidate, done, total)
    except VelahomeError as error:
        tracker.problem = f"stopped: {error}"
