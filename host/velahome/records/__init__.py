"""The firmware's records as typed values. docs/console.md describes the JSON behind them.

Each `from_json` raises ValueError for an object of another shape, since a saved log is untrusted.
"""

from velahome.records.audit import AuditEntry
from velahome.records.description import Description, Field, Kind, Limits, Origin, Range
from velahome.records.items import Condition, Item, Step, steps_of
from velahome.records.layout import Device, Floor, Layout, Room
from velahome.records.members import Named, Value
from velahome.records.refusal import Refusal

__all__ = [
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
    "Named",
    "Origin",
    "Range",
    "Refusal",
    "Room",
    "Step",
    "Value",
    "steps_of",
]
