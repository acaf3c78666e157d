"""Answers requests from a cassette, with no network."""

import difflib
import json
from collections import defaultdict
from itertools import chain
from typing import Any

from velahome.bridge import messages
from velahome.bridge.cassette import Cassette, RecordedExchange
from velahome.bridge.wire import ApiError
from velahome.redaction import scrub
from velahome.values import Json

_DIFF_LINES = 8
_LINE_CHARACTERS = 160

Rounds = list[list[Json]]


def _canonical(value: Any) -> str:
    """Equal for JSON that differs only in spacing or the order of keys."""
    plain = json.loads(json.dumps(messages.parsed(value)))  # YAML keys may be numbers
    return json.dumps(plain, ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def _outline(user: str, rounds: Rounds, pattern: Rounds | None = None) -> list[str]:
    """What is matched, a line for each fact. Results that `pattern` leaves out are skipped."""
    lines = [f"user: {user.strip()}"]
    free = {
        (number, place)
        for number, calls in enumerate(pattern or (), 1)
        for place, call in enumerate(calls)
        if "result" not in call
    }
    for number, calls in enumerate(rounds, 1):
        for place, call in enumerate(calls):
            lines.append(
                f"round {number}: {call['name']} {_canonical(call.get('arguments') or {})}"
            )
            if "result" in call and (number, place) not in free:
                lines.append(f"result: {_canonical(call['result'])}")
    return lines


def _still_holds(recorded: Rounds, asked: Rounds) -> bool:
    """Whether the calls are the same, and newer firmware has only added to their results."""
    if _outline("", recorded, [[{}] * len(calls) for calls in recorded]) != _outline(
        "", asked, [[{}] * len(calls) for calls in asked]
    ):
        return False
    return all(
        _is_kept(messages.parsed(then["result"]), messages.parsed(now.get("result")))
        for then, now in zip(chain(*recorded), chain(*asked), strict=True)
        if "result" in then
    )


def _is_kept(old: Any, new: Any) -> bool:
    """Objects may have gained members, such as a refusal's `code`, and `detail` may be reworded."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(_is_kept(old[key], new.get(key)) for key in old if key != "detail")
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_is_kept, old, new))
    return bool(old == new)


class Replay:
    """Equal requests get their replies in recorded order, and then the last one again."""

    def __init__(self, cassette: Cassette) -> None:
        self.source = cassette.source
        self._cassette = cassette
        self.rewind(slice(None))

    def rewind(self, part: slice) -> None:
        """From here on, answers from that part of the cassette as if none had been played."""
        self._entries = self._cassette.exchanges[part]
        self._outlines = [_outline(entry.user, entry.rounds) for entry in self._entries]
        self._by_user: dict[str, list[int]] = defaultdict(list)
        for number, entry in enumerate(self._entries):
            self._by_user[entry.user.strip()].append(number)
        self._played: set[int] = set()

    async def complete(self, request: Json, changes: list[str], retries_itself: bool) -> Json:
        user, rounds = messages.turn(request)
        entry = self.play(*scrub([user, rounds]))  # the cassette was redacted too
        if entry.status != 200:
            raise ApiError(entry.status, entry.reply.get("code", "error"), entry.reply["error"])
        return {**entry.response, "model": entry.reply.get("model", self._model)}

    async def models(self) -> Json:
        model = {"id": self._model, "object": "model", "created": 0, "owned_by": self.source.kind}
        return {"object": "list", "data": [model]}

    async def aclose(self) -> None:
        """A cassette holds nothing open."""

    @property
    def _model(self) -> str:
        return "scripted" if self.source.kind == "scripted" else self.source.model

    def play(self, user: str, rounds: Rounds) -> RecordedExchange:
        """The exchange that answers this request. Raises ApiError if there is none."""
        matches = [
            number
            for number in self._by_user.get(user.strip(), ())
            if self._outlines[number] == self._asked(number, user, rounds)
        ] or [
            number
            for number in self._by_user.get(user.strip(), ())
            if _still_holds(self._entries[number].rounds, rounds)
        ]
        if not matches:
            raise ApiError(404, "not_recorded", self._explain_miss(user, rounds))
        chosen = next((number for number in matches if number not in self._played), matches[-1])
        self._played.add(chosen)
        return self._entries[chosen]

    def _asked(self, number: int, user: str, rounds: Rounds) -> list[str]:
        scripted = self.source.kind == "scripted"
        return _outline(user, rounds, self._entries[number].rounds if scripted else None)

    def _explain_miss(self, user: str, rounds: Rounds) -> str:
        if not self._entries:
            return "this request is not in the cassette, which is empty"

        def likeness(number: int) -> tuple[float, bool, float]:
            entry, asked = self._entries[number], self._asked(number, user, rounds)
            recorded, wanted = entry.user[:_LINE_CHARACTERS], user[:_LINE_CHARACTERS]
            return (
                difflib.SequenceMatcher(None, recorded, wanted).ratio(),
                len(entry.rounds) == len(rounds),
                difflib.SequenceMatcher(None, self._outlines[number], asked).ratio(),
            )

        nearest = max(range(len(self._entries)), key=likeness)
        diff = _diff(self._outlines[nearest], self._asked(nearest, user, rounds))
        heading = f"this request is not in the cassette; the nearest is exchange {nearest + 1}"
        lines = [f"{heading} (- recorded, + asked):", *diff[:_DIFF_LINES]]
        if self.source.kind == "scripted" and len(self._entries[nearest].rounds) < len(rounds):
            lines.insert(1, "(the script needs another exchange, with these calls under `rounds`)")
        return "\n".join(lines)


def _diff(recorded: list[str], asked: list[str]) -> list[str]:
    lines = []
    for tag, a, a_end, b, b_end in difflib.SequenceMatcher(None, recorded, asked).get_opcodes():
        if tag != "equal":
            old, new = recorded[a:a_end], asked[b:b_end]
            lines += [f"- {_excerpt(line, new)}" for line in old]
            lines += [f"+ {_excerpt(line, old)}" for line in new]
    return lines


def _excerpt(line: str, others: list[str]) -> str:
    """A long line is cut to the part where it departs from its counterpart."""
    if len(line) <= _LINE_CHARACTERS:
        return line
    pairs = enumerate(zip(line, others[0] if others else "", strict=False))
    start = max(0, next((place for place, (a, b) in pairs if a != b), 0) - 40)
    end = start + _LINE_CHARACTERS
    return "…" * (start > 0) + line[start:end] + "…" * (end < len(line))
