"""`verify --github`: annotations, a job summary and outputs for GitHub Actions.

An entry's text is untrusted. It can neither give the runner a command nor add markup.
"""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path

import click

from velahome.cli import entries as output
from velahome.errors import VelahomeError
from velahome.evidence.judging.entries import Entry
from velahome.evidence.results import Finding
from velahome.redaction import redact
from velahome.values import printable

# GitHub drops a summary of over 1 MiB.
_SUMMARY_FINDINGS = 100
_SUMMARY_TEXT = 500  # characters in one cell

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


@contextmanager
def commands_stopped() -> Iterator[None]:
    """The runner takes no line that is printed in here as a command. An error is annotated."""
    token = secrets.token_hex(16)
    click.echo(f"::stop-commands::{token}")
    try:
        yield
    except VelahomeError as error:
        click.echo(f"::{token}::\n::error::{_lines(error).translate(_IN_MESSAGE)}")
        _append("GITHUB_OUTPUT", ["passed=false"])
        raise click.exceptions.Exit(error.exit_status) from error
    click.echo(f"::{token}::")


def publish(entries: list[Entry], others: list[Finding]) -> None:
    """`others` are the findings that are of no entry."""
    findings = [*(each for entry in entries for each in entry.found.all_findings), *others]
    findings.sort(key=lambda each: each.level != "error")
    for finding in findings:
        click.echo(annotation(finding))
    passed = output.have_passed(entries, others)
    errors = sum(each.level == "error" for each in findings)
    outputs = {
        "passed": str(passed).lower(),
        "entries": len(entries),
        "failed": sum(not entry.found.passed for entry in entries),
        "errors": errors,
        "warnings": len(findings) - errors,
    }
    _append("GITHUB_OUTPUT", (f"{name}={value}" for name, value in outputs.items()))
    _append("GITHUB_STEP_SUMMARY", _summary(entries, findings, passed))


def annotation(finding: Finding) -> str:
    file = redact(_in_workspace(finding.file)).translate(_IN_PROPERTY)
    message = _lines(finding.message).translate(_IN_MESSAGE)
    return f"::{finding.level} file={file},line={finding.line},title=velahome::{message}"


def _in_workspace(path: Path) -> str:
    """GitHub looks for an annotation's file below the workspace, which is the current folder."""
    relative = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return printable(relative.as_posix())


def _lines(text: object) -> str:
    return "\n".join(map(printable, redact(str(text)).split("\n")))


def _summary(entries: list[Entry], findings: list[Finding], passed: bool) -> Iterator[str]:
    yield f"## velahome verify: {'✅ passed' if passed else '❌ failed'}\n"
    yield from _table(output.COLUMNS, map(output.row, entries))
    if notes := [(e.found.folder, note) for e in entries for note in output.notes(e.found)]:
        yield "### Notes\n"
        yield from _table(("entry", "note"), notes[:_SUMMARY_FINDINGS])
    if findings:
        yield "### Findings\n"
        rows = [(f.level, f"{_in_workspace(f.file)}:{f.line}", f.message) for f in findings]
        yield from _table(("level", "place", "finding"), rows[:_SUMMARY_FINDINGS])
    if len(findings) > _SUMMARY_FINDINGS:
        yield f"The step's log has {len(findings) - _SUMMARY_FINDINGS} more findings.\n"


def _table(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """In HTML with no blank line, GitHub reads no Markdown, and in <code> it links no names."""
    yield "<table>"
    yield "<tr>" + "".join(f"<th>{name}</th>" for name in columns) + "</tr>"
    for row in rows:
        yield "<tr>" + "".join(f"<td><code>{_cell(value)}</code></td>" for value in row) + "</tr>"
    yield "</table>\n"


def _cell(value: object) -> str:
    text = _lines(value)
    shown = text if len(text) <= _SUMMARY_TEXT else text[:_SUMMARY_TEXT] + "…"
    return escape(shown).replace("\n", "<br>")


def _append(variable: str, lines: Iterable[str]) -> None:
    """Adds to the file that the runner names in that variable. Elsewhere there is none."""
    if name := os.environ.get(variable):
        with Path(name).open("a", encoding="utf-8") as file:
            file.writelines(line + "\n" for line in lines)
