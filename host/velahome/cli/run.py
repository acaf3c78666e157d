"""`demo` and `run`."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from velahome import homes
from velahome.bridge import Bridge, Exchange, ModelOptions
from velahome.cli.display import Display
from velahome.cli.findings import show_findings
from velahome.cli.model import model_options, skill_option
from velahome.cli.options import Command, language_option, out_option, target_options
from velahome.cli.signing import Signer, sign_option, warn_before_run
from velahome.errors import InputError
from velahome.evidence.results import Verification
from velahome.evidence.showing.current import withdraw_report, write_report
from velahome.evidence.writing import folder
from velahome.evidence.writing.bundle import BundleRecorder
from velahome.models import Models, connect, describe
from velahome.programs import NO_AUDIT
from velahome.programs.session import ProgramSession, check_settings
from velahome.resources import DEMO, DEMO_SCENARIOS
from velahome.scenario import loader, runner
from velahome.session import Session
from velahome.skills import Skill
from velahome.targets import Target


def _evidence_options(command: Command) -> Command:
    sign = sign_option("Sign each bundle, and the whole folder, with this Ed25519 private key.")
    return out_option(language_option(sign(command)))


@dataclass
class _Run:
    target: Target
    out: Path
    language: str
    sign: Signer | None
    skills: tuple[Skill, ...] = ()

    def __post_init__(self) -> None:
        self._display = Display()
        self._verdicts: list[bool] = []
        self._first_failure = ""
        self._begun: list[loader.Scenario] = []

    def play(self, paths: list[Path], options: ModelOptions) -> int:
        scenarios = [loader.load(path, self.target.options.home, self.skills) for path in paths]
        if any(len({getattr(s, key) for s in scenarios}) < len(paths) for key in ("name", "log")):
            raise InputError("two scenarios have the same name or log", "Rename one of them.")
        for scenario in scenarios:
            if scenario.program:
                check_settings(self.target, scenario.skills)
        folder.check_replaceable(self.out, (scenario.log for scenario in scenarios))
        warn_before_run(self.out, self.sign)
        with Models(options, self.target) as models:
            bridges = [models.for_scenario(scenario) for scenario in scenarios]
            try:
                for scenario, bridge in zip(scenarios, bridges, strict=True):
                    self._record(scenario, models, bridge)
            except BaseException:
                if self._begun:
                    with suppress(OSError, InputError):  # they would hide the first cause
                        self._report_stop(scenarios, bridges)
                raise
        return self._conclude(self._publish())

    def _record(self, scenario: loader.Scenario, models: Models, bridge: Bridge | None) -> None:
        source = bridge.source if bridge else None
        real = "; with real devices" if scenario.home and scenario.home.has_real_devices else ""
        self._display.scenario(scenario, f"target: {self.target.name}; {describe(source)}{real}")
        recorder = BundleRecorder(self.out, self.target, scenario, source, sign=self.sign)
        start = self._start_program if scenario.program else self._start_firmware
        with recorder, ExitStack() as running:
            self._begin(scenario)
            for result in running.enter_context(start(scenario, recorder, models, bridge)):
                recorder.step(result)
                self._display.step(scenario, result)
                self._verdicts.append(not result.failures)
                if result.failures and not self._first_failure:
                    self._first_failure = f"{scenario.path}:{result.step.line}: {result.step.send}"

    @contextmanager
    def _start_firmware(
        self,
        scenario: loader.Scenario,
        recorder: BundleRecorder,
        models: Models,
        bridge: Bridge | None,
    ) -> Iterator[Iterator[runner.StepResult]]:
        models.observer = recorder.exchange
        with Session(self.target, recorder.tap, home=scenario.home, scratch=True) as session:
            session.use_skills(scenario.skills)
            recorder.attach(session)
            connect(session, bridge)
            yield runner.play(scenario, session)

    @contextmanager
    def _start_program(
        self,
        scenario: loader.Scenario,
        recorder: BundleRecorder,
        models: Models,
        bridge: Bridge | None,
    ) -> Iterator[Iterator[runner.StepResult]]:
        assert scenario.program
        session = ProgramSession(self.target, scenario.program, recorder.tap)

        def observe(exchange: Exchange) -> None:
            recorder.exchange(exchange)
            session.observe(exchange)

        models.observer = observe
        with session:
            session.connect(bridge)
            recorder.boot()
            yield session.play(scenario)

    def _begin(self, scenario: loader.Scenario) -> None:
        self._begun.append(scenario)
        with folder.locked(self.out):
            withdraw_report(self.out)

    def _report_stop(self, scenarios: list[loader.Scenario], bridges: list[Bridge | None]) -> None:
        """Each scenario that was not reached gets a bundle which says so."""
        last = self._begun[-1]
        for scenario, bridge in list(zip(scenarios, bridges, strict=True))[len(self._begun) :]:
            source = bridge.source if bridge else None
            recorder = BundleRecorder(self.out, self.target, scenario, source, sign=self.sign)
            with suppress(InputError), recorder:  # its folder may be what stopped the run
                recorder.skip(stopped_in=last)
                self._begun.append(scenario)
        self._display.line()
        show_findings(self._display, self._own_part(self._publish()))
        self._display.verdict(False, f"the run stopped early; report: {self.out / folder.REPORT}")

    def _publish(self) -> Verification:
        with folder.locked(self.out):
            for scenario in self._begun:
                with suppress(FileNotFoundError):  # its bundle could not be written
                    log = self.out / scenario.name / scenario.log
                    folder.put_copy(self.out / scenario.log, log)
            return write_report(self.out, self.language, self.sign)

    def _own_part(self, found: Verification) -> Verification:
        """The report is on the whole folder; this run answers only for its own bundles."""
        names = {scenario.name for scenario in self._begun}
        return Verification(self.out, [each for each in found.bundles if each.path.name in names])

    def _conclude(self, found: Verification) -> int:
        display, verdicts, own = self._display, self._verdicts, self._own_part(found)
        where = self.target.name + (" (a stand-in)" if self.target.stand_in else "")
        display.line()
        if self._first_failure:
            display.line(("first failed check: ", "bold"), self._first_failure)
        count = f"{sum(verdicts)} of {len(verdicts)} steps"
        summary = f"{count} on {where}" if all(verdicts) else f"on {where}: {count} passed"
        display.verdict(all(verdicts), summary)
        if all(verdicts):
            show_findings(display, own)
            display.verdict(own.passed, f"verification of the evidence in {self.out}")
        if all(verdicts) and own.passed and not found.passed:
            other = f"other evidence in {self.out} fails, so the report on the folder says Failed"
            display.line((other, "yellow"))
        if any(scenario.program for scenario in self._begun):
            display.line((NO_AUDIT, "yellow"))
        display.line((f"report: {self.out / folder.REPORT}", "dim"))
        return 0 if all(verdicts) and own.passed else 1


@click.command("demo")
@target_options
@_evidence_options
def demo_command(**settings: Any) -> int:
    """Run the built-in scenarios and verify their evidence.

    This needs no API key and no network.
    """
    paths = [DEMO / "scenarios" / f"{name}.yaml" for name in DEMO_SCENARIOS]
    run = _Run(**settings)
    if home := run.target.options.home:
        homes.load(home).refuse_real_devices("`velahome demo`")
    return run.play(paths, ModelOptions())


@click.command("run")
@target_options
@model_options
@skill_option
@_evidence_options
@click.argument("scenarios", nargs=-1, required=True, type=click.Path(path_type=Path))
def run_command(model: ModelOptions, scenarios: tuple[Path, ...], **settings: Any) -> int:
    """Run your own scenarios and write their evidence.

    Each scenario is a YAML file, and runs in a newly booted guest. See docs/scenarios.md.
    """
    return _Run(**settings).play(list(scenarios), model)
