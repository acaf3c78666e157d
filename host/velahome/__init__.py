"""Starts the firmware, sends it console commands, and reads its answers.

For example:

    from velahome import Session, TargetOptions, choose

    with Session(choose(TargetOptions("native"))) as session:
        session.send("smarthome_nl turn on the kitchen light")
        print(session.state()["kitchen"]["light"]["power"])
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from velahome.console.guest import Audit
    from velahome.console.reply import Reply
    from velahome.errors import VelahomeError
    from velahome.records import (
        AuditEntry,
        Condition,
        Description,
        Device,
        Field,
        Floor,
        Item,
        Kind,
        Layout,
        Limits,
        Origin,
        Range,
        Refusal,
        Room,
        Step,
    )
    from velahome.session import Session
    from velahome.targets import TargetOptions, choose

__version__ = "0.2.0"

__all__ = [
    "Audit",
    "AuditEntry",
    "Condition",
    "Description",
    "Device",
    "Field",
    "Floor",
    "Item",
    "Kind",
    "Layout",
    "Limits",
    "Origin",
    "Range",
    "Refusal",
    "Reply",
    "Room",
    "Session",
    "Step",
    "TargetOptions",
    "VelahomeError",
    "choose",
]

# Each name is imported on first use, so that the command line starts quickly. These are the
# modules of the names that are not in `velahome.records`.
_MODULES = {
    "Audit": "velahome.console.guest",
    "Reply": "velahome.console.reply",
    "Session": "velahome.session",
    "TargetOptions": "velahome.targets",
    "VelahomeError": "velahome.errors",
    "choose": "velahome.targets",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES.get(name, "velahome.records")), name)
