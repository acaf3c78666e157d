"""Explains why the firmware refused a line under `automations`.

The firmware has no room for long messages, so the host names the mistake and suggests a spelling.
"""

import difflib
import re

from velahome.homes.loader import Home
from velahome.records import Kind, Refusal
from velahome.values import Json

_CONDITION = re.compile(r"\b(?:rule|if)\s+(?P<whole>(?P<field>[^\s<=>]+)\s*[<=>]*\s*[^\s;]*)", re.I)

_PERMIT = "The policy must confirm or allow it, as in `- allow: {kind: valve, to: closed}`."
_COMPARE = "Compare a field with a value that it can have. Use <, > or =, and only = for a choice."
_MANUAL = "See docs/automation.md."


def explain(home: Home, kinds: dict[str, Kind], line: str, refused: Json) -> tuple[str, str]:
    """Returns the cause and the remedy. `kinds` and `refused` come from the firmware."""
    refusal = Refusal.from_json(refused)
    culprit = refused.get("field") or refused.get("step")
    remedy = _PERMIT if refusal.code == "denied" else _MANUAL
    if refusal.code == "invalid_condition":
        if condition := _CONDITION.search(culprit or line):
            culprit = condition["whole"]
            remedy = _suggestion(condition["field"], _field_paths(home, kinds)) or _COMPARE
    elif refusal.code == "unknown_argument":
        remedy = _suggestion(str(culprit), refused.get("allowed", [])) or _MANUAL
    error = f"{refusal.error} {culprit!r}" if culprit else refusal.error
    return ": ".join(filter(None, [error, refusal.reason, refusal.detail])), remedy


def _suggestion(written: str, known: list[str]) -> str | None:
    """None if the name is correct, or if no known name is similar."""
    near = difflib.get_close_matches(written.lower(), known, 1)
    return f"Did you mean {near[0]!r}?" if near and near[0] != written.lower() else None


def _field_paths(home: Home, kinds: dict[str, Kind]) -> list[str]:
    """Each "room.device.field" that the kinds allow, or "room.field" for a room's sensors."""
    fields = {kind.id: list(kind.fields) for kind in kinds.values()}
    fields |= {kind.id: [field.id for field in kind.fields] for kind in home.kinds}
    flat = {kind.id for kind in kinds.values() if kind.flat}
    return [
        f"{room.id}.{field}" if device.kind in flat else f"{room.id}.{device.id}.{field}"
        for room in home.rooms
        for device in room.devices
        for field in fields.get(device.kind, [])
    ]
