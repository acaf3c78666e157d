"""The real commands, and the official MCP client in a form that plain tests can call."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx2
import jsonschema
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from support import COMMAND, ROOT, eventually, needs
from velahome.targets import QEMU

HOME = ROOT / "demo/homes/guarded.yaml"
UNLOCK = {"room": "hall", "device": "lock", "state": "unlocked"}
GAS = {"room": "kitchen", "device": "gas_valve", "power": "on"}


def on_qemu():
    needs(QEMU)
    return ["--target", "qemu", "--home", str(HOME)]


@dataclass
class Serving:
    process: subprocess.Popen
    address: str
    user_token: str
    mcp_token: str
    log: Callable[[], str]  # all that it has written to stderr


@contextmanager
def serving(*arguments, env=None, cwd=None):
    with tempfile.NamedTemporaryFile("a") as file:
        command, said = [*COMMAND, "serve", "--port", "0", *arguments], Path(file.name).read_text
        environment = {**os.environ, **(env or {})}
        with subprocess.Popen(command, stderr=file, env=environment, cwd=cwd) as process:
            try:
                eventually(lambda: "listening" in said() or process.poll() is not None, 60)
                shown = re.search(r"dashboard: (\S+)/#token=(\S+)\nMCP token: (\S+)", said())
                assert shown, said()
                yield Serving(process, *shown.groups(), said)
            finally:
                process.terminate()
        assert "Traceback" not in said(), said()


def over_stdio(*arguments, env=None, cwd=None):
    program, *rest = [*COMMAND, "mcp", *map(str, arguments)]
    environment = {**os.environ, **(env or {})}
    return StdioServerParameters(command=program, args=rest, env=environment, cwd=cwd)


@asynccontextmanager
async def over_http(address, token):
    async with (
        httpx2.AsyncClient(headers={"authorization": f"Bearer {token}"}, timeout=60) as http,
        streamable_http_client(f"{address}/mcp", http_client=http) as streams,
    ):
        yield streams


class Caller:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def tools(self):
        listed = self._portal.call(lambda: self._client.list_tools(cache_mode="bypass"))
        return {tool.name: tool for tool in listed.tools}

    def call(self, name, arguments=None):
        """The client checks a success against the output schema. A refusal is checked here."""
        result = self.start(name, arguments).result()
        if result.is_error:
            jsonschema.validate(result.structured_content, self.tools()[name].output_schema)
        return result

    def start(self, name, arguments=None):
        """The future result of a call."""
        return self._portal.start_task_soon(self._client.call_tool, name, arguments)

    def request(self, method, *arguments, **options):
        return self._portal.call(lambda: getattr(self._client, method)(*arguments, **options))

    def read(self, uri):
        read = self._portal.call(lambda: self._client.read_resource(uri, cache_mode="bypass"))
        return json.loads(read.contents[0].text)

    def unknown(self, name):
        with pytest.raises(MCPError, match="Unknown tool") as raised:
            self.call(name)
        assert raised.value.code == -32602

    def done(self, name, arguments=None):
        result = self.call(name, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    def refused(self, name, arguments=None):
        """The words that a model would read."""
        result = self.call(name, arguments)
        assert result.is_error and result.structured_content["ok"] is False, result.content
        return result.content[0].text


@contextmanager
def connected(transport, mode="auto", **options):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(transport, mode=mode, **options)) as client,
    ):
        yield Caller(portal, client)


def guest_of(pid):
    """The process id of the QEMU that this process started."""
    found = [needs("pgrep"), "-P", str(pid), "qemu"]
    return int(subprocess.run(found, capture_output=True, check=True).stdout)
