"""`velahome patch` on the stand-in workspace."""

import dataclasses
import itertools
import os
import shutil
import signal
import sys

import pytest

from standin import git
from support import cli
from velahome import openvela
from velahome.errors import EnvironmentFailure, InputError
from velahome.workspace import inspection, marks, patch, recipe, store

CMAKE = f"{openvela.AGENT}/CMakeLists.txt"
COMMANDS = f"{openvela.AGENT}/src/channels/nsh_commands.c"
LOOP = f"{openvela.AGENT}/src/core/agent_loop.c"
DEFCONFIG = f"{openvela.BOARD_CONFIG}/defconfig"
COPIES = f"{openvela.AGENT}/src/velahome"
EDITED = (CMAKE, COMMANDS, LOOP, DEFCONFIG)

SAVED_AS = {
    "plain": lambda raw: raw,
    "crlf": lambda raw: raw.replace(b"\n", b"\r\n"),
    "bom, no final newline": lambda raw: b"\xef\xbb\xbf" + raw.rstrip(),
    "gbk": lambda raw: "# 注释\n".encode("gbk") + raw,
}


def snapshot(root):
    """Every name, mode and byte, except git's own."""
    found = {}
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if name != ".git"]
        for path in (root / folder / name for name in folders + files):
            content = path.is_file() and path.read_bytes()
            found[str(path.relative_to(root))] = (path.lstat().st_mode, content)
    return found


def change(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def state(workspace):
    return inspection.inspect(workspace).state


@pytest.fixture(params=SAVED_AS)
def resaved(workspace, request):
    for name in EDITED:
        path = workspace / name
        path.write_bytes(SAVED_AS[request.param](path.read_bytes()))
    return workspace


def test_commands_from_apply_to_revert(workspace):
    assert cli("patch", "status", "--check", workspace, status=1).stdout.startswith("not applied")
    assert "not 964117fb5f44" in cli("patch", "apply", workspace).stderr
    assert cli("patch", "status", "--check", workspace).stdout.startswith("applied")
    cli("patch", "revert", workspace)
    for repository in openvela.pinned():
        assert git(workspace / repository, "status", "--porcelain", "--ignored") == ""


def test_apply_only_inserts_and_revert_restores_every_byte(resaved):
    (resaved / COMMANDS).chmod(0o751)
    (resaved / LOOP).chmod(0o444)
    before = snapshot(resaved)
    patch.apply(resaved)
    after = snapshot(resaved)
    for name in EDITED:
        (old_mode, old), (mode, new) = before[name], after[name]
        lines = iter(new.splitlines(keepends=True))
        assert new != old and all(line in lines for line in old.splitlines(keepends=True))
        assert mode == old_mode
        assert new.count(b"\r\n") == (new.count(b"\n") if b"\r" in old else 0)
    assert b"CONFIG_EXAMPLES_AI_AGENT_VELA=y" in after[DEFCONFIG][1].splitlines()
    assert patch.apply(resaved).changed == [] and snapshot(resaved) == after
    patch.revert(resaved)
    assert snapshot(resaved) == before


def test_git_applies_the_diff_even_inside_another_repository(resaved, tmp_path):
    git(tmp_path, "init", "-q")
    before, diff = snapshot(resaved), tmp_path / "velahome.diff"
    diff.write_bytes(patch.diff(resaved).encode(errors="surrogateescape"))
    git(resaved, "apply", diff)
    assert state(resaved) == "applied"
    assert patch.diff(resaved).encode(errors="surrogateescape") == diff.read_bytes()
    patch.revert(resaved)
    assert snapshot(resaved) == before


def test_diff_is_printed_exactly_or_not_at_all(workspace):
    assert cli("patch", "diff", workspace).stdout == patch.diff(workspace)
    with (workspace / DEFCONFIG).open("a") as file:
        file.write('CONFIG_KEY="made-up-value"\n')
    done = cli("patch", "diff", workspace, env={"SOME_TOKEN": "made-up-value"}, status=2)
    assert done.stdout == "" and "looks like a key" in done.stderr


def test_copies_leave_out_our_agent_and_name_our_headers_in_full(workspace):
    patch.apply(workspace)
    assert not (workspace / COPIES / "agent").exists()
    assert not list((workspace / COPIES).rglob("shell.*"))
    provider = (workspace / COPIES / "ports/openvela/tool_provider.c").read_text("utf-8")
    assert '"velahome/tools/tools.h"' in provider and '"tools/tool_registry.h"' in provider


def test_every_obstacle_is_named_and_nothing_is_written(workspace):
    change(workspace / CMAKE, "nuttx_add_application(", "add_application(")
    change(workspace / LOOP, "free(reply);", "free(llm_cache_get(text, 1));")
    change(workspace / openvela.AGENT / "src/llm/llm_cache.c", "llm_cache_cleanup", "renamed")
    change(workspace / DEFCONFIG, "CONFIG_NET_TCP=y", "# CONFIG_EXAMPLES_AI_AGENT_VELA is not set")
    before = snapshot(workspace)
    said = cli("patch", "apply", workspace, status=2).stderr
    for part in ("0 times", "2 times", "llm_cache_cleanup()", "is not set", "Delete that line"):
        assert part in said
    assert snapshot(workspace) == before and state(workspace) == "incompatible"


def test_strict_refuses_other_commits(workspace, monkeypatch):
    assert "drop --strict" in cli("patch", "apply", "--strict", workspace, status=2).stderr
    assert state(workspace) == "not applied"
    heads = openvela.commits(workspace)
    monkeypatch.setattr(openvela, "pinned", lambda: heads)
    assert inspection.commit_mismatches(workspace) == {}
    git(workspace, "init", "-q")
    git(workspace, "commit", "-qm", "Enclose", "--allow-empty")
    shutil.rmtree(workspace / openvela.AGENT / ".git")
    assert openvela.commits(workspace) == {**heads, openvela.AGENT: None}


def test_a_folder_that_is_no_workspace(tmp_path):
    assert "not an openvela workspace" in cli("patch", "apply", tmp_path, status=2).stderr
    assert not list(tmp_path.iterdir())


def test_the_users_own_work_survives(workspace):
    patch.apply(workspace)
    change(workspace / COMMANDS, "/* velahome end */\n", "/* velahome end */\nmine();\n")
    change(workspace / DEFCONFIG, "# velahome end\n", "# velahome end\nCONFIG_MINE=y\n")
    (workspace / COPIES / "home/mine.c").write_text("int mine;\n")
    assert state(workspace) == "applied" and patch.apply(workspace).changed == []
    patch.revert(workspace)
    assert "mine();" in (workspace / COMMANDS).read_text("utf-8")
    assert (workspace / DEFCONFIG).read_text("utf-8").endswith("=y\nCONFIG_MINE=y\n")
    assert [path.name for path in (workspace / COPIES).rglob("*")] == ["home", "mine.c"]


def test_a_setting_of_the_users_stays_theirs(workspace):
    own = "CONFIG_SYSLOG_CONSOLE=n\nCONFIG_AI_AGENT_VELAHOME=y\nCONFIG_EXAMPLES_AI_AGENT_VELA"
    change(workspace / DEFCONFIG, "CONFIG_NET_TCP", own)
    assert DEFCONFIG not in patch.apply(workspace).changed + patch.revert(workspace).changed


@pytest.mark.parametrize("action", [patch.apply, patch.revert])
@pytest.mark.parametrize(
    ("name", "old"), [(COMMANDS, "velahome_openvela_line(line);"), (f"{COPIES}/base/out.c", "/*")]
)
def test_edits_to_our_text_need_force_and_are_kept(workspace, action, name, old):
    patch.apply(workspace)
    change(workspace / name, old, f"/* mine */ {old}")
    before = snapshot(workspace)
    with pytest.raises(InputError, match=name):
        action(workspace)
    assert snapshot(workspace) == before and state(workspace) == "modified"
    backup = action(workspace, force=True).backup
    assert (backup / name).read_bytes() == before[name][1]
    assert state(workspace) == ("applied" if action is patch.apply else "not applied")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("/* velahome end */", "", r"agent_loop.c:\d+: "), ("begin v1", "begin v2", "newer")],
)
def test_marks_that_cannot_be_read_stop_even_force(workspace, old, new, message):
    patch.apply(workspace)
    change(workspace / LOOP, old, new)
    with pytest.raises(InputError, match=message):
        patch.revert(workspace, force=True)


