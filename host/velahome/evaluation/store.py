"""A candidate's files in a folder of results. They stay usable if the process is killed.

NAME.jsonl has a header, and then a line for each run. NAME.yaml is an ordinary cassette with a live
model's answers. A run's exchanges are written first, and its line says which they are.
"""

import fcntl
import json
import re
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from jsonschema.exceptions import best_match

from velahome.bridge import Source, cassette
from velahome.documents import validator
from velahome.errors import InputError
from velahome.evaluation.results import Result
from velahome.redaction import scrub
from velahome.values import Json

VERSION = 1
FORMAT = "velahome-eval"

Key = tuple[str, int]  # a task's id and a repeat

_EXCHANGE_START = re.compile(rb"^-", re.MULTILINE)


@dataclass(frozen=True)
class StoredRun:
    result: Result
    digest: str  # of the task as it was
    exchanges: slice  # of the cassette


@dataclass(frozen=True)
class StoredResults:
    header: Json
    runs: dict[Key, StoredRun]  # of a run that was tried again, the last try

    @property
    def exchange_count(self) -> int:
        return max((int(run.exchanges.stop) for run in self.runs.values()), default=0)


def is_results_file(path: Path) -> bool:
    with path.open("rb") as file:
        return f'"{FORMAT}"'.encode() in file.read(40)


def read(path: Path) -> StoredResults | None:
    """None if nothing is stored there. A last line that was cut short is left out."""
    data = path.read_bytes() if path.exists() else b""
    if data and not is_results_file(path):
        raise InputError(
            f"{path} is not a file of results",
            "`velahome eval` writes such files. Give it an --out folder of its own.",
        )
    lines = data.split(b"\n")[:-1]
    if not lines:
        return None
    header, *items = (_line(path, number, line) for number, line in enumerate(lines, 1))
    runs = [
        StoredRun(Result.from_json(item["result"]), item["digest"], slice(*item["exchanges"]))
        for item in items
    ]
    return StoredResults(header, {(run.result.task, run.result.repeat): run for run in runs})


def _line(path: Path, number: int, line: bytes) -> Json:
    remedy = "Restore the file, or start again with --fresh."
    try:
        item: Json = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        raise InputError(f"{path}:{number}: not valid JSON", remedy) from None
    if number == 1 and isinstance(item, dict) and item.get("version") != VERSION:
        raise InputError(
            f"{path} has version {item.get('version')!r}, and this velahome reads {VERSION}",
            "Upgrade velahome, or choose another folder with --out.",
        )
    schema = validator("eval-header" if number == 1 else "eval-run")
    if problem := best_match(schema.iter_errors(item)):
        raise InputError(f"{path}:{number}: {problem.message[:200]}", remedy)
    return item


class Writer(ExitStack):
    """Adds runs to a candidate's files. Only one process at a time can have them open."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        path.parent.mkdir(parents=True, exist_ok=True)
        self._path = path
        self._cassette = path.with_suffix(".yaml")
        self._exchange_count = 0
        self._file = self.enter_context(path.open("ab", buffering=0))
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.close()
            raise InputError(
                f"another evaluation is writing {path}", "Wait for it, or choose another --out."
            ) from None

    def start(self, header: Json, recorded_source: Source | None) -> None:
        """Empties the files. There is a cassette only if a source is given."""
        if recorded_source and self._cassette.exists() and not self._path.stat().st_size:
            raise InputError(
                f"{self._cassette} belongs to no results, so it will not be replaced",
                "Move it away, or choose another folder with --out.",
            )
        self._file.truncate(0)
        self._append({"format": FORMAT, "version": VERSION, **header})
        if recorded_source:
            self._cassette.write_text(cassette.dump_header(recorded_source), "utf-8")

    def resume(self, stored: StoredResults) -> None:
        """Cuts off whatever a killed process wrote after its last whole run."""
        self._file.truncate(self._path.read_bytes().rfind(b"\n") + 1)
        self._exchange_count = count = stored.exchange_count
        if not self._cassette.exists() and not count:
            return
        data = self._cassette.read_bytes() if self._cassette.exists() else b""
        starts = [*(found.start() for found in _EXCHANGE_START.finditer(data)), len(data)]
        if len(starts) <= count:
            raise InputError(
                f"{self._cassette} lacks answers that {self._path.name} refers to",
                "Restore the file, or start again with --fresh.",
            )
        with self._cassette.open("r+b") as file:
            file.truncate(starts[count])

    def add(self, result: Result, digest: str, exchanges: list[str]) -> None:
        """Each of `exchanges` is the text of a cassette's entry."""
        if exchanges:
            with self._cassette.open("a", encoding="utf-8") as file:
                file.write("".join(exchanges))
        span = [self._exchange_count, self._exchange_count + len(exchanges)]
        self._append({"result": result.as_json(), "digest": digest, "exchanges": span})
        self._exchange_count += len(exchanges)

    def _append(self, item: Json) -> None:
        line = json.dumps(scrub(item), ensure_ascii=False) + "\n"
        self._file.write(line.encode(errors="replace"))
