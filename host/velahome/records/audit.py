"""One line of the answer to `audit`."""

from dataclasses import dataclass

from velahome.records.members import Members, Value
from velahome.values import Json


@dataclass(frozen=True)
class AuditEntry:
    seq: int
    call: int  # shared by the entries of one call
    origin: str
    cause: str  # the agent that wrote or set off the action, else the origin at its root
    tool: str
    input: Json | str  # text where it was no JSON object, or was cut short
    outcome: str
    via: str | None  # the plan, scene, timer, rule or approval that made the call
    room: str | None
    device: str | None
    before: dict[str, Value] | None
    after: dict[str, Value] | None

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
