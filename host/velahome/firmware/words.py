"""Reads the word files in firmware/intent/words."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from velahome.errors import InputError

# The meanings whose values have names in words.h, and how those names begin.
NAMED_VALUES = {
    **{meaning: meaning for meaning in ("topic", "power", "speed", "unit", "mark")},
    **dict.fromkeys(("opens", "locks", "arms", "stops"), "power"),
    **dict.fromkeys(("operation", "need"), "operation"),
    "condition": "cue",
}
NEEDS_ID = ("kind", "thermostat", "heater", "illuminate", "mode", "setting", "choice", "mute")
LARGEST_VALUE = 32767
ENTRY = re.compile(r"([a-z_]+)((?: +[a-z0-9_|-]+){0,2}) *: *(.*)")


class WordSense(NamedTuple):
    """What a phrase means. The meaning and the value are C expressions."""

    meaning: str
    value: str
    id: str


def _entries(path: Path) -> list[tuple[int, str]]:
    """Each entry with the number of its first line, continuation lines joined."""
    entries: list[tuple[int, str]] = []
    for number, line in enumerate(path.read_text("utf-8-sig").lower().splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if line[0].isspace() and entries:
            entries[-1] = (entries[-1][0], f"{entries[-1][1]},{line}")
        else:
            entries.append((number, line.strip()))
    return entries


def read_items(path: Path) -> list[str]:
    return [item for _, entry in _entries(path) for item in entry.split()]


def _phrases(listed: str) -> Iterator[str]:
    for item in re.split(r"(?<!\\)[,，]", listed):
        phrase = " ".join(item.replace("\\,", ",").replace("'", "").split())
        if "(s)" in phrase:
            yield phrase.replace("(s)", "")
        if phrase:
            yield phrase.replace("(s)", "s")


def _sense(meaning: str, rest: list[str], known: set[str], where: str) -> WordSense:
    value = "0"
    if rest and re.fullmatch(r"-?\d+", rest[0]):
        value = str(int(rest.pop(0)))
        if abs(int(value)) > LARGEST_VALUE:
            raise InputError(f"{where}: the value is too large", f"Keep to {LARGEST_VALUE}.")
    elif rest and meaning in NAMED_VALUES:
        value = f"VH_{NAMED_VALUES[meaning]}_{rest.pop(0)}".upper()
    sense = WordSense(f"VH_W_{meaning.upper()}", value, rest.pop(0) if rest else "")
    if rest or sense.meaning not in known or (value.startswith("VH_") and value not in known):
        raise InputError(f"{where}: no such meaning or value", "words.h lists them.")
    if meaning in NEEDS_ID and not sense.id:
        raise InputError(f"{where}: '{meaning}' needs an id", "Write it like 'kind light: ...'.")
    return sense


def read_words(intent: Path, files: Iterable[str]) -> dict[str, WordSense]:
    """Every phrase of some files, and its sense. A phrase may have only one."""
    known = set(re.findall(r"VH_\w+", (intent / "words.h").read_text("utf-8")))
    words: dict[str, WordSense] = {}
    for path in (intent / "words" / name for name in files):
        for number, entry in _entries(path):
            where = f"{path}:{number}"
            match = ENTRY.fullmatch(entry.replace("：", ":", 1))
            if not match:
                remedy = "Write 'meaning [value] [id]: phrase, ...'."
                raise InputError(f"{where}: not an entry", remedy)
            sense = _sense(match[1], match[2].split(), known, where)
            for phrase in _phrases(match[3]):
                if re.search(r'[|"\\()\[\]_]', phrase):
                    raise InputError(
                        f"{where}: '{phrase}' could never be matched",
                        "Leave out brackets, quotation marks, '|', '\\' and '_'.",
                    )
                if words.setdefault(phrase, sense) != sense:
                    raise InputError(f"{where}: '{phrase}' has another meaning", "Keep one.")
    return words


def read_lists(path: Path) -> dict[str, list[str]]:
    """The named lists of fixed phrases."""
    lists: dict[str, list[str]] = {}
    for number, entry in _entries(path):
        match = re.fullmatch(r'([a-z_]+) *: *([^|"]+)', entry)
        if not match or match[1] in lists:
            raise InputError(
                f"{path}:{number}: not a new list",
                "Write 'name: phrase, ...', with a name of its own, and without '|' or '\"'.",
            )
        lists[match[1]] = list(_phrases(match[2]))
    return lists
