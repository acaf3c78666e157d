"""Checks the model's exchanges in one step against the console and the audit."""

import re
from collections.abc import Iterator
from itertools import pairwise

from velahome.bridge import Exchange, messages
from velahome.console.reader import INTERRUPTION, is_question
from velahome.evidence.checking.claims import (
    comes_from,
    excerpt,
    is_approved,
    is_late,
    normalized,
    records,
    unsupported,
)
from velahome.scenario.asking import STOPPED, agent_failure, fallback
from velahome.scenario.checks import Observation
from velahome.values import Json

_CUT_MARK = " [cut short]"  # the firmware adds it where the model reached its length limit
_CALLS_READ = 128  # of one reply. Neither agent runs so many, however many the model asks for.
_UNASKED = re.compile(f"({INTERRUPTION.pattern}).*")


def model_entries(seen: Observation) -> list[Json]:
    """Without held calls that run only now: those are held against their approval."""
    entries = (entry for entry in seen.audit.entries if not is_late(entry))
    return [entry for entry in entries if entry.get("origin") == "model" and not is_approved(entry)]


def size(exchanges: list[Exchange]) -> int:
    """How many calls the model made."""
    return sum(len(_calls(exchange)) for exchange in exchanges)


def check(seen: Observation, exchanges: list[Exchange], upstream: bool) -> Iterator[str]:
    """openvela's agent (`upstream`) drops calls, has tools of its own, and may ask unprompted."""
    asked = [call for exchange in exchanges for call in _calls(exchange)]
    audited = model_entries(seen)
    for entry in audited:
        if not any(comes_from(entry, call["name"], call["arguments"]) for call in asked):
            yield f"the audit holds a call that the model never made: {excerpt(entry)}"
    question = normalized(seen.reply.command[4:]) if is_question(seen.reply.command) else None
    turns = [(exchange, *messages.turn(exchange.request)) for exchange in exchanges]
    own = [(exchange, rounds) for exchange, user, rounds in turns if normalized(user) == question]
    woken = {normalized(str(notice.get("request"))) for notice in _notices(seen, "wake")}
    if not upstream and any(normalized(user) not in {question, *woken} for _, user, _ in turns):
        yield "the model was asked something else than the console shows"
    for (exchange, _), (_, rounds) in pairwise(own):
        yield from _results(seen, _calls(exchange), rounds[-1] if rounds else [])
    yield from _woken_turns(seen, exchanges)
    if not _answered(seen) or (upstream and seen.reply.command.startswith("ask /")):
        return
    if not exchanges:
        yield "the agent answered, and no model was asked"
    elif not upstream:
        message, answer = _message(exchanges[-1]), seen.reply.answer or ""
        content = messages.text(message.get("content"))
        shown = (answer, _UNASKED.sub("", answer), answer.removesuffix(_CUT_MARK))
        if not {normalized(content), normalized(_spoken(message))} & {*map(normalized, shown)}:
            yield "the agent's answer is not the one that the model gave"
        for call in asked:
            if not any(_records(entry, call) for entry in audited):
                yield f"the audit lacks a call that the model made: {excerpt(call)}"


def _notices(seen: Observation, event: str) -> list[Json]:
    return [item for item in seen.reply.json if item.get("event") == event]


def _woken_turns(seen: Observation, exchanges: list[Exchange]) -> Iterator[str]:
    """The answers in notices must be the model's, and its calls there must be audited."""
    said = {normalized(_spoken(_message(exchange))) for exchange in exchanges}
    for notice in _notices(seen, "wake answer"):
        if normalized(str(notice.get("text"))) not in said:
            yield f"a notice holds an answer that the model never gave: {excerpt(notice)}"
    for notice in _notices(seen, "wake call"):
        call = notice.get("tool"), notice.get("input")
        if not any(records(entry, *call) for entry in model_entries(seen)):
            yield f"the audit lacks a call that a notice shows: {excerpt(notice)}"


def _spoken(message: Json) -> str:
    content = messages.text(message.get("content"))
    return messages.text(message.get("refusal")) or messages.without_thinking(content)


def _results(seen: Observation, asked: list[Json], answered: list[Json]) -> Iterator[str]:
    """A success that the model was told of must be in the audit, as the model's own call."""
    for call in answered[: len(asked)]:
        result = messages.mapping(messages.parsed(call.get("result")))
        own = [entry.get("outcome") for entry in model_entries(seen) if _records(entry, call)]
        if problem := unsupported(result, seen):
            yield f"in what the model was told, {problem}"
        elif result.get("ok") is True and "tool" in result and not own:
            yield f"the model was told of a call that the audit lacks: {excerpt(call)}"
        elif result.get("ok") is True and own and all(each in STOPPED for each in own):
            yield f"the model was told of a success, and the call was {own[0]}: {excerpt(call)}"


def _answered(seen: Observation) -> bool:
    """Whether the console shows a conversation with the model that came to its end."""
    reply = seen.reply
    reached_model = is_question(reply.command) and not (reply.stayed_offline or fallback(reply))
    return reached_model and not agent_failure(reply)


def _message(exchange: Exchange) -> Json:
    return messages.answer(exchange.response) if exchange.status == 200 else {}


def _calls(exchange: Exchange) -> list[Json]:
    calls = messages.mappings(_message(exchange).get("tool_calls"))
    return list(map(messages.function, calls[:_CALLS_READ]))


def _records(entry: Json, call: Json) -> bool:
    return records(entry, call["name"], call["arguments"])
