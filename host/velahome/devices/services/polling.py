"""What the three back ends share: each device is read at an interval, and after each write."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from velahome.devices.backend import Backend, Binding, Refused, Report, Reported, State, Value
from velahome.devices.services import fields
from velahome.errors import EnvironmentFailure, InputError
from velahome.redaction import redact
from velahome.values import Json

_log = logging.getLogger(__name__)

_DEFAULTS = {"interval": 60, "timeout": 5, "max_bytes": 64 << 10}
_SETTINGS: Json = {
    "interval": {
        "type": "number",
        "minimum": 0.1,
        "maximum": 86400,
        "description": "Give the seconds between two readings, from 0.1 to 86400.",
    },
    "timeout": {
        "type": "number",
        "minimum": 0.1,
        "maximum": 60,
        "description": "Give the seconds that one reading or write may take, from 0.1 to 60.",
    },
    "max_bytes": {
        "type": "integer",
        "minimum": 1,
        "maximum": 1 << 20,
        "description": "Give the size of the largest answer, at most 1048576.",
    },
}


def binding_schema(required: list[str], properties: Json) -> Json:
    """A back end's own keys, and those that all three have."""
    needed = ", ".join(f"`{key}`" for key in required)
    return {
        "type": "object",
        "description": f"Give {needed} and `fields`; see docs/services.md.",
        "required": [*required, "fields"],
        "additionalProperties": False,
        "properties": {**properties, "fields": fields.SCHEMA, **_SETTINGS},
    }


@dataclass(frozen=True)
class ServiceLimits:
    timeout: float  # seconds
    max_bytes: int

    def too_slow(self) -> EnvironmentFailure:
        return EnvironmentFailure(f"there was no whole answer within {self.timeout:g} s")

    def too_large(self) -> EnvironmentFailure:
        return EnvironmentFailure(f"the answer is larger than {self.max_bytes} bytes")


class Service(ABC):
    """What stands behind one device. The constructor only checks its input, raising InputError.

    The methods keep within the limits. They raise Refused if the service says no, and another
    EnvironmentFailure if it gives no answer.
    """

    writes: Json  # by the name of each field that can be set

    def __init__(self, options: Json, folder: Path, limits: ServiceLimits) -> None:
        self.folder = folder
        self.limits = limits
        self.closed = threading.Event()

    @abstractmethod
    def read(self) -> Any:
        """The answer, as JSON data."""

    @abstractmethod
    def write(self, name: str, value: Value) -> None:
        """Sets one of the fields in `writes`."""


class _Device:
    """Only its own thread reads it, so an older answer never replaces a newer one."""

    def __init__(self, binding: Binding, settings: Json, service: type[Service]) -> None:
        options = {**_DEFAULTS, **settings, **binding.options}
        limits = ServiceLimits(options["timeout"], int(options["max_bytes"]))
        self.path = binding.path
        self.was_read = threading.Event()
        self._service = service(options, binding.folder, limits)
        self._fields = fields.read_fields(options)
        if binding.fields and (unknown := self._fields.keys() - binding.fields.keys()):
            remedy = f"Its fields are: {', '.join(binding.fields)}."
            raise InputError(f"the device has no field {min(unknown)}", remedy)
        self._interval = options["interval"]
        self._due = threading.Event()
        self._failure = ""  # why the last reading failed

    def poll(self, report: Report) -> None:
        while not self._service.closed.is_set():
            report(self.path, self._read())
            self.was_read.set()
            self._due.wait(self._interval)
            self._due.clear()

    def write(self, asked: State) -> None:
        """Sends nothing unless every field can be sent."""
        if fixed := asked.keys() - self._service.writes.keys():
            raise Refused(f"the home file gives no way to set {min(fixed)}")
        spelt = {name: self._fields[name].spell(value) for name, value in asked.items()}
        try:
            for name, value in spelt.items():
                self._service.write(name, value)
        finally:
            self._due.set()

    def close(self) -> None:
        self._service.closed.set()
        self._due.set()

    def _read(self) -> Reported | None:
        try:
            answer = self._service.read()
            found = {name: field.find(answer) for name, field in self._fields.items()}
            if all(value is None for value in found.values()):
                raise EnvironmentFailure("the answer holds a value for none of its `fields`")
        except Exception as error:  # whatever it is, the last reading must not stay on show
            if str(error) != self._failure and not self._service.closed.is_set():
                _log.warning("%s", redact(f"{self.path} is unreachable: {error}"))
            self._failure = str(error)
            return None
        self._failure = ""
        return found


class Polling(Backend):
    service: ClassVar[type[Service]]
    settings_schema: ClassVar[Json] = {
        "description": "Give `interval`, `timeout` or `max_bytes`, or nothing.",
        "additionalProperties": False,
        "properties": _SETTINGS,
    }

    def __init__(self, settings: Json, bindings: Sequence[Binding], report: Report) -> None:
        super().__init__(settings, bindings, report)
        self._devices: dict[str, _Device] = {}
        for binding in bindings:
            try:
                self._devices[binding.path] = _Device(binding, settings, self.service)
            except InputError as error:
                raise InputError(f"{binding.path}: {error.cause}", error.remedy) from None

    def start(self) -> None:
        """Waits for each first reading. A service that is down does not stop the home."""
        for path, device in self._devices.items():
            name = f"velahome-poll-{path}"
            threading.Thread(target=device.poll, args=[self.report], name=name, daemon=True).start()
        for device in self._devices.values():
            device.was_read.wait()

    def write(self, binding: Binding, fields: State) -> None:
        self._devices[binding.path].write(fields)

    def close(self) -> None:
        for device in self._devices.values():
            device.close()
