"""Reads what a step has brought about, at once or by waiting for it.

A saved log is read by the same code. So what is sent depends only on what the guest has answered,
and never on the time: the time decides only how long the pauses are.
"""

import time
from dataclasses import replace

from velahome.console.guest import Audit, Guest
from velahome.console.reader import is_question
from velahome.console.reply import Reply
from velahome.scenario import checks
from velahome.scenario.checks import Observation
from velahome.scenario.loader import Scenario, Step

LOOKS = 15  # after the first one, however long the limit is
_RESERVED_LOOKS = 5  # notices cannot use these up
_FIRST_PAUSES = 0.1  # seconds: the pauses grow as if at least this much had passed


class Watcher:
    """Follows the home from one step to the next."""

    def __init__(self, scenario: Scenario, guest: Guest) -> None:
        self._guest, self._home = guest, scenario.home
        self._latest = guest.snapshot()
        self._readings: frozenset[str] | None = None
        guest.take_failed_wakes()  # those before the scenario belong to no step

    def observe(self, step: Step, reply: Reply) -> Observation:
        before = self._latest
        seen = Observation(reply, Audit([], 0, before.last_seq), before.rooms, before.rooms)
        seen = self._wait(step, seen, step.wait) if step.wait else self._look(seen)
        if self._readings is None and self._may_have_drifted(step, seen):
            self._readings = _readings_of_real_devices(self._guest)
        failed_wakes = tuple(self._guest.take_failed_wakes())
        return replace(seen, drifting=self._readings or frozenset(), failed_wakes=failed_wakes)

    def _look(self, seen: Observation, audit: Audit | None = None) -> Observation:
        """Adds the new audit entries, unless the caller has just read them, and the state."""
        guest, earlier = self._guest, seen.audit
        audit, self._latest = audit or guest.audit(earlier.last_seq), guest.snapshot()
        if self._latest.last_seq > audit.last_seq:  # a timer fired between the two
            audit, self._latest = guest.audit(earlier.last_seq), guest.snapshot()
        entries, dropped = [*earlier.entries, *audit.entries], earlier.dropped + audit.dropped
        return replace(
            seen, audit=Audit(entries, dropped, audit.last_seq), after=self._latest.rooms
        )

    def _wait(self, step: Step, seen: Observation, limit: float) -> Observation:
        """Looks again after each notice or pause. The last look is at the limit."""
        began = time.monotonic()
        with self._guest.subscribe(backlog=1) as notices:
            seen = self._look(seen)
            for left in range(LOOKS, 0, -1):
                if not checks.is_awaited(step.expect, seen):
                    break
                until = began + _time_of_next_look(time.monotonic() - began, limit, left)
                while notices.get(until - time.monotonic()) and left <= _RESERVED_LOOKS:
                    pass
                audit = self._guest.audit(seen.audit.last_seq)
                if audit.entries or "state" in step.expect or left == 1:
                    seen = self._look(seen, audit)
        return self._after_woken_model(seen)

    def _after_woken_model(self, seen: Observation) -> Observation:
        """A model that a timer or a rule has woken must end its turn within this step."""
        has_acted = any(entry.get("origin") == "model" for entry in seen.audit.entries)
        if not has_acted or is_question(seen.reply.command):
            return seen
        self._guest.send("clock_advance 1")
        return self._look(seen)

    def _may_have_drifted(self, step: Step, seen: Observation) -> bool:
        """Whether the step forbids changes, and a device that may be real has changed by itself."""
        if not step.expect.keys() & {"only", "unchanged"}:
            return False
        changed = {change.device for change in checks.changes(seen)}
        if self._home:
            return bool(changed & self._home.real_devices.keys())
        return bool(changed) and self._guest.firmware.get("storage") == "on"  # its home is its own


def _time_of_next_look(passed: float, limit: float, looks_left: int) -> float:
    """In seconds from the start. Each pause is longer than the one before, by the same factor."""
    passed = min(max(passed, _FIRST_PAUSES), limit)
    return float(passed * (limit / passed) ** (1 / looks_left))


def _readings_of_real_devices(guest: Guest) -> frozenset[str]:
    return frozenset(
        f"{device.path}.{field.id}"
        for device in guest.layout().devices
        if device.is_real
        for field in device.fields.values()
        if field.read_only
    )
