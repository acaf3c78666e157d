"""A scenario file, loaded."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from velahome import documents, homes
from velahome.console.commands import CONNECTING, name_of, protect_key_in, wakes_model
from velahome.console.driver import checked_line
from velahome.console.reader import is_question
from velahome.errors import LineRefused
from velahome.scenario.asking import expects_fallback
from velahome.scenario.matching import Keys, ends_of, ranges_in
from velahome.skills import Skill, load_all
from velahome.values import Json


@dataclass(frozen=True)
class Step:
    send: str
    expect: Json
    line: int
    timeout: float | None = None


class Steps(Sequence[Step]):
    """Kept as JSON, which takes a fraction of the memory that objects would."""

    def __init__(self) -> None:
        self._packed: list[str] = []

    def append(self, step: Step) -> None:
        self._packed.append(json.dumps([*vars(step).values()], separators=(",", ":")))

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        return Step(*json.loads(self._packed[index]))


@dataclass(frozen=True)
class Scenario:
    path: Path
    text: str
    name: str  # fit for a file name
    title: str
    log: str
    steps: Sequence[Step]
    cassette: Path | None  # what answers `ask` unless the command line names a model
    home_file: Path | None = None  # as the scenario names it
    home: homes.Home | None = None  # the one that it is played in
    title_zh: str = ""
    skill_files: tuple[Path, ...] = ()  # as the scenario names them
    skills: tuple[Skill, ...] = ()  # those that it is played with

    def title_in(self, language: str) -> str:
        return self.title_zh if language == "zh" and self.title_zh else self.title

    @property
    def needs_model(self) -> bool:
        """Whether it asks a model, other than one that it sets up itself."""
        for step in self.steps:
            if step.send.lower().startswith("set_llm "):
                return False
            if name_of(step.send) == "ask" and not expects_fallback(step.expect):
                return True
        return False

    @property
    def may_use_model(self) -> bool:
        """Whether it has `say`, or a timer or rule that asks. These also work without a model."""
        names = {name_of(step.send) for step in self.steps}
        declared = self.home.document.data.get("automations") if self.home else None
        lines = [*(declared or []), *(step.send for step in self.steps)]
        wakes = any(map(wakes_model, lines))
        return ("say" in names or wakes) and "set_llm" not in names

    @property
    def connecting_step(self) -> Step | None:
        """The first step that would connect the guest to an address of the scenario's choosing."""
        return next((step for step in self.steps if name_of(step.send) in CONNECTING), None)


def load(path: Path, home: Path | None = None, skills: Sequence[Skill] = ()) -> Scenario:
    """With its home and its skills: those that are given, or else those that it names."""
    scenario = parse(path)
    for step in scenario.steps:
        protect_key_in(step.send)
    home = home or scenario.home_file
    skills = tuple(skills) or load_all(scenario.skill_files)
    return replace(scenario, home=homes.load(home) if home else None, skills=skills)


def parse(path: Path, name: str = "") -> Scenario:
    """Opens no other file. `name` is the file's own unless it is given."""
    steps = Steps()
    for document in documents.parts(path, "scenario", "steps"):
        for index in range(len(document.data["steps"])):
            steps.append(_step(document, index))
    name = name or re.sub(r"[^\w-]+", "_", path.name.split(".")[0])[:60] or "scenario"
    title, log = document.data.get("title", name), document.data.get("log", f"{name}.log")
    cassette, home = (
        path.parent / document.data[key] if key in document.data else None
        for key in ("cassette", "home")
    )
    scenario = Scenario(path, document.text, name, title, log, steps, cassette, home)
    skill_files = tuple(path.parent / file for file in document.data.get("skills", ()))
    return replace(scenario, title_zh=document.data.get("title_zh", ""), skill_files=skill_files)


def _step(document: documents.Document, index: int) -> Step:
    step, keys = document.data["steps"][index], ("steps", index)
    try:
        line = checked_line(step["send"])
    except LineRefused as error:
        raise document.error(keys, error.cause, error.remedy) from None
    if line.lower().split()[0] == "quit":
        raise document.error(keys, "a scenario cannot send quit", "The guest is ended for you.")
    expect = step.get("expect", {})
    if is_question(line) and ("text" in expect or not expect.keys() - {"json"}):
        raise document.error(
            keys,
            f"{'an `ask`' if name_of(line) == 'ask' else 'a `say`'} step cannot pass on what "
            "the model says",
            "Expect calls, state, transition, only or unchanged, and no text.",
        )
    _check_ranges(document, (*keys, "expect"), expect)
    return Step(line, expect, document.line(keys), step.get("timeout"))


def _check_ranges(document: documents.Document, keys: Keys, expect: Json) -> None:
    transitions = {path: ends_of(ends) for path, ends in expect.get("transition", {}).items()}
    for place, bounds in ranges_in({**expect, "transition": transitions}, keys):
        low, high = bounds.get("min", -math.inf), bounds.get("max", math.inf)
        if not low <= high:
            cause = f"no number is in this range: min is {low}, and max is {high}"
            raise document.error(place, cause, "Give a min that is not above the max.")
