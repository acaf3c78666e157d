"""Runs one candidate on one task at a time, in a real guest, and has the outcome judged."""

import time
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

from velahome.bench.intents import responders, trial
from velahome.bench.intents.cases import Case
from velahome.bridge import Bridge, Exchange, Limits, cassette, messages
from velahome.console.commands import name_of
from velahome.console.guest import Audit
from velahome.console.reader import is_question
from velahome.console.reply import Reply
from velahome.errors import EnvironmentFailure
from velahome.evaluation import scenarios, store
from velahome.evaluation.candidates import Candidate
from velahome.evaluation.results import Result
from velahome.evaluation.tasks import Task
from velahome.models import connect
from velahome.redaction import scrub
from velahome.scenario import runner
from velahome.scenario.checks import audited_changes
from velahome.scenario.loader import Scenario
from velahome.session import ASK_TIMEOUT, Session
from velahome.targets import Target
from velahome.values import Json

_REQUESTS_A_RUN = 20  # for the cap on requests, which grows with the work
_MOST_TOKENS = 10**9  # a server that counts more for one request has not counted


@dataclass(frozen=True)
class FinishedRun:
    result: Result
    exchanges: list[str]  # of a live model, as the entries of a cassette


class _TimedSession(Session):
    durations: list[float]  # in seconds, of each sentence
    bridge: Bridge | None

    def send(self, line: str, timeout: float | None = None) -> Reply:
        start = time.monotonic()
        reply = self._send_in_time(line, timeout)
        if name_of(line) in scenarios.COMMANDS.values():
            self.durations.append(time.monotonic() - start)
        return reply

    def _send_in_time(self, line: str, timeout: float | None) -> Reply:
        """The bridge gives up on a slow model first, so that the guest can say what has changed."""
        if not (self.bridge and is_question(line)):
            return super().send(line, timeout)
        usual = self.target.options.timeout
        seconds = timeout or max(usual, ASK_TIMEOUT)
        with self.bridge.time_limit(seconds):
            return super().send(line, seconds + usual)


