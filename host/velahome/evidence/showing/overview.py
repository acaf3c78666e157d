"""What the top of the report says: the verdict, the counts, and the limits of the evidence."""

from dataclasses import dataclass

from velahome.evidence.checking import requirements
from velahome.evidence.results import CheckedBundle, Finding, Verification


@dataclass(frozen=True)
class Overview:
    """Its texts are keys of the page's words."""

    verdict: str
    why: str
    counts: dict[str, int]
    limits: list[str]
    bundles: list[CheckedBundle]  # without those that are kept from an earlier run
    errors: list[Finding]  # of the evidence itself, and not of the run that it records
    warnings: list[Finding]


def overview(found: Verification) -> Overview:
    bundles = [bundle for bundle in found.bundles if not bundle.is_earlier]
    own = [finding for finding in found.all_findings if finding.kind == "evidence"]
    errors = [finding for finding in own if finding.level == "error"]
    warnings = [finding for finding in own if finding.level == "warning"]
    stops = [bundle.stop for bundle in bundles if bundle.stop]
    unfinished = sum(bool(stop.step) for stop in stops)
    failed = sum(bundle.failed_count for bundle in bundles) + unfinished
    bad_news = {"failed_steps": failed, "not_run": sum(stop.skipped for stop in stops)}
    counts = {
        "bundles": len(bundles),
        "steps": sum(bundle.step_count for bundle in bundles) + unfinished,
        **{name: count for name, count in bad_news.items() if count},
        "refusals": sum(bundle.refusal_count for bundle in bundles),
        "errors": len(errors),
        "warnings": len(warnings),
    }
    verdict = "failed" if not found.passed else "passed" if bundles else "unproven"
    why = verdict
    if found.intact and not found.passed:
        why = "stopped" if stops else "check"
    return Overview(verdict, why, counts, _limits(found, bundles), bundles, errors, warnings)


def _limits(found: Verification, bundles: list[CheckedBundle]) -> list[str]:
    facts = [bundle.facts for bundle in bundles if bundle.facts]
    sources = {each.source.kind for each in facts if each.source}
    applies = {
        **{f"no_{name}": not requirements.was_tried(found, name) for name in requirements.USUAL},
        "no_model": not sources,
        "replayed": "replayed" in sources,
        "scripted": "scripted" in sources,
        "simulated": not any(each.real_devices for each in facts),
        "chosen": True,
        "origin": True,
    }
    return [name for name, is_so in applies.items() if is_so]
