"""Finds definitions in the package's source text, which is the same on every Python version."""

import ast
import re
from dataclasses import dataclass
from functools import cache

from reference.layout import ROOT

_LINE_LENGTH = 80


@dataclass(frozen=True)
class Module:
    lines: list[str]
    tree: ast.Module

    def text(self, node: ast.expr | ast.arg) -> str:
        """The source of an expression, on one line."""
        return " ".join(str(ast.get_source_segment("\n".join(self.lines), node)).split())

    def comment(self, node: ast.stmt) -> str:
        """The comment at the end of a statement's first line, or else the lines just above it."""
        index = node.lineno - 1
        if beside := re.search(r"  # (.*)", self.lines[index]):
            return beside[1]
        above: list[str] = []
        while self.lines[index := index - 1].lstrip().startswith("# "):
            above.insert(0, self.lines[index].lstrip(" #"))
        return " ".join(above)

    def signature(self, name: str, function: ast.FunctionDef) -> str:
        parameters = self._parameters(function.args)
        has_result = function.returns and function.name != "__init__"
        result = f" -> {self.text(function.returns)}" if has_result and function.returns else ""
        line = f"{name}({', '.join(parameters)}){result}"
        if len(line) <= _LINE_LENGTH:
            return line
        return "\n".join([f"{name}(", *(f"    {each}," for each in parameters), f"){result}"])

    def _parameters(self, given: ast.arguments) -> list[str]:
        def parameter(name: ast.arg, default: ast.expr | None) -> str:
            return self.text(name) + (f" = {self.text(default)}" if default else "")

        positional = given.posonlyargs + given.args
        defaults = [None] * (len(positional) - len(given.defaults)) + given.defaults
        parameters = list(map(parameter, positional, defaults))
        if given.vararg or given.kwonlyargs:
            parameters.append("*" + (self.text(given.vararg) if given.vararg else ""))
        parameters += map(parameter, given.kwonlyargs, given.kw_defaults)
        if given.kwarg:
            parameters.append("**" + self.text(given.kwarg))
        return [each for each in parameters if each not in ("self", "cls")]


@cache
def read(module: str) -> Module:
    path = ROOT.joinpath("host", *module.split("."))
    text = (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_text("utf-8")
    return Module(text.splitlines(), ast.parse(text))


def name_of(node: ast.stmt) -> str:
    """The name that a statement defines, if it defines one."""
    if isinstance(node, ast.ClassDef | ast.FunctionDef):
        return node.name
    target: ast.expr | None = None
    if isinstance(node, ast.Assign):
        target = node.targets[0]
    elif isinstance(node, ast.AnnAssign):
        target = node.target
    return target.id if isinstance(target, ast.Name) else ""


def find(module: Module, name: str) -> tuple[Module, ast.stmt] | None:
    """Follows imports to a name's definition. Returns None for a name from outside velahome."""
    for node in module.tree.body:
        if name_of(node) == name:
            return module, node
    for each in ast.walk(module.tree):
        if isinstance(each, ast.ImportFrom) and str(each.module).startswith("velahome"):
            for alias in each.names:
                if (alias.asname or alias.name) == name:
                    return find(read(str(each.module)), alias.name)
    return None
