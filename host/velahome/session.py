"""One running guest: the class that the command line, the scenarios and users' tests all drive."""

import logging
import secrets
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime

from velahome import homes
from velahome.console import asides, upstream
from velahome.console.commands import guest_model_name, name_of, protect_key_in
from velahome.console.driver import Console, checked_line
from velahome.console.guest import Guest
from velahome.console.notices import BACKLOG, Notices, Subscription
from velahome.console.reader import is_question
from velahome.console.reply import Reply
from velahome.console.stream import Tap
from velahome.devices.gateway import Gateway
from velahome.errors import (
    EnvironmentFailure,
    LineRefused,
    TargetCrashed,
    TargetExited,
    TargetTimeout,
    WrongPrompt,
)
from velahome.history import History
from velahome.history.recorder import HistoryRecorder, is_entry
from velahome.homes import location
from velahome.skills import Skill, sending
from velahome.targets import Target
from velahome.values import Json

PROTOCOL = 1
ASK_TIMEOUT = 180  # seconds: several rounds with a model, each of up to 60
NETWORK_TIMEOUT = 45.0  # seconds: openvela's agent stops waiting for an address after about 35
_NETWORK_POLL = 0.25  # seconds
_TURN_POLL = 0.02  # seconds between looks at whether the running command waits for a model
_ANY_AGENT = (
    "For a program that has none of velahome's commands, put `program:` in the scenario, or give "
    "`exec` the option --program; see docs/any-agent.md."
)
_RESET_LINES = (homes.DEFAULT, "home_reset")

_log = logging.getLogger(__name__)


