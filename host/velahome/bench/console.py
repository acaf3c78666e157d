"""The console driver beside bare pexpect, the whole demo, and `exec` at two sizes."""

import tempfile
from collections.abc import Iterator
from statistics import median

import pexpect

from velahome import targets
from velahome.bench.measure import Figure, command_cost, seconds
from velahome.console.stream import PROMPT
from velahome.session import Session
from velahome.targets.qemu import Qemu

LINE = 'tool_call smart_env_query {"room":"bedroom"}'


def round_trip(rounds: int = 500) -> Iterator[Figure]:
    target = Qemu(targets.TargetOptions("qemu"))
    program, *arguments = target.machine()
    with Session(target) as session, pexpect.spawn(program, arguments) as bare:
        bare.delaybeforesend = None
        bare.expect_exact(PROMPT)

        def bare_trip() -> None:
            bare.sendline(LINE)
            bare.expect_exact(PROMPT)

        pairs = [(seconds(lambda: session.send(LINE)), seconds(bare_trip)) for _ in range(rounds)]
    ours, theirs = (median(column) * 1000 for column in zip(*pairs, strict=True))
    yield Figure("round trip on qemu, velahome", ours, "ms")
    yield Figure("round trip on qemu, bare pexpect", theirs, "ms")
    yield Figure("round trip, ratio", ours / theirs, "×", at_most=1.2)


def demo() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as out:
        runs = [command_cost(["demo", "--target", "qemu", "--out", out]) for _ in range(5)]
    yield Figure("demo on qemu with verification", median(r.seconds for r in runs), "s", at_most=2)


def long_exec() -> Iterator[Figure]:
    command = ["exec", "--target", "native", "--json"]
    empty, small, large = (
        command_cost(command, f"{LINE}\n".encode() * count) for count in (0, 3_000, 30_000)
    )
    growth = (large.seconds - empty.seconds) / (small.seconds - empty.seconds) / 10
    yield Figure("exec, 30,000 lines", large.seconds, "s")
    yield Figure("exec, peak memory", large.megabytes, "MB")
    yield Figure("exec, time a line at 30,000 over 3,000", growth, "×", at_most=1.5)
    yield Figure("exec, memory at 30,000 over 3,000", large.megabytes / small.megabytes, "×", 1.1)


def measure() -> Iterator[Figure]:
    yield from round_trip()
    yield from demo()
    yield from long_exec()
