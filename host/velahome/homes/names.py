"""The names, words and texts of a home file, in a form that a `home_define` line can hold."""

import re

from velahome.documents import Document
from velahome.redaction import find
from velahome.values import Json, listed

Keys = tuple[str | int, ...]  # lead to a place in the file
Names = dict[str, list[str]]  # by language, as the user spelt them; the first is for display

LANGUAGES = ("en", "zh")  # in the order of a `home_define` line
TRUTH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}

_NOT_IN_A_NAME = re.compile(r"[;|\x00-\x1f\x7f-\x9f\u2028\u2029]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def word(value: object) -> str:
    return str(value).lower()


def flag(given: Json, key: str) -> bool:
    return TRUTH[word(given.get(key, False))]


def read_names(document: Document, keys: Keys, given: Json) -> Names:
    names: Names = {language: [] for language in LANGUAGES}
    for language, own in names.items():
        for index, name in enumerate(map(str, listed(given.get(language)))):
            place = (*keys, language, index)
            if bad := _NOT_IN_A_NAME.search(name):
                remedy = "Leave it out. Several names are a list: [lounge, sitting room]."
                raise document.error(place, f"a name cannot hold {bad[0]!r}", remedy)
            if find(name):
                raise document.error(place, "this name looks like a key", "Choose another.")
            # A Chinese keyboard types these where YAML expects a comma.
            own += filter(None, (" ".join(part.split()) for part in re.split("[，、]", name)))
    return names


def read_text(document: Document, keys: Keys, value: object) -> str:
    """A short text that must arrive as it is written, such as a unit. Empty for None."""
    text = "" if value is None else str(value)
    if bad := _NOT_IN_A_NAME.search(text):
        raise document.error(keys, f"{keys[-1]} cannot hold {bad[0]!r}", "Leave it out.")
    return _without_key(document, keys, " ".join(text.split()))


def read_description(document: Document, keys: Keys, given: Json) -> str:
    """On one line. A ';' would end its column, and a comma reads much the same."""
    text = _CONTROL.sub(" ", given.get("description") or "").replace(";", ",")
    return _without_key(document, (*keys, "description"), " ".join(text.split()))


def _without_key(document: Document, keys: Keys, text: str) -> str:
    if find(text):
        raise document.error(keys, "this holds what looks like a key", "Leave it out.")
    return text


def spoken(identifier: str, names: Names) -> Names:
    """The names as the firmware takes them. An id is an English name too: `front_lock`."""
    english = [*names["en"], " ".join(identifier.replace("_", " ").split())]
    return {
        language: list(dict.fromkeys(name.lower() for name in own if name))
        for language, own in (names | {"en": english}).items()
    }
