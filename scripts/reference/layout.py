"""Markdown that looks the same on GitHub and in MkDocs."""

import inspect
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def code(text: object) -> str:
    return f"`{text}`"


def codes(texts: Iterable[object]) -> str:
    return ", ".join(map(code, texts))


def code_block(language: str, text: str) -> str:
    return f"```{language}\n{text}\n```"


def prose(text: str) -> str:
    """Joins the lines of plain text, escapes its markup, and links the pages that it names."""
    parts = re.split(r"(`[^`]*`)", " ".join(text.split()))
    for index in range(0, len(parts), 2):
        escaped = parts[index].replace("*", r"\*").replace("<", "&lt;")
        escaped = re.sub(r"(?<![\w-])--[a-z][a-z-]*", r"`\g<0>`", escaped)  # an option
        parts[index] = re.sub(r"docs/([\w/-]+\.md)", r"[\1](../\1)", escaped)
    return "".join(parts)


def paragraphs(docstring: str | None) -> Iterator[str]:
    """Converts a docstring. An indented paragraph is an example in Python."""
    parts = inspect.cleandoc(docstring or "").split("\n\n")
    for is_example, run in groupby(parts, lambda part: part.startswith("    ")):
        if is_example:
            yield code_block("python", textwrap.dedent("\n\n".join(run)))
        else:
            yield from map(prose, run)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Returns no text if there are no rows."""
    lines = [_row(row) for row in rows]
    return "\n".join([_row(header), "|---" * len(header) + "|", *lines]) if lines else ""


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
