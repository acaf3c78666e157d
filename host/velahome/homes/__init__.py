"""Home files: loaded, and sent to the firmware as console lines. See docs/homes.md."""

from velahome.homes.definition import DEFAULT, define, is_default, lines
from velahome.homes.kinds import Field, Kind
from velahome.homes.loader import Device, Floor, Home, Room, load
from velahome.homes.names import LANGUAGES, Names

__all__ = [
    "DEFAULT",
    "LANGUAGES",
    "Device",
    "Field",
    "Floor",
    "Home",
    "Kind",
    "Names",
    "Room",
    "define",
    "is_default",
    "lines",
    "load",
]
