"""MCP over HTTP. The SDK takes a third of the service's memory, so the first client loads it."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from velahome.errors import VelahomeError

if TYPE_CHECKING:
    from mcp.server import Server
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager


class McpEndpoint:
    """An ASGI application. `create_server` is called for each request until it has succeeded."""

    def __init__(self, create_server: Callable[[], "Server"]) -> None:
        self._create_server = create_server
        self._server: Server | None = None
        self._lock = threading.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            manager = await run_in_threadpool(self._new_manager)
        except VelahomeError as error:
            await JSONResponse({"ok": False, "error": str(error)}, 503)(scope, receive, send)
            return
        refusal = None
        async with manager.run():
            try:
                await manager.handle_request(scope, receive, send)
            except HTTPException as error:  # such as for a body that is too large
                refusal = error
        if refusal:  # inside the manager's task group it would become an ExceptionGroup
            raise refusal

    def _new_manager(self) -> "StreamableHTTPSessionManager":
        """One for each request, as no state lasts from one request to the next."""
        with self._lock:
            server = self._server = self._server or self._create_server()
        from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

        return StreamableHTTPSessionManager(server, json_response=True, stateless=True)
