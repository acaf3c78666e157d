"""A home file's `location`, as the firmware takes it: a POSIX rule in place of the zone's name."""

import zoneinfo
from importlib.resources import files
from pathlib import Path

from velahome.documents import Document

KEYS = ("location",)


def columns(document: Document) -> list[str]:
    """The zone's rule, then the latitude and the longitude if they are given."""
    given = document.data["location"]
    degrees = [f"{given[key]:.3f}" for key in ("latitude", "longitude") if key in given]
    names = {name.lower(): name for name in zoneinfo.available_timezones()}
    if (name := names.get(given["timezone"].lower())) is None:
        raise document.error(
            (*KEYS, "timezone"),
            f"there is no time zone {given['timezone']!r}",
            "Give its IANA name, such as Asia/Shanghai or America/New_York.",
        )
    return [posix_rule(name), *degrees]


def posix_rule(name: str) -> str:
    """The rule that a zone follows from now on, which is the last line of its file (RFC 8536)."""
    return _zone_file(name).splitlines()[-1].decode("ascii")


def _zone_file(name: str) -> bytes:
    """The file that `zoneinfo` would read: the system's, or else that of the package tzdata."""
    for folder in zoneinfo.TZPATH:
        if (path := Path(folder, name)).is_file():
            return path.read_bytes()
    return files("tzdata").joinpath(f"zoneinfo/{name}").read_bytes()