class TaskRunner(ExitStack):
    """The constructor raises InputError for a model that cannot work, and starts nothing.

    The bridge and the guest start when they are needed, and close() ends them.
    """

    def __init__(self, candidate: Candidate, target: Target, most_runs: int) -> None:
        super().__init__()
        self.candidate = candidate
        self._target = target
        self._most_requests = max(Limits.requests, most_runs * _REQUESTS_A_RUN)
        self._session: _TimedSession | None = None
        self._was_sentence = False  # true of the session's last task
        self._exchanges: list[Exchange] = []  # of the current run
        self._failed_in_a_row: list[Result] = []
        self._recording = store.read(candidate.recording) if candidate.recording else None
        self._bridge = None if candidate.mode == "offline" else self._new_bridge()
        self.source = self._bridge.source if self._bridge else None

    def _new_bridge(self) -> Bridge:
        host, port = self._target.options.bridge_bind
        return Bridge(
            replace(self.candidate.model, record=None),
            host=host,
            port=port,
            reply_limit=self._target.reply_limit,
            observer=self._exchanges.append,
            limits=Limits(requests=self._most_requests),
        )

    @property
    def usual_repeats(self) -> int:
        return max(repeat for _, repeat in self._recording.runs) if self._recording else 1

    def can_play(self, task: Task, repeat: int) -> bool:
        """A recording can play only the runs that it holds."""
        if self._recording:
            return (task.id, repeat) in self._recording.runs
        return self.candidate.task_ids is None or task.id in self.candidate.task_ids

    def recorded(self, task_id: str, repeat: int) -> store.StoredRun | None:
        return self._recording.runs[task_id, repeat] if self._recording else None

    def play(self, task: Task, repeat: int) -> FinishedRun:
        """Raises EnvironmentFailure once a live model's server has failed too often in a row."""
        if self.candidate.is_live and len(self._failed_in_a_row) == trial.GIVE_UP_AFTER:
            reason = self._failed_in_a_row[-1].reason
            raise EnvironmentFailure(f"{trial.GIVE_UP_AFTER} runs in a row got no answer: {reason}")
        session = self._session_for(task)
        recorded = self.recorded(task.id, repeat)
        if self._bridge and self.candidate.model.replay:
            self._bridge.rewind(recorded.exchanges if recorded else slice(None))
        self._exchanges.clear()
        session.durations = []
        result = self._outcome(session, task, repeat)
        seconds, tokens = self._cost(session, recorded)
        result = replace(result, seconds=seconds, tokens=tokens, calls=_calls(self._exchanges))
        self._failed_in_a_row = [*self._failed_in_a_row, result] if result.server_failed else []
        return FinishedRun(Result.from_json(scrub(result.as_json())), self._cassette_entries())

    def _outcome(self, session: Session, task: Task, repeat: int) -> Result:
        if isinstance(task.content, Case):
            result = self._play_sentence(session, task.content, task.id, repeat)
        else:
            result = self._play_scenario(session, task.content, task.id, repeat)
        statuses = [each.status for each in self._exchanges if each.status != 200]
        return replace(result, status=statuses[-1]) if statuses else result

    def _cost(
        self, session: _TimedSession, recorded: store.StoredRun | None
    ) -> tuple[float | None, int | None]:
        """Seconds and tokens. The time that a replay takes says nothing about the model."""
        if recorded:
            return recorded.result.seconds, recorded.result.tokens
        if self._exchanges and not self.candidate.is_live:
            return None, None
        seconds = round(fmean(session.durations), 4) if session.durations else None
        return seconds, _tokens(self._exchanges)

    def _cassette_entries(self) -> list[str]:
        if not (self.source and self.candidate.is_live):
            return []
        entries = (
            cassette.RecordedExchange.of(each, self.source.model) for each in self._exchanges
        )
        return [cassette.dump_entry(entry) for entry in entries]

    def _session_for(self, task: Task) -> _TimedSession:
        """Sentences in one home share a boot. Each scenario has its own."""
        is_sentence = isinstance(task.content, Case)
        session = self._session
        if session is None:
            if self._bridge:
                self.enter_context(self._bridge)
            session = self._session = _TimedSession(self._target, scratch=True)
            session.bridge = self._bridge
            self.callback(self.stop_guest)
        if not (
            session.running and session.home is task.home and is_sentence and self._was_sentence
        ):
            session.home = task.home
            session.reset()
            session.use_skills(self.candidate.skills)
        self._was_sentence = is_sentence
        return session

    def stop_guest(self) -> None:
        """The next run boots another."""
        if self._session:
            self._session.close()

    def _play_sentence(self, session: Session, case: Case, task_id: str, repeat: int) -> Result:
        responder: trial.Responder = responders.offline
        if self._bridge:
            responder = partial(responders.through_agent, self.candidate.mode, self._bridge)
        (judged,) = trial.run(session, responder, [case])
        changes = [str(change) for change in audited_changes(Audit(judged.audit, 0))]
        return Result(task_id, repeat, judged.verdict, None, None, judged.said, changes=changes)

    def _play_scenario(
        self, session: Session, scenario: Scenario, task_id: str, repeat: int
    ) -> Result:
        session.use_skills(self.candidate.skills or scenario.skills)
        connect(session, self._bridge)
        steps = list(runner.play(scenarios.adapted(scenario, self.candidate.mode), session))
        said = "\n".join(step.seen.reply.answer for step in steps if step.seen.reply.answer)
        changes = [str(change) for step in steps for change in audited_changes(step.seen.audit)]
        failures = [f"{step.step.send}: {failure}" for step in steps for failure in step.failures]
        verdict = scenarios.verdict(steps)
        return Result(task_id, repeat, verdict, None, None, said, [], changes, failures)


def _tokens(exchanges: list[Exchange]) -> int | None:
    usages = [messages.mapping(e.response.get("usage")) for e in exchanges if e.status == 200]
    counts = [usage.get(key) for usage in usages for key in ("prompt_tokens", "completion_tokens")]
    known = [count for count in counts if type(count) is int and 0 <= count <= _MOST_TOKENS]
    if len(known) < len(counts) or (exchanges and not usages):
        return None
    return sum(known)


def _calls(exchanges: list[Exchange]) -> list[Json]:
    """Each call of the model's. The request that follows it holds what the tool answered."""
    calls = []
    for number, exchange in enumerate(exchanges, 1):
        rounds = messages.turn(exchanges[number].request)[1] if number < len(exchanges) else []
        results = [call.get("result") for call in rounds[-1]] if rounds else []
        for place, call in enumerate(messages.tool_calls(exchange.response)):
            result = results[place] if place < len(results) else None
            calls.append({"name": call.name, "arguments": call.arguments, "result": result})
    return calls
