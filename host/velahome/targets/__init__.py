"""The places where the firmware runs. A new target is one module and one entry here."""

import shutil
from importlib import import_module

from velahome.errors import InputError
from velahome.targets.base import HOW_TO_GET_QEMU, QEMU, Target, TargetOptions

__all__ = ["HOW_TO_GET_QEMU", "NAMES", "QEMU", "Target", "TargetOptions", "choose"]

# Imported when chosen, so that no command pays for another target's libraries.
_CLASSES = {"native": "Native", "qemu": "Qemu", "goldfish": "Goldfish", "serial": "Serial"}
_OWN_OPTIONS = {"workspace": ("goldfish",), "serial": ("serial",), "image": ("qemu", "native")}
_BUILT_IN = ("qemu", "native")
NAMES = ("auto", *_CLASSES)


def choose(options: TargetOptions) -> Target:
    """Returns the target for a `Session`. Raises `InputError` if the options conflict."""
    name = options.target
    given = {option: names for option, names in _OWN_OPTIONS.items() if getattr(options, option)}
    if name == "auto":
        name = next(
            (names[0] for names in given.values()), "qemu" if shutil.which(QEMU) else "native"
        )
    if name not in _CLASSES:
        raise InputError(f"unknown target {name!r}", f"Choose from: {', '.join(NAMES)}.")
    for option, names in given.items():
        if name not in names:
            raise InputError(
                f"--{option} means nothing to the target {name}",
                f"Leave it out, or use --target {names[0]}.",
            )
    if options.drivers and (name not in _BUILT_IN or options.image):
        raise InputError(
            "--driver adds to the built-in firmware of the targets native and qemu only",
            "For a workspace, use `velahome patch apply --driver`. docs/drivers.md covers NuttX.",
        )
    if options.storage and name not in _BUILT_IN:
        raise InputError(
            f"--storage means nothing to the target {name}",
            "Leave it out: that guest saves on its own file system.",
        )
    target: Target = getattr(import_module(f"{__name__}.{name}"), _CLASSES[name])(options)
    return target
