"""One entity's discovery options, which come from the broker and may be of any type."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from velahome.devices.importing import DraftDevice, DraftRoom, Rank
from velahome.devices.importing.draft import NO_ROOM
from velahome.devices.mqtt.dialect import number
from velahome.devices.mqtt.discovery import templates
from velahome.devices.mqtt.discovery.abbreviations import expanded, with_base
from velahome.devices.mqtt.payloads import as_list, as_text
from velahome.values import Json

_RANKS = {"config": Rank.SETTING, "diagnostic": Rank.DIAGNOSTIC}


class Unsupported(Exception):
    """The entity cannot be imported. The text completes "left out, since ..."."""


@dataclass(frozen=True)
class Entity:
    """Each method raises Unsupported for an option that it cannot use."""

    component: str  # such as "light"
    object_id: str  # from its topic
    options: Json  # under their full names

    @property
    def source(self) -> str:
        return f"{self.component}.{as_text(self.options.get('unique_id') or self.object_id)}"

    @property
    def owner(self) -> "Entity":
        """The options of the device to which it belongs."""
        return Entity("device", self.object_id, expanded(self.options.get("device")))

    def text(self, name: str, default: str = "") -> str:
        value = self.options.get(name)
        if isinstance(value, dict | list):
            raise Unsupported(f"its {name} is not text")
        return default if value is None else as_text(value)

    def number(self, name: str, default: float) -> float:
        try:
            value = number(float(self.text(name, str(default))))
        except ValueError:
            value = None
        if value is None:
            raise Unsupported(f"its {name} is not a number")
        return int(value) if value.is_integer() else value

    def flag(self, name: str, default: bool = False) -> bool:
        return self.text(name, str(default)).lower() in ("true", "1")

    def words(self, name: str, default: Sequence[str] = ()) -> list[str]:
        return [as_text(word) for word in as_list(self.options.get(name) or [*default])]

    def topic(self, name: str) -> str:
        return with_base(self.text(name), self.text("~"))

    def reading(self, topic: str, template: str, *, may_scale: bool = False) -> Json:
        """The options with which a field is read. The arguments name discovery options."""
        if not self.topic(topic):
            return {}
        options = templates.reading_options(self.text(template) or "{{ value }}")
        if options is None or ("scale" in options and not may_scale):
            raise _untranslated(template)
        return {"state": self.topic(topic), **options}

    def writing(self, topic: str, template: str, variables: tuple[str, ...] = ("value",)) -> Json:
        """The options with which a field is written."""
        if not self.topic(topic):
            return {}
        text = templates.command_template(self.text(template) or "{{ value }}", variables)
        if text is None:
            raise _untranslated(template)
        return {"command": self.topic(topic)} | ({} if text == "{value}" else {"template": text})

    def field(self, prefix: str, template: str = "value") -> Json:
        """For the usual four options, such as `brightness_state_topic`. Empty without topics."""
        reading = self.reading(f"{prefix}state_topic", f"{prefix}{template}_template")
        return reading | self.writing(f"{prefix}command_topic", f"{prefix}command_template")

    def device(self, kind: str, fields: Json, rank: Rank = Rank.MAIN, **more: Any) -> DraftDevice:
        """`fields` are the options of each field. One that has no topic is marked as lacking."""
        bound = {name: own for name, own in fields.items() if "state" in own or "command" in own}
        if not bound:
            raise Unsupported("it has no state topic and no command topic")
        area = self.owner.text("suggested_area").strip()
        return DraftDevice(
            source=self.source,
            kind=kind,
            names=self._names(),
            bind=self._availability() | bound,
            room=DraftRoom((area,)) if area else NO_ROOM,
            hint=self.object_id,
            lacks=[name for name in fields if name not in bound],
            clues=[self.object_id, self.text("device_class"), self.owner.text("model")],
            rank=_RANKS.get(self.text("entity_category"), rank),
            **more,
        )

    def _names(self) -> list[str]:
        owner, own = self.owner.text("name"), self.text("name")
        if "name" not in self.options and self.component.endswith("sensor"):
            own = self.text("device_class").replace("_", " ")
        name = own if own.lower().startswith(owner.lower()) else f"{owner} {own}".strip()
        return [name] if name else []

    def _availability(self) -> Json:
        if self.topic("availability_topic"):
            found = [self._availability_entry("availability_topic", "availability_template")]
        else:
            listed = as_list(self.options.get("availability") or [])
            base = {"~": self.text("~")}
            entries = [Entity("availability", "", base | expanded(each)) for each in listed]
            found = [each._availability_entry("topic", "value_template") for each in entries]
        if len(found) > 1 and self.text("availability_mode") == "any":
            return {}  # a binding cannot say that one topic is enough
        return {"availability": found[0] if len(found) == 1 else found} if found else {}

    def _availability_entry(self, topic: str, template: str) -> str | Json:
        entry = self.reading(topic, template)
        entry.pop("state", None)
        for word, option in ("online", "payload_available"), ("offline", "payload_not_available"):
            if self.text(option, word).lower() != word:
                entry[word] = self.text(option)
        return {"topic": self.topic(topic), **entry} if entry else self.topic(topic)


def choices(payloads: dict[str, str], states: dict[str, str] | None = None) -> Json:
    """The options that spell a field's choices."""
    return {"payloads": payloads} | ({"states": states} if states and states != payloads else {})


def on_and_off(entity: Entity) -> dict[str, str]:
    return {"on": entity.text("payload_on", "ON"), "off": entity.text("payload_off", "OFF")}


def percent_scale(low: float, high: float) -> Json:
    """The option for a percentage that the device counts from `low` to `high`."""
    return {} if (low, high) == (0, 100) else {"scale": {"field": [0, 100], "device": [low, high]}}


def _untranslated(option: str) -> Unsupported:
    return Unsupported(f"its {option} is not of a form that can be translated")
