"""hassil in any home. It is given the home's own names for devices, rooms and floors."""

from collections.abc import Iterable
from typing import Any

import hassil

from velahome.bench.intents import peer
from velahome.bench.intents.cases import Case
from velahome.bench.intents.groups import Group
from velahome.bench.intents.judge import QUERY_TOOL
from velahome.bench.intents.trial import Response, call_line
from velahome.records import Layout
from velahome.records.layout import Device, Floor, Room
from velahome.session import Session
from velahome.values import Json, listed

# Home Assistant's domain for a kind, where it has another name.
_DOMAINS = {
    "ac": "climate",
    "alarm": "alarm_control_panel",
    "curtain": "cover",
    "detector": "binary_sensor",
    "door": "cover",
    "media": "media_player",
    "presence": "binary_sensor",
    "sensors": "sensor",
}
_COVERS = {"curtain": ("curtain", "blind", "shade", "shutter"), "door": ("door", "garage", "gate")}

# What HassTurnOn and HassTurnOff set. For other kinds it is the power.
_ON_AND_OFF: dict[str, tuple[str, object, object]] = {
    "curtain": ("position", 100, 0),
    "door": ("state", "open", "closed"),
    "lock": ("state", "locked", "unlocked"),
    "valve": ("state", "open", "closed"),
}
# The intents that always set the same: the kind, and its tool's arguments.
_FIXED: dict[str, tuple[str, Json]] = {
    "HassMediaNext": ("media", {"track_delta": 1}),
    "HassMediaPause": ("media", {"playback": "paused"}),
    "HassMediaPlayerMute": ("media", {"muted": "yes"}),
    "HassMediaPlayerUnmute": ("media", {"muted": "no"}),
    "HassMediaPrevious": ("media", {"track_delta": -1}),
    "HassMediaUnpause": ("media", {"playback": "playing"}),
    "HassVacuumCleanArea": ("vacuum", {"state": "cleaning"}),
    "HassVacuumReturnToBase": ("vacuum", {"state": "returning"}),
    "HassVacuumStart": ("vacuum", {"state": "cleaning"}),
}
# The intents that carry values: the field for each slot.
_VALUES = {
    "HassClimateSetTemperature": {"temperature": "target_temp_c"},
    "HassHumidifierSetpoint": {"humidity": "target_humidity"},
    "HassLightSet": {"brightness": "brightness", "color": "color", "temperature": "color_temp_k"},
    "HassSetPosition": {"position": "position"},
    "HassSetVolume": {"volume_level": "volume"},
}
_VOLUME_STEPS = {"up": 10, "down": -10}
_SPEEDS = ((33, "low"), (66, "medium"), (100, "high"))  # up to that percentage


def _domain(device: Device) -> str:
    return _DOMAINS.get(device.kind.id, device.kind.id)


def _names(named: Floor | Room | Device, lang: str) -> tuple[str, ...]:
    return named.names.get(lang, ())


def _device_names(layout: Layout, device: Device, lang: str) -> tuple[str, ...]:
    """A device with no name of its own is named after its room and its kind."""
    room, gap = layout.rooms[device.room].name(lang), "" if lang == "zh" else " "
    return _names(device, lang) or tuple(room + gap + n for n in device.kind.names.get(lang, ()))


def _slot_lists(layout: Layout, lang: str) -> dict[str, Any]:
    """Devices may share a name, so that slot's value is the name itself."""
    devices = {
        (name, _domain(each))
        for each in layout.devices
        for name in _device_names(layout, each, lang)
    }
    lists: dict[str, list[Any]] = {
        "name": [(name, name, {"domain": domain}) for name, domain in sorted(devices)],
        "area": [(name, room.id) for room in layout.rooms.values() for name in _names(room, lang)],
        "floor": [(name, f.id) for f in layout.floors.values() for name in _names(f, lang)],
    }
    return {
        slot: hassil.TextSlotList.from_tuples(values, allow_template=False)
        for slot, values in lists.items()
    }


