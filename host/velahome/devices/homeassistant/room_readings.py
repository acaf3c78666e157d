"""Which entities give a room its own temperature, humidity and light."""

import re
from collections.abc import Sequence

from velahome.devices.homeassistant.inventory import Inventory, ListedEntity
from velahome.devices.homeassistant.kinds import READINGS, reading

# Words for a sensor that measures something other than the room's air.
_ELSEWHERE = re.compile(
    r"(?<![a-z])(freezer|fridge|refrigerator|oven|grill|kettle|boiler|water|tank|aquarium|pool"
    r"|soil|plant|cpu|gpu|processor|chip|disk|battery|internal|device temperature|dew ?point"
    r"|target|setpoint|outside|outdoor)(?![a-z])"
    r"|冰箱|冰柜|冷冻|冷藏|烤箱|水壶|热水|水温|鱼缸|土壤|芯片|电池|目标|设定|室外|户外"
)
_WARM_INSIDE = ("switch", "light", "water_heater", "media_player")  # domains
_ROOM_TEMPERATURES = (0, 45)  # °C


def choose(entities: Sequence[ListedEntity], inventory: Inventory) -> dict[str, ListedEntity]:
    """By field of `sensors`: the area's own choice, a sensor of the air, or else a thermostat."""
    chosen = {}
    for field, device_class in READINGS.items():
        sensors = [
            each
            for each in entities
            if (each.entity.domain, each.device_class) == ("sensor", device_class)
        ]
        own = [each for each in sensors if each.entity.id in inventory.area_sensors]
        of_the_air = [each for each in sensors if _measures_the_room(each, inventory)]
        of_the_air.sort(key=lambda each: bool(inventory.controls(each)))  # appliances last
        thermostats = [*filter(_is_room_thermostat, entities)] if field == "temperature_c" else []
        if candidates := own + of_the_air + thermostats:
            chosen[field] = candidates[0]
    return chosen


def _measures_the_room(found: ListedEntity, inventory: Inventory) -> bool:
    if found.category or _is_elsewhere(found):
        return False
    if found.device_class != "temperature":
        return True
    is_inside = any(entity.domain in _WARM_INSIDE for entity in inventory.controls(found))
    return not is_inside and _is_plausible(found)


def _is_room_thermostat(found: ListedEntity) -> bool:
    is_thermostat = found.entity.domain == "climate" and reading(found.entity) is not None
    return is_thermostat and not _is_elsewhere(found) and _is_plausible(found)


def _is_plausible(found: ListedEntity) -> bool:
    value, (least, most) = reading(found.entity), _ROOM_TEMPERATURES
    return value is None or least <= value <= most


def _is_elsewhere(found: ListedEntity) -> bool:
    """A word that is in the room's name says nothing: "Pool temperature" in the area "Pool"."""
    clues = " ".join(found.clues).lower().replace("_", " ")
    room = " ".join(found.room.names).lower()
    return any(word[0] not in room for word in _ELSEWHERE.finditer(clues))
