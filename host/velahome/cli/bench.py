"""`bench`."""

from collections.abc import Iterable
from pathlib import Path

import click

from velahome.bench.measure import Figure, isolated
from velahome.cli.intents import homes_option, intents
from velahome.extras import needing
from velahome.resources import FIRMWARE


def show(figures: Iterable[Figure]) -> int:
    """Prints figures as they come. The status is 1 if one misses its goal."""
    status = 0
    for figure in figures:
        goal = ""
        if figure.at_most is not None or figure.at_least is not None:
            bound = f"≥ {figure.at_least:g}" if figure.at_most is None else f"≤ {figure.at_most:g}"
            goal = f"goal {bound}: {'MISSED' if figure.missed else 'met'}"
        value = f"{figure.value:,}" if isinstance(figure.value, int) else f"{figure.value:,.2f}"
        click.echo(f"{figure.name:48}{value:>10} {figure.unit:6}{goal}".rstrip())
        status |= figure.missed
    return status


@click.group("bench", invoke_without_command=True)
@click.pass_context
def bench_command(context: click.Context) -> int:
    """Measure speed, memory and accuracy.

    Without a command, it runs `bench console`. See docs/benchmarks.md.
    """
    return 0 if context.invoked_subcommand else int(context.invoke(console))


@bench_command.command()
def console() -> int:
    """Compare the console's speed with that of pexpect.

    It also times the demo and a long `exec`.
    """
    from velahome.bench.console import measure

    return show(measure())


@bench_command.command()
@click.option(
    "--litellm",
    type=click.Path(exists=True, dir_okay=False, executable=True, path_type=Path),
    help="The litellm program to compare with. It runs without a network.",
)
@click.option(
    "--rounds",
    type=click.IntRange(20, 100_000),
    default=400,
    show_default=True,
    help="How many times to measure.",
)
@click.option("--in-namespace", is_flag=True, hidden=True)
def bridge(litellm: Path | None, rounds: int, in_namespace: bool) -> int:
    """Measure the latency and memory that the bridge adds.

    It is also measured with 50 clients at once.
    """
    from velahome.bench.bridge import measure

    if litellm and not in_namespace:
        options = [f"--litellm={litellm}", f"--rounds={rounds}", "--in-namespace"]
        return isolated(["bench", "bridge", *options], "LiteLLM", "--litellm")
    return show(measure(litellm and litellm.absolute(), rounds))


@bench_command.command()
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Only compare `verify` with that of this other checkout of velahome.",
)
def evidence(against: Path | None) -> int:
    """Time the writing and verifying of large bundles.

    The bundles have 10,000 and 100,000 events.
    """
    from velahome.bench.evidence import compare, measure

    return show(compare(against.absolute()) if against else measure())


@bench_command.command()
@click.option(
    "-D",
    "--define",
    "defines",
    multiple=True,
    metavar="NAME[=VALUE]",
    help="Set a build option. Repeatable.",
)
@click.option(
    "--firmware",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=FIRMWARE,
    help="Your own copy of the firmware folder.",
)
@click.option("--symbols", is_flag=True, help="List the largest symbols and the deepest calls.")
def size(defines: tuple[str, ...], firmware: Path, symbols: bool) -> int:
    """Check flash, RAM and stack use against their limits.

    The firmware is compiled for a Cortex-M4.
    """
    with needing("bench"):
        from velahome.bench import size

    offline, whole = size.measure(firmware, defines)
    for title, image in (("offline core", offline), ("whole firmware", whole)):
        click.echo("\n".join(size.table(title, image)) + "\n")
    if symbols:
        click.echo("\n".join(size.details(offline)) + "\n")
    return show(size.figures(offline, whole))


@bench_command.command()
def scale() -> int:
    """Compare the speed in the built-in home and with 512 devices."""
    from velahome.bench.scale import measure

    return show(measure())


_target_option = click.option(
    "--target",
    type=click.Choice(["native", "qemu"]),
    default="native",
    show_default=True,
    help="Where the firmware runs.",
)


@bench_command.command()
@_target_option
@click.option(
    "--minutes",
    type=click.FloatRange(0.05, 100_000),
    default=20,
    show_default=True,
    help="How long to run.",
)
def soak(target: str, minutes: float) -> int:
    """Measure the memory and missed timers of a long `serve`.

    The timers fire every second.
    """
    with needing("bench"):
        from velahome.bench.soak import measure

    return show(measure(target, minutes))


@bench_command.command()
def history() -> int:
    """Time a query in a small history and in a large one.

    The query asks for one day. The histories have 10,000 and 1,000,000 entries.
    """
    from velahome.bench.history import measure

    return show(measure())


@bench_command.command()
@_target_option
@click.option(
    "--hass",
    type=click.Path(exists=True, dir_okay=False, executable=True, path_type=Path),
    help="The Home Assistant program to compare with. It runs without a network.",
)
@click.option(
    "--rounds",
    type=click.IntRange(20, 100_000),
    default=200,
    show_default=True,
    help="How many times to measure.",
)
@click.option("--in-namespace", is_flag=True, hidden=True)
def reaction(target: str, hass: Path | None, rounds: int, in_namespace: bool) -> int:
    """Measure how quickly a rule reacts to an MQTT report.

    It also measures the memory and the idle CPU load of `serve`.
    """
    with needing("bench"):
        from velahome.bench.reaction import measure

    if hass and not in_namespace:
        options = [f"--target={target}", f"--hass={hass}", f"--rounds={rounds}", "--in-namespace"]
        return isolated(["bench", "reaction", *options], "Home Assistant", "--hass")
    return show(measure(target, hass and hass.absolute(), rounds))


@bench_command.command()
@_target_option
def devices(target: str) -> int:
    """Time the switching of one MQTT light and of 300."""
    with needing("bench"):
        from velahome.bench.devices import measure

    return show(measure(target))


bench_command.add_command(intents)


@bench_command.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@homes_option
@click.option(
    "--home",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The home file for sentences that name none. Default: the built-in home.",
)
def parse(file: Path, folder: Path | None, home: Path | None) -> int:
    """Compare the offline language's speed with that of hassil.

    FILE contains labelled sentences.
    """
    from velahome.bench.intents.cases import load
    from velahome.bench.intents.groups import by_home

    groups = by_home(load(file), folder or file.parent, home)
    with needing("peer"):
        from velahome.bench import parse

    parser = parse.Parser(prefix="velahome-parse-")
    with parser:
        parser.build()
        costs = parse.growth(parser)
        click.echo("\n".join(parse.table(costs)) + "\n")
        return show(parse.linearity(costs)) | show(parse.in_homes(parser, groups))
