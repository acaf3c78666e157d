"""Recording and verifying real bundles of 10,000 and 100,000 events."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from velahome.bench.measure import Cost, Figure, command_cost
from velahome.evidence.format import files, layout
from velahome.resources import DEMO
from velahome.values import compact

EVENTS_A_ROUND = 98  # what the ten steps of _round() leave


@dataclass(frozen=True)
class Sample:
    events: int
    run: Cost
    verify: Cost


def _round(number: int) -> Iterator[str]:
    """A question, a sentence, and calls that differ from round to round."""
    power = "living_room.light.power"
    for send, change in (
        ("ask turn on the living room light", "off -> on"),
        ("smarthome_nl turn off the living room light", "on -> off"),
    ):
        yield f"- send: {send}\n  expect: {{transition: {{{power}: {change}}}}}\n"
    for call in range(8 * number, 8 * number + 8):
        fields = {
            "room": "kitchen",
            "brightness": 1 + call % 97,
            "color_temp_k": 2000 + call % 4001,
        }
        yield f"- send: tool_call smart_light_control {compact(fields)}\n"
        yield f"  expect: {{state: {{kitchen.light.color_temp_k: {fields['color_temp_k']}}}}}\n"


def _sample(folder: Path, events: int) -> Sample:
    """Each figure of `verify` is the least of two runs."""
    scenario, out = folder / "long.yaml", folder / str(events)
    steps = (text for number in range(round(events / EVENTS_A_ROUND)) for text in _round(number))
    opening = "version: 1\nsteps:\n- send: policy rate 1000000\n"  # this model never pauses
    scenario.write_text(opening + "".join(steps), "utf-8")
    options = ["--target=native", f"--replay={DEMO / 'cassettes/scripted.yaml'}", f"--out={out}"]
    run = command_cost(["run", scenario, *options])
    costs = [command_cost(["verify", out]) for _ in range(2)]
    verify = Cost(min(cost.seconds for cost in costs), min(cost.megabytes for cost in costs))
    return Sample(sum(1 for _ in files.lines(out / "long" / layout.EVENTS)), run, verify)


def _growth(base: Sample, small: Sample, large: Sample, command: str) -> float:
    """The time of one more event in the large run, over that in the small one."""
    start: float = getattr(base, command).seconds
    slow, fast = (
        (getattr(sample, command).seconds - start) / (sample.events - base.events)
        for sample in (large, small)
    )
    return float(slow / fast)


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        base, small, large = (
            _sample(Path(folder), events) for events in (EVENTS_A_ROUND, 10_000, 100_000)
        )
    for command in ("run", "verify"):
        for sample in (small, large):
            cost: Cost = getattr(sample, command)
            yield Figure(f"{command}, {sample.events:,} events", cost.seconds, "s")
            yield Figure(f"{command}, {sample.events:,} events, peak memory", cost.megabytes, "MB")
        time = _growth(base, small, large, command)
        memory = getattr(large, command).megabytes / getattr(small, command).megabytes
        yield Figure(f"{command}, time an event, large over small", time, "×", at_most=1.5)
        yield Figure(f"{command}, memory, large over small", memory, "×", at_most=1.2)
