"""What an import did, for the user to read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from velahome.values import one_line

_SHOWN = 20  # of one list


@dataclass
class Summary:
    path: Path
    title: str  # of what was imported from
    is_update: bool = False
    rooms: int = 0  # in the whole file
    devices: int = 0
    added: dict[str, str] = field(default_factory=dict)  # "room.device", by source
    denied: list[str] = field(default_factory=list)
    unguarded: list[str] = field(
        default_factory=list
    )  # switches and the like, which could be anything
    held: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)  # sources that the user took out of the file
    left_out: dict[str, list[str]] = field(default_factory=dict)  # by reason
    is_full: bool = False

    def leave_out(self, reason: str, *things: str) -> None:
        if things:
            self.left_out.setdefault(reason, []).extend(things)

    def lines(self, *, whole: bool = False) -> Iterator[str]:
        """Long lists are cut short, unless `whole`. Those about safety never are."""

        def listing(things: Sequence[str]) -> str:
            shown = things if whole else things[:_SHOWN]
            more = f" and {len(things) - len(shown)} more" if len(shown) < len(things) else ""
            return one_line(", ".join(shown)) + more

        verb = "wrote" if not self.is_update else "updated" if self.added else "nothing new for"
        yield f"{verb} {self.path} (rooms: {self.rooms}, devices: {self.devices})"
        if self.is_update and self.added:
            yield f"added: {listing([*dict.fromkeys(self.added.values())])}"
        if self.gone:
            yield f"gone from {self.title}, and still in the file: {listing(self.gone)}"
        if self.removed:
            yield f"not added again, since you removed them: {listing(self.removed)}"
        if self.denied:
            yield f"denied, as safety devices: {', '.join(self.denied)}"
        if self.held:
            yield f"held for your approval, as they may do anything: {listing(self.held)}"
        if self.unguarded:
            yield f"not guarded, so any agent may switch them: {', '.join(self.unguarded)}"
            yield "Add `guarded: true` to any of these that is a door, a valve or the like."
        for reason, things in self.left_out.items():
            yield f"left out, since {one_line(reason)} ({len(things)}): {listing(things)}"
