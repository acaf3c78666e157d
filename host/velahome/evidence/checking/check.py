"""Checks one bundle. It trusts no stored verdict, runs nothing, and opens nothing outside it."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from velahome import homes
from velahome.errors import InputError
from velahome.evidence.checking.derive import Derivation
from velahome.evidence.checking.unaudited import UnauditedDerivation
from velahome.evidence.format import events, files, layout, statement, views
from velahome.evidence.format.files import BadEvidence
from velahome.evidence.results import CheckedBundle, Finding
from velahome.scenario import loader
from velahome.values import Json

MAX_FINDINGS = 50  # of each level and kind


def check_bundle(path: Path, keep_steps: int = 0) -> CheckedBundle:
    """Whatever is wrong with the folder is a finding.

    The first `keep_steps` steps are kept and, unless that is none, the first failed ones too.
    """
    bundle = CheckedBundle(path, is_earlier=layout.is_earlier(path))
    counts: Counter[tuple[str, str]] = Counter()
    first_unlisted: dict[tuple[str, str], Finding] = {}
    try:
        for finding in _findings(bundle, keep_steps):
            group: tuple[str, str] = (finding.level, finding.kind)
            counts[group] += 1
            if counts[group] <= MAX_FINDINGS:
                bundle.findings.append(finding)
            else:
                first_unlisted.setdefault(group, finding)
    except BadEvidence as refusal:
        bundle.findings.append(refusal.finding)
    for group, finding in first_unlisted.items():
        message = f"more findings of this kind are not listed: {counts[group] - MAX_FINDINGS}"
        bundle.findings.append(replace(finding, message=message))
    return bundle


def _findings(bundle: CheckedBundle, keep_steps: int) -> Iterator[Finding]:
    folder = bundle.path
    present = {file.name for file in files.entries(folder) if not layout.is_desktop_file(file)}
    stored = statement.load(folder / layout.STATEMENT)
    stream = events.read(folder / layout.EVENTS)
    start = next(stream)
    bundle.version = start["version"]
    named = start["scenario"]
    names = layout.bound_names(named["log"], bool(start["model"]), "home_sha256" in named)
    for name in sorted(present - {*names, layout.STATEMENT, layout.ENVELOPE}):
        yield Finding(folder / name, 1, "is no part of the bundle")
    for name in sorted(set(names) - present):
        raise BadEvidence(folder / name, 1, "is missing")
    bundle.scenario = scenario = _scenario(folder, start)

    comparison = _Comparison(folder, start, names)
    kind = UnauditedDerivation if scenario.program else Derivation
    derivation = kind(bundle, scenario, start, keep_steps)
    try:
        yield from derivation.findings(
            map(comparison.follow, stream), statement.stopped_after(stored)
        )
        for _ in stream:  # reading on refuses whatever follows the end
            pass
        comparison.finish(derivation.end)
    finally:
        bundle.findings += comparison.findings.values()

    stated = {subject["name"]: subject["digest"]["sha256"] for subject in stored["subject"]}
    digests = {name: stated.get(name, "missing") for name in names}
    for name in names:
        if name not in comparison.findings and files.digest(folder / name) != digests[name]:
            yield Finding(folder / name, 1, "does not have the digest that the statement gives")
    rendered = statement.render(start, derivation.target, derivation.end, digests)
    pairs = zip_longest(files.lines(folder / layout.STATEMENT), rendered.splitlines(True))
    for number, (found, expected) in enumerate(pairs, 1):
        if found != expected:
            raise BadEvidence(folder / layout.STATEMENT, number, _difference(found, expected))


def _scenario(folder: Path, start: Json) -> loader.Scenario:
    """With the names that it had in the run, and with the bundle's own cassette and home."""
    path, named = folder / layout.SCENARIO, start["scenario"]
    with _reading(path):
        scenario = loader.parse(path, named["name"])
    if files.digest(path) != named["sha256"] or scenario.log != named["log"]:
        raise BadEvidence(path, 1, "is not the scenario that the events were recorded for")
    if bool(scenario.program) != ("audited" in named):
        raise BadEvidence(path, 1, "differs from the events on whether the run has an audit")
    if scenario.home_file and "home_sha256" not in named:
        raise BadEvidence(path, 1, "names a home, and the bundle holds none")
    return replace(
        scenario,
        cassette=folder / layout.CASSETTE if start["model"] else None,
        home=_home(folder / layout.HOME, named["home_sha256"]) if "home_sha256" in named else None,
    )


def _home(path: Path, digest: str) -> homes.Home:
    if files.digest(path) != digest:
        raise BadEvidence(path, 1, "is not the home that the events were recorded in")
    with _reading(path):
        home = homes.load(path)
        homes.lines(home)  # refuses one that could not have been sent
    return home


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Turns an error in that file into a finding."""
    try:
        yield
    except InputError as error:
        place = re.match(r"(?::(\d+))?:? ", cause := error.cause.removeprefix(str(path)))
        line, message = (int(place[1] or 1), cause[place.end() :]) if place else (1, cause)
        raise BadEvidence(path, line, message) from None


class _Comparison:
    """Reads the files that follow from the events, in step with them. One finding for each."""

    def __init__(self, folder: Path, start: Json, names: list[str]) -> None:
        self.findings: dict[str, Finding] = {}
        self._folder, self._start = folder, start
        views_only = set(names) - {layout.EVENTS, layout.SCENARIO, layout.HOME}
        self._lines = {name: files.lines(folder / name) for name in sorted(views_only)}
        self._numbers = dict.fromkeys(views_only, 0) | {layout.JUNIT: 1}
        self._junit_head = next(self._lines[layout.JUNIT], None)
        self.follow(start)

    def follow(self, event: Json) -> Json:
        for name, text in views.render(event, self._start):
            if event["type"] == "console":  # the most frequent by far, and always one line
                self._expect(name, text)
                continue
            for line in text[:-1].split("\n"):
                self._expect(name, line + "\n")
        return event

    def finish(self, end: Json) -> None:
        for name in self._lines:
            self._expect(name, None)
        self._compare(layout.JUNIT, 1, self._junit_head, views.junit_head(self._start, end))

    def _expect(self, name: str, expected: str | None) -> None:
        self._numbers[name] += 1
        if (found := next(self._lines[name], None)) != expected:
            self._compare(name, self._numbers[name], found, expected)

    def _compare(self, name: str, number: int, found: str | None, expected: str | None) -> None:
        if found != expected and name not in self.findings:
            self.findings[name] = Finding(self._folder / name, number, _difference(found, expected))


def _difference(found: str | None, expected: str | None) -> str:
    if found is None:
        return "ends here, and the events go on"
    if expected is None:
        return "goes on here, and the events do not"
    at = next((at for at, (a, b) in enumerate(zip(found, expected, strict=False)) if a != b), 0)
    excerpts = (line[max(at - 30, 0) : at + 30].strip() for line in (found, expected))
    return "has {!r} where the events give {!r}".format(*excerpts)
