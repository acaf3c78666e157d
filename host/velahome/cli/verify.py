"""`verify` and `report`."""

import json
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import click

from velahome import targets
from velahome.cli import entries as output
from velahome.cli import github
from velahome.cli.display import Display
from velahome.cli.findings import show_findings
from velahome.cli.options import DEFAULT_OUT, language_option, note, with_target_options
from velahome.cli.signing import Signer, sign_option, warn_of_changes
from velahome.errors import InputError
from velahome.evidence.checking import checkout, requirements
from velahome.evidence.checking.verify import trusted_id, verify
from velahome.evidence.format import layout
from velahome.evidence.judging.entries import (
    EntryRequirements,
    judge,
    judge_among_others,
    verify_zip_for_report,
)
from velahome.evidence.judging.required_scenario import RequiredScenario
from velahome.evidence.results import CheckedBundle, Verification
from velahome.evidence.showing.current import REPORTED_STEPS, page_of, write_report
from velahome.evidence.writing import folder
from velahome.values import printable


def _rerun(target: targets.Target, bundle: CheckedBundle, found: Verification) -> None:
    """On the target that the user names: a bundle never chooses what is started."""
    from velahome.evidence.checking.rerun import firmware_note, obstacle, rerun  # slow to import

    if refusal := obstacle(bundle, target):
        found.unmet.append(refusal)
        return
    note(f"rerunning {bundle.path.name!r} on {target.name} ({target.description})")
    if (text := firmware_note(bundle, target)) and text not in found.notes:
        found.notes.append(text)
    bundle.findings += rerun(bundle, target)


@click.command("verify")
@click.argument(
    "paths", metavar="[PATH]...", nargs=-1, type=click.Path(readable=False, path_type=Path)
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@click.option(
    "--github",
    "for_github",
    is_flag=True,
    help="Also annotate the findings, and write a job summary and outputs, for GitHub Actions.",
)
@click.option(
    "--require",
    multiple=True,
    metavar="WHAT",
    type=click.Choice(requirements.names(), case_sensitive=False),
    help="Fail unless the evidence has this target, an audit, a live model or this provider.",
)
@click.option(
    "--scenario",
    "scenarios",
    multiple=True,
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Fail unless a bundle ran exactly this scenario, with its home file and cassette.",
)
@click.option(
    "--key",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Fail unless the signature matches this Ed25519 public key.",
)
@click.option(
    "--checkout",
    "root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Also check this checkout's required files, licence, commits and tracked files.",
)
@click.option(
    "--rerun",
    "rerun_too",
    is_flag=True,
    help="Also rerun the scenario of each bundle, and compare the results.",
)
@with_target_options
def verify_command(
    paths: tuple[Path, ...],
    as_json: bool,
    for_github: bool,
    require: tuple[str, ...],
    scenarios: tuple[Path, ...],
    key: Path | None,
    root: Path | None,
    rerun_too: bool,
    options: targets.TargetOptions,
) -> int:
    """Verify the evidence in folders or zip files.

    Every claim is derived again from the recorded events. No guest is started unless you give
    --rerun. See docs/evidence.md.
    """
    if as_json and for_github:
        raise InputError("--json and --github are two forms of output", "Give one.")
    with github.commands_stopped() if for_github else nullcontext():
        rules = _rules(key, require, scenarios, rerun_too, options)
        check = judge_among_others if len(paths) > 1 or for_github else judge
        entries = [check(path, rules) for path in paths or [Path(DEFAULT_OUT)]]
        others = list(checkout.check(root)) if root else []
        if as_json:
            click.echo(json.dumps(output.as_json(entries, others)))
        else:
            output.show(entries, others, "verification and rerun" if rerun_too else "verification")
    if for_github:
        github.publish(entries, others)
    return 0 if output.have_passed(entries, others) else 1


def _rules(
    key: Path | None,
    require: tuple[str, ...],
    scenarios: tuple[Path, ...],
    rerun_too: bool,
    options: targets.TargetOptions,
) -> EntryRequirements:
    if options.home:
        raise InputError("--home means nothing to verify", "A rerun uses the bundle's own home.")
    trusted_id(key)  # a bad key is the judge's mistake, and no entry's
    live = any(map(requirements.is_of_model, require))
    return EntryRequirements(
        key,
        require,
        [RequiredScenario(path, live) for path in scenarios],
        partial(_rerun, targets.choose(options)) if rerun_too else None,
    )


@click.command("report")
@click.argument("path", metavar="[DIR]", type=click.Path(path_type=Path), default=DEFAULT_OUT)
@language_option
@sign_option("Sign the folder again with this Ed25519 private key.")
@click.option(
    "--output",
    "page",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the report to this new file, and do not change DIR. DIR may then be a zip.",
)
def report_command(path: Path, language: str, sign: Signer | None, page: Path | None) -> int:
    """Write DIR/report.html again from the bundles in DIR."""
    if path.is_file():
        if not page:
            raise InputError(f"{path} is a file", "For the report of a zip, add --output FILE.")
    elif layout.is_bundle(path) or not folder.bundles(path):
        raise InputError(f"{path} holds no bundles", "Name the folder that --out named.")
    if page and sign:
        raise InputError("--output leaves the folder as it is, so --sign does nothing", "Give one.")
    found = _write_apart(path, language, page) if page else _write_in_place(path, language, sign)
    display = Display()
    show_findings(display, found)
    display.verdict(found.passed, printable(f"verification of the evidence in {path}"))
    display.line((f"report: {page or path / folder.REPORT}", "dim"))
    return 0 if found.passed else 1


def _write_apart(path: Path, language: str, page: Path) -> Verification:
    if page.exists():
        raise InputError(f"{page} exists, and will not be replaced", "Name a new file.")
    found = verify_zip_for_report(path) if path.is_file() else verify(path, REPORTED_STEPS)
    page.write_bytes(page_of(found, language).encode(errors="replace"))
    return found


def _write_in_place(path: Path, language: str, sign: Signer | None) -> Verification:
    if not sign and (path / folder.SIGNATURE).exists():
        raise InputError(
            f"{path} is signed, and a new report would break its signature",
            "Write the page elsewhere with --output FILE, or sign again with --sign KEY.pem.",
        )
    folder.check_replaceable(path)
    with folder.locked(path):
        warn_of_changes(path)
        for change in folder.check_index(path):
            what = printable(change.message.partition(";")[0])
            note(f"note: {what}; the new report is on what is here now")
        return write_report(path, language, sign)
