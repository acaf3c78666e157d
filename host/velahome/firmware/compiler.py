"""Compiles the native program and the arm64 image with the C compiler in the ziglang package."""

import hashlib
import os
import platform
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from velahome.errors import EnvironmentFailure
from velahome.firmware import lexicon
from velahome.resources import IMAGE, NATIVE

GLIBC = "2.17"  # the oldest that the native program, and so the wheel, runs on

CORE = ("base", "home", "drivers", "tools", "automation", "intent", "agent", "console")
WARNINGS = ("-Wall", "-Wextra", "-Werror", "-Wshadow", "-Wundef", "-Wstrict-prototypes")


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
            "Install the compiler: pip install ziglang" if missing else "",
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
    bare_metal = ["-target", "aarch64-freestanding", "-mcpu=cortex_a53", "-mstrict-align"]
    bare_metal += ["-ffreestanding", "-nostdlib", f"-Wl,-T,{firmware / 'ports/virt/link.ld'}"]
    ports = {NATIVE: ("posix", [*native_target(), "-pthread"]), IMAGE: ("virt", bare_metal)}

    def link(name: str) -> None:
        port, flags = ports[name]
        fresh = out / f"{name}.{os.getpid()}"
        files = sources(firmware, [*CORE, f"ports/{port}"])
        zig_cc(firmware, *flags, "-O2", "-g0", "-s", *files, "-o", fresh)
        fresh.replace(out / name)

    with ThreadPoolExecutor() as pool:
        list(pool.map(link, ports))
    stamp.write_text(digest)
    return True
