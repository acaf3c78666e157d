"""The HTTP server: the dashboard and MCP, on loopback and behind one gate."""

import socket

import uvicorn
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from starlette.applications import Starlette
from starlette.routing import Route
from starlette.types import ASGIApp

from velahome import serving
from velahome.bridge import Source
from velahome.serve import dashboard, health
from velahome.serve.access import MAX_BODY, MCP_PATH, AccessCheck, Tokens
from velahome.serve.hub import Hub

HOST = "127.0.0.1"

_GRACE = 1  # seconds that a request may still take once the server is told to stop


def create(hub: Hub, source: Source | None, mcp: Server, tokens: Tokens) -> ASGIApp:
    manager = StreamableHTTPSessionManager(mcp, json_response=True, stateless=True)
    routes = [Route(MCP_PATH, StreamableHTTPASGIApp(manager)), *dashboard.routes(hub, source)]
    routes.append(health.route(hub))
    app = Starlette(routes=routes, lifespan=lambda _: manager.run(), max_body_size=MAX_BODY)
    return AccessCheck(app, tokens)


def listen(port: int) -> socket.socket:
    return serving.listen(HOST, port, "Choose another --port; 0 takes any free one.")


def run(app: ASGIApp, listener: socket.socket) -> None:
    """Serves until SIGINT or SIGTERM, and then passes that signal on."""
    config = uvicorn.Config(app, lifespan="on", timeout_graceful_shutdown=_GRACE, **serving.UVICORN)
    uvicorn.Server(config).run([listener])
