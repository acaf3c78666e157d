"""From discovery messages to the draft of a home."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from jsonschema import Draft202012Validator

from velahome.devices.importing import Draft, DraftDevice
from velahome.devices.mqtt import plain_schema
from velahome.devices.mqtt.broker import Broker
from velahome.devices.mqtt.dialect import TOPIC, parsed
from velahome.devices.mqtt.discovery import actuators, climate, lights, readings
from velahome.devices.mqtt.discovery.abbreviations import expanded
from velahome.devices.mqtt.discovery.entity import Entity, Unsupported
from velahome.devices.mqtt.discovery.listening import retained_messages
from velahome.devices.mqtt.plain import plain_dialect
from velahome.errors import InputError
from velahome.values import Json

MAX_ENTITIES = 10_000
MAX_MESSAGE = 256 << 10  # bytes

_COMPONENTS: dict[str, Callable[[Entity], DraftDevice]] = {
    "binary_sensor": readings.binary_sensor,
    "climate": climate.thermostat,
    "cover": actuators.cover,
    "fan": climate.fan,
    "light": lights.light,
    "lock": actuators.lock,
    "number": actuators.number,
    "select": actuators.select,
    "sensor": readings.sensor,
    "switch": actuators.switch,
    "valve": actuators.valve,
}
# What the components of a device's message take from it, unless they give their own.
_SHARED_OPTIONS = (
    "~",
    "availability",
    "availability_mode",
    "availability_template",
    "availability_topic",
    "command_topic",
    "device",
    "payload_available",
    "payload_not_available",
    "state_topic",
)
_SAFETY_KINDS = ("door", "lock", "valve")
_BINDING = Draft202012Validator(plain_schema.SCHEMA)


def fetch_draft(url: str, prefix: str) -> Draft:
    """Asks the broker."""
    if not Draft202012Validator(TOPIC).is_valid(prefix):
        raise InputError("--prefix is not a topic", "Give one with no + or #.")
    messages = retained_messages(Broker(url), prefix)
    if not messages:
        remedy = (
            "Turn on discovery in your devices. Check --prefix, and that the login may read it."
        )
        raise InputError(f"the broker retains no discovery message under {prefix}/", remedy)
    return draft_from(messages, prefix, {"url": url})


def draft_from(messages: Mapping[str, bytes], prefix: str, settings: Json) -> Draft:
    """`messages` holds the payload of each discovery topic. `settings` are the back end's."""
    draft = Draft("discovery", "MQTT discovery", "mqtt", settings)
    by_owner: dict[str, list[DraftDevice]] = {}
    for entity in _entities(messages, prefix, draft):
        try:
            device = _device(entity)
        except Unsupported as reason:
            draft.skip(str(reason), entity.source)
            continue
        owner = entity.owner.options
        owner_id = str(owner.get("identifiers") or owner.get("name") or entity.source)
        by_owner.setdefault(owner_id, []).append(device)
    devices = [each for owned in by_owner.values() for each in readings.with_room_readings(owned)]
    draft.devices = _guarded(_without_echoes(devices, draft))
    return draft


def _entities(messages: Mapping[str, bytes], prefix: str, draft: Draft) -> list[Entity]:
    found: dict[str, Entity] = {}
    for topic, payload in sorted(messages.items()):
        component, *ids, _ = topic.removeprefix(f"{prefix}/").split("/")
        try:
            entities = [*_entities_in(Entity(component, "_".join(ids), _options(payload)))]
        except Unsupported as reason:
            draft.skip(str(reason), topic)
            continue
        for entity in entities:
            if found.setdefault(entity.source, entity) is not entity:
                draft.skip("another entity has the same unique id", topic)
        if len(found) > MAX_ENTITIES:
            cause = f"the broker announces more than {MAX_ENTITIES} entities"
            raise InputError(cause, "Remove the discovery messages of devices that are gone.")
    return [*found.values()]


def _options(payload: bytes) -> Json:
    if len(payload) > MAX_MESSAGE:
        raise Unsupported(f"its message is larger than {MAX_MESSAGE >> 10} KiB")
    options = parsed(payload.decode("utf-8-sig", errors="replace"))
    try:
        json.dumps(options, ensure_ascii=False).encode()  # JSON can spell half of a character
    except (UnicodeError, RecursionError):
        options = None
    if not isinstance(options, dict):
        raise Unsupported("its message is not a valid JSON object")
    return expanded(options)


def _entities_in(message: Entity) -> Iterator[Entity]:
    for entity in _components(message) if message.component == "device" else [message]:
        yield entity
        if entity.component == "climate" and (thermometer := readings.thermometer_of(entity)):
            yield thermometer


def _components(message: Entity) -> Iterator[Entity]:
    components = message.options.get("components")
    if not isinstance(components, dict):
        raise Unsupported("the device has no components")
    shared = {name: message.options[name] for name in _SHARED_OPTIONS if name in message.options}
    for name, given in components.items():
        options = expanded(given)
        if options.keys() != {"platform"}:  # a platform alone marks a component that was removed
            yield Entity(
                str(options.get("platform")), f"{message.object_id}_{name}", shared | options
            )


def _device(entity: Entity) -> DraftDevice:
    if entity.component not in _COMPONENTS:
        raise Unsupported("its type of entity is not supported")
    if not entity.flag("enabled_by_default", True):
        raise Unsupported("it is disabled")
    device = _COMPONENTS[entity.component](entity)
    if error := next(_BINDING.iter_errors(device.bind), None):
        place = ".".join(map(str, error.absolute_path))
        raise Unsupported(f"its binding would not be valid at {place}")
    return device


def _without_echoes(devices: list[DraftDevice], draft: Draft) -> list[DraftDevice]:
    """The back end refuses a topic that is both read and written."""
    dialects = [plain_dialect(device.bind) for device in devices]
    read = {topic for each in dialects for topic in (*each.state_topics, *each.availability_topics)}
    kept = []
    for device, dialect in zip(devices, dialects, strict=True):
        if read.isdisjoint(dialect.command_topics):
            kept.append(device)
        else:
            draft.skip(
                "its command topic is also read, so a write would confirm itself", device.source
            )
    return kept


def _guarded(devices: list[DraftDevice]) -> list[DraftDevice]:
    """Whatever writes to the command topic of a lock, a door or a valve could open it."""
    topics = [set(plain_dialect(device.bind).command_topics) for device in devices]
    pairs = [*zip(devices, topics, strict=True)]
    unsafe = {topic for device, own in pairs if device.kind in _SAFETY_KINDS for topic in own}
    return [
        replace(device, guarded=True)
        if own & unsafe and device.kind not in _SAFETY_KINDS
        else device
        for device, own in pairs
    ]
