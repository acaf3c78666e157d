"""The line editor of `velahome console`: history, completion, and printing above the prompt."""

import os
import re
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.shortcuts import CompleteStyle
from rich.console import Console
from rich.highlighter import JSONHighlighter

from velahome.console.stream import PROMPT
from velahome.errors import EnvironmentFailure
from velahome.redaction import redact

_HISTORY_LINES = 1000
_WORD = re.compile(r"[\w.]+")
_LISTEN = 0.05  # seconds at a time, and so the longest that a typed line waits


class _History(InMemoryHistory):
    """A file of plain lines, with no key in it. A read-only home directory costs only the file."""

    def __init__(self) -> None:
        state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
        self._file = state / "velahome/history"
        self._lines: list[str] = []
        with suppress(OSError):
            self._lines = self._file.read_text("utf-8", "replace").splitlines()
        super().__init__(self._lines)

    def append_string(self, string: str) -> None:
        if string.lower().lstrip().startswith("set_llm") or redact(string) != string:
            return
        super().append_string(string)
        self._lines = [*self._lines, string][-_HISTORY_LINES:]
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.write_text("\n".join(self._lines) + "\n", "utf-8", "replace")


class Terminal:
    """`unasked_lines(seconds)` gives the lines that the guest prints, unasked, in that time."""

    def __init__(self, unasked_lines: Callable[[float], Iterable[str]]) -> None:
        self._unasked_lines = unasked_lines
        self._screen = Console(
            highlighter=JSONHighlighter(), markup=False, emoji=False, soft_wrap=True
        )
        self._editor = PromptSession[str](
            PROMPT, history=_History(), complete_style=CompleteStyle.READLINE_LIKE
        )

    def complete(self, words: Iterable[str]) -> None:
        completions = [f"{word} " for word in sorted(words)]
        self._editor.completer = WordCompleter(completions, pattern=_WORD)

    def show(self, text: str) -> None:
        self._screen.print(text, end="")

    def read_line(self) -> str:
        """Raises EOFError for Ctrl-D. The guest's console is in use until this returns."""
        typed = threading.Event()
        listener = threading.Thread(target=self._listen, args=[typed])
        with patch_stdout(raw=True):
            listener.start()
            try:
                return self._editor.prompt()
            except KeyboardInterrupt:  # as in a shell, it drops the line and keeps the session
                return ""
            finally:
                typed.set()
                listener.join()

    def _listen(self, typed: threading.Event) -> None:
        with suppress(EnvironmentFailure):  # the next line that is sent meets it again
            while not typed.is_set():
                for line in self._unasked_lines(_LISTEN):
                    self.show(f"{line}\n")
