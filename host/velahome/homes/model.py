"""The released import path of `Home` and its parts. Import them from `velahome.homes` instead."""

from velahome.homes.loader import Device, Home, Room, Rule, load
from velahome.homes.names import LANGUAGES, Names

__all__ = ["LANGUAGES", "Device", "Home", "Names", "Room", "Rule", "load"]
