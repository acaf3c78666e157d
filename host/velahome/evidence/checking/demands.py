"""`--require`: what the evidence must be of. Only a bundle that verifies can meet a demand."""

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


def is_of_model(demand: str) -> bool:
    return demand not in (*_TARGETS, AUDIT)


def _meets(facts: Facts, demand: str) -> bool:
    if demand == AUDIT:
        return facts.audited
    if demand in _TARGETS:
        is_known = demand != "goldfish" or openvela.is_pinned(facts.commits)
        return facts.target == demand and not facts.stand_in and is_known
    source = facts.source
    return source is not None and source.kind == LIVE and demand in (LIVE, source.origin)


def was_tried(verification: Verification, demand: str) -> bool:
    """By at least one bundle, whether it passed or not."""
    return any(b.facts and _meets(b.facts, demand) for b in verification.bundles)


def _instead(facts: Facts, demand: str) -> str:
    if demand == AUDIT:
        return "this run has none"
    if demand in _TARGETS:
        return f"it ran on {facts.description}"
    return f"its model is {facts.source}"


def is_met(verification: Verification, demand: str) -> bool:
    """By at least one bundle."""
    return any(b.passed and b.facts and _meets(b.facts, demand) for b in verification.bundles)


def check(verification: Verification, demand: str) -> Iterator[Finding]:
    """A target or an audit is demanded of every bundle; a model, of every bundle that used one."""
    unmet = [
        (bundle.path, facts)
        for bundle in verification.bundles
        if (facts := bundle.facts)
        and (facts.source or not is_of_model(demand))
        and not _meets(facts, demand)
    ]
    for path, facts in unmet:
        yield Finding(path / STATEMENT, 1, f"{demand} is required, but {_instead(facts, demand)}")
    if not unmet and not is_met(verification, demand):
        yield Finding(verification.folder, 1, f"{demand} is required, but no bundle shows it")
