"""What the server and the sources of completions share: strict JSON, errors and an interface."""

import json
import math
from collections.abc import AsyncGenerator
from typing import Any, Protocol

from velahome.bridge.types import Source
from velahome.values import Json, compact

MAX_DEPTH = 64
_GROUPS = (dict, list)

Events = AsyncGenerator[Json, None]


class ApiError(Exception):
    """An answer that is not a completion, in the error form that OpenAI clients read."""

    def __init__(self, status: int, code: str, message: str, retry_after: int = 0) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after
        self.body: Json = {"error": {"message": message, "type": code, "code": code}}


class CompletionSource(Protocol):
    """A source of completions. Its methods raise ApiError."""

    source: Source

    async def complete(
        self, request: Json, changes: list[str], retries_itself: bool
    ) -> Json | Events:
        """A completion, or its chunks as they come. Appends what it alters to `changes`.

        With `retries_itself`, the client tries again after status 429.
        """

    async def models(self) -> Json: ...

    async def aclose(self) -> None: ...


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


def _too_deep(value: Any) -> bool:
    level = [value] if type(value) in _GROUPS else []  # the objects and lists at one depth
    for _ in range(MAX_DEPTH - 1):
        if not level:
            return False
        level = [
            item
            for group in level
            for item in (group.values() if type(group) is dict else group)
            if type(item) in _GROUPS
        ]
    return any(level)


def parse(text: str) -> Any:
    """The value of strict JSON that is shallow enough to walk. Raises ValueError."""
    try:
        value = _DECODER.decode(text)
        if text.count("{") + text.count("[") < MAX_DEPTH or not _too_deep(value):
            return value
    except RecursionError:
        pass
    raise ValueError(f"nested deeper than {MAX_DEPTH} levels")


def encode(value: Any) -> bytes:
    """Compact UTF-8. Half a surrogate pair becomes a question mark."""
    return compact(value).encode("utf-8", "replace")
