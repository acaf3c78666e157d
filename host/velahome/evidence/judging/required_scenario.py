"""`--scenario`: a bundle must have run the judge's own file, and the files that it names."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from velahome.bridge import cassette, messages
from velahome.bridge.replay import Replay
from velahome.bridge.wire import ApiError
from velahome.console import upstream
from velahome.errors import InputError
from velahome.evidence.format import layout
from velahome.evidence.format.redacted import redacted_yaml
from velahome.evidence.results import CheckedBundle, Finding, Verification
from velahome.redaction import redact, scrub
from velahome.scenario import loader
from velahome.skills.files import joined


class RequiredScenario:
    """With `live`, a live model may answer in place of the cassette that the file names."""

    def __init__(self, path: Path, live: bool = False) -> None:
        self._scenario = loader.load(path)
        named = self._scenario.cassette
        self._cassette = cassette.load(named) if named else None
        self._live = live

    def check(self, found: Verification) -> Iterator[Finding]:
        lead = f"the scenario {self._scenario.path} is required"
        near_misses = []
        for bundle in found.bundles:
            if not bundle.scenario:
                continue
            if line := _first_difference(self._scenario.text, bundle.scenario.text):
                if bundle.scenario.name == self._scenario.name:
                    message = f"{lead}, but this is another file of that name; it differs here"
                    near_misses.append(Finding(bundle.scenario.path, line, message))
            elif problem := self._problem(bundle):
                near_misses.append(
                    Finding(problem.file, problem.line, f"{lead}, {problem.message}")
                )
            else:
                return
        yield from near_misses or [Finding(found.folder, 1, f"{lead}, but no bundle ran it")]

    def _problem(self, bundle: CheckedBundle) -> Finding | None:
        """Of a bundle that holds the right scenario."""
        if not bundle.intact:
            return Finding(bundle.path / layout.STATEMENT, 1, "but its bundle is damaged")
        if not bundle.passed:
            return Finding(bundle.path / layout.STATEMENT, 1, "but its run did not pass")
        return self._other_home(bundle) or self._other_skills(bundle) or self._other_model(bundle)

    def _other_home(self, bundle: CheckedBundle) -> Finding | None:
        assert bundle.scenario
        expected, used = (
            s.home.document.text if s.home else "" for s in (self._scenario, bundle.scenario)
        )
        if line := _first_difference(expected, used):
            name = self._scenario.home_file or "the built-in one"
            return Finding(
                bundle.path / layout.HOME, line, f"but it ran in another home than {name}"
            )
        return None

    def _other_skills(self, bundle: CheckedBundle) -> Finding | None:
        """A scenario that names none may be run with any. openvela's agent is not sent them."""
        if not self._scenario.skills or (bundle.facts and bundle.facts.port == upstream.PORT):
            return None
        expected = joined(self._scenario.skills)
        if "".join(skill.text for skill in bundle.skills) in (expected, redact(expected)):
            return None
        return Finding(bundle.path / self._scenario.log, 1, "but it ran with other skills")

    def _other_model(self, bundle: CheckedBundle) -> Finding | None:
        source = bundle.facts.source if bundle.facts else None
        if not self._cassette or not (source or self._scenario.may_use_model):
            return None
        if source and source.kind == "live" and self._live:
            return None
        path = bundle.path / layout.CASSETTE
        if source == self._cassette.source and _is_replay(path, self._cassette):
            return None
        place = path if source else bundle.path / layout.STATEMENT
        return Finding(place, 1, f"but the model's answers are not from {self._scenario.cassette}")


def _first_difference(expected: str, used: str) -> int:
    """The first line that differs, or 0.

    Reading has dropped any BOM, and made CRLF into LF. Line ends at the end of a file do not
    count either, because editors add and remove them.
    """
    used = used.rstrip("\n")
    if used == redacted_yaml(expected).rstrip("\n"):
        return 0
    pairs = zip_longest(expected.rstrip("\n").split("\n"), used.split("\n"))
    return next((number for number, (a, b) in enumerate(pairs, 1) if a != b), 0)


def _is_replay(recorded: Path, original: cassette.Cassette) -> bool:
    """Whether the original gives each recorded request the recorded answer."""
    replay = Replay(original)
    try:
        return all(
            _answer(replay.play(entry.user, entry.rounds)) == _answer(entry)
            for entry in cassette.load(recorded).exchanges
        )
    except (ApiError, InputError):
        return False


def _answer(entry: cassette.RecordedExchange) -> object:
    calls = [
        [call["name"], messages.parsed(call.get("arguments") or {})]
        for call in entry.reply.get("calls", ())
    ]
    return scrub([entry.status, entry.reply.get("content") or "", calls])
