"""hassil, Home Assistant's matcher, with its own sentences and the built-in home's devices."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.metadata import version
from typing import Any

import hassil
import home_assistant_intents

from velahome.bench.intents.cases import Case
from velahome.bench.intents.judge import QUERY_TOOL
from velahome.bench.intents.trial import Response, call_line
from velahome.console.guest import HomeState
from velahome.errors import InputError
from velahome.session import Session
from velahome.values import Json

NAME = f"hassil {version('hassil')}"

# What a diligent owner would enter as aliases. A room's id is always one.
_ALIASES = {
    "en": {
        "living_room": "livingroom|lounge|sitting room|front room",
        "bedroom": "bed room",
        "light": "light|lights|lamp|ceiling light|overhead light",
        "ac": "ac|air conditioner|air conditioning|thermostat|heater|heat",
    },
    "zh": {
        "living_room": "客厅|起居室|大厅",
        "bedroom": "卧室|卧房|睡房|寝室",
        "kitchen": "厨房",
        "light": "灯|的灯|灯光|顶灯",
        "ac": "空调|的空调|温控器|暖气",
    },
}
_DOMAINS = {"light": "light", "ac": "climate"}
_TOOLS = {"light": "smart_light_control", "climate": "smart_ac_control"}
_POWER = {"HassTurnOn": "on", "HassTurnOff": "off"}
_LEVELS = {
    "HassLightSet": ("light", {"brightness": "brightness", "temperature": "color_temp_k"}),
    "HassClimateSetTemperature": ("climate", {"temperature": "target_temp_c"}),
}
QUESTIONS = ("HassGetState", "HassClimateGetTemperature")
_AC_RANGE = range(16, 31)


def _slot_lists(lang: str, home: Iterable[str]) -> dict[str, Any]:
    aliases = {key: names.split("|") for key, names in _ALIASES.get(lang, {}).items()}
    areas = [(name, room) for room in home for name in aliases.get(room, ())]
    areas += [(room.replace("_", " "), room) for room in home if lang != "zh"]
    gap = "" if lang == "zh" else " "
    names = [
        (f"{area}{gap}{name}", room, {"domain": domain})
        for area, room in areas
        for kind, domain in _DOMAINS.items()
        for name in aliases.get(kind, [kind])
    ]
    lists: dict[str, Sequence[Any]] = {"area": areas, "name": names, "floor": []}
    return {
        slot: hassil.TextSlotList.from_tuples(values, allow_template=False)
        for slot, values in lists.items()
    }


@cache
def _stock_sentences(lang: str) -> Any:
    grammar = home_assistant_intents.get_intents("zh-CN" if lang == "zh" else lang)
    return hassil.Intents.from_dict(grammar) if grammar else None


def grammar_for(case: Case) -> Any:
    """Home Assistant's own sentences in the language of the case."""
    if intents := _stock_sentences(case.lang):
        return intents
    raise InputError(f"{case.place}: hassil has no language {case.lang!r}")


class Hassil:
    """A responder. What it recognises is carried out by the firmware's tools, and judged alike."""

    def __init__(self, cases: Sequence[Case], home: HomeState) -> None:
        self._languages: dict[str, tuple[Any, dict[str, Any]]] = {}
        for case in cases:
            if case.lang not in self._languages:
                self._languages[case.lang] = grammar_for(case), _slot_lists(case.lang, home)

    def recognize(self, case: Case) -> Any:
        intents, lists = self._languages[case.lang]
        return hassil.recognize_best(
            case.text, intents, lists, language=intents.language, best_slot_name="name"
        )

    def __call__(self, session: Session, case: Case) -> Response:
        match = self.recognize(case)
        if match is None:
            return Response("no match")
        slots = {name: entity.value for name, entity in match.entities.items()}
        domain = slots.get("domain") or match.context.get("domain")
        if line := _line(match.intent.name, domain, slots):
            session.send(line)
        return Response(f"{match.intent.name} {slots}")


def _line(intent: str, domain: str | None, slots: Json) -> str | None:
    """The call that Home Assistant would make, if any is for this home."""
    room = {"room": slots.get("name") or slots.get("area") or "all"}
    if intent in QUESTIONS and domain in (None, *_TOOLS):
        return call_line(QUERY_TOOL, room)
    if intent in _POWER and domain in _TOOLS:
        return call_line(_TOOLS[domain], {**room, "power": _POWER[intent]})
    if intent not in _LEVELS:
        return None
    domain, names = _LEVELS[intent]
    fields = {field: round(slots[slot]) for slot, field in names.items() if slot in slots}
    # The console would clamp a temperature that Home Assistant refuses.
    if not fields or fields.get("target_temp_c", _AC_RANGE[0]) not in _AC_RANGE:
        return None
    return call_line(_TOOLS[domain], {**room, **fields})
