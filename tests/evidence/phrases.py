"""Finds the English phrases that the sources can put in a finding or in a failed check."""

import ast
import re

from support import ROOT

PACKAGE = ROOT / "host/velahome"
_SOURCES = ("evidence/checking/*.py", "evidence/format/*.py", "evidence/writing/folder*.py")
_CHECKS = (
    *(f"scenario/{name}.py" for name in ("checks", "asking", "matching", "calendar")),
    "programs/checks.py",
)
# Only options or errors of `verify` lead to these, and it prints English.
_NEVER_ON_A_PAGE = ("background.py", "checkout.py", "requirements.py", "rerun.py", "views.py")
# What these are given goes to the terminal, or is matched against text.
_OTHER_USES = {"InputError", "compile", "match", "search", "fullmatch", "sub", "_notices"}
_PROSE = re.compile(r"[A-Za-z][a-z']+,? (\{\} )?[a-z]+\b|\{\} [a-z]+ \{\}")


def _texts(node):
    """Each string in the code, with {} for the blanks of an f-string."""
    match node:
        case ast.Expr(ast.Constant()):  # a docstring
            return
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name in _OTHER_USES:
            return
        case ast.Constant(str(text)):
            yield text.replace("{!r}", "{}")
        case ast.JoinedStr(parts):
            yield "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _texts(child)


def in_sources():
    paths = [path for form in (*_SOURCES, *_CHECKS) for path in sorted(PACKAGE.glob(form))]
    paths = [path for path in paths if path.name not in _NEVER_ON_A_PAGE]
    texts = (text for path in paths for text in _texts(ast.parse(path.read_text("utf-8"))))
    return list(dict.fromkeys(text for text in texts if _PROSE.search(text) and text[0] != "^"))
