"""`redact`."""

import codecs
import os
import sys

import click

from velahome import redaction


@click.command("redact")
def redact_command() -> None:
    """Copy stdin to stdout without keys and tokens.

    It removes the values of `*_API_KEY` and `*_TOKEN` variables, and any text shaped like a key.
    """
    for name in redaction.protect_environment():
        click.echo(f"warning: {name} is empty or too short to redact, and is ignored", err=True)
    stream, decode = redaction.Filter(), codecs.getincrementaldecoder("utf-8")("surrogateescape")
    with open(sys.stdout.fileno(), "wb", closefd=False) as out:
        while data := os.read(sys.stdin.fileno(), 1 << 16):
            out.write(stream.feed(decode.decode(data)).encode(errors="surrogateescape"))
            out.flush()
        rest = stream.feed(decode.decode(b"", final=True)) + stream.flush()
        out.write(rest.encode(errors="surrogateescape"))
