"""Why the firmware did not carry a command out."""

from dataclasses import dataclass

from velahome.records.members import Members
from velahome.values import Json


@dataclass(frozen=True)
class Refusal:
    """Why the firmware refused a command. docs/console.md lists the codes."""

    code: str  # a code that never changes, such as "unknown_room"; release 0.1.0 prints none
    error: str  # a message for people, whose wording can change
    detail: str  # how to correct the command
    key: str  # the key of the home file that is at fault, if there is one
    pending: str  # the id of the held action, if the call waits for approval
    reason: str = ""  # why the policy or a device has refused

    @classmethod
    def from_json(cls, json: Json) -> "Refusal":
        given = Members(json)
        return cls(
            code=given.text("code", ""),
            error=given.text("error", "refused"),
            detail=given.text("detail", ""),
            key=given.text("key", ""),
            pending=given.text("pending", ""),
            reason=given.text("reason", ""),
        )
