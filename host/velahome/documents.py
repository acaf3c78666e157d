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
from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from velahome import yaml_tree
from velahome.errors import InputError
from velahome.resources import PACKAGE

MAX_BYTES = 4 << 20

_KEY_WITH_FULL_WIDTH_COLON = re.compile(r"[ -]*\w+：")


@cache
def validator(schema: str) -> Draft202012Validator:
    text = (PACKAGE / "schemas" / f"{schema}.json").read_text("utf-8")
    rules = json.loads(text)
    return Draft202012Validator(_inlined(rules, rules.get("$defs", {})))


def _inlined(rule: Any, definitions: dict[str, Any]) -> Any:
    """With each `$ref` replaced by its definition, which halves the time to validate.

    No definition in our schemas refers to itself.
    """
    if isinstance(rule, list):
        return [_inlined(item, definitions) for item in rule]
    if not isinstance(rule, dict):
        return rule
    own = {key: _inlined(value, definitions) for key, value in rule.items() if key != "$ref"}
    if "$ref" not in rule:
        return own
    named = _inlined(definitions[rule["$ref"].removeprefix("#/$defs/")], definitions)
    if own.keys() <= {"title"}:  # a title is only for the manual, and checks nothing
        return named | own
    return {"allOf": [named, *own.pop("allOf", [])], **own}


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    data: Any
    root: yaml_tree.Position

    def line(self, keys: Iterable[str | int]) -> int:
        """The line of the value that those keys lead to, or of the nearest one that exists."""
        place = self.root
        for key in keys:
            place = place.within.get(str(key), place)
        return place.line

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
        relevant = (each for each in errors if last or each.path or each.validator != "required")
        if problem := best_match(relevant):
            raise _explain(document, problem)
        yield document


def _read(path: Path, key: str | None, limit: int) -> Iterator[tuple[Document, bool]]:
    try:
        with path.open(encoding="utf-8-sig") as file:  # it may be a pipe, which has no size
            text = file.read(limit + 1)
        if len(text.encode()) > limit:
            raise InputError(f"{path} is larger than {limit >> 20} MiB", "Split it.")
        for tree in yaml_tree.read(path, text, key):
            yield Document(path, text, tree.data, tree.place), tree.is_last
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text", "Save it as UTF-8.") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = f"{path}:{line}: not valid YAML: {error.problem}"
        raise InputError(cause, _syntax_remedy(text, line)) from error
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: not valid YAML: {error}") from error


def _syntax_remedy(text: str, line: int) -> str:
    """The parser fails some lines after a wrong colon, so this looks for the line that has it."""
    for number, content in reversed(list(enumerate(text.split("\n")[:line], 1))):
        if _KEY_WITH_FULL_WIDTH_COLON.match(content):
            return f"Line {number} has a full-width colon (：). Write ':' and a space in its place."
        if _KEY_WITHOUT_SPACE.match(content):
            return f"Line {number} needs a space after its colon."
    return "Indent with spaces, and put single quotes around a value that holds ': ' or ' #'."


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


_KEY_WITHOUT_SPACE = re.compile(r"\s*[A-Za-z_]\w*:\w+\s*$")
