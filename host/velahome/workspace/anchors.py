"""Finds the one place in a file where an edit belongs, and makes sure that it is valid there."""

import re
from collections.abc import Callable

from velahome.errors import InputError
from velahome.workspace import marks
from velahome.workspace.recipe import Edit

_NOT_CODE = re.compile(
    r"""/\*.*?\*/ | //[^\n]* | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'""", re.DOTALL | re.VERBOSE
)
_DIRECTIVE = re.compile(r"^[ \t]*#(?:\\\r?\n|[^\n])*", re.MULTILINE)

Spot = tuple[int, str]  # where a line starts, and the indentation for what goes there


def _code(text: str) -> str:
    """C with spaces in place of comments, literals and directives, so that offsets still hold."""
    for pattern in (_NOT_CODE, _DIRECTIVE):
        text = pattern.sub(lambda found: " " * len(found[0]), text)
    return text


def defines(text: str, name: str) -> bool:
    """Whether the code has a function, named with (), or a variable that is not static."""
    if name.endswith("()"):
        return bool(re.search(rf"\b{name[:-2]}\s*\([^;()]*\)\s*\{{", _code(text)))
    lines = re.findall(rf"^.*\b{name}\b", _code(text), re.MULTILINE)
    return bool(lines) and "static" not in lines[0].split()


def _tokens(anchor: str) -> str:
    """A pattern for a piece of C, however it is spaced."""
    return r"\b" + r"\s*".join(map(re.escape, re.findall(r"\w+|\S", anchor)))


def _only(pattern: str, text: str, edit: Edit) -> re.Match[str]:
    found = list(re.finditer(pattern, text, re.MULTILINE))
    if len(found) != 1:
        raise InputError(f"{edit.file}: `{edit.anchor}` is there {len(found)} times, not once")
    return found[0]


def _after_line(text: str, edit: Edit) -> Spot:
    words = r"[ \t]*".join(map(re.escape, edit.anchor.split()))
    line = _only(rf"^([ \t]*){words}[ \t\r]*(?:#.*)?\n", text, edit)
    return line.end(), line[1]


def _before_line(text: str, edit: Edit) -> Spot:
    line = _only(rf"^([ \t]*){_tokens(edit.anchor)}", text, edit)
    return line.start(), line[1]


def _end(text: str, edit: Edit) -> Spot:
    """Without a line end after the last line, the block goes first, which changes no line."""
    return len(text) if text.endswith("\n") else 0, ""


def _function_start(text: str, edit: Edit) -> Spot:
    head = _only(_tokens(edit.anchor) + r"\s*\{([^\n]*)\n?", _code(text), edit)
    if head[1].strip():
        raise InputError(f"{edit.file}: `{edit.anchor}` has code on the line of its opening brace")
    return head.end(), "    "


def _before_statement(text: str, edit: Edit) -> Spot:
    code = _code(text)
    start = code.rfind("\n", 0, _only(_tokens(edit.anchor), code, edit).start()) + 1
    before, line = code[:start].rstrip(), code[start:].partition("\n")[0]
    since_brace = re.split(r"[{}]", before)[-1]  # #if branches may unbalance a whole file
    in_brackets = since_brace.count("(") > since_brace.count(")")
    # Anywhere else, ours would take the place of an unbraced body, or split an expression.
    if not before.endswith(("{", "}", ";")) or in_brackets or re.match(r"\s*(\}|else\b)", line):
        raise InputError(f"{edit.file}: the line with `{edit.anchor}` does not start a statement")
    rest = text[start:]
    return start, rest[: len(rest) - len(rest.lstrip(" \t"))]


def _around_statement(text: str, edit: Edit) -> Spot:
    start, indent = _before_statement(text, edit)
    if not re.match(r"\s*" + _tokens(edit.anchor), _code(text)[start:]):
        raise InputError(f"{edit.file}: `{edit.anchor}` does not start its line")
    return start, indent


def _preference(text: str, edit: Edit) -> Spot | None:
    """As a setting, but one that the owner has made stands."""
    is_set = re.search(rf"^(?:{edit.anchor}=|# {edit.anchor} is not set)", text, re.MULTILINE)
    return None if is_set else _setting(text, edit)


def _setting(text: str, edit: Edit) -> Spot | None:
    lines = re.findall(rf"^(?:{edit.anchor}=\S*|# {edit.anchor} is not set)", text, re.MULTILINE)
    if other := [line for line in lines if line != edit.insert]:
        raise InputError(f"{edit.file}: `{other[0]}` rules out {edit.insert}", "Delete that line.")
    # A last line that has no line end stays last, so that it needs no change.
    return None if lines else (text.rfind("\n") + 1, "")


_PLACES: dict[str, Callable[[str, Edit], Spot | None]] = {
    "after-line": _after_line,
    "function-start": _function_start,
    "before-statement": _before_statement,
    "around-statement": _around_statement,
    "before-line": _before_line,
    "end": _end,
    "setting": _setting,
    "preference": _preference,
}


def insert(text: str, edit: Edit) -> str:
    """The text with the edit's marked block, which ends its lines as the line above it does."""
    spot = _PLACES[edit.place](text, edit)
    if spot is None:
        return text
    at, indent = spot
    block = marks.block(edit.name, edit.insert, edit.file, indent)
    if text.endswith("\r\n", 0, at):
        block = block.replace("\n", "\r\n")
    return text[:at] + block + text[at:]
