"""The home and its history as MCP resources. Each is bounded, however large the home is."""

import re
from urllib.parse import parse_qsl, urlencode

from mcp import MCPError, types

from velahome.homes import LANGUAGES
from velahome.records import Device, Floor, Room
from velahome.serve.shared_session import SharedSession
from velahome.values import Json
from velahome.web.home_info import HomeInfo
from velahome.web.language import Words

MIME_TYPE = "application/json"

_HOME = "velahome://home"
_DEVICES = "velahome://devices"
_HISTORY = "velahome://history"
_HISTORY_ENTRIES = 50
_PAGE_DEVICES = 50

RESOURCES = [
    types.Resource(uri=uri, name=name, title=title, description=description, mime_type=MIME_TYPE)
    for uri, name, title, description in [
        (_HOME, "home", "Floors and rooms", "Each room has the URI of its devices."),
        (_DEVICES, "devices", "Devices and their state", "`next` is the URI of the next page."),
        (_HISTORY, "history", "History", "What has happened in the home lately, and why."),
    ]
]
TEMPLATES = [
    types.ResourceTemplate(
        uri_template=_DEVICES + "{?room,from}",
        name="devices_of_room",
        title="Devices of a room",
        description="One page of devices with their state. `next` is the URI of the next page.",
        mime_type=MIME_TYPE,
    )
]


def read(shared: SharedSession, uri: str) -> Json:
    """Raises MCPError if there is no such resource."""
    base, _, query = uri.partition("?")
    filters = dict(parse_qsl(query))
    if uri == _HOME:
        return _home(shared.home_info())
    if uri == _HISTORY:
        return _history(shared)
    if base == _DEVICES and filters.keys() <= {"room", "from"}:
        return _devices(shared, filters)
    cause = f"Unknown resource {uri[:100]!r}. Use resources/list."
    raise MCPError(types.INVALID_PARAMS, cause)


def _home(info: HomeInfo) -> Json:
    rooms = [
        {
            **_named(info, room),
            "floor": room.floor,
            "devices": len(room.devices),
            "uri": f"{_DEVICES}?room={room.id}",
        }
        for room in info.layout.rooms.values()
    ]
    floors = [_named(info, floor) for floor in info.layout.floors.values()]
    return {"floors": floors, "rooms": rooms}


def _devices(shared: SharedSession, filters: dict[str, str]) -> Json:
    info, room, first = shared.home_info(), filters.get("room"), filters.get("from", "0")
    if room is not None and room not in info.layout.rooms:
        raise MCPError(types.INVALID_PARAMS, f"Unknown room. {_HOME} has the rooms' ids.")
    if not re.fullmatch(r"[0-9]{1,6}", first):
        raise MCPError(types.INVALID_PARAMS, "`from` must be a number. Follow `next`.")
    devices = [device for device in info.layout.devices if room in (None, device.room)]
    start, end = int(first), int(first) + _PAGE_DEVICES
    with shared.reading() as guest:
        rooms = guest.state()
    listed = [_device(info, device, rooms) for device in devices[start:end]]
    page = {"total": len(devices), "devices": listed}
    if end < len(devices):
        page["next"] = f"{_DEVICES}?{urlencode({**filters, 'from': end})}"
    return page


def _device(info: HomeInfo, device: Device, rooms: dict[str, Json]) -> Json:
    return {
        **_named(info, device),
        "room": device.room,
        "kind": device.kind.id,
        "tool": device.kind.tool or None,
        "guarded": device.guarded,
        "state": device.values(rooms),
    }


def _named(info: HomeInfo, record: Floor | Room | Device) -> Json:
    names = {language: Words(language).name(info, record) for language in LANGUAGES}
    return {"id": record.id, "names": names}


def _history(shared: SharedSession) -> Json:
    """Without storage there is only the firmware's audit of this boot."""
    if shared.history:
        return {"entries": shared.history.query(limit=_HISTORY_ENTRIES)}
    with shared.reading() as guest:
        return {"entries": guest.audit().entries[-_HISTORY_ENTRIES:]}
