"""The real mkdocs.yml and its hooks, on a small repository. scripts/test.sh builds the manual."""

import logging
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from mkdocs_hooks import GitHubAnchors
from support import ROOT

FILES = {
    "docs/index.md": "# Start\n\n[a](zh.md#第-1-步安装) [b](../NOTES.md#notes-1)\n"
    "[c](../src/pump.c) [d](../src/)\n\n| Usage |\n|---|\n| `on\\|off` |\n\n"
    "The thermostat is simulated.\n",
    "docs/zh.md": "# 入门\n\n## 第 1 步：安装\n\n评委可以核验参赛作品中的证据。\n",
    "NOTES.md": "# Notes\n\n## Notes\n\n[back](docs/index.md#start)\n",
    "src/pump.c": "int flow[2](not_a_link);\n",
}


def build_site(folder, more_files=None):
    for name, text in (FILES | (more_files or {})).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    hooks = [str(ROOT / "scripts/mkdocs_hooks.py")]
    settings = shutil.copy(ROOT / "mkdocs.yml", folder)
    build(load_config(settings, nav=["index.md", "zh.md"], hooks=hooks))
    return folder / "build/site"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("repository"))


def test_files_outside_docs_are_part_of_the_site(site):
    start = (site / "index.html").read_text("utf-8")
    for link in ("repository/NOTES.html#notes-1", "repository/src/pump.c.html"):
        assert f'href="{link}"' in start
    assert "<code>on|off</code>" in start
    assert "not_a_link" in (site / "repository/src/pump.c.html").read_text("utf-8")
    assert "pump.c" in (site / "repository/src.html").read_text("utf-8")
    assert 'href="../index.html#start"' in (site / "repository/NOTES.html").read_text("utf-8")


def test_each_broken_link_and_a_page_outside_the_navigation_fail_the_build(tmp_path, caplog):
    links = ["gone.md", "zh.md#第-2-步", "../src/gone.c", "../NOTES.md#gone"]
    files = {
        "docs/index.md": " ".join(f"[a]({link})" for link in links),
        "docs/forgotten.md": "# Forgotten",
        "NOTES.md": "[a](docs/lost.md)",
    }
    with pytest.raises(Abort, match="6 warnings"), caplog.at_level(logging.WARNING):
        build_site(tmp_path, files)
    for name in ("'gone.md", "#第-2-步", "src/gone.c", "#gone", "forgotten.md", "lost.md"):
        assert name in caplog.text


def test_search_finds_english_and_chinese_words_without_the_internet(site, visit):
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        try:
            page = visit(address)
            for words, found in (("thermostat", "index.html"), ("证据", "zh.html")):
                page.get_by_role("textbox", name="Search").fill(words)
                page.keyboard.press("End")  # the search starts when a key is released
                page.locator(f".md-search-result a[href*='{found}']").first.wait_for()
        finally:
            server.shutdown()
    assert [url for url in page.requested if not url.startswith(address)] == []


def test_anchors_are_those_of_github():
    headings = ["The agent's tools", "A & B", "smart_env_query", "1. 安装（可选）", "A & B"]
    anchors = ["the-agents-tools", "a--b", "smart_env_query", "1-安装可选", "a--b-1"]
    assert list(map(GitHubAnchors(), headings)) == anchors
