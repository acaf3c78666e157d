"""Plays a scenario to a guest: send, read the audit, read the state, check."""

from collections.abc import Iterator
from dataclasses import dataclass

from velahome.console.guest import Guest
from velahome.errors import InputError
from velahome.scenario import calendar
from velahome.scenario.asking import STOPPED
from velahome.scenario.checks import Failure, Observation, check
from velahome.scenario.loader import Scenario, Step
from velahome.scenario.watching import Watcher


@dataclass(frozen=True)
class StepResult:
    step: Step
    seen: Observation
    failures: list[Failure]

    @property
    def passed_with_refusal(self) -> bool:
        """Whether it passed although something that it asked for was refused, denied or held."""
        outcomes = (entry.get("outcome") for entry in self.seen.audit.entries)
        stopped = any(outcome in ("refused", *STOPPED) for outcome in outcomes)
        return not self.failures and (stopped or bool(self.seen.reply.refusal))


def play(scenario: Scenario, guest: Guest) -> Iterator[StepResult]:
    """Yields each step as it ends. A failed step does not stop the later ones."""
    if scenario.program:
        raise InputError(
            f"{scenario.path} names a `program`, and this needs velahome's own firmware",
            "Play it with `velahome run`.",
        )
    zone = scenario.zone
    if scenario.start:
        calendar.begin(guest, scenario.start, zone)
    watcher = Watcher(scenario, guest)
    for step in scenario.steps:
        if step.at:
            reply, failures = calendar.move(guest, step.at, zone, step.timeout)
        else:
            reply, failures = guest.send(step.command, step.timeout), []
        seen = watcher.observe(step, reply)
        yield StepResult(step, seen, failures or check(step.expect, seen, step.wait))


def explain(scenario: Scenario, result: StepResult) -> str:
    """A failed step in plain text, with its file and line."""
    place = f"{scenario.path}:{result.step.line}: {result.step.send}"
    return "\n".join([place, *map(str, result.failures)])
