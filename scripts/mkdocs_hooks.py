"""Makes pages that are written for GitHub work in MkDocs too.

A page can link to any file or folder of the repository. Each one that is outside docs/ is added to
the site under repository/, so MkDocs checks these links like all others. Headings get the anchors
that GitHub gives them.
"""

import posixpath
import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

_OUTSIDE = "repository/"
_COPIED_AS_THEY_ARE = (".html", ".png", ".svg")
_NOT_SEARCHED = "---\nsearch: {exclude: true}\n---\n"
_CODE_OR_LINK = re.compile(r"(?P<ticks>`+).+?(?P=ticks)|\]\((?P<url>[^)\s]+)\)", re.DOTALL)


class GitHubAnchors:
    """Gives the headings of one page their anchors. A repeated heading gets -1, -2 and so on."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def __call__(self, heading: str, separator: str = "-") -> str:
        anchor = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", separator)
        earlier = self._uses[anchor]
        self._uses[anchor] += 1
        return f"{anchor}-{earlier}" if earlier else anchor


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Adds each file outside docs/ that a page links to, and the files that those link to."""
    root = Path(config.docs_dir).parent
    unread = list(files.documentation_pages())
    while unread:
        page = unread.pop()
        for match in _CODE_OR_LINK.finditer(page.content_string):
            path = _linked_path(match["url"], page)
            if path and (root / path).exists() and _site_path(root, path) not in files.src_uris:
                added = _site_file(root, path, config)
                files.append(added)
                if added.is_documentation_page():
                    unread.append(added)
    return files


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    root = Path(config.docs_dir).parent
    config.mdx_configs["toc"]["slugify"] = GitHubAnchors()

    def point_into_site(match: re.Match[str]) -> str:
        path = _linked_path(match["url"], page.file)
        if not path:
            return match[0]
        url = posixpath.relpath(_site_path(root, path), posixpath.dirname(page.file.src_uri) or ".")
        anchor = urlsplit(match["url"]).fragment
        return f"]({url}#{anchor})" if anchor else f"]({url})"

    return _unescape_table_code(_CODE_OR_LINK.sub(point_into_site, markdown))


def _linked_path(url: str | None, page: File) -> str | None:
    """The path from the repository's root that a link names, if it is a relative link to a file."""
    parts = urlsplit(url or "")
    if parts.scheme or not parts.path or parts.path.startswith("/"):
        return None
    source = page.src_uri
    source = source.removeprefix(_OUTSIDE) if source.startswith(_OUTSIDE) else f"docs/{source}"
    path = posixpath.normpath(posixpath.join(posixpath.dirname(source), unquote(parts.path)))
    return None if path.startswith("..") else path


def _site_path(root: Path, path: str) -> str:
    if path == "docs":
        return "index.md"
    if path.startswith("docs/") and not (root / path).is_dir():
        return path.removeprefix("docs/")
    return _OUTSIDE + path + ("" if path.endswith((".md", *_COPIED_AS_THEY_ARE)) else ".md")


def _site_file(root: Path, path: str, config: MkDocsConfig) -> File:
    source = root / path
    content: str | bytes
    if path.endswith((".md", *_COPIED_AS_THEY_ARE)):
        content = source.read_bytes()
    elif source.is_dir():
        names = sorted(entry.name for entry in source.iterdir() if entry.name != "__pycache__")
        listing = "".join(f"- `{name}`\n" for name in names)
        content = (
            f"{_NOT_SEARCHED}# `{path}/`\n\nThis folder of the repository contains:\n\n{listing}"
        )
    else:
        text = source.read_text("utf-8")
        content = f"{_NOT_SEARCHED}# `{path}`\n\n`````{source.suffix[1:]}\n{text}\n`````\n"
    return File.generated(
        config, _site_path(root, path), content=content, inclusion=InclusionLevel.NOT_IN_NAV
    )


def _unescape_table_code(markdown: str) -> str:
    r"""In a table, GitHub needs `\|` for a `|` in code. MkDocs would show the backslash."""

    def unescape(row: re.Match[str]) -> str:
        return re.sub(r"`[^`]*`", lambda span: span[0].replace(r"\|", "|"), row[0])

    return re.sub(r"^\|.*", unescape, markdown, flags=re.MULTILINE)
