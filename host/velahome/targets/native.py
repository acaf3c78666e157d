"""The firmware as a program on this machine."""

from contextlib import ExitStack
from pathlib import Path

from velahome.console.driver import Channel
from velahome.resources import NATIVE
from velahome.targets import storage
from velahome.targets.base import Target, own_or_built_in
from velahome.targets.process import Process


class Native(Target):
    name = "native"
    host_address = "127.0.0.1"

    @property
    def description(self) -> str:
        image = self.options.image
        return f"{image.name if image else 'the built-in firmware'} as a host program"

    @property
    def firmware(self) -> Path:
        return own_or_built_in(self.options.image, NATIVE)

    def launch(self) -> Channel:
        command = [self.firmware]
        with ExitStack() as resources:
            if self.options.storage:
                command.append(resources.enter_context(storage.claimed(self.options.storage)))
                storage.migrate_flash(command[-1])
            return Process(command, resources=resources)
