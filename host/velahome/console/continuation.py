"""A line that is too long for the console goes in parts: `more <text>|`, then `last <text>|`."""

import re

from velahome.console.reply import Reply

MORE, LAST, END = "more ", "last ", "|"

# Only commands that hold steps, or a part of a home, may be this long.
_ALLOWED = re.compile(
    r"(scene|plan|timer|rule|home_define|(tool_call|mcp_call) +smart_automation) ", re.IGNORECASE
)


def is_allowed(line: str) -> bool:
    return _ALLOWED.match(line) is not None


def split(line: str, size: int) -> list[str]:
    """What to type, in lines of at most `size` bytes.

    A part ends after a space where it can. A key is then never cut in two, which would hide it
    from redaction.
    """
    rest = line.encode()
    if len(rest) <= size:
        return [line]
    room, parts = size - len(MORE + END), []
    while len(rest) > room:
        text = rest[:room].decode(errors="ignore")  # drops a character that the limit cuts
        if " " in text:
            text = text[: text.rindex(" ") + 1]
        parts.append(MORE + text + END)
        rest = rest[len(text.encode()) :]
    return [*parts, LAST + rest.decode() + END]


def is_continued(typed: str) -> bool:
    return typed.startswith(MORE) and typed.endswith(END)


def join(parts: list[str]) -> str:
    """The line that these parts spell."""
    return "".join(part[len(MORE) : -len(END)] for part in parts)


def as_one_reply(line: str, replies: list[Reply]) -> Reply:
    """The reply to the last part, or the first refusal, as if the line had been sent whole."""
    reply = next((reply for reply in replies[:-1] if reply.refusal), replies[-1])
    reply.command, reply.line = line, replies[0].line
    return reply
