"""Reads the members of a JSON object with their types checked, and the names that records share."""

from dataclasses import dataclass
from typing import Any

from velahome.values import Json

Value = str | float  # of a field: a choice or a number


class Members:
    """Each method raises ValueError if the member has another type, or is required and missing."""

    def __init__(self, json: Json) -> None:
        self.json = json

    def __contains__(self, key: str) -> bool:
        return key in self.json

    def text(self, key: str, default: str | None = None) -> str:
        return str(self._get(key, default, str))

    def integer(self, key: str, default: int | None = None) -> int:
        return int(self._get(key, default, int))

    def number(self, key: str) -> float:
        """A whole number stays an int, so that it is printed with no decimals."""
        number: float = self._get(key, None, int, float)
        return number

    def value(self, key: str) -> Value:
        value: Value = self._get(key, None, str, int, float)
        return value

    def flag(self, key: str) -> bool:
        return bool(self._get(key, False, bool))

    def object(self, key: str) -> "Members":
        return Members(self._get(key, {}, dict))

    def values(self, key: str) -> dict[str, Value]:
        inner = self.object(key)
        return {name: inner.value(name) for name in inner.json}

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(self._list(key, str))

    def objects(self, key: str) -> list[Json]:
        return self._list(key, dict)

    def names(self) -> dict[str, tuple[str, ...]]:
        return {"en": self.texts("en"), "zh": self.texts("zh")}

    def _get(self, key: str, default: Any, *types: type) -> Any:
        value = self.json.get(key, default)
        if type(value) not in types:
            raise ValueError(f"{key!r} is missing or has the wrong type")
        return value

    def _list(self, key: str, item_type: type) -> list[Any]:
        items: list[Any] = self._get(key, [], list)
        if any(type(item) is not item_type for item in items):
            raise ValueError(f"an item of {key!r} has the wrong type")
        return items


@dataclass(frozen=True)
class Named:
    id: str
    names: dict[str, tuple[str, ...]]  # its names for "en" and "zh"; the first one is displayed

    def name(self, language: str = "en") -> str:
        """Returns its name in that language, or else its English name, or else its id."""
        names = self.names.get(language) or self.names.get("en")
        return names[0] if names else self.id.replace("_", " ")
