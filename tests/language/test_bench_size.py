"""The firmware fits its ceilings, and the measurement notices each way of not fitting."""

import re
import shutil

import pytest

from support import cli
from velahome.bench import size
from velahome.bench.image import Linker
from velahome.bench.stack import Unbounded
from velahome.firmware.compiler import CORE
from velahome.resources import FIRMWARE

KEPT = "__attribute__((used, retain))"  # by the linker, though nothing refers to it

# The deep frame is reached only through the output's sink pointer.
BLOAT = """
#include "base/out.h"
KEPT const char bloat_table[300000] = {1};
KEPT char bloat_ram[17000];
KEPT void *malloc(size_t size) { return bloat_ram + size; }
static void deep_sink(void *context, const char *bytes, size_t len)
{
    volatile char frame[30000];
    frame[len] = *bytes;
    *(char *)context = frame[0];
}
KEPT vh_sink *const bloat_sink = deep_sink;
""".replace("KEPT", KEPT)


@pytest.fixture
def link_with(tmp_path):
    """Links the firmware's output code with one more source file, in a module called home."""
    shutil.copytree(FIRMWARE / "base", tmp_path / "base")
    (tmp_path / "home").mkdir()
    entry = tmp_path / "entry.c"
    entry.write_text('#include "base/out.h"\nvoid entry(vh_out *out) { vh_emit(out, "{}"); }\n')

    def link(name, text):
        (tmp_path / "home" / f"{name}.c").write_text(text)
        linker = Linker(tmp_path, [])
        with linker:
            return linker.link(["base", "home"], entry=entry)

    return link


def test_the_firmware_fits_its_ceilings(tmp_path):
    copy = shutil.copytree(FIRMWARE, tmp_path / "my 固件")
    (copy / "tools/option.c").write_text('_Static_assert(OPTION == 7, "-D must reach each file");')
    options = ("--firmware", copy, "-DOPTION=7", "--symbols")
    shown = cli("bench", "size", *options, status=1, timeout=600).stdout  # it compiles four times
    for name in ("offline core, static RAM", "whole firmware, flash", "heap functions"):
        assert re.search(rf"^{name} .*: met$", shown, re.M), shown
    # The offline core misses its ceiling of flash; see docs/benchmarks.md. It must not grow freely.
    assert shown.count(": MISSED") == 1
    flash = re.search(r"^offline core, flash +([\d,]+) bytes", shown, re.M)[1]
    assert int(flash.replace(",", "")) <= 96 << 10
    for module in CORE:
        assert re.search(rf"^  {module} +[1-9][\d,]+ +[\d,]+ +[1-9][\d,]+$", shown, re.M)
    assert "its deepest calls, with their frames" in shown


def test_every_limit_can_be_missed(link_with):
    small = link_with("bloat", "typedef int nothing;")
    assert not any(figure.missed for figure in size.figures(small, small))
    large = link_with("bloat", BLOAT)
    assert sum(figure.missed for figure in size.figures(large, large)) == 4
    shown = "\n".join(size.details(large))
    assert re.search(r"300,000 +flash +home +bloat_table", shown)
    assert re.search(r"vh_out_raw\n +30,0\d\d +bloat.c:deep_sink", shown)


def test_frames_add_up_along_the_deepest_calls(link_with):
    def function(name, length, then=""):
        body = f"volatile char frame[{length}]; frame[at] = 1; {then} return frame[0];"
        return f"{KEPT} __attribute__((noinline)) int {name}(int at) {{ {body} }}\n"

    # Several calls in a row can make the compiler call through a register.
    calls = "narrow(at); wide(at); wide(at + 1); wide(at + 2); wide(at + 3);"
    text = function("narrow", 100) + function("wide", 5000) + function("outer", 1000, calls)
    deepest = link_with("frames", text).modules["home"].deepest
    assert [name for name, _ in deepest.frames] == ["outer", "wide"]
    assert 6000 <= deepest.depth <= 6064


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "direct",
            KEPT + "int fib(int n) { return n < 2 ? n : fib(n - 1) * fib(n - 2) + 1; }",
            "may recurse: fib → fib",
        ),
        (
            "callback",
            '#include "base/out.h"\n'
            'void echo(void *out, const char *at, size_t n) { vh_emit(out, "%.*s", (int)n, at); }\n'
            f"{KEPT} vh_sink *const echoing = echo;",
            "may recurse: .*echo",
        ),
        (
            "variable",
            KEPT
            + "int sized(int n) { volatile char frame[n]; frame[0] = 1; return frame[n / 2]; }",
            "sized has a frame of no fixed size",
        ),
    ],
)
def test_a_stack_without_a_bound_is_an_error(link_with, name, text, message):
    with pytest.raises(Unbounded, match=message):
        link_with(name, text)


def test_a_folder_that_is_not_the_firmware_is_refused(tmp_path):
    assert "has no base folder" in cli("bench", "size", "--firmware", tmp_path, status=2).stderr


def test_a_missing_compiler_is_named(tmp_path):
    # A stand-in for its absence, which fails in the interpreter's own words.
    (tmp_path / "ziglang.py").write_text("raise SystemExit('No module named ziglang')")
    assert "pip install ziglang" in cli("bench", "size", cwd=tmp_path, status=3).stderr
