"""The one filter in front of every byte that reaches a file or the screen.

It removes registered secrets however they are spelt (wrapped, coloured, or encoded as base64, hex,
percent or JSON), and anything shaped like a key.
"""

import base64
import io
import json
import os
import re
import string
from collections.abc import Iterator
from functools import cached_property
from typing import Any, TextIO
from urllib.parse import quote

MARK = "[REDACTED]"
# How their names end.
SECRET_VARIABLES = ("_API_KEY", "_TOKEN", "VELAHOME_MQTT_PASSWORD", "VELAHOME_NOTIFY_URLS")

_SHORTEST = 4  # removing anything shorter would wreck the text, and show what was removed
_SHORTEST_DISGUISED = 8  # shorter ones would be found by chance once spaces are ignored
_LONGEST = 1 << 13  # characters of one secret, as it is spelt
_MAX_HELD = 1 << 16

_SHAPES = re.compile(
    r"""(?<![A-Za-z0-9]) (?:
        (?:sk|tp|xox[abp])-[\w-]{16,}
      | (?:gh[pousr]|github_pat|gsk|hf)_\w{20,}
      | AKIA[0-9A-Z]{16} | AIza[\w-]{30,}
      | [0-9a-f]{32}\.[A-Za-z0-9]{16}
      | eyJ[\w-]{8,4096}\.[\w-]{8,}\.[\w-]{8,}
      | (?<=[Bb]earer\ )(?=[\w.~+/-]{0,64}\d)[\w.~+/-]{16,}=*
    ) | -----BEGIN[A-Z ]{0,20}PRIVATE\ KEY-----[A-Za-z0-9+/=\s]*(?:-----END[A-Z ]{0,32}-----)?
    """,
    re.VERBOSE | re.ASCII,
)
# Every shape holds one of these. Each branch starts with one fixed character that is rare in other
# text, which lets `re` skip ahead: this search is ten times as fast as one for the shapes.
_HINT = re.compile(
    r"""-(?<=sk-|tp-)[\w-]{16} | -(?<=xox.-) | _(?<=gh[pousr]_|pat_|gsk_) | _(?<=hf_)
      | AKIA | AIza | J(?<=eyJ) | \.(?<=[0-9a-f]{32}\.) | r(?<=earer) | -----BEGIN
    """,
    re.VERBOSE,
)
_OPEN_SHAPE = re.compile(
    r"[Bb]earer \Z|-----BEGIN[A-Z ]{0,32}(?:-----[A-Za-z0-9+/=\s\\]*(?:-----END[A-Z ]{0,32})?)?\Z"
)
# Here too, each branch starts with one fixed character.
_CODED = re.compile(
    r"""\x1b\[[0-?]{0,32}[@-~] | \\(?:u001|x1)[bB]\[[0-?]{0,32}[@-~]
      | \x00 | \x01 | \x02 | \x03 | \x04 | \x05 | \x06 | \x07 | \x08 | \x7f
      | %(?P<percent>[0-9A-Fa-f]{2}) | \\u(?P<unicode>[0-9A-Fa-f]{4}) | \\(?P<escape>[nrt/\\"])
    """,
    re.VERBOSE,
)
# A key, or a code inside one, may go on after any of these.
_UNFINISHED = string.ascii_letters + string.digits + "_-.~+/=%\\\x1b[;?"

_exact: frozenset[str] = frozenset()
_disguised: frozenset[str] = frozenset()


def _decode(code: re.Match[str]) -> str:
    if number := code["percent"] or code["unicode"]:
        return chr(int(number, 16))
    escape = code["escape"] or ""
    return "\n" if escape in ("n", "r", "t") else escape


