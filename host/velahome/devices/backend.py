"""The interface of a back end, which connects real devices. See docs/devices.md.

A back end only translates. The firmware applies the policy, and decides whether a write worked.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from velahome.devices.fields import Field
from velahome.errors import EnvironmentFailure
from velahome.values import Json

__all__ = ["Backend", "Binding", "Field", "Refused", "Report", "Reported", "State", "Value"]

ENTRY_POINTS = "velahome.backends"  # each names a Backend subclass

Value = str | int | float  # the value of one field, in the firmware's unit
State = Mapping[str, Value]  # values by field, such as {"power": "on", "brightness": 50}
Reported = Mapping[str, Value | None]  # like `State`, with None for a field that became unknown


class Refused(EnvironmentFailure):
    """Raise this if the device will not do what was asked. The caller is told the cause."""


@dataclass(frozen=True)
class Binding:
    """One device that the home file binds to the back end."""

    path: str  # the device, as "room.device"
    kind: str
    options: Any  # what the device's `bind` key gives under the back end's name
    fields: Mapping[str, Field] = field(default_factory=dict)  # its fields by id, with its ranges
    folder: Path = field(default_factory=Path)  # the home file's folder, for relative paths


# The type of `report(path, fields)`. Call it from any thread with the fields that the device has
# just reported, which need not be all of them. Pass None as `fields` when the device becomes
# unavailable, which clears them all. A field that was never reported is missing from the device's
# state, but can still be written.
Report = Callable[[str, Reported | None], None]


class Backend(ABC):
    """The base class of a back end. One instance serves all devices that are bound to it.

    The constructor must only check its input, and raise `InputError` if that is wrong. Read a
    credential from the environment, never from the home file, and register it with
    `velahome.redaction` before you use it.
    """

    settings_schema: ClassVar[Json]  # the JSON Schema of its entry under `backends`
    binding_schema: ClassVar[Json]  # the JSON Schema of `Binding.options`
    storage: Path | None = None  # the folder of `--storage`, which is set before `start`

    def __init__(self, settings: Json, bindings: Sequence[Binding], report: Report) -> None:
        self.settings = settings
        self.bindings = bindings
        self.report = report

    @abstractmethod
    def start(self) -> None:
        """Connects and reports the known state, or raises `EnvironmentFailure` with a remedy.

        If the connection is lost later, the back end must report its devices as unavailable, and
        reconnect by itself.
        """

    @abstractmethod
    def write(self, binding: Binding, fields: State) -> None:
        """Asks the device to set these fields, or raises `Refused` or `EnvironmentFailure`.

        It must not report the requested values: only the device's own answer is reported. Each
        device has its own thread for this method, so it may block, but it needs a timeout.
        """

    @abstractmethod
    def close(self) -> None:
        """Disconnects. It is also called after `start()` has failed."""