def _arguments(intent: str, slots: Json, device: Device) -> Json:
    """What the intent sets on this device. It is empty if the intent is not for such a device."""
    kind = device.kind.id
    if intent in ("HassTurnOn", "HassTurnOff"):
        field, on, off = _ON_AND_OFF.get(kind, ("power", "on", "off"))
        return {field: on if intent == "HassTurnOn" else off} if field in device.fields else {}
    if intent in _FIXED:
        return _FIXED[intent][1] if kind == _FIXED[intent][0] else {}
    if intent == "HassSetVolumeRelative" and kind == "media":
        return {"volume_delta": _VOLUME_STEPS.get(slots["volume_step"], slots["volume_step"])}
    if intent == "HassFanSetSpeed" and kind == "fan":
        return {"speed": next(speed for most, speed in _SPEEDS if slots["percentage"] <= most)}
    values = {
        field: slots[slot] for slot, field in _VALUES.get(intent, {}).items() if slot in slots
    }
    return values if all(_accepts(device, *each) for each in values.items()) else {}


def _accepts(device: Device, name: str, value: Any) -> bool:
    """The console would clamp a number that Home Assistant refuses."""
    field = device.fields.get(name)
    if field and field.range:
        return bool(field.range.min <= float(value) <= field.range.max)
    return field is not None and value in field.choices


class HassilInHome:
    """A responder. What it recognises is carried out by the firmware's tools, and judged alike."""

    def __init__(self, cases: Iterable[Case], layout: Layout) -> None:
        self._layout = layout
        self._lists = {lang: _slot_lists(layout, lang) for lang in {case.lang for case in cases}}

    def recognize(self, case: Case) -> Any:
        intents = peer.grammar_for(case)
        here = case.home_labels.here if case.home_labels else None
        return hassil.recognize_best(
            case.text,
            intents,
            self._lists[case.lang],
            intent_context={"area": {"value": here, "text": here}} if here else None,
            language=intents.language,
            best_slot_name="name",
        )

    def __call__(self, session: Session, case: Case) -> Response:
        match = self.recognize(case)
        if match is None:
            return Response("no match")
        intent = match.intent.name
        slots = {name: entity.value for name, entity in match.entities.items()}
        devices = self._meant(case, slots)
        if intent in peer.QUESTIONS:
            for room in {device.room for device in devices}:
                session.send(call_line(QUERY_TOOL, {"room": room}))
        settable = [device for device in devices if _arguments(intent, slots, device)]
        for device in settable if "domain" in slots else self._single(case, slots, settable):
            where = {"room": device.room, "device": device.id}
            session.send(call_line(device.kind.tool, where | _arguments(intent, slots, device)))
        return Response(f"{intent} {slots}")

    def _meant(self, case: Case, slots: Json) -> list[Device]:
        """The devices that fit every slot."""
        meant = []
        for device in self._layout.devices:
            own: dict[str, Iterable[str | None]] = {
                "name": _device_names(self._layout, device, case.lang),
                "area": [device.room],
                "floor": [self._layout.rooms[device.room].floor],
                "domain": [_domain(device)],
                "device_class": _COVERS.get(device.kind.id, ()),
            }
            if all(set(listed(slots[slot])) & set(own[slot]) for slot in own if slot in slots):
                meant.append(device)
        return meant

    @staticmethod
    def _single(case: Case, slots: Json, devices: list[Device]) -> list[Device]:
        """A place means all of them. Otherwise the speaker's room decides, or nothing does."""
        if len(devices) < 2 or ("name" not in slots and ("area" in slots or "floor" in slots)):
            return devices
        here = case.home_labels.here if case.home_labels else None
        near = [device for device in devices if device.room == here]
        return near if len(near) == 1 else []


def for_group(group: Group, session: Session) -> peer.Hassil | HassilInHome:
    if group.is_plain:
        return peer.Hassil(group.cases, session.state())
    return HassilInHome(group.cases, session.layout())
