"""Reading chat messages. Whatever is missing or of the wrong type reads as empty."""

from typing import Any, NamedTuple

from velahome.bridge import wire
from velahome.values import Json, compact


class Call(NamedTuple):
    """A tool call. `arguments` is parsed, or the text itself if that is not JSON."""

    name: str
    arguments: Any


def mapping(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def mappings(value: Any) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def parsed(value: Any) -> Any:
    """The value that JSON text stands for; anything else as it is."""
    try:
        return wire.parse(value) if isinstance(value, str) else value
    except ValueError:
        return value


def text(content: Any) -> str:
    """The words of a message's content, which is a string or a list of parts."""
    if isinstance(content, str):
        return content
    return "".join(str(part.get("text", compact(part))) for part in mappings(content))


def first_choice(response: Json) -> Json:
    return next(iter(mappings(response.get("choices"))), {})


def answer(response: Json) -> Json:
    """The message of a completion's first choice."""
    return mapping(first_choice(response).get("message"))


def function(call: Json) -> Json:
    """The name and the unparsed arguments of one entry of `tool_calls`."""
    given = mapping(call.get("function"))
    arguments = given.get("arguments")
    if not isinstance(arguments, str | dict):
        arguments = "" if arguments is None else compact(arguments)
    return {"name": str(given.get("name") or ""), "arguments": arguments}


def tool_calls(response: Json) -> list[Call]:
    """The calls that a completion asks for, in order. An error has none."""
    functions = map(function, mappings(answer(response).get("tool_calls")))
    return [Call(each["name"], parsed(each["arguments"] or {})) for each in functions]


def turn(request: Json) -> tuple[str, list[list[Json]]]:
    """The last user message, and the rounds after it as calls with name, arguments and result."""
    user = ""
    rounds: list[list[Json]] = []
    waiting: list[tuple[Any, Json]] = []
    history = mappings(request.get("messages"))
    questions = [at for at, message in enumerate(history) if message.get("role") == "user"]
    for message in history[max(questions, default=0) :]:
        role = message.get("role")
        if role == "user":
            # A long question to openvela's agent is typed with no-break spaces.
            user = text(message.get("content")).replace("\u00a0", " ")
        elif role == "assistant" and (calls := mappings(message.get("tool_calls"))):
            waiting = [(call.get("id"), function(call)) for call in calls]
            rounds.append([call for _, call in waiting])
        elif role == "tool" and waiting:
            # Ids may be missing or equal; the order decides then.
            ids = [call_id for call_id, _ in waiting]
            wanted = message.get("tool_call_id")
            _, call = waiting.pop(ids.index(wanted) if wanted in ids else 0)
            call["result"] = text(message.get("content"))
    return user, rounds


def without_thinking(content: str) -> str:
    """Some servers leave the model's thinking in front of its answer, perhaps with no first tag."""
    _, tag, answer = content.partition("</think>")
    return answer.strip() if tag else "" if content.lstrip().startswith("<think>") else content
