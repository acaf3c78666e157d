"""A Home Assistant's entities, as the devices of a draft."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from velahome.devices.homeassistant import kinds, room_readings, xiaomi
from velahome.devices.homeassistant.entity import domain_of
from velahome.devices.homeassistant.inventory import Inventory, ListedEntity
from velahome.devices.homeassistant.shape import Shape, SkippedEntity
from velahome.devices.importing import Draft, DraftDevice, DraftRoom, Rank, naming
from velahome.devices.importing.guard_words import GuardWords
from velahome.errors import InputError
from velahome.values import Json

_WAIT = 3  # seconds: many integrations go through a cloud
_SAFETY_DOMAINS = ("lock", "valve", "alarm_control_panel", "siren")
_FABRICS = ("curtain", "blind", "shade", "awning")  # device classes of a cover
_MAIN_DECLARED = ("water_heater", "lawn_mower", "siren")  # domains


@dataclass(frozen=True)
class Choice:
    """What the user asked for. No areas and no patterns mean all."""

    areas: Sequence[str] = ()
    patterns: Sequence[str] = ()
    with_settings: bool = False


def make(inventory: Inventory, choice: Choice, settings: Json, guard_words: GuardWords) -> Draft:
    draft = Draft("homeassistant", "Home Assistant", "homeassistant", settings, _WAIT)
    for found in inventory.found:  # none of these is gone, even if it is not imported
        draft.unchosen |= {found.entity.id, _modes_source(found), _thermometer_source(found)}
    drafter = _Drafter(draft, inventory, guard_words, choice.with_settings)
    chosen = _matching(inventory.found, choice.patterns)
    rooms = [_area(inventory, name) for name in choice.areas] or inventory.rooms
    for room in dict.fromkeys(rooms):
        drafter.add_room([found for found in chosen if found.room == room])
    return draft


def _matching(entities: list[ListedEntity], patterns: Sequence[str]) -> list[ListedEntity]:
    wanted: set[str] = set()
    for pattern in patterns:
        matches = {f.entity.id for f in entities if fnmatchcase(f.entity.id, pattern.lower())}
        if not matches:
            remedy = "Give an entity id or a pattern, such as 'light.*'."
            raise InputError(f"no entity matches {pattern!r}", remedy)
        wanted |= matches
    return [found for found in entities if found.entity.id in wanted or not patterns]


def _area(inventory: Inventory, name: str) -> DraftRoom:
    for room in inventory.rooms:
        if name.strip().lower() in (own.lower() for own in (room.hint, *room.names)):
            return room
    known = ", ".join(naming.tidy(room.names[0] for room in inventory.rooms))
    raise InputError(f"Home Assistant has no area {name!r}", f"It has: {known}.")


class _Drafter:
    def __init__(
        self, draft: Draft, inventory: Inventory, guard_words: GuardWords, with_settings: bool
    ) -> None:
        self._draft = draft
        self._inventory = inventory
        self._guard_words = guard_words
        self._with_settings = with_settings

    def add_room(self, entities: list[ListedEntity]) -> None:
        devices = {found.entity.id: self._devices(found) for found in entities}
        usable = [found for found in entities if devices[found.entity.id]]
        readings = room_readings.choose(usable, self._inventory)
        sensors = [found for found in readings.values() if found.entity.domain == "sensor"]
        parts = [devices.pop(found.entity.id)[0] for found in sensors]
        self._draft.devices += [device for own in devices.values() for device in own]
        if readings:
            self._draft.devices.append(_room_sensors(readings, parts))

    def _devices(self, found: ListedEntity) -> list[DraftDevice]:
        """Its device, and perhaps a second one for its modes. Empty if it is left out."""
        shape = _objection(found) or kinds.describe(found.entity, self._is_entrance(found))
        if isinstance(shape, SkippedEntity):
            self._draft.skip(f"it is {shape.reason}", found.entity.id)
            return []
        device = _device(found, shape, self._names(found), _hint(found, shape))
        if _is_inner_setting(found, device) and not self._with_settings:
            self._draft.skip("it is an inner setting, which --settings brings in", found.entity.id)
            return []
        device = replace(
            device, guarded=self._is_guarded(found, device), rank=self._rank(found, device)
        )
        return [device, _modes(found, device, shape.settings)] if shape.settings else [device]

    def _names(self, found: ListedEntity) -> list[str]:
        """A device with one control lends it its own name."""
        is_the_device = self._inventory.controls(found) == [found.entity]
        own, aliases = found.entry.get("name"), found.entry.get("aliases", [])
        if xiaomi.is_xiaomi(found):
            given = [own, *xiaomi.names(found, is_the_device), *aliases]
        else:
            given = [own, found.entity.attributes.get("friendly_name"), *aliases]
            given += [found.device_name] if is_the_device else []
        return [str(name) for name in given if name]

    def _is_entrance(self, found: ListedEntity) -> bool:
        may_be = found.entity.domain == "cover" and found.device_class not in _FABRICS
        return may_be and any(map(self._guard_words.is_entrance, found.clues))

    def _is_guarded(self, found: ListedEntity, device: DraftDevice) -> bool:
        if found.entity.domain == "cover":
            return found.device_class == "window" and device.kind != "door"
        if found.entity.domain == "scene":
            members = found.entity.choices("entity_id")
            return any(domain_of(member) in _SAFETY_DOMAINS for member in members)
        return device.could_be_anything and any(
            each.entity.domain in _SAFETY_DOMAINS or each.device_class in ("garage", "gate")
            for each in self._inventory.siblings(found)
        )

    def _rank(self, found: ListedEntity, device: DraftDevice) -> Rank:
        if found.category or xiaomi.is_proprietary(found):
            return Rank.SETTING if found.category == "config" else Rank.DIAGNOSTIC
        if device.kind in ("sensor", "detector"):
            return Rank.READING
        if device.declares:
            return Rank.MAIN if found.entity.domain in _MAIN_DECLARED else Rank.EXTRA
        controls = self._inventory.controls(found)
        is_option = device.kind == "switch" and controls and found.entity not in controls
        return Rank.EXTRA if is_option else Rank.MAIN


def _objection(found: ListedEntity) -> SkippedEntity | None:
    if found.entry.get("disabled_by"):
        return SkippedEntity("disabled")
    if found.entry.get("hidden_by"):
        return SkippedEntity("hidden")
    return None if found.is_loaded else SkippedEntity("not loaded")


def _is_inner_setting(found: ListedEntity, device: DraftDevice) -> bool:
    """Such as an indicator light, which "turn on the lights" should not reach."""
    if xiaomi.is_proprietary(found) and device.could_be_anything:
        return True
    return found.category is not None and device.kind in ("light", "switch")


def _hint(found: ListedEntity, shape: Shape) -> str:
    if xiaomi.is_xiaomi(found):
        return xiaomi.hint(found, found.entity.domain if shape.declaration else shape.kind)
    return found.entity.id.partition(".")[2]


def _device(found: ListedEntity, shape: Shape, names: list[str], hint: str) -> DraftDevice:
    return DraftDevice(
        source=found.entity.id,
        kind=shape.kind,
        names=names,
        bind=found.entity.id,
        room=found.room,
        hint=hint,
        declares=shape.declaration,
        has=shape.has,
        lacks=shape.lacks,
        ranges=shape.ranges,
        measures=shape.measures,
        detects=shape.detects,
        unit=shape.unit,
        clues=found.clues,
        needs_approval=shape.needs_approval,
    )


def _modes(found: ListedEntity, main: DraftDevice, shape: Shape) -> DraftDevice:
    """It is named after the main device and its own kind, as in "Desk lamp effects"."""
    kind = shape.declaration or {}
    english = kind["en"].split()[-1]  # "modes", of "fan modes"
    names = [f"{name} {kind['zh'] if naming.is_chinese(name) else english}" for name in main.names]
    return replace(
        _device(found, shape, names[:1], f"{main.hint}_modes"),
        source=_modes_source(found),
        guarded=main.guarded,
        rank=Rank.MODES,
    )


def _room_sensors(readings: dict[str, ListedEntity], parts: list[DraftDevice]) -> DraftDevice:
    first = next(iter(readings.values()))
    return DraftDevice(
        source=parts[0].source if parts else _thermometer_source(first),
        kind="sensors",
        names=[],
        bind={field: found.entity.id for field, found in readings.items()},
        room=first.room,
        lacks=[field for field in kinds.READINGS if field not in readings],
        parts=parts,
    )


def _modes_source(found: ListedEntity) -> str:
    return f"{found.entity.id}/modes"


def _thermometer_source(found: ListedEntity) -> str:
    return f"{found.entity.id}/temperature"
