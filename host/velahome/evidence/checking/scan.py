"""Looks for secrets in any file, however they are spelt or split. A finding never quotes one."""

import base64
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv4Network
from itertools import accumulate
from pathlib import Path

from velahome import redaction
from velahome.evidence.format import files
from velahome.evidence.results import Finding

_BLOCK = 1 << 18  # characters read at a time
_OVERLAP = 1 << 14  # read again with the next block, for a secret that lies across the cut
_MOST = 20  # findings in one file
_LAYERS = 2  # encodings around one another

_LINE = re.compile(r"[^\r\n]+")
_MEMBER = re.compile(r'"(\w{1,32})" ?[:,] ?"([^"\\\n]*(?:\\.[^"\\\n]*)*)"')
_LINE_END = re.compile(r"(?:\\r)*\\n$")
_ENCODED = re.compile(r"[\w+/-]{24,}", re.ASCII)
_HEX = re.compile(r"[0-9A-Fa-f]{40,}")
_READABLE = re.compile(rb"[ -~\r\n]{16,}")
_URL_SAFE = str.maketrans("-_", "+/")
_IN_A_KEYS_PLACE = re.compile(r"(?:set_llm +\S+ +\S+ +|_API_KEY=[\"']?)[\w.+/-]{16}", re.ASCII)

_HOME = re.compile(r"/(?:home|Users)/[\w.-]+|/root/|\b[A-Z]:\\+Users\\+\w+")
_ADDRESS = re.compile(r"\d(?<![\w.]\d)\d{0,2}(?:\.\d{1,3}){3}(?!\w|\.\d)", re.ASCII)
_ANONYMOUS = tuple(map(IPv4Network, ("0.0.0.0/8", "10.0.2.0/24", "127.0.0.0/8", "224.0.0.0/3")))

_SECRET = "a secret or a private key; revoke it, and make the evidence again"

Piece = tuple[int, str]  # where it starts in the block, and its text


def _decodings(run: str) -> Iterator[tuple[int, float, bytes]]:
    """Where each starts, its characters to a byte, and its bytes. Every alignment is tried."""
    for digits in _HEX.finditer(run):
        for start in (digits.start(), digits.start() + 1):
            yield start, 2, bytes.fromhex(run[start : digits.end() - (digits.end() - start) % 2])
        if digits[0] == run:
            return
    run = run.translate(_URL_SAFE)
    for start in range(4):
        yield start, 4 / 3, base64.b64decode(run[start:] + "A" * ((start - len(run)) % 4))


def _starts_inside(run: str, layers: int) -> Iterator[int]:
    for start, width, data in _decodings(run):
        for part in _READABLE.finditer(data):
            for at in _starts(part[0].decode(), layers - 1):
                yield start + int((part.start() + at) * width)


def _starts(text: str, layers: int = _LAYERS) -> Iterator[int]:
    """Where secrets start, in clear or inside base64 or hex."""
    yield from (start for start, _ in redaction.find(text))
    inside: dict[str, list[int]] = {}  # a log repeats the same long names and hashes many times
    for run in _ENCODED.finditer(text) if layers else ():
        if run[0] not in inside:
            inside[run[0]] = list(_starts_inside(run[0], layers))
        yield from (run.start() + at for at in inside[run[0]])


def _across(pieces: list[Piece]) -> Iterator[int]:
    """Where the pieces are that secrets start in, once they are put end to end."""
    joined = "".join(text for _, text in pieces)
    edges = list(accumulate((len(text) for _, text in pieces), initial=0))
    yield from (pieces[bisect_right(edges, at) - 1][0] for at in _starts(joined))
    # Joining has glued such a key to the word before it.
    for (place, _), at in zip(pieces, edges, strict=False):
        if redaction.starts_with_key(joined[at : at + 128]):
            yield place


def _secrets(block: str) -> Iterator[int]:
    yield from _starts(block)
    yield from _across([(line.start(), line[0].strip()) for line in _LINE.finditer(block)])
    by_name: dict[str, list[Piece]] = defaultdict(list)
    for member in _MEMBER.finditer(block):
        by_name[member[1]].append((member.start(), _LINE_END.sub("", member[2])))
    for pieces in by_name.values():
        if len(pieces) > 1:
            yield from _across(pieces)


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
        places = set(_secrets(block))
        if not source:
            places |= {match.start() for match in _IN_A_KEYS_PLACE.finditer(block)}
            addresses = (match for match in _ADDRESS.finditer(block) if _is_telling(match[0]))
            seen = {"a home path": _HOME.search(block), "a host address": next(addresses, None)}
            for what, match in seen.items():
                if match and what not in warnings:
                    line = first + block.count("\n", 0, match.start())
                    warnings[what] = Finding(path, line, f"{what} ({match[0]})", "warning")
        lines |= {first + block.count("\n", 0, at) for at in sorted(places)[: _MOST * 4]}
        if len(lines) >= _MOST:
            break
    return [*(Finding(path, line, _SECRET) for line in sorted(lines)[:_MOST]), *warnings.values()]
