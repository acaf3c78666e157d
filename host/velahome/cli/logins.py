"""`logins`."""

import json
from pathlib import Path

import click

from velahome.cli.options import note
from velahome.serve.logins import Logins


@click.command("logins")
@click.option(
    "--storage",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="The storage folder of the home.",
)
@click.option(
    "--add",
    metavar="NAME",
    help="Create a login and print its token. The token is never shown again.",
)
@click.option("--revoke", metavar="ID", help="Revoke this login.")
@click.option("--revoke-all", is_flag=True, help="Revoke every login.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each login.")
def logins_command(
    storage: Path, add: str | None, revoke: str | None, revoke_all: bool, as_json: bool
) -> None:
    """List, add or revoke the logins of the dashboard.

    A login can also approve held actions. This command works while `serve` is running. After
    revoking, it lists the logins that remain.
    """
    logins = Logins(storage)
    if revoke_all:
        logins.revoke_all()
    elif revoke is not None:
        logins.revoke(revoke.lower())
    if add is not None:
        token = logins.add(add)
        click.echo(json.dumps({"token": token}) if as_json else token)
        note("Keep this token from agents: it approves held calls. It cannot be shown again.")
        return
    remaining = logins.all()
    for login in remaining:
        shown = {"id": login.id, "created": login.created, "name": login.name}
        click.echo(json.dumps(shown, ensure_ascii=False) if as_json else "  ".join(shown.values()))
    if not remaining:
        note("no browser is signed in")
