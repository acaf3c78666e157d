"""Splits console text into replies. It only reads, so it also works on a saved log."""

import json
import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress

from velahome.console.reply import Reply
from velahome.console.stream import PROMPT, Prompt, Stream
from velahome.errors import ConsoleCorrupt, TargetCrashed, TargetTimeout, WrongPrompt
from velahome.values import Json

SENT = "Sent to agent:"
ANSWER = "[Agent]: "
# Upstream's agent prints one of these, in the form of an answer, before it calls its model.
INTERIM = ("正在思考中...", "稍等，处理中...", "让我查一下...", "正在分析...", "马上好...")

LOG = re.compile(r"\[ *\d+\.\d{2,}\] ")  # how a NuttX syslog line starts
NOTICE = '{"event":'  # how a line starts that the firmware prints unasked
WAKE_FAILED = "wake failed"  # the notice that a timer or a rule got no answer from the model
INTERRUPTION = re.compile(f"{LOG.pattern}|{re.escape(NOTICE)}")
_ROUTES = ('{"stage":"route","to":"offline"}', '{"stage":"route","to":"model"}')  # of `say`
_WAKE_TIMEOUT = 180  # seconds for a woken model's next step, which the command waits for
_FAILED_WAKES = 16  # kept until someone takes them; older ones are dropped
_NOISE_LINES = 8  # that other tasks may print around one echo
_MESSAGE_TIMEOUT = 2  # seconds for the rest of a message that the agent prints unasked
_CRASH = re.compile(
    r"^velahome fault: .*|ERROR: \w+Sanitizer.*"
    r"|Assertion failed [^\n]{0,400}?: at file: \S{1,400}:\d+ task.*"
)


def parse_object(line: str) -> Json | None:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def is_question(command: str) -> bool:
    """Whether the command gives a request to the agent, which may pass it to a model."""
    return command.lower().startswith(("ask ", "say "))


