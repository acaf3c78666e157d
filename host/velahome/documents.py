"""YAML that users write, checked against a JSON Schema, with errors that give file and line."""

import difflib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml
import yamlcore
from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match
from yaml.composer import Composer

from velahome.errors import InputError
from velahome.resources import PACKAGE

MAX_BYTES = 4 << 20
MAX_DEPTH = 24

_PART = 100  # items
_DECIMAL = re.compile(r"[-+]?(0|[1-9][0-9]{0,30})")


class _Loader(yamlcore.CCoreLoader, Composer):  # type: ignore[misc]
    """YAML 1.2, in which `on`, `off`, dates and `12:30` are text."""

    def __init__(self, text: str) -> None:
        yamlcore.CCoreLoader.__init__(self, text)
        Composer.__init__(self)  # libyaml's own composer builds only whole documents


def _integer(_: _Loader, node: yaml.ScalarNode) -> int | str:
    """`0101` is more likely the id of a room than a number, so it stays as it was typed."""
    return int(node.value) if _DECIMAL.fullmatch(node.value) else str(node.value)


def _float(loader: _Loader, node: yaml.ScalarNode) -> float | str:
    """So does `1e5`."""
    text = str(node.value)
    if "." not in text:
        return text
    return float(text.replace(".", "") if text[-1].isalpha() else text)  # .inf and .nan


_Loader.add_constructor("tag:yaml.org,2002:int", _integer)
_Loader.add_constructor("tag:yaml.org,2002:float", _float)


@cache
def validator(schema: str) -> Draft202012Validator:
    text = (PACKAGE / "schemas" / f"{schema}.json").read_text("utf-8")
    return Draft202012Validator(json.loads(text))


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    data: Any
    root: yaml.Node | None

    def line(self, keys: Iterable[str | int]) -> int:
        """The line of the value that those keys lead to, or of the nearest one that exists."""
        node, line = self.root, 0
        for key in keys:
            if isinstance(node, yaml.SequenceNode) and isinstance(key, int):
                node = node.value[key]
                line = node.start_mark.line
            elif isinstance(node, yaml.MappingNode):
                for name, value in node.value:
                    if name.value == str(key):
                        node, line = value, name.start_mark.line
        return line + 1

    def error(self, keys: Iterable[str | int], cause: str, remedy: str = "") -> InputError:
        return InputError(f"{self.path}:{self.line(keys)}: {cause}", remedy)

    def check(self, keys: Sequence[str | int], value: Any, schema: Draft202012Validator) -> None:
        """Holds the value that stands at those keys against a schema of its own."""
        if problem := best_match(schema.iter_errors(value)):
            raise _explain(self, problem, keys)


def load(path: Path, schema: str) -> Document:
    (document,) = parts(path, schema, None)
    return document


def parts(path: Path, schema: str, key: str | None, limit: int = MAX_BYTES) -> Iterator[Document]:
    """The document, each time with the next items of its list `key`. That keeps memory flat.

    Only the last part is sure to have every other key.
    """
    for document, last in _read(path, key, limit):
        if document.data is None:
            raise InputError(f"{path} is empty", _description(validator(schema).schema))
        errors = validator(schema).iter_errors(document.data)
        due = (error for error in errors if last or error.path or error.validator != "required")
        if problem := best_match(due):
            raise _explain(document, problem)
        yield document


def _read(path: Path, key: str | None, limit: int) -> Iterator[tuple[Document, bool]]:
    try:
        with path.open(encoding="utf-8-sig") as file:  # it may be a pipe, which has no size
            text = file.read(limit + 1)
        if len(text.encode()) > limit:
            raise InputError(f"{path} is larger than {limit >> 20} MiB", "Split it.")
        _check_shape(path, text)
        loader = _Loader(text)
        for root, last in _roots(loader, key):
            yield Document(path, text, root and loader.construct_document(root), root), last
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text", "Save it as UTF-8.") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(
            f"{path}:{line}: not valid YAML: {error.problem}",
            "Indent with spaces, and put single quotes around a value that holds ': ' or ' #'.",
        ) from error
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: not valid YAML: {error}") from error


def _roots(loader: Any, key: str | None) -> Iterator[tuple[yaml.Node | None, bool]]:
    """The top node of each part, and whether it is the last."""
    loader.get_event()  # the stream's start
    loader.get_event()  # the document's, or the end of a stream that has none
    if not loader.check_event(yaml.MappingStartEvent):
        yield loader.compose_node(None, None) if loader.check_event() else None, True
        return
    root = yaml.MappingNode(loader.DEFAULT_MAPPING_TAG, [], loader.get_event().start_mark)
    while not loader.check_event(yaml.MappingEndEvent):
        name = loader.compose_node(None, None)
        if name.value != key or not loader.check_event(yaml.SequenceStartEvent):
            root.value.append((name, loader.compose_node(None, None)))
            continue
        items = yaml.SequenceNode(loader.DEFAULT_SEQUENCE_TAG, [], loader.get_event().start_mark)
        root.value.append((name, items))
        while not loader.check_event(yaml.SequenceEndEvent):
            if len(items.value) == _PART:
                yield root, False
                items.value.clear()
            items.value.append(loader.compose_node(None, None))
        loader.get_event()
    yield root, True


def _check_shape(path: Path, text: str) -> None:
    """Refuses what would cost unbounded time, or lose a value without a word."""
    open_nodes: list[list[str | None] | None] = []  # for each mapping, its keys and values so far
    begun = False
    for event in yaml.parse(text, _Loader):
        place = f"{path}:{event.start_mark.line + 1 if event.start_mark else 1}"
        if isinstance(event, yaml.DocumentStartEvent):
            if begun:
                raise InputError(f"{place}: a second YAML document starts here", "Remove it.")
            begun = True
        if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
            raise InputError(f"{place}: YAML aliases and tags are not supported", "Write it out.")
        if isinstance(event, yaml.NodeEvent) and open_nodes and open_nodes[-1] is not None:
            siblings, value = open_nodes[-1], getattr(event, "value", None)
            if len(siblings) % 2 == 0 and (len(siblings) > 2000 or value in siblings[::2]):
                raise InputError(f"{place}: the key {value!r} is given twice or is one too many")
            siblings.append(value)
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append([] if isinstance(event, yaml.MappingStartEvent) else None)
            if len(open_nodes) > MAX_DEPTH:
                raise InputError(f"{place}: nested deeper than {MAX_DEPTH} levels")
        elif isinstance(event, yaml.CollectionEndEvent):
            open_nodes.pop()


def _explain(
    document: Document, problem: ValidationError, base: Sequence[str | int] = ()
) -> InputError:
    keys, schema = [*base, *problem.absolute_path], problem.schema
    assert isinstance(schema, dict)
    if problem.validator == "additionalProperties" and isinstance(problem.instance, dict):
        known = list(schema["properties"])
        key = next(str(key) for key in problem.instance if key not in known)
        near = difflib.get_close_matches(key.lower(), known, 1)
        remedy = f"Did you mean {near[0]!r}?" if near else f"Known keys: {', '.join(known)}."
        return document.error([*keys, key], f"unknown key {key!r}", remedy)
    message = problem.message if len(problem.message) < 200 else "this value is not valid here"
    where = next((f"{key}: " for key in reversed(keys) if isinstance(key, str)), "")
    if "propertyNames" in problem.absolute_schema_path:
        keys.append(str(problem.instance))
    return document.error(keys, where + message, _description(schema))


def _description(schema: Any) -> str:
    """A schema's description is written as a remedy."""
    return str(schema.get("description", ""))
