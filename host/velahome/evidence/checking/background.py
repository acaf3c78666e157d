"""Scans large files in a second process, while this one checks the rest of the evidence."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from multiprocessing.connection import Connection
from pathlib import Path

from velahome.errors import EnvironmentFailure
from velahome.evidence.checking.scan import scan
from velahome.evidence.format.files import BadEvidence
from velahome.evidence.results import Finding

LARGE = 1 << 20  # bytes; a smaller file is scanned before a second process would pay off

Scan = Callable[[Path], list[Finding]]


@contextmanager
def scanning_ahead(*paths: Path) -> Iterator[Scan]:
    """Gives a function that scans any file, and has a head start on the large ones of `paths`."""
    large = [path for path in paths if path.is_file() and path.stat().st_size > LARGE]
    if not large or not _can_fork():
        yield _scan
        return
    context = multiprocessing.get_context("fork")  # the child must know the registered secrets
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_send_findings, args=(large, sender))
    with sender:
        child.start()
    results = cache(partial(_receive_findings, large[0], receiver))
    try:
        with receiver:
            yield lambda file: results()[file] if file in large else _scan(file)
    finally:
        child.kill()
        child.join()


def _scan(path: Path) -> list[Finding]:
    """As scan(), but a file that cannot be read is a finding too."""
    try:
        return scan(path)
    except BadEvidence as refusal:
        return [refusal.finding]


def _can_fork() -> bool:
    """Forking is safe only on Linux, and only in a program with no other thread."""
    return sys.platform == "linux" and threading.active_count() == 1


def _send_findings(paths: list[Path], sender: Connection) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)  # the parent reports an interruption
    findings = {path: _scan(path) for path in paths}
    with suppress(BrokenPipeError):
        sender.send(findings)


def _receive_findings(path: Path, receiver: Connection) -> dict[Path, list[Finding]]:
    try:
        return dict(receiver.recv())
    except EOFError:
        raise EnvironmentFailure(
            f"the process that searched {path} for secrets ended without a result",
            "Check that this machine has free memory, and try again.",
        ) from None
