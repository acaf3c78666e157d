"""The `velahome` fixture, `*.velahome.yaml` scenarios as tests, and evaluations as tests.

pytest loads this for every run on the machine, so the rest of velahome is imported only on use.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from velahome.errors import VelahomeError
from velahome.values import listed

if TYPE_CHECKING:
    from velahome.evaluation.selection import Selection
    from velahome.session import Session
    from velahome.targets import Target

_MODEL_OPTIONS = ("provider", "upstream", "model")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("velahome")
    group.addoption("--velahome-target", default="auto", help="Where the firmware runs.")
    group.addoption("--velahome-image", help="Run this firmware instead of the built-in one.")
    for name in ("workspace", "serial", "home", *_MODEL_OPTIONS, "replay"):
        group.addoption(f"--velahome-{name}", help=f"Like `velahome run --{name}`.")
    group.addoption(
        "--velahome-skill", action="append", default=[], help="Like `velahome run --skill`."
    )
    group.addoption(
        "--velahome-eval",
        action="append",
        default=[],
        metavar="FILE",
        help="Add the runs of `velahome eval FILE` as tests. Use `bundled` for the bundled tasks.",
    )
    group.addoption("--velahome-models", help="Like `velahome eval --models`.")
    group.addoption("--velahome-repeats", type=int, help="Like `velahome eval --repeats`.")
    group.addoption("--velahome-out", default="velahome-eval", help="Like `velahome eval --out`.")


def pytest_configure(config: pytest.Config) -> None:
    if not config.getoption("velahome_eval"):
        return
    from velahome.evaluation.pytest_runs import EvaluationPlugin

    repeats = config.getoption("velahome_repeats")
    if repeats is not None and repeats < 1:
        raise pytest.UsageError("--velahome-repeats must be 1 or more")
    out = config.invocation_params.dir / config.getoption("velahome_out")
    try:
        plugin = EvaluationPlugin(_selection(config), _target(config), out, repeats)
        plugin.start(config)
    except VelahomeError as error:
        raise pytest.UsageError(str(error)) from None
    config.pluginmanager.register(plugin, "velahome-eval")


def _selection(config: pytest.Config) -> "Selection":
    from velahome.evaluation import BUNDLED
    from velahome.evaluation.selection import Selection

    folder, files = config.invocation_params.dir, config.getoption("velahome_eval")
    return Selection(
        [BUNDLED if name == "bundled" else folder / name for name in files],
        providers=listed(config.getoption("velahome_provider")),
        upstreams=listed(config.getoption("velahome_upstream")),
        models=listed(config.getoption("velahome_model")),
        models_file=_path(config, "models"),
        replays=listed(_path(config, "replay")),
        skills=[folder / name for name in config.getoption("velahome_skill")],
    )


def _target(config: pytest.Config) -> "Target":
    from velahome.targets import TargetOptions, choose

    options = TargetOptions(
        config.getoption("velahome_target"),
        image=_path(config, "image"),
        workspace=_path(config, "workspace"),
        serial=config.getoption("velahome_serial"),
        home=_path(config, "home"),
    )
    return choose(options)


def _path(config: pytest.Config, option: str) -> Path | None:
    value = config.getoption(f"velahome_{option}")
    return config.invocation_params.dir / value if value else None


@pytest.fixture(scope="session")
def _velahome_guest(pytestconfig: pytest.Config) -> Iterator["Session"]:
    """One guest for each pytest process, and so for each xdist worker."""
    from velahome.session import Session
    from velahome.skills import load_all

    folder = pytestconfig.invocation_params.dir
    try:
        skills = load_all(folder / path for path in pytestconfig.getoption("velahome_skill"))
        session = Session(_target(pytestconfig), scratch=True, skills=skills)
    except VelahomeError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
    yield session
    session.close()


@pytest.fixture
def velahome(_velahome_guest: "Session") -> Iterator["Session"]:
    """A running `Session`. Its guest is booted again for each test."""
    usual_skills = _velahome_guest.skills
    try:
        _velahome_guest.reset()
    except VelahomeError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
    yield _velahome_guest
    _velahome_guest.skills = usual_skills  # for the next boot


@pytest.fixture
def velahome_scenario(
    _velahome_guest: "Session", pytestconfig: pytest.Config, request: pytest.FixtureRequest
) -> Callable[[Path | str], None]:
    """A function that runs a scenario file. It fails the test, and lists each step that failed."""
    from velahome.bridge import ModelOptions
    from velahome.models import Models, connect, play_program
    from velahome.scenario import loader, runner

    options = ModelOptions(
        **{name: pytestconfig.getoption(f"velahome_{name}") for name in _MODEL_OPTIONS},
        replay=_path(pytestconfig, "replay"),
    )
    target, given_skills = _velahome_guest.target, _velahome_guest.skills

    def play(scenario: loader.Scenario, models: Models) -> list[runner.StepResult]:
        if scenario.program:
            _velahome_guest.close()  # it may hold the serial port or the emulator
            return play_program(scenario, models, target)
        velahome: Session = request.getfixturevalue("velahome")
        usual = velahome.home
        try:
            if scenario.home and not target.options.home:
                velahome.home = scenario.home
                velahome.reset()
            if scenario.skills:
                velahome.use_skills(scenario.skills)
            connect(velahome, models.for_scenario(scenario))
            return list(runner.play(scenario, velahome))
        finally:
            velahome.home = usual

    def run(path: Path | str) -> None:
        try:
            scenario = loader.load(Path(path), target.options.home, given_skills)
            with Models(options, target) as models:
                results = play(scenario, models)
            problems = [runner.explain(scenario, result) for result in results if result.failures]
        except VelahomeError as error:
            problems = [str(error)]
        if problems:
            pytest.fail("\n\n".join(problems), pytrace=False)

    return run


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Function]:
        def scenario(velahome_scenario: Callable[[Path], None]) -> None:
            velahome_scenario(self.path)

        yield pytest.Function.from_parent(self, name="scenario", callobj=scenario)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> ScenarioFile | None:
    if file_path.name.lower().endswith((".velahome.yaml", ".velahome.yml")):
        return ScenarioFile.from_parent(parent, path=file_path)
    return None
