"""Compiles the native program and the arm64 image with the C compiler in the ziglang package."""

import hashlib
import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from velahome.errors import EnvironmentFailure, InputError
from velahome.firmware import lexicon, user_drivers
from velahome.firmware.user_drivers import UserDriver
from velahome.resources import IMAGE, NATIVE

GLIBC = "2.17"  # the oldest that the native program, and so the wheel, runs on

CORE = ("base", "home", "drivers", "tools", "automation", "intent", "agent", "console")
WARNINGS = ("-Wall", "-Wextra", "-Werror", "-Wshadow", "-Wundef", "-Wstrict-prototypes")

_PORTS = {NATIVE: "ports/posix", IMAGE: "ports/virt"}
_INSTALL = "Install the compiler: pip install ziglang"


def sources(firmware: Path, folders: Iterable[str]) -> list[Path]:
    return [path for folder in folders for path in sorted((firmware / folder).glob("*.[cS]"))]


def native_target() -> list[str]:
    """Flags for a program that runs on any machine like this one."""
    if platform.libc_ver()[0] == "glibc":
        return ["-target", f"{platform.machine()}-linux-gnu.{GLIBC}"]
    return ["-mcpu=baseline"]


def zig_cc(firmware: Path, *arguments: str | Path) -> None:
    command = [sys.executable, "-m", "ziglang", "cc", "-std=c11", *WARNINGS, f"-I{firmware}"]
    done = subprocess.run([*command, *arguments], capture_output=True, text=True, check=False)
    if done.returncode:
        missing = "No module named ziglang" in done.stderr
        raise EnvironmentFailure(
            f"the firmware did not compile:\n{done.stderr.strip()}",
            _INSTALL if missing else "",
        )


def _digest(firmware: Path) -> str:
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for path in sorted(firmware.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(firmware).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def build(firmware: Path, out: Path) -> bool:
    """Bring both binaries in `out` up to date with the sources. Returns whether it had to."""
    lexicon.refresh(firmware / "intent")
    stamp, digest = out / "sources.sha256", _digest(firmware)
    built = all((out / name).exists() for name in (NATIVE, IMAGE, stamp.name))
    if built and stamp.read_text() == digest:
        return False
    out.mkdir(parents=True, exist_ok=True)

    def link(name: str) -> None:
        fresh = out / f"{name}.{os.getpid()}"
        zig_cc(firmware, *_link_flags(firmware, name), *_sources(firmware, name), "-o", fresh)
        fresh.replace(out / name)

    with ThreadPoolExecutor() as pool:
        list(pool.map(link, _PORTS))
    stamp.write_text(digest)
    return True


def _sources(firmware: Path, name: str) -> list[Path]:
    return sources(firmware, [*CORE, _PORTS[name]])


def flags(name: str) -> list[str]:
    """For compiling a part of the binary of that name."""
    usual = ["-O2", "-g0", "-s"]
    if name == NATIVE:
        return [*native_target(), "-pthread", *usual]
    bare_metal = ["-target", "aarch64-freestanding", "-mcpu=cortex_a53", "-mstrict-align"]
    return [*bare_metal, "-ffreestanding", "-nostdlib", *usual]


def _link_flags(firmware: Path, name: str) -> list[str]:
    script = [f"-Wl,-T,{firmware / 'ports/virt/link.ld'}"] if name == IMAGE else []
    return [*flags(name), *script]


def build_with_main(firmware: Path, main: Path, program: Path) -> None:
    """A native program made of the core and the C file `main`, which takes the place of a port."""
    # zig reuses the objects of the native firmware only if the flags and the first file match.
    zig_cc(firmware, *flags(NATIVE), *sources(firmware, CORE), main, "-o", program)


def build_with_drivers(firmware: Path, name: str, drivers: Sequence[UserDriver]) -> Path:
    """The binary of that name with a user's drivers in it, kept in the user's cache folder."""
    added = user_drivers.sources(drivers)
    key = hashlib.sha256(repr((_digest_once(firmware), added)).encode()).hexdigest()[:32]
    cache_home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    binary = cache_home.resolve() / "velahome" / key / name
    if binary.is_file():
        return binary
    if not find_spec("ziglang"):
        raise EnvironmentFailure("--driver needs a C compiler, and ziglang is missing", _INSTALL)
    binary.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=binary.parent) as scratch:
        objects = [
            _compile_added(firmware, name, Path(scratch, path), added[path]) for path in added
        ]
        ours = [path for path in _sources(firmware, name) if path != firmware / user_drivers.CALLER]
        fresh = Path(scratch, name)
        _compile_users_code(firmware, *_link_flags(firmware, name), *ours, *objects, "-o", fresh)
        fresh.replace(binary)
    return binary


@cache
def _digest_once(firmware: Path) -> str:
    return _digest(firmware)


def _compile_added(firmware: Path, name: str, source: Path, text: str) -> Path:
    """A warning in a user's file is no error."""
    source.parent.mkdir(exist_ok=True)
    source.write_text(text, "utf-8")
    output = source.with_suffix(".o")
    _compile_users_code(firmware, *flags(name), "-w", "-c", source, "-o", output)
    return output


def _compile_users_code(firmware: Path, *arguments: str | Path) -> None:
    try:
        zig_cc(firmware, *arguments)
    except EnvironmentFailure as error:
        remedy = "Correct your driver. On qemu it has no C library; see docs/drivers.md."
        raise InputError(error.cause, remedy) from None
