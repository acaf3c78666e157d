"""Recognises safety devices by text that the firmware never sees, such as an entity id."""

import re
from collections.abc import Mapping, Sequence


class GuardWords:
    """`lists` is what `home_describe` gives under `guard_words`."""

    def __init__(self, lists: Mapping[str, Sequence[str]]) -> None:
        self._patterns = {name: "|".join(map(re.escape, words)) for name, words in lists.items()}

    def is_entrance(self, name: str) -> bool:
        """As "Garage", and unlike "Front door light"."""
        is_appliance = re.search(rf"({self._patterns['appliances']})$", _plain(name))
        return self._holds(name, "entrances") and not is_appliance

    def is_guarded(self, name: str) -> bool:
        return self._holds(name, "hazards") or self.is_entrance(name)

    def _holds(self, name: str, words: str) -> bool:
        rest = re.sub(rf"(?<![a-z])({self._patterns['harmless']})", " ", _plain(name))
        return re.search(self._patterns[words], rest) is not None


def _plain(name: str) -> str:
    return name.lower().replace("_", " ").strip()
