"""One line of the answer to `audit`."""

from dataclasses import dataclass

from velahome.records.members import Members, Value
from velahome.values import Json


@dataclass(frozen=True)
class AuditEntry:
    """One entry of the audit: what one call did to one device. See docs/console.md."""

    seq: int  # the sequence number
    call: int  # a number that all entries of one call share
    origin: str  # how the call arrived, such as "console" or "model"
    cause: str  # the agent that made or set off the call, or else the first origin in the chain
    tool: str  # the name of the tool or command
    input: Json | str  # the arguments, as text if they were shortened or are not a JSON object
    outcome: str  # what happened, such as "changed" or "denied"
    via: str | None  # the plan, scene, timer, rule or approval that made the call
    room: str | None
    device: str | None
    before: dict[str, Value] | None  # the device's fields before the call
    after: dict[str, Value] | None  # the device's fields after the call

    @classmethod
    def from_json(cls, json: Json) -> "AuditEntry":
        given = Members(json)
        is_object = isinstance(json.get("input"), dict)
        return cls(
            seq=given.integer("seq"),
            call=given.integer("call"),
            origin=given.text("origin"),
            cause=given.text("cause", given.text("origin")),  # release 0.1.0 prints none
            tool=given.text("tool", ""),
            input=given.object("input").json if is_object else given.text("input", ""),
            outcome=given.text("outcome"),
            via=given.text("via", "") or None,
            room=given.text("room", "") or None,
            device=given.text("device", "") or None,
            before=given.values("before") if "before" in given else None,
            after=given.values("after") if "after" in given else None,
        )
