"""`--sign`, and what a command says before it writes into a signed folder."""

from collections.abc import Callable
from pathlib import Path

import click

from velahome import extras
from velahome.cli.options import Command, note
from velahome.evidence.checking import signatures
from velahome.evidence.results import Verification
from velahome.evidence.writing import folder

Signer = Callable[[bytes], bytes]


def _signer(context: click.Context, option: click.Parameter, key: Path | None) -> Signer | None:
    if key is None:
        return None
    with extras.needing("sign"):
        from velahome.evidence.format.signing import signer
    return signer(key)


def sign_option(text: str) -> Callable[[Command], Command]:
    return click.option(
        "--sign",
        metavar="KEY.pem",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        callback=_signer,
        help=text,
    )


def warn_of_changes(out: Path) -> None:
    """Whoever signs a folder again also vouches for all that has changed in it."""
    found = Verification(out)
    signatures.check_folder(found, None)
    for finding in found.findings:
        note(f"the earlier signature does not hold: {finding.message!r}")


def warn_before_run(out: Path, sign: Signer | None) -> None:
    if sign:
        warn_of_changes(out)
    elif (out / folder.SIGNATURE).exists():
        note(f"{out} is signed; without --sign, this run removes the folder's signature")
