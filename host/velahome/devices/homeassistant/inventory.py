"""What a Home Assistant has: its floors and areas, and its entities with their registry entries."""

from dataclasses import dataclass

from velahome.devices.homeassistant.connection import Connection
from velahome.devices.homeassistant.entity import Entity
from velahome.devices.importing import DraftFloor, DraftRoom
from velahome.devices.importing.draft import NO_ROOM
from velahome.values import Json

_CONTROLS = (  # domains that make a device what it is. A switch does if it has none of these
    *("alarm_control_panel", "climate", "cover", "fan", "humidifier", "lawn_mower", "light"),
    *("lock", "media_player", "vacuum", "valve", "water_heater"),
)


@dataclass(frozen=True)
class ListedEntity:
    """An entity that was set up in YAML may have an empty `entry` and `device`."""

    entity: Entity
    entry: Json
    device: Json
    room: DraftRoom
    is_loaded: bool

    @property
    def device_class(self) -> str:
        classes = (self.entity.attributes.get("device_class"), self.entry.get("device_class"))
        return str(next(filter(None, [*classes, self.entry.get("original_device_class")]), ""))

    @property
    def device_name(self) -> str:
        return str(self.device.get("name_by_user") or self.device.get("name") or "")

    @property
    def category(self) -> str | None:
        """Either "config" or "diagnostic", for an entity that is not for daily use."""
        return self.entry.get("entity_category")

    @property
    def clues(self) -> list[str]:
        """All that says what it is. The firmware sees only the names in the file."""
        own = [self.entity.id, self.device_class, self.entity.attributes.get("friendly_name")]
        own += [self.entry.get("name"), self.entry.get("original_name")]
        own += [*self.entry.get("aliases", []), self.device.get("name"), self.device_name]
        return [str(clue) for clue in own if clue]


class Inventory:
    def __init__(
        self, rooms: list[DraftRoom], found: list[ListedEntity], area_sensors: set[str]
    ) -> None:
        self.rooms = rooms  # the last holds the entities that have no area
        self.found = found
        self.area_sensors = area_sensors  # those that an area names as its own
        self._by_device: dict[str | None, list[ListedEntity]] = {}
        for each in found:
            self._by_device.setdefault(each.entry.get("device_id"), []).append(each)

    def siblings(self, found: ListedEntity) -> list[ListedEntity]:
        """All entities of its device, itself among them. Empty if it has no device."""
        device_id = found.entry.get("device_id")
        return self._by_device[device_id] if device_id else []

    def controls(self, found: ListedEntity) -> list[Entity]:
        """The entities by which its device is operated."""
        usable = [
            each.entity
            for each in self.siblings(found)
            if not (each.category or each.entry.get("disabled_by") or each.entry.get("hidden_by"))
        ]
        main = [entity for entity in usable if entity.domain in _CONTROLS]
        return main or [entity for entity in usable if entity.domain == "switch"]


def fetch_inventory(connection: Connection) -> Inventory:
    areas, devices, listed = (
        connection.ask(f"config/{name}_registry/list") for name in ("area", "device", "entity")
    )
    # Only this longer form of an entry has its aliases.
    ids = [entry["entity_id"] for entry in listed]
    entries = connection.ask("config/entity_registry/get_entries", entity_ids=ids)
    degrees = connection.ask("get_config")["unit_system"]["temperature"]
    entities = {
        each["entity_id"]: Entity(each["entity_id"], each["state"], each["attributes"], degrees)
        for each in connection.ask("get_states")
    }
    rooms = _rooms(connection, areas)
    devices_by_id = {each["id"]: each for each in devices}
    found = []
    for name in sorted({*entries, *entities}):
        entry = entries.get(name) or {}
        device = devices_by_id.get(entry.get("device_id"), {})
        owners = (entry, device, devices_by_id.get(device.get("parent_device_id"), {}))
        area_id = next((owner["area_id"] for owner in owners if owner.get("area_id")), "")
        entity = entities.get(name, Entity(name))
        found.append(
            ListedEntity(entity, entry, device, rooms.get(area_id, NO_ROOM), name in entities)
        )
    chosen = {
        area.get(f"{what}_entity_id") for area in areas for what in ("temperature", "humidity")
    }
    return Inventory([*rooms.values(), NO_ROOM], found, chosen - {None})


def _rooms(connection: Connection, areas: list[Json]) -> dict[str, DraftRoom]:
    has_floors = any(area.get("floor_id") for area in areas)
    floors = {
        floor["floor_id"]: DraftFloor(_names(floor), floor["floor_id"])
        for floor in (connection.ask("config/floor_registry/list") if has_floors else [])
    }
    return {
        area["area_id"]: DraftRoom(_names(area), area["area_id"], floors.get(area.get("floor_id")))
        for area in areas
    }


def _names(place: Json) -> tuple[str, ...]:
    return (place["name"], *sorted(place["aliases"]))
