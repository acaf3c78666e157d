"""One bash that runs a page's blocks in turn, as a reader's terminal would."""

import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

from pages import Block, first_missing_line

_PATIENCE = 120  # seconds for one block
_STOP_AT_A_FAILURE = "trap 'failed=$?; trap - ERR; return $failed' ERR\n"


class ReaderShell:
    """It works in `folder`/reader, which is also its home, and keeps its logs in `folder`."""

    def __init__(self, folder: Path):
        self.home, self._logs = folder / "reader", folder
        self.home.mkdir()
        self._count = 0
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        self._bash = subprocess.Popen(
            ["bash"],
            stdin=subprocess.PIPE,
            cwd=self.home,
            env={**os.environ, "PATH": path, "HOME": str(self.home)},
            encoding="utf-8",
            start_new_session=True,
        )

    def run(self, block: Block) -> None:
        log, status = self._start(block)
        deadline = time.monotonic() + _PATIENCE
        while not status.read_text():
            printed = log.read_text("utf-8", "replace")
            if block.keeps_running and not first_missing_line(block.shown, printed):
                return
            is_alive = self._bash.poll() is None and time.monotonic() < deadline
            assert is_alive, f"{block.place} did not finish. It printed:\n{printed}"
            time.sleep(0.02)
        printed, ended = log.read_text("utf-8"), int(status.read_text())
        assert not block.keeps_running, f"{block.place} has stopped. It printed:\n{printed}"
        assert ended == block.status, f"{block.place} has status {ended}. It printed:\n{printed}"
        missing = first_missing_line(block.shown, printed)
        assert missing is None, f"{block.place} did not print {missing!r}, but:\n{printed}"

    def _start(self, block: Block) -> tuple[Path, Path]:
        """The files that will hold the block's output and its exit status."""
        self._count += 1
        script, log, status = (self._logs / f"{self._count}.{end}" for end in ("sh", "log", "end"))
        script.write_text(_STOP_AT_A_FAILURE + block.commands, "utf-8")
        log.touch()
        status.touch()
        line = "{{ . {} </dev/null >{} 2>&1; echo $? >{}; trap - ERR; }}".format(
            *(shlex.quote(str(path)) for path in (script, log, status))
        )
        print(line, "&" if block.keeps_running else "", file=self._bash.stdin, flush=True)
        return log, status

    def close(self) -> None:
        """Also stops the servers."""
        os.killpg(self._bash.pid, signal.SIGKILL)
        self._bash.communicate()
