"""The page for the command line, from click's commands and options."""

from collections import Counter
from collections.abc import Iterator

import click

from reference.layout import code, code_block, codes, paragraphs, prose, table
from velahome.cli import cli

_HEADER = ("Option", "Description")
_SHARED_BY = 5  # an option that this many commands have is described only once
_PLACEHOLDERS = {"directory": "DIR", "integer": "N", "float": "NUMBER", "choice": "NAME"}


def blocks() -> Iterator[str]:
    commands = dict(commands_under(cli, "velahome"))
    uses = Counter(_row(option) for command in commands.values() for option in options(command))
    shared = [row for row, count in uses.items() if count >= _SHARED_BY]

    yield "# Command line"
    yield (
        "This page lists every `velahome` command and its options. `velahome COMMAND --help` "
        "prints the same text, and `velahome --version` prints the version. To find an option with "
        "the site's search, leave out its leading dashes."
    )
    yield from list(paragraphs(cli.help))[1:]
    yield table(
        ("Command", "Description"),
        [
            (f"[`{name}`](#{name.replace(' ', '-')})", next(paragraphs(command.help)))
            for name, command in commands.items()
            if name.count(" ") == 1
        ],
    )
    for name, command in commands.items():
        yield f"{'#' * (name.count(' ') + 1)} {name}"
        yield from _command(name, command, shared)
    yield "## Shared options"
    yield "Several commands take these options. Each command above lists the ones that it takes."
    yield table(_HEADER, shared)


def commands_under(group: click.Group, prefix: str) -> Iterator[tuple[str, click.Command]]:
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if command and not command.hidden:
            yield f"{prefix} {name}", command
            if isinstance(command, click.Group):
                yield from commands_under(command, f"{prefix} {name}")


def options(command: click.Command) -> list[click.Option]:
    return [each for each in command.params if isinstance(each, click.Option) and not each.hidden]


def _command(name: str, command: click.Command, shared: list[tuple[str, str]]) -> Iterator[str]:
    words = [name, "[OPTIONS]"] if options(command) else [name]
    words += [_argument(each) for each in command.params if isinstance(each, click.Argument)]
    if isinstance(command, click.Group):
        words.append("[COMMAND]" if command.invoke_without_command else "COMMAND")
    yield code_block("text", " ".join(words))
    yield from paragraphs(command.help)
    yield table(_HEADER, [row for row in map(_row, options(command)) if row not in shared])
    if names := [option.opts[0] for option in options(command) if _row(option) in shared]:
        yield f"It takes these [shared options](#shared-options): {codes(names)}."


def _argument(argument: click.Argument) -> str:
    if argument.metavar:
        return argument.metavar
    name = str(argument.name).upper()
    return (name if argument.required else f"[{name}]") + ("..." if argument.nargs < 0 else "")


def _row(option: click.Option) -> tuple[str, str]:
    """Does not use click's own formatting, which changes between its versions."""
    value = ""
    if not option.is_flag:
        type_name = option.type.name.split()[0]
        value = " " + (option.metavar or _PLACEHOLDERS.get(type_name, type_name.upper()))
    sentences = [prose(option.help or "")]
    if isinstance(option.type, click.Choice):
        sentences.append(f"Choices: {codes(option.type.choices)}.")
    if option.show_default:
        sentences.append(f"Default: {code(option.default)}.")
    if option.multiple and "Repeatable" not in sentences[0]:
        sentences.append("Repeatable.")
    if option.required:
        sentences.append("Required.")
    return codes(name + value for name in option.opts), " ".join(sentences).strip()
