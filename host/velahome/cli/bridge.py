"""`bridge`."""

import os
import signal
from contextlib import suppress

import click

from velahome.bridge import Bridge, ModelOptions
from velahome.cli.model import model_options
from velahome.cli.options import note, port_option

TOKEN_VARIABLE = "VELAHOME_BRIDGE_TOKEN"


@click.command("bridge")
@port_option(18081)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@model_options
def bridge_command(port: int, host: str, model: ModelOptions) -> None:
    """Run the bridge to a model until Ctrl-C.

    Clients must send the value of VELAHOME_BRIDGE_TOKEN as their bearer token. If that variable is
    not set, a token is generated and shown. The API key is read from VELAHOME_API_KEY, or from the
    provider's own variable. See docs/bridge.md.
    """
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    bridge = Bridge(model, host=host, port=port, token=token, log=note)
    with bridge, suppress(KeyboardInterrupt):
        address = f"[{host}]" if ":" in host else host
        note(f"model: {bridge.source}")
        if not token:
            # Past any filter on sys.stderr: this is the one place where the token must show.
            os.write(2, f"token: {bridge.token}\n".encode())
        note(f"listening on http://{address}:{bridge.port}/v1")
        while True:
            signal.pause()
