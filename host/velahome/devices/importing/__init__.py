"""What every importer shares. An importer makes a `Draft`, and its command calls `write_home`:

    with open_firmware() as firmware:
        summary = write_home(draft, out, firmware, replace=force)
    for line in summary.lines():
        note(line)

Ids, names, guards, limits and importing again are all dealt with here.
"""

from velahome.devices.importing.draft import Draft, DraftDevice, DraftFloor, DraftRoom, Rank
from velahome.devices.importing.firmware import Firmware
from velahome.devices.importing.summary import Summary
from velahome.devices.importing.writing import write_home

__all__ = [
    "Draft",
    "DraftDevice",
    "DraftFloor",
    "DraftRoom",
    "Firmware",
    "Rank",
    "Summary",
    "write_home",
]
