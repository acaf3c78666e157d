"""openvela in its goldfish-arm64 emulator, from a workspace that is patched and built."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from velahome.console import upstream
from velahome.console.driver import Channel, Console
from velahome.console.stream import PROMPT
from velahome.errors import EnvironmentFailure, InputError
from velahome.firmware.user_drivers import UserDriver, find_copies
from velahome.openvela import OUT, commits, describe_emulator, firmware_copy
from velahome.targets import nsh
from velahome.targets.base import Target, TargetOptions
from velahome.targets.process import Process

STAND_IN_MARKER = "STAND-IN"  # a file at the top of a workspace that only imitates openvela's


class Goldfish(Target):
    name = "goldfish"
    boot_timeout = 180
    reply_limit = upstream.REPLY_LIMIT

    def __init__(self, options: TargetOptions) -> None:
        super().__init__(options)
        if options.workspace is None:
            raise InputError("the target goldfish needs a workspace", "Give it with --workspace.")
        self._workspace = options.workspace.resolve()
        self._launcher = self._workspace / "emulator.sh"
        if not self._launcher.is_file():
            raise InputError(
                f"{options.workspace} is not an openvela workspace: it has no emulator.sh",
                "Give the folder in which you ran `repo sync`.",
            )
        self.stand_in = (self._workspace / STAND_IN_MARKER).exists()
        self._old_locks: list[Path] = []

    @property
    def description(self) -> str:
        if self.stand_in:
            return "a stand-in workspace, as a host program"
        return describe_emulator(self.commits())

    @property
    def firmware(self) -> Path:
        return self._workspace / OUT / "nuttx"

    @cached_property
    def drivers(self) -> list[UserDriver]:
        return [*find_copies(firmware_copy(self._workspace)).values()]

    def commits(self) -> dict[str, str | None]:
        return commits(self._workspace)

    def launch(self) -> Channel:
        out = self._workspace / OUT
        if not (self.firmware.is_file() and (out / ".config").is_file()):
            raise EnvironmentFailure(
                f"{self._workspace} has not been built",
                "Run `velahome patch apply` and `velahome build` on it.",
            )
        self._old_locks = sorted(out.glob("*.lock"))
        # The script splits its arguments again at spaces, so the path is a relative one.
        return Process([self._launcher, OUT, "-no-window"], cwd=self._workspace)

    def enter(self, console: Console) -> None:
        try:
            nsh.start(console, "ai_agent", self.boot_timeout)
        except EnvironmentFailure as error:
            raise type(error)(error.cause, f"{error.remedy}\n{self.diagnose()}".strip()) from None

    def diagnose(self) -> str:
        if not self._old_locks:
            return ""
        return (
            f"Lock files were there before this start: {', '.join(map(str, self._old_locks))}. "
            "If no other emulator is running, delete them."
        )

    def leave(self, console: Console) -> None:
        """Lets the guest close its data partition. Whatever goes wrong, it is killed next."""
        with suppress(EnvironmentFailure):
            console.type("quit")
            while console.wait_for_prompt(self.options.timeout) == PROMPT:
                pass
            console.type("poweroff")
            console.wait_for_prompt(self.options.timeout)  # ends when the emulator does
