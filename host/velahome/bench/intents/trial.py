"""Gives each sentence to a responder, in a home that is prepared for it."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from velahome.bench.intents.cases import Case
from velahome.bench.intents.home_labels import HomeLabels
from velahome.bench.intents.judge import Effect, Verdict, judge
from velahome.errors import EnvironmentFailure
from velahome.records import Layout
from velahome.session import Session
from velahome.values import Json

POWERS = ("on", "off")
GIVE_UP_AFTER = 5  # unanswered sentences in a row

# Away from every limit and preset, so that a change in either direction shows.
_LEVELS: dict[str, Json] = {
    "smart_light_control": {"brightness": 40, "color_temp_k": 3500},
    "smart_ac_control": {"mode": "auto", "target_temp_c": 23, "fan_speed": "auto"},
}


@dataclass(frozen=True)
class Response:
    said: str  # the responder's own words, which prove nothing
    answered: bool = True


Responder = Callable[[Session, Case], Response]


@dataclass(frozen=True)
class SentenceResult:
    case: Case
    verdict: Verdict
    said: str
    audit: list[Json] = field(default_factory=list)  # the entries that the sentence added


def call_line(tool: str, arguments: Json) -> str:
    return f"tool_call {tool} {json.dumps(arguments)}"


def _arrange(session: Session, case: Case, *lines: str) -> None:
    for line in lines:
        if refusal := session.send(line).refusal:
            raise EnvironmentFailure(
                f"{case.place}: the home could not be set up: {line}: {refusal}"
            )


def _answer_held_actions(session: Session, home_labels: HomeLabels) -> None:
    """The owner approves a held action only if they asked for a change."""
    for item in session.automations():
        if item.type == "pending":
            session.send(f"{'confirm' if home_labels.expect else 'reject'} {item.id}")


def _attempt(session: Session, responder: Responder, case: Case) -> SentenceResult:
    before = session.snapshot()
    heard = responder(session, case)
    if case.home_labels:
        _answer_held_actions(session, case.home_labels)
    effect = Effect(before.rooms, session.state(), session.audit(before.last_seq).entries)
    verdict = judge(case, effect)
    if not heard.answered and verdict is not Verdict.WRONG_CHANGE:
        verdict = Verdict.UNANSWERED
    return SentenceResult(case, verdict, heard.said, effect.audit)


def _attempt_with_power(
    session: Session, responder: Responder, case: Case, power: str
) -> SentenceResult:
    calls = (
        call_line(tool, {"room": "all", "power": power, **levels})
        for tool, levels in _LEVELS.items()
    )
    _arrange(session, case, "home_reset", *calls)
    return _attempt(session, responder, case)


def _attempt_in_home_labels(
    session: Session, responder: Responder, case: Case, home_labels: HomeLabels, layout: Layout
) -> SentenceResult:
    here = f"here {home_labels.here or 'none'}"
    _arrange(session, case, "home_reset", here, *home_labels.setup_lines(layout))
    result = _attempt(session, responder, case)
    _arrange(session, case, "here none")
    return result


def run(session: Session, responder: Responder, cases: Sequence[Case]) -> Iterator[SentenceResult]:
    """One result for each sentence.

    A sentence with no HomeLabels is tried with everything on and with everything off,
    and the worse result counts.
    """
    order, silent = list(Verdict), 0
    layout = session.layout() if any(case.home_labels for case in cases) else None
    for case in cases:
        if case.home_labels and layout:
            attempts = [_attempt_in_home_labels(session, responder, case, case.home_labels, layout)]
        else:
            attempts = [_attempt_with_power(session, responder, case, power) for power in POWERS]
        result = max(attempts, key=lambda attempt: order.index(attempt.verdict))
        silent = silent + 1 if result.verdict is Verdict.UNANSWERED else 0
        if silent == GIVE_UP_AFTER:
            raise EnvironmentFailure(
                f"{case.place}: {silent} sentences in a row got no answer: {result.said}",
                'Try the same options on one sentence: velahome exec "ask hello".',
            )
        yield result
