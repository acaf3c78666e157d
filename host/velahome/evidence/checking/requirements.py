"""`--require`: the target or model that must have run. Only a bundle that verifies counts."""

from collections.abc import Iterator

from velahome import openvela, targets
from velahome.bridge.providers import profiles
from velahome.evidence.format.layout import STATEMENT
from velahome.evidence.results import Facts, Finding, Verification

LIVE = "live"
AUDIT = "audit"
# What a contest asks for. The folder's summary says which of them it does not hold.
USUAL = {"goldfish": "a run of openvela on goldfish", "deepseek": "a run with DeepSeek, live"}

_TARGETS = tuple(name for name in targets.NAMES if name != "auto")


def names() -> list[str]:
    return [*_TARGETS, AUDIT, LIVE, *profiles()]


def is_of_model(requirement: str) -> bool:
    return requirement not in (*_TARGETS, AUDIT)


def _meets(facts: Facts, requirement: str) -> bool:
    if requirement == AUDIT:
        return facts.audited
    if requirement in _TARGETS:
        is_known = requirement != "goldfish" or openvela.is_pinned(facts.commits)
        return facts.target == requirement and not facts.stand_in and is_known
    source = facts.source
    return source is not None and source.kind == LIVE and requirement in (LIVE, source.origin)


def was_tried(verification: Verification, requirement: str) -> bool:
    """By at least one bundle, whether it passed or not."""
    return any(b.facts and _meets(b.facts, requirement) for b in verification.bundles)


def _instead(facts: Facts, requirement: str) -> str:
    if requirement == AUDIT:
        return "this run has none"
    if requirement in _TARGETS:
        return f"it ran on {facts.description}"
    return f"its model is {facts.source}"


def is_met(verification: Verification, requirement: str) -> bool:
    """By at least one bundle."""
    return any(b.passed and b.facts and _meets(b.facts, requirement) for b in verification.bundles)


def check(verification: Verification, requirement: str) -> Iterator[Finding]:
    """A target or an audit is required of every bundle; a model, of every bundle that used one."""
    unmet = [
        (bundle.path, facts)
        for bundle in verification.bundles
        if (facts := bundle.facts)
        and (facts.source or not is_of_model(requirement))
        and not _meets(facts, requirement)
    ]
    for path, facts in unmet:
        yield Finding(
            path / STATEMENT, 1, f"{requirement} is required, but {_instead(facts, requirement)}"
        )
    if not unmet and not is_met(verification, requirement):
        lacking = "that passed used a model" if is_of_model(requirement) else "shows it"
        yield Finding(verification.folder, 1, f"{requirement} is required, but no bundle {lacking}")
