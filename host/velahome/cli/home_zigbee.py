"""`home import-zigbee`."""

from pathlib import Path

import click

from velahome import extras
from velahome.cli.options import home_file_option, note


@click.command("import-zigbee")
@click.option("--url", required=True, help="The broker, such as mqtt://localhost.")
@click.option(
    "--base-topic",
    default="zigbee2mqtt",
    show_default=True,
    metavar="TOPIC",
    help="Zigbee2MQTT's base topic.",
)
@click.option(
    "--file",
    "saved",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A saved payload of bridge/devices, to read in place of the broker's.",
)
@home_file_option
@click.option("--force", is_flag=True, help="Replace the file, with your edits, if it exists.")
def import_zigbee_command(
    url: str, base_topic: str, saved: Path | None, out: Path, force: bool
) -> None:
    """Write a home file from Zigbee2MQTT's list of devices.

    VELAHOME_MQTT_USER and VELAHOME_MQTT_PASSWORD hold the broker's login. Nothing is published.
    """
    with extras.needing("mqtt"):
        from velahome.cli.trial_firmware import open_firmware
        from velahome.devices.importing import write_home
        from velahome.devices.mqtt.zigbee.importer import fetch_draft
    draft = fetch_draft(url, base_topic.rstrip("/"), saved)
    with open_firmware() as firmware:
        summary = write_home(draft, out, firmware, replace=force)
    for line in summary.lines():
        note(line)
