"""The one console driver: it sends a line, checks the echo, and waits for markers, not time.

One Reader takes everything that the guest prints. A caller drives it while its command runs, and
a background thread does in between, so the guest never waits for its output to be read.
"""

import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from velahome.console import continuation
from velahome.console.asides import Aside
from velahome.console.listings import join_pages
from velahome.console.reader import Reader
from velahome.console.reply import Reply
from velahome.console.stream import Prompt, Stream, Tap
from velahome.errors import EnvironmentFailure, LineRefused, TargetExited, TargetTimeout
from velahome.values import Json

MAX_LINE = 254  # bytes: with its newline, all that NuttX's UART buffer is sure to hold
MAX_LONG_LINE = 1 << 16  # bytes that the host sends in parts. The firmware has a limit of its own.

_IDLE_POLL = 0.05  # seconds between looks at a console that has nothing to say
_UNASKED_LINES = 256

_UNSENDABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Channel(Protocol):
    """The bytes of a console. Each method raises TargetExited once the other end is gone."""

    def read(self, timeout: float) -> bytes:
        """What has arrived, waiting at most that long; empty if nothing has."""

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


def checked_line(line: str) -> str:
    """The line as it will be sent, or LineRefused if it could not arrive as written."""
    line = line.replace("\t", " ").strip()
    if bad := _UNSENDABLE.search(line):
        what = "a byte that is not UTF-8" if bad[0] > "\xff" else f"the character {bad[0]!r}"
        raise LineRefused(f"the line holds {what}", "Send one line of plain UTF-8 text.")
    size = len(line.encode())
    if size > MAX_LINE and not continuation.is_allowed(line):
        raise _too_long(line)
    if size > MAX_LONG_LINE:
        raise LineRefused(
            f"line too long: {size} bytes, and velahome sends at most {MAX_LONG_LINE}",
            "Divide it into several commands.",
        )
    return line


def _too_long(line: str) -> LineRefused:
    return LineRefused(
        f"line too long: {len(line.encode())} bytes, and the console takes {MAX_LINE}",
        "Shorten it. A Chinese character counts three bytes.",
    )


