"""The tool calls and results that the bridge saw in one step."""

from dataclasses import dataclass, field
from typing import Any

from velahome.bridge import Exchange, messages
from velahome.redaction import redact
from velahome.values import Json, compact


@dataclass
class SeenCall:
    tool: str
    input: Any
    result: str | None = None  # as the agent sent it back to the model, if it did
    by_model: bool = True  # False if only the agent's request says that the model made it

    @property
    def failed(self) -> bool:
        """Whether the result is an error, in upstream's words or in the usual JSON."""
        members = messages.mapping(messages.parsed(self.result))
        in_json = members.get("ok") is False or members.get("success") is False
        in_words = str(self.result).lstrip().lower().startswith("error")
        return in_json or in_words or bool(members.get("error"))

    def __str__(self) -> str:
        result = "no result" if self.result is None else self.result
        return f"{self.tool} {compact(self.input)} → {result}"


@dataclass
class Conversation:
    """The exchanges about one question. Earlier questions in a request's history do not count."""

    exchanges: list[Exchange] = field(default_factory=list)
    others: list[Exchange] = field(default_factory=list)  # such as the heartbeat's

    @classmethod
    def about(cls, question: str | None, exchanges: list[Exchange]) -> "Conversation":
        conversation, words = cls(), redact(question).split() if question else None
        for exchange in exchanges:
            is_own = messages.turn(exchange.request)[0].split() == words
            (conversation.exchanges if is_own else conversation.others).append(exchange)
        return conversation

    @property
    def has_ended(self) -> bool:
        """Whether the model has given its last word."""
        last = self.exchanges[-1] if self.exchanges else None
        return last is not None and last.status == 200 and not messages.tool_calls(last.response)

    @property
    def last_words(self) -> str:
        return messages.without_thinking(_words(self.exchanges[-1]))

    def calls(self) -> list[SeenCall]:
        """A call is in a response, and its result is in the request that follows."""
        calls: list[SeenCall] = []
        waiting: list[SeenCall] = []
        known_rounds, words = 0, ""
        for exchange in self.exchanges:
            rounds = messages.turn(exchange.request)[1]
            for returned in (call for each in rounds[known_rounds:] for call in each):
                if not _settle(waiting, returned):
                    calls.append(_unrequested(returned, words))
            known_rounds = len(rounds)
            waiting = [SeenCall(*call) for call in messages.tool_calls(exchange.response)]
            calls += waiting
            words = _words(exchange)
        return calls


def _words(exchange: Exchange) -> str:
    return messages.text(messages.answer(exchange.response).get("content"))


def _arguments(returned: Json) -> Any:
    return messages.parsed(returned["arguments"] or {})


def _settle(waiting: list[SeenCall], returned: Json) -> bool:
    """Gives the result to the call that waits for it. False if there is none."""
    for place, call in enumerate(waiting):
        if (call.tool, call.input) == (returned["name"], _arguments(returned)):
            waiting.pop(place).result = returned.get("result")
            return True
    return False


def _unrequested(returned: Json, words: str) -> SeenCall:
    """openvela's agent also takes markup in the model's words for a call."""
    in_markup = "<tool_call>" in words and returned["name"] in words
    return SeenCall(returned["name"], _arguments(returned), returned.get("result"), in_markup)
