"""Checks that apply to every `ask` step: the model must have answered, and acted."""

from velahome.console.reply import Reply
from velahome.values import Json, listed

# Outcomes in the audit.
CARRIED_OUT = ("changed", "unchanged", "read", "done")
STOPPED = ("denied", "held")  # by the policy

_PROOFS = {"calls", "state", "transition", "only"}  # the checks that ask for an action

# Upstream's agent reports its failures as if they were answers.
_UPSTREAM_FAILURES = (
    "Sorry, I encountered an error.",
    "请求超时",
    "I can't do that.",
    "系统内存不足",
)


def expects_fallback(expect: Json) -> bool:
    return any(item.get("stage") == "fallback" for item in listed(expect.get("json")))


def expects_no_change(expect: Json) -> bool:
    return "unchanged" in expect or expect.get("only") == []


def fallback(reply: Reply) -> Json | None:
    """The line with which the agent handed the question to the offline language, if it did."""
    return next((item for item in reply.json if item.get("stage") == "fallback"), None)


def agent_failure(reply: Reply) -> str | None:
    """Why the agent gave up. A refusal that follows a tool's selection is only that tool's."""
    for previous, item in zip([{}, *reply.results], reply.results, strict=False):
        if item.get("ok") is False and previous.get("stage") != "tool_selection":
            return f"{item.get('error')}: {item.get('detail', '')}".removesuffix(": ")
    if reply.answer is None:
        return reply.refusal or "no answer"
    return reply.answer if reply.answer.startswith(_UPSTREAM_FAILURES) else None


def is_firmwares_answer(reply: Reply) -> bool:
    """Whether the answer to a question is in the firmware's own words, and not in a model's."""
    return bool(reply.stayed_offline or fallback(reply) or agent_failure(reply))


def problem(expect: Json, reply: Reply, entries: list[Json]) -> tuple[str, str, str] | None:
    """What went wrong, what was expected and what was received; or None."""
    failure = agent_failure(reply)
    if handover := fallback(reply):
        if expects_fallback(expect):
            return None
        cause = "\n".join(filter(None, [str(handover.get("message")), failure]))
        return "the offline language stood in for the model", "the model's answer", cause
    if failure:
        return None if "json" in expect else ("the model failed", "its answer", failure)
    must_act = _PROOFS & set(expect) and not expects_no_change(expect)
    return _inaction(expect, reply, entries) if must_act else None


def _inaction(expect: Json, reply: Reply, entries: list[Json]) -> tuple[str, str, str] | None:
    """A call that did not run counts only where the step expects that very outcome."""
    outcomes = [entry.get("outcome") for entry in entries if entry.get("origin") == "model"]
    if not outcomes:
        return "claimed, not executed", "an audited call by the model", f"only: {reply.answer}"
    named = (call.get("outcome") for call in listed(expect.get("calls")))
    foreseen = [*CARRIED_OUT, "confirmed", *named]  # a real device may confirm a write late
    missed = [outcome for outcome in outcomes if outcome not in foreseen]
    if missed == outcomes or any(outcome in (*STOPPED, "dry_run") for outcome in missed):
        received = f"{', '.join(map(str, missed))}, and then: {reply.answer}"
        return "the model's call was not carried out", "a call that ran", received
    return None
