"""The firmware's list of the words that make a switch a safety device, for importers."""

import re
from functools import cache

from velahome.resources import FIRMWARE


@cache
def _patterns() -> dict[str, str]:
    source = (FIRMWARE / "home/guard_words.inc").read_text("utf-8")
    lists = re.findall(r'GUARD_WORDS\((\w+),((?:\s*"[^"]*")+)\)', source)
    return {name: "".join(re.findall(r'"([^"]*)"', words)) for name, words in lists}


def _holds(name: str, words: str) -> bool:
    rest = re.sub(rf"(?<![a-z])({_patterns()['harmless']})", " ", name)
    return re.search(_patterns()[words], rest) is not None


def _plain(name: str) -> str:
    return name.lower().replace("_", " ").strip()


def is_entrance(name: str) -> bool:
    """As "Garage", and unlike "Front door light"."""
    is_appliance = re.search(rf"({_patterns()['appliances']})$", _plain(name))
    return _holds(_plain(name), "entrances") and not is_appliance


def is_guarded(name: str) -> bool:
    return _holds(_plain(name), "hazards") or is_entrance(name)
