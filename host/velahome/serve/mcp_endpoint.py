"""MCP over HTTP. The SDK would be a third of the service's memory, so the first client loads it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

import anyio
from anyio.abc import TaskStatus
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from velahome.errors import VelahomeError

if TYPE_CHECKING:
    from mcp.server import Server


class McpEndpoint:
    """An ASGI application. `create_server` is called for each request until it has succeeded."""

    def __init__(self, create_server: Callable[[], "Server"]) -> None:
        self._create_server = create_server
        self._app: ASGIApp | None = None
        self._loading = anyio.Lock()

    @asynccontextmanager
    async def lifespan(self, _: object) -> AsyncIterator[None]:
        async with anyio.create_task_group() as self._tasks:
            yield
            self._tasks.cancel_scope.cancel()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            app = await self._load()
        except VelahomeError as error:
            app = JSONResponse({"ok": False, "error": str(error)}, 503)
        await app(scope, receive, send)

    async def _load(self) -> ASGIApp:
        async with self._loading:
            if self._app is None:
                server = await anyio.to_thread.run_sync(self._create_server)
                self._app = await self._tasks.start(_run, server)
            return self._app


async def _run(server: "Server", task_status: TaskStatus[ASGIApp]) -> None:
    from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

    manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True)
    async with manager.run():
        task_status.started(manager.handle_request)
        await anyio.sleep_forever()
