"""The page for the console's commands and the tools, from the firmware."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from reference.firmware import answers
from reference.layout import ROOT, code, codes, prose, table
from velahome.values import Json

DESCRIPTIONS = Path(__file__).with_name("console_commands.yaml")


def blocks() -> Iterator[str]:
    yield "# Console commands and tools"
    yield (
        "This page lists the built-in firmware's commands, and every tool that a model can "
        "call. To run a command, use `velahome console` or `velahome exec`. "
        "[The console](../console.md) explains the answers and the error codes."
    )
    yield "Replace `<text>` with a value of your own. You can leave out what is in `[brackets]`."
    yield from _commands()
    yield "## Tools"
    yield (
        "A home offers a control tool only if it has a device of that kind. The descriptions below "
        "are the ones that a model receives, in a home with one room and one device of each "
        "[built-in kind](home-file.md#built-in-kinds). The room's id is `study`. The model "
        "also gets examples, which the command `tools` shows."
    )
    for tool in answers().tools:
        yield from _tool(tool)


def firmware_commands() -> dict[str, str]:
    """Every command with its arguments. `help` leaves out a few, so the C tables are read too."""
    commands: dict[str, str] = {}
    for source in sorted((ROOT / "firmware").rglob("*.c")):
        for rows in re.findall(
            r"vh_command \w+\[\] = \{(.*?)\n\};", source.read_text("utf-8"), re.S
        ):
            commands |= dict.fromkeys(re.findall(r'\.name = "(\w+)"', rows), "")
    for line in answers().help:
        if listed := re.match(r"\s*([a-z_]+) (.*?)\s*(?<= )[A-Z]", line):
            commands[listed[1]] = listed[2]
    return commands


def _commands() -> Iterator[str]:
    groups = yaml.safe_load(DESCRIPTIONS.read_text("utf-8"))
    arguments = firmware_commands()
    described = {name for group in groups for name in group["commands"]}
    if unmatched := described ^ set(arguments):
        raise ValueError(f"{DESCRIPTIONS} and the firmware differ in: {codes(sorted(unmatched))}")
    for group in groups:
        yield f"## {group['title']}"
        yield prose(group["introduction"])
        rows = []
        for name, entry in group["commands"].items():
            usage = f"{name} {entry.get('arguments', arguments[name])}".strip()
            rows.append((code(usage), prose(entry["description"])))
        yield table(("Command", "Description"), rows)


def _tool(tool: Json) -> Iterator[str]:
    schema = tool["input_schema"]
    yield f"### {tool['name']}"
    yield prose(tool["description"].partition(" Examples: ")[0])
    yield table(
        ("Argument", "Values", "Description"),
        [
            (
                code(name) + (" (required)" if name in schema["required"] else ""),
                _values(argument),
                prose(argument.get("description", "")),
            )
            for name, argument in schema["properties"].items()
        ],
    )


def _values(argument: Json) -> str:
    if "enum" in argument:
        return codes(argument["enum"])
    if "minimum" in argument and "maximum" in argument:
        return f"{argument['minimum']} to {argument['maximum']}"
    return str(argument["type"])
