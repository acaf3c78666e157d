"""`history`."""

import json
from dataclasses import replace
from pathlib import Path

import click

from velahome.cli.options import note
from velahome.errors import InputError
from velahome.history import FILE_NAME, History, wording
from velahome.history.entries import read_time

_COUNT = click.IntRange(1, 1_000_000_000)
_LINES = 50  # shown to a person who gives no --limit


def _set_retention(history: History, days: int | None, entries: int | None) -> None:
    old = history.retention()
    new = replace(old, days=days or old.days, entries=entries or old.entries)
    history.set_retention(new)
    note(f"The history keeps {new.days:,} days, and at most {new.entries:,} entries.")


@click.command("history")
@click.option(
    "--storage",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    required=True,
    metavar="DIR",
    help="The storage folder of the home.",
)
@click.option(
    "--since",
    metavar="TIME",
    help="Show only entries since this time, such as 2027-03-13, 2027-03-13T22:00, 2h or 7d.",
)
@click.option("--until", metavar="TIME", help="Show only entries before this time.")
@click.option("--room", metavar="ID", help="Show only this room.")
@click.option("--device", metavar="[ROOM.]ID", help="Show only this device.")
@click.option(
    "--origin",
    metavar="NAME",
    help="Show only this origin, such as rule, timer, model, mcp or outside.",
)
@click.option("--changes", is_flag=True, help="Show only entries in which a device changed.")
@click.option(
    "--limit",
    type=_COUNT,
    metavar="N",
    help=f"Show only the newest N entries. Default: {_LINES}, or all with --json.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each entry.")
@click.option(
    "--keep-days",
    type=_COUNT,
    metavar="N",
    help="Change the history's limit, so that entries are removed after N days.",
)
@click.option(
    "--keep-entries",
    type=_COUNT,
    metavar="N",
    help="Change the history's limit, so that at most N entries are kept.",
)
def history_command(
    storage: Path,
    since: str | None,
    until: str | None,
    room: str | None,
    device: str | None,
    origin: str | None,
    changes: bool,
    limit: int | None,
    as_json: bool,
    keep_days: int | None,
    keep_entries: int | None,
) -> None:
    """Show what happened in a home, when and why.

    This command also works while the home is running. See docs/history.md.
    """
    with History(storage / FILE_NAME) as history:
        if keep_days or keep_entries:
            _set_retention(history, keep_days, keep_entries)
            return
        if not (storage / FILE_NAME).exists():
            raise InputError(
                f"{storage} holds no history",
                "Give the folder that serve, console, exec or mcp had as --storage.",
            )
        if device and "." in device:
            room, _, device = device.partition(".")
        start, end = (read_time(text) if text else None for text in (since, until))
        room, device, origin = (text.lower() if text else None for text in (room, device, origin))
        limit = limit or (None if as_json else _LINES)
        shown = 0
        for entry in history.entries(
            start, end, room, device, limit, origin=origin, changes_only=changes
        ):
            click.echo(json.dumps(entry, ensure_ascii=False) if as_json else wording.line(entry))
            shown += 1
    if not as_json and shown in (0, limit):
        note(f"These are the newest {shown}; --limit shows more." if shown else "No entry matches.")