class Reader:
    def __init__(self, stream: Stream, on_notice: Callable[[Json], None] | None = None) -> None:
        self.stream = stream
        self._on_notice = on_notice
        self._failed_since_reply: deque[Json] = deque(maxlen=_FAILED_WAKES)
        self._failed_wakes: deque[Json] = deque(maxlen=_FAILED_WAKES)

    def take_failed_wakes(self) -> list[Json]:
        """Removes and returns the `wake failed` notices up to the end of the latest reply.

        Later ones are left for the next call, so that a live console and its log give the same.
        """
        return [self._failed_wakes.popleft() for _ in range(len(self._failed_wakes))]

    def unasked_lines(self) -> Iterator[str]:
        """The whole lines that have arrived while no command runs, without the system log."""
        while self.stream.has_line:
            line = self.stream.next(0, prompts=False)
            while line.startswith(PROMPT):
                line = line.removeprefix(PROMPT)
            if line.startswith(ANSWER):
                yield line
                yield from self._rest_of_message()
                continue
            check_crash(line)
            self._check_notice(line)
            if line.strip() and not LOG.match(line):
                yield line

    def _rest_of_message(self) -> Iterator[str]:
        """A cron job's message ends with a prompt. Its lines are prose, whatever they look like."""
        deadline = time.monotonic() + _MESSAGE_TIMEOUT
        with suppress(TargetTimeout):
            while not isinstance(line := self.stream.next(deadline), Prompt):
                if line.strip():
                    yield line

    def prompt(self, deadline: float) -> Prompt:
        """Skips to the next prompt of any program."""
        while not isinstance(item := self.stream.next(deadline, booting=True), Prompt):
            check_crash(item)
        return item

    def skip_blank(self, deadline: float) -> None:
        """Reads past spare prompts and empty lines, and the first line that holds anything."""
        while isinstance(item := self.stream.next(deadline, booting=True), Prompt) or not item:
            pass

    def typed(self, expected: str | None, deadline: float) -> str:
        """The next echoed line, put together again around whatever was printed unasked.

        `expected` is taken as it stands, even if it looks like such output.
        """
        seen, line = "", self.stream.next(deadline, prompts=False)
        while expected not in ((seen + line).strip(), line.strip()):
            check_crash(line)
            if line.startswith(ANSWER):  # a cron job's message, which ends with a prompt
                while not (line := self.stream.next(deadline, prompts=False)).startswith(PROMPT):
                    pass
            elif line.startswith(PROMPT):
                line = line.removeprefix(PROMPT)
            else:
                if cut := INTERRUPTION.search(line):
                    seen += line[: cut.start()]
                    self._check_notice(line[cut.start() :])
                elif line and expected and self._find_echo(seen + line, expected, deadline):
                    break
                elif line:
                    return (seen + line).strip()
                line = self.stream.next(deadline, prompts=False)
        return expected or ""

    def _find_echo(self, first: str, expected: str, deadline: float) -> bool:
        """Whether the echo is whole in this line and the next ones, around other tasks' lines.

        Such a line, as `wlan0: link up`, has no mark and may start in the middle of the echo. A
        prompt or a result ends the search, and nothing is then taken from the stream.
        """
        echoed = {0}  # how much of the echo may have come so far
        line = first
        for count in range(_NOISE_LINES):
            if count and any(expected[done:].strip() == line.strip() for done in echoed):
                self.stream.skip(count)
                return True
            echoed |= {
                done + size
                for done in echoed
                for size in range(len(expected) - done + 1)
                if line.startswith(expected[done : done + size])
            }
            following = self.stream.peek(count, deadline)
            if following is None or following.startswith(('{"', ANSWER)):
                break
            line = following
        return False

    def echo(self, command: str, deadline: float) -> None:
        """Reads the echo of `command`, and checks that it is whole."""
        if (seen := self.typed(command, deadline)) != command:
            raise ConsoleCorrupt(
                f"the console echoed {seen!r} for {command!r}",
                "Characters were lost on the way, and the guest may have run what was left.",
            )

    def reply(self, reply: Reply, deadline: float) -> None:
        """Reads a command's reply.

        Every command prints something besides notices. So a prompt after nothing but notices is
        theirs: they came between the terminal's echo and the firmware's reading of the line.
        """
        self._up_to_prompt(reply, deadline)
        while reply.command and reply.json and not reply.text and not reply.results:
            reply.json.clear()
            self._up_to_prompt(reply, deadline)
        self._failed_wakes += self._failed_since_reply
        self._failed_since_reply.clear()

    def _up_to_prompt(self, reply: Reply, deadline: float) -> None:
        """Whatever follows `[Agent]: ` is prose, even if it is JSON. Prose is indented, and a
        notice is not.
        """
        prose: list[str] = []
        while not self._is_prompt(line := self.stream.next(deadline)):
            if (prose and not line.startswith(NOTICE)) or line.startswith(ANSWER):
                prose.append(line)
            elif line.startswith('{"'):
                reply.json.append(self._object(line, deadline))
                if line.startswith(NOTICE):
                    self._pass_on(reply.json[-1])
                if line.startswith(f'{NOTICE}"wake'):
                    deadline = max(deadline, time.monotonic() + _WAKE_TIMEOUT)
            elif line.strip():
                if not line.startswith(SENT):
                    check_crash(line)
                reply.text.append(line)
        if prose:
            reply.text += prose
            indented = (line.removeprefix("  ") for line in prose)
            reply.answer = "\n".join(indented).removeprefix(ANSWER)

    def late_answer(self, reply: Reply, deadline: float) -> None:
        """Reads upstream's asynchronous `ask`: its receipt and its answer, in either order."""
        sent, block = False, list[str]()
        while True:
            line = self.stream.next(deadline)
            if line in _ROUTES and not (block or sent or reply.json):
                reply.json.append(json.loads(line))
                if reply.stayed_offline:
                    return self.reply(reply, deadline)
            elif self._is_prompt(line):
                if block and block[0].removeprefix(ANSWER) not in INTERIM:
                    reply.answer = "\n".join(block).removeprefix(ANSWER)
                    reply.text += block
                block = []
                if sent and reply.answer is not None:
                    return
            elif block or (line.startswith(ANSWER) and reply.answer is None):
                block.append(line)
            elif line.strip():
                if reply.answer is None and not line.startswith(SENT):
                    check_crash(line)
                    self._check_notice(line)
                sent = sent or line.startswith(SENT)
                reply.text.append(line)

    def barrier(self, reply: Reply, word: str, deadline: float) -> None:
        """Reads past `home_version <word…>`. An answer that imitated a prompt ends only here."""
        while True:
            line = self.stream.next(deadline)
            version = parse_object(line[max(line.find('{"'), 0) :]) or {}
            if str(version.get("echo")).startswith(word):
                self.prompt(deadline)
                return
            if line.strip() and not isinstance(line, Prompt) and word not in line:
                reply.text.append(line)

    def _object(self, line: str, deadline: float) -> Json:
        """A JSON line, joined up again where log lines have cut into it."""
        while (value := parse_object(line)) is None:
            check_crash(line)
            log = LOG.search(line)
            rest = self.stream.next(deadline) if log else None
            if log is None or rest is None or isinstance(rest, Prompt):
                raise ConsoleCorrupt(f"the console output is corrupt: {line[:200]!r}")
            line = line[: log.start()] + rest
        return value

    def _is_prompt(self, item: str) -> bool:
        if isinstance(item, Prompt) and item != PROMPT:
            raise wrong_prompt(item)
        return isinstance(item, Prompt)

    def _check_notice(self, line: str) -> None:
        if line.startswith(NOTICE) and (notice := parse_object(line)):
            self._pass_on(notice)

    def _pass_on(self, notice: Json) -> None:
        if notice.get("event") == WAKE_FAILED:
            self._failed_since_reply.append(notice)
        if self._on_notice:
            self._on_notice(notice)


def check_crash(line: str) -> None:
    if crash := _CRASH.search(line):
        raise TargetCrashed(f"the guest crashed: {crash[0]}")


def wrong_prompt(seen: str) -> WrongPrompt:
    return WrongPrompt(
        f"the console is at {seen.strip()!r}, not at {PROMPT.strip()!r}",
        "The agent is not running: it has left, or was never started.",
    )
