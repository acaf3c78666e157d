"""What MCP tells about a tool besides its arguments: a title, hints, and its results' schema."""

from mcp import types

from velahome.redaction import scrub
from velahome.values import Json
from velahome.web.home_info import HomeInfo
from velahome.web.language import Words

_TEXT = {"type": "string"}
_OBJECT = {"type": "object"}
OBJECTS = {"type": "array", "items": _OBJECT}
_NEXT = {"type": "integer", "description": "Give it as `from` to read the next page."}

_REFUSAL = {
    "error": {**_TEXT, "description": "What went wrong, for people."},
    "code": {**_TEXT, "description": "The same for programs. A code never changes."},
    "remedy": {**_TEXT, "description": "What can be done about it."},
    "pending": {**_TEXT, "description": "The id under which it waits for the user's approval."},
}
# A declared kind's fields stand beside these, and may have any name. So few types are fixed.
_WRITE = {
    "room": _TEXT,
    "changed": {"type": "boolean"},
    "before": {"description": "The old values of the fields that changed."},
    "clamped": {"description": "What was asked, for each field that was out of range."},
    "approval": {"description": "For a call that was held: `id`, `outcome` and `audit`."},
}
# The title and the result's members of each tool that does not belong to a kind.
_GENERAL_TOOLS: dict[str, tuple[str, Json]] = {
    "smart_env_query": ("Read a room", {"state": _OBJECT, "states": OBJECTS}),
    "smart_device_query": (
        "Find devices",
        {"total": {"type": "integer"}, "devices": OBJECTS, "next": _NEXT},
    ),
    "smart_history_query": ("Read the latest changes", {"changes": OBJECTS, "next": _NEXT}),
    "smart_automation": ("Manage scenes, timers and rules", {"approval": _WRITE["approval"]}),
}


def output_schema(members: Json) -> Json:
    """`members` are those of a success. A refusal satisfies the schema too."""
    return {
        "type": "object",
        "properties": {"ok": {"type": "boolean"}},
        "required": ["ok"],
        "if": {"properties": {"ok": {"const": True}}},
        "then": {"properties": members},
        "else": {"properties": _REFUSAL},
    }


def annotations(title: str, *, read_only: bool, destructive: bool = False) -> types.ToolAnnotations:
    """No write is marked idempotent, since a call may add to a value or skip a track."""
    return types.ToolAnnotations(
        title=title,
        read_only_hint=read_only,
        destructive_hint=destructive,
        idempotent_hint=read_only,
        open_world_hint=False,
    )


def describe(tool: Json, info: HomeInfo) -> types.Tool:
    """`tool` is one line of the firmware's answer to `tools`."""
    name = tool["name"]
    title, members = _GENERAL_TOOLS.get(name) or (_title_from_kinds(name, info), _WRITE)
    read_only = name.endswith("_query")
    destructive = not read_only and not _is_harmless(name, info)
    return types.Tool(
        **scrub(tool),
        title=title,
        output_schema=output_schema(members),
        annotations=annotations(title, read_only=read_only, destructive=destructive),
    )


def _title_from_kinds(tool: str, info: HomeInfo) -> str:
    words = Words("en")
    names = [words.name(info, kind) for kind in info.kinds.values() if kind.tool == tool]
    return str(scrub(f"{', '.join(names)}: control")) if names else tool


def _is_harmless(tool: str, info: HomeInfo) -> bool:
    """Whether it sets only built-in kinds for comfort, and none of the home's safety devices.

    Nobody knows what a declared kind or a bare switch controls: it may be a gas valve.
    """
    kinds = [kind for kind in info.kinds.values() if kind.tool == tool]
    if not kinds or any(kind.safety or kind.declared for kind in kinds):
        return False
    if any(all(field.role == "power" for field in kind.fields.values()) for kind in kinds):
        return False
    return not any(device.guarded and device.kind.tool == tool for device in info.layout.devices)
