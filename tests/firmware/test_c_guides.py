"""The C examples of docs/drivers.md and docs/porting.md compile with no warning, and work."""

import os
import re
import shlex
from contextlib import closing
from pathlib import Path

import pytest

import cbuild
from pages import blocks
from reader_shell import ReaderShell
from support import ROOT, cli

DRIVERS, PORTING = ROOT / "docs/drivers.md", ROOT / "docs/porting.md"


def save_example(page, path):
    (source,) = re.findall(r"^```c\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)
    path.write_text(source, "utf-8")
    return path


def follow(page, shell):
    to_run = [block for block in blocks(page) if block.is_run]
    assert any(block.shown for block in to_run)
    for block in to_run:
        shell.run(block)


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """The reader has a home folder of their own, but the compiler keeps its usual cache."""
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "zig"
    monkeypatch.setenv("ZIG_GLOBAL_CACHE_DIR", os.environ.get("ZIG_GLOBAL_CACHE_DIR", str(usual)))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with closing(ReaderShell(tmp_path)) as reader:
        yield reader


@pytest.fixture
def myport(shell):
    """Both examples in one program, built with warnings as errors and with sanitizers."""
    port = save_example(PORTING, shell.home / "myport.c")
    driver = save_example(DRIVERS, shell.home / "user.c")
    command = cbuild.command(cbuild.build(port, substitute=driver))
    launcher = shell.home / "myport"
    launcher.write_text(f"#!/bin/sh\nexec {shlex.join(command)}\n")
    launcher.chmod(0o755)
    return ["--target", "native", "--image", launcher]


def test_the_driver_guide_prints_what_it_shows(shell):
    save_example(DRIVERS, shell.home / "relay.c")
    follow(DRIVERS, shell)


def test_the_porting_guide_prints_what_it_shows(shell, myport):
    follow(PORTING, shell)


def test_the_example_driver_refuses_a_channel_that_it_lacks(myport, tmp_path):
    home = tmp_path / "home.yaml"
    heater = "{kind: switch, driver: {relay: {channel: 8}}}"
    home.write_text(f"version: 1\nrooms: {{shed: {{devices: {{heater: {heater}}}}}}}")
    assert "a channel from 0 to 7" in cli("exec", *myport, "--home", home, "help", status=2).stderr


def test_the_example_port_says_that_it_has_no_network(shell, myport):
    lines = b"set_llm http://127.0.0.1:9/v1 model made-up-key\nask hello\n"
    assert b"no network" in cbuild.run(shell.home / "myport", stdin=lines)
