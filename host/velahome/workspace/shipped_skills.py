"""Turns skills into a C table, from which the port writes them to the agent's data partition."""

import json
import re
from collections.abc import Sequence

from velahome import skills
from velahome.errors import InputError
from velahome.resources import FIRMWARE
from velahome.skills import Skill

TABLE = "ports/openvela/skill_table.inc"
OWN_SKILL = FIRMWARE / "ports/openvela/smart-home.md"

_NAME = re.compile(r"\w[\w .-]{0,39}")
_PIECE_END = re.compile(r"(?<=\n)|(?<=\?)(?=\?)")  # a line's end, or inside what may be a trigraph
_GIVEN_ENTRY = re.compile(r'^\{"([^"]+)\.md", true, "\w+",\n(.*?)^\},$', re.MULTILINE | re.DOTALL)


def table(given: Sequence[Skill]) -> str:
    """velahome's own skill is in it too, unless a given one has its name."""
    own = skills.load(OWN_SKILL)
    entries = [_entry(skill, is_given=True) for skill in given]
    if not any(skill.name.lower() == own.name for skill in given):
        entries.insert(0, _entry(own, is_given=False))
    return "/* Made from Markdown files by `velahome patch apply`. */\n" + "".join(entries)


def _entry(skill: Skill, is_given: bool) -> str:
    if not _NAME.fullmatch(skill.name):
        raise InputError(
            f"{skill.name!r} cannot be the name of a skill's file in openvela",
            "Rename it. Use up to 40 letters, digits, spaces, dots and hyphens.",
        )
    # A skill's only control characters are tabs and line ends, which C and JSON spell alike.
    pieces = filter(None, _PIECE_END.split(skill.text))
    strings = "".join(f"    {json.dumps(piece, ensure_ascii=False)}\n" for piece in pieces)
    return f'{{"{skill.name}.md", {json.dumps(is_given)}, "{skill.sha256}",\n{strings}}},\n'


def given_in(text: str) -> list[Skill]:
    """The skills that an unedited table() was given."""
    return [
        Skill(name, "".join(map(json.loads, strings.splitlines())))
        for name, strings in _GIVEN_ENTRY.findall(text.replace("\r\n", "\n"))
    ]
