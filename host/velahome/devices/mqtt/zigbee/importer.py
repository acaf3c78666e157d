"""Drafts a home from Zigbee2MQTT's list of devices."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from jsonschema import Draft202012Validator

from velahome.devices.fields import BUILT_IN
from velahome.devices.importing import Draft, DraftDevice, Rank
from velahome.devices.importing.draft import NO_ROOM
from velahome.devices.mqtt.broker import Broker
from velahome.devices.mqtt.dialect import TOPIC
from velahome.devices.mqtt.zigbee.binding import addresses
from velahome.devices.mqtt.zigbee.listing import MAX_SIZE, Node, read_nodes
from velahome.devices.mqtt.zigbee.rooms import split_room
from velahome.devices.mqtt.zigbee.shapes import Shape, shapes_of
from velahome.devices.mqtt.zigbee.spelling import spellings
from velahome.errors import InputError
from velahome.values import Json

_WAIT = 2  # seconds: a command crosses the mesh, and so does the answer to /get
_ROOM_READINGS = {
    ("temperature", "°C"): "temperature_c",
    ("humidity", "%"): "humidity",
    ("illuminance", "lx"): "illuminance_lux",
}
_NOT_ROOM_AIR = re.compile(
    "freezer|fridge|refrigerator|oven|boiler|pipe|water|pool|aquarium|soil|plant|outdoor|outside"
    "|冰箱|冰柜|烤箱|水温|鱼缸|土壤|室外",
    re.IGNORECASE,
)


def fetch_draft(url: str, base_topic: str, saved: Path | None) -> Draft:
    """From the saved list if there is one, and the broker is then not contacted."""
    broker = Broker(url)
    topic = f"{base_topic}/bridge/devices"
    if not base_topic or not _is_topic(topic):
        raise InputError("--base-topic is not a topic", "Give one topic, with no + or #.")
    if saved:
        with saved.open("rb") as file:
            nodes = read_nodes(file.read(MAX_SIZE + 1), str(saved))
    elif content := broker.retained(topic):
        nodes = read_nodes(content, topic)
    else:
        remedy = "Check that Zigbee2MQTT has run with this broker, and check --base-topic."
        raise broker.failure(f"has nothing retained on {topic}", remedy)
    return draft_home(nodes, url, base_topic)


def draft_home(nodes: Iterable[Node], url: str, base_topic: str) -> Draft:
    settings = {"url": url} | ({"base_topic": base_topic} if "/" in base_topic else {})
    draft = Draft("zigbee2mqtt", "Zigbee2MQTT", "mqtt", settings, _WAIT, addresses=addresses)
    for node in nodes:
        topic = f"{base_topic}/{node.name}"
        if node.is_disabled:
            draft.skip("it is disabled", node.name)
        elif not _is_topic(topic):
            draft.skip("its name cannot be a topic", node.name)
        elif not node.exposes:
            draft.skip("Zigbee2MQTT does not know its model", node.name)
        elif shapes := shapes_of(node):
            draft.devices += _devices(node, topic, shapes)
        else:
            draft.skip("it has no state that a home can use", node.name)
    return draft


def _is_topic(text: str) -> bool:
    return Draft202012Validator(TOPIC).is_valid(text)


def _devices(node: Node, topic: str, shapes: list[Shape]) -> list[DraftDevice]:
    for other in [shape for shape in shapes if not shape.label][1:]:
        other.label = other.subject or other.kind
    devices = [_device(node, topic, shape) for shape in shapes]
    room_sensors = _room_sensors(node, topic, devices)
    if room_sensors is None:
        return devices
    return [room_sensors, *(device for device in devices if device not in room_sensors.parts)]


def _device(node: Node, topic: str, shape: Shape) -> DraftDevice:
    room, name = split_room(node.name)
    label = shape.label.replace("_", " ")
    fields = BUILT_IN[shape.kind]
    is_sensor = shape.kind == "sensor"
    return DraftDevice(
        source=f"{node.name}:{shape.first.key}",
        kind=shape.kind,
        names=[name if label.lower() in name.lower().split() else f"{name} {label}".strip()],
        bind=_binding(topic, shape),
        room=room,
        hint=shape.label or shape.subject or shape.kind,
        has=[each for each in shape.features if fields[each].optional],
        lacks=[each for each in fields if each not in shape.features and not fields[each].optional],
        ranges=shape.ranges,
        measures=shape.subject if is_sensor else "",
        detects="" if is_sensor else shape.subject,
        unit=shape.first.unit if is_sensor else "",
        guarded=shape.kind == "switch" and shape.first.on in ("OPEN", "LOCK", "UNLOCK"),
        clues=[node.name, node.description],
        rank=shape.rank,
    )


def _binding(topic: str, shape: Shape) -> Json:
    """A light or a switch leaves out its usual keys. Others give all, so no two are equal."""
    usual = spellings(shape.kind, shape.options)
    keys = {name: feature.key for name, feature in shape.features.items()}
    if shape.kind in ("light", "switch"):
        keys = {name: key for name, key in keys.items() if key != usual[name].keys[0]}
    elif shape.kind == "ac" and "power" in keys:
        keys["mode"] = keys.pop("power")  # one key holds both
    keys |= shape.options.get("keys", {})
    return {"zigbee": topic} | shape.options | ({"keys": keys} if keys else {})


def _room_sensors(node: Node, topic: str, devices: list[DraftDevice]) -> DraftDevice | None:
    """The node as its room's own readings, if it measures the temperature of the room's air."""
    parts: dict[str, DraftDevice] = {}
    for device in devices:
        if name := _ROOM_READINGS.get((device.measures, device.unit)):
            parts.setdefault(name, device)
    thermometer = parts.get("temperature_c")
    kinds = {device.kind for device in devices}
    is_warmed = bool(kinds & {"light", "switch", "valve"}) and "ac" not in kinds
    if thermometer is None or thermometer.room == NO_ROOM or is_warmed:
        return None
    if _NOT_ROOM_AIR.search(f"{node.name} {node.description}") and "ac" not in kinds:
        return None
    keys = {name: part.bind["keys"]["value"] for name, part in parts.items()}
    # A sensor that is made for it comes before a thermostat or a motion sensor.
    is_dedicated = kinds <= {"sensor", "detector"}
    return replace(
        thermometer,
        source=f"{node.name}:sensors",
        kind="sensors",
        bind={"zigbee": topic, "keys": keys},
        lacks=[name for name in BUILT_IN["sensors"] if name not in parts],
        measures="",
        unit="",
        rank=Rank.MAIN if is_dedicated else Rank.READING,
        parts=list(parts.values()),
    )
