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
    help="Read a saved message of the topic bridge/devices instead of asking the broker.",
)
@home_file_option
@click.option("--force", is_flag=True, help="Overwrite the file. Your edits to it are lost.")
def import_zigbee_command(
    url: str, base_topic: str, saved: Path | None, out: Path, force: bool
) -> None:
    """Write a home file from Zigbee2MQTT's list of devices.

    If the broker needs a login, set VELAHOME_MQTT_USER and VELAHOME_MQTT_PASSWORD. Nothing is
    published to the broker.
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
