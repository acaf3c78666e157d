"""The running firmware's tools as an MCP server. The firmware judges every call."""

import json
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import redirect_stdout, suppress
from threading import Thread
from typing import TypeVar

import anyio
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from velahome import __version__
from velahome.errors import EnvironmentFailure, VelahomeError
from velahome.redaction import redact, scrub
from velahome.serve import history_tool, mcp_resources
from velahome.serve.access import APPROVAL_PATH
from velahome.serve.approval_server import ApprovalServer
from velahome.serve.dev_tools import DevTools
from velahome.serve.elicitation import Elicitations
from velahome.serve.shared_session import SharedSession
from velahome.serve.tool_descriptions import describe
from velahome.values import Json

T = TypeVar("T")

_NO_LOGIN = (
    "It has not run. The user must approve it, and has no login for that. Ask the user to set up "
    "approvals as docs/mcp.md describes, or to run `velahome serve` and connect you to that."
)


class _Handlers:
    def __init__(self, shared: SharedSession, address: str | None, dev: DevTools | None) -> None:
        self._shared = shared
        self._address = address
        self._dev = dev
        self._approval_server = None if address else ApprovalServer(shared)
        self._elicitations = Elicitations(shared)
        self._listed = self._read_tools()
        # Clients queue without a thread each, so that the user never waits behind more than one.
        self._limiter = anyio.CapacityLimiter(1)

    def _read_tools(self) -> list[types.Tool]:
        info = self._shared.home_info()
        return [describe(tool, info) for tool in self._shared.tools()]

    async def _refresh_tools(self) -> None:
        with suppress(EnvironmentFailure):  # a call is what tells of a crash, and `reset` ends it
            self._listed = await self._in_thread(self._read_tools)

    async def list_tools(
        self, context: ServerRequestContext, params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        await self._refresh_tools()
        own = self._dev.listed if self._dev else []
        history = [history_tool.TOOL] if self._shared.history else []
        return types.ListToolsResult(tools=[*self._listed, *history, *own])

    async def call(
        self, context: ServerRequestContext, params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        try:
            answer = await self._answer(context, params)
        except VelahomeError as error:
            answer = {"ok": False, "error": error.cause}
            if error.remedy:
                answer["remedy"] = error.remedy
        if isinstance(answer, types.InputRequiredResult):
            return answer
        result = scrub(answer)
        return types.CallToolResult(
            content=[types.TextContent(text=json.dumps(result, ensure_ascii=False))],
            structured_content=result,
            is_error=result.get("ok") is not True,
        )

    async def _answer(
        self, context: ServerRequestContext, params: types.CallToolRequestParams
    ) -> Json | types.InputRequiredResult:
        name, arguments = params.name, params.arguments or {}
        if params.request_state is not None:
            return await self._elicitations.resume(params.request_state, params.input_responses)
        if self._dev and name in self._dev:
            return await self._dev.call(name, arguments)
        if (history := self._shared.history) and name == history_tool.TOOL.name:
            return await self._in_thread(lambda: history_tool.call(history, arguments))
        await self._check_name(name)
        result = await self._in_thread(lambda: self._on_guest(name, arguments))
        if result.get("ok") is False and "pending" in result:
            return await self._held(context, result)
        return result

    async def _check_name(self, name: str) -> None:
        if all(tool.name != name for tool in self._listed):
            await self._refresh_tools()  # a restart may have brought another firmware
        if all(tool.name != name for tool in self._listed):
            cause = f"Unknown tool {redact(name)[:64]!r}. Use tools/list."
            raise MCPError(types.INVALID_PARAMS, cause)

    def _on_guest(self, name: str, arguments: Json) -> Json:
        try:
            return self._shared.call("mcp_call", name, arguments)
        except EnvironmentFailure:
            cause = f"the guest is down: {self._shared.fault}"
            raise EnvironmentFailure(cause, self._restarting()) from None

    async def _held(
        self, context: ServerRequestContext, result: Json
    ) -> Json | types.InputRequiredResult:
        server = self._approval_server
        address = await self._in_thread(server.address) if server else self._address
        if address is None:
            return {**result, "remedy": _NO_LOGIN}
        url = f"{address}{APPROVAL_PATH}{result['pending']}"
        remedy = f"It has not run. The user must approve it at {url}"
        return await self._elicitations.ask(context, {**result, "remedy": remedy}, url)

    async def list_resources(
        self, context: ServerRequestContext, params: types.PaginatedRequestParams | None
    ) -> types.ListResourcesResult:
        return types.ListResourcesResult(resources=mcp_resources.RESOURCES)

    async def list_resource_templates(
        self, context: ServerRequestContext, params: types.PaginatedRequestParams | None
    ) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=mcp_resources.TEMPLATES)

    async def read_resource(
        self, context: ServerRequestContext, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        try:
            value = await self._in_thread(lambda: mcp_resources.read(self._shared, params.uri))
        except VelahomeError as error:
            raise MCPError(types.INTERNAL_ERROR, redact(str(error))) from None
        text = json.dumps(scrub(value), ensure_ascii=False)
        contents = types.TextResourceContents(
            uri=params.uri, mime_type=mcp_resources.MIME_TYPE, text=text
        )
        return types.ReadResourceResult(contents=[contents])

    def _restarting(self) -> str:
        if self._dev:
            return "Call the tool `reset`."
        if self._address:
            return f"It will restart by itself. The user can follow that at {self._address}."
        return "Start this MCP server again."

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await anyio.to_thread.run_sync(work, limiter=self._limiter)


def create(shared: SharedSession, address: str | None, dev: DevTools | None) -> Server:
    """`address` is the dashboard's. Without one, approvals get a web server of their own."""
    handlers, target = _Handlers(shared, address, dev), shared.session.target
    return Server(
        "velahome",
        version=__version__,
        instructions=f"A smart home. Its firmware runs on {target.name} ({target.description}).",
        on_list_tools=handlers.list_tools,
        on_call_tool=handlers.call,
        on_list_resources=handlers.list_resources,
        on_list_resource_templates=handlers.list_resource_templates,
        on_read_resource=handlers.read_resource,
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
