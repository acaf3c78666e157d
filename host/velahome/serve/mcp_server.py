"""The running firmware's tools as an MCP server. The firmware judges every call."""

import json
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import redirect_stdout, suppress
from threading import Thread
from typing import TypeVar

import anyio
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from velahome import __version__
from velahome.errors import EnvironmentFailure, VelahomeError
from velahome.redaction import scrub
from velahome.serve import history_tool
from velahome.serve.dev_tools import DevTools
from velahome.serve.hub import Hub
from velahome.values import Json
from velahome.web.home_info import HomeInfo

T = TypeVar("T")


def _is_harmless(tool: str, info: HomeInfo) -> bool:
    """Whether it sets only built-in kinds for comfort, and none of the home's safety devices.

    Nobody knows what a declared kind or a bare switch controls: it may be a gas valve.
    """
    kinds = [kind for kind in info.kinds.values() if kind.tool == tool]
    if not kinds or any(kind.safety or kind.declared for kind in kinds):
        return False
    if any(all(field.role == "power" for field in kind.fields.values()) for kind in kinds):
        return False
    return not any(device.guarded and device.kind.tool == tool for device in info.layout.devices)


def _described(tool: Json, info: HomeInfo) -> types.Tool:
    read_only = tool["name"].endswith("_query")
    destructive = not read_only and not _is_harmless(tool["name"], info)
    hints = types.ToolAnnotations(read_only_hint=read_only, destructive_hint=destructive)
    return types.Tool(**scrub(tool), annotations=hints)


class _Tools:
    def __init__(self, hub: Hub, address: str | None, dev: DevTools | None) -> None:
        self._hub = hub
        self._address = address
        self._dev = dev
        self._listed = self._read_tools()
        # Clients queue without a thread each, so that the user never waits behind more than one.
        self._limiter = anyio.CapacityLimiter(1)

    def _read_tools(self) -> list[types.Tool]:
        info = self._hub.home_info()
        return [_described(tool, info) for tool in self._hub.tools()]

    async def list_tools(
        self, context: ServerRequestContext, params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        with suppress(EnvironmentFailure):  # a call is what tells of a crash, and `reset` ends it
            self._listed = await self._in_thread(self._read_tools)
        own = self._dev.listed if self._dev else []
        history = [history_tool.TOOL] if self._hub.history else []
        return types.ListToolsResult(tools=[*self._listed, *history, *own])

    async def call(
        self, context: ServerRequestContext, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            result = await self._result(params.name, params.arguments or {})
        except VelahomeError as error:
            result = {"ok": False, "error": error.cause}
            if error.remedy:
                result["remedy"] = error.remedy
        result = scrub(result)
        return types.CallToolResult(
            content=[types.TextContent(text=json.dumps(result, ensure_ascii=False))],
            structured_content=result,
            is_error=result.get("ok") is not True,
        )

    async def _result(self, name: str, arguments: Json) -> Json:
        if self._dev and name in self._dev:
            return await self._dev.call(name, arguments)
        if (history := self._hub.history) and name == history_tool.TOOL.name:
            return await self._in_thread(lambda: history_tool.call(history, arguments))
        return await self._in_thread(lambda: self._on_guest(name, arguments))

    def _on_guest(self, name: str, arguments: Json) -> Json:
        try:
            result = self._hub.call("mcp_call", name, arguments)
        except EnvironmentFailure:
            cause = f"the guest is down: {self._hub.fault}"
            raise EnvironmentFailure(cause, self._restarting()) from None
        if result.get("ok") is False and "pending" in result:
            result["remedy"] = self._approving()
        return result

    def _approving(self) -> str:
        if self._address:
            return f"It has not run. The user must approve it on the dashboard at {self._address}."
        return (
            "It has not run. The user must approve it, and nobody can on stdio. "
            "Ask the user to run `velahome serve`, connect to that, and call again."
        )

    def _restarting(self) -> str:
        if self._dev:
            return "Call the tool `reset`."
        if self._address:
            return f"It will restart by itself. The user can follow that at {self._address}."
        return "Start this MCP server again."

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await anyio.to_thread.run_sync(work, limiter=self._limiter)


def create(hub: Hub, address: str | None, dev: DevTools | None) -> Server:
    """`address` is the dashboard's, where there is one."""
    tools, target = _Tools(hub, address, dev), hub.session.target
    return Server(
        "velahome",
        version=__version__,
        instructions=f"A smart home. Its firmware runs on {target.name} ({target.description}).",
        on_list_tools=tools.list_tools,
        on_call_tool=tools.call,
    )


async def _serve_stdio(server: Server) -> None:
    # The SDK needs the real stream, and sends anything else that is printed to stderr.
    with redirect_stdout(sys.__stdout__):
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())


def run_on_stdio(server: Server) -> None:
    """Serves until stdin ends. A read of stdin cannot be cancelled, so signals are met outside."""
    ended: Future[None] = Future()

    def work() -> None:
        try:
            ended.set_result(anyio.run(_serve_stdio, server))
        except Exception as error:
            ended.set_exception(error)

    Thread(target=work, daemon=True).start()
    ended.result()
