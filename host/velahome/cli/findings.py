"""Findings on the screen: a run that failed comes first, and apart from damaged evidence."""

from velahome.cli.display import Display
from velahome.evidence.results import Finding, Verification
from velahome.values import printable


def show_finding(display: Display, finding: Finding) -> None:
    """Further lines are indented, so that none can pose as a verdict."""
    place = printable(f"{finding.file}:{finding.line}: {finding.level}: ")
    message = "\n  ".join(map(printable, finding.message.split("\n")))
    display.line((place + message, "red" if finding.level == "error" else "yellow"))


def show_findings(display: Display, found: Verification) -> None:
    latest = [bundle for bundle in found.bundles if not bundle.is_earlier]
    latest.sort(key=lambda bundle: bundle.never_ran)
    of_run = [each for bundle in latest for each in bundle.findings if each.kind != "evidence"]
    of_evidence = [
        each for each in found.all_findings if each.kind == "evidence" and each not in found.unmet
    ]
    is_intact = " The evidence itself is intact." if found.intact else ""
    if of_run:
        display.line((f"The run failed.{is_intact}", "bold"))
    for finding in of_run:
        show_finding(display, finding)
    if not found.intact:
        display.line(("The evidence is damaged, or does not show what it must.", "bold"))
    for finding in of_evidence:
        show_finding(display, finding)
    if found.unmet:
        display.line((f"A requirement is not met.{'' if of_run else is_intact}", "bold"))
    for finding in found.unmet:
        show_finding(display, finding)
