"""Links firmware modules for a Cortex-M4 with plain -Os, and reads what each takes in the image."""

import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from velahome.bench import stack
from velahome.firmware.compiler import sources, zig_cc

ENTRY = "entry"  # c/entry.c, which owns the home and the conversation
RUNTIME = "runtime"  # what the compiler adds: memcpy and the like
STRINGS = "strings"  # every module's literals, which the linker merges

_ENTRY = Path(__file__).with_name("c") / "entry.c"
_TARGET = ("-target", "thumb-freestanding-eabi", "-mcpu=cortex_m4", "-Os")
_FLAGS = (
    *_TARGET,
    *("-g0", "-ffreestanding", "-fomit-frame-pointer", "-fno-unwind-tables"),
    *("-ffunction-sections", "-fdata-sections"),
)


@dataclass(frozen=True)
class Symbol:
    name: str
    module: str
    size: int
    in_ram: bool


@dataclass
class Module:
    flash: int = 0
    ram: int = 0
    deepest: stack.CallChain = field(default_factory=stack.CallChain)  # from any of its functions


@dataclass(frozen=True)
class Image:
    modules: dict[str, Module]
    symbols: list[Symbol]

    @property
    def flash(self) -> int:
        return sum(module.flash for module in self.modules.values())

    @property
    def ram(self) -> int:
        return sum(module.ram for module in self.modules.values())

    @property
    def deepest(self) -> stack.CallChain:
        """As if the entry called whichever function goes deepest."""
        own = self.modules[ENTRY].deepest
        others = (module.deepest for name, module in self.modules.items() if name != ENTRY)
        chains = (own, *(stack.CallChain(own.frames[:1] + chain.frames) for chain in others))
        return max(chains, key=lambda chain: chain.depth)


def _script(modules: Sequence[str], keep_unused: bool) -> str:
    """Sections named kind.module, with either all of a module or what the entry needs of it."""
    kinds = {"flash": ".text* .rodata*", "data": ".data*", "bss": ".bss*"}
    lines = ["ENTRY(entry)", "SECTIONS {", "/DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }"]
    lines.append(f"flash.{STRINGS} : {{ *(.rodata.str*) }}")
    for kind, inputs in kinds.items():
        for name in modules:
            files = f"*/{name}-*.o({inputs})"
            lines.append(f"{kind}.{name} : {{ {f'KEEP({files})' if keep_unused else files} }}")
        lines.append(f"{kind}.{RUNTIME} : {{ *({inputs}) }}")
    return "\n".join([*lines, "}"])


def _symbols(elf: Any) -> Iterator[tuple[str, Any]]:
    """Each symbol with its name, which is file.c:name if it is static."""
    file = ""
    for symbol in elf.get_section_by_name(".symtab").iter_symbols():
        info = symbol["st_info"]
        file = symbol.name if info["type"] == "STT_FILE" else file
        is_static = info["bind"] == "STB_LOCAL" and symbol["st_other"]["visibility"] != "STV_HIDDEN"
        yield f"{file}:{symbol.name}" if is_static else symbol.name, symbol


def _functions(section: Any, symbols: list[tuple[str, Any]]) -> Iterator[stack.Function]:
    """Arm's mapping symbols say where instructions ($t) and data ($d) begin."""
    base, content = section["sh_addr"], section.data()
    marks = sorted((s["st_value"], s.name[1]) for _, s in symbols if s.name.startswith("$"))
    runs = list(pairwise([*marks, (base + len(content), "d")]))
    for name, symbol in symbols:
        if symbol["st_info"]["type"] != "STT_FUNC":
            continue
        at, size = symbol["st_value"] & ~1, symbol["st_size"]
        code, constants = [], set[int]()
        for (start, kind), (end, _) in runs:
            start, end = max(start, at), min(end, at + size)
            if kind == "t" and start < end:
                code.append((start, content[start - base : end - base]))
            elif kind == "d":
                words = range(start + -start % 4 - base, end - base, 4)
                constants.update(int.from_bytes(content[i : i + 4], "little") for i in words)
        yield stack.Function(name, at, size, tuple(code), frozenset(constants))


def _read(elf: Any, names: Sequence[str], listings: list[str]) -> Image:
    image = Image({name: Module() for name in (*names, STRINGS, RUNTIME)}, [])
    table = list(_symbols(elf))
    owners: dict[stack.Function, Module] = {}
    for index, section in enumerate(elf.iter_sections()):
        if not section["sh_flags"] & SH_FLAGS.SHF_ALLOC:
            continue
        name = section.name.rpartition(".")[2]
        name = name if name in image.modules else RUNTIME
        module, in_ram = image.modules[name], bool(section["sh_flags"] & SH_FLAGS.SHF_WRITE)
        module.ram += section["sh_size"] if in_ram else 0
        module.flash += section["sh_size"] if section["sh_type"] != "SHT_NOBITS" else 0
        inside = [(label, symbol) for label, symbol in table if symbol["st_shndx"] == index]
        image.symbols.extend(Symbol(label, name, s["st_size"], in_ram) for label, s in inside)
        owners.update(dict.fromkeys(_functions(section, inside), module))
    chains = stack.deepest(list(owners), stack.pointer_targets(listings))
    for function, module in owners.items():
        chain = chains.get(function.address, stack.CallChain())
        module.deepest = max(module.deepest, chain, key=lambda one: one.depth)
    return image


class Linker(tempfile.TemporaryDirectory[str]):
    """Compiles each source once, for any number of images."""

    def __init__(self, firmware: Path, defines: Sequence[str]) -> None:
        super().__init__(prefix="velahome-size-")
        self._firmware = firmware.absolute()
        self._flags = [*_FLAGS, *(f"-D{define}" for define in defines)]

    def link(self, modules: Sequence[str], *, whole: bool = False, entry: Path = _ENTRY) -> Image:
        """With `whole`, the entry runs the shell, and unused code is kept too."""
        folder = Path(self.name)
        jobs: dict[Path, list[str | Path]] = {
            folder / f"{module}-{source.stem}.o": [source]
            for module in modules
            for source in sources(self._firmware, [module])
        }
        jobs[folder / f"{ENTRY}-{whole}.o"] = [entry, "-DWHOLE_FIRMWARE"] if whole else [entry]
        with ThreadPoolExecutor() as pool:
            listings = list(pool.map(self._compile, jobs, jobs.values()))
        script, linked = folder / "link.ld", folder / "image.elf"
        script.write_text(_script([*modules, ENTRY], keep_unused=whole))
        keep_symbols = "-g"
        flags = (*_TARGET, keep_symbols, f"-Wl,-T,{script}", "-Wl,-e,entry", "-Wl,-O2")
        zig_cc(self._firmware, *flags, *jobs, "-o", linked)
        with linked.open("rb") as stream:
            return _read(ELFFile(stream), [*modules, ENTRY], listings)

    def _compile(self, out: Path, arguments: Sequence[str | Path]) -> str:
        """Makes the object file, and returns the same code as LLVM IR."""
        listing = out.with_suffix(".ll")
        if not out.exists():
            zig_cc(self._firmware, *self._flags, *arguments, "-c", "-o", out)
            as_ir = ("-S", "-emit-llvm", "-fsanitize=kcfi", "-Wno-unused-command-line-argument")
            zig_cc(self._firmware, *self._flags, *arguments, *as_ir, "-o", listing)
        return listing.read_text("utf-8")
