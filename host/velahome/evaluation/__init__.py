"""Compares models and skills on the same tasks. See docs/eval.md.

For example:

    tasks = load_tasks([Path("tasks.jsonl")])
    candidate = Candidate("ask", ModelOptions(provider="deepseek"), (skill,))
    evaluation = run(tasks, [OFFLINE, candidate], target, Path("results"), repeats=3)
    for result in evaluation.rows[1].results:
        print(result.task, result.repeat, result.success)
"""

from velahome.bench.intents.judge import Verdict
from velahome.evaluation.candidates import OFFLINE, Candidate
from velahome.evaluation.recordings import recorded_candidates
from velahome.evaluation.results import Evaluation, Result, Row
from velahome.evaluation.runner import run
from velahome.evaluation.tasks import BUNDLED, Task, load_tasks

__all__ = [
    "BUNDLED",
    "OFFLINE",
    "Candidate",
    "Evaluation",
    "Result",
    "Row",
    "Task",
    "Verdict",
    "load_tasks",
    "recorded_candidates",
    "run",
]
