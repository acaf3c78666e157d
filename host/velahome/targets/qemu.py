"""Stock QEMU, with our bare-metal arm64 image or a user's NuttX image."""

import shutil
import socket
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from velahome.console.driver import Channel, Console
from velahome.errors import EnvironmentFailure, InputError, TargetTimeout
from velahome.resources import IMAGE
from velahome.targets import nsh, storage
from velahome.targets.base import HOW_TO_GET_QEMU, QEMU, Target, name_drivers, own_or_built_in
from velahome.targets.process import Process
from velahome.targets.qmp import QmpClient
from velahome.targets.relay import Relay

# Without signal=off, the byte 0x03 on the console would end QEMU.
_COMMON = """-cpu cortex-a53 -m 128 -nodefaults -display none
    -chardev stdio,id=con,signal=off -serial chardev:con"""
_ELF_ARM64 = (b"\x7fELF", b"\xb7\x00")  # the magic at offset 0, the machine at 18
_BARE_METAL_MARK = b"velahome fault: ESR"  # only ports/virt has this text
# NuttX's qemu-armv8a prints nothing at all without either of these two properties.
_NUTTX_MACHINE = "virt,virtualization=on,gic-version=3"
_NUTTX_NETWORK = "-netdev user,id=net,ipv6=off -device virtio-net-device,netdev=net"


class Qemu(Target):
    name = "qemu"
    _monitor: QmpClient

    @property
    def description(self) -> str:
        image = self.options.image
        name = image.name if image else "the built-in bare-metal arm64 image"
        return f"{name} on QEMU{name_drivers(self.drivers)}"

    @property
    def firmware(self) -> Path:
        return own_or_built_in(self.options.image, IMAGE, self.drivers)

    @cached_property
    def _bare_metal(self) -> bool:
        """Any other arm64 ELF is taken for NuttX."""
        image = self.firmware.read_bytes()
        if (image[:4], image[18:20]) != _ELF_ARM64:
            raise InputError(
                f"{self.firmware} is not an arm64 ELF file",
                "Give --image the ELF (for NuttX `nuttx`, not `nuttx.bin`).",
            )
        return _BARE_METAL_MARK in image

    def machine(self) -> list[str]:
        """The command that boots the image with its console on stdio."""
        program = shutil.which(QEMU)
        if program is None:
            raise EnvironmentFailure(
                f"{QEMU} is not on PATH", f"{HOW_TO_GET_QEMU} Or use --target native."
            )
        board = "virt" if self._bare_metal else _NUTTX_MACHINE
        return [program, *_COMMON.split(), "-M", board, "-kernel", str(self.firmware)]

    def network(
        self, resources: ExitStack, slots: storage.Slots | None = None
    ) -> tuple[list[str], list[socket.socket]]:
        """The arguments that let the guest reach this machine, and the sockets that they name."""
        if not self._bare_metal:
            return _NUTTX_NETWORK.split(), []
        ours, theirs = map(resources.enter_context, socket.socketpair())
        resources.callback(Relay(ours, slots).close)
        arguments = ["-chardev", f"socket,id=link,fd={theirs.fileno()}"]
        arguments += ["-device", "virtio-serial-device", "-device", "virtconsole,chardev=link"]
        return arguments, [theirs]

    def _storage(self, resources: ExitStack) -> tuple[list[str], storage.Slots | None]:
        """QEMU's arguments for the storage folder, or the slots that the relay is to serve."""
        if not self.options.storage:
            return [], None
        if not self._bare_metal:
            raise InputError(
                "--storage means nothing to a NuttX image",
                "Leave it out, and build the image with CONFIG_VELAHOME_STORAGE_PATH.",
            )
        folder = resources.enter_context(storage.claimed(self.options.storage))
        if storage.FLASH_LABEL in self.firmware.read_bytes():  # it saves in flash, as version 1 did
            path = str(storage.flash_image(folder)).replace(",", ",,")
            return ["-drive", f"if=pflash,unit=1,format=raw,cache=writethrough,file={path}"], None
        storage.migrate_flash(folder)
        return [], storage.Slots(folder)

    def launch(self) -> Channel:
        command = self.machine()
        with ExitStack() as resources:
            drive, slots = self._storage(resources)
            command += drive
            ours, theirs = map(resources.enter_context, socket.socketpair())
            command += ["-chardev", f"socket,id=qmp,fd={theirs.fileno()}"]
            command += ["-mon", "chardev=qmp,mode=control"]
            self._monitor = QmpClient(ours)
            resources.callback(self._monitor.close)
            network, inherited = self.network(resources, slots)
            inherited.append(theirs)
            descriptors = [end.fileno() for end in inherited]
            process = Process([*command, *network], descriptors, resources=resources)
            for end in inherited:
                end.close()
            return process

    def enter(self, console: Console) -> None:
        if self._bare_metal:
            return super().enter(console)
        try:
            nsh.start(console, "velahome", self.boot_timeout)
        except TargetTimeout as error:
            remedy = "Build the image for NuttX's board qemu-armv8a, with NSH and GICv3."
            raise TargetTimeout(error.cause, remedy) from None

    def qmp(self, command: str, arguments: dict[str, object] | None = None) -> Any:
        """Runs a QMP command, such as `stop`, `cont` or `query-status`."""
        return self._monitor.execute(command, arguments)

    def reboot(self) -> bool:
        self.qmp("system_reset")
        return True

    def diagnose(self) -> str:
        with suppress(EnvironmentFailure):
            return f"QEMU reports the machine as {self.qmp('query-status')['status']}."
        return "QEMU itself does not answer."

    def leave(self, console: Console) -> None:
        super().leave(console)
        with suppress(EnvironmentFailure):  # it may be gone before its answer is sent
            self.qmp("quit")
