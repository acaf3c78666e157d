"""What a target is: a way to get a console with the firmware behind it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from velahome.console.driver import Channel, Console
from velahome.console.reader import wrong_prompt
from velahome.console.stream import PROMPT
from velahome.errors import EnvironmentFailure, InputError
from velahome.resources import BINARIES, FIRMWARE

if TYPE_CHECKING:  # commands that boot nothing import this module too, and should start quickly
    from velahome.firmware.user_drivers import UserDriver

QEMU = "qemu-system-aarch64"
HOW_TO_GET_QEMU = "To get it: sudo apt install qemu-system-arm (macOS: brew install qemu)."


@dataclass(frozen=True)
class TargetOptions:
    """Where and how the firmware runs. Each attribute matches a command-line option."""

    target: str = "auto"  # one of "auto", "native", "qemu", "goldfish" and "serial"
    image: Path | None = None  # a firmware to run instead of the built-in one
    workspace: Path | None = None  # an openvela workspace, patched and built
    serial: str | None = None  # a pyserial port or URL
    storage: Path | None = None  # the storage folder
    baud: int = 115200  # the speed of the serial port
    timeout: float = 10  # the seconds that one console command may take
    bridge_bind: tuple[str, int] = ("127.0.0.1", 0)  # where the bridge listens; 0 is any port
    bridge_host: str | None = None  # the address at which the guest reaches the host
    home: Path | None = None  # a home file to use instead of the built-in home
    drivers: tuple[Path, ...] = ()  # the C files to compile into the built-in firmware

    @property
    def names_own_firmware(self) -> bool:
        """Whether something other than the built-in firmware runs."""
        return bool(self.image or self.workspace or self.serial)


class Target(ABC):
    name: str
    boot_timeout: float = 20
    host_address = "10.0.2.2"  # how the guest reaches this machine's loopback
    reply_limit: int | None = None  # bytes of a model's reply that the guest can take
    outlasts_session = False  # whether the guest goes on running once its console is closed
    stand_in = False  # whether it only imitates what its name says

    def __init__(self, options: TargetOptions) -> None:
        self.options = options

    @property
    @abstractmethod
    def description(self) -> str:
        """What runs, in words that claim no more than that."""

    @property
    @abstractmethod
    def firmware(self) -> Path | None:
        """The file that runs, where the host can know it."""

    def commits(self) -> dict[str, str | None]:
        """Those of the upstream repositories that the firmware was built from, by path."""
        return {}

    @cached_property
    def drivers(self) -> list[UserDriver]:
        """The user's own that are in the firmware, where the host can know them."""
        from velahome.firmware import user_drivers

        return user_drivers.load(self.options.drivers)

    @abstractmethod
    def launch(self) -> Channel:
        """Starts the guest. Closing the channel ends it."""

    def enter(self, console: Console) -> None:
        """Brings a guest that is booting to the firmware's prompt."""
        if (prompt := console.wait_for_prompt(self.boot_timeout)) != PROMPT:
            raise wrong_prompt(prompt)

    def wake(self, channel: Channel) -> None:  # noqa: B027
        """Has a guest that was running before launch() show its prompt again."""

    def reboot(self) -> bool:
        """Boots the guest again on the same channel. False if this target cannot."""
        return False

    def diagnose(self) -> str:
        """What the target knows about a guest that has stopped answering."""
        return ""

    def leave(self, console: Console) -> None:
        """Shuts a healthy guest down, where closing the channel would be too abrupt."""
        if self.options.storage:  # `quit` saves how far the timers have come
            with suppress(EnvironmentFailure):
                console.send("quit", self.options.timeout)


def name_drivers(drivers: Sequence[UserDriver]) -> str:
    """For the end of a target's description."""
    return f", with {', '.join(driver.name for driver in drivers)}" if drivers else ""


def own_or_built_in(image: Path | None, built_in: str, drivers: Sequence[UserDriver] = ()) -> Path:
    if drivers:
        from velahome.firmware import compiler

        return compiler.build_with_drivers(FIRMWARE, built_in, drivers)
    if image:
        if not image.is_file():
            raise InputError(f"{image}: no such file", "Give --image the path of your firmware.")
        return image.resolve()
    if not (BINARIES / built_in).is_file():
        raise EnvironmentFailure(
            f"the firmware ({built_in}) has not been built", "Run: python -m velahome.firmware"
        )
    return BINARIES / built_in
