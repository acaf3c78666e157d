"""Ids and names that the firmware takes, from whatever people have called their things."""

import itertools
import re
import unicodedata
from collections.abc import Iterable

from velahome.homes.loader import LANGUAGES, Names, spoken
from velahome.redaction import find
from velahome.values import Json

_MAX_LABEL = 150  # bytes of the names of one room or device
_CHINESE = re.compile(r"[\u3400-\u9fff]")


def _slug(text: str) -> str:
    """Empty if a letter has no Latin form."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", plain.lower()))
    return "_".join(words) if all(word.isascii() for word in words) else ""


def stem(names: Iterable[str], theirs: str) -> str:
    """From a Latin name, or else from the source's own id, which may spell Chinese in pinyin."""
    return next(filter(None, map(_slug, [*tidy(names), theirs])), "unnamed")


def tidy(names: Iterable[str]) -> list[str]:
    shown = ("".join(c if c.isprintable() and c not in ";|，、" else " " for c in n) for n in names)
    cleaned = (" ".join(name.split()) for name in shown)
    return [name for name in cleaned if name and not find(name)]


def is_chinese(name: str) -> bool:
    return _CHINESE.search(name) is not None


def as_keys(names: Names) -> Json:
    """As the keys of a home file."""
    return {language: own[0] if len(own) == 1 else own for language, own in names.items() if own}


def is_from(wanted: str, identifier: str) -> bool:
    """Whether a `Namer` may have given that id for the wanted one."""
    return identifier == wanted or re.sub(r"_\d+$", "", identifier) in wanted


def _label_size(identifier: str, names: Names) -> int:
    said = [identifier, *itertools.chain(*spoken(identifier, names).values())]
    return sum(len(name.encode()) + 1 for name in said) + 2


class Namer:
    """Gives out ids and names, each once: among the rooms, or among one room's devices."""

    def __init__(self, reserved: Iterable[str], longest_id: int) -> None:
        self._longest_id = longest_id
        self._taken = {key(word) for word in reserved}

    def is_free(self, name: str) -> bool:
        return key(name) not in self._taken

    def identifier(self, wanted: str) -> str:
        endings = itertools.chain([""], (f"_{number}" for number in itertools.count(2)))
        tries = (_shorten(wanted, self._longest_id - len(ending)) + ending for ending in endings)
        chosen = next(filter(self.is_free, tries))
        self._taken.add(key(chosen))
        return chosen

    def names(self, identifier: str, given: Iterable[str]) -> tuple[Names, list[str]]:
        """Those that it keeps, and those that are another's or do not fit."""
        kept: Names = {language: [] for language in LANGUAGES}
        dropped = []
        for name in {name.lower(): name for name in tidy(given)}.values():
            language = "zh" if is_chinese(name) else "en"
            more = kept | {language: [*kept[language], name]}
            is_own = self.is_free(name) or key(name) == key(identifier)
            if is_own and _label_size(identifier, more) <= _MAX_LABEL:
                kept = more
                self._taken.add(key(name))
            else:
                dropped.append(name)
        return kept, dropped


def key(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())


def _shorten(identifier: str, length: int) -> str:
    """Keeps the last words, which say what the thing is."""
    while len(identifier) > length and "_" in identifier:
        identifier = identifier.partition("_")[2]
    return identifier[:length]
