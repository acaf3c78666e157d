"""What a way of reaching real devices provides. It translates; the firmware decides and judges."""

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

# Fields under the firmware's names and in its units: {"power": "on", "brightness": 50}.
Value = str | int | float
State = Mapping[str, Value]
Reported = Mapping[str, Value | None]  # None for a field that is no longer known


class Refused(EnvironmentFailure):
    """The device will not do what was asked. Whoever asked is told the cause."""


@dataclass(frozen=True)
class Binding:
    path: str  # "room.device"
    kind: str
    options: Any  # what the home file gives under the back end's name, for this device
    fields: Mapping[str, Field] = field(default_factory=dict)  # its own, by id, with its own ranges
    folder: Path = field(default_factory=Path)  # the home file's, from which paths start


# Called from any thread with a path, and the fields that the device itself has just reported, which
# may be only some of them; or with None when it has become unavailable, which forgets them all.
# A field that was never reported is left out of the device's state, and can still be written.
Report = Callable[[str, Reported | None], None]


class Backend(ABC):
    """One serves all the devices that a home file binds to it.

    The constructor only checks its input, raising InputError. A credential comes from the
    environment, never from the home file, and is given to `redaction` before it is used.
    """

    settings_schema: ClassVar[Json]  # JSON Schema of its entry under the file's `backends`
    binding_schema: ClassVar[Json]  # and of a device's `options`
    storage: Path | None = None  # the folder of `--storage`, which is set before `start`

    def __init__(self, settings: Json, bindings: Sequence[Binding], report: Report) -> None:
        self.settings = settings
        self.bindings = bindings
        self.report = report

    @abstractmethod
    def start(self) -> None:
        """Connects and reports what is known, or raises EnvironmentFailure with a remedy.

        If the connection drops later, it reports its devices unavailable, and reconnects by itself.
        """

    @abstractmethod
    def write(self, binding: Binding, fields: State) -> None:
        """Asks for those fields, or raises Refused or another EnvironmentFailure.

        It never reports what it asked for. Each device has a thread of its own for this, so it may
        block, with a time-out.
        """

    @abstractmethod
    def close(self) -> None:
        """Also after a failed start."""
