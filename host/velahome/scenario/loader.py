"""Loads a scenario file, and checks it against its schema."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from velahome import documents, homes
from velahome.console.commands import CONNECTING, name_of, protect_key_in, wakes_model
from velahome.console.driver import checked_line
from velahome.console.reader import is_question
from velahome.errors import InputError, LineRefused
from velahome.scenario import calendar
from velahome.scenario.asking import expects_fallback
from velahome.scenario.checks import AWAITABLE
from velahome.scenario.matching import Keys, ends_of, ranges_in
from velahome.scenario.program import Program, checked_step, program_of, refuse_own_checks
from velahome.skills import Skill, load_all
from velahome.values import Json

_START_FORM = "Write it as `start: 2027-03-13 22:00`, and give the zone as `timezone`."
_AT_FORM = "Write it as `07:00`, `Monday 07:00` or `2027-03-15 07:00`."


@dataclass(frozen=True)
class Step:
    send: str  # for a step that only moves the clock or waits, its heading
    expect: Json
    line: int
    timeout: float | None = None
    wait: float | None = None  # seconds for which the expectation may take to come true
    at: str = ""  # the time that the step moves on to
    only_waits: bool = False

    @property
    def command(self) -> str:
        """A step that only waits reads the clock, which gives it a place in the log."""
        return "clock" if self.only_waits else self.send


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
    start: datetime | None = None  # a local time
    timezone: ZoneInfo | None = None  # as the scenario names it
    program: Program | None = None  # one with none of our commands, and so with no audit

    @property
    def zone(self) -> ZoneInfo | None:
        """The home's time zone, or else the scenario's own."""
        location = self.home.document.data.get("location") if self.home else None
        return calendar.zone_named(location["timezone"]) if location else self.timezone

    def title_in(self, language: str) -> str:
        return self.title_zh if language == "zh" and self.title_zh else self.title

    @property
    def needs_model(self) -> bool:
        """Whether it asks a model, other than one that it sets up itself."""
        if self.program:
            return any(self.program.asks_model(step.send) for step in self.steps)
        for step in self.steps:
            if step.send.lower().startswith("set_llm "):
                return False
            if name_of(step.send) == "ask" and not expects_fallback(step.expect):
                return True
        return False

    @property
    def may_use_model(self) -> bool:
        """Whether it has `say`, or a timer or rule that asks. These also work without a model."""
        if self.program:
            return False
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
    scenario = replace(scenario, home=homes.load(home) if home else None, skills=skills)
    if scenario.home and scenario.timezone and scenario.zone not in (None, scenario.timezone):
        raise scenario.home.document.error(
            ("location", "timezone"),
            f"this home is in {scenario.zone}, and {path} gives the time zone {scenario.timezone}",
            "Leave `timezone` out of the scenario, which then uses the home's.",
        )
    return scenario


def parse(path: Path, name: str = "") -> Scenario:
    """Opens no other file. `name` is the file's own unless it is given."""
    steps, program = Steps(), None
    for document in documents.parts(path, "scenario", "steps"):
        if steps and program != program_of(document):
            raise document.error(["program"], "`program` comes too late", "Put it above the steps.")
        program = program_of(document)
        for index in range(len(document.data["steps"])):
            steps.append(_step(document, index, program))
    name = name or re.sub(r"[^\w-]+", "_", path.name.split(".")[0])[:60] or "scenario"
    title, log = document.data.get("title", name), document.data.get("log", f"{name}.log")
    cassette, home = (
        path.parent / document.data[key] if key in document.data else None
        for key in ("cassette", "home")
    )
    scenario = replace(
        Scenario(path, document.text, name, title, log, steps, cassette, home),
        title_zh=document.data.get("title_zh", ""),
        skill_files=tuple(path.parent / file for file in document.data.get("skills", ())),
        start=_start(document),
        timezone=_timezone(document),
        program=program,
    )
    _check_clock_is_set(scenario)
    return scenario


