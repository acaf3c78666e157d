"""One step as the report shows it: sentence, model, tool, before and after."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal

from velahome.bridge import Call, Exchange, tool_calls
from velahome.bridge.messages import answer, mapping, text
from velahome.console.reader import is_question
from velahome.console.reply import Reply
from velahome.evidence.results import CheckedStep
from velahome.programs.checks import ProgramObservation
from velahome.scenario.asking import STOPPED, fallback, is_firmwares_answer
from velahome.scenario.checks import Failure, Observation
from velahome.values import Json, plain

Route = Literal["asked", "fallback", "offline", "direct"]  # how a line was understood

_CAUSES = {"p": "approval", "s": "scene", "t": "timer", "r": "rule"}  # by an id's letter


@dataclass(frozen=True)
class Round:
    """One exchange with the model. `error` is None if it answered."""

    calls: list[Call]
    words: str
    status: int
    error: str | None
    seconds: float


@dataclass(frozen=True)
class AuditedCall:
    tool: Any
    input: Any
    origin: Any
    outcomes: list[str]  # each once, of all the devices that it addressed
    via: str  # the plan, or the id of what it ran for; else empty
    undone: list[tuple[Any, Any]]  # the rooms and devices put back because it failed

    @property
    def cause(self) -> str | None:
        return "plan" if self.via == "plan" else _CAUSES.get(self.via[:1])


@dataclass(frozen=True)
class StoppedWrite:
    """A write that the policy denied, or held as `pending`."""

    room: Any
    device: Any
    reason: str
    rule: str
    pending: Any


@dataclass(frozen=True)
class StepView:
    number: int
    passed_with_refusal: bool
    seen: Observation
    failures: list[Failure]
    sentence: str | None  # None for a command that is not one
    route: Route
    rounds: list[Round]
    calls: list[AuditedCall]
    stops: list[StoppedWrite]
    clamped: list[tuple[Any, str, Any]]  # a tool, its argument, and the value that was asked for
    reply: str | None
    seconds: float

    @property
    def is_audited(self) -> bool:
        return not isinstance(self.seen, ProgramObservation)

    @property
    def model_replied(self) -> bool:
        """Whether the reply is the model's, and not the firmware's own."""
        return self.route == "asked" and not is_firmwares_answer(self.seen.reply)

    @property
    def wakes(self) -> list[tuple[str, str]]:
        """The id and the request of each timer or rule that woke the model, listed once."""
        notices = (item for item in self.seen.reply.json if item.get("event") == "wake")
        sent = ((plain(notice.get("id")), plain(notice.get("request"))) for notice in notices)
        return list(dict.fromkeys(sent))

    @property
    def was_held(self) -> bool:
        return any("held" in call.outcomes for call in self.calls)

    @property
    def model_was_stopped(self) -> bool:
        own = (call for call in self.calls if call.origin == "model")
        return any(outcome in STOPPED for call in own for outcome in call.outcomes)

    @property
    def model_seconds(self) -> float:
        return min(self.seconds, sum(each.seconds for each in self.rounds))


def step_views(steps: list[CheckedStep]) -> list[StepView]:
    return [step_view(step, place) for place, step in enumerate(steps, 1)]


def step_view(step: CheckedStep, place: int = 1) -> StepView:
    seen, reply = step.result.seen, step.result.seen.reply
    verb, _, rest = reply.command.partition(" ")
    route: Route
    if is_question(reply.command) and not reply.stayed_offline:
        sentence, route = rest, "fallback" if fallback(reply) else "asked"
    elif verb.lower() in ("smarthome_nl", "say"):
        sentence, route = rest, "offline"
    else:
        sentence, route = None, "direct"
    by_call = groupby(seen.audit.entries, lambda entry: entry.get("call"))
    return StepView(
        number=step.number or place,
        passed_with_refusal=step.result.passed_with_refusal,
        seen=seen,
        failures=step.result.failures,
        sentence=sentence,
        route=route,
        rounds=[_round(exchange) for exchange in step.exchanges],
        calls=[_call(list(entries)) for _, entries in by_call],
        stops=_stops(reply),
        clamped=[
            (item.get("tool"), argument, asked)
            for item in reply.json
            for argument, asked in mapping(item.get("clamped")).items()
        ],
        reply=_words(reply),
        seconds=step.seconds,
    )


def _round(exchange: Exchange) -> Round:
    response, status = exchange.response, exchange.status
    words = text(answer(response).get("content"))
    error = None if status == 200 else text(mapping(response.get("error")).get("message"))
    return Round(tool_calls(response), words, status, error, exchange.seconds)


def _call(entries: list[Json]) -> AuditedCall:
    outcomes = dict.fromkeys(plain(entry.get("outcome")) for entry in entries)
    first = entries[0]
    return AuditedCall(
        first.get("tool"),
        first.get("input"),
        first.get("origin"),
        [outcome for outcome in outcomes if outcome != "undone"],
        plain(first.get("via", "")),
        [(e.get("room"), e.get("device")) for e in entries if e.get("outcome") == "undone"],
    )


def _stops(reply: Reply) -> list[StoppedWrite]:
    stops = []
    for result in (mapping(item.get("result")) or item for item in reply.json):
        if result.get("ok") is False and {"room", "device", "reason"} <= result.keys():
            reason, _, rule = plain(result["reason"]).partition(": ")
            stops.append(
                StoppedWrite(result["room"], result["device"], reason, rule, result.get("pending"))
            )
    return stops


def _words(reply: Reply) -> str | None:
    """What the user was told in words."""
    if reply.answer is not None:
        return reply.answer
    told = (
        item.get("detail", item.get("message"))
        for item in reply.json
        if item.get("stage") == "result_feedback" or item.get("ok") is False
    )
    return "\n".join(plain(words) for words in told if words) or None
