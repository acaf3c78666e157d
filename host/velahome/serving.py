"""What the bridge and `velahome serve` share: a listening socket, a token, uvicorn's settings."""

import hmac
import os
import re
import secrets
import socket
from typing import Any

from velahome.errors import EnvironmentFailure, InputError
from velahome.redaction import protect

UVICORN: dict[str, Any] = {
    "interface": "asgi3",
    "ws": "none",
    "log_config": None,
    "log_level": "error",
    "access_log": False,
    "proxy_headers": False,
}


def listen(host: str, port: int, remedy: str) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise EnvironmentFailure(f"cannot listen on {host}:{port}: {reason}", remedy) from error
    # Connections inherit this. Without it a body waits 40 ms behind its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def token(given: str, name: str) -> str:
    """The given one or, for a blank, a new one. It is redacted from now on."""
    value = given.strip() or secrets.token_hex(16)
    if not re.fullmatch(r"[!-~]+", value):
        raise InputError(f"{name} is malformed", "Use ASCII without spaces.")
    protect(value)
    return value


def has_token(authorization: bytes, expected: str) -> bool:
    """Whether an Authorization header holds that bearer token."""
    scheme, _, value = authorization.partition(b" ")
    return hmac.compare_digest(value.strip(), expected.encode()) and scheme.lower() == b"bearer"
