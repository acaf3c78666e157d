"""`home import`."""

import tempfile
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from velahome import extras, targets
from velahome.cli.home_zigbee import import_zigbee_command
from velahome.cli.options import note
from velahome.errors import InputError
from velahome.session import Session

if TYPE_CHECKING:
    from velahome.devices.homeassistant.draft import Draft
    from velahome.devices.homeassistant.inventory import Inventory

_SHOWN = 20  # of one list


@click.group("home")
def home_command() -> None:
    """Make a home file."""


home_command.add_command(import_zigbee_command)


@home_command.command("import")
@click.option("--url", required=True, help="Such as http://homeassistant.local:8123.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="home.yaml",
    show_default=True,
    help="The file to write.",
)
@click.option(
    "--area",
    "areas",
    multiple=True,
    metavar="NAME",
    help="Only this area; `unassigned` has the entities with none. Repeatable.",
)
@click.option(
    "--entity",
    "patterns",
    multiple=True,
    metavar="PATTERN",
    help="Only entities with such an id, as in 'light.*'. Repeatable.",
)
@click.option(
    "--token-variable",
    metavar="NAME",
    help="The variable that holds the token, in place of HOMEASSISTANT_TOKEN.",
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def import_command(
    url: str,
    out: Path,
    areas: tuple[str, ...],
    patterns: tuple[str, ...],
    token_variable: str | None,
    force: bool,
) -> None:
    """Write a home file from Home Assistant's areas and entities.

    HOMEASSISTANT_TOKEN holds a long-lived access token. Nothing in Home Assistant is changed.
    """
    with extras.needing("homeassistant"):
        from velahome.devices.homeassistant.connection import Connection, Server
        from velahome.devices.homeassistant.draft import Draft, choose
        from velahome.devices.homeassistant.inventory import survey
        from velahome.devices.importing.guarding import GuardWords
    if out.exists() and not force:
        raise InputError(f"{out} exists", "Choose another file with --out, or give --force.")
    settings = {"url": url} | ({"token_variable": token_variable} if token_variable else {})
    server = Server(**settings)
    with Session(targets.choose(targets.TargetOptions("native"))) as session:
        firmware = session.describe()
    with closing(Connection(server)) as connection:
        inventory = survey(connection, GuardWords(firmware.guard_words))
    draft = Draft(choose(inventory, areas, patterns), firmware)
    _save(out, draft.text(settings))
    note(f"wrote {out} (rooms: {len(draft.rooms)}, devices: {draft.count})")
    _account(draft, inventory)


def _save(path: Path, text: str) -> None:
    """A failure leaves the earlier file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        new = Path(folder, path.name)
        new.write_text(text, "utf-8")
        new.replace(path)


def _account(draft: "Draft", inventory: "Inventory") -> None:
    if draft.denied:
        note(f"denied, as safety devices: {', '.join(draft.denied)}")
    if draft.unguarded:
        note(f"not guarded, so any agent may switch them: {', '.join(draft.unguarded)}")
        note("Add `guarded: true` to any of these that is a door, a valve or the like.")
    for reason, count in inventory.unfit.items():
        note(f"left out, as {reason}: {count}")
    for reason, things in draft.left_out.items():
        more = f" and {len(things) - _SHOWN} more" if len(things) > _SHOWN else ""
        note(f"left out, since {reason}: {', '.join(things[:_SHOWN])}{more}")
    if draft.is_full:
        areas = ", ".join(
            f"{area.id} ({len(area.found)})" for area in inventory.areas if area.found
        )
        note(f"Choose with --area NAME or --entity PATTERN. Areas and their entities: {areas}")
