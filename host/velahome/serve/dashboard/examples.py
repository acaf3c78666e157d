"""Sentences that an empty chat suggests, made from the home's own rooms and devices."""

from collections import Counter

from velahome.records import Device
from velahome.web.home_info import HomeInfo
from velahome.web.language import Words

_COUNT = 3


def examples(info: HomeInfo, language: str) -> list[str]:
    """One for each of the first few kinds. A room with no name in the language gets English."""
    sentences: dict[str, str] = {}
    for room in info.layout.rooms.values():
        kinds = Counter(device.kind.id for device in room.devices.values())
        for device in room.devices.values():
            if kinds[device.kind.id] == 1 and _can_be_turned_on(device):
                is_named = room.names.get(language) and device.kind.names.get(language)
                spoken = language if is_named else "en"
                names = {"room": room.name(spoken), "kind": device.kind.name(spoken)}
                sentences.setdefault(device.kind.id, Words(spoken).say("examples.turn_on", **names))
        if len(sentences) >= _COUNT:
            break
    return list(sentences.values())[:_COUNT]


def _can_be_turned_on(device: Device) -> bool:
    """A bare switch is left out, since its kind does not say what it would turn on."""
    power = device.field_with_role("power")
    is_settable = power is not None and not power.read_only and not device.guarded
    return is_settable and (device.kind.declared or len(device.kind.fields) > 1)
