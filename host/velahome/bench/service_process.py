"""A real `velahome serve`, and what it and its guest cost."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil

from velahome.errors import EnvironmentFailure
from velahome.session import Session
from velahome.targets import TargetOptions, choose

_START_SECONDS = 120


class ProcessTree:
    """A process together with those that it has started."""

    def __init__(self, process: "subprocess.Popen[bytes]", log: Path) -> None:
        self.process, self.log = process, log

    def _family(self) -> list[psutil.Process]:
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    @property
    def megabytes(self) -> float:
        """Resident memory."""
        return sum(member.memory_info().rss for member in self._family()) / (1 << 20)

    @property
    def cpu_seconds(self) -> float:
        times = (member.cpu_times() for member in self._family())
        return sum(each.user + each.system for each in times)

    def wait_for_output(self, words: str) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while words not in (output := self.log.read_text(errors="replace")):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise EnvironmentFailure(f"{self.log.stem} did not start:\n{output[-2000:]}")
            time.sleep(0.1)


@contextmanager
def running(name: str, command: Sequence[str | Path], folder: Path) -> Iterator[ProcessTree]:
    """The program gets none of the user's keys or proxies."""
    kept = {key: os.environ[key] for key in ("PATH", "PYTHONPATH") if key in os.environ}
    log = folder / f"{name}.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env={**kept, "HOME": str(folder)}, cwd=folder
        )
    try:
        yield ProcessTree(process, log)
    finally:
        process.kill()
        process.wait()


@contextmanager
def serving(
    folder: Path, target: str, lines: Sequence[str], home: Path | None = None
) -> Iterator[ProcessTree]:
    """`serve`, with a storage folder in which those console lines have been run."""
    storage = folder / "storage"
    with Session(choose(TargetOptions(target, storage=storage, home=home))) as session:
        for line in lines:
            if refusal := session.send(line).refusal:
                raise EnvironmentFailure(f"the guest refused `{line}`: {refusal}")
    options = ["--port=0", f"--target={target}", f"--storage={storage}"]
    options += [f"--home={home}"] if home else []
    with running("serve", [sys.executable, "-m", "velahome", "serve", *options], folder) as service:
        service.wait_for_output("listening on")
        yield service
