"""Reads the commands of a Markdown page, with the output that the page shows for them.

Commands stand in `sh` blocks. If the next block is a `text` block, it shows their output: each of
its lines must be printed, in that order. `...` matches any text, and runs of spaces count as one.

A comment on the line before an `sh` block changes how it is tested:

    <!-- not run: REASON -->    it needs the network, a key, a workspace or root
    <!-- exit status: 1 -->     it must end with that status
    <!-- keeps running -->      it is a server, which is stopped at the end of the page
"""

import re
from dataclasses import dataclass, replace
from pathlib import Path

_BLOCK = re.compile(
    r"^(?:<!-- (?P<mark>[^\n]*) -->\n)?```(?P<language>\w*)\n(?P<text>.*?)^```$", re.M | re.S
)
_MARK = re.compile(
    r"not run: (?P<reason>.+)|exit status: (?P<status>\d+)|(?P<server>keeps running)"
)


@dataclass(frozen=True)
class Block:
    place: str  # the page and the line
    commands: str
    shown: str = ""
    status: int = 0
    keeps_running: bool = False
    is_run: bool = True


def blocks(page: Path) -> list[Block]:
    text, found, previous = page.read_text("utf-8"), [], ""
    for match in _BLOCK.finditer(text):
        if match["language"] == "sh":
            line = text.count("\n", 0, match.start("text")) + 1
            found.append(_marked(Block(f"{page}:{line}", match["text"]), match["mark"]))
        elif (previous, match["language"]) == ("sh", "text"):
            found[-1] = replace(found[-1], shown=match["text"])
        previous = match["language"]
    return found


def _marked(block: Block, comment: str | None) -> Block:
    if comment is None:
        return block
    mark = _MARK.fullmatch(comment)
    assert mark, f"{block.place}: unknown comment {comment!r}"
    return replace(
        block,
        status=int(mark["status"] or 0),
        keeps_running=bool(mark["server"]),
        is_run=not mark["reason"],
    )


def first_missing_line(shown: str, printed: str) -> str | None:
    remaining = (" ".join(line.split()) for line in printed.splitlines())
    for line in shown.splitlines():
        parts = " ".join(line.split()).split("...")
        pattern = re.compile(".*".join(map(re.escape, parts)))
        if any(parts) and not any(map(pattern.fullmatch, remaining)):
            return line
    return None
