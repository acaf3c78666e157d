"""Keeps the tasks that a draft may learn from apart from those that judge it."""

import hashlib
from collections.abc import Sequence

from velahome.errors import InputError
from velahome.evaluation import Task
from velahome.gate.decision import MIN_TASKS
from velahome.skills import Skill

TRAIN = "train"
HELD_OUT = "held_out"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def train(tasks: Sequence[Task]) -> list[Task]:
    return [task for task in tasks if task.split == TRAIN]


def held_out(tasks: Sequence[Task]) -> list[Task]:
    """Each one once, and none whose sentence is also a train task."""
    known = {_letters(task.text) for task in train(tasks)}
    distinct: dict[str, Task] = {}
    for task in tasks:
        if task.split == HELD_OUT and _letters(task.text) not in known:
            distinct.setdefault(task.digest, task)
    if len(distinct) < MIN_TASKS:
        raise InputError(
            f"the gate needs {MIN_TASKS} different held-out tasks, and there are {len(distinct)}",
            f'Add sentences with "split": "{HELD_OUT}" that are no train tasks.',
        )
    return list(distinct.values())


def quoted_by(skill: Skill, tasks: Sequence[Task]) -> set[str]:
    """The ids of the tasks whose sentence stands in the skill, which thus may hold the answer."""
    text = _letters(skill.text)
    return {task.id for task in tasks if _letters(task.text) in text}


def digest(tasks: Sequence[Task]) -> str:
    return hashlib.sha256(" ".join(sorted(task.digest for task in tasks)).encode()).hexdigest()
