"""The words of a page, from `words/<language>.yaml`."""

from functools import cache
from pathlib import Path

import yaml

from velahome.errors import InputError
from velahome.homes import LANGUAGES
from velahome.records import Device, Field, Floor, Kind, Named, Room
from velahome.values import plain
from velahome.web.home_info import HomeInfo

_NO_BREAK_SPACE = "\u00a0"


@cache
def catalogue(language: str) -> dict[str, dict[str, str]]:
    if language not in LANGUAGES:
        raise InputError(f"no such language: {language!r}", f"Use {' or '.join(LANGUAGES)}.")
    text = (Path(__file__).parent / "words" / f"{language}.yaml").read_text("utf-8")
    groups: dict[str, dict[str, str]] = yaml.load(text, yaml.CBaseLoader)  # `on` stays a word
    return groups


class Words:
    def __init__(self, language: str) -> None:
        self._language = language
        self._groups = catalogue(language)

    def say(self, name: str, **values: object) -> str:
        """One of our own phrases, such as `home.changed`, with its blanks filled."""
        group, key = name.split(".")
        return self._groups[group][key].format(**values)

    def term(self, group: str, word: object, otherwise: object = None) -> str:
        """A word of the firmware's. For one that we do not know, `otherwise` or the word itself."""
        return self._groups[group].get(plain(word), plain(otherwise or word))

    def name(self, info: HomeInfo, record: Floor | Room | Device | Kind) -> str:
        """Its own name in this language, else a usual one, else its English one, else its id."""
        names = info.file_names(record)
        if names is None:
            names = {language: [*map(_capitalized, own)] for language, own in record.names.items()}
        usual = None
        if isinstance(record, Room):
            usual = self._groups["rooms"].get(record.id)
        elif isinstance(record, Device) and record.id == record.kind.id:
            usual = self.name(info, record.kind)
        choices = [*names.get(self._language, []), usual, *names.get("en", [])]
        return next(filter(None, choices), _capitalized(record.id.replace("_", " ")))

    def place(self, info: HomeInfo, room: object, device: object) -> str:
        """A device with its room. As in a step, the room may also be a floor or "all"."""
        area = info.layout.rooms.get(plain(room)) or info.layout.floors.get(plain(room))
        where = self.say("items.all") if room == "all" else self.name(info, area or info.room(room))
        return f"{where} · {self.name(info, info.device(room, device))}"

    def label(self, field: Named) -> str:
        return _capitalized(field.name(self._language))

    def value(self, field: Field, value: object) -> str:
        """What a field holds, with its unit. None is a field that is absent."""
        if value is None:
            return "—"
        if type(value) in (int, float):
            return f"{value}{_unit(field)}"
        if isinstance(value, str) and value in field.choices:
            return field.choice_name(value, self._language)
        return plain(value)


def _capitalized(name: str) -> str:
    """A name of two letters, such as "ac" or "tv", is taken for an abbreviation."""
    return name.upper() if len(name) == 2 else name[:1].upper() + name[1:]


def _unit(field: Field) -> str:
    if field.unit == "%":
        is_humidity = field.role == "reading" and field.measures == "humidity"
        return f"%{_NO_BREAK_SPACE}RH" if is_humidity else "%"
    return _NO_BREAK_SPACE + field.unit if field.unit else ""
