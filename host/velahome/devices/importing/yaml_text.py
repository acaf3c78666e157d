"""Writes YAML, and adds entries to a document without changing any text that it already has."""

import json
import textwrap

import yaml
from yamlcore import CoreDumper, CoreLoader

from velahome.values import Json

_NO_WRAPPING = 1_000_000  # columns

_Insertion = tuple[int, int, str]  # where it starts and ends in the old text, and the new text


def block(entries: Json) -> str:
    """An entry to a line. Only the innermost lists and mappings are written in brackets."""
    return "".join(_block_entry(key, value) for key, value in entries.items())


def add(text: str, entries: Json) -> str:
    """Adds the entries that the document lacks, at any depth, and the items of any list."""
    if not text.endswith("\n"):
        text += "\n"
    (root,) = yaml.compose_all(text, CoreLoader)
    insertions = _insertions(text, root, entries)
    # Of two at one place, the deeper was found first, and must end up first.
    insertions.sort(key=lambda each: each[0])
    for start, end, new in reversed(insertions):
        text = text[:start] + new + text[end:]
    return text


def _block_entry(key: str, value: object) -> str:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return f"{_inline(key)}:\n{textwrap.indent(_block_items(value), '  ')}"
    if isinstance(value, dict) and _needs_lines(key, value):
        return f"{_inline(key)}:\n{textwrap.indent(block(value), '  ')}"
    return f"{_inline(key)}: {_inline(value)}\n"


def _needs_lines(key: str, mapping: Json) -> bool:
    if not any(mapping.values()):
        return False
    is_nested = any(isinstance(value, dict) for value in mapping.values())
    return is_nested or key == "policy" or (len(mapping) > 1 and key != "bind")


def _block_items(items: list[Json]) -> str:
    return "".join(f"- {_inline(item)[1:-1]}\n" for item in items)


def _inline(value: object) -> str:
    unshared = json.loads(json.dumps([value]))  # a shared object would be written as an alias
    listed: str = yaml.dump(
        unshared,
        Dumper=CoreDumper,
        default_flow_style=True,
        sort_keys=False,
        allow_unicode=True,
        width=_NO_WRAPPING,
    )
    return listed.strip()[1:-1]


def _insertions(text: str, mapping: yaml.Node, entries: Json) -> list[_Insertion]:
    members = {key.value.lower(): (key, value) for key, value in mapping.value}
    found: list[_Insertion] = []
    for name, wanted in entries.items():
        if name.lower() in members and isinstance(wanted, dict | list):
            key, value = members[name.lower()]
            if isinstance(value, yaml.ScalarNode):
                found.append(_fill(key, value, wanted))
            elif isinstance(wanted, dict):
                found += _insertions(text, value, wanted)
            else:
                found.append(_extend(text, value, wanted))
    if new := {name: value for name, value in entries.items() if name.lower() not in members}:
        found.append(_extend(text, mapping, new))
    return found


def _fill(key: yaml.Node, empty: yaml.Node, entries: object) -> _Insertion:
    """For a key that has no value, or `null`."""
    return (
        key.end_mark.index,
        max(key.end_mark.index, empty.end_mark.index),
        f": {_inline(entries)}",
    )


def _extend(text: str, node: yaml.Node, more: Json | list[Json]) -> _Insertion:
    if _is_in_brackets(node):
        start = node.start_mark.index + 1
        return start, start, _inline(more)[1:-1] + (", " if node.value else "")
    end = text.index("\n", _end(node) - 1) + 1
    lines = block(more) if isinstance(more, dict) else _block_items(more)
    return end, end, textwrap.indent(lines, " " * node.start_mark.column)


def _is_in_brackets(node: yaml.Node) -> bool:
    return isinstance(node, yaml.CollectionNode) and bool(node.flow_style)


def _end(node: yaml.Node) -> int:
    """Where its last value ends, which is before any comment that follows."""
    if isinstance(node, yaml.ScalarNode) or _is_in_brackets(node):
        return int(node.end_mark.index)
    last = node.value[-1]
    return _end(last[1] if isinstance(node, yaml.MappingNode) else last)
