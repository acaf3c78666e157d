"""The bridge between a guest and a model: it forwards, adapts, records and replays.

It never reasons, picks a tool or invents an answer. Importing it loads no HTTP library.
"""

from velahome.bridge.messages import Call, tool_calls
from velahome.bridge.service import Bridge
from velahome.bridge.types import Exchange, Limits, ModelOptions, Source

__all__ = [
    "Bridge",
    "Call",
    "Exchange",
    "Limits",
    "ModelOptions",
    "Source",
    "tool_calls",
]