class Console:
    """`tap` is given all text, and `on_notice` each notice, on whichever thread has read it."""

    def __init__(
        self,
        channel: Channel,
        tap: Tap | None = None,
        on_notice: Callable[[Json], None] | None = None,
    ) -> None:
        self.channel = channel
        self._reader = Reader(Stream(channel.read, tap), on_notice)
        self._turn = threading.RLock()  # held by whoever drives the reader
        self._on_notice = on_notice
        self._aside_turn = threading.Lock()
        self._unasked_lines: deque[str] = deque(maxlen=_UNASKED_LINES)  # since the last command
        self._drainer: threading.Thread | None = None
        self._stopping = threading.Event()
        self._failure: Exception | None = None  # met between commands, and kept for the next one

    @property
    def has_failed(self) -> bool:
        """Whether the guest crashed or left between commands. The next command says how."""
        return self._failure is not None

    def take_failed_wakes(self) -> list[Json]:
        return self._reader.take_failed_wakes()

    def start_draining(self) -> None:
        """From here until stop_draining(), the guest is read between commands as well."""
        self._stopping.clear()
        self._drainer = threading.Thread(target=self._drain, name="velahome-console", daemon=True)
        self._drainer.start()

    def stop_draining(self) -> None:
        drainer, self._drainer = self._drainer, None
        if drainer:
            self._stopping.set()
            drainer.join()

    def wait_for_prompt(self, timeout: float) -> Prompt:
        with self._within(timeout, "a prompt") as deadline:
            return self._reader.prompt(deadline)

    def start_program(self, command: str, timeout: float) -> Prompt:
        """Runs a shell command, and gives the next prompt: the program's, or the shell's again."""
        with self._within(timeout, f"{command} to start") as deadline:
            self.type(command)
            self._reader.skip_blank(deadline)
            return self._reader.prompt(deadline)

    def remove_tap(self) -> None:
        with self._turn:
            self._reader.stream.tap = None

    def tail(self) -> str:
        """The guest's last words, to end an error message with."""
        with self._turn:
            tail = self._reader.stream.tail()
        return f"\nIts last output:\n{tail}" if tail else "\nIt printed nothing."

    def unasked_lines(self, seconds: float) -> Iterator[str]:
        """The lines that the guest prints between commands, for that long; not its system log."""
        deadline = time.monotonic() + seconds
        while True:
            with self._turn:
                if not self._unasked_lines:
                    self._raise_kept_failure()
                    self._read_idle(min(max(deadline - time.monotonic(), 0), _IDLE_POLL))
                line = self._unasked_lines.popleft() if self._unasked_lines else None
            if line:
                yield line
            elif time.monotonic() >= deadline:
                return

    def type(self, line: str) -> None:
        """Sends a line and reads nothing. CRLF would be two lines to NuttX."""
        data = checked_line(line).encode()
        if len(data) > MAX_LINE:
            raise _too_long(line)
        self.channel.write(data + b"\n")

    def send(self, line: str, timeout: float, barrier: str | None = None) -> Reply:
        """Runs a command. `barrier` is a fresh word, given for one that is answered late.

        A long line is sent in parts, and a long listing is fetched in pages. The reply shows
        neither, and `timeout` holds for each part and page.
        """

        def run(typed: str) -> Reply:
            reply = Reply(typed)
            self.exchange(reply, timeout, barrier)
            return reply

        line = checked_line(line)
        with self._turn:
            return join_pages(_send_in_parts(line, run), run)

    def send_aside(self, line: str, timeout: float, is_running: Callable[[], bool]) -> Reply:
        """Runs a command while another thread waits for the reply to one that asks a model.

        That thread reads this reply too, or else the background thread does.
        """

        def run(typed: str) -> Reply:
            aside = Aside(typed, self._on_notice)
            self._reader.stream.filter = aside.filter
            self.channel.write(aside.typed.encode())
            deadline = time.monotonic() + timeout
            while not aside.answered.wait(_IDLE_POLL):
                if not is_running():
                    raise TargetExited(f"the guest stopped before it answered {typed!r}")
                if time.monotonic() > deadline:
                    raise TargetTimeout(f"timed out after {timeout:g} s waiting for {typed!r}")
            return aside.reply

        with self._aside_turn:
            return join_pages(run(checked_line(line)), run)

    def exchange(self, reply: Reply, timeout: float, barrier: str | None = None) -> None:
        """Runs one short line. `reply` keeps what had arrived if the guest fails or leaves."""
        with self._within(timeout, f"the answer to {reply.command!r}") as deadline:
            self._unasked_lines.clear()
            reply.line = self._reader.stream.line_number
            self.type(reply.command)
            if reply.command:
                self._reader.echo(reply.command, deadline)
            if barrier:
                self._reader.late_answer(reply, deadline)
                self.type(f"home_version {barrier}")
                self._reader.barrier(reply, barrier, deadline)
            else:
                self._reader.reply(reply, deadline)

    def _drain(self) -> None:
        while not self._stopping.is_set() and not self._failure:
            if not self._drain_once():
                self._stopping.wait(_IDLE_POLL)

    def _drain_once(self) -> bool:
        """Whether anything had arrived. While a command runs, its caller does the reading."""
        if not self._turn.acquire(blocking=False):
            return False
        try:
            return self._read_idle(0)
        except Exception as error:
            self._failure = error
            return False
        finally:
            self._turn.release()

    def _read_idle(self, seconds: float) -> bool:
        """Takes the lines that have arrived, waiting that long for any. False if nothing came."""
        arrived = self._reader.stream.fill(seconds)
        self._unasked_lines.extend(self._reader.unasked_lines())
        return arrived

    def _raise_kept_failure(self) -> None:
        if self._failure:
            raise self._failure

    @contextmanager
    def _within(self, timeout: float, awaited: str) -> Iterator[float]:
        """Gives the turn and a deadline, and adds the guest's last words to what goes wrong."""
        with self._turn:
            try:
                self._raise_kept_failure()
                yield time.monotonic() + timeout
            except EnvironmentFailure as error:
                cause = error.cause
                if isinstance(error, TargetTimeout):
                    cause = f"timed out after {timeout:g} s waiting for {awaited}"
                raise type(error)(cause + self.tail(), error.remedy) from None


def _send_in_parts(line: str, run: Callable[[str], Reply]) -> Reply:
    """The answer to the last part, or the first refusal.

    Every part is sent even after a refusal, since the firmware discards parts up to the last one.
    """
    replies = []
    for part in continuation.split(line, MAX_LINE):
        replies.append(run(part))
        if part != line and replies[0].is_unknown_command:
            raise _too_long(line)
    return continuation.as_one_reply(line, replies)
