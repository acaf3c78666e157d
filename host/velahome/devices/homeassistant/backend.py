"""Follows the bound entities, and calls their services."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from velahome.devices.backend import Backend, Binding, Report, Reported, State
from velahome.devices.homeassistant import connection
from velahome.devices.homeassistant.connection import Connection, Server, TokenRefused
from velahome.devices.homeassistant.entity import Entity, domain_of
from velahome.devices.homeassistant.kinds import ENTRANCES, KINDS, READINGS, reading
from velahome.errors import EnvironmentFailure, InputError
from velahome.redaction import redact
from velahome.values import Json

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0  # seconds between tries to reconnect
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
        self._connection: Connection | None = None
        self._heard = threading.Event()
        self._closed = threading.Event()

    def start(self) -> None:
        self._connect()
        for binding in self.bindings:
            self._check_entities(binding)
        threading.Thread(target=self._stay, name="velahome-hass-watch", daemon=True).start()

    def write(self, binding: Binding, fields: State) -> None:
        entity = self._entity(binding.options)
        if not self._connection or self._read(binding) is None:
            raise EnvironmentFailure(f"{entity.id} is unavailable")
        for service, data in KINDS[binding.kind].write(entity, fields):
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
        self._is_starting = config["state"] != "RUNNING"
        self._connection.ask("subscribe_entities", entity_ids=self._ids)
        if not self._heard.wait(connection.TIMEOUT):
            raise EnvironmentFailure("Home Assistant did not send the states of its entities")

    def _stay(self) -> None:
        """Reconnects after each loss, until it is closed or its token is refused."""
        pause = _FIRST_PAUSE
        while self._connection and not self._closed.is_set():
            self._connection.wait_until_lost()
            self._entities = {}
            for binding in self.bindings:
                self.report(binding.path, None)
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
        for name, whole in added.items():
            self._entities[name] = Entity(name, whole["s"], whole.get("a", {}), self._degrees)
        for name, change in changed.items():
            self._entities[name] = _changed(self._entity(name), change)
        for name in removed:
            self._entities.pop(name, None)
        for binding in self.bindings:
            if {*added, *changed, *removed}.intersection(_entity_ids(binding)):
                self.report(binding.path, self._read(binding))
        self._heard.set()

    def _entity(self, entity_id: str) -> Entity:
        return self._entities.get(entity_id) or Entity(entity_id)

    def _read(self, binding: Binding) -> Reported | None:
        entities = [*map(self._entity, _entity_ids(binding))]
        if all(each.state == "unavailable" or _is_disguised(binding, each) for each in entities):
            return None
        if binding.kind == "sensors":
            return dict(zip(binding.options, map(reading, entities), strict=True))
        return KINDS[binding.kind].read(entities[0])

    def _check_entities(self, binding: Binding) -> None:
        for name in _entity_ids(binding):
            if name not in self._entities and not self._is_starting:
                raise InputError(
                    f"{binding.path}: Home Assistant has no entity {name}",
                    "Look it up under Settings, Entities. It may be renamed or disabled.",
                )
            if _is_disguised(binding, self._entity(name)):
                raise InputError(
                    f"{binding.path}: {name} is a door or a gate, and cannot be a curtain",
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
    domains = {name: kind.domains for name, kind in KINDS.items()} | {"sensors": ("sensor",)}
    for name in _entity_ids(binding):
        fitting = [kind for kind, own in domains.items() if domain_of(name) in own]
        if binding.kind not in fitting:
            remedy = f"Give it the kind {' or '.join(fitting)}." if fitting else "No kind fits it."
            raise InputError(f"{binding.path}: {name} cannot be bound as {binding.kind}", remedy)


def _is_disguised(binding: Binding, entity: Entity) -> bool:
    """Checked at every report, since a cover's class can be changed or arrive late."""
    return binding.kind == "curtain" and entity.attributes.get("device_class") in ENTRANCES


def _changed(entity: Entity, change: Json) -> Entity:
    new, gone = change.get("+", {}), change.get("-", {}).get("a", [])
    kept = {name: value for name, value in entity.attributes.items() if name not in gone}
    return replace(entity, state=new.get("s", entity.state), attributes=kept | new.get("a", {}))
