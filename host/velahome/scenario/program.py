"""The part of a scenario that is about a program with none of our commands."""

import re
from dataclasses import dataclass

from velahome.console.commands import name_of
from velahome.console.driver import MAX_LINE, checked_line
from velahome.console.stream import PROMPT
from velahome.documents import Document
from velahome.errors import InputError, LineRefused
from velahome.values import Json, listed

SHELL = "nsh"
SHELL_PROMPT = r"(?:nsh|[\w.-]{1,40}-ap)> "  # NuttX's, or that of one of openvela's boards

_HEADER = ("title", "title_zh", "log", "cassette")
_OWN_CHECKS = ("not_text", "pattern", "only_tools", "no_calls")
_CALL_CHECKS = ("calls", "only_tools", "no_calls")
_CALL_KEYS = ("tool", "input", "result")


@dataclass(frozen=True)
class Program:
    start: str | None = None  # the command that starts it at the shell
    prompt: str | None = None  # None for the shell's own
    is_agent: bool = False  # whether it has the `ask` and `set_llm` of openvela's agent

    @classmethod
    def of(cls, given: str | Json) -> "Program":
        """From a scenario's `program`: a command, `nsh`, or an object."""
        members: Json = {"start": given} if isinstance(given, str) else given
        start = members.get("start", SHELL)
        start = None if start == SHELL else typeable(start)
        prompt = members.get("prompt", PROMPT if start else None)
        if prompt is not None and not (prompt.strip() and prompt.isprintable()):
            raise InputError("a prompt is one line of visible text", "Write it as 'feeder> '.")
        is_usual = prompt is not None and prompt.strip() == PROMPT.strip()
        return cls(start, prompt, members.get("agent", is_usual))

    @property
    def prompt_pattern(self) -> str:
        """A regular expression. The space after a prompt is easy to lose in YAML."""
        return f"{re.escape(self.prompt.rstrip())} ?" if self.prompt else SHELL_PROMPT

    def answers_late(self, line: str) -> bool:
        return self.is_agent and line.startswith("ask ")

    def asks_model(self, line: str) -> bool:
        """A slash command, as in `ask /help`, is meant for the agent itself."""
        return self.answers_late(line) and not line.split(" ", 1)[1].lstrip().startswith("/")


def typeable(line: str) -> str:
    """Only our own firmware takes a long line in parts."""
    line = checked_line(line)
    if (size := len(line.encode())) > MAX_LINE:
        raise LineRefused(
            f"line too long: {size} bytes, and the console takes {MAX_LINE}", "Shorten it."
        )
    return line


def program_of(document: Document) -> Program | None:
    if "program" not in document.data:
        return None
    for key in document.data.keys() - {"version", "program", "steps", *_HEADER}:
        cause = f"`{key}` needs velahome's own commands, and this scenario's `program` has none"
        raise document.error([key], cause, f"Leave `{key}` or `program` out.")
    try:
        return Program.of(document.data["program"])
    except InputError as error:
        raise document.error(["program"], error.cause, error.remedy) from None


def refuse_own_checks(document: Document, index: int) -> None:
    """For a step of a scenario that names no program."""
    for key in document.data["steps"][index].get("expect", {}):
        if key in _OWN_CHECKS:
            raise document.error(
                ["steps", index, "expect", key],
                f"`{key}` is a check for a program that has none of velahome's commands",
                "Put `program:` above the steps; see docs/any-agent.md.",
            )


def checked_step(document: Document, index: int, program: Program) -> str:
    """The line to send, if the step can be judged with no audit."""
    step, keys = document.data["steps"][index], ("steps", index)
    for key in step.keys() - {"send", "expect", "timeout"}:
        raise document.error([*keys, key], *_needs_audit(f"`{key}`"))
    try:
        line = typeable(step["send"])
    except LineRefused as error:
        raise document.error(keys, error.cause, error.remedy) from None
    if program.is_agent and name_of(line) in ("quit", "set_llm"):
        remedy = "The agent is given the bridge's address, and is ended, for you."
        raise document.error(keys, f"this scenario cannot send {name_of(line)}", remedy)
    for key in step.get("expect", {}):
        if problem := _problem(key, step["expect"], program.asks_model(line)):
            raise document.error([*keys, "expect", key], *problem)
    return line


def _problem(key: str, expect: Json, asks_model: bool) -> tuple[str, str] | None:
    if key not in ("text", "calls", *_OWN_CHECKS):
        return _needs_audit(f"`{key}`")
    if key in _CALL_CHECKS and not asks_model:
        cause = f"`{key}` is about a model's calls, and this step asks no model"
        return cause, "Use it with `ask`, in a program that is an agent."
    if key == "no_calls" and expect.keys() & {"calls", "only_tools"}:
        return "`no_calls` contradicts the other checks on calls", "Keep one of them."
    for call in listed(expect[key]) if key == "calls" else ():
        for member in call:
            if member not in _CALL_KEYS:
                return _needs_audit(f"a call's `{member}`")[0], "Give tool, input and result."
    return None


def _needs_audit(what: str) -> tuple[str, str]:
    return (
        f"{what} needs velahome's own commands and audit, and this scenario's `program` has none",
        "Expect text, not_text or pattern; after `ask`, also calls, only_tools or no_calls.",
    )
