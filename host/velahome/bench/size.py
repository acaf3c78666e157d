"""The firmware's flash, RAM and stack on a microcontroller, compared with their limits."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from velahome.bench.image import Image, Linker, Module
from velahome.bench.measure import Figure
from velahome.errors import InputError
from velahome.firmware.compiler import CORE

FLASH, RAM, WHOLE_FLASH = 64 << 10, 16 << 10, 256 << 10  # ceilings, in bytes

_HEAP = {"malloc", "calloc", "realloc", "aligned_alloc", "free", "sbrk"}
_LISTED = 40
_PROFILE = "VH_PROFILE_FULL"


def measure(firmware: Path, defines: Sequence[str] = ()) -> tuple[Image, Image]:
    """The offline core, which has none of the optional parts, and the whole firmware.

    The whole firmware has the full profile, unless `defines` choose the other.
    """
    if missing := [module for module in CORE if not (firmware / module).is_dir()]:
        raise InputError(f"{firmware} has no {missing[0]} folder", "Name a copy of firmware/.")
    sizes = [name for name in defines if not name.startswith(("VH_WITH_", _PROFILE))]
    if not any(define.startswith(_PROFILE) for define in defines):
        defines = [*defines, f"{_PROFILE}=1"]
    bare, whole = Linker(firmware, [*sizes, "VH_WITH_ALL=0"]), Linker(firmware, defines)
    with bare, whole:
        return bare.link(CORE), whole.link(CORE, whole=True)


def figures(offline: Image, whole: Image) -> Iterator[Figure]:
    heap = {symbol.name.rpartition(":")[2].lstrip("_") for symbol in whole.symbols} & _HEAP
    yield Figure("offline core, flash", offline.flash, "bytes", at_most=FLASH)
    yield Figure("offline core, static RAM", offline.ram, "bytes", at_most=RAM)
    yield Figure("offline core, worst stack", offline.deepest.depth, "bytes")
    yield Figure("whole firmware, flash", whole.flash, "bytes", at_most=WHOLE_FLASH)
    yield Figure("heap functions", len(heap), "", at_most=0)


def table(title: str, image: Image) -> Iterator[str]:
    yield f"{title:18}{'flash':>10}{'RAM':>10}{'stack':>10}"
    total = Module(image.flash, image.ram, image.deepest)
    for name, part in (*image.modules.items(), ("total", total)):
        yield f"  {name:16}{part.flash:10,}{part.ram:10,}{part.deepest.depth:10,}"


def details(image: Image) -> Iterator[str]:
    yield "largest symbols of the offline core"
    for symbol in sorted(image.symbols, key=lambda symbol: -symbol.size)[:_LISTED]:
        place = "RAM" if symbol.in_ram else "flash"
        yield f"{symbol.size:8,}  {place:7}{symbol.module:9}{symbol.name}"
    yield "\nits deepest calls, with their frames"
    for name, frame in image.deepest.frames:
        yield f"{frame:8,}  {name}"
