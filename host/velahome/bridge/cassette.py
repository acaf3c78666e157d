"""The cassette format: readable YAML that holds a model's side of a run. See docs/bridge.md."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from velahome import documents
from velahome.bridge import messages, wire
from velahome.bridge.types import Exchange, Source
from velahome.redaction import scrub
from velahome.values import Json, compact

VERSION = 1

MAX_BYTES = 256 << 20

_TEXTS = ("content", "reasoning_content")


@dataclass(frozen=True)
class RecordedExchange:
    """One exchange: the user's words, the tool rounds after them, and the reply.

    A round is a list of calls, each with `name`, `arguments` and perhaps `result`.
    """

    user: str
    rounds: list[list[Json]]
    reply: Json
    changes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, exchange: Exchange, usual_model: str) -> "RecordedExchange":
        """The reply names its model if that is not the one in the cassette's header."""
        reply = _reply(exchange)
        if (model := exchange.response.get("model")) not in (None, usual_model, "scripted"):
            reply["model"] = str(model)
        return cls(*messages.turn(exchange.request), reply, exchange.changes)

    @property
    def status(self) -> int:
        return int(self.reply.get("status", 200))

    @property
    def response(self) -> Json:
        """The reply as a chat completion, or as an error body."""
        reply = self.reply
        if "error" in reply:
            return wire.ApiError(self.status, reply.get("code", "error"), reply["error"]).body
        message = {"role": "assistant", "content": None}
        message |= {key: reply[key] for key in (*_TEXTS, "refusal") if key in reply}
        calls = [self._call(number, call) for number, call in enumerate(reply.get("calls", ()), 1)]
        choice = {
            "index": 0,
            "message": {**message, "tool_calls": calls} if calls else message,
            "finish_reason": reply.get("finish_reason", _usual_finish(reply)),
        }
        return {"id": "cassette", "object": "chat.completion", "created": 0, "choices": [choice]}

    def _call(self, number: int, call: Json) -> Json:
        arguments = call.get("arguments", {})
        return {
            "id": call.get("id", f"call_{len(self.rounds) + 1}_{number}"),
            "type": "function",
            "function": {
                "name": call["name"],
                "arguments": arguments if isinstance(arguments, str) else compact(arguments),
            },
        }


@dataclass(frozen=True)
class Cassette:
    source: Source  # of kind "replayed" or "scripted"
    exchanges: list[RecordedExchange]


def load(path: Path) -> Cassette:
    """Raises InputError, with the file and line, for anything but a valid cassette."""
    entries = []
    for document in documents.parts(path, "cassette", "exchanges", MAX_BYTES):
        entries += _entries(document)
    header = document.data["source"]
    source = Source(
        "scripted" if header["kind"] == "scripted" else "replayed",
        *(header.get(key, "") for key in ("provider", "model", "upstream")),
    )
    return Cassette(source, entries)


def _entries(document: documents.Document) -> list[RecordedExchange]:
    entries = []
    for number, item in enumerate(document.data.get("exchanges") or ()):
        rounds = [each["calls"] for each in item.get("rounds", ())]
        entry = RecordedExchange(item["user"], rounds, item["reply"], item.get("changes", []))
        try:
            json.dumps(item, allow_nan=False)
        except ValueError:
            cause = "this exchange holds a number that JSON lacks"
            raise document.error(["exchanges", number], cause, "Put it in quotes.") from None
        if ("error" in entry.reply) == (entry.status == 200):
            raise document.error(
                ["exchanges", number, "reply"],
                "an error and a status other than 200 go together",
                "Write, for example, `reply: {status: 503, error: overloaded}`.",
            )
        entries.append(entry)
    return entries


def dump_header(source: Source) -> str:
    """The start of a cassette. The text of each entry follows it."""
    names = {"provider": source.provider, "model": source.model, "upstream": source.upstream}
    kind = "scripted" if source.kind == "scripted" else "recorded"
    return _dump({"version": VERSION, "source": {"kind": kind, **_filled(names)}}) + "exchanges:\n"


def dump_entry(entry: RecordedExchange) -> str:
    rounds = _filled({"rounds": [{"calls": calls} for calls in entry.rounds]})
    changes = _filled({"changes": entry.changes})
    return _dump([{"user": entry.user, **rounds, "reply": entry.reply, **changes}])


def _filled(values: Json) -> Json:
    return {key: value for key, value in values.items() if value}


def _usual_finish(reply: Json) -> str:
    return "tool_calls" if reply.get("calls") else "stop"


def _reply(exchange: Exchange) -> Json:
    if exchange.status != 200:
        error = exchange.response["error"]
        return {"status": exchange.status, "code": error["code"], "error": error["message"]}
    choice = messages.first_choice(exchange.response)
    message = messages.mapping(choice.get("message"))
    reply: Json = {
        key: messages.text(message[key]) for key in _TEXTS if message.get(key) is not None
    }
    if refusal := messages.text(message.get("refusal")):
        reply["refusal"] = refusal
    if calls := messages.mappings(message.get("tool_calls")):
        reply["calls"] = [
            _filled({"id": str(call.get("id") or "")}) | messages.function(call) for call in calls
        ]
    if (finish := choice.get("finish_reason")) and finish != _usual_finish(reply):
        reply["finish_reason"] = str(finish)
    return reply or {"content": None}


class _Dumper(yaml.CSafeDumper):
    """Quotes each spelling that documents.load reads as a truth value."""


_Dumper.add_implicit_resolver(
    "tag:yaml.org,2002:bool", re.compile(r"(?i)^(true|false)$"), list("tTfF")
)


def _dump(value: Any) -> str:
    # The trip through JSON leaves no shared object (a YAML alias) and no lone surrogate.
    plain = scrub(json.loads(wire.encode(value)))
    return yaml.dump(plain, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1 << 20)
