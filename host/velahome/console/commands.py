"""Console commands that the host must treat with care, whoever sends them."""

import re

from velahome.redaction import protect

# These make the guest connect to an address that the line names. The last ones are openvela's own.
CONNECTING = (
    *("set_llm", "set_gateway", "home_gateway"),
    *("set_vision_llm", "router_set", "set_proxy", "set_mqtt", "mcp_add", "net_test"),
    "install_skill",
)

_SECRET_WORD = {"set_llm": 3, "set_gateway": 3, "home_gateway": 3, "mcp_add": 3}  # counted from 0
_SHORTEST_KEY = 8  # local servers take any word as a key, and masking `none` would wreck a log
_WAKING = re.compile(r"(timer|rule) .*[ ;]ask ", re.IGNORECASE)


def wakes_model(line: str) -> bool:
    """Whether the line sets a timer or a rule that has an `ask` step."""
    return _WAKING.match(line) is not None


def name_of(line: str) -> str:
    return "".join(line.lower().split()[:1])


def protect_key_in(line: str) -> None:
    """Has the key or token in a command removed from all output, whatever it looks like."""
    if place := _SECRET_WORD.get(name_of(line)):
        for key in line.split()[place : place + 1]:
            if len(key) >= _SHORTEST_KEY:
                protect(key)


def guest_model_name(model: str) -> str:
    """A model's name as one short word, which is all that `set_llm` takes."""
    return re.sub(r"[^\w.:-]", "_", model.rpartition("/")[2], flags=re.ASCII)[:63] or "default"
