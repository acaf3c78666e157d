"""Which devices a tab shows: those that match its filter, a page at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from velahome.homes import LANGUAGES
from velahome.records import Named
from velahome.web.home_info import HomeInfo
from velahome.web.language import Words
from velahome.web.picture import RoomView, Tile, count_devices

PAGE_SIZE = 64  # devices
_MOST_WORDS = 8


@dataclass(frozen=True)
class DeviceFilter:
    words: list[str]  # each must be part of a name, in any language
    floor: str
    only_on: bool
    page: int  # from 1

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> "DeviceFilter":
        words = query.get("search", "").casefold().split()[:_MOST_WORDS]
        page = query.get("page", "")[:6]
        return cls(
            words, query.get("floor", ""), "on" in query, int(page) if page.isdecimal() else 1
        )


@dataclass(frozen=True)
class Page:
    rooms: list[RoomView]
    number: int
    count: int  # of pages
    matches: int  # devices on all of the pages
    total: int  # devices in the home


def find(info: HomeInfo, rooms: list[RoomView], wanted: DeviceFilter) -> Page:
    found = []
    for view in rooms:
        if wanted.floor and view.room.floor != wanted.floor:
            continue
        tiles = [tile for tile in view.tiles if tile.on or not wanted.only_on]
        tiles = [tile for tile in tiles if _matches(info, wanted, view, tile)]
        if tiles or (not wanted.only_on and _matches(info, wanted, view, None)):
            found.append(replace(view, tiles=tiles))
    pages = _paginate(found)
    number = min(max(wanted.page, 1), len(pages))
    return Page(pages[number - 1], number, len(pages), count_devices(found), count_devices(rooms))


def _matches(info: HomeInfo, wanted: DeviceFilter, view: RoomView, tile: Tile | None) -> bool:
    """With no tile, whether the room itself or one of its own readings does."""
    if not wanted.words:
        return True
    places = [*_names(view.room), *(_names(view.floor) if view.floor else [])]
    places += [Words(language).name(info, view.room) for language in LANGUAGES]
    if tile:
        device = tile.device
        things = [*_names(device), *_names(device.kind), device.measures, device.detects]
    else:
        things = [name for reading in view.readings for name in _names(reading.field)]
    # Chinese puts no space between a room and a device.
    joined = [place + link + thing for place in places for thing in things for link in ("", "的")]
    text = "\n".join([*places, *things, *joined]).casefold()
    return all(word in text for word in wanted.words)


def _names(record: Named) -> list[str]:
    return [record.id, *(name for names in record.names.values() for name in names)]


def _paginate(rooms: list[RoomView]) -> list[list[RoomView]]:
    """A room stays on one page, unless it is larger than a page. There is always a first page."""
    pages: list[list[RoomView]] = [[]]
    for view in rooms:
        for start in range(0, len(view.tiles) or 1, PAGE_SIZE):
            part = replace(view, tiles=view.tiles[start : start + PAGE_SIZE])
            if count_devices([*pages[-1], part]) > PAGE_SIZE:
                pages.append([])
            pages[-1].append(part)
    return pages
