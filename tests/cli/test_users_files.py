"""A user's files are neither overwritten nor leaked, and odd ones get a message."""

import subprocess
from pathlib import Path

import pytest

from support import COMMAND, ROOT, cli

NATIVE = ["--target", "native"]
HELP = "version: 1\nsteps:\n  - send: help\n"


def test_a_key_in_a_scenario_reaches_no_evidence(tmp_path):
    key = "madeupKEY" + "7f3a91c2e5b84d60aa"
    steps = f"  - send: set_llm http://127.0.0.1:1/v1 m {key}\n    expect: {{unchanged: true}}\n"
    (tmp_path / "keyed.yaml").write_text(f"version: 1\nsteps:\n{steps}")
    done = cli("run", *NATIVE, "keyed.yaml", "--out", "out", cwd=tmp_path)
    written = [path.read_text("utf-8") for path in tmp_path.glob("out/**/*.*")]
    assert len(written) > 6 and not any(key in text for text in (*written, done.stdout))


def test_an_endless_file_is_refused():
    assert "/dev/zero" in cli("exec", *NATIVE, "--home", "/dev/zero", "help", status=2).stderr


def test_a_huge_number_is_refused(tmp_path):
    home = "version: 1\nrooms:\n  den:\n    devices:\n      light: {boot: {brightness: 0x%s}}"
    (tmp_path / "home.yaml").write_text(home % ("f" * 5000))
    assert (
        "home.yaml:5"
        in cli("exec", *NATIVE, "--home", tmp_path / "home.yaml", "help", status=2).stderr
    )


def test_a_full_disk_behind_the_output_is_named():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*COMMAND, "exec", *NATIVE, "help"], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert done.returncode and "No space left" in done.stderr and "Traceback" not in done.stderr


def test_a_recording_never_replaces_another_kind_of_file(tmp_path, model):
    (tmp_path / "mine.yaml").write_text(HELP)
    record = ["--upstream", model.url, "--model", "m", "--record", "mine.yaml"]
    done = cli("exec", *NATIVE, *record, "ask hello", cwd=tmp_path, status=2)
    assert "mine.yaml" in done.stderr and (tmp_path / "mine.yaml").read_text() == HELP


@pytest.mark.parametrize("name", ["report.html", "emulator_error_cases.log"])
def test_evidence_never_replaces_a_file_that_it_did_not_write(tmp_path, name):
    (tmp_path / name).write_text("mine")
    done = cli("run", *NATIVE, ROOT / "demo/scenarios/errors.yaml", "--out", tmp_path, status=2)
    assert name in done.stderr and (tmp_path / name).read_text() == "mine"
