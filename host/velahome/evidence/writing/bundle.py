"""Records one scenario's run as a bundle. See docs/evidence-format.md."""

import json
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import asdict
from datetime import datetime, timezone
from pathlib import Path
from typing import IO

from velahome import __version__
from velahome.bridge import Exchange, Source
from velahome.errors import InputError, TargetCrashed, TargetExited, TargetTimeout
from velahome.evidence.format import events, files, layout, statement, views
from velahome.evidence.format.layout import ENVELOPE, EVENTS, HOME, JUNIT, SCENARIO, STATEMENT
from velahome.evidence.format.redacted import redacted_yaml
from velahome.evidence.writing import staging
from velahome.redaction import Filter, find, redact, scrub
from velahome.scenario.loader import Scenario
from velahome.scenario.runner import StepResult
from velahome.session import Session
from velahome.targets import Target
from velahome.values import Json

_REASONS: dict[type, str] = {TargetTimeout: "timeout", TargetCrashed: "crash", TargetExited: "lost"}
_LONGEST_CAUSE = 4000  # characters


class BundleRecorder:
    """Use it as a context manager around the Session. `tap` and `exchange` suit any thread.

    The bundle appears at `path` when the block ends. If it ends with an error, or before the last
    step, the bundle says why the run stopped. `sign` turns the statement into its envelope.
    """

    def __init__(
        self,
        out: Path,
        target: Target,
        scenario: Scenario,
        source: Source | None,
        *,
        sign: Callable[[bytes], bytes] | None = None,
    ) -> None:
        if find(f"{scenario.name}/{scenario.log}"):
            raise InputError(f"the name or log of {scenario.path} looks like a key", "Rename it.")
        self.path = out / scenario.name
        self._target, self._scenario, self._source, self._sign = target, scenario, source, sign
        self._chain = events.HashChain()
        self._filter = Filter()
        self._lock = threading.RLock()
        self._partial = ""  # of a console line
        self._booted: Json | None = None
        self._steps = self._failed = 0
        self._ended = False
        self._why_stopped = ("interrupted", "it was interrupted")

    def __enter__(self) -> "BundleRecorder":
        with ExitStack() as resources:
            self._draft = resources.enter_context(staging.draft_of(self.path))
            self._began = self._step_began = time.monotonic()
            (self._draft / SCENARIO).write_bytes(redacted_yaml(self._scenario.text).encode())
            if home := self._scenario.home:
                (self._draft / HOME).write_bytes(redacted_yaml(home.document.text).encode())
            self._start = self._describe_run()
            self._state(None, {SCENARIO: self._start["scenario"]["sha256"]})
            self._names = layout.bound_names(self._scenario.log, bool(self._source), bool(home))
            self._files: dict[str, IO[bytes]] = {
                name: resources.enter_context((self._draft / name).open("wb"))
                for name in self._names
                if name not in (SCENARIO, HOME, JUNIT)
            }
            self._files[JUNIT] = resources.enter_context(tempfile.TemporaryFile(dir=self._draft))
            self._add("start", self._start)
            self._flush()
            self._resources = resources.pop_all()
        return self

    def __exit__(self, _: object, error: BaseException | None, *__: object) -> None:
        if isinstance(error, Exception):
            self._why_stopped = (_REASONS.get(type(error), "error"), str(error) or repr(error))
        complete = not error and bool(self._booted) and self._steps == len(self._scenario.steps)
        later_errors = (OSError, InputError) if error else ()  # they would hide the first cause
        with suppress(*later_errors), self._resources:
            self._finish(complete)
            staging.publish(self._draft, self.path, complete)

    def skip(self, stopped_in: Scenario) -> None:
        """Records that this scenario is not played, because the run stopped in that one."""
        self._why_stopped = ("skipped", f"the run stopped in {stopped_in.name}")

    def tap(self, text: str) -> None:
        with self._lock:
            self._console(self._filter.feed(text))

    def attach(self, session: Session) -> None:
        """Records what has booted. It comes once, before the first step."""
        for line in ("home_describe", "home_layout"):  # with these, a report needs no guest
            session.send(line)
        self.boot(str(session.firmware.get("port", "")))

    def boot(self, port: str = "") -> None:
        """As attach(), for a program that has none of our commands. It comes after the set-up."""
        target = self._target
        self._booted = {
            "name": target.name,
            "description": redact(target.description),
            "stand_in": target.stand_in,
            "port": redact(port),
            "firmware_sha256": target.firmware and files.binary_digest(target.firmware),
            "commits": target.commits(),
        }
        if target.drivers:
            self._booted["drivers"] = [
                {"name": redact(driver.name), "sha256": driver.sha256} for driver in target.drivers
            ]
        self._add("boot", {"target": self._booted})
        self._step_began = time.monotonic()

    def exchange(self, exchange: Exchange) -> None:
        self._add("exchange", scrub({**vars(exchange), "seconds": round(exchange.seconds, 6)}))

    def step(self, result: StepResult) -> None:
        with self._lock:
            for entry in result.seen.audit.entries:
                self._add("audit", {"entry": scrub(events.storable(entry))})
            self._steps += 1
            self._failed += bool(result.failures)
            members = {
                "step": self._steps,
                "send": redact(result.step.send),
                "seconds": round(time.monotonic() - self._step_began, 6),
                "failure": redact("\n".join(map(str, result.failures))) or None,
            }
            self._add("step", members)
            self._flush()
            self._step_began = time.monotonic()

    def _describe_run(self) -> Json:
        names: Json = {"name": self._scenario.name, "log": self._scenario.log}
        if self._scenario.program:
            names["audited"] = False
        if self._scenario.home:
            names["home_sha256"] = files.digest(self._draft / HOME)
        return {
            "version": layout.VERSION,
            "release": __version__,
            "started": f"{datetime.now(timezone.utc):%Y-%m-%dT%H:%M:%SZ}",
            "scenario": {**names, "sha256": files.digest(self._draft / SCENARIO)},
            "model": scrub(asdict(self._source)) if self._source else None,
        }

    def _console(self, clean: str) -> None:
        *lines, self._partial = (self._partial + clean).split("\n")
        for line in lines:
            self._add("console", {"text": line})

    def _add(self, kind: str, members: Json) -> Json:
        with self._lock:
            seconds = round(time.monotonic() - self._began, 6)
            line = self._chain.line(kind, seconds, members)
            event: Json = json.loads(line)  # as the checker will see it
            if not self._ended:  # the bridge may still answer a guest that has gone
                for name, text in [(EVENTS, line), *views.render(event, self._start)]:
                    self._files[name].write(text.encode())
                self._ended = kind == "end"
            return event

    def _flush(self) -> None:
        for file in self._files.values():
            file.flush()

    def _finish(self, complete: bool) -> None:
        with self._lock:
            self._console(self._filter.flush())
            self._console("\n" if self._partial else "")
            totals = {"complete": complete, "steps": self._steps, "failed": self._failed}
            end = self._add("end", totals if complete else {**totals, "stopped": self._stop()})
            self._flush()
        with (self._draft / JUNIT).open("wb") as junit:
            junit.write(views.junit_head(self._start, end).encode())
            self._files[JUNIT].seek(0)
            shutil.copyfileobj(self._files[JUNIT], junit)
        text = self._state(end, {name: files.digest(self._draft / name) for name in self._names})
        if self._sign:
            (self._draft / ENVELOPE).write_bytes(self._sign(text))

    def _stop(self) -> Json:
        reason, cause = self._why_stopped
        left = len(self._scenario.steps) - self._steps
        is_in_step = bool(self._booted and left)
        return {
            "reason": reason,
            "cause": redact(cause)[:_LONGEST_CAUSE],
            "send": redact(self._scenario.steps[self._steps].send) if is_in_step else None,
            "skipped": left - is_in_step,
        }

    def _state(self, end: Json | None, digests: dict[str, str]) -> bytes:
        text = statement.render(self._start, self._booted, end, digests).encode()
        (self._draft / STATEMENT).write_bytes(text)
        return text
