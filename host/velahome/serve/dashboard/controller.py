"""What the page can ask for. No command is taken from a request: each is chosen here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from velahome.console.driver import checked_line
from velahome.console.reply import Reply
from velahome.errors import EnvironmentFailure, InputError
from velahome.serve.dashboard import forms
from velahome.serve.dashboard.declined import Declined
from velahome.serve.dashboard.monitor import Monitor, Place, View
from velahome.serve.shared_session import SharedSession
from velahome.values import Json
from velahome.web.home_info import HomeInfo

KEPT_MESSAGES = 20
_LOCK_TIMEOUT = 3  # seconds that an action waits for the console, so that none runs late
_COMMANDS = {"auto": "say", "offline": "smarthome_nl", "model": "ask"}


@dataclass(frozen=True)
class ActionResult:
    """What the guest printed for an action, and what it audited meanwhile."""

    reply: Reply
    entries: list[Json]
    info: HomeInfo
    boot: str
    done: str = ""  # a key of the words' group `done`, which sums it up if nothing was refused

    @property
    def refusals(self) -> list[Json]:
        return [result for result in self.reply.results if result.get("ok") is False]

    @property
    def held(self) -> list[str]:
        """The ids under which its calls wait for approval."""
        return [result["pending"] for result in self.refusals if "pending" in result]

    def stage(self, name: str) -> Json:
        return next((each for each in self.reply.results if each.get("stage") == name), {})


@dataclass
class ChatMessage:
    """A sentence in the chat. With neither `action` nor `lost`, it still waits for its answer."""

    number: int
    sentence: str
    mode: str
    action: ActionResult | None = None
    lost: bool = False
    settled: dict[str, str] = field(default_factory=dict)  # outcomes of held actions, by id

    def outcomes(self, boot: str) -> dict[str, str]:
        """What became of the actions that it held. A restart makes those that waited lapse."""
        if self.action is None:
            return {}
        lapsed = dict.fromkeys(self.action.held if boot != self.action.boot else [], "lapsed")
        return lapsed | {id: self.settled[id] for id in self.action.held if id in self.settled}


@dataclass(frozen=True)
class _Denial:
    result: Json
    boot: str
    state: object


class Controller:
    """Its methods block, and may be called from several threads."""

    def __init__(self, shared: SharedSession) -> None:
        self.monitor = Monitor(shared)
        self.messages: list[ChatMessage] = []
        self.revision = 0  # grows whenever the messages or the denials may have changed
        self._shared = shared
        self._denials: dict[Place, _Denial] = {}
        shared.subscribe(self._note_outcome)

    def current_view(self) -> View:
        """Read from the guest at this moment, so that it has an item that was just made."""
        with self._locked(reread_items=True) as view:
            return view

    def control(self, room: str, device: str, field: str, value: str | float) -> ActionResult:
        with self._locked() as view:
            panel = view.panel(room, device)
            if panel is None or all(control.argument != field for control in panel.controls):
                raise Declined("no_control")
            arguments = panel.address | {field: value}
            self._denials.pop((room, device), None)
            return self._do(
                view, lambda: Reply("", [self._shared.call("tool_call", panel.tool, arguments)])
            )

    def say(self, mode: str, text: str) -> None:
        sentence = text.strip()
        if mode not in _COMMANDS or not sentence or sentence.startswith("/"):
            raise Declined("no_sentence")  # openvela's agent takes `/word` for a command
        line = checked_line(f"{_COMMANDS[mode]} {sentence}")
        with self._locked() as view:
            earlier = self.messages
            message = ChatMessage(earlier[-1].number + 1 if earlier else 1, sentence, mode)
            self.messages = [*earlier, message][-KEPT_MESSAGES:]
            self.revision += 1
            try:
                message.action = self._do(view, lambda: self._shared.send(line))
            except InputError:
                self.messages = earlier
                raise
            finally:
                message.lost = message.action is None

    def decide(self, seal: str, verb: str) -> ActionResult:
        """Nobody gets the console between finding the item and acting on it.

        `seal` is the item's fingerprint, under the name that the route gives it.
        """
        with self._locked(reread_items=True) as view:
            shown = next((each for each in view.items if each.fingerprint == seal), None)
            if shown is None or verb not in shown.verbs:
                raise Declined("gone")
            action = self._do(view, lambda: self._shared.send(f"{verb} {shown.item.id}"))
            return replace(action, done=verb)

    def keep(self, form: Json, steps: list[Json]) -> ActionResult:
        """Saves a scene, a timer or a rule from its form."""
        parts = [form, *steps]
        if not all(isinstance(p, dict) and all(type(v) is str for v in p.values()) for p in parts):
            raise Declined("bad_form")
        with self._locked(reread_items=True) as view:
            line = forms.line(view, form, steps)
            action = self._do(view, lambda: self._shared.send(line))
            return replace(action, done="saved" if view.has_storage else "kept")

    def undo(self) -> ActionResult:
        with self._locked() as view:
            return replace(self._do(view, lambda: self._shared.send("undo")), done="undo")

    def restart(self) -> None:
        """Only while the guest is down, so that a second click loses nothing."""
        with self._shared.lock:
            try:
                self.monitor.refresh()
            except EnvironmentFailure:
                self._shared.restart()
                self.monitor.refresh()

    def denial(self, view: View, room: str, device: str) -> Json | None:
        """Why the policy stopped this page's latest write to a device that is still as it was."""
        found = self._denials.get((room, device))
        current = found and (found.boot, found.state) == (view.boot, view.rooms[room].get(device))
        return found.result if found and current else None

    def _note_outcome(self, notice: Json) -> None:
        """Tells the chat what became of an action that one of its sentences left waiting."""
        if notice.get("event") != "settled":
            return
        boot = self._shared.session.firmware.get("echo")
        for message in self.messages:
            action = message.action
            is_waiting = action is None and not message.lost  # a model may still be thinking
            if is_waiting or (action and action.boot == boot and notice["id"] in action.held):
                message.settled[notice["id"]] = notice["outcome"]
                self.revision += 1

    @contextmanager
    def _locked(self, reread_items: bool = False) -> Iterator[View]:
        if not self._shared.lock.acquire(timeout=_LOCK_TIMEOUT):
            raise Declined("busy")
        try:
            yield self.monitor.refresh(reread_items)
        finally:
            self.revision += 1
            self._shared.lock.release()

    def _do(self, before: View, send: Callable[[], Reply]) -> ActionResult:
        reply = send()
        view = self.monitor.refresh()
        entries = [entry for entry in view.audit if entry["seq"] > before.last_seq]
        action = ActionResult(reply, entries, view.info, view.boot)
        for result in action.refusals:
            if result.get("code") == "denied" and "device" in result:
                room, device = result["room"], result["device"]
                state = view.rooms[room].get(device)
                self._denials[room, device] = _Denial(result, view.boot, state)
        return action
