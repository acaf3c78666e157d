"""The home as seen through a console, whether the guest is running or only its log is left."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from velahome.console.notices import BACKLOG, Notices, Subscription
from velahome.console.reply import Reply
from velahome.errors import ConsoleCorrupt, EnvironmentFailure
from velahome.records import AuditEntry, Description, Item, Layout
from velahome.records.members import Members
from velahome.values import Json

HomeState = dict[str, Json]  # by room

_Record = TypeVar("_Record")


@dataclass(frozen=True)
class Snapshot:
    rooms: HomeState
    last_seq: int  # the newest audit entry at that moment


@dataclass(frozen=True)
class Audit:
    """The result of `Session.audit()`."""

    entries: list[Json]  # the entries as JSON objects, oldest first
    dropped: int  # how many entries were overwritten before they could be read
    last_seq: int = 0  # the sequence number of the newest entry

    @property
    def records(self) -> list[AuditEntry]:
        """The entries as typed values."""
        return [AuditEntry.from_json(entry) for entry in self.entries]


class Guest(ABC):
    firmware: Json  # the guest's answer to `home_version`

    @abstractmethod
    def send(self, line: str, timeout: float | None = None) -> Reply:
        """Runs one console line."""

    def subscribe(self, backlog: int | None = BACKLOG) -> Subscription:
        """The notices from here on. A log has none to wait for, so its subscription is closed."""
        with Notices().subscribe(backlog) as subscription:
            return subscription

    def take_failed_wakes(self) -> list[Json]:
        """Returns the newest `wake failed` notices that no earlier call has returned."""
        return []

    def snapshot(self) -> Snapshot:
        """Returns the state as `rooms`, with the number of the newest audit entry as `last_seq`."""
        reply = self.send("home_state")
        match reply.results:
            case [{"last_seq": int(last), "states": list(rooms)}] if all(
                isinstance(room, dict) and isinstance(room.get("room"), str) for room in rooms
            ):
                return Snapshot({room["room"]: room for room in rooms}, last)
        raise _unexpected(reply)

    def state(self) -> HomeState:
        """Returns the state of every room, without adding an audit entry.

        An example is `state()["bedroom"]["light"]["power"]`.
        """
        return self.snapshot().rooms

    def audit(self, since: int = 0) -> Audit:
        """Returns the audit entries whose sequence number is greater than `since`."""
        reply = self.send(f"audit {since}")
        match reply.results:
            case [*entries, {"last_seq": int(last), "dropped": int(dropped)}]:
                numbers = [entry.get("seq") for entry in entries]
                if last - since - dropped == len(numbers) and numbers == list(
                    range(since + dropped + 1, last + 1)
                ):
                    return Audit(entries, dropped, last)
        raise _unexpected(reply)

    def describe(self) -> Description:
        """Returns the firmware's limits and features, and all kinds of device."""
        return read_record(self.send("home_describe"), Description.from_json)

    def layout(self) -> Layout:
        """Returns the floors, rooms and devices."""
        description = self.describe()
        return read_record(self.send("home_layout"), Layout.from_json, description)

    def automations(self) -> list[Item]:
        """Returns every scene, timer, rule, preference, suggestion and held action."""
        return read_record(self.send("automations"), _items)


def read_record(reply: Reply, from_json: Callable[..., _Record], *context: object) -> _Record:
    """The one object of a reply, as a record."""
    if reply.refusal:
        raise EnvironmentFailure(
            f"the firmware refused `{reply.command}`: {reply.refusal}",
            "Build it with that feature, from the sources of this version of velahome.",
        )
    try:
        (result,) = reply.results
        return from_json(result, *context)
    except ValueError as error:
        raise _unexpected(reply) from error


def _items(listing: Json) -> list[Item]:
    return [Item.from_json(item) for item in Members(listing).objects("automations")]


def _unexpected(reply: Reply) -> ConsoleCorrupt:
    received = str(reply.json or reply.text)[:300]
    return ConsoleCorrupt(f"{reply.command!r} was answered with something else: {received}")
