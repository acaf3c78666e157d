"""Plays a bundle's scenario again, with its home, skills and cassette, and compares the runs."""

from collections.abc import Generator, Iterator
from contextlib import closing

from velahome.bridge import ModelOptions
from velahome.evidence.checking.claims import is_expiry
from velahome.evidence.format import files, layout
from velahome.evidence.results import CheckedBundle, Finding
from velahome.models import Models, connect, play_program
from velahome.programs.checks import ProgramObservation
from velahome.scenario import runner
from velahome.scenario.checks import flatten
from velahome.scenario.loader import Scenario
from velahome.scenario.matching import contains
from velahome.scenario.runner import StepResult
from velahome.session import Session
from velahome.targets import Target
from velahome.values import Json, compact

_CALL = ("origin", "tool", "input", "room", "device", "before", "after", "via", "outcome")


def _calls(result: StepResult) -> list[Json]:
    """Without lapses, which are no calls, and which earlier firmware does not audit.

    How far `at` moves the clock depends on how long the run has taken, so that is left out too.
    """
    if isinstance(result.seen, ProgramObservation):
        return [{"tool": call.tool, "input": call.input} for call in result.seen.calls]
    moves = ("clock_advance", "clock_set") if result.step.at else ()
    entries = result.seen.audit.entries
    calls = (entry for entry in entries if not is_expiry(entry) and entry.get("tool") not in moves)
    return [{key: entry[key] for key in _CALL if key in entry} for entry in calls]


def _difference(then: StepResult, now: StepResult) -> str | None:
    """In calls and state. Prose is no proof, and a later firmware may add fields."""
    if not contains(_calls(now), _calls(then)):
        return f"the calls were {compact(_calls(then))}, and are now {compact(_calls(now))}"
    state = flatten(now.seen.after)
    for path, value in flatten(then.seen.after).items():
        if state.get(path) != value:
            return f"{path} was {value}, and is now {state.get(path)}"
    return None


def firmware_note(checked: CheckedBundle, target: Target) -> str | None:
    """What to say, unless the rerun is on the very firmware that was recorded."""
    recorded = checked.facts.firmware_sha256 if checked.facts else None
    if not (recorded and target.firmware):
        return "whether the rerun is on the firmware that was recorded is unknown"
    used = files.binary_digest(target.firmware)
    if used == recorded:
        return None
    return f"rerun on other firmware ({used[:12]}) than was recorded ({recorded[:12]})"


def obstacle(checked: CheckedBundle, target: Target) -> Finding | None:
    """Why this bundle must not or cannot be rerun on that target."""
    scenario = checked.scenario
    assert scenario
    if scenario.home and scenario.home.has_real_devices:
        return Finding(scenario.home.document.path, 1, "not rerun: it would switch real devices")
    if step := scenario.connecting_step:
        why = "not rerun: it would connect the guest to an address of the bundle's choosing"
        return Finding(scenario.path, step.line, why)
    if scenario.needs_model and not (checked.path / layout.CASSETTE).is_file():
        return Finding(scenario.path, 1, "not rerun: it asks a model, and there is no cassette")
    if scenario.program and not target.options.names_own_firmware:
        why = "not rerun: name its program with --workspace, --image or --serial"
        return Finding(scenario.path, 1, why)
    return None


def rerun(checked: CheckedBundle, target: Target) -> Iterator[Finding]:
    """`checked` must have verified, with all its steps kept."""
    if refusal := obstacle(checked, target):
        yield refusal
        return
    scenario = checked.scenario
    assert scenario
    with closing(_play(scenario, checked, target)) as results:
        for then, now in zip(checked.steps, results, strict=True):
            failure = str(now.failures[0]) if now.failures else None
            if problem := _difference(then.result, now) or failure:
                place = checked.path / scenario.log, then.result.seen.reply.line
                yield Finding(*place, f"the rerun of {now.step.send!r} differs: {problem}")
                return


def _play(
    scenario: Scenario, checked: CheckedBundle, target: Target
) -> Generator[StepResult, None, None]:
    with Models(ModelOptions(replay=scenario.cassette), target) as models:
        if scenario.program:
            yield from play_program(scenario, models, target)
            return
        with Session(target, home=scenario.home, scratch=True, skills=checked.skills) as session:
            connect(session, models.for_scenario(scenario))
            yield from runner.play(scenario, session)
