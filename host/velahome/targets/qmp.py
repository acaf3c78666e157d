"""QEMU's control protocol, QMP, as blocking calls with a deadline."""

import asyncio
import socket
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from qemu.qmp import QMPClient, QMPError

from velahome.errors import EnvironmentFailure

_TIMEOUT = 5  # seconds


class QmpClient:
    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._client: QMPClient | None = None
        self._loop = asyncio.new_event_loop()
        self._thread = ThreadPoolExecutor(1)  # the caller's thread may run a loop of its own

    def execute(self, command: str, arguments: dict[str, object] | None = None) -> Any:
        try:
            return self._run(self._execute(command, arguments))
        except (QMPError, OSError, EOFError, asyncio.TimeoutError) as error:
            raise EnvironmentFailure(f"QEMU did not carry out {command}: {error!r}") from error

    def close(self) -> None:
        if self._client:
            with suppress(QMPError, OSError, EOFError, asyncio.TimeoutError):  # QEMU left first
                self._run(self._client.disconnect())
        self._thread.shutdown()
        self._loop.close()

    async def _execute(self, command: str, arguments: dict[str, object] | None) -> Any:
        if self._client is None:
            self._client = QMPClient()
            self._client.logger.disabled = True  # it logs the EOF that `quit` causes as an error
            await self._client.connect(self._connection)
        return await self._client.execute(command, arguments)

    def _run(self, work: Coroutine[Any, Any, Any]) -> Any:
        bounded = asyncio.wait_for(work, _TIMEOUT)
        return self._thread.submit(self._loop.run_until_complete, bounded).result()
