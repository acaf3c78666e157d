"""Turns a filled form into the console line that keeps a scene, a timer or a rule.

Every word of the line is an id of the home's, a number, or text that is checked here, so that
nothing that the user types can become a step. The firmware judges the line like any other.
"""

import re
from collections.abc import Callable, Mapping, Sequence

from velahome.records import Device, Field
from velahome.serve.dashboard.controls import panel
from velahome.serve.dashboard.declined import Declined
from velahome.serve.dashboard.monitor import View

Entries = Mapping[str, str]  # the inputs of a form or of one step, by name

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
UNITS = ("s", "m", "h", "d")

_NUMBER = r"-?[0-9]{1,10}(\.[0-9]{1,3})?"
_SCENE_NAME = r"(?!best_effort$)\w[\w-]*"
_TIME_OF_DAY = r"([01][0-9]|2[0-3]):[0-5][0-9]"


def line(view: View, form: Entries, steps: Sequence[Entries]) -> str:
    heads: dict[str, Callable[[View, Entries], str]] = {
        "scene": _scene,
        "timer": _timer,
        "rule": _rule,
    }
    head = heads[_one_of(form.get("type"), list(heads))](view, form)
    if form.get("source") == "present":
        texts = _present_steps(view, form.get("room", ""))
    else:
        texts = [_step(view, step) for step in steps]
    if not texts:
        raise Declined("no_steps")
    return f"{head} {'best_effort ' if 'best_effort' in form else ''}{'; '.join(texts)}"


def settable(view: View, device: Device) -> list[Field]:
    """The fields that a step can set, with the choices that the device's tool takes."""
    if device.kind.tool not in view.tools:
        return []
    found = panel(device, dict.fromkeys(device.fields), view.tools[device.kind.tool])
    return [control.settable_field for control in found.controls]


def reading(view: View, path: str) -> tuple[Device, Field]:
    """`path` is "room.device.field"."""
    place, _, name = path.rpartition(".")
    device = device_at(view, place)
    return device, device.fields[_one_of(name, list(device.fields))]


def device_at(view: View, path: str) -> Device:
    room, _, name = path.partition(".")
    device = view.info.layout.device(room, name)
    if device is None:
        raise Declined("bad_form")
    return device


def _scene(view: View, form: Entries) -> str:
    name = _matching(_SCENE_NAME, "_".join(form.get("name", "").split()), "bad_name")
    if name.casefold() in (taken.casefold() for taken in view.scene_names):
        raise Declined("name_taken")
    return f"scene {name}"


def _timer(_: View, form: Entries) -> str:
    when = _one_of(form.get("when"), ("time", "sunrise", "sunset", "after", "every"))
    if when in ("after", "every"):
        return f"timer {'every ' if when == 'every' else ''}{_duration(form, 'wait')}"
    if when == "time":
        moment = _matching(_TIME_OF_DAY, form.get("time", ""))
    else:
        minutes = int(_matching(r"-?[0-9]{1,4}", form.get("offset") or "0"))
        moment = f"{when}{minutes:+}m" if minutes else when
    days = [day for day in WEEKDAYS if day in form]
    repeat = "daily" if len(days) == len(WEEKDAYS) else ",".join(days)
    return f"timer at {moment} {repeat}".strip()


def _rule(view: View, form: Entries) -> str:
    device, field = reading(view, form.get("reading", ""))
    relation = _one_of(form.get("relation"), ("=",) if field.choices else ("<", ">", "="))
    value = _value(field, form.get("value", ""))
    return f"rule {device.path}.{field.id}{relation}{value}{_lasting(form)}"


def _step(view: View, step: Entries) -> str:
    target = step.get("target", "")
    if target == "notify":
        text = " ".join(step.get("text", "").split())
        return f"notify {_matching('[^;]+', text, 'bad_message')}"
    if target == "scene":
        return f"scene {_one_of(step.get('scene'), view.scene_names)}"
    device = device_at(view, target)
    settings = [
        f"{field.id}={_value(field, given)}"
        for field in settable(view, device)
        if (given := step.get(f"set.{field.id}"))
    ]
    if not settings:
        raise Declined("empty_step")
    return f"{device.path} {' '.join(settings)}{_lasting(step)}"


def _present_steps(view: View, room: str) -> list[str]:
    """Safety devices are left out, so that a scene never unlocks a door by accident."""
    steps = []
    for device in view.info.layout.devices:
        if device.guarded or room not in ("", device.room):
            continue
        values = device.values(view.rooms)
        fields = [
            field
            for field in settable(view, device)
            if field.id in values and field.role != "track"
            if field.range or values[field.id] in field.choices
        ]
        off = [f for f in fields if f.role == "power" and values[f.id] == f.choices[0]]
        if settings := [f"{field.id}={values[field.id]}" for field in off or fields]:
            steps.append(f"{device.path} {' '.join(settings)}")
    return steps


def _lasting(entries: Entries) -> str:
    return f" for {_duration(entries, 'for')}" if entries.get("for") else ""


def _duration(entries: Entries, name: str) -> str:
    count = _matching(r"[0-9]{1,8}", entries.get(name, ""))
    return count + _one_of(entries.get(f"{name}_unit"), UNITS)


def _value(field: Field, given: str) -> str:
    return _one_of(given, field.choices) if field.choices else _matching(_NUMBER, given)


def _one_of(given: str | None, choices: Sequence[str]) -> str:
    if given is None or given not in choices:
        raise Declined("bad_form")
    return given


def _matching(pattern: str, given: str, why: str = "bad_form") -> str:
    if not re.fullmatch(pattern, given):
        raise Declined(why)
    return given
