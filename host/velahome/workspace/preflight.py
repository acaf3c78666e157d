"""Everything that is known to stop a workspace from building or booting, in one list."""

import ctypes.util
import os
import platform
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from velahome import openvela
from velahome.doctor import Check
from velahome.errors import VelahomeError
from velahome.workspace import inspection, output

_PACKAGES = {"git": "git", "genromfs": "genromfs", "mcopy": "mtools", "mkfs.fat": "dosfstools"}
_SCRIPTS = ("build.sh", "emulator.sh")
_PREBUILT = ("vendor/openvela", "prebuilts")  # where the large files and the toolchains' links are
_COMPILER = "aarch64-none-elf-gcc"
# Folders of libraries and toolchains for other processors than arm64.
_OTHER_BOARD = re.compile(
    r"(arm|armv7\w*|arm-none-eabi|armeabi.*|(i686|x86_64-none|risc-?v|xtensa).*)$"
)
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_SMALL = 256  # bytes; neither a pointer nor a link's text is longer
_GIB = 1 << 30
_ROOM_NEEDED, _ROOM_ADVISED = 1 * _GIB, 10 * _GIB
_NAMED = 5


def check_workspace(workspace: Path) -> Iterator[Check]:
    try:
        inspection.require_workspace(workspace)
    except VelahomeError as error:
        yield Check("error", "workspace", error.cause, error.remedy)
    else:
        yield _location(workspace)
        yield from _commits(workspace)
        yield _patch(workspace)
        yield _output(workspace)
        yield from (_script(workspace / name) for name in _SCRIPTS)
        yield from (_kernel(workspace), _toolchain(workspace))
        yield from _checkout(workspace)
    yield from (_program(workspace, name, package) for name, package in _PACKAGES.items())
    yield _library()
    yield _disk(workspace)


def _location(workspace: Path) -> Check:
    path = str(workspace.resolve())
    if path.split() != [path]:
        remedy = "Move the workspace: openvela's scripts split paths at spaces."
        return Check("warning", "workspace", f"{path} has a space in it", remedy)
    return Check("ok", "workspace", path)


def _commits(workspace: Path) -> Iterator[Check]:
    mismatches = inspection.commit_mismatches(workspace)
    for path, commit in openvela.pinned().items():
        if path in mismatches:
            remedy = f"For the pinned version: git -C {path} checkout {commit}"
            yield Check("warning", "commit", mismatches[path], remedy)
        else:
            yield Check("ok", "commit", f"{path} is at {commit[:12]}")


def _patch(workspace: Path) -> Check:
    try:
        found = inspection.inspect(workspace)
        found.require_fit()
    except VelahomeError as error:
        return Check("error", "patch", error.cause.replace("\n", "; "), error.remedy)
    if found.state == "applied":
        return Check("ok", "patch", found.state)
    return Check("warning", "patch", found.state, inspection.STATES[found.state])


def _output(workspace: Path) -> Check:
    if reason := output.why_stale(workspace):
        remedy = "`velahome build` deletes it; do so yourself before you run build.sh by hand."
        return Check("warning", "output", f"{openvela.OUT} is stale: {reason}", remedy)
    return Check("ok", "output", "no stale configuration")


def _small_content(path: Path) -> bytes:
    small = not path.is_symlink() and path.is_file() and path.stat().st_size <= _SMALL
    return path.read_bytes() if small and os.access(path, os.R_OK) else b""


def _is_flattened(path: Path, content: bytes) -> bool:
    """Where links cannot be made, git writes a file that holds only the target's path."""
    if content.split() != [content] or b"\0" in content:
        return False
    return os.path.lexists(path.parent / os.fsdecode(content))