class Session(Guest):
    """A connection to one guest. Use it in a `with` statement, which starts and closes it.

    Any thread may call `send()`. Commands run one at a time, and each caller gets its own reply.
    While a command waits for a model, commands such as `confirm` are still answered. `tap` is
    called with all console text as it arrives, possibly on another thread.

    At each boot, the guest gets `home` (by default the target's home file) and `skills`. A
    `scratch` session does not read or overwrite what a board has saved. If you give a `history`,
    everything that happens is recorded in it.
    """

    def __init__(
        self,
        target: Target,
        tap: Tap | None = None,
        *,
        home: homes.Home | None = None,
        scratch: bool = False,
        history: History | None = None,
        skills: Iterable[Skill] = (),
    ) -> None:
        self.target = target
        self.home = home or (homes.load(target.options.home) if target.options.home else None)
        self.skills = tuple(skills)
        self._scratch = scratch
        self.firmware: Json = {}  # its answer to home_version
        self._tap = tap
        self._console: Console | None = None
        self.gateway: Gateway | None = None  # to the home's real devices
        self._synchronized = False  # whether every command so far was read to its end
        self._turn = threading.RLock()  # held for the whole of one command
        self._may_wait_for_model = False  # true of that command
        self._notices = Notices()
        self.history = history
        zone = location.zone(self.home.document) if history and self.home else None
        self._recorder = HistoryRecorder(history, zone) if history else None

    def __enter__(self) -> "Session":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def running(self) -> bool:
        """Whether the guest is still running. It can also end or fail between commands."""
        return self._synchronized and self._console is not None and not self._console.has_failed

    def start(self) -> None:
        """Boots the guest and waits for its prompt."""
        try:
            if self.home and self.home.bound_devices:
                options = self.target.options
                self.gateway = Gateway(self.home, options.bridge_bind[0], options.storage)
            self._console = Console(self.target.launch(), self._tap, self._take_notice)
        except BaseException:
            self.close()
            raise
        self._enter(self._console)

    def reset(self) -> None:
        """Boots the guest again. This also works after a crash or a timeout."""
        with self._turn:
            if self._console:
                self._console.stop_draining()
            if self._console and self.running and self.target.reboot():
                self._enter(self._console)
            else:
                self.close()
                self.start()

    def subscribe(self, backlog: int | None = BACKLOG) -> Subscription:
        """Returns a queue of the notices that are printed from now on, even after `reset()`.

        A notice is a JSON object whose first key is "event". Each one is delivered once. The queue
        keeps the newest `backlog` notices, or all of them if `backlog` is None.

            with session.subscribe() as notices:
                notice = notices.get(timeout=5)  # or, on a thread: for notice in notices
        """
        return self._notices.subscribe(backlog)

    def take_failed_wakes(self) -> list[Json]:
        """Returns the newest `wake failed` notices that no earlier call has returned."""
        return self._console.take_failed_wakes() if self._console else []

    @contextmanager
    def restoring_states(self) -> Iterator[None]:
        """A context in which `sim_set` restores lost state, and is not recorded as a change."""
        if self._recorder:
            self._run("home_watch off")
        yield
        if self._recorder:
            self._run("home_watch on")
            self._recorder.recall(self._run)
        else:
            self._run("home_recall clear")

    def close(self) -> None:
        """Ends the session, and releases the guest."""
        if self._console:
            self._console.stop_draining()
        if self._console and self._is_ready() and self.target.outlasts_session:
            self._console.remove_tap()  # the run is over, and this is no part of its log
            with suppress(EnvironmentFailure):
                self._restore_board()
        healthy, self._synchronized = self._is_ready(), False
        console, self._console = self._console, None
        gateway, self.gateway = self.gateway, None
        with ExitStack() as closing:
            if console and self._recorder:
                closing.callback(self._recorder.finish, is_orderly=healthy)
            if gateway:
                closing.callback(gateway.close)
            if console:
                closing.callback(console.channel.close)
                if healthy:
                    self.target.leave(console)

    def _take_notice(self, notice: Json) -> None:
        """The audit entries of a history would crowd out a subscriber's other notices."""
        if self._recorder:
            self._recorder.take(notice)
        if not (self._recorder and notice.get("event") == "audit"):
            self._notices.publish(notice)

    def _is_ready(self) -> bool:
        """Whether the guest stands at its prompt, and no other thread waits for a reply."""
        if not self._turn.acquire(blocking=False):
            return False
        self._turn.release()
        return self.running

    def send(self, line: str, timeout: float | None = None) -> Reply:
        """Runs one console line and returns its reply. `timeout` is in seconds."""
        protect_key_in(line)
        return self._run(checked_line(line), timeout)

    def set_clock(self, moment: datetime | None = None) -> bool:
        """Sets the guest's clock until the next boot, by default to the host's time.

        A `moment` without a time zone is in the home's zone. Returns False if the guest refuses it.
        """
        with self._turn:
            text = (moment or datetime.now().astimezone()).isoformat(timespec="seconds")
            reply = self._run(f"clock_set {text}")
        if reply.refusal and not reply.is_unknown_command:
            _log.warning("the guest's clock was not set to %s: %s", text, reply.refusal)
        return not (reply.refusal or reply.is_unknown_command)

    def use_model(self, port: int, model: str, token: str) -> None:
        """Makes the agent use the bridge at this TCP port of the host, until the next boot."""
        host, name = self._host, guest_model_name(model)
        reply = self.send(f"set_llm http://{host}:{port}/v1/chat/completions {name} {token}")
        if not any(f"LLM backend: {host}:{port}/" in line for line in reply.text):
            said = "\n".join(reply.text) or reply.json
            raise EnvironmentFailure(f"the guest did not take the bridge's address: {said}")

    def use_skills(self, skills: Iterable[Skill]) -> None:
        """Replaces the agent's skills. They are kept after `reset()`.

        On openvela, skills are part of the image, so this only checks that the image has them.
        """
        skills = tuple(skills)
        with self._turn:
            if skills or self.skills:
                self._send_skills(skills)
            self.skills = skills

    def _send_skills(self, skills: tuple[Skill, ...]) -> None:
        if self.is_upstream:
            sending.require_shipped(skills, self._run)
        else:
            sending.send(skills, self._run)

    @property
    def _host(self) -> str:
        """This machine, as the guest knows it."""
        return self.target.options.bridge_host or self.target.host_address

    @property
    def is_upstream(self) -> bool:
        """Whether the console and the model loop are openvela's own."""
        return self.firmware.get("port") == upstream.PORT

    def _run(self, line: str, timeout: float | None = None) -> Reply:
        """As send(), which a subclass may extend for its user's lines alone."""
        reply = self._run_in_turn_or_aside(line, timeout)
        reply.command = line
        if self._recorder:
            reply.json = [item for item in reply.json if not is_entry(item)]
        for warning in reply.warnings:
            _log.warning("storage: %s", warning)
        return reply

    def _run_in_turn_or_aside(self, line: str, timeout: float | None) -> Reply:
        while not self._turn.acquire(timeout=0 if self._takes_aside(line) else _TURN_POLL):
            if (console := self._console) and self._takes_aside(line):
                return self._run_aside(console, line, timeout or ASK_TIMEOUT)
        try:
            return self._run_in_turn(line, timeout)
        finally:
            self._turn.release()

    def _takes_aside(self, line: str) -> bool:
        return self._may_wait_for_model and "asides" in self.firmware and asides.is_allowed(line)

    def _run_aside(self, console: Console, line: str, timeout: float) -> Reply:
        try:
            return console.send_aside(line, timeout, lambda: self.running)
        except TargetTimeout:
            self._synchronized = False
            raise

    def _run_in_turn(self, line: str, timeout: float | None) -> Reply:
        typed, barrier = line, None
        if self.is_upstream and upstream.answers_late(line):
            typed = checked_line(upstream.as_typed(line))
            barrier = upstream.BARRIER + secrets.token_hex(4)
        if self._console is None or not self._synchronized:
            raise TargetExited(f"the guest is not running, so {line!r} was not sent")
        if name_of(line) == "quit":
            return self._quit(self._console, line)
        self._may_wait_for_model = asides.may_wait_for_model(line)
        try:
            return self._send(self._console, typed, timeout or self._timeout(line), barrier)
        finally:
            self._may_wait_for_model = False

    def _timeout(self, line: str) -> float:
        usual = max(self.target.options.timeout, ASK_TIMEOUT if is_question(line) else 0)
        return usual + (self.gateway.longest_wait if self.gateway else 0)

    def _send(self, console: Console, line: str, timeout: float, barrier: str | None) -> Reply:
        try:
            return console.send(line, timeout, barrier)
        except LineRefused:
            raise  # the console is still at its prompt
        except TargetTimeout as error:
            self._synchronized = False
            raise TargetTimeout(error.cause, self.target.diagnose()) from None
        except BaseException:
            self._synchronized = False
            raise

    def _quit(self, console: Console, line: str) -> Reply:
        """The program or machine ends, or its shell comes back."""
        self._synchronized = False
        reply = Reply(line)
        with suppress(TargetExited, WrongPrompt):
            console.exchange(reply, self.target.options.timeout)
        return reply

    def _enter(self, console: Console) -> None:
        self._synchronized = False
        try:
            self._find_firmware(console)
            if self._recorder:
                self._recorder.watch(self._run)
            self._prepare_home()
            if self._recorder:
                self._recorder.recall(self._run)
            if self.is_upstream:
                self._prepare_agent()
            if self.skills:
                self._send_skills(self.skills)
            if self.gateway:
                self.gateway.introduce(self._host, self._run)
            console.start_draining()
        except BaseException:
            self._synchronized = False
            self.close()
            raise

    def _find_firmware(self, console: Console) -> None:
        """The user's own image or board may hold a program that is not ours."""
        try:
            self.target.enter(console)
            self._synchronized = True
            self._greet()
        except EnvironmentFailure as error:
            if not self.target.options.names_own_firmware or isinstance(error, TargetCrashed):
                raise
            raise type(error)(error.cause, f"{error.remedy}\n{_ANY_AGENT}".strip()) from None

    def _greet(self) -> None:
        word = secrets.token_hex(4)
        match self.send(f"home_version {word}").results:
            case [{"protocol": protocol} as firmware] if protocol == PROTOCOL:
                self.firmware = firmware
            case _:
                raise EnvironmentFailure(
                    f"the guest's firmware does not speak velahome's protocol {PROTOCOL}",
                    "Build it with the firmware sources of this version of velahome.",
                )

    @property
    def _suspends_storage(self) -> bool:
        saves_unasked = self.firmware.get("storage") == "on" and not self.target.options.storage
        return self._scratch and saves_unasked

    def _restore_board(self) -> None:
        """Leaves a board with the home that it had saved, or else with its built-in one."""
        if self.skills and not self.is_upstream:
            self._run(sending.CLEAR)
        if self._suspends_storage:
            for line in (*_RESET_LINES, "storage on"):
                self._run(line)
        elif self._scratch and self.home:
            for line in _RESET_LINES:
                self._run(line)

    def _prepare_home(self) -> None:
        if self._suspends_storage:
            for line in ("storage off", *_RESET_LINES):
                reply = self._run(line)
                if reply.refusal and not homes.is_default(reply):
                    raise EnvironmentFailure(f"the guest refused `{line}`: {reply.refusal}")
        if self.home:
            homes.define(self.home, self._run)

    def _prepare_agent(self) -> None:
        """openvela's agent shows its prompt early: its loop starts once there is an address."""
        self.target.reply_limit = upstream.REPLY_LIMIT
        deadline = time.monotonic() + NETWORK_TIMEOUT
        while "Network connected: yes" not in "\n".join(self._run(upstream.NETWORK).text):
            if time.monotonic() > deadline:
                raise EnvironmentFailure(
                    f"the guest has no network after {NETWORK_TIMEOUT:g} s, "
                    "so its agent would never answer",
                    "Check `ifconfig` at its shell. A board needs its Wi-Fi set up first.",
                )
            time.sleep(_NETWORK_POLL)
        self._run(upstream.PROBE, NETWORK_TIMEOUT)
        self._run(upstream.CLEAR)
