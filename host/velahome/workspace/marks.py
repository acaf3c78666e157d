"""The markers that identify velahome's copies and edits in a workspace.

Each carries a digest of what it marks. So a workspace tells by itself which text is ours and
whether someone has changed it, and there is no record elsewhere that could fall out of step.
"""

import hashlib
import re
import textwrap

from velahome.errors import InputError

VERSION = 1

_EDGE = re.compile(
    r"^[ \t]*(?:#|/\*) velahome (?:begin v(?P<version>\d{1,9}) \S+ (?P<digest>\w+)|end)"
    r"(?: \*/)?[ \t\r]*(?:\n|\Z)",
    re.MULTILINE,
)
_STAMP = re.compile(
    r"^\ufeff?/\* velahome copy v(?P<version>\d{1,9}) (?P<digest>\w+) \*/\r?\n", re.MULTILINE
)


def _digest(text: str) -> str:
    """Line ends do not count: git and editors convert them without being asked."""
    raw = text.replace("\r\n", "\n").encode(errors="surrogateescape")
    return hashlib.sha256(raw).hexdigest()[:12]


def _vouches(mark: re.Match[str], text: str, path: str) -> bool:
    if int(mark["version"]) > VERSION:
        raise InputError(f"{path} was patched by a newer velahome", "Upgrade velahome.")
    return mark["digest"] == _digest(text)


def stamped(text: str) -> str:
    return f"/* velahome copy v{VERSION} {_digest(text)} */\n{text}"


def is_copy(text: str) -> bool:
    return bool(_STAMP.search(text))


def is_untouched_copy(text: str, path: str) -> bool:
    stamp = _STAMP.match(text)
    return stamp is not None and _vouches(stamp, text[stamp.end() :], path)


def block(name: str, text: str, path: str, indent: str) -> str:
    comment = f"{indent}/* velahome %s */\n" if path.endswith(".c") else f"{indent}# velahome %s\n"
    body = textwrap.indent(text.rstrip("\n") + "\n", indent)
    return comment % f"begin v{VERSION} {name} {_digest(body)}" + body + comment % "end"


def digests(text: str) -> list[str]:
    """Which blocks a text holds, wherever they stand."""
    return sorted(edge["digest"] for edge in _EDGE.finditer(text) if edge["digest"])


def without_blocks(text: str, path: str) -> tuple[str, bool]:
    """The text as it is without our blocks, and whether all of them were untouched."""
    kept, done, untouched = [], 0, True
    edges = _EDGE.finditer(text)
    for begin in edges:
        end = next(edges, None)
        if not begin["digest"] or end is None or end["digest"]:
            line = text.count("\n", 0, begin.start()) + 1
            raise InputError(
                f"{path}:{line}: a 'velahome begin' or 'velahome end' mark has lost its partner",
                "Put the mark back, or delete what is left of that block.",
            )
        untouched &= _vouches(begin, text[begin.end() : end.start()], path)
        kept.append(text[done : begin.start()])
        done = end.end()
    return "".join(kept) + text[done:], untouched
