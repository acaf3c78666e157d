"""What a coding agent gets with --dev-tools: velahome's own commands, with narrow arguments."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path

import anyio
from mcp import types

from velahome import homes
from velahome.console.commands import name_of
from velahome.devices.registry import SIMULATED_ONLY
from velahome.errors import InputError
from velahome.openvela import BUILD_LOG
from velahome.scenario import loader
from velahome.serve import logs
from velahome.serve.shared_session import SharedSession
from velahome.serve.tool_descriptions import annotations, output_schema
from velahome.skills.files import files_in
from velahome.targets.process import environment_without_secrets
from velahome.values import Json

_SEPARABLE = ("native", "qemu")  # a second guest of these shares nothing with the first
_BY_HAND = "The user can run it with `velahome run`."


@dataclass(frozen=True)
class _Tool:
    run: Callable[..., Awaitable[Json]]  # its docstring is the tool's description
    read_only: bool = False
    path: Json = field(default_factory=dict)  # the schema of its one argument, if it has one

    @property
    def required(self) -> list[str]:
        return ["path"] if self.path and "default" not in self.path else []

    def described(self) -> types.Tool:
        title = self.run.__name__.replace("_", " ").capitalize()
        return types.Tool(
            name=self.run.__name__,
            title=title,
            description=self.run.__doc__,
            input_schema={
                "type": "object",
                "properties": {"path": {"type": "string", **self.path}} if self.path else {},
                "required": self.required,
                "additionalProperties": False,
            },
            output_schema=output_schema({"exit_status": {"type": "integer"}}),
            annotations=annotations(
                title, read_only=self.read_only, destructive=not self.read_only
            ),
        )


class DevTools:
    """Paths stay inside the working folder. `out` is where the commands write by default."""

    def __init__(self, shared: SharedSession, log: logs.ConsoleLog, out: Path) -> None:
        self._shared = shared
        self._target = shared.session.target
        self._log = log
        self._out = out
        self._one_command = anyio.Lock()
        tools = [
            _Tool(self.doctor, True),
            _Tool(self.build),
            _Tool(self.reset),
            _Tool(self.run_scenario, False, {"description": "The scenario's YAML file."}),
            _Tool(self.read_log, True, {"description": "A .log file.", "default": ""}),
            _Tool(self.verify, True, {"description": "An evidence folder.", "default": str(out)}),
        ]
        self._tools = {tool.run.__name__: tool for tool in tools}
        self.listed = [tool.described() for tool in tools]

    def __contains__(self, name: str) -> bool:
        return name in self._tools

    async def call(self, name: str, arguments: Json) -> Json:
        tool = self._tools[name]
        if not tool.path:
            if arguments:
                raise InputError(f"{name} takes no arguments")
            return await tool.run()
        path = arguments.get("path", tool.path.get("default"))
        if arguments.keys() - {"path"} or not isinstance(path, str):
            raise InputError(f"{name} takes one argument, `path`, as a string")
        try:
            return await tool.run(path)
        except OSError as error:
            raise InputError(f"cannot use {path[:200]!r}: {error.strerror}") from None

    async def doctor(self) -> Json:
        """Check that this machine can run the targets, and build the workspace if there is one."""
        workspace = self._target.options.workspace
        return await self._command("doctor", *([workspace.resolve()] if workspace else []))

    async def build(self) -> Json:
        """Build the openvela workspace that the user named. `reset` then boots the new image."""
        workspace = self._target.options.workspace
        if workspace is None:
            raise InputError("there is no workspace to build", "The user gives it as --workspace.")
        log = _inside(self._out / BUILD_LOG)
        return await self._command("build", "--log", log, workspace.resolve())

    async def reset(self) -> Json:
        """Boot the simulated home afresh, also after a crash. Policy and safety devices stay."""
        home = self._shared.session.home
        if self._target.name == "serial" or (home and home.has_real_devices):
            raise InputError(
                "only the user may reset a board, or a home with real devices",
                "The user can do it on the dashboard, or by starting this server again.",
            )
        await anyio.to_thread.run_sync(self._shared.restart)
        return {"ok": True, "target": self._target.name}

    async def run_scenario(self, path: str) -> Json:
        """Run a scenario on a separate simulated guest, and write its evidence."""
        arguments = await anyio.to_thread.run_sync(self._scenario_arguments, path)
        return await self._command("run", *arguments)

    async def read_log(self, path: str) -> Json:
        """Read the end of a log file or, with no path, of the running guest's console."""
        if not path:
            return {"ok": True, **await anyio.to_thread.run_sync(self._log.end)}
        return {"ok": True, **await anyio.to_thread.run_sync(_end_of_log, path)}

    async def verify(self, path: str) -> Json:
        """Check evidence, deriving every claim again."""
        return await self._command("verify", _inside(path))

    def _scenario_arguments(self, path: str) -> list[str | Path]:
        """A scenario may approve and change policy, so it gets a guest that controls nothing."""
        if self._target.name not in _SEPARABLE:
            cause = (
                f"on {self._target.name}, a scenario would touch the served guest or its storage"
            )
            raise InputError(cause, _BY_HAND)
        scenario = loader.parse(_file_inside(path))
        if scenario.cassette:
            _file_inside(scenario.cassette)
        for skill_file in files_in(map(_inside, scenario.skill_files)):
            _file_inside(skill_file)
        if step := scenario.connecting_step:
            cause = f"`{name_of(step.send)}` would let the scenario reach other servers"
            raise InputError(cause, _BY_HAND)
        options = self._target.options
        home = _file_inside(scenario.home_file) if scenario.home_file else options.home
        if home and homes.load(home).has_real_devices:
            raise InputError("the scenario's home has real devices", _BY_HAND)
        given = {"target": self._target.name, "image": options.image, "home": home}
        named = [f"--{name}={value}" for name, value in given.items() if value]
        return [*named, f"--out={_inside(self._out)}", scenario.path]

    async def _command(self, *arguments: str | Path) -> Json:
        """In a process of its own, which is given no key or token.

        It starts no back end, even if the client has changed a file since that was checked.
        """
        settings = {"NO_COLOR": "1", "PYTHONSAFEPATH": "1", SIMULATED_ONLY: "1"}
        with tempfile.TemporaryFile() as output:
            async with self._one_command:
                done = await anyio.run_process(
                    [sys.executable, "-m", "velahome", *arguments],
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=subprocess.STDOUT,
                    env={**environment_without_secrets(), **settings},
                    check=False,
                )
            end = await anyio.to_thread.run_sync(logs.end_of, output)
        return {"ok": done.returncode == 0, "exit_status": done.returncode, **end}


def _inside(path: str | Path) -> Path:
    """Absolute, so that no command takes it for an option, and with its links followed."""
    if not str(path).isprintable():
        raise InputError("a path cannot hold control characters")
    real = Path(os.path.realpath(path))
    if not real.is_relative_to(Path.cwd()):
        raise InputError(
            f"{str(path)[:200]!r} is outside the working folder", f"Keep to {Path.cwd()}."
        )
    return real


def _file_inside(path: str | Path) -> Path:
    real = _inside(path)
    if not real.is_file():
        raise InputError(f"{str(path)[:200]!r} is not a file", f"Paths start from {Path.cwd()}.")
    return real


def _end_of_log(path: str) -> Json:
    real = _file_inside(path)
    if real.suffix.lower() != ".log":
        raise InputError("only .log files are read")
    with real.open("rb") as file:
        return logs.end_of(file)
