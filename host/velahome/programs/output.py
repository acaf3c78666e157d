"""Reads one step's console text. A live run and `verify` both judge what this gives."""

import re
from collections import deque

from velahome.console import upstream
from velahome.console.reader import ANSWER, INTERIM, LOG, SENT
from velahome.console.reply import Reply
from velahome.errors import ConsoleCorrupt
from velahome.redaction import redact
from velahome.scenario.program import Program

_REMEMBERED = 16  # questions: twice as many as the reply cache holds
_LOG_LINE = f"{LOG.pattern}[^\n]*\n"
_BARRIER = re.compile(rf"(Unknown command: )?{upstream.BARRIER}[0-9a-f]{{8}}( \(type 'help'\))?")
# Our firmware's banner, its greeting, and the end of its audit or state.
_AUDITED = re.compile(
    r'velahome firmware \(\w+\)\.|"firmware":"velahome"|"last_seq":\d+,"(overflowed|states)"'
)


def shows_audit(text: str) -> bool:
    """Whether velahome's own firmware printed some of the text."""
    return _AUDITED.search(text) is not None


def without_log(text: str) -> str:
    """Without the system log. A line that the log has cut in two is whole again."""
    return re.sub(_LOG_LINE, "", text)


def echo_of(typed: str) -> re.Pattern[str]:
    """Finds the echo of a line, wherever the system log has cut into it."""
    return re.compile(f"(?:{_LOG_LINE}){{0,8}}".join(map(re.escape, f"{typed}\n")))


def read_reply(program: Program, line: str, typed: str, text: str, first_line: int) -> Reply:
    """`text` is redacted, and holds the whole lines of one step, from `first_line` of the log."""
    echo = echo_of(redact(typed)).search(text)
    if echo is None:
        raise ConsoleCorrupt(f"the console does not show the command {line!r}")
    reply = Reply(line, line=first_line + text.count("\n", 0, echo.start()))
    printed = text[echo.end() :]
    if program.answers_late(line):
        reply.answer = last_answer(program, printed)
        printed = without_log(printed)  # it repeats the question
    prompts = re.compile(f"^(?:{program.prompt_pattern})+|(?:{program.prompt_pattern})$")
    lines = (prompts.sub("", each) for each in printed.split("\n"))
    reply.text = [each for each in lines if each.strip()]
    if program.answers_late(line):
        reply.text = [each for each in reply.text if not _is_formality(each)]
    return reply


def messages(program: Program, printed: str) -> list[str]:
    """What the agent has said. A message is whole once a prompt follows it."""
    message = rf"^{re.escape(ANSWER)}(.*?)\n(?={program.prompt_pattern})"
    return re.findall(message, without_log(printed), re.MULTILINE | re.DOTALL)


def last_answer(program: Program, printed: str) -> str | None:
    said = reversed(messages(program, printed))
    return next((message for message in said if message not in INTERIM), None)


def _is_formality(line: str) -> bool:
    """The receipt repeats the question, so it must not satisfy a check on the text."""
    is_interim = line.removeprefix(ANSWER) in INTERIM
    return line.startswith(SENT) or is_interim or _BARRIER.fullmatch(line) is not None


class Questions:
    """Spells the questions of one boot so that each reaches the model whole."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._cached: deque[bytes] = deque(maxlen=_REMEMBERED)

    def as_typed(self, line: str) -> str:
        """A repeated question gets no-break spaces in front, which the reply cache cannot match."""
        if not self._program.asks_model(line):
            return line
        question = upstream.in_kept_words(line).split(" ", 1)[1].lstrip(" ")
        while question.encode()[: upstream.CACHE_KEY] in self._cached:
            question = upstream.NO_BREAK_SPACE + question
        self._cached.append(question.encode()[: upstream.CACHE_KEY])
        return f"ask {question}"
