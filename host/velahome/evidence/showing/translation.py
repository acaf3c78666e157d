"""Puts findings, failed checks and refusals into a page's language.

Evidence holds them in English. `words/findings.<language>.yaml` gives each English phrase, with {}
for its blanks, and its translation. There {0} is the first blank as it stands, and {0*} is that
blank translated in its turn. A text that fits no phrase stays as it is.
"""

import re
from functools import cache
from pathlib import Path

import yaml

from velahome import web

_BLANK = re.compile(r"\{(\d)(\*?)\}")
_DEPTH = 4  # phrases inside one another


@cache
def phrases(language: str) -> dict[str, str]:
    """The longest come first, since a shorter one may fit the same text."""
    if language == "en":
        return {}
    path = Path(web.__file__).parent / "words" / f"findings.{language}.yaml"
    known: dict[str, str] = yaml.load(path.read_text("utf-8"), yaml.CBaseLoader)
    return dict(sorted(known.items(), key=lambda pair: -len(pair[0].replace("{}", ""))))


def translate(language: str, text: str, depth: int = _DEPTH) -> str:
    for phrase, translation in phrases(language).items() if depth else ():
        if (blanks := _blanks(phrase, text)) is not None:
            return _fill(language, translation, blanks, depth)
    return text


def _fill(language: str, translation: str, blanks: list[str], depth: int) -> str:
    def content(mark: re.Match[str]) -> str:
        blank = blanks[int(mark[1])]
        return translate(language, blank, depth - 1) if mark[2] else blank

    return _BLANK.sub(content, translation)


def _blanks(phrase: str, text: str) -> list[str] | None:
    """What the text has in the phrase's blanks; None if it is another phrase."""
    if "{}" not in phrase:
        return [] if text == phrase else None
    first, *middle, last = phrase.split("{}")
    if not (text.startswith(first) and text[len(first) :].endswith(last)):
        return None
    blanks, rest = [], text[len(first) :].removesuffix(last)
    for words in middle:
        blank, found, rest = rest.partition(words)
        if not found:
            return None
        blanks.append(blank)
    return [*blanks, rest]
