"""Findings on the screen: a run that failed comes first, and apart from damaged evidence."""

from velahome.cli.display import Display
from velahome.evidence.results import Verification


def show_findings(display: Display, found: Verification) -> None:
    of_run = [finding for finding in found.all_findings if finding.kind != "evidence"]
    of_evidence = [finding for finding in found.all_findings if finding.kind == "evidence"]
    if of_run:
        is_intact = " The evidence itself is intact." if found.intact else ""
        display.line((f"The run failed.{is_intact}", "bold"))
    for finding in of_run:
        display.line((str(finding), "red"))
    if not found.intact:
        display.line(("The evidence is damaged, or does not show what it must.", "bold"))
    for finding in of_evidence:
        display.line((str(finding), "red" if finding.level == "error" else "yellow"))
