"""Follows the bound entities, and calls their services."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from velahome.devices.backend import Backend, Binding, Report, Reported, State
from velahome.devices.homeassistant import climate, connection
from velahome.devices.homeassistant.connection import Connection, Server, TokenRefused
from velahome.devices.homeassistant.declared import RUNNABLE
from velahome.devices.homeassistant.entity import Entity, domain_of
from velahome.devices.homeassistant.kinds import DECLARED, ENTRANCES, KINDS, READINGS, reading
from velahome.devices.last_modes import LastModes
from velahome.errors import EnvironmentFailure, InputError
from velahome.redaction import redact
from velahome.values import Json

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0  # seconds between tries to reconnect
# For how many seconds each shows that it has fired. A start must outlast a home's longest `wait`.
_SHOWN_FOR = {"event": 1.0} | dict.fromkeys(RUNNABLE, 6.0)
_ENTITY: Json = {
    "type": "string",
    "pattern": r"^[a-z0-9_]+\.[a-z0-9_]+(?![\s\S])",
    "description": "Give an entity id, such as light.desk.",
}

_log = logging.getLogger(__name__)


class HomeAssistant(Backend):
    settings_schema: ClassVar[Json] = {
        "description": "Write `homeassistant: {url: 'http://homeassistant.local:8123'}`.",
        "required": ["url"],
        "additionalProperties": False,
        "properties": {"url": {"type": "string"}, "token_variable": {"type": "string"}},
    }
    binding_schema: ClassVar[Json] = _ENTITY | {
        "type": ["string", "object"],
        "minProperties": 1,
        "additionalProperties": False,
        "properties": dict.fromkeys(READINGS, _ENTITY),
    }

    def __init__(self, settings: Json, bindings: Sequence[Binding], report: Report) -> None:
        super().__init__(settings, bindings, report)
        for binding in bindings:
            _check_domain(binding)
        self._server = Server(**settings)
        self._ids = sorted({each for binding in bindings for each in _entity_ids(binding)})
        self._entities: dict[str, Entity] = {}
        self._fired: dict[str, threading.Timer] = {}  # each ends its entity's `just_fired`
        self._reporting = threading.Lock()  # so that an older report never follows a newer one
        self._connection: Connection | None = None
        self._heard = threading.Event()
        self._closed = threading.Event()

    def start(self) -> None:
        self._last_modes = LastModes(self.storage, "homeassistant")
        self._connect()
        for binding in self.bindings:
            self._check_entities(binding)
        threading.Thread(target=self._stay, name="velahome-hass-watch", daemon=True).start()

    def write(self, binding: Binding, fields: State) -> None:
        entity = self._entity(binding.options)
        if not self._connection or self._read(binding) is None:
            raise EnvironmentFailure(f"{entity.id} is unavailable")
        for service, data in KINDS.get(binding.kind, DECLARED).write(entity, fields):
            self._connection.ask(
                "call_service",
                domain=entity.domain,
                service=service,
                target={"entity_id": entity.id},
                service_data=data,
            )

    def close(self) -> None:
        self._closed.set()
        if self._connection:
            self._connection.close()

    def _connect(self) -> None:
        self._heard.clear()
        self._connection = Connection(self._server, self._hear)
        config = self._connection.ask("get_config")
        self._degrees = config["unit_system"]["temperature"]
        self._time_zone = config.get("time_zone", "UTC")
        self._is_starting = config["state"] != "RUNNING"
        self._connection.ask("subscribe_entities", entity_ids=self._ids)
        if not self._heard.wait(connection.TIMEOUT):
            raise EnvironmentFailure("Home Assistant did not send the states of its entities")

    def _stay(self) -> None:
        """Reconnects after each loss, until it is closed or its token is refused."""
        pause = _FIRST_PAUSE
        while self._connection and not self._closed.is_set():
            self._connection.wait_until_lost()
            with self._reporting:
                self._entities = {}
                self._report_on(set(self._ids))
            if self._closed.wait(pause):
                break
            try:
                self._connect()
                pause = _FIRST_PAUSE
            except TokenRefused as error:
                _log.warning("%s", redact(f"{error}\nThen start velahome again."))
                break
            except EnvironmentFailure:
                self._connection.close()
                pause = min(2 * pause, _LONGEST_PAUSE)
        self.close()

    def _hear(self, event: Json) -> None:
        """An event lists the entities that were added, changed and removed, by initial."""
        added, changed, removed = (event.get(initial, {}) for initial in "acr")
        with self._reporting:
            for name, whole in added.items():
                self._update(Entity(name, whole["s"], whole.get("a", {})))
            for name, change in changed.items():
                self._update(_changed(self._entity(name), change))
            for name in removed:
                self._entities.pop(name, None)
            self._report_on({*added, *changed, *removed})
        self._heard.set()

    def _update(self, entity: Entity) -> None:
        if entity.domain == "climate" and climate.is_running(entity):
            self._last_modes.note(entity.id, entity.state)
        if _has_fired(self._entity(entity.id), entity):
            timer = threading.Timer(_SHOWN_FOR[entity.domain], self._end_firing, [entity.id])
            timer.daemon = True
            self._fired[entity.id] = timer
            timer.start()
        self._entities[entity.id] = replace(
            entity, degrees=self._degrees, time_zone=self._time_zone
        )

    def _end_firing(self, entity_id: str) -> None:
        with self._reporting:
            is_latest = self._fired.get(entity_id) is threading.current_thread()
            if is_latest and not self._closed.is_set():
                del self._fired[entity_id]
                self._report_on({entity_id})

    def _report_on(self, entity_ids: set[str]) -> None:
        for binding in self.bindings:
            if entity_ids.intersection(_entity_ids(binding)):
                self.report(binding.path, self._read(binding))

    def _entity(self, entity_id: str) -> Entity:
        return replace(
            self._entities.get(entity_id) or Entity(entity_id),
            last_mode=self._last_modes.of(entity_id),
            just_fired=entity_id in self._fired,
        )

    def _read(self, binding: Binding) -> Reported | None:
        entities = [*map(self._entity, _entity_ids(binding))]
        if all(each.state == "unavailable" or _is_disguised(binding, each) for each in entities):
            return None
        if binding.kind == "sensors":
            return dict(zip(binding.options, map(reading, entities), strict=True))
        found = KINDS.get(binding.kind, DECLARED).read(entities[0])
        return {name: found.get(name) for name in binding.fields or found}

    def _check_entities(self, binding: Binding) -> None:
        for name in _entity_ids(binding):
            if name not in self._entities and not self._is_starting:
                raise InputError(
                    f"{binding.path}: Home Assistant has no entity {name}",
                    "Look it up under Settings, Entities. It may be renamed or disabled.",
                )
            if _is_disguised(binding, self._entity(name)):
                raise InputError(
                    f"{binding.path}: {name} is a door or a gate, and cannot be a {binding.kind}",
                    "Give it `kind: door`.",
                )


def _entity_ids(binding: Binding) -> list[str]:
    return [binding.options] if isinstance(binding.options, str) else [*binding.options.values()]


def _check_domain(binding: Binding) -> None:
    if (binding.kind == "sensors") == isinstance(binding.options, str):
        raise InputError(
            f"{binding.path}: `sensors`, and no other kind, binds an entity to each field",
            "Write `homeassistant: {humidity: sensor.damp}`, or `homeassistant: light.desk`.",
        )
    domains = {name: kind.domains for name, kind in KINDS.items()}
    domains["sensors"] = ("sensor", "climate")
    for name in _entity_ids(binding):
        fitting = [kind for kind, own in domains.items() if domain_of(name) in own]
        if binding.kind in fitting:
            continue
        if domain_of(name) in DECLARED.domains:
            if binding.kind not in domains:
                continue
            fitting.append("that `velahome home import` declares for it")
        remedy = f"Give it the kind {' or '.join(fitting)}." if fitting else "No kind fits it."
        raise InputError(f"{binding.path}: {name} cannot be bound as {binding.kind}", remedy)


def _is_disguised(binding: Binding, entity: Entity) -> bool:
    """Checked at every report, since a cover's class can be changed or arrive late."""
    is_entrance = entity.domain == "cover" and entity.attributes.get("device_class") in ENTRANCES
    return is_entrance and binding.kind != "door"


def _has_fired(old: Entity, new: Entity) -> bool:
    """The state of a button, scene or event is the time at which it last fired."""
    if new.domain not in _SHOWN_FOR or "unavailable" in (old.state, new.state):
        return False
    if new.domain == "script":
        return new.attributes.get("last_triggered") != old.attributes.get("last_triggered")
    return new.state not in (old.state, "unknown")


def _changed(entity: Entity, change: Json) -> Entity:
    new, gone = change.get("+", {}), change.get("-", {}).get("a", [])
    kept = {name: value for name, value in entity.attributes.items() if name not in gone}
    return replace(entity, state=new.get("s", entity.state), attributes=kept | new.get("a", {}))
