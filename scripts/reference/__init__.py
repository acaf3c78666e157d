"""Generates the reference pages of the manual. Each module here makes one page."""

from reference import cli, console, home_file, python_api
from reference.layout import ROOT

FOLDER = ROOT / "docs" / "reference"
PAGES = {
    "cli.md": cli.blocks,
    "console.md": console.blocks,
    "home-file.md": home_file.blocks,
    "python.md": python_api.blocks,
}
_NOTICE = "<!-- Do not edit this page. `python scripts/write_reference.py` generates it. -->"


def render(name: str) -> str:
    title, *blocks = filter(None, PAGES[name]())
    return "\n\n".join([title, _NOTICE, *blocks]) + "\n"
