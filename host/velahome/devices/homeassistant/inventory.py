"""What a Home Assistant has: its areas, and the entities in them that fit a kind of device."""

from collections import Counter
from dataclasses import dataclass, field

from velahome.devices.homeassistant import kinds
from velahome.devices.homeassistant.connection import Connection
from velahome.devices.homeassistant.entity import Entity, domain_of
from velahome.devices.importing.guarding import GuardWords
from velahome.values import Json

NO_AREA = "unassigned"

_PRESENCE = ("occupancy", "presence", "motion")  # device classes
_CONTROLS = {domain for kind in kinds.KINDS.values() for domain in kind.domains} - {"binary_sensor"}
_SAFETY_DOMAINS = ("lock", "valve", "alarm_control_panel", "siren")


@dataclass(frozen=True)
class Found:
    entity: Entity
    kind: str
    names: list[str]
    guarded: bool


@dataclass(frozen=True)
class Area:
    id: str
    names: list[str]
    found: list[Found] = field(default_factory=list)


@dataclass(frozen=True)
class Inventory:
    areas: list[Area]  # the last holds the entities that have none
    unfit: Counter[str]  # how many entities are of no use, by reason


def survey(connection: Connection, guard_words: GuardWords) -> Inventory:
    areas, devices, listed = (
        connection.ask(f"config/{name}_registry/list") for name in ("area", "device", "entity")
    )
    # Only this longer form of an entry has its aliases.
    ids = [entry["entity_id"] for entry in listed]
    entries = connection.ask("config/entity_registry/get_entries", entity_ids=ids)
    registry = _Registry({each["id"]: each for each in devices}, entries)
    entities = {
        each["entity_id"]: Entity(each["entity_id"], each["state"], each["attributes"])
        for each in connection.ask("get_states")
    }
    places = {
        each["area_id"]: Area(each["area_id"], [each["name"], *sorted(each["aliases"])])
        for each in areas
    }
    nowhere = Area(NO_AREA, ["Unassigned", "未分配"])
    chosen = {each.get(f"{what}_entity_id") for each in areas for what in kinds.READINGS.values()}
    unfit: Counter[str] = Counter()
    # The sensors that an area names as its own come first.
    for name in sorted({*entries, *entities}, key=lambda name: (name not in chosen, name)):
        entity = entities.get(name)
        if reason := registry.objection(name):
            unfit[reason] += 1
        elif entity and (found := registry.recognise(entity, guard_words)):
            places.get(registry.area(name), nowhere).found.append(found)
        else:
            unfit["of no kind that velahome has" if entity else "not loaded"] += 1
    return Inventory([*places.values(), nowhere], unfit)


class _Registry:
    """An entity that was set up in YAML may have no entry here."""

    def __init__(self, devices: dict[str, Json], entries: dict[str, Json | None]) -> None:
        self._devices = devices
        self._entries = {name: entry for name, entry in entries.items() if entry}
        self._safety_devices = {
            entry["device_id"]
            for name, entry in self._entries.items()
            if domain_of(name) in _SAFETY_DOMAINS or _device_class(entry) in ("garage", "gate")
        } - {None}
        self._controls = Counter(  # a device with one lends it its own name
            entry["device_id"]
            for name, entry in self._entries.items()
            if domain_of(name) in _CONTROLS and not self.objection(name)
        )

    def objection(self, name: str) -> str | None:
        entry = self._entries.get(name, {})
        reasons = {
            "disabled_by": "disabled",
            "hidden_by": "hidden",
            "entity_category": "for diagnosis or configuration",
        }
        return next((reason for key, reason in reasons.items() if entry.get(key)), None)

    def area(self, name: str) -> str | None:
        device = self._device(name)
        parent = self._devices.get(device.get("parent_device_id", ""), {})
        owners = (self._entries.get(name, {}), device, parent)
        return next((owner["area_id"] for owner in owners if owner.get("area_id")), None)

    def recognise(self, entity: Entity, guard_words: GuardWords) -> Found | None:
        entry, device = self._entries.get(entity.id, {}), self._device(entity.id)
        given = [entry.get("name"), entity.attributes.get("friendly_name")]
        given += entry.get("aliases", [])
        if self._controls[entry.get("device_id")] == 1 and entity.domain in _CONTROLS:
            given.append(device.get("name_by_user") or device.get("name"))
        names = [str(name) for name in given if name]
        device_class = entity.attributes.get("device_class")
        # The firmware sees only the names in the file. Ids, classes and devices may say more.
        more = [entity.id, device_class, entry.get("original_name")]
        more += [device.get("name"), device.get("name_by_user")]
        clues = [str(clue) for clue in (*names, *more) if clue]
        if not (kind := _kind(entity, clues, guard_words)):
            return None
        is_suspect = any(map(guard_words.is_guarded, clues))
        is_risky = is_suspect or entry.get("device_id") in self._safety_devices
        guarded = is_risky if kind == "switch" else (kind, device_class) == ("curtain", "window")
        return Found(entity, kind, names, guarded)

    def _device(self, name: str) -> Json:
        return self._devices.get(self._entries.get(name, {}).get("device_id", ""), {})


def _device_class(entry: Json) -> object:
    return entry.get("device_class") or entry.get("original_device_class")


def _kind(entity: Entity, clues: list[str], guard_words: GuardWords) -> str | None:
    device_class = entity.attributes.get("device_class")
    if entity.domain == "sensor":
        return "sensors" if device_class in kinds.READINGS.values() else None
    if entity.domain == "binary_sensor":
        return "presence" if device_class in _PRESENCE else None
    if entity.domain == "cover":
        if not entity.supports(kinds.COVER_OPENS | kinds.COVER_POSITION):
            return None
        is_fabric = device_class in ("curtain", "blind", "shade", "awning")
        is_named_so = not is_fabric and any(map(guard_words.is_entrance, clues))
        is_entrance = device_class in kinds.ENTRANCES or is_named_so
        return "door" if is_entrance else "curtain"
    return next((name for name, kind in kinds.KINDS.items() if entity.domain in kind.domains), None)
