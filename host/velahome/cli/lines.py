"""`exec` and `console`: console lines from a script, or from a person."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import click

from velahome.bridge import ModelOptions
from velahome.cli.model import model_options, skill_option
from velahome.cli.options import note, target_options
from velahome.cli.program import program_options, sending_to
from velahome.console.commands import wakes_model
from velahome.console.driver import MAX_LONG_LINE, checked_line
from velahome.console.reader import SENT, is_question, parse_object
from velahome.console.reply import Reply
from velahome.console.stream import PROMPT
from velahome.errors import LineRefused
from velahome.history import History
from velahome.history.recorder import is_entry
from velahome.models import Models, connect, describe
from velahome.programs.session import check_settings
from velahome.redaction import redact
from velahome.scenario.program import Program
from velahome.session import Session
from velahome.skills import Skill
from velahome.targets import Target
from velahome.values import DIRECTION_MARKS, Json, compact, printable

_READ_LIMIT = 2 * MAX_LONG_LINE  # characters kept of a line; far past what is ever sent
_NO_MODEL = "no model is set"  # the firmware's words, which advise only its own `set_llm`
_EXPLANATIONS = ("message", "detail")  # the keys in a fallback, and in a failed wake
_DIRECTION_MARK = re.compile(f"[{DIRECTION_MARKS}]")
_UNLISTED = {"scenes", "timers", "rules", "memory", "suggestions", "pending", "forget"}  # by `help`


class _SessionWithModel(Session):
    """A session that gets its model at the first request, unless the user has set one up."""

    def __init__(self, target: Target, options: ModelOptions, skills: tuple[Skill, ...]) -> None:
        super().__init__(target, history=History.in_storage(target.options.storage), skills=skills)
        self._models = Models(options, target)
        self._decided = False
        if options.given:
            self._models.if_available()  # wrong options fail before any line has run

    def start(self) -> None:
        super().start()
        if self.home or self.firmware.get("storage") == "on":  # either may bring timers and rules
            listings = self.send("automations").results
            items = (item for each in listings for item in each.get("automations", []))
            if any("ask" in step for item in items for step in item.get("step_list", [])):
                self._connect_once()

    def __exit__(self, *_: object) -> None:
        with self._models:
            self.close()

    def send(self, line: str, timeout: float | None = None) -> Reply:
        line = checked_line(line)
        if line.lower().startswith("set_llm "):
            self._decided = True
        elif is_question(line) or wakes_model(line):
            self._connect_once()
        return super().send(line, timeout)

    def _connect_once(self) -> None:
        if not self._decided:
            self._decided = True
            bridge = self._models.if_available()
            note(describe(bridge.source if bridge else None))
            connect(self, bridge)

    def unasked_lines(self, seconds: float) -> Iterable[str]:
        lines = self._console.unasked_lines(seconds) if self._console else ()
        return (line for line in lines if not (self.history and is_entry(parse_object(line) or {})))


def _stdin_lines() -> Iterator[str]:
    text = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "surrogateescape")
    while line := text.readline(_READ_LIMIT):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(1 << 20)
        if line.strip():
            yield line.rstrip("\n")


def _explanation(item: Json) -> str:
    """One part of what `explain` prints."""
    match item:
        case {"mood": mood, "tokens": list(tokens)}:
            words = (f"{each['text']} ({each['meaning']}, {each['use']})" for each in tokens)
            return f"{mood}: {' · '.join(words)}"
        case {"devices": list(devices), "set": dict(settings)}:
            pairs = (f"{field}={value}" for field, value in settings.items())
            return " ".join([", ".join(devices), *pairs])
        case {"word": word, "text": text} if word:
            return f"at “{word}”: {text}"
    return str(item.get("text"))


def _shown(item: Json) -> str:
    if item.get("stage") != "explanation":
        return compact(item)
    text = f"{item.get('part')!s:10}{_explanation(item)}"
    return printable(text)


def _in_reading_order(text: str) -> str:
    """Escapes each mark that would reverse the text after it. JSON keeps its meaning."""
    return _DIRECTION_MARK.sub(lambda mark: f"\\u{ord(mark[0]):04x}", text)


def _printed(reply: Reply) -> str:
    objects = map(_shown, reply.json)
    receipt = reply.text[:1] if reply.text and reply.text[0].startswith(SENT) else []
    lines = (*receipt, *objects, *reply.text[len(receipt) :])
    return _in_reading_order("".join(f"{line}\n" for line in lines))


@click.command("exec")
@target_options
@model_options
@skill_option
@program_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each line.")
@click.argument("lines", nargs=-1, metavar="[LINE]...")
def exec_command(
    target: Target,
    model: ModelOptions,
    skills: tuple[Skill, ...],
    program: Program | None,
    as_json: bool,
    lines: tuple[str, ...],
) -> int:
    """Run console commands and print their answers.

    Each argument is one console line. Without arguments, the lines are read from stdin. All lines
    run in the same guest. For example: `velahome exec 'smarthome_nl turn on the kitchen light'
    audit`
    """
    if program:
        check_settings(target, skills)
        with sending_to(program, target, model) as send:
            return _execute(send, lines or _stdin_lines(), as_json)
    with _SessionWithModel(target, model, skills) as session:
        return _execute(partial(_send_with_advice, session), lines or _stdin_lines(), as_json)


def _send_with_advice(session: Session, line: str) -> Reply:
    reply = session.send(line)
    if reply.is_unknown_command:
        note("A sentence needs `say` and quotes: velahome exec 'say turn on the kitchen light'")
    elif any(_NO_MODEL in str(item.get(key)) for item in reply.json for key in _EXPLANATIONS):
        note("To use a model, give --provider NAME or --replay CASSETTE.")
    return reply


def _execute(send: Callable[[str], Reply], lines: Iterable[str], as_json: bool) -> int:
    status = 0
    for number, line in enumerate(lines, 1):
        try:
            reply = send(line)
        except LineRefused as error:
            note(f"error: line {number} was not sent: {error}")
            reply = Reply(line, [{"ok": False, "error": error.cause}])
            status = error.exit_status
        as_object = json.dumps(reply.as_json(), ensure_ascii=False) + "\n" if as_json else ""
        sys.stdout.write(_in_reading_order(as_object) or _printed(reply))
        sys.stdout.flush()
    return status


def _words(session: Session) -> set[str]:
    """What Tab completes: the commands, tools, rooms and devices that this firmware names."""
    words = {line.split()[0] for line in session.send("help").text if line.startswith("  ")}
    words |= {str(tool.get("name")) for tool in session.send("tools").results}
    if "home_layout" not in words:
        return words | set(session.state())
    for room in session.send("home_layout").results[0]["rooms"]:
        words |= {room["id"], *(f"{room['id']}.{device['id']}" for device in room["devices"])}
    return words | _UNLISTED


@click.command("console")
@target_options
@model_options
@skill_option
def console_command(target: Target, model: ModelOptions, skills: tuple[Skill, ...]) -> int:
    """Open an interactive console, with history and Tab completion."""
    session = _SessionWithModel(target, model, skills)
    with session:
        session.set_clock()
        if not sys.stdin.isatty():
            return _execute(session.send, _piped_lines(session), as_json=False)
        _converse(session)
        return 0


def _piped_lines(session: Session) -> Iterator[str]:
    """Prints each line after the prompt, so that piped lines read like typed ones."""
    for line in _stdin_lines():
        click.echo(printable(PROMPT + redact(line)))
        yield line
        if not session.running:
            return


def _converse(session: _SessionWithModel) -> None:
    from velahome.cli.terminal import Terminal

    terminal = Terminal(session.unasked_lines)
    terminal.complete(_words(session))
    note("Try: say is anything on? `help` lists commands; Ctrl-D leaves.")
    while session.running:
        try:
            reply = session.send(terminal.read_line())
            terminal.show(_printed(reply))
            if reply.command.lower().split() in (
                ["home_define", "end"],
                ["home_define", "default"],
                ["storage", "on"],
            ):
                terminal.complete(_words(session))
        except LineRefused as error:
            note(f"error: {error}")
        except EOFError:
            break
