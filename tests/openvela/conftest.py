"""One stand-in workspace, patched with a skill and built once, and a copy of it for each test."""

import shutil

import pytest

import standin
from support import cli, needs


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    needs("clang")
    folder = tmp_path_factory.mktemp("built")
    workspace = standin.make(folder / "workspace")
    (folder / standin.SKILL_FILE).write_text(standin.SKILL, "utf-8")
    cli("patch", "apply", workspace, "--skill", folder / standin.SKILL_FILE)
    cli("build", workspace, cwd=folder)
    return workspace


@pytest.fixture
def built(built_once, tmp_path):
    return shutil.copytree(
        built_once, tmp_path / "open vela", ignore=shutil.ignore_patterns(".git")
    )
