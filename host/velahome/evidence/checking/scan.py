"""Looks for secrets in any file, however they are spelt or split. A finding never quotes one.

A block is read in three ways: as it stands, with its lines joined, and with the values of JSON
members of one name joined. Each reading is first tested without its repeats, which is quick. Only
one that may hold a secret is searched whole, to find the place.
"""

import re
import string
from binascii import a2b_base64, unhexlify
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from ipaddress import IPv4Address, IPv4Network
from itertools import accumulate, chain
from pathlib import Path

from velahome import redaction
from velahome.evidence.format import files
from velahome.evidence.results import Finding

_BLOCK = 1 << 20  # characters read at a time
_OVERLAP = 1 << 14  # read again with the next block, for a secret that lies across the cut
_MOST = 20  # findings in one file
_LAYERS = 2  # encodings around one another

_LINE = re.compile(r"[^\r\n]+")
_MEMBER = re.compile(r'"(\w{1,32})" ?[:,] ?"([^"\\\n]*(?:\\.[^"\\\n]*)*)"')
_BETWEEN_OBJECTS = re.compile(r'\},(?=\{?"\w+":)')
_HEX_DIGITS = string.hexdigits.encode()
_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_IN_A_KEYS_PLACE = {
    "set_llm": re.compile(r"set_llm +\S+ +\S+ +[\w.+/-]{16}", re.ASCII),
    "_API_KEY": re.compile(r"_API_KEY=[\"']?[\w.+/-]{16}", re.ASCII),
}

_HOME = re.compile(r"/(?:home|Users)/[\w.-]+|/root/|\b[A-Z]:\\+Users\\+\w+")
_HOME_HINTS = ("/home/", "/root/", "Users")
_ADDRESS = re.compile(r"\d(?<![\w.]\d)\d{0,2}(?:\.\d{1,3}){3}(?!\w|\.\d)", re.ASCII)
_ADDRESS_HINT = re.compile(r"\.\d{1,3}\.\d{1,3}\.\d")
_ANONYMOUS = tuple(map(IPv4Network, ("0.0.0.0/8", "10.0.2.0/24", "127.0.0.0/8", "224.0.0.0/3")))

_SECRET = "a secret or a private key; revoke it, and make the evidence again"

Piece = tuple[int, str]  # where it starts in the block, and its text


class _Runs:
    """Finds what the pattern `[alphabet]{shortest,}` would, many times faster than `re`."""

    def __init__(self, alphabet: str, shortest: int) -> None:
        self._marks = bytes(chr(byte) in alphabet for byte in range(256))  # 1 inside, 0 outside
        self._shortest = b"\1" * shortest

    def find(self, data: bytes) -> Iterator[tuple[int, bytes]]:
        """Where each run starts, and its bytes."""
        marks, end = data.translate(self._marks) + b"\0", 0
        while (start := marks.find(self._shortest, end)) >= 0:
            end = marks.find(0, start)
            yield start, data[start:end]


_ENCODED = _Runs(string.ascii_letters + string.digits + "_+/-", 24)
_HEX = _Runs(string.hexdigits, 40)
_READABLE = _Runs(string.ascii_letters + string.digits + string.punctuation + " \r\n", 16)


def _decodings(run: bytes) -> Iterator[tuple[int, float, bytes]]:
    """Where each starts, its characters to a byte, and its bytes. Every alignment is tried."""
    for start, digits in _HEX.find(run):
        for skipped in (0, 1):
            end = len(digits) - (len(digits) - skipped) % 2
            yield start + skipped, 2, unhexlify(digits[skipped:end])
        if digits == run:
            return
    run = run.translate(_URL_SAFE)
    for start in range(4):
        yield start, 4 / 3, a2b_base64(run[start:] + b"A" * ((start - len(run)) % 4))


def _encoded_runs(text: str) -> Iterator[tuple[int, bytes]]:
    return _ENCODED.find(text.encode("ascii", "replace"))  # one byte for each character


def _starts(text: str, layers: int = _LAYERS) -> Iterator[int]:
    """Where secrets start, in clear or inside base64 or hex."""
    yield from (start for start, _ in redaction.find(text))
    for run_start, run in _encoded_runs(text) if layers else ():
        for start, width, data in _decodings(run):
            for part_start, part in _READABLE.find(data):
                for at in _starts(part.decode(), layers - 1):
                    yield run_start + start + int((part_start + at) * width)


def _may_hold_secret(text: str, layers: int = _LAYERS, joined: bool = True) -> bool:
    """True if _starts() finds one, or if a key may be glued to the word before it."""
    if redaction.may_hold_secret(text, joined):
        return True
    runs = {run for _, run in _encoded_runs(text)} if layers else set()
    hashes = {run for run in runs if not run.translate(None, _HEX_DIGITS)}
    # Decoding many runs at once is quicker. Neither encoding makes anything readable of AAAA.
    batches = (b"AAAA".join(batch) for batch in (hashes, runs - hashes) if batch)
    decoded = b"\0".join(data for batch in batches for _, _, data in _decodings(batch))
    readable = {part.decode() for _, part in _READABLE.find(decoded)}
    return any(_may_hold_secret(part, layers - 1) for part in readable)


