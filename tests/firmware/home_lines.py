"""Homes of any size, as the lines of `home_define`."""

ROOM = [
    "device light;;;light",
    "device lamp;reading lamp;台灯;light power=on",
    "device ac;;;ac",
    "device sensors;;;sensors",
    "device curtain;;;curtain",
    "device kettle;kettle;水壶;switch",
    "device lock;;;lock",
    "device speaker;;;media",
]


def large_home(device_count):
    """Rooms r0, r1 and so on, of eight devices each. The even ones are downstairs."""
    lines = ["floor down;downstairs;楼下", "floor up;upstairs;楼上"]
    for index in range(device_count):
        room, place = divmod(index, len(ROOM))
        if place == 0:
            lines.append(f"room r{room};room {room};房间{room};{'up' if room % 2 else 'down'}")
        lines.append(ROOM[place])
    return "\n".join(lines)


def home_of_many_kinds(kind_count):
    """One room, with a device of each of the kinds k0, k1 and so on, which have eight fields."""
    lines = []
    for kind in range(kind_count):
        lines.append(f"kind k{kind}")
        lines += [f"field a_setting_with_number_{field};;;min=0 max=1000000" for field in range(8)]
    lines.append("room shed")
    lines += [f"device k{kind};;;k{kind}" for kind in range(kind_count)]
    return "\n".join(lines)


def define(session, lines):
    for line in ["begin", *lines.splitlines(), "end"]:
        answer = session.send(f"home_define {line}").json[0]
        assert answer["ok"], (line, answer)
