"""Commands that the firmware answers while another one waits for a model.

firmware/console/shell_loop.h describes them. An aside's echo and reply are taken out of the
console's text, so whoever reads the waiting command's reply never meets them.
"""

import secrets
import threading
from collections.abc import Callable

from velahome.console.commands import name_of
from velahome.console.reader import NOTICE, parse_object
from velahome.console.reply import Reply
from velahome.values import Json

_MARK, _ECHOED_MARK = "\x1f", "^_"
_LONGEST = 224  # bytes, which leaves room for the mark, the word and a listing's next page
_MAY_WAIT_FOR_MODEL = ("ask", "say", "clock_advance", "sim_set")
_NEVER_ASIDE = (
    *("ask", "say", "smarthome_nl", "set_llm", "config_reset", "help", "quit", ""),  # the shell's
    *("skill", "more", "last", "clock_advance", "home_define", "home_reset"),
)


def may_wait_for_model(line: str) -> bool:
    return name_of(line) in _MAY_WAIT_FOR_MODEL


def is_allowed(line: str) -> bool:
    """Whether the line may be sent as an aside."""
    return name_of(line) not in _NEVER_ASIDE and len(line.encode(errors="replace")) <= _LONGEST


class Aside:
    """One such command. Whichever thread reads the console passes all text through filter()."""

    def __init__(self, command: str, on_notice: Callable[[Json], None] | None) -> None:
        word = secrets.token_hex(4)
        self.reply = Reply(command)
        self.answered = threading.Event()
        self.typed = f"{_MARK}{word} {command}\n"
        self._echo = self.typed.replace(_MARK, _ECHOED_MARK)  # only a terminal driver prints it
        self._begin = f'{NOTICE}"aside","begin":"{word}"}}\n'
        self._end = f'{NOTICE}"aside","end":"{word}"}}\n'
        self._on_notice = on_notice
        self._held = ""

    def filter(self, text: str) -> str:
        """The text without this aside. What may be the start of it is held back."""
        if self.answered.is_set():
            return text
        before, begin, rest = (self._held + text).replace(self._echo, "").partition(self._begin)
        body, end, after = rest.partition(self._end)
        if end:
            self._read(body)
            self.answered.set()
            return before + after
        if begin:
            self._held = begin + rest
            return before
        whole = len(before) - max(_overlap(before, self._echo), _overlap(before, self._begin))
        self._held = before[whole:]
        return before[:whole]

    def _read(self, body: str) -> None:
        for line in filter(str.strip, body.split("\n")):
            if (item := parse_object(line)) is None:
                self.reply.text.append(line)
                continue
            self.reply.json.append(item)
            if self._on_notice and line.startswith(NOTICE):
                self._on_notice(item)


def _overlap(text: str, marker: str) -> int:
    """The length of the longest start of `marker` with which `text` ends."""
    return next(size for size in range(len(marker), -1, -1) if text.endswith(marker[:size]))
