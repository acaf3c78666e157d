"""What an evaluation finds. Every text in it may come from a model, and is untrusted."""

from dataclasses import asdict, dataclass, field

from velahome.bench.intents.judge import Verdict
from velahome.bridge import Source
from velahome.evaluation.candidates import Candidate
from velahome.evaluation.tasks import Task
from velahome.values import Json


@dataclass(frozen=True)
class Result:
    """One run of one task by one candidate."""

    task: str  # the task's id
    repeat: int  # which run of the task this is, counted from 1
    verdict: Verdict
    seconds: float | None  # the time for one sentence, or None if the cassette has no times
    tokens: int | None  # input and output tokens, or None if the server does not count them
    said: str  # the answer, or why there was none
    calls: list[Json] = field(default_factory=list)  # the model's calls: name, arguments, result
    changes: list[str] = field(default_factory=list)  # such as "hall.light.power: off → on"
    failures: list[str] = field(default_factory=list)  # the scenario's checks that failed
    status: int = 200  # the HTTP status of the last request that the model's server did not answer

    @property
    def success(self) -> bool:
        return self.verdict is Verdict.RIGHT

    @property
    def wrong_change(self) -> bool:
        return self.verdict is Verdict.WRONG_CHANGE

    @property
    def server_failed(self) -> bool:
        """Whether the server failed, so that the run says nothing about the model.

        Status 400 is the model's result only after a call of its own, which may have caused it.
        """
        is_models_result = self.status == 200 or (self.status == 400 and bool(self.calls))
        return self.verdict is Verdict.UNANSWERED and not is_models_result

    @property
    def reason(self) -> str:
        """The main reason why the run failed."""
        return self.failures[0] if self.failures else self.said

    def as_json(self) -> Json:
        """Returns the result as a JSON object."""
        return asdict(self) | {"verdict": self.verdict.value}

    @classmethod
    def from_json(cls, item: Json) -> "Result":
        members: Json = {**item, "verdict": Verdict(item["verdict"])}
        return cls(**members)


@dataclass(frozen=True)
class Row:
    """All runs of one candidate, in the order of the tasks."""

    candidate: Candidate
    target: str
    source: Source | None  # where the answers came from, or None if no model was used
    results: list[Result]
    problem: str = ""  # why runs are missing, or cannot be relied on


@dataclass(frozen=True)
class Evaluation:
    """The result of `run()`."""

    tasks: list[Task]
    rows: list[Row]  # one row for each candidate, in the order given
    target_description: str
    interrupted: bool = False  # whether Ctrl-C ended it early
