"""The MCP tool that reads the whole history, which the host keeps and the firmware cannot see."""

import jsonschema
from mcp import types

from velahome.errors import InputError
from velahome.history import History
from velahome.history.entries import read_time
from velahome.serve.tool_descriptions import OBJECTS, annotations, output_schema
from velahome.values import Json

_TITLE = "Search the history"
_DEFAULT_LIMIT = 20
_TIME = "A date, an ISO 8601 time, or an age such as 2h or 7d."
_ID = {"type": "string", "pattern": "^[a-z0-9_]{1,23}$"}
_SCHEMA = {
    "type": "object",
    "properties": {
        "since": {"type": "string", "description": _TIME},
        "until": {"type": "string", "description": _TIME},
        "room": {**_ID, "description": "A room's id."},
        "device": {**_ID, "description": "A device's id, without its room."},
        "origin": {**_ID, "description": "Such as rule, timer, model, mcp or outside."},
        "changes_only": {"type": "boolean", "description": "Only where a device changed."},
        "limit": {"type": "integer", "minimum": 1, "maximum": 200, "default": _DEFAULT_LIMIT},
    },
    "additionalProperties": False,
}

TOOL = types.Tool(
    name="home_history",
    title=_TITLE,
    description="Tells what happened in the home, when and why: calls, outside changes, approvals "
    "and gaps. It gives the newest entries that match, the oldest first, and changes nothing.",
    input_schema=_SCHEMA,
    output_schema=output_schema({"entries": OBJECTS}),
    annotations=annotations(_TITLE, read_only=True),
)


def call(history: History, arguments: Json) -> Json:
    try:
        jsonschema.validate(arguments, _SCHEMA)
    except jsonschema.ValidationError as error:
        raise InputError(error.message[:200], "Follow the tool's input schema.") from None
    filters: Json = {"limit": _DEFAULT_LIMIT, **arguments}
    for name in filters.keys() & {"since", "until"}:
        filters[name] = read_time(filters[name])
    return {"ok": True, "entries": history.query(**filters)}
