"""Shares one session among many callers. They use its console one at a time."""

import json
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any, Literal

from velahome.console import asides
from velahome.console.guest import Guest, read_record
from velahome.console.reader import is_question
from velahome.console.reply import Reply
from velahome.errors import EnvironmentFailure, InputError, VelahomeError
from velahome.records import Description, Layout
from velahome.serve.subscribers import Callback, Subscribers
from velahome.session import Session
from velahome.values import Json
from velahome.web.home_info import HomeInfo

_CLOSING_WAIT = 5  # seconds that a command may still take. After that the guest is killed.
_CLOCK_INTERVAL = 60  # seconds between settings of the guest's clock
_CLOCK_CHANGE = re.compile(r"clock_(set|advance) ", re.IGNORECASE)
_TOOL_NAME = re.compile(r"[A-Za-z0-9_-]{1,31}")
_INVISIBLE = re.compile(r"[\x7f-\x9f\ud800-\udfff]")  # json escapes the other control characters
_POLICY_CHANGE = re.compile(r"(policy|dry_run) ", re.IGNORECASE)
_SAFETY_CHANGE = re.compile(r"(confirm|sim_set) ", re.IGNORECASE)  # nothing else moves one


@dataclass(frozen=True)
class Status:
    up: bool
    storage: bool  # False if scenes, timers and rules are lost when the guest stops
    restarts: int
    reason: str | None  # why the guest is down


