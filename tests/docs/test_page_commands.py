"""The commands of the README and the tutorials work, and print what their pages show."""

import fcntl
import shlex
import socket
import sys
from contextlib import closing, contextmanager, nullcontext

import pytest

from pages import Block, blocks
from reader_shell import ReaderShell
from support import ROOT, eventually

READMES = ["README.md", "README.zh-CN.md"]
TUTORIALS = [f"tutorials/{name}.md" for name in ("entrant", "judge", "home")]
GUIDES = ["homes", "kinds", "automation", "console", "language", "grammar", "scoring"]
SERVE_PORT = 18080


def is_port_free():
    try:
        socket.create_server(("127.0.0.1", SERVE_PORT)).close()
    except OSError:
        return False
    return True


@contextmanager
def only_user_of_the_port():
    """The pages use the default port, so their tests take turns, and touch no other server."""
    with (ROOT / "README.md").open() as shared:
        fcntl.flock(shared, fcntl.LOCK_EX)
        if not is_port_free():
            pytest.skip(f"needs the port {SERVE_PORT}, which is in use")
        try:
            yield
        finally:
            eventually(is_port_free)


def follow(page, folder, checkout=False):
    to_run = [block for block in blocks(page) if block.is_run]
    assert any(block.shown for block in to_run), f"{page} shows no output"
    has_server = any(block.keeps_running for block in to_run)
    turn = only_user_of_the_port() if has_server else nullcontext()
    with turn, closing(ReaderShell(folder)) as shell:
        if checkout:
            (shell.home / ".venv").symlink_to(sys.prefix)
            for name in ("scripts", "demo"):
                (shell.home / name).symlink_to(ROOT / name)
        for block in to_run:
            shell.run(block)


@pytest.mark.parametrize("page", READMES)
def test_the_readme(page, tmp_path):
    follow(ROOT / page, tmp_path, checkout=True)


@pytest.mark.parametrize("language", ["docs", "docs/zh"])
@pytest.mark.parametrize("page", TUTORIALS)
def test_a_tutorial_needs_no_file_of_the_checkout(language, page, tmp_path):
    follow(ROOT / language / page, tmp_path)


def test_reproducing_a_run_in_the_checkout(tmp_path, monkeypatch):
    """The page sends its evidence to the reader's home folder, so the checkout is only read."""
    english, chinese = (
        [block for block in blocks(ROOT / folder / "reproduction.md") if block.is_run]
        for folder in ("docs", "docs/zh")
    )
    assert [(b.commands, b.shown) for b in chinese] == [(b.commands, b.shown) for b in english]
    monkeypatch.setenv("VELAHOME_VENV", sys.prefix)
    with closing(ReaderShell(tmp_path)) as shell:
        shell.run(Block("entering the checkout", f"cd {shlex.quote(str(ROOT))}"))
        for block in english:
            shell.run(block)
    assert (shell.home / "velahome-logs/report.html").is_file()


@pytest.mark.parametrize("name", GUIDES)
def test_the_examples_of_a_guide(name, tmp_path):
    follow(ROOT / "docs" / f"{name}.md", tmp_path)


@pytest.mark.parametrize("page", [*TUTORIALS, "index.md", "reproduction.md", "troubleshooting.md"])
def test_a_chinese_page_has_the_blocks_of_the_english_one(page):
    def outline(path):
        marks = [(b.is_run, b.status, b.keeps_running, bool(b.shown)) for b in blocks(path)]
        return marks, path.read_text("utf-8").count("\n## ")

    assert outline(ROOT / "docs/zh" / page) == outline(ROOT / "docs" / page)


@pytest.mark.parametrize(
    ("commands", "shown", "message"),
    [
        ("echo one", "two", "did not print 'two'"),
        ("echo one; echo two", "two\none", "did not print 'one'"),
        ("false\necho one", "one", "has status 1"),
    ],
)
def test_a_page_that_is_wrong_fails(commands, shown, message, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"```sh\n{commands}\n```\n\n```text\n{shown}\n```\n")
    with pytest.raises(AssertionError, match=message):
        follow(page, tmp_path)
