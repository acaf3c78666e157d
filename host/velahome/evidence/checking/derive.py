"""Derives a run's claims again from its console lines, and checks the other events against them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from velahome import openvela
from velahome.console import upstream
from velahome.console.guest import read_record
from velahome.console.reply import Reply
from velahome.errors import EnvironmentFailure, LineRefused
from velahome.evidence.checking import claims, dialogue, failures, labels
from velahome.evidence.checking.causes import Causes, with_idle_notices
from velahome.evidence.checking.transcript import MAX_AUDIT_ENTRIES, MAX_CALLS, Segment, Transcript
from velahome.evidence.format import events, layout
from velahome.evidence.format.files import BadEvidence
from velahome.evidence.results import CheckedBundle, CheckedStep, Facts, Finding
from velahome.records import Description, Layout
from velahome.scenario import runner
from velahome.scenario.loader import Scenario
from velahome.scenario.runner import StepResult
from velahome.skills import sending
from velahome.values import Json

KEPT_FAILURES = 50  # failed steps that are kept wherever they are in the run


class Derivation:
    """Fills in the facts and the steps of `bundle`, while findings() is being read."""

    target: Json | None = None  # as the boot event gives it
    end: Json  # the last event
    _causes: Causes

    def __init__(self, bundle: CheckedBundle, scenario: Scenario, start: Json, keep: int) -> None:
        self._bundle, self._scenario, self._start, self._keep = bundle, scenario, start, keep
        self._log, self._events = bundle.path / scenario.log, bundle.path / layout.EVENTS
        self._source = events.source_of(start)
        self._real = tuple(scenario.home.real_devices if scenario.home else ())
        self._own_model = False  # whether the scenario has set one up, past the bridge

    def findings(self, stream: Iterator[Json], stopped_after: int | None) -> Iterator[Finding]:
        """A run that stopped early is followed for as many steps as had ended."""
        guest = Transcript(stream, self._events)
        try:
            first = guest.peek()
            if stopped_after == 0 and not first.of("boot"):
                yield from self._close(first, guest.line_number)
                return
            facts, boot, boot_lines = self._boot(guest, first)
            for result in islice(runner.play(self._scenario, guest), stopped_after):
                if not self._bundle.step_count:
                    self._read_home(guest.set_up)
                    yield from self._at(
                        boot, labels.of_target(facts, boot["target"], boot_lines, guest.set_up)
                    )
                    yield from self._at(self._start, labels.of_model(self._source, guest.set_up))
                    yield from self._at(boot, labels.of_home(self._scenario.home, guest.set_up))
                    self._bundle.skills = sending.sent_in(guest.set_up)
                    yield from self._at(boot, labels.of_skills(self._scenario, guest.set_up))
                segment, audited = guest.take(), result.seen.audit.last_seq
                yield from self._recorded(result, segment)
                yield from self._step(result, segment, facts, guest.last_seq - audited)
            yield from self._close(guest.take(), guest.line_number)
        except (EnvironmentFailure, LineRefused) as error:
            raise BadEvidence(self._log, guest.line_number, error.cause) from None
        except RecursionError:
            raise BadEvidence(self._log, guest.line_number, "JSON is nested too deeply") from None

    def _boot(self, guest: Transcript, first: Segment) -> tuple[Facts, Json, list[str]]:
        if len(boots := first.of("boot")) != 1:
            raise BadEvidence(self._events, first.events[0]["n"], "the run does not have one boot")
        greeting = guest.start()
        ports = [item["port"] for item in greeting.json if item.get("firmware") and "port" in item]
        if not greeting.command.startswith("home_version") or len(ports) != 1:
            raise BadEvidence(self._log, greeting.line, "the firmware's greeting is missing")
        first.events.remove(boots[0])
        self._causes = Causes(
            any(item.get("storage") == "on" for item in greeting.json), self._real
        )
        return self._take_facts(boots[0], str(ports[0])), boots[0], first.lines[: greeting.line]

    def _take_facts(self, boot: Json, port: str) -> Facts:
        self.target = target = boot["target"]
        in_emulator = target["name"] == "goldfish" and not target["stand_in"]
        self._bundle.facts = facts = Facts(
            target["name"],
            openvela.describe_emulator(target["commits"]) if in_emulator else target["description"],
            target["stand_in"],
            port,
            target["firmware_sha256"],
            target["commits"],
            self._source,
            self._start["started"],
            self._start["release"],
            self._real,
            audited=self._scenario.program is None,
        )
        return facts

    def _read_home(self, set_up: list[Reply]) -> None:
        latest = {reply.command: reply for reply in set_up if not reply.refusal}
        if "home_describe" in latest:
            description = read_record(latest["home_describe"], Description.from_json)
            self._bundle.description = description
            if "home_layout" in latest:
                reply = latest["home_layout"]
                self._bundle.layout = read_record(reply, Layout.from_json, description)
                self._note_saved_home(self._bundle.layout)

    def _note_saved_home(self, home: Layout) -> None:
        """A guest that runs in the home that it has saved says itself which devices are real."""
        if self._causes.saved and not self._scenario.home and self._bundle.facts:
            real = tuple(device.path for device in home.devices if device.is_real)
            self._real = self._causes.real = real
            self._bundle.facts = replace(self._bundle.facts, real_devices=real)

    def _recorded(self, result: StepResult, segment: Segment) -> Iterator[Finding]:
        """Whether the events say of this step what the console does."""
        self._bundle.step_count += 1
        self._bundle.failed_count += bool(result.failures)
        self._bundle.refusal_count += result.passed_with_refusal
        number, stored = self._bundle.step_count, segment.events[-1]
        shown = result.seen.reply.line < segment.first_line + len(segment.lines)
        step = (stored["type"], stored.get("step"), stored.get("send"))
        if step != ("step", number, result.step.send) or not shown or segment.of("boot"):
            raise BadEvidence(self._events, stored["n"], f"the console shows step {number} here")
        if (stored["failure"] is None) == bool(result.failures):
            verdict = "fails" if result.failures else "passes"
            yield from self._at(stored, [f"by the console, step {number} {verdict}"])
        audit = segment.of("audit")
        recorded, entries = [event["entry"] for event in audit], result.seen.audit.entries
        if recorded != entries and recorded != [*map(events.storable, entries)]:
            cause = f"the audit of step {number} is not the one that the console shows"
            yield from self._at([*audit, stored][0], [cause])

    def _step(
        self, result: StepResult, segment: Segment, facts: Facts, unaudited: int
    ) -> Iterator[Finding]:
        seen, exchanges = claims.simulated_part(result.seen, self._real), []
        if result.step.wait:
            seen = with_idle_notices(seen, segment.lines)
        for event in segment.of("exchange"):
            exchanges.append(events.exchange_of(event))
            yield from self._at(event, labels.of_exchange(self._source, exchanges[-1]))
        calls = max(len(seen.reply.results), dialogue.size(exchanges))
        if calls > MAX_CALLS or len(seen.audit.entries) > MAX_AUDIT_ENTRIES:
            raise BadEvidence(self._log, seen.reply.line, "this is more than one step may hold")
        number = self._bundle.step_count
        self._keep_step(CheckedStep(result, exchanges, segment.events[-1]["seconds"], number))
        yield from failures.of_step(self._scenario, number, result, self._log)
        errors = [*claims.check(seen, unaudited <= 0, self._real, self._bundle.layout)]
        errors += self._causes.check(seen, exchanges, segment.lines)
        errors += ["the audit's sequence number went back"] * (unaudited < 0)
        warnings = ["a call came just after this step's audit was read"] * (unaudited > 0)
        self._own_model |= result.step.send.lower().startswith("set_llm ")
        if self._source or not self._own_model:
            errors += dialogue.check(seen, exchanges, facts.port == upstream.PORT)
        elif dialogue.model_entries(seen):
            warnings.append("the scenario set up its own model, whose answers are not recorded")
        yield from (Finding(self._log, seen.reply.line, message) for message in errors)
        yield from (Finding(self._log, seen.reply.line, text, "warning") for text in warnings)

    def _keep_step(self, step: CheckedStep) -> None:
        is_shown_failure = step.result.failures and self._bundle.failed_count <= KEPT_FAILURES
        if step.number <= self._keep or (self._keep and is_shown_failure):
            self._bundle.steps.append(step)

    def _close(self, last: Segment, line: int) -> Iterator[Finding]:
        self.end = end = last.events[-1]
        bundle, stopped = self._bundle, end.get("stopped")
        if end["type"] != "end" or (len(last.events) > 1 and not stopped):
            raise BadEvidence(
                self._events, last.events[0]["n"], "this follows the scenario's last step"
            )
        totals = [not stopped, bundle.step_count, bundle.failed_count]
        stated = [end["complete"], end["steps"], end["failed"]]
        if stopped:
            booted = bundle.facts is not None
            bundle.stop = failures.early_stop_of(self._scenario, bundle.step_count, booted, stopped)
            last_line = max(last.first_line + len(last.lines) - 1, 1)
            yield failures.of_early_stop(self._scenario, bundle.stop, self._log, last_line)
            totals.append(bundle.stop.skipped)
            stated.append(stopped["skipped"])
        elif late := next((number for number in last.results() if number >= line), None):
            yield Finding(self._log, late, "this follows the scenario's last step")
        if stated != totals:
            yield from self._at(end, ["the run's totals are not those of its steps"])

    def _at(self, event: Json, messages: Iterable[str]) -> Iterator[Finding]:
        return (Finding(self._events, event["n"], message) for message in messages)
