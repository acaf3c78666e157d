"""What the broker's messages say about one device, and which of them may confirm a write."""

from velahome.devices.backend import Report, State, Value
from velahome.devices.device_proxy import as_asked
from velahome.devices.mqtt.dialect import Dialect, Message


class MqttDevice:
    """Each method returns what is then to be published. The caller holds a lock."""

    def __init__(self, path: str, dialect: Dialect, report: Report) -> None:
        self.dialect = dialect
        self.unheard = set(dialect.state_topics)
        self._path, self._report = path, report
        self._offline: set[str] = set()  # the topics that say so
        self._held: dict[str, Value | None] = {}  # reported while it counted as offline
        self._old: dict[str, Value | None] = {}  # from retained messages, of any age
        self._asked: dict[str, Value] = {}  # and not reported by the device itself since

    def connect(self) -> list[Message]:
        self._offline.clear()
        has_no_sign = not self.dialect.inquiries and not self.dialect.availability_topics
        if has_no_sign or self.dialect.may_be_silent:
            self._report(self._path, {})  # it may say nothing until it is written to
        return list(self.dialect.inquiries)

    def lose(self) -> None:
        self._held.clear()
        self._old.clear()
        self._report(self._path, None)

    def receive(self, topic: str, payload: str, retained: bool) -> list[Message]:
        if topic in self.dialect.state_topics:
            self._hear_state(topic, payload, retained)
        if topic in self.dialect.availability_topics:
            return self._hear_availability(topic, payload)
        return []

    def write(self, fields: State) -> list[Message]:
        commands = self.dialect.commands(fields)
        self._asked |= fields
        if doubted := [
            name for name, value in self._old.items() if self._would_confirm(name, value)
        ]:
            self._report(self._path, dict.fromkeys(doubted))
        return commands

    def _would_confirm(self, name: str, value: Value | None) -> bool:
        asked = self._asked.get(name)
        return value is not None and as_asked(name, asked, value) == asked

    def _hear_state(self, topic: str, payload: str, retained: bool) -> None:
        fields = dict(self.dialect.read(topic, payload))
        if not fields:
            return
        self.unheard.discard(topic)
        for name, value in fields.items():
            if retained:
                fields[name] = self._old[name] = None if self._would_confirm(name, value) else value
            else:
                self._old.pop(name, None)
                self._asked.pop(name, None)
        if self._offline:
            self._held |= fields
        else:
            self._report(self._path, fields)

    def _hear_availability(self, topic: str, payload: str) -> list[Message]:
        is_online = self.dialect.is_online(topic, payload)
        if is_online is False:
            self._offline.add(topic)
            self.unheard.clear()
            self.lose()
        elif is_online:
            self._offline.discard(topic)
            if not self._offline:
                # The first topic is the device's own. A bridge that is up says nothing of it.
                is_own = topic == self.dialect.availability_topics[0]
                if self._held or is_own or self.dialect.may_be_silent:
                    self._report(self._path, self._held)
                self._held = {}
                return list(self.dialect.inquiries)
        return []
