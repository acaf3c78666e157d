"""What `verify` prints. Every text from an entry is shown as text, and in its own place."""

from dataclasses import asdict

from rich import box
from rich.table import Table
from rich.text import Text

from velahome.cli.display import Display
from velahome.cli.findings import show_finding, show_findings
from velahome.evidence.checking import requirements
from velahome.evidence.judging.entries import Entry
from velahome.evidence.results import CheckedBundle, Finding, Verification
from velahome.values import Json, printable

COLUMNS = ("entry", "bundles", "steps", "target", "model source", "signature", "verdict")
_VERDICT_STYLES = {"passed": "bold green", "unproven": "bold yellow"}


def _about(bundle: CheckedBundle) -> str:
    if not (facts := bundle.facts):
        return "nothing ran" if bundle.stop else "too damaged to tell what ran"
    steps = "1 step" if bundle.step_count == 1 else f"{bundle.step_count} steps"
    words = [f"{steps} on {facts.target} ({facts.description})"]
    words.append(f"model: {facts.source or 'none'}")
    if bundle.is_earlier:
        words.insert(0, "from an earlier run, and not a result of the latest")
    if not facts.audited:
        words.append("no audit")
    if facts.real_devices:
        words.append(f"real devices, which may change unaudited: {', '.join(facts.real_devices)}")
    return "; ".join(words)


def _not_produced(found: Verification) -> list[str]:
    return [
        what for name, what in requirements.USUAL.items() if not requirements.is_met(found, name)
    ]


def row(entry: Entry) -> list[Text]:
    found = entry.found
    facts = [bundle.facts for bundle in found.bundles if bundle.facts]
    targets = {
        each.target + " (stand-in)" * each.stand_in + " (no audit)" * (not each.audited)
        for each in facts
    }
    sources = {
        f"live: {each.source.origin}" if each.source.kind == "live" else each.source.kind
        for each in facts
        if each.source
    }
    cells = [
        len(found.bundles),
        sum(bundle.step_count for bundle in found.bundles),
        ", ".join(sorted(targets)) or "-",
        ", ".join(sorted(sources))[:80] or "none",
        found.signature.value,
    ]
    shown = [found.folder, *(cells if entry.is_readable else ["-"] * len(cells))]
    verdict = Text(entry.verdict, _VERDICT_STYLES.get(entry.verdict, "bold red"))
    return [*(Text(printable(cell)) for cell in shown), verdict]


def notes(found: Verification) -> list[str]:
    unbound = (f"{log}: unbound; no bundle vouches for this log" for log in found.unbound)
    return [*unbound, *found.notes]


def _table(entries: list[Entry]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in COLUMNS:
        is_number = name in ("bundles", "steps")
        table.add_column(
            name,
            justify="right" if is_number else "left",
            no_wrap=is_number or name == "verdict",
            overflow="fold",
        )
    for entry in entries:
        table.add_row(*row(entry))
    return table


def _show_bundles(display: Display, found: Verification) -> None:
    for bundle in found.bundles:
        name, about = printable(bundle.path.name), printable(_about(bundle))
        display.line(display.mark(bundle.passed), (name, "bold"), f": {about}")
    for what in _not_produced(found):
        display.line((f"- not produced: {what}", "dim"))


def show(entries: list[Entry], others: list[Finding], what: str) -> None:
    """`others` are the findings that are of no entry; `what` names the checks that were made."""
    display = Display()
    display.table(_table(entries))
    for entry in entries:
        found = entry.found
        if len(entries) == 1:
            display.line()
            _show_bundles(display, found)
        elif found.unbound or found.notes or found.all_findings:
            display.line("\n", (printable(found.folder), "bold underline"))
        for note in notes(found):
            display.line(("? ", "yellow"), printable(note))
        if entry.is_readable:
            show_findings(display, found)
        else:
            show_finding(display, found.findings[0])
    display.line()
    for finding in others:
        show_finding(display, finding)
    display.verdict(have_passed(entries, others), f"{what} of {_subject(entries)}")


def _subject(entries: list[Entry]) -> str:
    if len(entries) > 1:
        passed = sum(entry.verdict == "passed" for entry in entries)
        return f"{len(entries)} entries, of which {passed} passed"
    found = entries[0].found
    unbound = f" (unbound logs: {len(found.unbound)})" if found.unbound else ""
    return printable(f"the evidence in {found.folder}{unbound}")


def have_passed(entries: list[Entry], others: list[Finding]) -> bool:
    return all(e.found.passed for e in entries) and all(f.level != "error" for f in others)


def as_json(entries: list[Entry], others: list[Finding]) -> Json:
    passed = have_passed(entries, others)
    if len(entries) == 1:
        only = _entry_json(entries[0])
        findings = only["findings"] + _findings_json(others)
        return {"version": 1, **only, "passed": passed, "findings": findings}
    return {
        "version": 1,
        "passed": passed,
        "entries": [_entry_json(entry) for entry in entries],
        "findings": _findings_json(others),
    }


def _entry_json(entry: Entry) -> Json:
    found = entry.found
    return {
        "path": str(found.folder),
        "passed": found.passed,
        "verdict": entry.verdict,
        "signature": found.signature.value,
        "bundles": [
            {
                "path": str(bundle.path),
                "passed": bundle.passed,
                "steps": bundle.step_count,
                "facts": bundle.facts and asdict(bundle.facts),
                "signer": bundle.signer,
                "trusted": bundle.trusted,
            }
            for bundle in found.bundles
        ],
        "unbound": list(map(str, found.unbound)),
        "not_produced": _not_produced(found),
        "notes": found.notes,
        "findings": _findings_json(found.all_findings),
    }


def _findings_json(findings: list[Finding]) -> list[Json]:
    return [{**asdict(each), "file": str(each.file)} for each in findings]
