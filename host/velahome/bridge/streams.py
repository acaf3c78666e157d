"""Converts between a whole completion and its streamed chunks."""

from collections.abc import AsyncIterator
from typing import Any

from velahome.bridge.messages import mapping, mappings, parsed
from velahome.bridge.wire import Events
from velahome.redaction import Filter
from velahome.values import Json

_TEXTS = ("content", "reasoning_content", "reasoning", "refusal")


def _index(item: Json, default: int) -> int:
    return item["index"] if isinstance(item.get("index"), int) else default


async def event_data(pieces: AsyncIterator[bytes]) -> AsyncIterator[str]:
    """The data of each server-sent event. Chat servers put each on one line.

    Bytes are split, not text, where U+2028 inside a reply would count as a line's end.
    """
    pending = bytearray()
    async for piece in pieces:
        pending += piece
        if b"\n" in piece:
            *lines, pending = pending.split(b"\n")
            for data in filter(None, map(_data, lines)):
                yield data
    if data := _data(pending):
        yield data


def _data(line: bytearray) -> str:
    return line[5:].decode("utf-8", "replace").strip() if line.startswith(b"data:") else ""


async def chunks(completion: Json) -> Events:
    """A whole completion as a stream of one chunk."""
    choices = []
    for place, choice in enumerate(mappings(completion.get("choices"))):
        delta = dict(mapping(choice.get("message")))
        if calls := mappings(delta.get("tool_calls")):
            delta["tool_calls"] = [{**call, "index": index} for index, call in enumerate(calls)]
        choices.append(
            {"index": place, "delta": delta, "finish_reason": choice.get("finish_reason")}
        )
    yield {**completion, "object": "chat.completion.chunk", "choices": choices}


def assemble(events: list[Json]) -> Json:
    """The completion that those chunks spell."""
    completion: Json = {}
    parts: dict[int, list[Json]] = {}
    for event in events:
        completion |= {key: value for key, value in event.items() if value is not None}
        for choice in mappings(event.get("choices")):
            parts.setdefault(_index(choice, 0), []).append(choice)
    choices = [{"index": index, **_choice(parts[index])} for index in sorted(parts)]
    return {**completion, "object": "chat.completion", "choices": choices}


def _joined(parts: list[Json], key: str) -> str:
    return "".join(part[key] for part in parts if isinstance(part.get(key), str))


def _first(parts: list[Json], key: str) -> Any:
    return next((part[key] for part in parts if part.get(key)), None)


def _choice(parts: list[Json]) -> Json:
    deltas = [mapping(part.get("delta")) for part in parts]
    message: Json = {"role": "assistant", "content": None}
    message |= {key: text for key in _TEXTS if (text := _joined(deltas, key))}
    details = [item for delta in deltas for item in mappings(delta.get("reasoning_details"))]
    if details:
        message["reasoning_details"] = details
    pieces = [call for delta in deltas for call in mappings(delta.get("tool_calls"))]
    if pieces:
        message["tool_calls"] = [_call(call) for call in _by_call(pieces)]
    return {"message": message, "finish_reason": _first(parts, "finish_reason")}


def _by_call(pieces: list[Json]) -> list[list[Json]]:
    """Some servers give no index, or the same one to every call. A new id or name begins a call."""
    calls: list[tuple[int, list[Json]]] = []
    latest: dict[int, list[Json]] = {}  # by index
    for piece in pieces:
        index = _index(piece, calls[-1][0] if calls else 0)
        earlier = latest.get(index)
        if earlier is None or _begins_another(piece, earlier):
            latest[index] = []
            calls.append((index, latest[index]))
        latest[index].append(piece)
    return [parts for _, parts in sorted(calls, key=lambda call: call[0])]


def _begins_another(piece: Json, earlier: list[Json]) -> bool:
    if piece.get("id") and (known := _first(earlier, "id")) and piece["id"] != known:
        return True
    so_far = _call(earlier)["function"]
    is_whole = so_far["name"] and isinstance(parsed(so_far["arguments"]), dict)
    is_named = mapping(piece.get("function")).get("name")
    return bool(is_named and (is_whole or "index" not in piece))


def _call(parts: list[Json]) -> Json:
    functions = [mapping(part.get("function")) for part in parts]
    arguments = _joined(functions, "arguments") or _first(functions, "arguments") or ""
    function = {"name": _first(functions, "name"), "arguments": arguments}
    call = {"id": _first(parts, "id"), "type": "function", "function": function}
    extra = _first(parts, "extra_content")
    return {**call, "extra_content": extra} if extra else call


class Redactor:
    """Redacts a secret that a model spells over several chunks: one filter for each text."""

    def __init__(self) -> None:
        self._filters: dict[int, dict[str | int, Filter]] = {}  # by choice, then text or call

    def feed(self, event: Json) -> list[Json]:
        """The chunks to send for this one, which is altered in place."""
        events = [event]
        for choice in mappings(event.get("choices")):
            index, delta = _index(choice, 0), mapping(choice.get("delta"))
            filters = self._filters.setdefault(index, {})
            places: list[tuple[str | int, Json, str]] = [(key, delta, key) for key in _TEXTS]
            for call in mappings(delta.get("tool_calls")):
                if isinstance(call.get("index"), int):
                    places.append((call["index"], mapping(call.get("function")), "arguments"))
            ending = bool(choice.get("finish_reason"))
            for name, holder, key in places:
                if isinstance(holder.get(key), str):
                    stream = filters.pop(name, None) or Filter(whole_words=False)
                    holder[key] = stream.feed(holder[key]) + (stream.flush() if ending else "")
                    if not ending:
                        filters[name] = stream
            if ending:
                events[:0] = self._rest(index, event)
        return events

    def flush(self, last: Json) -> list[Json]:
        """Chunks, in the likeness of `last`, with the text that is still held back."""
        return [event for index in list(self._filters) for event in self._rest(index, last)]

    def _rest(self, index: int, like: Json) -> list[Json]:
        delta: Json = {}
        for name, stream in self._filters.pop(index).items():
            if not (text := stream.flush()):
                continue
            if isinstance(name, str):
                delta[name] = text
            else:
                call = {"index": name, "function": {"arguments": text}}
                delta.setdefault("tool_calls", []).append(call)
        head: Json = {key: like[key] for key in ("id", "object", "created", "model") if key in like}
        choice = {"index": index, "delta": delta, "finish_reason": None}
        return [{**head, "choices": [choice]}] if delta else []
