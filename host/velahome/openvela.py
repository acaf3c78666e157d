"""Where things are in an openvela workspace, and which commits it should be at."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

import yaml

from velahome.resources import PATCHES

AGENT = "packages/ai_agent"
BOARD_CONFIG = "vendor/openvela/boards/vela/configs/goldfish-arm64-v8a-ap"
OUT = "cmake_out/vela_goldfish-arm64-v8a-ap"
BUILD_LOG = "build_goldfish_ai_agent.log"  # the usual name for what `velahome build` logs


@cache
def pinned() -> dict[str, str]:
    """The commit that each repository should be at, by its path in the workspace."""
    return dict(yaml.safe_load((PATCHES / "pinned.yaml").read_bytes())["commits"])


def firmware_copy(workspace: Path) -> Path:
    """The folder to which the patch copies the firmware's sources."""
    return workspace / str(yaml.safe_load((PATCHES / "edits.yaml").read_bytes())["copy"]["to"])


def commits(workspace: Path) -> dict[str, str | None]:
    """The commit that each pinned repository is at; None where git cannot tell."""
    return {path: _head(workspace / path) for path in pinned()}


def is_pinned(found: dict[str, str | None]) -> bool:
    return found == pinned()


def describe_emulator(found: dict[str, str | None]) -> str:
    """Only the pinned commits are known to be openvela. Any script can be named emulator.sh."""
    if is_pinned(found):
        return "openvela in its goldfish-arm64 emulator"
    agent = f"commit {commit[:12]}" if (commit := found.get(AGENT)) else "an unknown commit"
    return f"the emulator.sh of a workspace off the pinned commits, with its agent at {agent}"


def _head(repository: Path) -> str | None:
    if not (git := shutil.which("git")):
        return None
    # Naming the git directory keeps an enclosing repository from answering in its place.
    command = [git, f"--git-dir={repository / '.git'}", "rev-parse", "--verify", "HEAD"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return None if done.returncode else done.stdout.strip()
