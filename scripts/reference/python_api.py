"""The page for the Python API, from signatures, docstrings and the comments on attributes."""

import ast
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from reference.definitions import Module, find, name_of, read
from reference.layout import code, code_block, codes, paragraphs, prose, table
from velahome import pytest_plugin

# The public modules, each with its public names. Where none are given, its `__all__` has them.
MODULES: dict[str, list[str]] = {
    "velahome": [],
    "velahome.errors": ["InputError", "EnvironmentFailure"],
    "velahome.devices.backend": [],
    "velahome.evaluation": [],
    "velahome.bridge": ["ModelOptions"],
    "velahome.skills": [],
}
_SHOWN_FIRST = ("Session", "choose", "TargetOptions", "Reply", "run", "load_tasks", "load")


def blocks() -> Iterator[str]:
    yield "# Python API"
    yield (
        "This page lists the classes and functions for your own Python code. The type `Json` is a "
        "`dict` that holds a JSON object. For examples, see [scenarios](../scenarios.md), "
        "[real devices](../devices.md) and [evaluation](../eval.md)."
    )
    for name in MODULES:
        yield f"## {name}"
        yield from paragraphs(ast.get_docstring(read(name).tree))
        yield from _exports(name)
    yield "## The pytest plugin"
    yield (
        "pytest loads the plugin when velahome is installed. It also runs each file that is named "
        "`*.velahome.yaml` as a test."
    )
    yield "### Fixtures"
    yield table(("Fixture", "Description"), _fixtures())
    yield "### Options"
    recorder = _OptionRecorder()
    pytest_plugin.pytest_addoption(recorder)  # type: ignore[arg-type]
    yield table(("Option", "Description"), recorder.rows)


def _exports(package: str) -> Iterator[str]:
    constants = []
    sections: list[str] = []
    names = MODULES[package] or import_module(package).__all__
    for name in dict.fromkeys([*(first for first in _SHOWN_FIRST if first in names), *names]):
        found = find(read(package), name)
        assert found, f"{package} exports {name}, but does not import it"
        module, node = found
        if isinstance(node, ast.ClassDef):
            sections += [f"### {name}", *_class(module, node)]
        elif isinstance(node, ast.FunctionDef):
            sections += [f"### {name}", *_function(module, name, node)]
        else:
            constants.append((code(name), _comment(module, node)))
    yield table(("Name", "Description"), constants)
    yield from sections


def _function(module: Module, name: str, node: ast.FunctionDef) -> Iterator[str]:
    yield code_block("python", module.signature(name, node))
    yield from paragraphs(ast.get_docstring(node))


def _class(module: Module, node: ast.ClassDef) -> Iterator[str]:
    attributes = []
    methods: list[str] = []
    for name, (owner, member) in _members(module, node).items():
        if not isinstance(member, ast.FunctionDef):
            attributes.append((code(name), _declaration(owner, member), _comment(owner, member)))
        elif name == "__init__":
            yield code_block("python", owner.signature(node.name, member))
        elif _is_property(owner, member):
            returns = code(owner.text(member.returns)) if member.returns else ""
            attributes.append((code(name), returns, prose(ast.get_docstring(member) or "")))
        else:
            methods += [f"#### {node.name}.{name}", *_function(owner, name, member)]
    yield from paragraphs(ast.get_docstring(node))
    if any(description for *_, description in attributes):
        yield table(("Attribute", "Type and value", "Description"), attributes)
    else:
        yield table(("Attribute", "Type and value"), [row[:2] for row in attributes])
    yield from methods


def _declaration(module: Module, node: ast.stmt) -> str:
    """An attribute's type and its default, as far as it has them."""
    assert isinstance(node, ast.Assign | ast.AnnAssign)
    parts = [module.text(node.annotation)] if isinstance(node, ast.AnnAssign) else []
    if node.value and not isinstance(node.value, ast.Call):  # a call is dataclasses.field()
        parts.append(module.text(node.value))
    return code(" = ".join(parts))


def _comment(module: Module, node: ast.stmt) -> str:
    text = module.comment(node).rstrip(".")
    return prose(f"{text[0].upper()}{text[1:]}.") if text else ""


def _members(module: Module, node: ast.ClassDef) -> dict[str, tuple[Module, ast.stmt]]:
    """A class's public members, with those that it inherits. A property's setter is left out."""
    inherited: dict[str, tuple[Module, ast.stmt]] = {}
    for base in node.bases:
        found = find(module, module.text(base))
        if found and isinstance(found[1], ast.ClassDef):
            inherited |= _members(found[0], found[1])
    own: dict[str, tuple[Module, ast.stmt]] = {}
    for member in node.body:
        name = name_of(member)
        if name == "__init__" or (name and not name.startswith("_") and name != "from_json"):
            own.setdefault(name, (module, member))
    return inherited | own


def _is_property(module: Module, function: ast.FunctionDef) -> bool:
    return any(module.text(each).endswith("property") for each in function.decorator_list)


def _fixtures() -> Iterator[tuple[str, str]]:
    module = read(pytest_plugin.__name__)
    for node in module.tree.body:
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
            decorators = map(module.text, node.decorator_list)
            if any(each.startswith("pytest.fixture") for each in decorators):
                yield code(node.name), prose(ast.get_docstring(node) or "")


class _OptionRecorder:
    """Takes the place of pytest's parser, and keeps a table row for each option."""

    def __init__(self) -> None:
        self.rows: list[tuple[str, str]] = []

    def getgroup(self, name: str) -> "_OptionRecorder":
        return self

    def addoption(self, *names: str, **settings: Any) -> None:
        default = f" Default: {code(settings['default'])}." if settings.get("default") else ""
        self.rows.append((codes(names), prose(settings["help"]) + default))