def _time(document: documents.Document, keys: Keys, text: str) -> tuple[date | int | None, time]:
    try:
        return calendar.read_time(text)
    except ValueError as error:
        remedy = _START_FORM if keys == ("start",) else _AT_FORM
        raise document.error(keys, f"{text!r} is not a time: {error}", remedy) from None


def _start(document: documents.Document) -> datetime | None:
    if "start" not in document.data:
        return None
    day, clock = _time(document, ("start",), document.data["start"])
    if not isinstance(day, date):
        raise document.error(("start",), "`start` has no date", _START_FORM)
    return datetime.combine(day, clock)


def _timezone(document: documents.Document) -> ZoneInfo | None:
    if (name := document.data.get("timezone")) is None:
        return None
    if not (zone := calendar.zone_named(name)):
        remedy = "Give its IANA name, such as Asia/Shanghai or America/New_York."
        raise document.error(("timezone",), f"there is no time zone {name!r}", remedy)
    return zone


def _check_clock_is_set(scenario: Scenario) -> None:
    for step in () if scenario.start else scenario.steps:
        if name_of(step.send) == "clock_set":
            return
        if step.at:
            raise InputError(
                f"{scenario.path}:{step.line}: `at` needs a clock, and none is set by then",
                "Give the scenario a start, such as `start: 2027-03-13 22:00`.",
            )


def _step(document: documents.Document, index: int, program: Program | None) -> Step:
    given, keys = document.data["steps"][index], ("steps", index)
    expect, wait = given.get("expect", {}), given.get("wait")
    _check_ranges(document, (*keys, "expect"), expect)
    if program:
        line = checked_step(document, index, program)
        return Step(line, expect, document.line(keys), given.get("timeout"))
    refuse_own_checks(document, index)
    if wait is not None and not (wait > 0 and expect.keys() & set(AWAITABLE)):
        remedy = "Give `wait` in seconds, and expect calls, state or transition."
        raise document.error((*keys, "wait"), "this step has nothing to wait for", remedy)
    step = Step("", expect, document.line(keys), given.get("timeout"), wait)
    if "at" in given and "send" in given:
        cause = "a step cannot have both `at` and `send`"
        raise document.error((*keys, "at"), cause, "Make two steps of it, with `at` first.")
    if "at" in given:
        _time(document, (*keys, "at"), given["at"])
        at = " ".join(given["at"].split())
        return replace(step, send=f"at {at}", at=at)
    if "send" in given:
        return replace(step, send=_command(document, keys, given["send"], expect))
    return replace(step, send=f"wait up to {wait:g} s", only_waits=True)


def _command(document: documents.Document, keys: Keys, text: str, expect: Json) -> str:
    try:
        line = checked_line(text)
    except LineRefused as error:
        raise document.error(keys, error.cause, error.remedy) from None
    if line.lower().split()[0] == "quit":
        raise document.error(keys, "a scenario cannot send quit", "The guest is ended for you.")
    if is_question(line) and ("text" in expect or not expect.keys() - {"json"}):
        raise document.error(
            keys,
            f"{'an `ask`' if name_of(line) == 'ask' else 'a `say`'} step cannot pass on what "
            "the model says",
            "Add `calls`, `state`, `transition`, `only` or `unchanged` to `expect`, and remove "
            "`text`. `json` alone is not enough, because a model may answer this line.",
        )
    return line


def _check_ranges(document: documents.Document, keys: Keys, expect: Json) -> None:
    transitions = {path: ends_of(ends) for path, ends in expect.get("transition", {}).items()}
    for place, bounds in ranges_in({**expect, "transition": transitions}, keys):
        low, high = bounds.get("min", -math.inf), bounds.get("max", math.inf)
        if not low <= high:
            cause = f"no number is in this range: min is {low}, and max is {high}"
            raise document.error(place, cause, "Give a min that is not above the max.")
