"""uvicorn in a thread of its own.

uvicorn's own way to stop takes up to 0.2 s, which each run would pay. So this server ends its
connections itself, and then cancels uvicorn's task.
"""

import asyncio
import socket
import threading
import weakref
from contextlib import suppress
from typing import Any

import uvicorn

from velahome import serving
from velahome.bridge.app import App

_HANG_UP_SECONDS = 0.005  # for uvicorn to see that the connections have ended


class _Listener(socket.socket):
    """A listening socket that can end the connections that it has accepted."""

    def __init__(self, listening: socket.socket) -> None:
        super().__init__(fileno=listening.detach())
        self._connections: weakref.WeakSet[socket.socket] = weakref.WeakSet()

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._connections.add(connection)
        return connection, address

    def hang_up(self) -> None:
        for connection in self._connections:
            with suppress(OSError):  # it has ended already
                connection.shutdown(socket.SHUT_RDWR)


class ServerThread:
    def __init__(self, app: App, listener: socket.socket) -> None:
        self._app = app
        self._listener = _Listener(listener)
        config = uvicorn.Config(app, http="httptools", lifespan="off", **serving.UVICORN)
        self._uvicorn = uvicorn.Server(config)
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Drops every connection, and returns when the port is free."""
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()
        self._loop.close()

    def _run(self) -> None:
        with self._listener:
            self._loop.run_until_complete(self._serve())
            self._loop.run_until_complete(self._loop.shutdown_asyncgens())

    async def _serve(self) -> None:
        server_task = asyncio.create_task(self._uvicorn.serve([self._listener]))
        await self._stopping.wait()
        self._listener.hang_up()
        await asyncio.sleep(_HANG_UP_SECONDS)
        tasks = asyncio.all_tasks() - {asyncio.current_task()}  # uvicorn's, and the requests'
        for task in tasks:
            task.cancel()
        await asyncio.gather(server_task, *tasks, return_exceptions=True)
        await self._app.backend.aclose()
