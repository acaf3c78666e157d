"""Turns whatever a provider sends in place of a completion into one clear refusal."""

import html
import re
from typing import Any

from velahome.bridge.endpoint import KEY_VARIABLE, Endpoint
from velahome.bridge.messages import mapping, parsed
from velahome.bridge.wire import ApiError
from velahome.redaction import MARK, redact
from velahome.values import compact, one_line

_READ = 1 << 14  # characters of an error body that are looked at
_SHOWN = 400

_MEANINGS = {
    400: "the request was refused",
    401: "the key was refused",
    402: "out of balance",
    403: "access was denied",
    404: "no such model or path",
    422: "a parameter was refused",
    429: "too many requests",
    500: "the server failed",
    503: "the server is overloaded",
}
_WORD = re.compile(r"[\w*•-]+", re.ASCII)
_MASK = re.compile(r"[*•]{3}")
_TITLE = re.compile(r"(?i)<title[^<>]*>([^<]*)")


def explain(endpoint: Endpoint, status: int, body: str, retry_after: str = "") -> ApiError:
    """An error keeps its status, but "out of balance" is always 402, which no client retries."""
    profile = endpoint.profile
    cause, codes = _read(body.strip())
    meaning = profile.statuses.get(status) or _MEANINGS.get(status, "an error")
    kept = status if 400 <= status < 600 else 502
    if any(status == known and code in codes for known, code in profile.no_balance):
        kept, meaning = 402, _MEANINGS[402]
    elif status == 401 and not endpoint.authorization:
        meaning = f"it wants a key; set {KEY_VARIABLE}"
    elif 300 <= status < 400:
        meaning = "a redirect, which is not followed; check --upstream"
    elif status < 300:
        meaning = "but not the expected JSON"
    message = f"{endpoint.source.origin} answered {status} ({meaning}): {_clean(cause, endpoint)}"
    code = _clean(codes[0], endpoint)[:64] if codes else "upstream_error"
    wait = int(retry_after) if re.fullmatch(r"[0-9]{1,5}", retry_after) and kept != 402 else 0
    return ApiError(kept, code, message, wait)


def _read(body: str) -> tuple[str, list[str]]:
    """The cause that a body gives, and its error codes. Its content type is often wrong."""
    if not body:
        return "an empty body, or only keep-alive lines", []
    if body.startswith("<"):
        title = _TITLE.search(body[:_READ])
        return "an HTML page" + (f' titled "{html.unescape(title[1])}"' if title else ""), []
    value = parsed(body)
    outer = mapping(value[0] if isinstance(value, list) and value else value)
    error = mapping(outer.get("error")) or outer
    causes = [_words(error.get(key)) for key in ("message", "msg", "error", "detail", "param")]
    causes.append(_words(mapping(error.get("metadata")).get("raw")))
    codes = [_words(error[key]) for key in ("code", "type") if error.get(key)]
    return ": ".join(filter(None, causes)) or body, codes


def _words(value: Any) -> str:
    return value if isinstance(value, str) else compact(value) if value else ""


def _clean(text: str, endpoint: Endpoint) -> str:
    """One short line without the key, nor the ends of it that providers like to quote."""
    key = endpoint.key
    ends = (key[-4:], key[:8]) if len(key) >= 8 else ()

    def judged(word: re.Match[str]) -> str:
        return MARK if _MASK.search(word[0]) or any(end in word[0] for end in ends) else word[0]

    text = _WORD.sub(judged, redact(text[:_READ]))
    for end in ends:  # an end with punctuation in it is not one word
        text = text.replace(end, MARK)
    line = " ".join(one_line(text).split())
    return line[:_SHOWN] + "…" * (len(line) > _SHOWN)
