"""The HTTP server: the dashboard and MCP, behind one access check."""

import socket
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Route
from starlette.types import ASGIApp

from velahome import serving
from velahome.bridge import Source
from velahome.serve import dashboard, health, sign_in
from velahome.serve.access import MAX_BODY, MCP_PATH, Access, AccessCheck, Tokens
from velahome.serve.mcp_endpoint import McpEndpoint
from velahome.serve.shared_session import SharedSession
from velahome.serve.site import LOOPBACK, Certificate

if TYPE_CHECKING:
    from mcp.server import Server

HOST = LOOPBACK

_GRACE = 1  # seconds that a request may still take once the server is told to stop


def create(
    shared: SharedSession,
    source: Source | None,
    mcp: "Server | Callable[[], Server]",
    tokens: Tokens | Access,
    recorded: Sequence[str] = (),
) -> ASGIApp:
    """With tokens alone, it serves this machine only, and keeps logins in memory.

    If `mcp` is a function, it makes the server when the first MCP client comes.
    """
    access = Access(tokens) if isinstance(tokens, Tokens) else tokens
    endpoint = McpEndpoint(mcp if callable(mcp) else lambda: mcp)
    routes = [
        Route(MCP_PATH, endpoint),
        health.route(shared),
        *sign_in.routes(access),
        *dashboard.routes(shared, source, recorded),
    ]
    app = Starlette(routes=routes, lifespan=endpoint.lifespan, max_body_size=MAX_BODY)
    return AccessCheck(app, access)


def listen(port: int, host: str = HOST) -> socket.socket:
    remedy = (
        "If `velahome serve` is running already, use it or stop it. Otherwise choose another "
        "--port (0 takes any free one), and check that --host is an address of this machine."
    )
    return serving.listen(host, port, remedy)


def run(app: ASGIApp, listener: socket.socket, certificate: Certificate | None = None) -> None:
    """Serves until SIGINT or SIGTERM, and then passes that signal on."""
    config = uvicorn.Config(
        app,
        lifespan="on",
        timeout_graceful_shutdown=_GRACE,
        ssl_certfile=certificate.chain if certificate else None,
        ssl_keyfile=certificate.key if certificate else None,
        **serving.UVICORN,
    )
    uvicorn.Server(config).run([listener])
