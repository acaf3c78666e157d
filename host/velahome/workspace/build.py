"""Runs the workspace's own build.sh, and checks what it made."""

import re
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path

from velahome import redaction
from velahome.errors import EnvironmentFailure, InputError
from velahome.openvela import BOARD_CONFIG, OUT
from velahome.targets.process import environment_without_secrets
from velahome.watchdog import start_watchdog
from velahome.workspace import inspection, output, store

Report = Callable[[str], None]

_COLOUR = re.compile(r"\x1b\[[0-?]*[@-~]")
_STEP = re.compile(r"\[(\d{1,9})/([1-9]\d{0,8})\]")
_ERROR = re.compile(
    r"(?:^|: )(?:fatal )?error:|^CMake Error|undefined reference|multiple definition"
    r"|: (?:command )?not found|cannot find -l|file format not recognized"
    r"|error while loading shared|No space left on device|Killed signal",
    re.IGNORECASE,
)
_EXCERPT = 6  # lines
_WIDTH = 300  # a failed step repeats its whole command line


def build(workspace: Path, jobs: int, log: Path, report: Report) -> Path:
    """Returns the image. `report` is given a line of progress now and then."""
    with store.locked(workspace):
        _require_ready(workspace, log)
        log.parent.mkdir(parents=True, exist_ok=True)
        log.touch()
        if reason := output.why_stale(workspace):
            report(f"deleting {OUT}: {reason}")
            output.discard(workspace)
        # The order matters: build.sh does not see a --cmake that follows -j.
        command = ["./build.sh", f"{BOARD_CONFIG}/", "--cmake", f"-j{jobs}"]
        report(f"running {' '.join(command)} (log: {log})")
        if status := _run(command, workspace, log, report):
            ending = f"was ended by signal {-status}" if status < 0 else f"failed (status {status})"
            raise EnvironmentFailure(
                f"build.sh {ending}:\n{first_error(log)}",
                f"The whole log is {log}. `velahome doctor {workspace}` finds the usual causes.",
            )
        image = output.confirm(workspace)
        output.stamp(workspace)
        return image


def _require_ready(workspace: Path, log: Path) -> None:
    found = inspection.inspect(workspace)
    found.require_fit()
    if found.state not in ("applied", "modified"):
        raise InputError(f"the patch is {found.state}", f"Run `velahome patch apply {workspace}`.")
    if log.resolve().is_relative_to((workspace / OUT).resolve()):
        raise InputError(f"the log cannot be in {OUT}, which may be deleted", "Change --log.")


def _start(command: list[str], workspace: Path) -> subprocess.Popen[str]:
    try:
        return subprocess.Popen(
            command,
            cwd=workspace,
            env=environment_without_secrets(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
    except OSError as error:
        raise EnvironmentFailure(
            f"cannot run {workspace / 'build.sh'}: {error.strerror}",
            f"`velahome doctor {workspace}` says how to mend it.",
        ) from error


def _run(command: list[str], workspace: Path, log: Path, report: Report) -> int:
    secrets, shown = redaction.Filter(), 0
    with log.open("w", 1, "utf-8") as file, _start(command, workspace) as child:
        watchdog = start_watchdog(child.pid)
        assert child.stdout and watchdog.stdin
        end_group = watchdog.stdin.close

        def reap() -> None:
            child.wait()
            end_group()  # a child that it left behind would keep the pipe open

        threading.Thread(target=reap, daemon=True).start()
        try:
            for line in child.stdout:
                file.write(secrets.feed(_COLOUR.sub("", line)))
                step = _STEP.match(line)
                if step and (tenths := int(step[1]) * 10 // int(step[2])) != shown:
                    shown = tenths
                    report(f"{step[0]} {tenths * 10} %")
            return child.wait()
        finally:
            end_group()
            watchdog.wait()
            file.write(secrets.flush())


def first_error(log: Path) -> str:
    """The first error and what follows it, or else the log's end: later errors are echoes."""
    lines = log.read_text("utf-8").splitlines()
    errors = (at for at, line in enumerate(lines) if _ERROR.search(line))
    start = next(errors, max(len(lines) - _EXCERPT, 0))
    return "\n".join(f"  {line[:_WIDTH]}" for line in lines[start : start + _EXCERPT])
