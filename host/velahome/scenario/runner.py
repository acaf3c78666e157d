"""Plays a scenario to a guest: send, read the audit, read the state, check."""

from collections.abc import Iterator
from dataclasses import dataclass

from velahome.console.guest import Guest
from velahome.scenario.asking import STOPPED
from velahome.scenario.checks import Failure, Observation, check
from velahome.scenario.model import Scenario, Step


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
    before = guest.snapshot()
    drifting = _readings_of_drivers(scenario, guest)
    for step in scenario.steps:
        reply = guest.send(step.send, step.timeout)
        audit, after = guest.audit(before.last_seq), guest.snapshot()
        if after.last_seq > audit.last_seq:  # a timer fired between the two
            audit, after = guest.audit(before.last_seq), guest.snapshot()
        seen = Observation(reply, audit, before.rooms, after.rooms, drifting)
        yield StepResult(step, seen, check(step.expect, seen))
        before = after


def _readings_of_drivers(scenario: Scenario, guest: Guest) -> frozenset[str]:
    real = scenario.home.real_devices if scenario.home else {}
    paths = {path for path, device in real.items() if device.driver}
    if not paths:
        return frozenset()
    return frozenset(
        f"{device.path}.{field.id}"
        for device in guest.layout().devices
        if device.path in paths
        for field in device.fields.values()
        if field.read_only
    )


def explain(scenario: Scenario, result: StepResult) -> str:
    """A failed step in plain text, with its file and line."""
    place = f"{scenario.path}:{result.step.line}: {result.step.send}"
    return "\n".join([place, *map(str, result.failures)])
