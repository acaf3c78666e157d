"""The benchmarks' own C follows the firmware's headers. No other test compiles all of it."""

import subprocess

import pytest

from support import needs
from velahome.firmware.compiler import WARNINGS
from velahome.resources import FIRMWARE, PACKAGE


@pytest.mark.parametrize("name", ["entry.c", "parse.c", "scale.c"])
def test_it_compiles(name):
    command = [needs("clang"), "-std=c11", *WARNINGS, "-fsyntax-only", f"-I{FIRMWARE}"]
    done = subprocess.run([*command, PACKAGE / "bench/c" / name], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
