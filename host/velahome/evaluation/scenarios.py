"""Gives a scenario's requests to a candidate, and combines its steps into one verdict."""

import difflib
from collections.abc import Sequence
from dataclasses import replace

from velahome.bench.intents.judge import Verdict
from velahome.console.commands import name_of
from velahome.console.reader import is_question
from velahome.errors import InputError
from velahome.evaluation.candidates import Mode
from velahome.scenario import asking
from velahome.scenario.checks import audited_changes
from velahome.scenario.loader import Scenario, Step
from velahome.scenario.runner import StepResult
from velahome.session import Session
from velahome.targets import Target
from velahome.values import Json, listed

COMMANDS = {"offline": "smarthome_nl", "say": "say", "ask": "ask"}


def check_devices(scenario: Scenario, target: Target) -> None:
    """Refuses a misspelt device, which would make a right change count as a wrong one."""
    if any(name_of(step.send) == "home_define" for step in scenario.steps):
        return  # its devices are known only as it is played
    with Session(target, home=scenario.home, scratch=True) as session:
        known = [device.path for device in session.layout().devices]
    for step in scenario.steps:
        fields = [*step.expect.get("state", ()), *step.expect.get("transition", ())]
        owners = [path.rpartition(".")[0] for path in fields if path.count(".") == 2]
        for name in (*listed(step.expect.get("only")), *owners):
            if name not in known:
                nearest = difflib.get_close_matches(name, known, cutoff=0)
                raise InputError(
                    f"{scenario.path}:{step.line}: the home has no device {name!r}",
                    f"Correct the name. The most similar ones are: {', '.join(nearest)}.",
                )


def adapted(scenario: Scenario, mode: Mode) -> Scenario:
    """A model plays it as it is written. Other candidates get its questions in their own way."""
    if mode == "ask":
        return scenario
    return replace(scenario, steps=[_adapted_step(step, mode) for step in scenario.steps])


def _adapted_step(step: Step, mode: Mode) -> Step:
    if not is_question(step.send) or name_of(step.send) == mode:
        return step
    # Another command prints other lines, and its calls have another origin.
    expect = {key: value for key, value in step.expect.items() if key != "json"}
    if "calls" in expect:
        expect["calls"] = [
            {key: value for key, value in call.items() if key != "origin"}
            for call in listed(expect["calls"])
        ]
    sentence = step.send.strip().partition(" ")[2]
    return replace(step, send=f"{COMMANDS[mode]} {sentence}", expect=expect)


def verdict(steps: Sequence[StepResult]) -> Verdict:
    """Right if every step holds, as in `velahome run`."""
    failed = [step for step in steps if step.failures]
    if any(map(_changed_wrongly, failed)):
        return Verdict.WRONG_CHANGE
    if any(map(_is_unanswered, failed)):
        return Verdict.UNANSWERED
    return Verdict.MISSED if failed else Verdict.RIGHT


def _is_unanswered(step: StepResult) -> bool:
    reply = step.seen.reply
    went_to_model = is_question(reply.command) and not reply.stayed_offline
    return went_to_model and asking.problem({}, reply, []) is not None


def _changed_wrongly(step: StepResult) -> bool:
    """Whether a device changed that the step does not name, or a field went to the wrong value."""
    expect = step.step.expect
    is_sentence = name_of(step.step.send) in COMMANDS.values()
    if not (is_sentence or expect.keys() & {"only", "unchanged"}):
        return False
    named = _named_devices(expect)
    return any(
        change.device not in named
        or any(failure.what.endswith(f" of {change.path}") for failure in step.failures)
        for change in audited_changes(step.seen.audit)
    )


def _named_devices(expect: Json) -> set[str]:
    if expect.keys() & {"only", "unchanged"}:
        return set(listed(expect.get("only")))
    fields = [*expect.get("state", ()), *expect.get("transition", ())]
    called = {f"{call.get('room')}.{call.get('device')}" for call in listed(expect.get("calls"))}
    return called | {path.rpartition(".")[0] for path in fields}