class SharedSession:
    """`session` is running. `prepare` is called after each restart, to give it its model again."""

    def __init__(self, session: Session, prepare: Callable[[Session], None]) -> None:
        self.session = session
        self.history = session.history  # None without storage
        self.fault: str | None = None  # why the guest is down, until it is restarted
        self._prepare = prepare
        self.lock = threading.RLock()  # hold it to keep others out between lines
        self._policy: Json | None = None  # as the user last changed it
        self._safety: list[str] = []  # lines that put simulated safety devices as they last were
        self._subscribers = Subscribers(session.subscribe(backlog=None))
        self._revision = 0
        self._info: HomeInfo | None = None  # of this boot
        self._restarts = 0
        self._answered_at = time.monotonic()
        self._busy_with = 0  # questions to a model, and boots. They have their own time limits.
        self._clock_set_at: float | None = None  # None while the guest's time is not the host's
        self._attend()

    def _attend(self) -> None:
        """Gives a guest that has just booted the time, and asks it to announce approvals."""
        self.session.send("home_announce on")  # older firmware refuses, and announces none
        self._set_clock()

    def _set_clock(self) -> None:
        self._clock_set_at = time.time() if self.session.set_clock() else None

    def keep_clock(self) -> None:
        """Call it often. It corrects the guest's clock, unless the user has set or advanced it."""
        with self.reading():
            set_at = self._clock_set_at
            is_due = set_at is not None and abs(time.time() - set_at) >= _CLOCK_INTERVAL
            if is_due and not self._busy_with:  # it would wait for the model, and hold others up
                self._set_clock()

    @property
    def status(self) -> Status:
        """Never waits for the guest."""
        fault = self.fault
        storage = self.session.firmware.get("storage") == "on"
        return Status(fault is None and self.session.running, storage, self._restarts, fault)

    @property
    def silence(self) -> float:
        """Seconds since the guest last answered. Booting and waiting for a model do not count."""
        return 0 if self._busy_with else time.monotonic() - self._answered_at

    def subscribe(self, callback: Callback) -> Callable[[], object]:
        """Calls it with each notice from here on, also after restarts. Gives the way to stop that.

        The notices are the guest's, and {"event": "guest", "state": "up" or "down", "reason"}.
        All callbacks share one thread, so each must be quick. They may use the shared session.
        """
        return self._subscribers.add(callback)

    def publish(self, notice: Json) -> None:
        """Gives the subscribers a notice of the host's own."""
        self._subscribers.publish(notice)

    def close(self) -> None:
        """Ends the guest, which saves first. Returns once the subscribers have every notice."""
        has_turn = self.lock.acquire(timeout=_CLOSING_WAIT)
        try:
            self.fault = "the service is stopping"
            if has_turn and self._busy_with and self.session.target.options.storage:
                with suppress(EnvironmentFailure):  # it saves, and need not wait for the model
                    self.session.send("storage off", _CLOSING_WAIT)
            self.session.close()
        finally:
            if has_turn:
                self.lock.release()
        self._subscribers.close()

    @contextmanager
    def reading(self) -> Iterator[Guest]:
        """The guest, for commands that change nothing. A failure marks it as down."""
        with self.lock:
            if self.fault:
                raise EnvironmentFailure(f"the guest is down: {self.fault}", "Restart it.")
            restarts = self._restarts
            try:
                yield self.session
            except EnvironmentFailure as error:
                if restarts == self._restarts:  # a question may outlast the guest that it was for
                    self._mark_down(error.cause)
                raise
            self._answered_at = time.monotonic()

    @contextmanager
    def _busy(self) -> Iterator[None]:
        self._busy_with += 1
        try:
            yield
        finally:
            self._answered_at = time.monotonic()
            self._busy_with -= 1

    def give_up(self, cause: str) -> None:
        """Kills a hung guest, so that the command which waits for it fails at once."""
        self._mark_down(cause)
        self.session.close()

    def _mark_down(self, cause: str) -> None:
        if self.fault is None:
            self.fault = cause
            self._revision += 1
            self.publish({"event": "guest", "state": "down", "reason": cause.partition("\n")[0]})

    def send(self, line: str) -> Reply:
        """Runs a console line. Only the host's own code and the user may choose its command."""
        with self.reading() as guest:
            self._revision += 1
            with self._busy() if is_question(line) else nullcontext():
                reply = guest.send(line) if asides.is_allowed(line) else self._send_unlocked(line)
            if _CLOCK_CHANGE.match(reply.command) and not reply.refusal:
                self._clock_set_at = None
            if _POLICY_CHANGE.match(reply.command) and not reply.refusal:
                self._policy = guest.send("policy").results[0]
            if _SAFETY_CHANGE.match(reply.command):
                self._safety = list(self._safety_lines())
            return reply

    def _send_unlocked(self, line: str) -> Reply:
        """Lets others in while the line waits for a model, however often this thread has locked."""
        reply: Future[Reply] = Future()
        answered = threading.Condition(self.lock)

        def send() -> None:
            try:
                reply.set_result(self.session.send(line))
            except Exception as error:
                reply.set_exception(error)
            with answered:
                answered.notify()

        threading.Thread(target=send, name="velahome-question", daemon=True).start()
        answered.wait_for(reply.done)
        return reply.result()

    def revision(self) -> int:
        """A number that grows with each line that is sent, and each notice from the firmware."""
        with self.lock:
            return self._revision + self._subscribers.count

    def home_info(self) -> HomeInfo:
        """The kinds and the layout. They are read once after each boot."""
        with self.reading() as guest:
            self._info = self._info or self._read_home_info(guest)
            return self._info

    def _read_home_info(self, guest: Guest) -> HomeInfo:
        reply = guest.send("home_describe")
        if reply.is_unknown_command:  # the firmware of release 0.1.0
            return HomeInfo(file=self.session.home)
        description = read_record(reply, Description.from_json)
        layout = read_record(guest.send("home_layout"), Layout.from_json, description)
        return HomeInfo(description, layout, self.session.home)

    def restart(self) -> None:
        """Boots afresh. Other callers wait until the policy and the safety devices are back."""
        with self.lock, self._busy():
            self._info = None
            self._revision += 1
            try:
                self.session.reset()
                policy = _policy_lines(self._policy) if self._policy else []
                self._repeat(policy)
                if self._safety:
                    with self.session.restoring_states():
                        self._repeat(self._safety)
                self._prepare(self.session)
                self._attend()
            except VelahomeError as error:
                self._mark_down(error.cause)
                self.fault = error.cause
                raise
            reason = "restarted after a failure" if self.fault else "restarted on request"
            self.fault = None
            self._restarts += 1
            self.publish({"event": "guest", "state": "up", "reason": reason})

    def _repeat(self, lines: list[str]) -> None:
        for line in lines:
            if refusal := self.session.send(line).refusal:
                raise EnvironmentFailure(f"the guest refused `{line}`: {refusal}")

    def _safety_lines(self) -> Iterator[str]:
        rooms, home, info = self.session.state(), self.session.home, self.home_info()
        for result in self.session.send("policy").results:
            for path in result["guarded"]:
                room, _, device = path.partition(".")
                state = rooms[room][device]
                is_bound = home is not None and path in home.real_devices
                has_driver = info.device(room, device).driver not in ("", "sim")
                if isinstance(state, dict) and not is_bound and not has_driver:
                    fields = (f"{name}={value}" for name, value in state.items() if name != "kind")
                    yield f"sim_set {path} {' '.join(fields)}"

    def tools(self) -> list[Json]:
        """The running firmware's own: name, description and input_schema."""
        with self.reading() as guest:
            return guest.send("tools").results

    def call(
        self, command: Literal["tool_call", "mcp_call"], tool: str, arguments: Mapping[str, Any]
    ) -> Json:
        """A tool's result. Whatever the name and arguments hold, they stay on this one line."""
        if not _TOOL_NAME.fullmatch(tool):
            raise InputError("a tool's name has at most 31 letters, digits, _ or -")
        reply = self.send(f"{command} {tool} {_one_line(arguments)}")
        return reply.results[0] if reply.results else {"ok": False, "error": reply.refusal}


def _one_line(arguments: Mapping[str, Any]) -> str:
    try:
        text = json.dumps(arguments, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except ValueError:
        raise InputError("the arguments hold NaN or an infinity", "Give finite numbers.") from None
    except RecursionError:
        raise InputError("the arguments are nested too deeply", "Give plain values.") from None
    return _INVISIBLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _policy_lines(policy: Json) -> list[str]:
    """What turns any policy into the one that `policy` printed."""
    changes = ["clear", policy["policy"], f"rate {policy['rate']}", *policy["rules"]]
    changes.append(f"approver {policy.get('approver', 'none')}")
    if "wakes" in policy:
        changes.append(f"wakes {policy['wakes']}")
    dry_run = "on" if policy["dry_run"] else "off"
    return [*(f"policy {change}" for change in changes), f"dry_run {dry_run}"]