def _script(path: Path) -> Check:
    if not path.is_file():
        return Check("error", path.name, "missing", "Run `repo sync` in the workspace.")
    content = _small_content(path)
    if _is_flattened(path, content):
        remedy = f"In the workspace: ln -sf {os.fsdecode(content)} {path.name}"
        return Check("error", path.name, "a link that has become a plain file", remedy)
    if b"\r" in path.read_bytes().partition(b"\n")[0]:
        remedy = "Set git's core.autocrlf to false and check the workspace out again."
        return Check("error", path.name, "has Windows line ends", remedy)
    if not os.access(path, os.X_OK):
        return Check(
            "error", path.name, "not executable", f"In the workspace: chmod +x {path.name}"
        )
    return Check("ok", path.name, "executable")


def _kernel(workspace: Path) -> Check:
    if any((workspace / "nuttx").glob("*")):
        return Check("ok", "nuttx", "present")
    return Check("error", "nuttx", "missing or empty", "Run `repo sync` in the workspace.")


def _toolchain(workspace: Path) -> Check:
    own = (
        str(path)
        for path in workspace.glob("prebuilts/gcc/*/*/bin")
        if _is_needed(path.relative_to(workspace))
    )
    if found := shutil.which(_COMPILER, path=os.pathsep.join([*own, *os.get_exec_path()])):
        return Check("ok", "toolchain", found)
    cause = f"{_COMPILER} is neither under prebuilts/gcc nor on PATH"
    return Check("error", "toolchain", cause, "Run `repo sync` in the workspace.")


def _is_needed(path: Path) -> bool:
    """Whether it may serve the goldfish-arm64 build on this machine."""
    other_systems = {"linux", "darwin", "windows"} - {platform.system().lower()}
    return not any(
        _OTHER_BOARD.match(part) or part.partition("-")[0] in other_systems for part in path.parts
    )


def _checkout(workspace: Path) -> Iterator[Check]:
    pointers, links = [], []
    for path in _prebuilt_files(workspace):
        content = _small_content(path)
        if content.startswith(_LFS_POINTER):
            pointers.append(str(path.relative_to(workspace)))
        elif _is_flattened(path, content):
            links.append(str(path.relative_to(workspace)))
    yield _listing(
        "Git LFS",
        "pointers in place of files",
        pointers,
        "Install git-lfs, then in the workspace: repo forall -c git lfs pull",
    )
    yield _listing(
        "symlinks",
        "links that have become plain files",
        links,
        "Check the workspace out on a file system that has links, with git's core.symlinks true.",
    )


def _prebuilt_files(workspace: Path) -> Iterator[Path]:
    for top in _PREBUILT:
        for folder, folders, names in os.walk(workspace / top):
            folders[:] = [name for name in folders if name != ".git" and _is_needed(Path(name))]
            yield from (Path(folder, name) for name in names)


def _listing(subject: str, what: str, paths: list[str], remedy: str) -> Check:
    if not paths:
        return Check("ok", subject, f"no {what}")
    more = f" and {len(paths) - _NAMED} more" if len(paths) > _NAMED else ""
    return Check("error", subject, f"{what}: {', '.join(sorted(paths)[:_NAMED])}{more}", remedy)


def _program(workspace: Path, name: str, package: str) -> Check:
    """build.sh adds the workspace's own tools to PATH."""
    own = (str(path) for depth in ("*", "*/*") for path in workspace.glob(f"prebuilts/*/{depth}"))
    if found := shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *own])):
        return Check("ok", name, found)
    return Check("error", name, "not on PATH", f"On Ubuntu: sudo apt install {package}")


def _library() -> Check:
    if found := ctypes.util.find_library("c++abi"):
        return Check("ok", "libc++abi", found)
    return Check("error", "libc++abi", "not installed", "On Ubuntu: sudo apt install libc++abi-dev")


def _disk(workspace: Path) -> Check:
    free = shutil.disk_usage(workspace).free
    found = f"{free / _GIB:.1f} GiB free"
    if free >= _ROOM_ADVISED:
        return Check("ok", "disk", found)
    remedy = f"Have {_ROOM_ADVISED // _GIB} GiB free for the build's objects and disk images."
    return Check("error" if free < _ROOM_NEEDED else "warning", "disk", found, remedy)
