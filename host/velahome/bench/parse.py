"""The time of one parse: beside hassil's, and as a sentence grows. Both are processor time."""

import json
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from velahome import homes, targets
from velahome.bench.intents import peer, peer_home
from velahome.bench.intents.cases import Case
from velahome.bench.intents.groups import Group
from velahome.bench.measure import Figure
from velahome.errors import EnvironmentFailure
from velahome.firmware.compiler import build_with_main
from velahome.resources import FIRMWARE

ROUNDS = 3  # the quickest counts, so hassil's first, which fills its caches, does not
LENGTHS = (32, 64, 128, 254)  # bytes

# An opening, and what is repeated after it. Most are chosen to make the parser work hard.
SHAPES = {
    "a polite request": ("kitchen light on", " please"),
    "a polite request in Chinese": ("打开厨房灯", "吧"),
    "clauses": ("", "brighten the living room lights and then "),
    "near misses of known words": ("", "temperxxxxxx "),
    "short unknown words": ("", "stxyz "),
    "one endless word": ("", "s"),
    "number words": ("", "seventy seven "),
    "digits": ("", "9"),
    "one-letter fillers": ("", "a "),
    "unknown Chinese": ("", "鑫"),
    "traditional and full-width": ("", "調節廳燈２"),
}


class Parser(tempfile.TemporaryDirectory[str]):
    """vh_plan_parse, compiled as the native firmware is."""

    def build(self) -> None:
        main = Path(__file__).with_name("c") / "parse.c"
        build_with_main(FIRMWARE, main, Path(self.name, "parse"))

    def nanoseconds(
        self, sentences: Sequence[str], setup: Sequence[str] = (), rooms: Sequence[str] = ()
    ) -> float:
        """For the average sentence.

        `setup` has the console lines that define the home. `rooms` has the id of the speaker's room
        for each sentence, or an empty text.
        """
        placed = (f"{room};{text}" for room, text in zip_longest(rooms, sentences, fillvalue=""))
        script = "\n".join([*setup, "", *placed]).encode()
        printed = subprocess.check_output([Path(self.name, "parse")], input=script)
        *answers, time_taken = printed.decode().splitlines()
        if refusals := [line for line in answers if json.loads(line).get("ok") is False]:
            raise EnvironmentFailure(f"the parser did not take the home: {refusals[0]}")
        return int(time_taken) / len(sentences)


def _hassil_nanoseconds(
    hassil: peer.Hassil | peer_home.HassilInHome, cases: Sequence[Case]
) -> float:
    start = time.process_time_ns()
    for case in cases:
        hassil.recognize(case)
    return (time.process_time_ns() - start) / len(cases)


def _time_both(parser: Parser, group: Group) -> Iterator[tuple[str, float, float]]:
    """For each language, the nanoseconds that velahome and hassil take over all its sentences."""
    with group.booted(targets.choose(targets.TargetOptions("native"))) as session:
        hassil = peer_home.for_group(group, session)
    setup = homes.lines(group.home) if group.home else []
    for lang in {case.lang for case in group.cases}:
        cases = [case for case in group.cases if case.lang == lang]
        texts = [case.text for case in cases]
        rooms = [(case.home_labels and case.home_labels.here) or "" for case in cases]
        rounds = [
            (parser.nanoseconds(texts, setup, rooms), _hassil_nanoseconds(hassil, cases))
            for _ in range(ROUNDS)
        ]
        ours, theirs = (min(column) * len(cases) for column in zip(*rounds, strict=True))
        yield lang, ours, theirs


def in_homes(parser: Parser, groups: Sequence[Group]) -> Iterator[Figure]:
    """Both parsers, with each sentence in its own home."""
    our_sums: dict[str, float] = defaultdict(float)
    their_sums: dict[str, float] = defaultdict(float)
    for group in groups:
        for lang, ours, theirs in _time_both(parser, group):
            our_sums[lang] += ours
            their_sums[lang] += theirs
    counts = Counter(case.lang for group in groups for case in group.cases)
    for lang, count in sorted(counts.items()):
        ours, theirs = our_sums[lang] / count / 1000, their_sums[lang] / count / 1000
        yield Figure(f"{lang}, a parse, velahome", ours, "µs")
        yield Figure(f"{lang}, a parse, {peer.NAME}", theirs, "µs")
        yield Figure(f"{lang}, ratio over {count:,} sentences", theirs / ours, "×", None, 200)


def beside_hassil(parser: Parser, cases: Sequence[Case]) -> Iterator[Figure]:
    """Both parsers in the built-in home."""
    return in_homes(parser, [Group(None, list(cases))])


def _per_byte(parser: Parser, opening: str, part: str, length: int) -> float:
    text = (opening + part * length).encode()[:length].decode(errors="ignore")
    return min(parser.nanoseconds([text]) for _ in range(ROUNDS)) / len(text.encode())


def growth(parser: Parser) -> dict[str, list[float]]:
    """Nanoseconds a byte, for each shape at each length."""
    return {
        name: [_per_byte(parser, *shape, length) for length in LENGTHS]
        for name, shape in SHAPES.items()
    }


def table(costs: dict[str, list[float]]) -> Iterator[str]:
    yield f"{'ns a byte, at a length of':30}" + "".join(f"{length:>7}" for length in LENGTHS)
    for name, row in costs.items():
        yield f"{name:30}" + "".join(f"{cost:>7.1f}" for cost in row)


def linearity(costs: dict[str, list[float]]) -> Iterator[Figure]:
    """Were the work quadratic, a byte of the longest would cost four times one of the second."""
    worst = max(row[-1] / row[1] for row in costs.values())
    slowest = max(row[-1] for row in costs.values()) * LENGTHS[-1] / 1000
    yield Figure(f"slowest shape at {LENGTHS[-1]} bytes", slowest, "µs")
    yield Figure(f"cost a byte at {LENGTHS[-1]} over {LENGTHS[1]}, worst shape", worst, "×", 1.5)
