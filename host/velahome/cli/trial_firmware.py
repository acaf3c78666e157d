"""Boots the firmware that checks the home file which an import writes."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from velahome import targets
from velahome.devices.importing import Firmware
from velahome.session import Session


@contextmanager
def open_firmware() -> Iterator[Firmware]:
    target = targets.choose(targets.TargetOptions("native"))
    with Session(target) as session, tempfile.TemporaryDirectory() as folder:
        yield Firmware(session, Path(folder))
