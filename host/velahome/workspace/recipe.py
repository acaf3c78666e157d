"""What goes into a workspace: the edits in patches/ and the firmware's sources."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from string import Template

import yaml

from velahome.firmware import user_drivers
from velahome.firmware.compiler import CORE
from velahome.firmware.user_drivers import UserDriver
from velahome.openvela import AGENT
from velahome.resources import FIRMWARE, PATCHES
from velahome.skills import Skill
from velahome.workspace import shipped_skills

SUFFIXES = (".c", ".h", ".inc")
_INCLUDE = re.compile(r'^(\s*#\s*include\s*")([^"]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Edit:
    name: str
    file: str
    place: str
    anchor: str
    insert: str


@dataclass(frozen=True)
class Recipe:
    """Paths are relative to the workspace."""

    folder: str
    copies: dict[str, str]
    edits: list[Edit]
    requires: dict[str, list[str]]


def load(drivers: Sequence[UserDriver] = (), skills: Sequence[Skill] = ()) -> Recipe:
    data = yaml.safe_load((PATCHES / "edits.yaml").read_bytes())
    folder = PurePosixPath(data["copy"]["to"])
    names = _firmware_files(data["copy"]["ports"], data["copy"]["except"])
    texts = {name: (FIRMWARE / name).read_text("utf-8") for name in names}
    texts |= user_drivers.sources(drivers)
    texts[shipped_skills.TABLE] = shipped_skills.table(skills)
    copies = {str(folder / name): _relocated(text, folder.name) for name, text in texts.items()}
    sources = [path.removeprefix(f"{AGENT}/") for path in copies if path.endswith(".c")]
    lists = {
        "cmake_sources": "\n".join(f"    {path}" for path in sources),
        "make_sources": "\n".join(f"CSRCS += {path}" for path in sources),
    }
    edits = [
        Edit(**{"anchor": "", **edit, "insert": Template(edit["insert"]).substitute(lists)})
        for edit in data["edits"]
    ]
    return Recipe(str(folder), copies, edits, data["requires"])


def _firmware_files(ports: list[str], left_out: list[str]) -> list[str]:
    paths = (path for folder in (*CORE, *ports) for path in sorted((FIRMWARE / folder).glob("*")))
    names = (path.relative_to(FIRMWARE) for path in paths if path.suffix in SUFFIXES)
    return [name.as_posix() for name in names if not any(map(name.match, left_out))]


def _relocated(text: str, prefix: str) -> str:
    """Our headers are named from upstream's src/, whose tools/ would otherwise hide ours."""

    def rewrite(include: re.Match[str]) -> str:
        ours = (FIRMWARE / include[2]).is_file()
        return f'{include[1]}{prefix}/{include[2]}"' if ours else include[0]

    return _INCLUDE.sub(rewrite, text)
