"""A home file's `location`, as the firmware takes it: a POSIX rule in place of the zone's name."""

import difflib
import zoneinfo
from importlib.resources import files
from pathlib import Path

from velahome.documents import Document

KEYS = ("location",)

_SIMILAR = 0.82  # accepts a typing mistake, but not a different city


def columns(document: Document) -> list[str]:
    """The zone's rule, then the latitude and the longitude if they are given."""
    given = document.data["location"]
    degrees = [f"{given[key]:.3f}" for key in ("latitude", "longitude") if key in given]
    return [posix_rule(_zone_name(document)), *degrees]


def zone(document: Document) -> zoneinfo.ZoneInfo | None:
    """The home's time zone, if its file gives one."""
    return zoneinfo.ZoneInfo(_zone_name(document)) if "location" in document.data else None


def _zone_name(document: Document) -> str:
    given = document.data["location"]["timezone"]
    names = {name.lower(): name for name in sorted(zoneinfo.available_timezones())}
    if given.lower() in names:
        return names[given.lower()]
    remedy = "Give its IANA name, such as Asia/Shanghai or America/New_York."
    by_city = {_city(name): name for name in names.values() if _is_place(name)}
    if near := difflib.get_close_matches(_city(given), by_city, 1, _SIMILAR):
        remedy = f"Did you mean {by_city[near[0]]!r}? {remedy}"
    raise document.error((*KEYS, "timezone"), f"there is no time zone {given!r}", remedy)


def _is_place(name: str) -> bool:
    """Etc/GMT+8 is eight hours behind UTC, so it must not be suggested for GMT+8."""
    return "/" in name and not name.startswith("Etc/")


def _city(name: str) -> str:
    return name.rpartition("/")[2].lower()


def posix_rule(name: str) -> str:
    """The rule that a zone follows from now on, which is the last line of its file (RFC 8536)."""
    return _zone_file(name).splitlines()[-1].decode("ascii")


def _zone_file(name: str) -> bytes:
    """The file that `zoneinfo` would read: the system's, or else that of the package tzdata."""
    for folder in zoneinfo.TZPATH:
        if (path := Path(folder, name)).is_file():
            return path.read_bytes()
    return files("tzdata").joinpath(f"zoneinfo/{name}").read_bytes()
