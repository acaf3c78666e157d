"""`mcp` and `serve`."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING

import click

from velahome import extras
from velahome.bridge import Bridge, ModelOptions
from velahome.cli.model import model_options
from velahome.cli.options import DEFAULT_OUT, note, port_option, target_options
from velahome.history import History
from velahome.models import Models, connect, describe
from velahome.serve import journal
from velahome.serve.hub import Hub
from velahome.serve.logs import ConsoleLog
from velahome.serve.supervisor import Supervisor
from velahome.session import Session
from velahome.targets import Target

if TYPE_CHECKING:
    from mcp.server import Server

    from velahome.serve.access import Tokens

_dev_tools_option = click.option(
    "--dev-tools",
    is_flag=True,
    help="Also give MCP clients doctor, build, reset, run_scenario, read_log and verify.",
)


@contextmanager
def _served(
    target: Target, dev_tools: bool, bridge: Bridge | None = None, address: str | None = None
) -> Iterator[tuple[Hub, "Server"]]:
    """A running guest and its MCP server. Ctrl-C and SIGTERM are the usual way to end them."""
    with extras.needing("serve"):
        from velahome.serve import mcp_server
        from velahome.serve.dev_tools import DevTools
    log = ConsoleLog()
    history = History.in_storage(target.options.storage)
    with (
        Session(target, log.tap if dev_tools else None, history=history) as session,
        suppress(KeyboardInterrupt),
    ):
        connect(session, bridge)
        hub = Hub(session, lambda restarted: connect(restarted, bridge))
        with closing(hub):
            dev = DevTools(hub, log, DEFAULT_OUT) if dev_tools else None
            yield hub, mcp_server.create(hub, address, dev)


@click.command("mcp")
@_dev_tools_option
@target_options
def mcp_command(target: Target, dev_tools: bool) -> None:
    """Offer the firmware's tools to an MCP client, on stdin and stdout."""
    with _served(target, dev_tools) as (_, server):
        from velahome.serve.mcp_server import run_on_stdio

        run_on_stdio(server)


def _announce(address: str, tokens: "Tokens") -> None:
    """A token of the user's own is named, never shown."""
    user, mcp = (t.value if t.made else f"${t.variable}" for t in (tokens.user, tokens.mcp))
    # Past any filter on sys.stderr: this is the one place where the tokens must show.
    os.write(2, f"dashboard: {address}/#token={user}\nMCP token: {mcp}\n".encode())
    note(f"listening on {address}, with MCP at {address}/mcp")


def _describe_storage(hub: Hub) -> str:
    if hub.status.storage:
        return f"storage: {hub.session.target.options.storage or 'on the board'}"
    return (
        "warning: there is no storage, so scenes, timers and rules are lost at each restart. "
        "To keep them, give --storage DIR."
    )


@click.command("serve")
@port_option(18080)
@_dev_tools_option
@target_options
@model_options
def serve_command(target: Target, model: ModelOptions, port: int, dev_tools: bool) -> None:
    """Serve the dashboard and MCP on 127.0.0.1 until Ctrl-C.

    The dashboard takes VELAHOME_SERVE_TOKEN. MCP clients take VELAHOME_MCP_TOKEN, which cannot
    approve anything. Each is made and shown if it is unset.
    """
    with extras.needing("serve"):
        from velahome.serve import access, app
    tokens = access.Tokens.from_environment()
    with app.listen(port) as listener, Models(model, target) as models:
        address = f"http://{app.HOST}:{listener.getsockname()[1]}"
        bridge = models.if_available()
        source = bridge.source if bridge else None
        note(describe(source))
        with _served(target, dev_tools, bridge, address) as (hub, server):
            hub.subscribe(journal.write_notice)
            note(_describe_storage(hub))
            _announce(address, tokens)
            with Supervisor(hub, journal.write):
                app.run(app.create(hub, source, server, tokens), listener)
    journal.write("stopped")
