"""Connects a guest to its model. It chooses the source of answers, and runs the bridges."""

import logging
from collections.abc import Callable
from contextlib import ExitStack

from velahome.bridge import Bridge, Exchange, Limits, ModelOptions, Source
from velahome.errors import InputError
from velahome.programs.session import ProgramSession, check_settings
from velahome.scenario.loader import Scenario
from velahome.scenario.runner import StepResult
from velahome.session import Session
from velahome.targets import Target

# A line of evidence holds 4 MiB, and in a cassette a character can take several bytes more.
_LIMITS = Limits(recorded_bytes=512 << 10)

_log = logging.getLogger(__name__)


class Models(ExitStack):
    """The model options of one command. Closing it stops every bridge that it started."""

    def __init__(self, options: ModelOptions, target: Target) -> None:
        super().__init__()
        self.observer: Callable[[Exchange], None] | None = None
        self._options = options
        self._target = target
        self._bridges: dict[ModelOptions, Bridge] = {}

    def for_scenario(self, scenario: Scenario) -> Bridge | None:
        """The options come first, then the scenario's own cassette, then the default provider."""
        has_one = bool(scenario.cassette) or self._options.given
        if not (scenario.needs_model or (has_one and scenario.may_use_model)):
            return None
        if scenario.cassette and not self._options.given:
            return self._bridge(ModelOptions(replay=scenario.cassette))
        return self._bridge(self._options)

    def if_available(self) -> Bridge | None:
        """None if no model was asked for and no key is set: `ask` then falls back, and says so."""
        try:
            return self._bridge(self._options)
        except InputError:
            if self._options.given:
                raise
            return None

    def _bridge(self, options: ModelOptions) -> Bridge:
        if options not in self._bridges:
            host, port = self._target.options.bridge_bind
            bridge = Bridge(
                options,
                host=host,
                port=port,
                reply_limit=self._target.reply_limit,
                observer=self._seen,
                limits=_LIMITS,
            )
            self._bridges[options] = self.enter_context(bridge)
        return self._bridges[options]

    def _seen(self, exchange: Exchange) -> None:
        if exchange.status != 200 and self._target.reply_limit:  # openvela's agent only says sorry
            _log.warning("the model failed (%d): %s", exchange.status, exchange.error)
        if self.observer:
            self.observer(exchange)


def play_program(scenario: Scenario, models: Models, target: Target) -> list[StepResult]:
    """Plays a scenario that names a `program`, in a fresh boot, and records nothing."""
    assert scenario.program
    check_settings(target, scenario.skills)
    bridge = models.for_scenario(scenario)
    with ProgramSession(target, scenario.program) as session:
        models.observer = session.observe
        session.connect(bridge)
        return list(session.play(scenario))


def connect(session: Session, bridge: Bridge | None) -> None:
    if bridge:
        session.use_model(bridge.port, bridge.source.model, bridge.token)


def describe(source: Source | None) -> str:
    return f"model: {source or 'none'}"
