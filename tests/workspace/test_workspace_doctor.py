"""`velahome doctor WORKSPACE`."""

import ctypes.util
import shutil

import pytest

from support import cli, script
from velahome.openvela import OUT
from velahome.workspace import patch
from velahome.workspace.preflight import check_workspace


def problems(workspace):
    checks = [check for check in check_workspace(workspace) if check.level != "ok"]
    assert all(check.remedy for check in checks)
    return {check.subject: check for check in checks}


@pytest.fixture
def machine(monkeypatch):
    """Sets the free space in GiB, and the library that the loader finds."""

    def set_up(free, library):
        usage = shutil.disk_usage(".")._replace(free=free << 30)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
        monkeypatch.setattr(ctypes.util, "find_library", lambda _: library)

    return set_up


def test_every_fault_is_in_one_list(workspace, tmp_path):
    libraries = workspace / "vendor/openvela/boards/vela/libs"
    libraries.mkdir()
    (libraries / "libgui.a").write_text("version https://git-lfs.github.com/spec/v1\nsize 9\n")
    (libraries / "libx.so.1").write_bytes(b"\x7fELF\0")
    (libraries / "libx.so").write_text("libx.so.1")
    (workspace / "build.sh").rename(workspace / "nuttx/build.sh")
    (workspace / "build.sh").write_text("nuttx/build.sh")
    (workspace / "emulator.sh").chmod(0o644)
    (workspace / OUT).mkdir(parents=True)
    said = cli("doctor", workspace, env={"PATH": str(tmp_path)}, status=3).stdout
    for part in (
        *("libs/libgui.a", "git lfs pull", "libs/libx.so\n", "ln -sf nuttx/build.sh build.sh"),
        *("chmod +x emulator.sh", "is stale", "not applied", "checkout 964117fb", "a space"),
        *("install mtools", "install genromfs", "install dosfstools", "libc++abi", "GiB free"),
    ):
        assert part in said


def test_a_sound_workspace_differs_only_in_its_commits(workspace, machine):
    machine(50, "libc++abi.so.1")
    workspace = workspace.rename(workspace.with_name("openvela"))
    patch.apply(workspace)
    tools = workspace / "prebuilts/build-tools/linux-x86_64/bin"
    tools.mkdir(parents=True)
    for name in ("genromfs", "mcopy", "mkfs.fat"):
        script(tools / name, "")
    compilers = workspace / "prebuilts/gcc/linux-x86_64/aarch64-none-elf/bin"
    compilers.mkdir(parents=True)
    script(compilers / "aarch64-none-elf-gcc", "")
    unneeded = workspace / "prebuilts/gcc/windows-x86_64"
    unneeded.mkdir()
    (unneeded / "cc.exe").write_text("version https://git-lfs.github.com/spec/v1\nsize 9\n")
    (tools / "link").symlink_to("mcopy")
    (tools / "list.txt").write_text("mcopy\n")
    assert list(problems(workspace)) == ["commit"]


@pytest.mark.parametrize(("free", "level"), [(0, "error"), (5, "warning")])
def test_what_the_machine_lacks_is_said_even_without_a_workspace(tmp_path, machine, free, level):
    machine(free, None)
    found = problems(tmp_path)
    assert found["disk"].level == level and {"workspace", "libc++abi"} <= set(found)


def test_a_script_with_windows_line_ends(workspace):
    (workspace / "build.sh").write_bytes(b"#!/bin/sh\r\ntrue\r\n")
    assert "autocrlf" in problems(workspace)["build.sh"].remedy


def test_a_missing_kernel_or_toolchain_is_reported(workspace):
    shutil.rmtree(workspace / "nuttx")
    assert {"nuttx", "toolchain"} <= set(problems(workspace))
