"""A user's own drivers, each one C file, as the sources that join the firmware's."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from velahome.errors import InputError

MAX_FILES = 8
MAX_BYTES = 1 << 20
SETUP = "vh_user_setup"  # the function that each file defines; see firmware/drivers/user.h
CALLER = "drivers/user.c"  # calls each file's function
_COPIES = "drivers/user_*.c"

_MANUAL = "docs/drivers.md shows how to write one."
_HEAD = re.compile(
    r'/\* A user\'s driver, with SHA-256 (?P<sha256>\w{64}) \*/\n.*\n#line 1 "(?P<name>.*)"\n'
)


@dataclass(frozen=True)
class UserDriver:
    name: str  # of its file
    sha256: str  # of that file's bytes
    text: str


def load(paths: Sequence[Path]) -> list[UserDriver]:
    """InputError for a file that cannot be a driver. One that is named twice counts once."""
    drivers = {driver.text: driver for driver in map(_read, paths)}
    if len(drivers) > MAX_FILES:
        cause = f"the firmware takes at most {MAX_FILES} driver files"
        raise InputError(cause, "Put several drivers into one file.")
    return [*drivers.values()]


def _read(path: Path) -> UserDriver:
    if not path.is_file():
        raise InputError(f"{path}: no such file", "Give --driver the path of a C file.")
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES} bytes", "Give --driver a C file.")
    text = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    if SETUP not in text:
        raise InputError(f"{path} is not a driver: it does not define {SETUP}()", _MANUAL)
    name = re.sub(r"[^\w .()+-]", "_", path.name)  # it goes into C and into evidence
    return UserDriver(name, hashlib.sha256(content).hexdigest(), text)


def sources(drivers: Sequence[UserDriver]) -> dict[str, str]:
    """By path under firmware/. They take the place of CALLER, which does nothing as shipped."""
    if not drivers:
        return {}
    files, functions = {}, []
    for number, driver in enumerate(drivers, 1):
        functions.append(f"{SETUP}_{number}")
        files[f"drivers/user_{number}.c"] = _copy(driver, functions[-1])
    return {CALLER: _caller(functions), **files}


def _copy(driver: UserDriver, function: str) -> str:
    return (
        f"/* A user's driver, with SHA-256 {driver.sha256} */\n"
        f"#define {SETUP} {function}\n"
        f'#line 1 "{driver.name}"\n'
        f"{driver.text}"
    )


def _caller(functions: Sequence[str]) -> str:
    declarations = "".join(f"void {name}(vh_home *home);\n" for name in functions)
    calls = "".join(f"    {name}(home);\n" for name in functions)
    return (
        f'#include "drivers/user.h"\n\n{declarations}\nvoid {SETUP}(vh_home *home)\n{{\n{calls}}}\n'
    )


def find_copies(folder: Path) -> dict[Path, UserDriver]:
    """The drivers that `sources` has added to a copy of the firmware, by their file there."""
    found = {}
    for path in sorted(folder.glob(_COPIES)):
        text = path.read_text("utf-8", errors="replace")
        if head := _HEAD.search(text):
            found[path] = UserDriver(head["name"], head["sha256"], text[head.end() :])
    return found
