"""Zigbee2MQTT's list of devices, as it publishes it on `bridge/devices`."""

from dataclasses import dataclass
from typing import Any

from velahome.devices.mqtt.dialect import number, parsed
from velahome.errors import InputError
from velahome.values import Json

MAX_SIZE = 32 << 20  # bytes

_REPORTED, _SETTABLE, _GETTABLE = 1, 2, 4  # the bits of `access`


class Expose:
    """One thing that a device can report or do. Whatever is missing or malformed is empty."""

    def __init__(self, given: Json) -> None:
        self.type, self.name = _text(given, "type"), _text(given, "name")
        self.key, self.endpoint = _text(given, "property"), _text(given, "endpoint")
        self.unit, self.category = _text(given, "unit"), _text(given, "category")
        access = int(number(given.get("access")) or 0)
        self.is_reported = bool(access & _REPORTED)
        self.is_settable = bool(access & _SETTABLE)
        self.is_gettable = bool(access & _GETTABLE)
        self.on, self.off = (_scalar(given.get(key)) for key in ("value_on", "value_off"))
        self.values = [each for each in _list(given, "values") if isinstance(each, str)]
        self.min, self.max, self.step = (
            number(given.get(f"value_{bound}")) for bound in ("min", "max", "step")
        )
        self._features = _list(given, "features")

    def feature(self, name: str) -> "Expose | None":
        return next((each for each in _exposes(self._features) if each.name == name), None)

    def settable(self, name: str) -> "Expose | None":
        feature = self.feature(name)
        return feature if feature and feature.is_settable else None


@dataclass(frozen=True)
class Node:
    """One device of the Zigbee network. It may become several devices of the home."""

    name: str  # its friendly name, which is its topic below the base topic
    description: str  # of its model
    is_disabled: bool
    exposes: list[Expose]


def read_nodes(content: bytes, origin: str) -> list[Node]:
    """All but the coordinator. `origin` names the file or the topic in an error."""
    remedy = "Give the payload of Zigbee2MQTT's topic bridge/devices."
    if len(content) > MAX_SIZE:
        raise InputError(f"{origin} is larger than {MAX_SIZE >> 20} MiB", remedy)
    entries = parsed(content.decode("utf-8-sig", errors="replace"))
    if not isinstance(entries, list) or not all(_text(each, "friendly_name") for each in entries):
        raise InputError(f"{origin} is not a JSON list of devices with a `friendly_name`", remedy)
    return [
        Node(
            entry["friendly_name"],
            _text(entry.get("definition"), "description"),
            entry.get("disabled") is True,
            _exposes(_list(entry.get("definition"), "exposes")),
        )
        for entry in entries
        if entry.get("type") != "Coordinator"
    ]


def _exposes(listed: list[Any]) -> list[Expose]:
    found = [Expose(each) for each in listed if isinstance(each, dict)]
    return [each for each in found if each.key or not each.name]


def _text(mapping: Any, key: str) -> str:
    value = mapping.get(key) if isinstance(mapping, dict) else None
    return value if isinstance(value, str) else ""


def _list(mapping: Any, key: str) -> list[Any]:
    value = mapping.get(key) if isinstance(mapping, dict) else None
    return value if isinstance(value, list) else []


def _scalar(value: Any) -> str | bool | float | None:
    return value if isinstance(value, str | bool) else number(value)
