"""The deepest stack of a linked Cortex-M image, along its call graph.

Frames and direct calls are read from the machine code, so the compiler's runtime counts too, and a
tail call counts as a call. A call through a pointer may reach every function of that C type
whose address is taken anywhere. The types are read from the compiler's LLVM IR, in which
-fsanitize=kcfi marks each function and each such call with a hash of its type.

The shell's loop runs commands while a model is awaited, so its callbacks enter the firmware again.
That nests at most twice, which the call graph cannot show. Each entry counts as a chain of its own.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import capstone

from velahome.errors import VelahomeError

_REENTERING = "shell_loop.c:"
_DEFINE = "home_commands.c:define"  # a command that runs other commands, and never itself
_OUTLINED = "OUTLINED_FUNCTION_"  # instructions that -Oz shares between functions
_SAVE_LINK = "lr, [sp, #-0x8]!"  # around a call to one of those; undone right after it
_CONDITION = "(?:eq|ne|[hc]s|lo|cc|mi|pl|v[sc]|hi|ls|[gl][et])?"

# The one fact that is taken on trust. This sink writes to a buffer, so the output function that it
# enters a second time calls no sink there.
_BUFFERING_SINK, _OUTPUT = "http.c:stage", "vh_out_raw"

_DEFINITION = re.compile(r"^define [^@]*@([^(]+)\((?:.* !kcfi_type (!\d+))?")
_TYPE_HASH = re.compile(r"^(!\d+) = !\{i32 (-?\d+)\}$", re.M)
_POINTER_CALL = re.compile(r'\[ "kcfi"\(i32 (-?\d+)\) \]')
_ADDRESS = re.compile(r"@([\w.:-]+)(?![\w.:(-])")


class Unbounded(VelahomeError):
    """The stack has no limit that could be stated."""

    exit_status = 1


@dataclass(frozen=True)
class Function:
    name: str  # file.c:name if it is static
    address: int
    size: int
    code: tuple[tuple[int, bytes], ...]  # runs of instructions, each with its address
    constants: frozenset[int]  # the words of data between them


@dataclass(frozen=True)
class CallChain:
    """The deepest calls from one function: each name, with its frame in bytes."""

    frames: tuple[tuple[str, int], ...] = ()

    @property
    def depth(self) -> int:
        return sum(size for _, size in self.frames)


@dataclass
class _Node:
    name: str
    frame: int = 0
    callees: set[int] = field(default_factory=set)
    calls_pointer: bool = False
    mentions: set[int] = field(default_factory=set)  # functions whose address it holds


def _qualified(listing: str) -> str:
    """Names each static function file.c:name."""
    file = Path(re.findall(r'^source_filename = "(.*)"', listing, re.M)[0]).name
    static = set(re.findall(r"^define internal [^@]*@([\w.]+)", listing, re.M))
    return re.sub(r"@([\w.]+)", lambda m: f"@{file}:{m[1]}" if m[1] in static else m[0], listing)


def pointer_targets(listings: Iterable[str]) -> dict[str, set[str]]:
    """For each function that calls through a pointer, the names of those that it may reach."""
    defined, called = defaultdict(set), defaultdict(set)
    taken: set[str] = set()
    caller = ""
    for listing in listings:
        hashes = dict(_TYPE_HASH.findall(listing))
        for line in _qualified(listing).splitlines():
            if definition := _DEFINITION.match(line):
                caller = definition[1]
                defined[hashes.get(definition[2])].add(caller)
            elif call := _POINTER_CALL.search(line):
                called[caller].add(call[1])
            taken.update(_ADDRESS.findall(line))
    taken = {name for name in taken if not name.startswith(_REENTERING)}
    targets = {
        name: {target for c_type in types for target in defined[c_type] & taken}
        for name, types in called.items()
    }
    targets.get(_DEFINE, set()).discard(_DEFINE)
    return targets


def _growth(name: str, operation: str, operands: str) -> int:
    """How many bytes one instruction adds to the stack."""
    if operation.startswith("push") or (operands.startswith("sp!") and "db" in operation):
        return 4 * (operands.partition("{")[2].count(",") + 1)
    if stored := re.search(r"\[sp, #-(\w+)\]!", operands):
        return int(stored[1], 0)
    if not operands.startswith("sp,") or operation.startswith(("ldm", "stm", "str", "cmp")):
        return 0
    amount = re.fullmatch(r"sp, (?:sp, )?#(\w+)", operands)
    if not amount or not operation.startswith(("add", "sub")):
        raise Unbounded(f"{name} has a frame of no fixed size", "Give its arrays fixed lengths.")
    return int(amount[1], 0) if operation.startswith("sub") else 0


def _read(function: Function, starts: list[int]) -> _Node:
    decoder = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)
    node, link = _Node(function.name), 0
    for start, code in function.code:
        for _, _, operation, operands in decoder.disasm_lite(code, start):
            growth = _growth(function.name, operation, operands)
            if operands == _SAVE_LINK:
                link = growth
            else:
                node.frame += growth
            if branch := re.fullmatch(rf"b(l?){_CONDITION}(?:\.w)?", operation):
                target = int(operands.lstrip("#"), 0)
                is_inside = 0 <= target - function.address < function.size
                if not is_inside or (branch[1] and target == function.address):
                    node.callees.add(max(other for other in starts if other <= target))
            elif operation.startswith("blx") or (operation.startswith("bx") and operands != "lr"):
                node.calls_pointer = True
    node.frame += link
    node.mentions = {at for at in starts if at + 1 in function.constants}
    return node


def _graph(functions: list[Function], targets: Mapping[str, set[str]]) -> dict[int, _Node]:
    starts = [function.address for function in functions]
    nodes = {function.address: _read(function, starts) for function in functions}
    shared = {at: nodes.pop(at) for at in list(nodes) if _OUTLINED in nodes[at].name}
    for node in nodes.values():
        parts = [shared[at] for at in node.callees if at in shared]
        node.frame += max((part.frame for part in parts), default=0)
        node.callees = node.callees.union(*(part.callees for part in parts)) - shared.keys()
        if any(part.calls_pointer for part in (node, *parts)):
            if not node.mentions and node.name not in targets:
                raise Unbounded(f"{node.name} calls through a pointer of unknown type")
            node.callees |= node.mentions  # -Oz keeps a frequent callee's address in a register
    named = {node.name: at for at, node in nodes.items()}
    if _BUFFERING_SINK in named and named.get(_OUTPUT) in nodes[named[_BUFFERING_SINK]].callees:
        output = named[_OUTPUT]
        nodes[-output] = _Node(
            f"{_OUTPUT}, buffered", nodes[output].frame, {*nodes[output].callees}
        )
        nodes[named[_BUFFERING_SINK]].callees ^= {output, -output}
    for node in nodes.values():
        reachable = targets.get(node.name, ())
        node.callees |= {at for at, other in nodes.items() if other.name in reachable}
    return nodes


def deepest(functions: list[Function], targets: Mapping[str, set[str]]) -> dict[int, CallChain]:
    """The deepest chain from each function, by its address."""
    nodes = _graph(functions, targets)
    chains: dict[int, CallChain] = {}
    try:
        for at in TopologicalSorter({at: n.callees for at, n in nodes.items()}).static_order():
            node = nodes[at]
            below = (chains[callee] for callee in sorted(node.callees))
            rest = max(below, key=lambda chain: chain.depth, default=CallChain())
            chains[at] = CallChain(((node.name, node.frame), *rest.frames))
    except CycleError as error:
        cycle = " → ".join(nodes[at].name for at in reversed(error.args[1]))
        raise Unbounded(
            f"the firmware may recurse: {cycle}",
            "Write a loop. If a callback closes the cycle, give it a signature of its own.",
        ) from None
    return chains
