"""Recording and verifying real bundles of 10,000 and 100,000 events."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from velahome.bench.measure import Cost, Figure, command_cost
from velahome.errors import InputError
from velahome.evidence.format import files, layout
from velahome.resources import DEMO
from velahome.values import Json, compact

EVENTS_A_ROUND = 107  # what the ten steps of _round() leave
_TURNS = 5  # of a comparison; the least time of each side counts
_ROOMS = (("living_room", "客厅"), ("bedroom", "卧室"), ("kitchen", "厨房"))


@dataclass(frozen=True)
class Sample:
    events: int
    run: Cost
    verify: Cost


def _round(chance: Random) -> Iterator[Json]:
    """Ten steps of every usual sort, in both languages, with other rooms and values each time."""
    room, chinese = chance.choice(_ROOMS)
    power, brightness = "living_room.light.power", f"{room}.light.brightness"
    yield _step("smarthome_nl turn off the living room light", state={power: "off"})
    yield _step("ask turn on the living room light", transition={power: "off -> on"})
    for sentence in (
        f"set the {room.replace('_', ' ')} light to {{}} percent",
        f"把{chinese}灯调到{{}}%",
    ):
        percent = chance.randint(1, 100)
        yield _step(f"smarthome_nl {sentence.format(percent)}", state={brightness: percent})
    for _ in range(2):
        kelvin = chance.randint(2000, 6000)
        call = {"room": room, "brightness": chance.randint(1, 100), "color_temp_k": kelvin}
        state = {f"{room}.light.color_temp_k": kelvin}
        yield _step(f"tool_call smart_light_control {compact(call)}", state=state)
    call = {"room": "bedroom", "target_temp_c": chance.randint(17, 30)}
    yield _step(f"tool_call smart_ac_control {compact(call)}", json={"ok": True})
    yield _step(f"tool_call smart_env_query {compact({'room': room})}", unchanged=True)
    yield _step(f"smarthome_nl {chinese}温度是多少", unchanged=True)
    call = {"room": f"room_{chance.randint(1, 999)}", "power": "on"}
    yield _step(f"tool_call smart_light_control {compact(call)}", json={"ok": False})


def _step(send: str, **expect: object) -> Json:
    return {"send": send, "expect": expect}


def _record(out: Path, events: int, checkout: Path | None = None) -> Cost:
    chance, scenario = Random(1), out.parent / "long.yaml"
    steps = [{"send": "policy rate 1000000"}]  # this model never pauses
    steps += [step for _ in range(round(events / EVENTS_A_ROUND)) for step in _round(chance)]
    text = "version: 1\nsteps:\n" + "".join(f"- {compact(step)}\n" for step in steps)
    scenario.write_text(text, "utf-8")
    options = ["--target=native", f"--replay={DEMO / 'cassettes/scripted.yaml'}", f"--out={out}"]
    return command_cost(["run", scenario, *options], checkout=checkout)


def _count(out: Path) -> int:
    return sum(1 for _ in files.lines(out / "long" / layout.EVENTS))


def _sample(out: Path, events: int) -> Sample:
    """The figures of `verify` are those of the quicker of two runs."""
    run = _record(out, events)
    costs = [command_cost(["verify", out]) for _ in range(2)]
    return Sample(_count(out), run, min(costs, key=lambda cost: cost.processor_seconds))


def _growth(base: Sample, small: Sample, large: Sample, command: str) -> float:
    """The time of one more event in the large run, over that in the small one."""
    start: float = getattr(base, command).processor_seconds
    slow, fast = (
        (getattr(sample, command).processor_seconds - start) / (sample.events - base.events)
        for sample in (large, small)
    )
    return float(slow / fast)


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        base, small, large = (
            _sample(Path(folder) / str(events), events)
            for events in (EVENTS_A_ROUND, 10_000, 100_000)
        )
    for command in ("run", "verify"):
        for sample in (small, large):
            cost: Cost = getattr(sample, command)
            yield Figure(f"{command}, {sample.events:,} events", cost.processor_seconds, "s")
            yield Figure(f"{command}, {sample.events:,} events, peak memory", cost.megabytes, "MB")
        time = _growth(base, small, large, command)
        memory = getattr(large, command).megabytes / getattr(small, command).megabytes
        yield Figure(f"{command}, time an event, large over small", time, "×", at_most=1.5)
        yield Figure(f"{command}, memory, large over small", memory, "×", at_most=1.2)


def compare(checkout: Path) -> Iterator[Figure]:
    """Each records the same scenario. The other may be older, so it verifies only its own.

    Times are by the clock, because `verify` uses a second core if there is one.
    """
    if not (checkout / "host/velahome").is_dir():
        raise InputError(
            f"{checkout} is not a checkout of velahome", "Name the folder that holds host/velahome."
        )
    with tempfile.TemporaryDirectory() as folder:
        theirs, ours = Path(folder) / "theirs", Path(folder) / "ours"
        _record(theirs, 10_000, checkout)
        _record(ours, 10_000)
        events = _count(theirs)
        jobs = ((theirs, checkout), (theirs, None), (ours, None))
        turns = [
            [command_cost(["verify", out], checkout=which) for out, which in jobs]
            for _ in range(_TURNS)
        ]
    other, *own = (min(cost.seconds for cost in costs) for costs in zip(*turns, strict=True))
    yield Figure(f"the other checkout, on its {events:,} events", other, "s")
    for folder, seconds in zip(("the same folder", "its own folder"), own, strict=True):
        yield Figure(f"this velahome, on {folder}", seconds, "s")
        yield Figure(f"speed-up on {folder}", other / seconds, "×", at_least=5)
