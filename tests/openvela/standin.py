"""A stand-in for an openvela workspace: upstream's paths, anchors and traps, none of its code.

Its build.sh needs clang. standin_tree/packages/ai_agent/include/standin.h lists its variations.
"""

import os
import shutil
import subprocess
from pathlib import Path

TREE = Path(__file__).with_name("standin_tree")
REPOSITORIES = (".repo/manifests", "packages/ai_agent", "vendor/openvela")

# A user's skill, with everything that a C string could get wrong.
SKILL_FILE = "晚 安.md"
SKILL = '# Night\n\n"Off"??/ \\ \t灯1 */\n'


def git(repository, *arguments):
    """Runs git without the user's configuration, and gives its output."""
    identity = ["-c", "user.name=Stand-in", "-c", "user.email=stand-in@example.invalid"]
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", "-C", repository, *identity, *arguments]
    return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout


def make(path: Path) -> Path:
    """Makes an unpatched, unbuilt workspace at `path`. Its commits are not the pinned ones."""
    shutil.copytree(TREE, path, dirs_exist_ok=True)
    for repository in REPOSITORIES:
        git(path / repository, "init", "-q")
        git(path / repository, "add", ".")
        git(path / repository, "commit", "-qm", "Stand in for upstream")
    return path