def test_a_lost_part_is_restored_and_converted_line_ends_are_no_edit(workspace):
    patch.apply(workspace)
    for path in (workspace / COMMANDS, workspace / COPIES / "base/out.c"):
        path.write_bytes(SAVED_AS["crlf"](path.read_bytes()))
    git(workspace / openvela.AGENT, "checkout", "CMakeLists.txt")
    assert state(workspace) == "incomplete"
    assert patch.apply(workspace).changed == [CMAKE]


def test_revert_needs_no_anchor(workspace):
    patch.apply(workspace)
    change(workspace / LOOP, "llm_cache_get(", "renamed(")
    patch.revert(workspace)
    assert "velahome" not in (workspace / LOOP).read_text("utf-8")


def test_a_second_writer_is_refused(workspace):
    with store.locked(workspace), pytest.raises(EnvironmentFailure, match="another velahome"):
        patch.apply(workspace)


def older_patch(workspace):
    """What another release would have left: other text, and a file that is no longer needed."""
    patch.apply(workspace)
    (workspace / COPIES / "base/json.c").write_text(marks.stamped("int old;\n"))
    (workspace / COPIES / "gone").mkdir()
    (workspace / COPIES / "gone/old.c").write_text(marks.stamped("int gone;\n"))
    with (workspace / LOOP).open("a") as file:
        file.write(marks.block("old", "int older;", LOOP, ""))


def test_an_older_patch_is_upgraded(workspace):
    patch.apply(workspace)
    current = snapshot(workspace)
    older_patch(workspace)
    assert state(workspace) == "outdated"
    patch.apply(workspace)
    assert snapshot(workspace) == current


def killed_at_write(number, action, workspace):
    """Runs `action` in a process that gets SIGKILL just before that change to the file system."""
    writes = itertools.count()

    def watch(event, arguments):
        opens = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        changes = event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod")
        if (opens or changes) and next(writes) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    if not (pid := os.fork()):
        status = 1
        try:
            sys.addaudithook(watch)
            action(workspace)
            status = 0
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("finish", [patch.apply, patch.revert])
@pytest.mark.parametrize(
    ("prepare", "action"),
    [(patch.revert, patch.apply), (patch.apply, patch.revert), (older_patch, patch.apply)],
    ids=["apply", "revert", "upgrade"],
)
def test_killed_at_each_write(workspace, monkeypatch, prepare, action, finish):
    whole = recipe.load()  # two copies stand for all, which take the same steps
    few = {f"{COPIES}/{name}": "int x;\n" for name in ("base/json.c", "ports/openvela/hooks.c")}
    monkeypatch.setattr(recipe, "load", lambda *_: dataclasses.replace(whole, copies=few))
    finish(workspace)
    expected = snapshot(workspace)
    for number in itertools.count():
        prepare(workspace)
        before = snapshot(workspace)
        if not killed_at_write(number, action, workspace):
            break
        assert state(workspace) == "interrupted" or snapshot(workspace) == before
        finish(workspace)
        assert snapshot(workspace) == expected
    assert number > 10
