"""Keeps a folder's report true to the folder. Hold the folder's lock for each of these."""

from pathlib import Path

from velahome.evidence.checking.verify import verify
from velahome.evidence.results import CheckedBundle, Verification
from velahome.evidence.writing import folder
from velahome.resources import DEMO_SCENARIOS

_REPORTED_STEPS = 200  # of each bundle, besides those that failed


def withdraw_report(out: Path) -> None:
    """For a run that begins: even if it is killed, no verdict of an earlier one is left."""
    (out / folder.REPORT).unlink(missing_ok=True)


def verify_for_report(out: Path) -> Verification:
    """What `verify` will find once the report and its index have been written again."""
    found = verify(out, _REPORTED_STEPS)
    replaced = (out / folder.REPORT, out / folder.INDEX)
    found.findings = [finding for finding in found.findings if finding.file not in replaced]
    found.bundles.sort(key=_rank)
    return found


def _rank(bundle: CheckedBundle) -> int:
    """The demo's scenarios come first, in the order in which it plays them."""
    name = bundle.path.name
    return DEMO_SCENARIOS.index(name) if name in DEMO_SCENARIOS else len(DEMO_SCENARIOS)
