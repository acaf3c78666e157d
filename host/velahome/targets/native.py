"""The firmware as a program on this machine."""

from contextlib import ExitStack
from pathlib import Path

from velahome.console.driver import Channel
from velahome.resources import NATIVE
from velahome.targets import storage
from velahome.targets.base import Target, name_drivers, own_or_built_in
from velahome.targets.process import Process

# The terminal would echo a command at once, even in the middle of a notice.
_ECHO_BY_FIRMWARE = {"VELAHOME_EDIT_LINE": "1"}


class Native(Target):
    name = "native"
    host_address = "127.0.0.1"

    @property
    def description(self) -> str:
        image = self.options.image
        name = image.name if image else "the built-in firmware"
        return f"{name} as a host program{name_drivers(self.drivers)}"

    @property
    def firmware(self) -> Path:
        return own_or_built_in(self.options.image, NATIVE, self.drivers)

    def launch(self) -> Channel:
        command = [self.firmware]
        with ExitStack() as resources:
            if self.options.storage:
                command.append(resources.enter_context(storage.claimed(self.options.storage)))
                storage.migrate_flash(command[-1])
            return Process(command, resources=resources, variables=_ECHO_BY_FIRMWARE)
