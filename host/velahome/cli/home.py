"""`home import`."""

from collections import Counter
from contextlib import closing
from pathlib import Path

import click

from velahome import extras
from velahome.cli.home_discovery import import_discovery_command
from velahome.cli.home_zigbee import import_zigbee_command
from velahome.cli.options import home_file_option, note
from velahome.cli.trial_firmware import open_firmware
from velahome.devices.importing import write_home


@click.group("home")
def home_command() -> None:
    """Import your devices into a home file."""


home_command.add_command(import_discovery_command)
home_command.add_command(import_zigbee_command)


@home_command.command("import")
@click.option(
    "--url",
    required=True,
    help="The address of Home Assistant, such as http://homeassistant.local:8123.",
)
@home_file_option
@click.option(
    "--area",
    "areas",
    multiple=True,
    metavar="NAME",
    help="Import only this area. Use `unassigned` for the entities that have no area. Repeatable.",
)
@click.option(
    "--entity",
    "patterns",
    multiple=True,
    metavar="PATTERN",
    help="Import only the entities whose id matches, such as `light.*`. Repeatable.",
)
@click.option(
    "--token-variable",
    metavar="NAME",
    help="Read the token from this environment variable instead of HOMEASSISTANT_TOKEN.",
)
@click.option(
    "--settings",
    "with_settings",
    is_flag=True,
    help="Also import the settings of devices, such as indicator lights.",
)
@click.option("--force", is_flag=True, help="Overwrite the file. Your edits to it are lost.")
@click.option(
    "--verbose",
    is_flag=True,
    help="List everything that was not imported, even if the list is long.",
)
def import_command(
    url: str,
    out: Path,
    areas: tuple[str, ...],
    patterns: tuple[str, ...],
    token_variable: str | None,
    with_settings: bool,
    force: bool,
    verbose: bool,
) -> None:
    """Write a home file from Home Assistant's entities.

    Set HOMEASSISTANT_TOKEN to a long-lived access token. Nothing in Home Assistant is changed.
    """
    with extras.needing("homeassistant"):
        from velahome.devices.homeassistant import draft
        from velahome.devices.homeassistant.connection import Connection, Server
        from velahome.devices.homeassistant.inventory import fetch_inventory
    settings = {"url": url} | ({"token_variable": token_variable} if token_variable else {})
    with closing(Connection(Server(**settings))) as connection:
        inventory = fetch_inventory(connection)
    choice = draft.Choice(areas, patterns, with_settings)
    with open_firmware() as firmware:
        drafted = draft.make(inventory, choice, settings, firmware.guard_words)
        summary = write_home(drafted, out, firmware, replace=force)
    for line in summary.lines(whole=verbose):
        note(line)
    if summary.is_full:
        counts = Counter(device.room.hint for device in drafted.devices)
        sizes = ", ".join(f"{area} ({count})" for area, count in counts.items())
        note(f"Choose with --area NAME or --entity PATTERN. Areas and their devices: {sizes}")
