"""The page for the home file, from its JSON Schema and the firmware's built-in kinds.

In the schema, a key's `title` says what the key means. Its `description` is the remedy that an
error message shows, so it is not used here.
"""

from collections.abc import Iterator

from reference.firmware import answers
from reference.layout import code, codes, prose, table
from velahome import Field, documents
from velahome.values import Json

_TYPES = {"object": "mapping", "array": "list", "string": "text", "boolean": "`true` or `false`"}


def blocks() -> Iterator[str]:
    yield "# Home file"
    yield (
        "This page lists every key of a home file, and the built-in kinds of device. To write your "
        "first file, start with [Homes](../homes.md). An editor can check your file against "
        "[the JSON Schema](../../host/velahome/schemas/home.json)."
    )
    yield "In the paths below, `<id>` is an id that you choose, and `[]` is an item of a list."
    yield from _sections()
    yield "## Built-in kinds"
    yield (
        "A device has an optional field only if its `has` key names that field. "
        "[Kinds of device](../kinds.md) explains the roles, and how to declare your own kinds."
    )
    for kind in answers().description.kinds.values():
        yield f"### {kind.id}"
        tool = f"[`{kind.tool}`](console.md#{kind.tool})"
        sentences = [f"The tool {tool} sets it." if kind.tool else "It can only be read."]
        if kind.safety:
            sentences.append("It is a safety device.")
        yield " ".join(sentences)
        yield table(("Field", "Values", "Role"), map(_field, kind.fields.values()))


def _sections() -> Iterator[str]:
    schema = documents.validator("home").schema
    assert isinstance(schema, dict)
    places: dict[str, list[str]] = {}  # a table that applies in several places is shown once
    for path, mapping in _mappings(schema, ""):
        rows = [_key(name, mapping) for name in mapping["properties"]]
        places.setdefault(table(("Key", "Type", "Description"), rows), []).append(path)
    for keys, paths in places.items():
        yield f"## {code(paths[0]) if paths[0] else 'Top level'}"
        if paths[1:]:
            yield f"The same keys apply under {codes(paths[1:])}."
        yield keys


def _mappings(schema: Json, path: str) -> Iterator[tuple[str, Json]]:
    """Finds every mapping that has fixed keys, with the path that leads to it."""
    if "properties" in schema:
        yield path, schema
    for name, value in schema.get("properties", {}).items():
        yield from _mappings(value, f"{path}.{name}".lstrip("."))
    for keyword, step in (("additionalProperties", ".<id>"), ("items", "[]")):
        if isinstance(schema.get(keyword), dict):
            yield from _mappings(schema[keyword], path + step)


def _key(name: str, mapping: Json) -> tuple[str, str, str]:
    value = mapping["properties"][name]
    if "title" not in value:
        raise ValueError(f"the key `{name}` has no `title` in schemas/home.json")
    required = " (required)" if name in mapping.get("required", ()) else ""
    return code(name) + required, _type(value), prose(value["title"])


def _type(value: Json) -> str:
    if "const" in value:
        return code(value["const"])
    if "enum" in value:
        return codes(value["enum"])
    types = [value["type"]] if isinstance(value["type"], str) else value["type"]
    if "maximum" in value:
        return f"{types[0]}, {value['minimum']} to {value['maximum']}"
    if "boolean" in types:
        return _TYPES["boolean"]
    # Where text is expected, YAML's empty values and integers are accepted too.
    lenient = {"null", "integer"} if "string" in types else {"null"}
    return " or ".join(_TYPES.get(name, name) for name in types if name not in lenient)


def _field(field: Field) -> tuple[str, str, str]:
    values = codes(field.choices)
    if field.range:
        values = f"{field.range.min:.10g} to {field.range.max:.10g} {field.unit}".strip()
        if field.range.step != 1:
            values += f", in steps of {field.range.step:g}"
    notes = " (optional)" if field.optional else " (read-only)" if field.read_only else ""
    return code(field.id) + notes, values, "" if field.role == "none" else code(field.role)
