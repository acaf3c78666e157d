"""Why the firmware did not carry a command out."""

from dataclasses import dataclass

from velahome.records.members import Members
from velahome.values import Json


@dataclass(frozen=True)
class Refusal:
    code: str  # stable, such as "unknown_room"; empty from release 0.1.0, which prints none
    error: str  # for people; the wording may change
    detail: str
    key: str  # the key of the home file that is at fault, if there is one
    pending: str  # the id under which the call waits for approval, if it does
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
