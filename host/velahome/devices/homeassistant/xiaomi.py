"""Usable names for the entities of Xiaomi Home, which makes one for each property of a device.

It calls an entity "<device> <service> <property>", with a `*` before a service that only the maker
uses. An entity id has the maker, the region, a serial number and the model before the property.
"""

import re

from velahome.devices.homeassistant.inventory import ListedEntity

_ENTITY_ID = re.compile(
    r"""\w+\.[a-z0-9]+_[a-z0-9]{2}_  # the domain, maker and region
    \w*?[a-z0-9]*\d[a-z0-9]{4,}_     # the serial number
    [a-z0-9]+_                       # the model
    (?P<property>\w+)_[pea]_\d+_\d+  # a property, event or action, and its number
    """,
    re.VERBOSE,
)


def is_xiaomi(found: ListedEntity) -> bool:
    return found.entry.get("platform") == "xiaomi_home"


def is_proprietary(found: ListedEntity) -> bool:
    return is_xiaomi(found) and _own_name(found).startswith("*")


def names(found: ListedEntity, is_the_device: bool) -> list[str]:
    """The shortest first. The longer one tells two apart that end in the same word."""
    words = _own_name(found).lstrip("* ").split()
    if is_the_device or not words:
        return [found.device_name]
    is_chinese = not words[-1].isascii()
    endings = [words[-1:], words] if is_chinese else [words]
    return [" ".join([found.device_name, *ending]) for ending in endings]


def hint(found: ListedEntity, kind: str) -> str:
    """The property's name in English, or else the kind."""
    parts = _ENTITY_ID.fullmatch(found.entity.id)
    return parts["property"] if parts else kind


def _own_name(found: ListedEntity) -> str:
    return str(found.entry.get("original_name") or "").strip()
