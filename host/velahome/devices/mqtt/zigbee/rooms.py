"""Zigbee2MQTT has no rooms, but people put them in names: "Kitchen/Ceiling", "kitchen_light"."""

import re
from dataclasses import replace

from velahome.devices.importing import DraftFloor, DraftRoom
from velahome.devices.importing.draft import NO_ROOM

_ROOMS = [
    DraftRoom(names)
    for names in (
        ("Living room", "客厅", "Livingroom", "Lounge"),
        ("Dining room", "餐厅"),
        ("Master bedroom", "主卧", "主卧室"),
        ("Second bedroom", "次卧", "次卧室"),
        ("Guest room", "客房", "Guest bedroom"),
        ("Kids room", "儿童房", "Nursery"),
        ("Bedroom", "卧室"),
        ("Kitchen", "厨房"),
        ("Bathroom", "浴室", "卫生间"),
        ("Toilet", "厕所"),
        ("Study", "书房"),
        ("Office", "办公室"),
        ("Hallway", "走廊", "Hall", "Corridor"),
        ("Entrance", "玄关"),
        ("Stairs", "楼梯"),
        ("Laundry room", "洗衣房", "Laundry"),
        ("Balcony", "阳台"),
        ("Garage", "车库"),
        ("Garden", "花园"),
        ("Porch", "门廊"),
        ("Basement", "地下室"),
        ("Attic", "阁楼"),
    )
]
_BY_NAME = {name.lower(): room for room in _ROOMS for name in room.names}
_ROOM_NAME = re.compile(
    rf"(?<![a-z])({'|'.join(sorted(_BY_NAME, key=len, reverse=True))})(?![a-z])的?",
    re.IGNORECASE | re.ASCII,
)
# The start of a name such as "lights/desk" is a group of devices.
_GROUP = re.compile(r"(light|lamp|switch|plug|sensor|blind|lock|thermostat)(e?s)?", re.IGNORECASE)


def split_room(friendly_name: str) -> tuple[DraftRoom, str]:
    """The room that the name says, and the rest of the name, which may be empty."""
    *places, name = (_spaced(part) for part in friendly_name.split("/"))
    places = [place for place in places if place and not _GROUP.fullmatch(place)]
    if places:
        room = _BY_NAME.get(places[-1].lower(), DraftRoom((places[-1],), "room"))
        return replace(
            room, floor=DraftFloor((places[-2],), "floor") if places[:-1] else None
        ), name
    if found := _ROOM_NAME.search(name):
        return _BY_NAME[found[1].lower()], _spaced(name.replace(found[0], " ", 1))
    return NO_ROOM, name


def _spaced(text: str) -> str:
    return " ".join(re.split(r"[\s_-]+", text)).strip()
