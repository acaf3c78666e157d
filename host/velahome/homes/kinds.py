"""Reads the kinds that a home file declares. The firmware checks whether they are valid."""

from dataclasses import dataclass
from typing import Any

from velahome.documents import Document
from velahome.homes.names import Keys, Names, flag, read_description, read_names, read_text, word
from velahome.values import Json

Bounds = dict[str, str]  # those of "min", "max" and "step" that are given

BOUNDS = ("min", "max", "step")


@dataclass(frozen=True)
class Field:
    id: str
    names: Names
    description: str
    role: str
    choices: dict[str, Names]
    bounds: Bounds
    unit: str
    measures: str
    read_only: bool
    optional: bool
    keys: Keys


@dataclass(frozen=True)
class Kind:
    id: str
    names: Names
    description: str
    safety: bool
    fields: list[Field]
    keys: Keys


def read_kinds(document: Document) -> list[Kind]:
    declared = document.data.get("kinds") or {}
    return [_kind(document, ("kinds", str(name)), given) for name, given in declared.items()]


def read_bounds(given: Json) -> Bounds:
    return {bound: str(given[bound]) for bound in BOUNDS if bound in given}


def _kind(document: Document, keys: Keys, given: Json) -> Kind:
    fields = given["fields"].items()
    return Kind(
        id=word(keys[-1]),
        names=read_names(document, keys, given),
        description=read_description(document, keys, given),
        safety=flag(given, "safety"),
        fields=[_field(document, (*keys, "fields", str(name)), field) for name, field in fields],
        keys=keys,
    )


def _field(document: Document, keys: Keys, given: Json) -> Field:
    return Field(
        id=word(keys[-1]),
        names=read_names(document, keys, given),
        description=read_description(document, keys, given),
        role=word(given.get("role", "")),
        choices=_choices(document, (*keys, "choices"), given.get("choices", [])),
        bounds=read_bounds(given),
        unit=read_text(document, (*keys, "unit"), given.get("unit")),
        measures=read_text(document, (*keys, "measures"), given.get("measures")).lower(),
        read_only=flag(given, "read_only"),
        optional=flag(given, "optional"),
        keys=keys,
    )


def _choices(document: Document, keys: Keys, given: Any) -> dict[str, Names]:
    """A list of words, or a mapping from each word to its names."""
    choices: dict[str, Names] = {}
    for choice in given:
        if word(choice) in choices:
            raise document.error(keys, f"the choice {word(choice)!r} is given twice", "Remove one.")
        names = given[choice] if isinstance(given, dict) else None
        choices[word(choice)] = read_names(document, (*keys, str(choice)), names or {})
    return choices
