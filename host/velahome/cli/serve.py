"""`mcp` and `serve`."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from velahome import extras
from velahome.bridge import Bridge, ModelOptions, cassette
from velahome.cli.model import model_options, skill_option
from velahome.cli.options import DEFAULT_OUT, note, port_option, target_options
from velahome.cli.serve_options import notify_file_option, notify_language_option, site_options
from velahome.errors import InputError
from velahome.history import History
from velahome.models import Models, connect, describe
from velahome.serve import journal, notifications
from velahome.serve.attempts import CODE_MINUTES
from velahome.serve.logins import Logins
from velahome.serve.logs import ConsoleLog
from velahome.serve.shared_session import SharedSession
from velahome.serve.site import Site
from velahome.serve.supervisor import Supervisor
from velahome.session import Session
from velahome.skills import Skill
from velahome.targets import Target

if TYPE_CHECKING:
    from mcp.server import Server

    from velahome.serve.access import Access

_dev_tools_option = click.option(
    "--dev-tools",
    is_flag=True,
    help="Also offer the tools doctor, build, reset, run_scenario, read_log and verify.",
)


@contextmanager
def _served(
    target: Target,
    dev_tools: bool,
    bridge: Bridge | None = None,
    address: str | None = None,
    skills: tuple[Skill, ...] = (),
) -> Iterator[tuple[SharedSession, Callable[[], "Server"]]]:
    """A running guest, and a function that makes its MCP server. Ctrl-C or SIGTERM ends them."""

    def create_server() -> "Server":
        with extras.needing("serve"):
            from velahome.serve import mcp_server
            from velahome.serve.dev_tools import DevTools
        dev = DevTools(shared, log, DEFAULT_OUT) if dev_tools else None
        return mcp_server.create(shared, address, dev)

    log = ConsoleLog()
    history = History.in_storage(target.options.storage)
    with (
        Session(target, log.tap if dev_tools else None, history=history, skills=skills) as session,
        suppress(KeyboardInterrupt),
    ):
        connect(session, bridge)
        shared = SharedSession(session, lambda restarted: connect(restarted, bridge))
        with closing(shared):
            yield shared, create_server


@click.command("mcp")
@_dev_tools_option
@target_options
def mcp_command(target: Target, dev_tools: bool) -> None:
    """Offer the firmware's tools to an MCP client, on stdin and stdout."""
    with extras.needing("serve"):
        from velahome.serve.mcp_server import run_on_stdio
    with _served(target, dev_tools) as (_, create_server):
        run_on_stdio(create_server())


def _announce(access: "Access") -> None:
    """A token of the user's own is named, never shown."""
    from velahome.serve.sign_in import qr

    site, tokens = access.site, access.tokens
    if warning := site.warning():
        note(f"warning: {warning}")
    try:
        access.logins.all()
    except InputError as error:
        note(f"warning: no login works, because {error}")
    user, mcp = (t.value if t.made else f"${t.variable}" for t in (tokens.user, tokens.mcp))
    address = site.phone_address or site.address
    secrets = f"dashboard: {address}/#token={user}\nMCP token: {mcp}\n"
    if site.phone_address:
        link = qr.link(address, access.codes.issue())
        secrets += qr.as_text(link, colored=os.isatty(2))
        secrets += f"sign a phone in, once and within {CODE_MINUTES} minutes: {link}\n"
    # Past any filter on sys.stderr: this is the one place where the tokens must show.
    os.write(2, secrets.encode())
    if not tokens.user.made:
        note(f"type your token at {address}/sign-in")
    if site.is_shared and not site.phone_address:
        note("for a QR code here, give --public-url with the address that phones use")
    note(f"listening on {site.address}, with MCP at {site.address}/mcp")


def _describe_storage(shared: SharedSession) -> str:
    if shared.status.storage:
        return f"storage: {shared.session.target.options.storage or 'on the board'}"
    return (
        "warning: there is no storage, so scenes, timers and rules are lost at each restart. "
        "To keep them, give --storage DIR."
    )


def _recorded(model: ModelOptions) -> list[str]:
    """The sentences that --replay can answer."""
    exchanges = cassette.load(model.replay).exchanges if model.replay else []
    return list(dict.fromkeys(entry.user.strip() for entry in exchanges))


@click.command("serve")
@port_option(18080)
@site_options
@notify_file_option
@notify_language_option
@_dev_tools_option
@target_options
@model_options
@skill_option
def serve_command(
    target: Target,
    model: ModelOptions,
    skills: tuple[Skill, ...],
    port: int,
    site: Site,
    notify_file: Path | None,
    notify_language: str,
    dev_tools: bool,
) -> None:
    """Serve the dashboard and MCP until Ctrl-C.

    By default, only this machine can connect. The dashboard requires the token in
    VELAHOME_SERVE_TOKEN. MCP clients use the token in VELAHOME_MCP_TOKEN, which cannot approve a
    held action. If a variable is not set, a token is generated and shown. See docs/dashboard.md.
    """
    with extras.needing("serve"):
        from velahome.serve import app
        from velahome.serve.access import Access, Tokens
    tokens = Tokens.from_environment()
    recipients = notifications.recipients(notify_file)
    with app.listen(port, site.host) as listener, Models(model, target) as models:
        site = site.on_port(listener.getsockname()[1])
        access = Access(tokens, site, Logins(target.options.storage))
        address = site.phone_address or site.address
        bridge = models.if_available()
        source = bridge.source if bridge else None
        note(describe(source))
        with _served(target, dev_tools, bridge, address, skills) as (shared, create_server):
            shared.subscribe(journal.write_notice)
            note(_describe_storage(shared))
            with notifications.sending(shared, recipients, notify_language), Supervisor(shared):
                _announce(access)
                served = app.create(shared, source, create_server, access, _recorded(model))
                app.run(served, listener, site.certificate)
    journal.write("stopped")
