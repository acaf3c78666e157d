"""The command line. Each command is a thin layer over the package, imported when it is called."""

import gc
import io
import logging
import os
import signal
import sys
from importlib import import_module
from typing import NoReturn

import click

from velahome import __version__, redaction
from velahome.errors import EnvironmentFailure, VelahomeError

_MODULES = {
    "demo": "run",
    "run": "run",
    "exec": "lines",
    "console": "lines",
    "verify": "verify",
    "report": "verify",
    "redact": "redact",
    "bridge": "bridge",
    "patch": "workspace",
    "build": "workspace",
    "doctor": "doctor",
    "bench": "bench",
    "eval": "evaluate",
    "skill": "skill",
    "mcp": "serve",
    "serve": "serve",
    "logins": "logins",
    "home": "home",
    "history": "history",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"{__name__}.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="velahome")
def cli() -> None:
    """A smart home for the openvela AI Agent, and proof of what the agent did.

    The exit status is 0 on success, 1 if a check failed, 2 if the usage or the input was wrong, and
    3 if something in the environment failed.
    """


def _run() -> int:
    try:
        status = int(cli.main(prog_name="velahome", standalone_mode=False) or 0)
        sys.stdout.flush()
        return status
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        click.echo("interrupted", err=True)
        return 128 + signal.SIGINT
    except VelahomeError as error:
        print(f"error: {error}", file=sys.stderr)
        return error.exit_status
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        print(f"error: {place}{error.strerror or error}", file=sys.stderr)
        return EnvironmentFailure.exit_status


def main() -> NoReturn:
    gc.set_threshold(20_000)  # most objects come from imports and stay, so looking often is a waste
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    redaction.protect_environment()
    sys.stdout, sys.stderr = redaction.Redacted(sys.stdout), redaction.Redacted(sys.stderr)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    warnings = logging.StreamHandler()
    warnings.setFormatter(logging.Formatter("warning: %(message)s"))
    logging.getLogger("velahome").addHandler(warnings)
    status = _run()
    try:
        sys.stdout.flush()
    except OSError:  # it has been reported, and Python would try again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()  # or Python would search all objects for garbage as it exits
    sys.exit(status)
