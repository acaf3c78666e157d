"""`home import-discovery`."""

from pathlib import Path

import click

from velahome import extras
from velahome.cli.options import home_file_option, note


@click.command("import-discovery")
@click.option("--url", required=True, help="The broker, such as mqtt://localhost.")
@click.option(
    "--prefix",
    default="homeassistant",
    show_default=True,
    metavar="TOPIC",
    help="The discovery prefix.",
)
@home_file_option
@click.option("--force", is_flag=True, help="Overwrite the file. Your edits to it are lost.")
def import_discovery_command(url: str, prefix: str, out: Path, force: bool) -> None:
    """Write a home file from a broker's MQTT discovery topics.

    If the broker needs a login, set VELAHOME_MQTT_USER and VELAHOME_MQTT_PASSWORD. Nothing is
    published to the broker.
    """
    with extras.needing("mqtt"):
        from velahome.cli.trial_firmware import open_firmware
        from velahome.devices.importing import write_home
        from velahome.devices.mqtt.discovery.drafting import fetch_draft
    draft = fetch_draft(url, prefix.rstrip("/"))
    with open_firmware() as firmware:
        summary = write_home(draft, out, firmware, replace=force)
    for line in summary.lines():
        note(line)
