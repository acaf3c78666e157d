"""Skills at the console: the built-in agent is sent them, and openvela's is asked for them."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from velahome.console.driver import MAX_LINE
from velahome.console.reader import parse_object
from velahome.console.reply import Reply
from velahome.errors import InputError
from velahome.skills.files import Skill, joined

CLEAR = "skill clear"
LIST_SHIPPED = "home_skills"  # a command of the openvela port
_ADD = "skill add "

# A word and the blanks after it. A piece ends only between these, since a key that was cut in
# two would escape redaction. The counts keep the longest of them within one console line.
_WORD = re.compile(r"[!#-=?-\[\]-~]{1,200}\s{0,4}|.", re.DOTALL)


def _command(text: str) -> str:
    """With `>` escaped, the echo of a skill can never look like a prompt."""
    return _ADD + json.dumps(text, ensure_ascii=False).replace(">", r"\u003e")


def _commands(text: str) -> Iterator[str]:
    piece = ""
    for word in _WORD.findall(text):
        if len(_command(piece + word).encode()) > MAX_LINE:
            yield _command(piece)
            piece = ""
        piece += word
    if piece:
        yield _command(piece)


def send(skills: Sequence[Skill], run: Callable[[str], Reply]) -> None:
    """Replaces the guest's skills. Those that it cannot hold are refused before any change."""
    text = joined(skills)
    status = run("skill")
    if status.is_unknown_command:
        raise InputError(
            "this firmware takes no skills",
            "Build it with the firmware sources of this version of velahome.",
        )
    size, limit = len(text.encode()), status.results[0]["limit"]
    if size > limit:
        raise InputError(
            f"the skills have {size} bytes together, and this firmware holds {limit}",
            "Shorten them, or build the firmware with a larger VH_AGENT_SKILLS_SIZE.",
        )
    for line in (CLEAR, *_commands(text)):
        if refusal := run(line).refusal:
            raise InputError(f"the guest refused a skill: {refusal}")


def sent_in(replies: Iterable[Reply]) -> tuple[Skill, ...]:
    """What send() gave to the guest of a transcript, as one skill that reads the same."""
    commands = (reply.command for reply in replies if not reply.refusal)
    strings = (line.removeprefix(_ADD) for line in commands if line.startswith(_ADD))
    pieces = (parse_object(f'{{"text":{string}}}') or {} for string in strings)
    text = "".join(str(piece.get("text", "")) for piece in pieces)
    return (Skill("skills", text),) if text else ()


def require_shipped(skills: Sequence[Skill], run: Callable[[str], Reply]) -> None:
    """openvela's agent reads its skills from files, so its image must have brought them."""
    shipped = [digest for item in run(LIST_SHIPPED).results for digest in item.get("sha256", [])]
    if missing := [skill.name for skill in skills if skill.sha256 not in shipped]:
        raise InputError(
            f"this openvela image lacks these skills, or has other versions: {', '.join(missing)}",
            "Run `velahome patch apply WORKSPACE --skill FILE`, and build again.",
        )
