"""Lights, in the basic schema and in the JSON schema."""

from velahome.devices.importing import DraftDevice
from velahome.devices.mqtt.discovery.entity import (
    Entity,
    Unsupported,
    choices,
    on_and_off,
    percent_scale,
)
from velahome.values import Json

_WARMEST, _COOLEST = 1800, 6500  # the firmware's range, in kelvin


def light(entity: Entity) -> DraftDevice:
    schema = entity.text("schema", "basic").lower()
    if schema not in ("basic", "default", "json"):
        raise Unsupported("a light needs the basic or the JSON schema")
    fields = _json_fields(entity) if schema == "json" else _basic_fields(entity)
    fields["brightness"] |= percent_scale(0, entity.number("brightness_scale", 255))
    ranges = {"color_temp_k": _kelvin_range(entity)} if fields["color_temp_k"] else {}
    if not entity.flag("color_temp_kelvin"):
        fields["color_temp_k"] |= {"scale": "mireds"}
    return entity.device("light", fields, ranges=ranges)


def _basic_fields(entity: Entity) -> Json:
    template = "state_value" if "state_value_template" in entity.options else "value"
    return {
        "power": entity.field("", template) | choices(on_and_off(entity)),
        "brightness": entity.field("brightness_"),
        "color_temp_k": entity.field("color_temp_"),
    }


def _json_fields(entity: Entity) -> Json:
    topics = {"state": entity.topic("state_topic"), "command": entity.topic("command_topic")}
    topics = {name: topic for name, topic in topics.items() if topic}

    def level(key: str) -> Json:
        return topics | {"key": key, "template": f'{{"state":"ON","{key}":{{value}}}}'}

    modes = set(entity.words("supported_color_modes"))
    dims = entity.flag("brightness") or bool(modes - {"onoff"})
    has_color_temp = entity.flag("color_temp") or "color_temp" in modes
    power = topics | {"key": "state", "template": '{"state":"{value}"}'}
    return {
        "power": power | choices({"on": "ON", "off": "OFF"}),
        "brightness": level("brightness") if dims else {},
        "color_temp_k": level("color_temp") if has_color_temp else {},
    }


def _kelvin_range(entity: Entity) -> dict[str, float]:
    warmest = entity.number("min_kelvin", 1e6 / max(entity.number("max_mireds", 500), 1))
    coolest = entity.number("max_kelvin", 1e6 / max(entity.number("min_mireds", 153), 1))
    return {"min": max(round(warmest), _WARMEST), "max": min(round(coolest), _COOLEST)}
