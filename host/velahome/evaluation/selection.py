"""From the user's options to the tasks and the candidates."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from velahome import documents, skills
from velahome.bridge import ModelOptions
from velahome.bridge.endpoint import resolve
from velahome.errors import InputError
from velahome.evaluation.candidates import OFFLINE, Candidate, Mode, model_name, usual_name
from velahome.evaluation.recordings import recorded_candidates
from velahome.evaluation.tasks import Task, load_tasks
from velahome.scenario.loader import Scenario

T = TypeVar("T")


@dataclass(frozen=True)
class _Model:
    options: ModelOptions
    name: str
    task_ids: frozenset[str] | None = None


@dataclass(frozen=True)
class Selection:
    """The options of `velahome eval` that say what is compared, and on what."""

    paths: Sequence[Path] = ()
    homes_folder: Path | None = None
    split: str | None = None
    limit: int | None = None
    providers: Sequence[str] = ()
    upstreams: Sequence[str] = ()
    models: Sequence[str] = ()
    models_file: Path | None = None
    replays: Sequence[Path] = ()
    max_requests: int | None = None
    skills: Sequence[Path] = ()
    modes: Sequence[Mode] = ()

    def tasks(self, home: Path | None) -> list[Task]:
        tasks = load_tasks(self.paths, home, self.homes_folder)
        chosen = [task for task in tasks if not self.split or task.split == self.split.lower()]
        if not chosen:
            known = ", ".join(sorted({task.split for task in tasks if task.split})) or "none"
            raise InputError(f"no task has the split {self.split!r}", f"The splits are: {known}.")
        return sample_evenly(chosen, self.limit) if self.limit else chosen

    def candidates(self, tasks: Sequence[Task]) -> list[Candidate]:
        """The offline language first, and then each model without skills and with each of them."""
        modes = self.modes or ("offline", "say", "ask")
        folders = [path for path in self.replays if path.is_dir()]
        recorded = [each for folder in folders for each in recorded_candidates(folder)]
        models = self._given_models() or ([] if folders else _own_cassettes(tasks))
        if self.skills and not models:
            raise InputError(
                "--skill needs a model to give it to; a recording keeps the skills that it had",
                "Choose a model with --provider, --upstream or --model.",
            )
        skill_sets = [(), *(skills.load_all([path]) for path in self.skills)]
        made = [
            Candidate(mode, model.options, own, usual_name(mode, model.name, own), model.task_ids)
            for model in models
            for own in skill_sets
            for mode in ("ask", "say")
            # A plain cassette is sure to hold only what `ask` needs.
            if mode == "ask" or self.modes or not model.options.replay
        ]
        chosen = [each for each in (OFFLINE, *recorded, *made) if each.mode in modes]
        if not chosen:
            raise InputError(
                f"there is no model for --mode {modes[0]}",
                "Choose one with --provider, --upstream, --model or --replay.",
            )
        return chosen

    def _given_models(self) -> list[_Model]:
        cassettes = [ModelOptions(replay=path) for path in self.replays if not path.is_dir()]
        models = [_Model(each, model_name(each)) for each in (*self._paired(), *cassettes)]
        models += _read_models(self.models_file) if self.models_file else []
        counts = Counter(model.name for model in models)
        return [
            replace(
                model,
                options=replace(model.options, max_requests=self.max_requests),
                name=model.name if counts[model.name] == 1 else _with_address(model),
            )
            for model in models
        ]

    def _paired(self) -> list[ModelOptions]:
        """An option that is given once holds for every model. Others pair up in their order."""
        given = {"provider": self.providers, "upstream": self.upstreams, "model": self.models}
        count = max(map(len, given.values()))
        for name, values in given.items():
            if 1 < len(values) < count:
                raise InputError(
                    f"--{name} is given {len(values)} times for {count} models",
                    "Give it once for all, or once for each. Or list the models in --models FILE.",
                )
        columns = [
            [*values] if len(values) > 1 else [next(iter(values), None)] * count
            for values in given.values()
        ]
        return [
            ModelOptions(provider, url, model)
            for provider, url, model in zip(*columns, strict=True)
        ]


def sample_evenly(tasks: list[T], count: int) -> list[T]:
    """Tasks at even distances, so that a file that is sorted by language still gives each."""
    count = min(count, len(tasks))
    return [tasks[number * len(tasks) // count] for number in range(count)]


def _with_address(model: _Model) -> str:
    if model.options.replay:
        return f"{model.name} in {model.options.replay.parent}"
    return f"{model.name} at {urlsplit(resolve(model.options).source.upstream).netloc}"


def _read_models(path: Path) -> list[_Model]:
    document = documents.load(path, "eval-models")
    models = []
    for number, item in enumerate(document.data["models"]):
        replay = path.parent / item["replay"] if "replay" in item else None
        options = ModelOptions(
            item.get("provider"), item.get("upstream"), item.get("model"), replay=replay
        )
        try:
            usual = model_name(options)
        except InputError as error:
            raise document.error(["models", number], error.cause, error.remedy) from None
        models.append(_Model(options, item.get("name", usual)))
    return models


def _own_cassettes(tasks: Sequence[Task]) -> list[_Model]:
    """With no model given, a cassette that scenarios name answers those scenarios."""
    users = defaultdict(set)
    for task in tasks:
        if isinstance(task.content, Scenario) and task.content.cassette:
            users[task.content.cassette.resolve()].add(task.id)
    return [
        _Model(ModelOptions(replay=path), path.stem, frozenset(ids)) for path, ids in users.items()
    ]