def _across(pieces: list[Piece]) -> Iterator[int]:
    """Where the pieces are that secrets start in, once they are put end to end."""
    joined = "".join(text for _, text in pieces)
    edges = list(accumulate((len(text) for _, text in pieces), initial=0))
    yield from (pieces[bisect_right(edges, at) - 1][0] for at in _starts(joined))
    # Joining has glued such a key to the word before it.
    for (place, _), at in zip(pieces, edges, strict=False):
        if redaction.starts_with_key(joined[at : at + 128]):
            yield place


def _without_line_end(value: str) -> str:
    """A JSON string's text, without the escaped LF at its end and the CRs before that."""
    if not value.endswith(r"\n"):
        return value
    end = len(value) - 2
    while value.endswith(r"\r", 0, end):
        end -= 2
    return value[:end]


def _may_be_split(values: list[str]) -> bool:
    if len(values) < 2:
        return False
    joined = "".join(values)
    if r"\n" in joined:
        joined = "".join(map(_without_line_end, values))
    return _may_hold_secret(",".join(redaction.distinct_parts(joined)))


def _across_members(block: str) -> Iterator[int]:
    values: dict[str, list[str]] = defaultdict(list)
    members = cache(_MEMBER.findall)  # each request to a model repeats the tools and the dialogue
    for name, value in chain.from_iterable(map(members, _BETWEEN_OBJECTS.split(block))):
        values[name].append(value)
    suspects: dict[str, list[Piece]] = {name: [] for name in values if _may_be_split(values[name])}
    for member in _MEMBER.finditer(block) if suspects else ():
        if member[1] in suspects:
            suspects[member[1]].append((member.start(), _without_line_end(member[2])))
    for pieces in suspects.values():
        yield from _across(pieces)


def _secrets(block: str, parts: list[str]) -> Iterator[int]:
    """`parts` are the block's distinct parts."""
    if _may_hold_secret(",".join(parts), joined=False):
        yield from _starts(block)
    wrapped = ",".join([part for part in parts if "\n" in part]).split("\n")
    if _may_hold_secret("".join(map(str.strip, wrapped))):
        lines = [(line.start(), line[0]) for line in _LINE.finditer(block)]
        yield from _across(lines)  # the space in "Bearer " may stand at the end of a line
        yield from _across([(place, text.strip()) for place, text in lines])
    yield from _across_members(block)


def _in_a_keys_place(block: str, short: str) -> Iterator[int]:
    """`short` is the block's distinct parts, joined."""
    for word, form in _IN_A_KEYS_PLACE.items():
        if word in short:
            yield from (match.start() for match in form.finditer(block))


def _private_details(block: str, short: str) -> Iterator[tuple[str, re.Match[str]]]:
    """The first home path and the first host address."""
    if any(hint in short for hint in _HOME_HINTS) and (home := _HOME.search(block)):
        yield "a home path", home
    if _ADDRESS_HINT.search(short) and any(map(_is_telling, _ADDRESS.findall(short))):
        yield "a host address", next(m for m in _ADDRESS.finditer(block) if _is_telling(m[0]))


def _is_telling(text: str) -> bool:
    try:
        address = IPv4Address(text)
    except ValueError:
        return False
    return not any(address in network for network in _ANONYMOUS)


def _blocks(path: Path) -> Iterator[tuple[int, str]]:
    """Overlapping parts of a file, each with the number of its first line."""
    line, kept = 1, ""
    for data in files.blocks(path, _BLOCK):
        block = kept + data
        yield line, block
        kept = block[-_OVERLAP:]
        kept = kept[kept.find("\n") + 1 :] or kept
        line += block.count("\n") - kept.count("\n")


def scan(path: Path, *, source: bool = False) -> list[Finding]:
    """In `source` code and docs, only real keys count: examples may stand in a key's place."""
    lines: set[int] = set()
    warnings: dict[str, Finding] = {}
    for first, block in _blocks(path):
        parts = redaction.distinct_parts(block)
        places = set(_secrets(block, parts))
        if not source:
            short = ",".join(parts)
            places |= set(_in_a_keys_place(block, short))
            for what, match in _private_details(block, short):
                if what not in warnings:
                    line = first + block.count("\n", 0, match.start())
                    warnings[what] = Finding(path, line, f"{what} ({match[0]})", "warning")
        lines |= {first + block.count("\n", 0, at) for at in sorted(places)[: _MOST * 4]}
        if len(lines) >= _MOST:
            break
    return [*(Finding(path, line, _SECRET) for line in sorted(lines)[:_MOST]), *warnings.values()]
