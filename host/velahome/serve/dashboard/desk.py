"""All that the page can have done. No command is taken from a request: each is chosen here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from velahome.console.driver import checked_line
from velahome.console.reply import Reply
from velahome.errors import EnvironmentFailure, InputError
from velahome.serve.dashboard.watch import Place, View, Watch
from velahome.serve.hub import Hub
from velahome.values import Json

KEPT_TALK = 20
_PATIENCE = 3  # seconds that an action waits for the console; it never runs long after the click
_SPEAKERS = {"auto": "say", "offline": "smarthome_nl", "model": "ask"}


class Declined(Exception):
    """Nothing was sent to the guest. `why` is a key of the words' group `declined`."""

    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.why = why


@dataclass(frozen=True)
class Deed:
    """What the guest printed for an action, and what it audited meanwhile."""

    reply: Reply
    entries: list[Json]

    @property
    def refusals(self) -> list[Json]:
        return [result for result in self.reply.results if result.get("ok") is False]

    def stage(self, name: str) -> Json:
        return next((each for each in self.reply.results if each.get("stage") == name), {})


@dataclass
class Talk:
    """A sentence in the chat. With neither `deed` nor `lost`, it still waits for its answer."""

    number: int
    sentence: str
    mode: str
    deed: Deed | None = None
    lost: bool = False


@dataclass(frozen=True)
class _Denial:
    result: Json
    boot: str
    state: object


class Desk:
    """Its methods block, and may be called from several threads."""

    def __init__(self, hub: Hub) -> None:
        self.watch = Watch(hub)
        self.talks: list[Talk] = []
        self._hub = hub
        self._denials: dict[Place, _Denial] = {}

    def control(self, room: str, device: str, field: str, value: str | int) -> Deed:
        with self._turn() as view:
            panel = view.panel(room, device)
            if panel is None or all(control.field != field for control in panel.controls):
                raise Declined("no_control")
            arguments = panel.address | {field: value}
            self._denials.pop((room, device), None)
            return self._do(
                view, lambda: Reply("", [self._hub.call("tool_call", panel.tool, arguments)])
            )

    def say(self, mode: str, text: str) -> None:
        sentence = text.strip()
        if mode not in _SPEAKERS or not sentence or sentence.startswith("/"):
            raise Declined("no_sentence")  # openvela's agent takes `/word` for a command
        line = checked_line(f"{_SPEAKERS[mode]} {sentence}")
        with self._turn() as view:
            earlier = self.talks
            talk = Talk(earlier[-1].number + 1 if earlier else 1, sentence, mode)
            self.talks = [*earlier, talk][-KEPT_TALK:]
            try:
                talk.deed = self._do(view, lambda: self._hub.send(line))
            except InputError:
                self.talks = earlier
                raise
            finally:
                talk.lost = talk.deed is None

    def decide(self, seal: str, verb: str) -> Deed:
        """Nobody gets the console between finding the item and acting on it."""
        with self._turn() as view:
            item = next((item for item in view.items if item.seal == seal), None)
            if item is None or verb not in item.verbs:
                raise Declined("gone")
            return self._do(view, lambda: self._hub.send(f"{verb} {item.listed['id']}"))

    def restart(self) -> None:
        """Only while the guest is down, so that a second click loses nothing."""
        with self._hub.turn:
            try:
                self.watch.look()
            except EnvironmentFailure:
                self._hub.restart()
                self.watch.look()

    def denial(self, view: View, room: str, device: str) -> Json | None:
        """Why the policy stopped this page's latest write to a device that is still as it was."""
        found = self._denials.get((room, device))
        current = found and (found.boot, found.state) == (view.boot, view.rooms[room].get(device))
        return found.result if found and current else None

    @contextmanager
    def _turn(self) -> Iterator[View]:
        if not self._hub.turn.acquire(timeout=_PATIENCE):
            raise Declined("busy")
        try:
            yield self.watch.look()
        finally:
            self._hub.turn.release()

    def _do(self, before: View, send: Callable[[], Reply]) -> Deed:
        reply = send()
        view = self.watch.look()
        deed = Deed(reply, [entry for entry in view.audit if entry["seq"] > before.last_seq])
        for result in deed.refusals:
            if result.get("error") == "denied" and "device" in result:
                room, device = result["room"], result["device"]
                state = view.rooms[room].get(device)
                self._denials[room, device] = _Denial(result, view.boot, state)
        return deed
