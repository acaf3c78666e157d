"""Writes the pages in docs/reference from the code: `python scripts/write_reference.py`."""

from reference import FOLDER, PAGES, render

for name in PAGES:
    (FOLDER / name).write_text(render(name), "utf-8")
