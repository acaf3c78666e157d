"""Derives a run again whose program has none of our commands, and so no audit."""

import re
from collections.abc import Iterator
from itertools import islice

from velahome.console import upstream
from velahome.console.reader import check_crash
from velahome.console.reply import Reply
from velahome.errors import EnvironmentFailure
from velahome.evidence.checking import dialogue, failures, labels
from velahome.evidence.checking.derive import Derivation
from velahome.evidence.checking.transcript import MAX_CALLS, Segment, Transcript
from velahome.evidence.format import events
from velahome.evidence.format.files import BadEvidence
from velahome.evidence.results import CheckedStep, Finding
from velahome.programs import output
from velahome.programs.checks import ProgramObservation, judge
from velahome.scenario import loader
from velahome.scenario.program import Program
from velahome.values import Json


class UnauditedDerivation(Derivation):
    """A step's text is the console lines between its `step` event and the event before."""

    @property
    def _program(self) -> Program:
        assert self._scenario.program
        return self._scenario.program

    def findings(self, stream: Iterator[Json], stopped_after: int | None) -> Iterator[Finding]:
        transcript, questions = Transcript(stream, self._events), output.Questions(self._program)
        segment = self._take(transcript)
        if stopped_after != 0 or segment.of("boot"):
            yield from self._started(segment)
        for step in islice(self._scenario.steps, stopped_after):
            if segment.events[-1]["type"] == "end":
                raise BadEvidence(
                    self._events, segment.events[-1]["n"], "the run ends before its step"
                )
            try:
                yield from self._judged(step, questions.as_typed(step.send), segment)
            except EnvironmentFailure as error:
                raise BadEvidence(self._log, segment.first_line, error.cause) from None
            except RecursionError:
                raise BadEvidence(
                    self._log, segment.first_line, "JSON is nested too deeply"
                ) from None
            segment = self._take(transcript)
        yield from self._close(segment, segment.first_line + len(segment.lines))

    def _take(self, transcript: Transcript) -> Segment:
        """An audited run with its audit set aside would escape the checks on that audit."""
        segment = transcript.take_unplayed()
        cause = "this run is given as having no audit, and velahome's own firmware ran"
        for event in segment.of("audit"):
            raise BadEvidence(self._events, event["n"], cause)
        if "stopped" not in segment.events[-1]:  # a run may stop because that firmware has booted
            for number, line in enumerate(segment.lines, segment.first_line):
                if output.shows_audit(line):
                    raise BadEvidence(self._log, number, cause)
        return segment

    def _started(self, first: Segment) -> Iterator[Finding]:
        """Takes the boot and the set-up, which come before the `boot` event, off the segment."""
        if len(boots := first.of("boot")) != 1:
            raise BadEvidence(self._events, first.events[0]["n"], "the run does not have one boot")
        boot, place = boots[0], first.events.index(boots[0])
        count = int(boot["n"] - self._start["n"]) - 1 - place
        lines, first.lines = first.lines[:count], first.lines[count:]
        first.events, first.first_line = first.events[place + 1 :], first.first_line + count
        facts = self._take_facts(boot, port="")
        typed = re.findall(
            f"^(?:{self._program.prompt_pattern})+(.*)", output.without_log(_text(lines)), re.M
        )
        yield from self._at(boot, labels.of_machine(facts, boot["target"], lines))
        yield from self._at(self._start, labels.of_model(self._source, [*map(Reply, typed)]))
        if self._program.is_agent and upstream.CLEAR not in typed:
            yield from self._at(boot, ["the console shows no start of the agent"])

    def _judged(self, step: loader.Step, typed: str, segment: Segment) -> Iterator[Finding]:
        for line in segment.lines:
            check_crash(line)
        exchanges = [events.exchange_of(event) for event in segment.of("exchange")]
        for event, exchange in zip(segment.of("exchange"), exchanges, strict=True):
            yield from self._at(event, labels.of_exchange(self._source, exchange))
        if dialogue.size(exchanges) > MAX_CALLS:
            raise BadEvidence(self._log, segment.first_line, "this is more than one step may hold")
        text, program = _text(segment.lines), self._program
        reply = output.read_reply(program, step.send, typed, text, segment.first_line)
        result = judge(program, step, reply, exchanges)
        yield from self._recorded(result, segment)
        assert isinstance(result.seen, ProgramObservation)
        number, conversation = self._bundle.step_count, result.seen.conversation
        self._keep_step(
            CheckedStep(result, conversation.exchanges, segment.events[-1]["seconds"], number)
        )
        yield from failures.of_step(self._scenario, number, result, self._log)
        if dialogue.size(conversation.others):
            message = "the model called a tool for another request than this step's"
            yield Finding(self._log, reply.line, message, "warning")


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
