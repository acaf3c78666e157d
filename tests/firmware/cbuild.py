"""Builds a C harness against the firmware's core, with clang and its sanitizers.

A harness may include the firmware's headers ("base/json.h") and those under this folder
("harness/fixture.h"). Each object file and program is kept in build/ctests under the digest of
what it was made from, so a change compiles only the files that it touches.
"""

import contextlib
import fcntl
import functools
import hashlib
import os
import platform
import re
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from velahome.firmware.compiler import CORE, WARNINGS, sources

HERE = Path(__file__).resolve().parent
FIRMWARE = HERE.parents[1] / "firmware"
CACHE = HERE.parents[1] / "build" / "ctests"
KEPT_SECONDS = 24 * 3600  # after the last use

MEMORY = "address,undefined"
THREADS = "thread"
FUZZER = "fuzzer,address,undefined"


@functools.cache
def _digest(path: Path) -> str:
    """The digest of a C file and of the project's files that it includes."""
    text = path.read_text("utf-8")
    for name in re.findall(r'#\s*include "(.+)"', text):
        found = [folder / name for folder in (path.parent, FIRMWARE, HERE)]
        text += "".join(_digest(header) for header in found if header.exists())
    return hashlib.sha256(text.encode()).hexdigest()


def _made(name: str, recipe: object, *arguments: str | Path) -> Path:
    """What clang makes of the arguments. It runs unless the cache has a file of that recipe."""
    output = CACHE / f"{hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]}-{name}"
    with (CACHE / f"{output.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not output.exists():
            fresh = CACHE / f"{output.name}.new"
            done = subprocess.run(
                ["clang", *arguments, "-o", fresh], capture_output=True, text=True, check=False
            )
            if done.returncode:
                pytest.fail(f"clang failed:\n{done.stderr}", pytrace=False)
            fresh.replace(output)
        output.touch()
    return output


@functools.cache
def _prepare_cache() -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    for path in CACHE.iterdir():
        with contextlib.suppress(FileNotFoundError):  # another worker may have moved it
            if path.is_file() and path.stat().st_mtime < time.time() - KEPT_SECONDS:
                path.unlink()


@functools.cache
def build(harness: Path, sanitizers: str = MEMORY, *, substitute: Path | None = None) -> Path:
    """The program made of the C file `harness` and the core.

    The file `substitute` takes the place of the core's file of the same name.
    """
    if not shutil.which("clang"):
        pytest.skip("needs clang")
    _prepare_cache()
    _digest.cache_clear()  # a file may have been edited while the tests run
    flags = ["-std=c11", *WARNINGS, "-O1", "-gline-tables-only", "-pthread"]
    flags += [f"-fsanitize={sanitizers}", "-fno-sanitize-recover=all"]

    def compiled(source: Path) -> Path:
        arguments = (*flags, f"-I{FIRMWARE}", f"-I{HERE}", "-c", source)
        return _made(f"{source.stem}.o", (flags, _digest(source)), *arguments)

    core = sources(FIRMWARE, CORE)
    if substitute:
        (replaced,) = (source for source in core if source.name == substitute.name)
        core[core.index(replaced)] = substitute
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(compiled, [harness, *core]))
    return _made(harness.stem, [path.name for path in objects], *flags, *objects)


@functools.cache
def _launcher() -> list[str]:
    """Sanitizer runtimes before clang 18 crash at random where the kernel uses 32 bits of address
    randomisation, so it is turned off for the one process wherever the system allows that.
    """
    prefix = ["setarch", platform.machine(), "-R"]
    if not shutil.which("setarch"):
        return []
    refused = subprocess.run([*prefix, "true"], capture_output=True, check=False).returncode
    return [] if refused else prefix


def command(program: Path) -> list[str]:
    """The command that starts a built program."""
    return [*_launcher(), str(program)]


def run(program: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    """What a built program prints. A sanitizer's report or a failed check fails the test."""
    done = subprocess.run(
        [*command(program), *arguments], input=stdin, capture_output=True, timeout=120, check=False
    )
    if done.returncode:
        report = done.stderr.decode(errors="replace")[-6000:]
        pytest.fail(
            f"{program.name} {arguments} exited with {done.returncode}:\n{report}", pytrace=False
        )
    return done.stdout
