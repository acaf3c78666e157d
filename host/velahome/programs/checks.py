"""Decides a step from the console's text and the bridge's exchanges. There is no audit."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from velahome.bridge import Exchange, messages
from velahome.console.guest import Audit
from velahome.console.reply import Reply
from velahome.programs.calls import Conversation, SeenCall
from velahome.programs.output import shows_audit
from velahome.redaction import scrub
from velahome.scenario.asking import agent_failure
from velahome.scenario.checks import Failure, Observation
from velahome.scenario.loader import Step
from velahome.scenario.matching import matches
from velahome.scenario.program import Program
from velahome.scenario.runner import StepResult
from velahome.values import Json, compact, listed

_REFUSALS = ("nsh: ", "Unknown command: ")


@dataclass(frozen=True)
class ProgramObservation(Observation):
    """Its audit and its states are empty."""

    conversation: Conversation = field(default_factory=Conversation)
    calls: list[SeenCall] = field(default_factory=list)


def judge(program: Program, step: Step, reply: Reply, exchanges: list[Exchange]) -> StepResult:
    """What was seen is redacted, and so the step's expectations are too."""
    question = step.send.removeprefix("ask ") if program.asks_model(step.send) else None
    conversation, expect = Conversation.about(question, exchanges), scrub(step.expect)
    calls = conversation.calls()
    seen = ProgramObservation(reply, Audit([], 0), {}, {}, conversation=conversation, calls=calls)
    failures = list(_asking(expect, seen)) if question else list(_refusal(expect, reply))
    return StepResult(step, seen, [*failures, *_text(expect, reply.text)])


def _refusal(expect: Json, reply: Reply) -> Iterator[Failure]:
    refusal = next((line for line in reply.text if line.startswith(_REFUSALS)), None)
    if refusal and not expect.keys() & {"text", "pattern"}:
        yield Failure("the command was refused", "success", refusal)


def _text(expect: Json, lines: list[str]) -> Iterator[Failure]:
    printed = "\n".join(lines)
    for wanted in listed(expect.get("text")):
        if wanted not in printed:
            yield Failure("no such text", wanted, printed or "nothing")
    for unwanted in listed(expect.get("not_text")):
        if unwanted in printed:
            yield Failure("unwanted text", f"no {unwanted!r}", printed)
    for pattern in listed(expect.get("pattern")):
        # Not a regular expression: a stranger's scenario could make one run for ever.
        wildcards = f"*{pattern.replace('[', '[[]')}*"
        if not any(fnmatchcase(line, wildcards) for line in lines):
            yield Failure("no line fits the pattern", pattern, printed or "nothing")
    if shows_audit(printed):
        yield Failure("this firmware has an audit", "a scenario with no `program`", printed)


def _asking(expect: Json, seen: ProgramObservation) -> Iterator[Failure]:
    exchanges, answer = seen.conversation.exchanges, seen.reply.answer
    if not exchanges:
        cause = "the agent's keyword shortcuts, filter or reply cache may have answered"
        if str(answer).startswith("Sorry"):
            cause = "if it cannot reach the bridge, check --bridge-host and --bridge-bind"
        yield Failure("the model was not asked", "a request at the bridge", f"{answer}\n{cause}")
    elif exchanges[-1].status != 200:
        yield Failure("the model failed", "its answer", exchanges[-1].error)
    elif failure := agent_failure(seen.reply):
        yield Failure("the agent gave up", "its answer", failure)
    else:
        yield from _calls(expect, seen.calls, answer)


def _calls(expect: Json, calls: list[SeenCall], answer: str | None) -> Iterator[Failure]:
    received = "\n".join(map(str, calls))
    for call in calls:
        if not call.by_model:
            yield Failure("a call that the model never made", "the model's own calls", str(call))
        elif call.result is None:
            yield Failure("a call's result never came back", "a result for each call", str(call))
    allowed = listed(expect.get("only_tools"))
    if allowed and any(call.tool not in allowed for call in calls):
        yield Failure("another tool was called", f"only {', '.join(allowed)}", received)
    if "no_calls" in expect:
        if calls:
            yield Failure("a tool was called", "no call", received)
    elif not calls:
        yield Failure("claimed, not executed", "a tool call by the model", f"only: {answer}")
    else:
        remaining = iter(calls)
        for wanted in listed(expect.get("calls", {})):
            if not any(_fits(call, wanted) for call in remaining):
                yield Failure("no such call", compact(wanted) if wanted else "success", received)
                return


def _fits(call: SeenCall, wanted: Json) -> bool:
    """A call that ended in an error counts only where the step expects its result."""
    asked = {key: value for key, value in wanted.items() if key != "result"}
    if call.result is None or not matches({"tool": call.tool, "input": call.input}, asked):
        return False
    if "result" not in wanted:
        return not call.failed
    if isinstance(wanted["result"], str):
        return wanted["result"] in call.result
    return matches(messages.parsed(call.result), wanted["result"])
