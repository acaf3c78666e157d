"""Keeps the guest running: checks that it answers, and restarts it when it does not."""

import threading
import time
from contextlib import suppress

from velahome.errors import EnvironmentFailure, VelahomeError
from velahome.serve.shared_session import SharedSession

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
    """Works on its own threads, inside a `with` block. It also keeps the guest's clock right.

    Subscribers get {"event": "restart"} with "in_s" before a pause, and with "error"
    after a restart that has failed.
    """

    def __init__(self, shared: SharedSession) -> None:
        self._shared = shared
        self._back_off = BackOff()
        self._started_at = time.monotonic()
        self._stopping = threading.Event()

    def __enter__(self) -> "Supervisor":
        threading.Thread(target=self._watch, name="velahome-supervisor", daemon=True).start()
        if home := self._shared.session.gateway and self._shared.session.home:
            patience = self._shared.session.target.options.timeout + home.wait
            threading.Thread(
                target=self._watch_silence, args=[patience], name="velahome-watchdog", daemon=True
            ).start()
        return self

    def __exit__(self, *_: object) -> None:
        """Does not wait for the threads, which may be waiting for a hung guest."""
        self._stopping.set()

    def _watch(self) -> None:
        while not self._stopping.wait(CHECK_INTERVAL):
            with suppress(EnvironmentFailure), self._shared.reading() as guest:
                guest.send("home_version")  # a failure is noted, and announced
                self._shared.keep_clock()
            while self._shared.fault and not self._stopping.is_set():
                self._pause()
                self._restart()

    def _watch_silence(self, patience: float) -> None:
        """With real devices, a command's time limit allows for a wait at each of them: minutes.

        A guest that does wait for them keeps asking the gateway, so one that does not is hung.
        """
        silent_for = 0.0  # counted in checks, so that a pause of this process does not count
        while not self._stopping.wait(CHECK_INTERVAL):
            silent_for = silent_for + CHECK_INTERVAL if self._is_silent() else 0
            if silent_for >= patience:
                self._shared.give_up(f"it has not answered for {patience:g} s")

    def _is_silent(self) -> bool:
        gateway = self._shared.session.gateway
        if gateway is None or not self._shared.status.up:
            return False
        return min(self._shared.silence, time.monotonic() - gateway.port.asked_at) > CHECK_INTERVAL

    def _pause(self) -> None:
        if seconds := self._back_off.pause(time.monotonic() - self._started_at):
            self._shared.publish({"event": "restart", "in_s": seconds})
            self._stopping.wait(seconds)

    def _restart(self) -> None:
        with self._shared.lock:
            if self._shared.fault and not self._stopping.is_set():  # the user may have restarted it
                try:
                    self._shared.restart()
                except (VelahomeError, OSError) as error:
                    self._shared.publish({"event": "restart", "error": str(error)})
        self._started_at = time.monotonic()