class _Reading:
    """A text as a reader could recover it, with the way back to where each character stood."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.decoded = _CODED.sub(_decode, text)

    @cached_property
    def squeezed(self) -> str:
        return "".join(self.decoded.split())

    @cached_property
    def decoded_at(self) -> list[tuple[int, int]]:
        places, done = [], 0
        for code in _CODED.finditer(self._text):
            places += [(at, at + 1) for at in range(done, code.start())]
            places += [code.span()] * len(_decode(code))
            done = code.end()
        return places + [(at, at + 1) for at in range(done, len(self._text))]

    @cached_property
    def squeezed_at(self) -> list[tuple[int, int]]:
        return [at for at, c in zip(self.decoded_at, self.decoded, strict=True) if not c.isspace()]


def _spellings(secret: str) -> Iterator[str]:
    raw = secret.encode(errors="surrogateescape")
    yield from (secret, quote(raw, safe=""), json.dumps(secret)[1:-1], raw.hex(), raw.hex().upper())
    yield secret[1:]  # an unfinished escape code before it swallows one letter
    for shift in range(3):  # only the characters that no neighbouring byte has a part in
        own = slice((shift * 8 + 5) // 6, (shift + len(raw)) * 8 // 6)
        for encode in (base64.b64encode, base64.urlsafe_b64encode):
            yield encode(bytes(shift) + raw).decode()[own]


def protect(secret: str) -> bool:
    """Has `secret` removed from now on, in this whole process. False if it is too short."""
    global _exact, _disguised
    secret = secret.strip()
    if len(secret) < _SHORTEST:
        return False
    _exact |= {secret}
    if len(secret) >= _SHORTEST_DISGUISED:
        _disguised |= {_Reading(spelling).squeezed for spelling in _spellings(secret)} - {""}
    return True


def protect_environment() -> list[str]:
    """Protects every one of the SECRET_VARIABLES. Returns the names of those too short."""
    names = [name for name in os.environ if name.upper().endswith(SECRET_VARIABLES)]
    return [name for name in names if not protect(os.environ[name])]


def _occurrences(text: str, needles: frozenset[str]) -> Iterator[tuple[int, int]]:
    for needle in needles:
        at = text.find(needle)
        while at >= 0:
            yield at, at + len(needle)
            at = text.find(needle, at + len(needle))


def find(text: str) -> list[tuple[int, int]]:
    """Where the secrets in a text start and end: in order, and without overlaps."""
    reading = _Reading(text)
    spans = list(_occurrences(text, _exact))
    for start, end in _occurrences(reading.squeezed, _disguised) if _disguised else ():
        spans.append((reading.squeezed_at[start][0], reading.squeezed_at[end - 1][1]))
    for shape in _SHAPES.finditer(reading.decoded) if _HINT.search(reading.decoded) else ():
        spans.append((reading.decoded_at[shape.start()][0], reading.decoded_at[shape.end() - 1][1]))
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def may_hold_secret(text: str, joined: bool = True) -> bool:
    """A quick test. If it is false, find() finds nothing.

    In a text that was `joined` from pieces, no key then starts anywhere, even inside a code.
    """
    plainer = text
    if "\\" in text:  # the most frequent codes are decoded all at once
        plainer = text.replace('\\"', '"').replace("\\r\\n", "\n")
    decoded = _Reading(plainer).decoded
    return (
        any(map(_HINT.search, {plainer, decoded} if joined else {decoded}))
        or any(secret in text for secret in _exact)
        or (bool(_disguised) and any(_occurrences(_Reading(text).squeezed, _disguised)))
    )


def distinct_parts(text: str) -> list[str]:
    """The parts between a text's commas, each only once. JSON is mostly repeated parts.

    Every secret is whole in one of them, since no key, code or encoding reaches across a comma.
    """
    if any("," in secret for secret in _exact | _disguised):
        return [text]
    objects = dict.fromkeys(text.split("},"))  # this leaves far fewer parts to compare
    return list(dict.fromkeys("},".join(objects).split(",")))


def starts_with_key(text: str) -> bool:
    return _SHAPES.match(text) is not None


def _without(text: str, spans: list[tuple[int, int]]) -> str:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return MARK.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def redact(text: str) -> str:
    spans = find(text)
    return _without(text, spans) if spans else text


def scrub(value: Any) -> Any:
    """A JSON value with every string in it redacted."""
    if isinstance(value, str):
        return redact(value)
    if isinstance(value, list):
        return [scrub(item) for item in value]
    if isinstance(value, dict):
        return {scrub(key): scrub(item) for key, item in value.items()}
    return value


def _open_prefix(text: str, needles: frozenset[str]) -> int:
    """Where the longest end of `text` that could become a needle starts."""
    earliest = len(text)
    for needle in needles:
        at = text.find(needle[0], max(len(text) - len(needle) + 1, 0), earliest)
        while at >= 0 and not needle.startswith(text[at:]):
            at = text.find(needle[0], at + 1, earliest)
        earliest = earliest if at < 0 else at
    return earliest


def _settled(text: str, unfinished: str) -> int:
    """How much of a text no continuation can turn into part of a secret."""
    text = text.rstrip(unfinished)
    cut = _open_prefix(text, _exact)
    tail = max(len(text) - _LONGEST, 0)
    reading = _Reading(text[tail:]) if _disguised else None
    if reading and (at := _open_prefix(reading.squeezed, _disguised)) < len(reading.squeezed):
        cut = min(cut, tail + reading.squeezed_at[at][0])
    text = text[:cut].rstrip(unfinished)
    while shape := _OPEN_SHAPE.search(text, tail):
        text = text[: shape.start()].rstrip(unfinished)
    return len(text)


class Filter:
    """Redacts a stream. However the text is cut into pieces, the output is the same.

    Without `whole_words`, a word's start is released at once, unless it may begin a protected
    secret. Keys known only by their shape may then pass if they come in pieces.
    """

    def __init__(self, whole_words: bool = True) -> None:
        self._unfinished = _UNFINISHED if whole_words else ""
        self._held = ""

    def feed(self, text: str) -> str:
        """What can be released. An end that may be the start of a secret is held back."""
        text = self._held + text
        cut = _settled(text, self._unfinished)
        spans = find(text) if cut or len(text) > _MAX_HELD else []
        for start, end in reversed(spans):
            if start < cut < end:
                cut = _settled(text[:start], self._unfinished)
        if len(text) - cut > _MAX_HELD:
            cut = len(text) - _MAX_HELD // 2
            cut = next((end for start, end in spans if start < cut < end), cut)
        self._held = text[cut:]
        return _without(text[:cut], [span for span in spans if span[0] < cut])

    def flush(self) -> str:
        """Ends the stream, and releases what was held, except for a secret that is cut short."""
        held, self._held = redact(self._held), ""
        reading = _Reading(held)
        start = _open_prefix(reading.squeezed, _disguised)
        if len(reading.squeezed) - start < _SHORTEST_DISGUISED:
            return held
        return _without(held, [(reading.squeezed_at[start][0], reading.squeezed_at[-1][1])])


class Redacted(io.TextIOBase):
    """A text stream behind a Filter. flush() says that a message is whole, and releases it."""

    encoding = "utf-8"
    errors = "replace"

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._filter = Filter()

    def write(self, text: str) -> int:
        self._stream.write(self._filter.feed(text))
        return len(text)

    def flush(self) -> None:
        self._stream.write(self._filter.flush())
        self._stream.flush()

    def __del__(self) -> None:
        """The stream is its owner's to close, and may be gone by now."""

    def fileno(self) -> int:
        return self._stream.fileno()

    def isatty(self) -> bool:
        return self._stream.isatty()

    def writable(self) -> bool:
        return True
