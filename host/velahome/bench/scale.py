"""What one device costs in a home of 512, beside its cost in the default home."""

import json
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from velahome.bench.measure import Figure
from velahome.errors import EnvironmentFailure
from velahome.firmware.compiler import build_with_main
from velahome.resources import FIRMWARE

ROUNDS = 5  # the quickest counts
MOST = 2.0  # times the cost in the default home


@dataclass(frozen=True)
class SampleRoom:
    english: str
    chinese: str

    @property
    def id(self) -> str:
        return self.english.replace(" ", "_")


@dataclass(frozen=True)
class Timing:
    line_ns: int
    idle_tick_ns: int
    idle_driver_calls: int


# The 64 rooms have names that start alike, as those of a real large home do. The first and the last
# are rooms of the default home too, so that the same lines can be measured in both.
FIRST, LAST = SampleRoom("living room", "客厅"), SampleRoom("kitchen", "厨房")
_PLACES = {"north": "北", "south": "南", "east": "东", "west": "西", "guest": "客用", "main": "主"}
_PLACES |= {"old": "旧", "garden": "花园"}
_USES = {"bedroom": "卧室", "bathroom": "浴室", "study": "书房", "hall": "门厅", "porch": "门廊"}
_USES |= {"pantry": "储藏室", "lounge": "休息室", "workshop": "工作间"}
_OTHERS = [SampleRoom(f"{a} {b}", _PLACES[a] + _USES[b]) for a in _PLACES for b in _USES]
ROOMS = [FIRST, *_OTHERS[:62], LAST]
FLOORS = 4

_DEVICES = (
    "light;;;light",
    "sensors;;;sensors",
    "ac;;;ac",
    "curtain;;;curtain",
    "charger;{en} charger;{zh}充电器;switch",
    "speaker;{en} speaker;{zh}音箱;media",
    "window;{en} window sensor;{zh}窗磁;detector;opening",
    "pump;;;pump",
)


def large_home() -> Iterator[str]:
    """The lines that define 64 rooms of 8 devices."""
    lines = ["begin", "kind pump;;水泵", "field power;;;role=power;;;off|on"]
    lines += [f"floor level_{number};;{number}楼" for number in range(1, FLOORS + 1)]
    for index, room in enumerate(ROOMS):
        floor = 1 + index * FLOORS // len(ROOMS)
        lines.append(f"room {room.id};{room.english};{room.chinese};level_{floor}")
        lines += [f"device {line}".format(en=room.english, zh=room.chinese) for line in _DEVICES]
    yield from (f"home_define {line}" for line in (*lines, "end"))


def rules() -> Iterator[str]:
    """Two rules for each room, which the measured lines do not set off."""
    for room in ROOMS:
        yield f"rule {room.id}.window.state=detected {room.id}.ac power=off"
        yield f"rule {room.id}.humidity>80 {room.id}.pump power=on"


def requests(room: SampleRoom) -> dict[str, list[str]]:
    """For each way to ask, lines that switch the room's light on and off again."""
    arguments = [json.dumps({"room": room.id, "power": power}) for power in ("on", "off")]
    return {
        "tool call": [f"tool_call smart_light_control {each}" for each in arguments],
        "English": [f"smarthome_nl turn {to} the {room.english} light" for to in ("on", "off")],
        "Chinese": [f"smarthome_nl {verb}{room.chinese}的灯" for verb in ("打开", "关闭")],
    }


def _time(program: Path, setup: Sequence[str], lines: Sequence[str]) -> Timing:
    script = "\n".join([*setup, "", *lines])
    printed = subprocess.run([program], input=script.encode(), capture_output=True, check=True)
    *answers, timing = map(json.loads, printed.stdout.splitlines())
    refusals = [answer for answer in answers if answer.get("ok") is False]
    changes = [answer for answer in answers if answer.get("changed") and "tool" in answer]
    if refusals or len(changes) != len(lines):  # a refusal would be quick, and prove nothing
        raise EnvironmentFailure(f"the firmware did not carry out {lines}: {refusals[:1]}")
    return Timing(**timing)


def _compare(program: Path, name: str, setup: Sequence[str], lines: Sequence[str]) -> Figure:
    rounds = [(_time(program, [], lines), _time(program, setup, lines)) for _ in range(ROUNDS)]
    small, large = (min(t.line_ns for t in column) / 1000 for column in zip(*rounds, strict=True))
    return Figure(f"{name}: {large:.1f} over {small:.1f} µs", large / small, "×", MOST)


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory(prefix="velahome-scale-") as folder:
        program = Path(folder, "scale")
        build_with_main(FIRMWARE, Path(__file__).with_name("c") / "scale.c", program)
        plain, automated = [*large_home()], [*large_home(), *rules()]
        for title, setup, room in (
            ("first room", plain, FIRST),
            ("last room", plain, LAST),
            ("with 128 rules", automated, LAST),
        ):
            for way, lines in requests(room).items():
                yield _compare(program, f"{way}, {title}", setup, lines)
        idle = _time(program, automated, requests(LAST)["tool call"])
        yield Figure("an idle tick, with 128 rules", idle.idle_tick_ns / 1000, "µs")
        yield Figure("calls to drivers in an idle minute", idle.idle_driver_calls, "", at_most=0)
