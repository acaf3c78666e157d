"""Reads a file of labelled sentences: one JSON object a line."""

import json
import random
import re
from dataclasses import dataclass, replace
from pathlib import Path

from jsonschema.exceptions import best_match

from velahome.bench.intents.home_labels import HomeLabels
from velahome.console.driver import checked_line
from velahome.console.guest import HomeState
from velahome.documents import MAX_BYTES, validator
from velahome.errors import InputError
from velahome.values import Json

MAX_LINE = 16_000  # characters
DELTAS = {"brightness_delta": "brightness", "target_temp_delta": "target_temp_c"}

Device = tuple[str, str]  # a room and a kind

_FORM = "Each line is one JSON object. docs/scoring.md has examples."
_CHINESE = re.compile("[\u4e00-\u9fff]")
_KEPT_AS_WRITTEN = ("text", "home")


@dataclass(frozen=True)
class Case:
    place: str  # file:line
    text: str
    lang: str  # without a region
    kind: str  # control, query or decline
    changes: dict[Device, Json]  # the fields that a control states
    room: str | None  # that a query asks about; None is the whole home
    home_labels: HomeLabels | None = None  # the whole-home form of `changes` and `room`
    type: str | None = None  # the heading under which it is counted, in that format
    split: str | None = None  # the part of the file that it belongs to, such as "held_out"


def load(path: Path) -> list[Case]:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES >> 20} MiB", "Split it.")
    cases = []
    for number, line in enumerate(data.splitlines(), 1):
        place = f"{path}:{number}"
        try:
            if text := line.decode("utf-8-sig").strip():
                labels = _labels(text)
                split = str(labels["split"]) if "split" in labels else None
                cases.append(replace(_case(place, labels), split=split))
        except UnicodeDecodeError:
            raise InputError(f"{place}: not UTF-8 text", "Save the file as UTF-8.") from None
        except InputError as error:
            raise InputError(f"{place}: {error.cause}", error.remedy) from None
    if not cases:
        raise InputError(f"{path} holds no sentences", _FORM)
    return cases


def _folded(item: Json) -> Json:
    """Letter case and stray blanks matter only in the sentence itself and in a file's name."""
    folded = {}
    for given, value in item.items():
        key = given.strip().lower() if "." in given else given  # a device, as in Kitchen.Light
        is_word = isinstance(value, str) and key not in _KEPT_AS_WRITTEN
        folded[key] = value.strip().lower() if is_word else value
    return folded


def _is_whole_home(labels: object) -> bool:
    """Which of the two formats a line has."""
    if not isinstance(labels, dict) or "kind" in labels:
        return False
    return "home" in labels or isinstance(labels.get("expect"), dict)


def _labels(line: str) -> Json:
    if len(line) > MAX_LINE:
        raise InputError(f"the line is longer than {MAX_LINE:,} characters", _FORM)
    try:
        labels: Json = json.loads(line, object_hook=_folded)
        schema = "home-sentence" if _is_whole_home(labels) else "sentence"
        problem = best_match(validator(schema).iter_errors(labels))
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {getattr(error, 'msg', 'too large')}", _FORM) from None
    if problem:
        keys = [f"{key}: " for key in problem.absolute_path if isinstance(key, str)]
        message = problem.message if len(problem.message) < 200 else "this value is not valid here"
        remedy = problem.schema.get("description", "") if isinstance(problem.schema, dict) else ""
        raise InputError("".join(keys[-1:]) + message, remedy)
    return labels


def _case(place: str, labels: Json) -> Case:
    text = labels["text"].strip()
    checked_line(f"smarthome_nl {text}")
    if _is_whole_home(labels):
        return _whole_home_case(place, text, labels)
    kind = labels["kind"]
    changes: dict[Device, Json] = {}
    for fields in labels["expect"] if kind == "control" else ():
        device = fields.pop("room"), fields.pop("device")
        changes.setdefault(device, {}).update(fields)
    room = labels["expect"]["room"] if kind == "query" else None
    return Case(place, text, labels["lang"].partition("-")[0], kind, changes, room)


def _whole_home_case(place: str, text: str, labels: Json) -> Case:
    lang = labels.get("lang", "zh" if _CHINESE.search(text) else "en").partition("-")[0]
    kind, heading = ("control", "request") if labels["expect"] else ("decline", "no_change")
    home_labels = HomeLabels.from_json(labels)
    return Case(place, text, lang, kind, {}, None, home_labels, labels.get("type", heading))


def check_against(home: HomeState, case: Case) -> None:
    """A label that this home cannot meet is the file's fault, and not a miss."""
    for room in (case.room, *(room for room, _ in case.changes)):
        if room is not None and room not in home:
            raise InputError(f"{case.place}: no room {room!r}", f"The home has: {', '.join(home)}.")
    for (room, kind), fields in case.changes.items():
        for field in fields:
            if DELTAS.get(field, field) not in home[room].get(kind, ()):
                raise InputError(
                    f"{case.place}: {room} has no {kind} with {field}", "Check `device`."
                )


def sample(cases: list[Case], count: int, seed: int) -> list[Case]:
    """At most `count` requests of each language, in the order of the file.

    The same file and seed always give the same requests. Sentences to decline are left out.
    """
    chosen: set[str] = set()
    for language in {case.lang for case in cases}:
        places = [c.place for c in cases if c.lang == language and c.kind != "decline"]
        chosen.update(random.Random(seed).sample(places, min(count, len(places))))
    return [case for case in cases if case.place in chosen]
