"""`verify` and `report`."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import click

from velahome import targets
from velahome.cli.display import Display
from velahome.cli.findings import show_findings
from velahome.cli.options import DEFAULT_OUT, language_option, note, with_target_options
from velahome.errors import InputError
from velahome.evidence.checking import checkout, demands
from velahome.evidence.checking.rerun import rerun
from velahome.evidence.checking.verify import verify
from velahome.evidence.format import layout
from velahome.evidence.results import CheckedBundle, Verification
from velahome.evidence.showing import report
from velahome.evidence.showing.current import verify_for_report
from velahome.evidence.writing import folder
from velahome.models import describe
from velahome.values import Json

_folder_argument = click.argument(
    "path", metavar="[DIR]", type=click.Path(file_okay=False, path_type=Path), default=DEFAULT_OUT
)


def write_report(out: Path, language: str) -> Verification:
    """Verifies a folder, and writes the report on it. Hold its lock."""
    found = verify_for_report(out)
    folder.publish(out, report.render(found, language))
    return found


def _about(bundle: CheckedBundle) -> str:
    if not (facts := bundle.facts):
        return "nothing ran" if bundle.stop else "too damaged to tell what ran"
    words = [f"{bundle.step_count} steps on {facts.target} ({facts.description})"]
    words.append(describe(facts.source))
    if bundle.is_earlier:
        words.insert(0, "from an earlier run, and not a result of the latest")
    if facts.real_devices:
        words.append(f"real devices, which may change unaudited: {', '.join(facts.real_devices)}")
    if bundle.signer:
        words.append("signed with your key" if bundle.trusted else "signed, but by whom is unknown")
    return "; ".join(words)


def _not_produced(found: Verification) -> list[str]:
    return [what for name, what in demands.USUAL.items() if not demands.is_met(found, name)]


def _show(found: Verification, rerun_too: bool) -> None:
    display = Display()
    for bundle in found.bundles:
        display.line(display.mark(bundle.passed), (bundle.path.name, "bold"), f": {_about(bundle)}")
    for log in found.unbound:
        display.line(("? ", "yellow"), f"{log}: unbound; no bundle vouches for this log")
    for what in _not_produced(found):
        display.line((f"- not produced: {what}", "dim"))
    show_findings(display, found)
    verb = "verification and rerun" if rerun_too else "verification"
    unbound = f" (unbound logs: {len(found.unbound)})" if found.unbound else ""
    display.verdict(found.passed, f"{verb} of the evidence in {found.folder}{unbound}")


def _as_json(found: Verification) -> Json:
    return {
        "version": 1,
        "passed": found.passed,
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
        "findings": [{**asdict(each), "file": str(each.file)} for each in found.all_findings],
    }


def _rerun(found: Verification, options: targets.TargetOptions) -> None:
    """On the target that the user names: a bundle never chooses what is started."""
    if not found.bundles:
        raise InputError(f"{found.folder} holds no bundle to rerun", "Leave --rerun out.")
    target = targets.choose(options)
    for bundle in found.bundles:
        if bundle.passed:
            note(f"rerunning {bundle.path.name!r} on {target.name} ({target.description})")
            bundle.findings += rerun(bundle, target)


@click.command("verify")
@_folder_argument
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, for machines.")
@click.option(
    "--require",
    multiple=True,
    metavar="WHAT",
    type=click.Choice(demands.names(), case_sensitive=False),
    help="Demand a target (goldfish), a live model (live) or a live provider (deepseek).",
)
@click.option(
    "--key",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Demand a signature that this Ed25519 public key confirms.",
)
@click.option(
    "--checkout",
    "root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Also check this checkout's required files, licence, commits and tracked files.",
)
@click.option("--rerun", "rerun_too", is_flag=True, help="Also play each bundle again and compare.")
@with_target_options
def verify_command(
    path: Path,
    as_json: bool,
    require: tuple[str, ...],
    key: Path | None,
    root: Path | None,
    rerun_too: bool,
    options: targets.TargetOptions,
) -> int:
    """Check evidence, deriving every claim again. Only --rerun boots a target."""
    if options.home:
        raise InputError("--home means nothing to verify", "A rerun uses the bundle's own home.")
    found = verify(path, sys.maxsize if rerun_too else 0, key)
    if rerun_too:
        _rerun(found, options)
    for demand in require:
        found.findings += list(demands.check(found, demand))
    if root:
        found.findings += checkout.check(root)
    if as_json:
        click.echo(json.dumps(_as_json(found)))
    else:
        _show(found, rerun_too)
    return 0 if found.passed else 1


@click.command("report")
@_folder_argument
@language_option
def report_command(path: Path, language: str) -> int:
    """Write DIR/report.html again, from the bundles that are there now."""
    if layout.is_bundle(path) or not folder.bundles(path):
        raise InputError(f"{path} holds no bundles", "Name the folder that --out named.")
    folder.check_replaceable(path)
    with folder.locked(path):
        for change in folder.check_index(path):
            note(f"note: {change.message.partition(';')[0]}; the new report is on what is here now")
        found = write_report(path, language)
    display = Display()
    show_findings(display, found)
    display.verdict(found.passed, f"report: {path / folder.REPORT}")
    return 0 if found.passed else 1
