"""Scans a large file in a second process, while this one checks the rest of its bundle."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from velahome.errors import EnvironmentFailure
from velahome.evidence.checking.scan import scan
from velahome.evidence.format.files import BadEvidence
from velahome.evidence.results import Finding

LARGE = 2 << 20  # bytes; a smaller file is scanned before a second process would pay off

Scan = Callable[[Path], list[Finding]]


@contextmanager
def scanning_ahead(path: Path) -> Iterator[Scan]:
    """Gives a function that does what scan() does, and has a head start on `path`."""
    if not _is_worth_a_process(path):
        yield scan
        return
    context = multiprocessing.get_context("fork")  # the child must know the registered secrets
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_send_findings, args=(path, sender))
    with sender:
        child.start()
    try:
        with receiver:
            yield lambda file: _receive_findings(file, receiver) if file == path else scan(file)
    finally:
        child.kill()
        child.join()


def _is_worth_a_process(path: Path) -> bool:
    """Forking is safe only on Linux, and only in a program with no other thread."""
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    return can_fork and path.is_file() and path.stat().st_size > LARGE


def _send_findings(path: Path, sender: Connection) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)  # the parent reports an interruption
    try:
        findings = scan(path)
    except BadEvidence as refusal:
        findings = [refusal.finding]
    with suppress(BrokenPipeError):
        sender.send(findings)


def _receive_findings(path: Path, receiver: Connection) -> list[Finding]:
    try:
        return list(receiver.recv())
    except EOFError:
        raise EnvironmentFailure(
            f"the process that searched {path} for secrets ended without a result",
            "Check that this machine has free memory, and try again.",
        ) from None
