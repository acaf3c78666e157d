"""The service's log: one plain line on stderr for each thing that happens."""

import json
import sys
from datetime import datetime

from velahome.values import Json, one_line

# The history has the first two, which would hide everything else. An aside only frames a reply.
_NOT_LOGGED = ("audit", "change", "aside")


def write(message: str) -> None:
    """Whatever the message holds, it stays one line."""
    sys.stderr.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {one_line(message)}\n")
    sys.stderr.flush()


def write_notice(notice: Json) -> None:
    if notice["event"] not in _NOT_LOGGED:
        write(describe(notice))


def describe(notice: Json) -> str:
    match notice:
        case {"event": "guest", "state": state, "reason": reason}:
            return f"the guest is {state}: {reason}"
        case {"event": "restart", "in_s": seconds}:
            return f"the guest will be restarted in {seconds} s"
        case {"event": "restart", "error": error}:
            return f"the guest could not be restarted: {error}"
        case {"event": "timer" | "rule" as item, "id": name, "result": dict(result)}:
            return f"{item} {name} fired: {_outcome(result)}"
        case {"event": "storage", "error": error}:
            return f"storage: {error}"
        case {"event": "notify", "text": text}:
            return f"notification: {text}"
        case {"event": "held", "id": name, "steps": steps}:
            return f"held action {name} waits for approval: {steps}"
        case {"event": "settled", "id": name, "outcome": outcome}:
            return f"held action {name}: {outcome}"
    details = (
        f"{name}={json.dumps(value, ensure_ascii=False)}"
        for name, value in notice.items()
        if name != "event"
    )
    return f"{notice['event']}: {' '.join(details)}"


def _outcome(result: Json) -> str:
    if result.get("ok"):
        return "done"
    return ", ".join(str(result[name]) for name in ("error", "detail") if name in result)
