"""One running program that has none of velahome's commands."""

import re
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import closing

from velahome.bridge import Bridge, Exchange
from velahome.console import upstream
from velahome.console.commands import guest_model_name, protect_key_in
from velahome.console.driver import Console
from velahome.console.reader import INTERIM, SENT
from velahome.console.reply import Reply
from velahome.console.stream import Tap
from velahome.errors import EnvironmentFailure, InputError, TargetTimeout, WrongPrompt
from velahome.programs import output
from velahome.programs.calls import Conversation
from velahome.programs.checks import judge
from velahome.programs.console import ProgramConsole
from velahome.redaction import redact
from velahome.scenario.asking import agent_failure
from velahome.scenario.loader import Scenario
from velahome.scenario.program import SHELL_PROMPT, Program, typeable
from velahome.scenario.runner import StepResult
from velahome.session import ASK_TIMEOUT, NETWORK_TIMEOUT
from velahome.skills import Skill
from velahome.targets import Target

_NETWORK_POLL = 0.25  # seconds


def check_settings(target: Target, skills: Sequence[Skill] = ()) -> None:
    """The program is the user's, so the user must say where it is."""
    options = target.options
    if not options.names_own_firmware:
        raise InputError(
            "this needs a program of your own, and the built-in firmware was chosen",
            "Give --workspace, --image or --serial; for a host program, --target native --image.",
        )
    if options.home or options.storage or skills:
        raise InputError(
            "--home, --storage and --skill mean nothing to a `program`", "Leave them out."
        )


class ProgramSession:
    """Use it as a context manager, and have the bridge pass each exchange to observe()."""

    _console: ProgramConsole

    def __init__(self, target: Target, program: Program, tap: Tap | None = None) -> None:
        check_settings(target)
        self.target, self._program, self._tap = target, program, tap
        self._questions = output.Questions(program)
        self._exchanges: list[Exchange] = []  # of the latest line

    def __enter__(self) -> "ProgramSession":
        self._console = ProgramConsole(self.target.launch(), self._tap)
        try:
            self._start()
            if self._program.is_agent:
                self._prepare_agent()
        except BaseException:
            self._console.channel.close()
            raise
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with closing(self._console.channel) as channel:
            if kind is None:
                self.target.leave(Console(channel))

    def observe(self, exchange: Exchange) -> None:
        self._exchanges.append(exchange)

    def connect(self, bridge: Bridge | None) -> None:
        """Points the agent at a bridge on this machine."""
        if bridge is None:
            return
        address = f"{self.target.options.bridge_host or self.target.host_address}:{bridge.port}"
        model = guest_model_name(bridge.source.model)
        reply = self.send(f"set_llm http://{address}/v1/chat/completions {model} {bridge.token}")
        if not any(f"LLM backend: {address}/" in line for line in reply.text):
            said = "\n".join(reply.text)
            raise EnvironmentFailure(f"the agent did not take the bridge's address: {said}")

    def play(self, scenario: Scenario) -> Iterator[StepResult]:
        """Yields each step as it ends. A failed step does not stop the later ones."""
        for step in scenario.steps:
            reply = self.send(step.send, step.timeout)
            yield judge(self._program, step, reply, list(self._exchanges))

    def send(self, line: str, timeout: float | None = None) -> Reply:
        """Runs one console line. The reply is redacted."""
        protect_key_in(line)
        line = typeable(line)
        typed, usual = self._questions.as_typed(line), self.target.options.timeout
        self._exchanges = []
        self._console.type(typed, usual)
        if self._program.answers_late(line):
            self._wait_for_answer(line, timeout or max(usual, ASK_TIMEOUT))
        else:
            self._wait_for_own_prompt(timeout or usual)
        text, first_line = self._console.take()
        return output.read_reply(self._program, line, typed, redact(text), first_line)

    def _start(self) -> None:
        """A host program or a board may stand at the program's prompt already."""
        console, program, timeout = self._console, self._program, self.target.boot_timeout
        self.target.wake(console.channel)
        prompt = console.wait_for_prompt(f"{SHELL_PROMPT}|{program.prompt_pattern}", timeout)
        if program.start and re.fullmatch(SHELL_PROMPT, prompt):
            console.type(program.start, self.target.options.timeout)
        self._wait_for_own_prompt(timeout)
        if output.shows_audit(console.take()[0]):
            raise InputError(
                "this is velahome's own firmware, whose audit proves more than its console does",
                "Leave `program` out.",
            )

    def _wait_for_own_prompt(self, timeout: float) -> None:
        own = self._program.prompt_pattern
        prompt = self._console.wait_for_prompt(f"{own}|{SHELL_PROMPT}", timeout)
        if not re.fullmatch(own, prompt):
            raise WrongPrompt(
                f"the console is at {prompt!r}, not at {self._program.prompt!r}"
                + self._console.tail(),
                "The program has left, or did not start. Check `start` and `prompt` in `program`.",
            )

    def _prepare_agent(self) -> None:
        """The agent shows its prompt early: its loop starts once there is an address."""
        deadline = time.monotonic() + NETWORK_TIMEOUT
        while "Network connected: no" in "\n".join(self.send(upstream.NETWORK).text):
            if time.monotonic() > deadline:
                raise EnvironmentFailure(
                    f"the agent has no network after {NETWORK_TIMEOUT:g} s, and would never answer",
                    "Check `ifconfig` at its shell. A board needs its Wi-Fi set up first.",
                )
            time.sleep(_NETWORK_POLL)
        self.send(upstream.PROBE, NETWORK_TIMEOUT)
        self.send(upstream.CLEAR)

    def _wait_for_answer(self, line: str, timeout: float) -> None:
        """The receipt and the answer come in either order, and prompts come between them."""
        console, usual = self._console, self.target.options.timeout

        def is_answered() -> bool:
            printed = output.without_log(console.printed)
            return SENT in printed and output.last_answer(self._program, printed) is not None

        if not console.wait(is_answered, timeout):
            raise TargetTimeout(
                f"timed out after {timeout:g} s waiting for the answer to {line!r}{console.tail()}",
                "Give the step a longer `timeout`. If this is not openvela's agent, "
                "say `agent: false` in `program`.",
            )
        console.wait(lambda: self._is_last_message(line), usual)
        # An answer may imitate a prompt. It cannot know a word that is typed after it.
        word = upstream.BARRIER + secrets.token_hex(4)
        console.channel.write(f"{word}\n".encode())
        refused = re.compile(f"Unknown command: {word}.*\n(?s:.*){self._program.prompt_pattern}")
        if not console.wait(
            lambda: bool(refused.search(output.without_log(console.printed))), usual
        ):
            raise TargetTimeout(f"the agent stopped after it answered {line!r}{console.tail()}")

    def _is_last_message(self, line: str) -> bool:
        """A cron job's notice looks like an answer, and may come while the model still works."""
        said = output.messages(self._program, self._console.printed)
        if not set(said) & set(INTERIM) or agent_failure(Reply(line, answer=said[-1])):
            return True
        conversation = Conversation.about(line.removeprefix("ask "), list(self._exchanges))
        return conversation.has_ended and _starts_alike(conversation.last_words, said)


def _starts_alike(words: str, said: list[str]) -> bool:
    """Whether one of the agent's messages passes on the model's words."""
    first_line = words.strip().partition("\n")[0]
    return any(first_line in redact(message) for message in said)
