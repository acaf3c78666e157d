"""Options that several commands share."""

import functools
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click

from velahome import targets
from velahome.homes import LANGUAGES

Command = Callable[..., Any]

DEFAULT_OUT = Path("velahome-out")

out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=DEFAULT_OUT,
    show_default=True,
    help="The folder to write the evidence to.",
)

language_option = click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    help="The language of the page: English (default) or Chinese.",
)

driver_option = click.option(
    "--driver",
    "drivers",
    multiple=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Compile the driver in this C file into the firmware. Repeatable.",
)


def port_option(default: int) -> Callable[[Command], Command]:
    return click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=default,
        show_default=True,
        help="The TCP port to listen on. Use 0 for any free port.",
    )


def _address(context: click.Context, option: click.Parameter, text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise click.BadParameter("write it as HOST:PORT, such as 127.0.0.1:18081")
    return host, int(port)


_TARGET_OPTIONS = {
    "target": click.option(
        "--target",
        type=click.Choice(targets.NAMES, case_sensitive=False),
        default="auto",
        help="Where the firmware runs. The default, auto, uses qemu if it is installed, and "
        "otherwise native.",
    ),
    "home": click.option(
        "--home",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Use this home file instead of the built-in home.",
    ),
    "workspace": click.option(
        "--workspace",
        type=click.Path(file_okay=False, path_type=Path),
        help="Run the image of this patched and built openvela workspace. Implies --target "
        "goldfish.",
    ),
    "serial": click.option(
        "--serial",
        metavar="PORT",
        help="Connect to a board at this serial port or pyserial URL. Implies --target serial.",
    ),
    "baud": click.option(
        "--baud",
        type=click.IntRange(min=1),
        default=targets.TargetOptions.baud,
        metavar="RATE",
        show_default=True,
        help="The speed of the serial port.",
    ),
    "image": click.option(
        "--image",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Run this firmware instead of the built-in one.",
    ),
    "drivers": driver_option,
    "storage": click.option(
        "--storage",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="Save the home, its automations and its history in this folder between runs.",
    ),
    "bridge_bind": click.option(
        "--bridge-bind",
        default="127.0.0.1:0",
        callback=_address,
        metavar="HOST:PORT",
        help="The address on which the bridge listens. Default: any free port on 127.0.0.1.",
    ),
    "bridge_host": click.option(
        "--bridge-host",
        metavar="HOST",
        help="The address at which the guest reaches the host. Default: 10.0.2.2 in an emulator.",
    ),
    "timeout": click.option(
        "--timeout",
        type=click.FloatRange(0, 3600, min_open=True),
        default=targets.TargetOptions.timeout,
        metavar="SECONDS",
        show_default=True,
        help="How long one console command may take.",
    ),
}


def note(message: str) -> None:
    """Progress goes to stderr."""
    click.echo(message, err=True)


def gathered(
    command: Command, options: Mapping[str, Command], parameter: str, make: Callable[..., object]
) -> Command:
    """Adds the options. The command receives, as `parameter`, what `make` makes of their values."""

    @functools.wraps(command)
    def with_options(**arguments: Any) -> Any:
        made = make(**{name: arguments.pop(name) for name in options})
        return command(**{parameter: made}, **arguments)

    decorated: Command = with_options
    for option in reversed([*options.values()]):
        decorated = option(decorated)
    return decorated


def with_target_options(command: Command) -> Command:
    """Adds the options that choose a target; the command receives them as `options`."""
    return gathered(command, _TARGET_OPTIONS, "options", targets.TargetOptions)


def target_options(command: Command) -> Command:
    """The same for a command that always boots one: it receives `target`."""

    @functools.wraps(command)
    def with_target(options: targets.TargetOptions, **arguments: Any) -> Any:
        target = targets.choose(options)
        note(f"target: {target.name} ({target.description})")
        if options.drivers:  # this compiles them, so that an error comes before any work
            note(f"firmware: {target.firmware}")
        if options.target == "auto" and target.name == "native":
            note(f"QEMU was not found, so no emulator runs. {targets.HOW_TO_GET_QEMU}")
        return command(target=target, **arguments)

    return with_target_options(with_target)


home_file_option = click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="home.yaml",
    show_default=True,
    help="The file to write, or to add to.",
)
