"""The findings on a run that failed: a step's check did not hold, or the run stopped early."""

from pathlib import Path

from velahome.evidence.results import EarlyStop, Finding
from velahome.scenario.loader import Scenario
from velahome.scenario.runner import StepResult
from velahome.values import Json


def of_step(scenario: Scenario, number: int, result: StepResult, log: Path) -> list[Finding]:
    place = _place(scenario, number)
    messages = (f"step {number} failed its check, at {place}: {each}" for each in result.failures)
    return [Finding(log, result.seen.reply.line, text, kind="check") for text in messages]


def early_stop_of(scenario: Scenario, steps_ended: int, booted: bool, stopped: Json) -> EarlyStop:
    """Only the reason and the cause are taken from the end event."""
    left = len(scenario.steps) - steps_ended
    if booted and left:
        return EarlyStop(stopped["reason"], stopped["cause"], steps_ended + 1, left - 1)
    return EarlyStop(stopped["reason"], stopped["cause"], None, left)


def of_early_stop(scenario: Scenario, stop: EarlyStop, log: Path, line: int) -> Finding:
    cause = stop.cause.partition("\n")[0]
    if stop.step:
        message = f"the run stopped in step {stop.step}, at {_place(scenario, stop.step)}: {cause}"
    elif stop.reason == "skipped":
        message = f"this scenario never ran: {cause}"
    elif stop.skipped:
        message = f"the run stopped before its first step: {cause}"
    else:
        message = f"the run stopped after its last step: {cause}"
    return Finding(log, line, message, kind="stop")


def _place(scenario: Scenario, number: int) -> str:
    return f"{scenario.path.name}:{scenario.steps[number - 1].line}"
