"""Turns the shared session's notices into messages."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from velahome.errors import EnvironmentFailure
from velahome.records import Device, Item, Step
from velahome.redaction import redact
from velahome.serve.notifications.outbox import Message, Outbox, OutboxLimits, Recipient
from velahome.serve.shared_session import SharedSession
from velahome.values import Json
from velahome.web.home_info import HomeInfo, field_of
from velahome.web.language import Words

_KEPT_HELD = 64  # more than the firmware can hold at one time
_LOCK_TIMEOUT = 1  # seconds. An alarm may be waiting behind the notice that wants the console.
# Imports make detectors of these everyday signals too. Any other subject may be a danger.
_HARMLESS = frozenset(
    (
        *("battery", "battery_charging", "connectivity", "door", "garage_door", "light", "lock"),
        *("moving", "opening", "plug", "power", "running", "schedule", "update", "window"),
    )
)


@contextmanager
def sending(shared: SharedSession, recipients: list[Recipient], language: str) -> Iterator[None]:
    """Each recipient has its own outbox, so that a dead service delays no other."""
    words = Words(language)
    outboxes = [Outbox(recipient, words, OutboxLimits()) for recipient in recipients]

    def put(message: Message) -> None:
        for outbox in outboxes:
            outbox.put(message)

    with ExitStack() as stack:
        for outbox in outboxes:
            stack.callback(outbox.close)
        if outboxes:
            notifier = Notifier(shared, words, put)
            stack.callback(shared.subscribe(notifier.on_notice))
            notifier.read_guest()
        yield


class Notifier:
    def __init__(self, shared: SharedSession, words: Words, put: Callable[[Message], None]) -> None:
        self._shared, self._words, self._put = shared, words, put
        self._info = HomeInfo()  # kept here, so that an alarm never waits for the console
        self._held: dict[str, str] = {}  # by id: what each held action would do

    def read_guest(self) -> None:
        """Tells what is wrong already, after a time from which notices may be missing."""
        # The shared session announces a failure.
        with suppress(EnvironmentFailure), self._shared.reading() as guest:
            self._info = self._shared.home_info()
            if self._shared.history is None:  # else the history has asked for the changes
                guest.send("home_watch on")
            state = guest.state()
            for room in self._info.layout.rooms.values():
                for device in room.devices.values():
                    if _is_triggered(device.values(state)):
                        self._tell_alarm(device)
            for result in guest.send("storage").results:
                if result.get("problem"):
                    self._tell("storage", result["problem"])

    def on_notice(self, notice: Json) -> None:
        match notice:
            case {"event": "change", "room": room, "device": device, "after": after}:
                if _is_triggered(after) and not _is_triggered(notice.get("before")):
                    self._tell_alarm(self._info.device(room, device))
            case {"event": "notify", "text": text}:
                self._tell("notify", text)
            case {"event": "held", "id": item_id, "steps": typed_steps}:
                self._held[item_id] = self._describe_held(item_id) or typed_steps
                self._held = dict(list(self._held.items())[-_KEPT_HELD:])
                self._tell("held", self._held[item_id])
            case {"event": "settled", "id": item_id, "outcome": outcome, "steps": typed_steps}:
                action = self._held.pop(item_id, typed_steps)
                if outcome == "lapsed":
                    self._tell("lapsed", action)
            case {"event": "storage", "error": error}:
                self._tell("storage", error)
            case {"event": "guest", "state": "down", "reason": reason}:
                self._tell("down", reason)
            case {"event": "guest", "state": "up"}:
                self._tell("up" if self._shared.status.storage else "up_empty")
                self.read_guest()
            case {"event": "gap"}:
                self.read_guest()

    def _tell(self, what: str, detail: str = "") -> None:
        title = self._words.say(f"notification_titles.{what}")
        body = self._words.say(f"notification.{what}", detail=detail)
        self._put(Message(title, redact(body)))

    def _tell_alarm(self, device: Device) -> None:
        if device.detects in _HARMLESS:
            return
        words, place = self._words, self._words.place(self._info, device.room, device.id)
        hazard = words.term("hazards", device.detects or device.id)
        title = words.say("notification_titles.alarm", what=hazard)
        body = words.say("notification.alarm", place=place)
        self._put(Message(title, body, is_alarm=True, about=f"{device.room}.{device.id}"))

    def _describe_held(self, item_id: str) -> str:
        """Its steps with the home's own names. Empty if it is gone, or the console is busy."""
        if not self._shared.lock.acquire(timeout=_LOCK_TIMEOUT):
            return ""
        try:
            with self._shared.reading() as guest:
                listed = guest.send("automations").results[0]["automations"]
        except EnvironmentFailure:
            return ""
        finally:
            self._shared.lock.release()
        items = (Item.from_json(each) for each in listed if each["id"] == item_id)
        steps = (step for item in items for step in item.steps if step.set)
        return "\n".join(map(self._describe_step, steps))

    def _describe_step(self, step: Step) -> str:
        words, device = self._words, self._info.device(step.room, step.device, step.kind)
        fields = ((field_of(device, name), value) for name, value in step.set.items())
        values = (f"{words.label(field)} → {words.value(field, value)}" for field, value in fields)
        return f"{words.place(self._info, step.room, step.device)}: {', '.join(values)}"


def _is_triggered(values: object) -> bool:
    return isinstance(values, dict) and values.get("state") == "detected"
