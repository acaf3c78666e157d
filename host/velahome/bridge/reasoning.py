"""Caches the reasoning and signatures that a model needs to get back with its tool calls.

Guests drop most of these members, and the provider then refuses every later request. So the bridge
remembers them, and puts them back.
"""

import json
from collections import OrderedDict

from velahome.bridge import messages
from velahome.values import Json

OF_MESSAGE = ("reasoning_content", "reasoning", "reasoning_details")
OF_CALL = ("extra_content",)

_KEPT_CALLS = 256
_GUEST_ID = "vh_call_"  # starts the id that the firmware gives to a call with none of its own


def _keys(call: Json) -> tuple[str, str]:
    """A call with and without its id. Some providers give the same id in every reply."""
    function = messages.function(call)
    arguments = messages.parsed(function["arguments"])
    what = json.dumps(
        [function["name"], arguments if isinstance(arguments, dict) else {}], sort_keys=True
    )
    return f"{call.get('id')} {what}", what


def _members(holder: Json, names: tuple[str, ...]) -> Json:
    return {name: holder[name] for name in names if holder.get(name)}


class ReasoningCache:
    def __init__(self) -> None:
        self._calls: OrderedDict[str, tuple[Json, Json]] = OrderedDict()

    def keep(self, completion: Json) -> None:
        message = messages.answer(completion)
        for call in messages.mappings(message.get("tool_calls")):
            attached = _members(message, OF_MESSAGE), _members(call, OF_CALL)
            for key in _keys(call) if any(attached) else ():
                self._calls[key] = attached
                self._calls.move_to_end(key)
        while len(self._calls) > 2 * _KEPT_CALLS:
            self._calls.popitem(last=False)

    def restore(self, request: Json, changes: list[str]) -> Json:
        """The request, with those members in the messages that have lost them."""
        if not self._calls:
            return request
        restored: set[str] = set()
        whole = [self._restore(message, restored) for message in request["messages"]]
        changes += [f"put back {name}" for name in sorted(restored)]
        return {**request, "messages": whole}

    def _restore(self, message: Json, restored: set[str]) -> Json:
        def filled(holder: Json, members: Json) -> Json:
            lost = {name: value for name, value in members.items() if not holder.get(name)}
            restored.update(lost)
            return holder | lost

        calls = []
        for call in messages.mappings(message.get("tool_calls")):
            exact, loose = _keys(call)
            is_renamed = str(call.get("id")).startswith(_GUEST_ID)
            of_message, of_call = self._calls.get(loose if is_renamed else exact, ({}, {}))
            message = filled(message, of_message)
            calls.append(filled(call, of_call))
        return {**message, "tool_calls": calls} if calls else message


def for_small_client(completion: Json, changes: list[str], fits: bool) -> Json:
    """What openvela's agent can show: it knows no thinking, refusal or length limit.

    Unless the completion `fits`, its reasoning is left out.
    """
    choice, message = messages.first_choice(completion), dict(messages.answer(completion))
    content = messages.text(message.get("content"))
    words = messages.text(message.get("refusal")) or messages.without_thinking(content)
    if words and choice.get("finish_reason") == "length":
        words += " [cut short]"
    if words != content:
        message["content"] = words
        changes.append("rewrote the answer as plain words")
    for name in () if fits else _members(message, OF_MESSAGE):
        del message[name]
        changes.append(f"withheld {name}, which is too long for the client")
    return {**completion, "choices": [{**choice, "message": message}]}
