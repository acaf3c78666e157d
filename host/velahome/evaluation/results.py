"""What an evaluation finds. Every text in it may come from a model, and is untrusted."""

from dataclasses import asdict, dataclass, field

from velahome.bench.intents.judge import Verdict
from velahome.bridge import Source
from velahome.evaluation.candidates import Candidate
from velahome.evaluation.tasks import Task
from velahome.values import Json

TIMED_OUT = 504
# A request that the server refused as it stood, or did not finish in time, is the model's result.
_FINAL_STATUSES = (200, 400, TIMED_OUT)


@dataclass(frozen=True)
class Result:
    """One run of one task by one candidate."""

    task: str  # its id
    repeat: int  # from 1
    verdict: Verdict
    seconds: float | None  # for one sentence; None if a cassette answered that has no times
    tokens: int | None  # in and out; None if the server does not count them
    said: str  # the answer, or why there was none
    calls: list[Json] = field(default_factory=list)  # the model's: name, arguments, result
    changes: list[str] = field(default_factory=list)  # as "bedroom.light.power: off → on"
    failures: list[str] = field(default_factory=list)  # the checks of a scenario that did not hold
    status: int = 200  # of the last request that the model's server did not answer

    @property
    def success(self) -> bool:
        return self.verdict is Verdict.RIGHT

    @property
    def wrong_change(self) -> bool:
        return self.verdict is Verdict.WRONG_CHANGE

    @property
    def server_failed(self) -> bool:
        """Whether the run says nothing about the model, and so is worth another try."""
        return self.verdict is Verdict.UNANSWERED and self.status not in _FINAL_STATUSES

    @property
    def reason(self) -> str:
        """The first thing to tell of a run that failed."""
        return self.failures[0] if self.failures else self.said

    def as_json(self) -> Json:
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
    source: Source | None  # None if no model takes part
    results: list[Result]
    problem: str = ""  # why runs are missing, or cannot be relied on


@dataclass(frozen=True)
class Evaluation:
    tasks: list[Task]
    rows: list[Row]  # in the order of the candidates
    target_description: str
    interrupted: bool = False
