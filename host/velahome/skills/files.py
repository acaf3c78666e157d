"""Reads skills in the format of openvela's agent: a title on the first line, then Markdown."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from velahome.errors import InputError

MAX_BYTES = 8192  # the limit for all skills together (VH_AGENT_SKILLS_SIZE in the full profile)
MAX_SKILLS = 16  # the most skills that an agent can have

_READ_LIMIT = 4 * MAX_BYTES  # leaves room for a BOM, CRLF and blank lines at the ends
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_SHORTEN = "Shorten it. A Chinese character counts three bytes."


@dataclass(frozen=True)
class Skill:
    """One Markdown file with instructions for the model."""

    name: str  # its file's name, without ".md"
    text: str  # with LF line ends, and exactly one of them at the end

    @property
    def title(self) -> str:
        """Its first line, without the heading mark."""
        return self.text.partition("\n")[0].removeprefix("# ").strip()

    @property
    def description(self) -> str:
        """The lines right below the title, which openvela's agent lists in each request."""
        below = self.text.partition("\n")[2]
        return " ".join(re.split("^$|^##", below, flags=re.MULTILINE)[0].split())

    @property
    def sha256(self) -> str:
        """The digest of `text`. CRLF line ends or a BOM in the file do not change it."""
        return hashlib.sha256(self.text.encode()).hexdigest()


def parse(name: str, text: str, where: str = "") -> Skill:
    """Makes a skill from its text. Error messages call it `where`, or else by its name."""
    where = where or name
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        cause = f"{where}:{line}: a skill cannot hold the character U+{ord(control[0]):04X}"
        raise InputError(cause, "Remove it, and save the file as plain UTF-8 text.")
    if not text.strip():
        raise InputError(f"{where} is empty", "Write a line such as `# Bedtime`, then the steps.")
    skill = Skill(name, text.strip() + "\n")
    if len(skill.text.encode()) > MAX_BYTES:
        raise _too_large(where)
    return skill


def _too_large(where: object) -> InputError:
    return InputError(f"{where} is larger than the {MAX_BYTES} bytes of a skill", _SHORTEN)


def load(path: Path | str) -> Skill:
    """Reads one skill from a file. Raises `InputError` if it is not a valid skill."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            content = file.read(_READ_LIMIT + 1)
        if len(content) > _READ_LIMIT:
            raise _too_large(path)
        return parse(path.stem, content.decode(), str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text", "Save it as UTF-8.") from error


def load_all(paths: Iterable[Path | str]) -> tuple[Skill, ...]:
    """Reads skills, and checks that they fit into one agent together.

    A folder means all its `.md` files, in the order of their names.
    """
    found: dict[str, Skill] = {}
    for path in files_in(map(Path, paths)):
        skill = load(path)
        if found.setdefault(skill.name.lower(), skill).text != skill.text:
            raise InputError(f"two different skills are named {skill.name!r}", f"Rename {path}.")
        if len(found) > MAX_SKILLS:
            raise InputError(f"there are more than {MAX_SKILLS} skills", "Give fewer of them.")
    size = len(joined(found.values()).encode())
    if size > MAX_BYTES:
        raise InputError(
            f"the skills have {size} bytes together, and an agent holds {MAX_BYTES}",
            "Shorten them, or give fewer of them.",
        )
    return tuple(found.values())


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """Each path, and in place of a folder the skills in it."""
    for path in paths:
        if not path.is_dir():
            yield path
        elif inside := sorted(path.glob("[!.]*.[mM][dD]")):
            yield from inside
        else:
            raise InputError(f"{path} holds no skill", "A skill's file name ends in .md.")


def joined(skills: Iterable[Skill]) -> str:
    """Returns the text that the built-in agent sends to its model for these skills."""
    return "\n".join(skill.text for skill in skills)
