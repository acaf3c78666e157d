"""Links as GitHub follows them, in every Markdown file, and the pages that the code names.

`mkdocs build` checks the links of the site. It does not see the files that no page links to.
"""

import re
import subprocess
from functools import cache
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from mkdocs_hooks import GitHubAnchors
from support import ROOT

# Files of an earlier release and recorded runs are kept as they were.
RECORDS = ("tests/released/30be86b/", "demo/logs/")


def tracked_files():
    names = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")
    return [ROOT / name for name in names if name and not name.startswith(RECORDS)]


@cache
def anchors_and_links(page):
    tokens = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    anchor_of, anchors, links = GitHubAnchors(), [], []
    for before, token in pairwise(tokens):
        parts = token.children or []
        if before.type == "heading_open":
            anchors.append(anchor_of("".join(part.content for part in parts)))
        links += [part.attrs[key] for part in parts for key in ("href", "src") if key in part.attrs]
    return anchors, [unquote(link) for link in links]


def is_broken(link, page):
    url = urlsplit(link)
    if url.scheme:
        return False
    target = (page.parent / url.path).resolve() if url.path else page
    if url.fragment and target.suffix == ".md" and target.exists():
        return url.fragment not in anchors_and_links(target)[0]
    return not target.exists()


def broken_links(page):
    return [link for link in anchors_and_links(page)[1] if is_broken(link, page)]


def test_every_link_in_a_markdown_file_leads_somewhere():
    pages = [path for path in tracked_files() if path.suffix == ".md"]
    assert ROOT / "README.zh-CN.md" in pages
    assert [(str(page), link) for page in pages for link in broken_links(page)] == []


def test_every_page_that_code_or_a_message_names_exists():
    named = {
        (path, link)
        for path in tracked_files()
        if not path.is_relative_to(ROOT / "tests") and path.suffix != ".md"
        for link in re.findall(
            r"(?<![\w/])docs/[\w/-]+\.md(?:#[\w-]+)?", path.read_text("utf-8", "replace")
        )
    }
    assert len(named) > 20
    assert [(str(path), link) for path, link in named if is_broken(link, ROOT / "README.md")] == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# 安装 it\n[a](#安装-it) [b](page.md#安装) ![c](gone.png) `[d](x)`", "utf-8")
    assert broken_links(page) == ["page.md#安装", "gone.png"]
