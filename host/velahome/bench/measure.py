"""What the benchmarks share."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from velahome.errors import EnvironmentFailure

# A child's peak memory starts from its parent's, so a small launcher stands in between.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)
sys.exit(status)
"""
_MAXRSS_PER_MB = 1 << 20 if sys.platform == "darwin" else 1 << 10


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)


@dataclass(frozen=True)
class Cost:
    seconds: float
    processor_seconds: float
    megabytes: float


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command_cost(
    arguments: Sequence[str | Path], stdin: bytes = b"", checkout: Path | None = None
) -> Cost:
    """The times and peak memory of one whole command of this velahome, or of another checkout."""
    environment = os.environ | ({"PYTHONPATH": str(checkout / "host")} if checkout else {})
    command = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, "-m", "velahome", *arguments]
    done = subprocess.run(command, input=stdin, env=environment, capture_output=True, check=False)
    if done.returncode:
        raise EnvironmentFailure(f"velahome {arguments[0]} failed:\n{done.stderr.decode()}")
    elapsed, processor, peak = map(float, done.stdout.split())
    return Cost(elapsed, processor, peak / _MAXRSS_PER_MB)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def isolated(arguments: Sequence[str], peer: str, option: str) -> int:
    """Runs velahome where there is no network but loopback, since that peer calls out."""
    namespace = ["unshare", "--map-root-user", "--net", "sh", "-c"]
    script = 'ip link set lo up && exec "$@"'
    if subprocess.call([*namespace, script, "sh", "true"]):
        raise EnvironmentFailure(
            f"cannot make a network namespace for {peer}",
            f"This needs Linux with `unshare`, `ip` and user namespaces. Or leave out {option}.",
        )
    return subprocess.call([*namespace, script, "sh", sys.executable, "-m", "velahome", *arguments])
