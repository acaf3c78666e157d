"""What is asked: scenarios and labelled sentences."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from velahome import homes
from velahome.bench.intents import cases, groups
from velahome.bench.intents.cases import Case
from velahome.console.reader import is_question
from velahome.errors import InputError
from velahome.resources import DEMO
from velahome.scenario import loader
from velahome.scenario.loader import Scenario
from velahome.values import compact

BUNDLED = DEMO / "eval" / "tasks.jsonl"  # the path of the tasks that come with velahome

_CHINESE = re.compile("[\u4e00-\u9fff]")
_SENTENCE_FILES = (".jsonl", ".ndjson", ".json")


@dataclass(frozen=True)
class Task:
    """One scenario or labelled sentence."""

    id: str  # a sentence's id depends on its text and its home, and not on its line number
    place: str  # the file, and the line number of a sentence
    text: str  # the sentence, or the scenario's title
    lang: str
    split: str | None  # such as "train" or "held_out"
    expected: str  # a sentence's labels, as JSON
    digest: str  # a hash of everything in the task that could change a result
    home: homes.Home | None  # its home, or None for the built-in home
    content: Case | Scenario


def load_tasks(
    paths: Sequence[Path] = (), home: Path | None = None, homes_folder: Path | None = None
) -> list[Task]:
    """Reads scenarios and files of labelled sentences. Without paths, it reads the bundled tasks.

    `home` is the home file for the tasks that name none. `homes_folder` is the folder of the home
    files that sentences name, by default the folder of their own file.
    """
    tasks: list[Task] = []
    seen: Counter[str] = Counter()
    for path in paths or [BUNDLED]:
        if path.suffix.lower() in _SENTENCE_FILES:
            found = list(_sentences(path, home, homes_folder or path.parent))
        else:
            found = [_scenario(path, home)]
        for task in found:
            seen[task.id] += 1
            count = seen[task.id]
            tasks.append(task if count == 1 else replace(task, id=f"{task.id}-{count}"))
    return tasks


def digest(*parts: object) -> str:
    text = json.dumps(parts, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _home_data(home: homes.Home | None) -> str:
    return repr(home.document.data) if home else ""


def _sentences(path: Path, home: Path | None, folder: Path) -> Iterator[Task]:
    labelled = cases.load(path)
    grouped = groups.by_home(labelled, folder, home, "`velahome eval`")
    home_of = {case.place: group.home for group in grouped for case in group.cases}
    for case in labelled:
        yield _sentence(case, home_of[case.place])


def _sentence(case: Case, home: homes.Home | None) -> Task:
    if home_labels := case.home_labels:
        question = digest(
            case.text, home_labels.home, home_labels.here, [*home_labels.setup.items()]
        )
        expected, free = compact(home_labels.expect), sorted(home_labels.may)
    else:
        changes = {".".join(device): fields for device, fields in case.changes.items()}
        question, free = digest(case.text), []
        expected = compact({"read": case.room or "all"} if case.kind == "query" else changes)
    whole = digest(question, expected, free, _home_data(home))
    return Task(question, case.place, case.text, case.lang, case.split, expected, whole, home, case)


def _scenario(path: Path, home: Path | None) -> Task:
    scenario = loader.load(path, home)
    if scenario.program:
        raise InputError(
            f"{path} names a `program`, and `velahome eval` needs velahome's own firmware",
            "Play it with `velahome run`.",
        )
    if step := scenario.connecting_step:
        raise InputError(
            f"{path}:{step.line}: this step chooses a server, which `velahome eval` does itself",
            "Take the step out, or play the scenario with `velahome run`.",
        )
    if scenario.home:
        scenario.home.refuse_real_devices("`velahome eval`")
    questions = [step.send for step in scenario.steps if is_question(step.send)]
    languages = {"zh" if _CHINESE.search(text) else "en" for text in questions} or {"en"}
    lang = languages.pop() if len(languages) == 1 else "mixed"
    steps = [
        [repr(value) for key, value in vars(step).items() if value and key != "line"]
        for step in scenario.steps
    ]
    skill_texts = [skill.text for skill in scenario.skills]
    whole = digest(steps, _home_data(scenario.home), skill_texts, scenario.start, scenario.zone)
    return Task(
        scenario.name, str(path), scenario.title, lang, None, "", whole, scenario.home, scenario
    )
