"""Keeps the guest running: checks that it answers, and restarts it when it does not."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from velahome.errors import EnvironmentFailure, VelahomeError
from velahome.serve.hub import Hub

CHECK_INTERVAL = 1.0  # seconds, as are the next two
LONGEST_PAUSE = 60
STEADY = 60  # a guest that has run for this long is restarted at once when it fails


class BackOff:
    """The pauses before restarts: none at first, and then 1, 2, 4 ... seconds."""

    def __init__(self) -> None:
        self._next = 0

    def pause(self, uptime: float) -> int:
        """`uptime` is for how many seconds the guest had run."""
        pause = 0 if uptime >= STEADY else self._next
        self._next = min(max(2 * pause, 1), LONGEST_PAUSE)
        return pause


class Supervisor:
    """Works on its own thread, inside a `with` block. `log` is told of pauses and failures."""

    def __init__(self, hub: Hub, log: Callable[[str], None]) -> None:
        self._hub, self._log = hub, log
        self._back_off = BackOff()
        self._started_at = time.monotonic()
        self._stopping = threading.Event()

    def __enter__(self) -> "Supervisor":
        threading.Thread(target=self._watch, name="velahome-supervisor", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        """Does not wait for the thread, which may be waiting for a hung guest."""
        self._stopping.set()

    def _watch(self) -> None:
        while not self._stopping.wait(CHECK_INTERVAL):
            with suppress(EnvironmentFailure), self._hub.reading() as guest:
                guest.send("home_version")  # the hub notes a failure, and tells its subscribers
                self._hub.keep_clock()
            while self._hub.fault and not self._stopping.is_set():
                self._pause()
                self._restart()

    def _pause(self) -> None:
        if seconds := self._back_off.pause(time.monotonic() - self._started_at):
            self._log(f"the guest will be restarted in {seconds} s")
            self._stopping.wait(seconds)

    def _restart(self) -> None:
        with self._hub.lock:
            if self._hub.fault and not self._stopping.is_set():  # the user may have restarted it
                try:
                    self._hub.restart()
                except (VelahomeError, OSError) as error:
                    self._log(f"the guest could not be restarted: {error}")
        self._started_at = time.monotonic()
