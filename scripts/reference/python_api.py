"""The page for the Python API, from signatures, docstrings and the comments on attributes."""

import ast
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from reference.definitions import Module, find, name_of, read
from reference.layout import code, code_block, codes, paragraphs, prose, table
from velahome import pytest_plugin

MODULES = ("velahome", "velahome.devices.backend", "velahome.evaluation", "velahome.skills")


def blocks() -> Iterator[str]:
    yield "# Python API"
    yield (
        "This page lists the names that your own Python code can rely on. Any other name in the "
        "package is internal, and can change. For examples, see [scenarios](../scenarios.md), "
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
    for name in import_module(package).__all__:
        found = find(read(package), name)
        assert found, f"{package} exports {name}, but does not import it"
        module, node = found
        if isinstance(node, ast.ClassDef):
            sections += [f"### {name}", *_class(module, node)]
        elif isinstance(node, ast.FunctionDef):
            sections += [f"### {name}", *_function(module, name, node)]
        else:
            constants.append((code(name), prose(module.comment(node))))
    yield table(("Name", "Description"), constants)
    yield from sections


def _function(module: Module, name: str, node: ast.FunctionDef) -> Iterator[str]:
    yield code_block("python", module.signature(name, node))
    yield from paragraphs(ast.get_docstring(node))


def _class(module: Module, node: ast.ClassDef) -> Iterator[str]:
    yield from paragraphs(ast.get_docstring(node))
    attributes = []
    methods: list[str] = []
    for name, (owner, member) in _members(module, node).items():
        if isinstance(member, ast.AnnAssign):
            default = f" = {owner.text(member.value)}" if member.value else ""
            declared = owner.text(member.annotation) + ("" if "field(" in default else default)
            attributes.append((code(name), code(declared), prose(owner.comment(member))))
        elif isinstance(member, ast.Assign):
            attributes.append(
                (code(name), code(owner.text(member.value)), prose(owner.comment(member)))
            )
        elif isinstance(member, ast.FunctionDef) and _is_property(owner, member):
            returns = code(owner.text(member.returns)) if member.returns else ""
            attributes.append((code(name), returns, prose(ast.get_docstring(member) or "")))
        elif isinstance(member, ast.FunctionDef):
            title = node.name if name == "__init__" else f"{node.name}.{name}"
            methods += _function(owner, title, member)
    if any(description for *_, description in attributes):
        yield table(("Attribute", "Type", "Description"), attributes)
    else:
        yield table(("Attribute", "Type"), [row[:2] for row in attributes])
    yield from methods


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
