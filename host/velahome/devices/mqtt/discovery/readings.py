"""Sensors and binary sensors, and which of them are a room's own readings."""

import re
from collections.abc import Sequence
from dataclasses import replace

from velahome.devices.importing import DraftDevice, Rank
from velahome.devices.importing.draft import NO_ROOM
from velahome.devices.mqtt.discovery.actuators import labelled, option_ids
from velahome.devices.mqtt.discovery.climate import is_fahrenheit
from velahome.devices.mqtt.discovery.entity import Entity, Unsupported, on_and_off

# For each class of binary sensor: the kind, its field, and the choices for on and for off.
_DOOR = ("door", "state", "open", "closed")
_PRESENCE = ("presence", "occupied", "yes", "no")
_DETECTOR = ("detector", "state", "detected", "clear")
_BINARY_KINDS = {
    "door": _DOOR,
    "garage_door": _DOOR,
    "motion": _PRESENCE,
    "occupancy": _PRESENCE,
    "presence": _PRESENCE,
}
_ROOM_FIELDS = {
    ("temperature", "°C"): "temperature_c",
    ("humidity", "%"): "humidity",
    ("illuminance", "lx"): "illuminance_lux",
}
_NOT_ROOM_AIR = re.compile("fridge|freezer|refrigerator|oven|soil|plant|冰箱|冷冻|冷藏|烤箱|土壤")


def sensor(entity: Entity) -> DraftDevice:
    value = entity.reading("state_topic", "value_template", may_scale=True)
    if entity.words("options"):
        options = option_ids(entity)
        kind = {"fields": {"state": {"choices": labelled(options), "read_only": True}}}
        fields = {"state": value | {"states": options}}
        return entity.device("status", fields, Rank.READING, declares=kind)
    unit, measures = entity.text("unit_of_measurement"), entity.text("device_class", "value")
    if not unit and not entity.text("state_class"):
        raise Unsupported("the sensor has no unit and no state class, so it may not be a number")
    if unit == "°F" and "scale" not in value:
        value, unit = value | {"scale": "fahrenheit"}, "°C"
    return entity.device("sensor", {"value": value}, Rank.READING, measures=measures, unit=unit)


def binary_sensor(entity: Entity) -> DraftDevice:
    device_class = entity.text("device_class", "signal")
    kind, field, when_on, when_off = _BINARY_KINDS.get(device_class, _DETECTOR)
    payloads = on_and_off(entity)
    states = {when_on: payloads["on"], when_off: payloads["off"]}
    fields = {field: entity.reading("state_topic", "value_template") | {"states": states}}
    if kind != "detector":
        return entity.device(kind, fields)
    detects = "leak" if device_class == "moisture" else device_class
    return entity.device(kind, fields, Rank.READING, detects=detects)


def thermometer_of(thermostat: Entity) -> Entity | None:
    """The temperature that a thermostat measures, as a sensor of its own."""
    if not thermostat.options.get("current_temperature_topic"):
        return None
    options = thermostat.options | {
        "unique_id": f"{thermostat.source}.temperature",
        "name": f"{thermostat.text('name')} temperature".strip(),
        "device_class": "temperature",
        "unit_of_measurement": "°F" if is_fahrenheit(thermostat) else "°C",
        "state_topic": thermostat.options["current_temperature_topic"],
        "value_template": thermostat.options.get("current_temperature_template"),
    }
    return Entity("sensor", f"{thermostat.object_id}_temperature", options)


def with_room_readings(devices: Sequence[DraftDevice]) -> list[DraftDevice]:
    """Of one physical device's entities, joins those that measure the air of its room.

    It must measure both temperature and humidity: a temperature alone is often an appliance's.
    """
    parts = {
        field: device
        for device in reversed(devices)
        if (field := _ROOM_FIELDS.get((device.measures, device.unit)))
        and device.rank == Rank.READING
        and device.room != NO_ROOM
        and not _NOT_ROOM_AIR.search(" ".join([*device.names, *device.clues]).lower())
    }
    if not {"temperature_c", "humidity"} <= parts.keys():
        return [*devices]
    first = parts["temperature_c"]
    bind = {name: options for name, options in first.bind.items() if name != "value"}
    readings = replace(
        first,
        kind="sensors",
        bind=bind | {field: part.bind["value"] for field, part in parts.items()},
        lacks=[field for field in _ROOM_FIELDS.values() if field not in parts],
        measures="",
        unit="",
        rank=Rank.MAIN,
        parts=[*parts.values()],
    )
    return [readings, *(device for device in devices if device not in readings.parts)]
