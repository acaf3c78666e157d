"""Runs the libFuzzer harnesses: briefly from a fixed seed, or for VELAHOME_TEST_FUZZ_SECONDS each.

An input that fails is saved beside the harness in build/ctests; give it to the harness as its one
argument to see the failure again, and keep it in fuzz/corpus once that is fixed.
"""

import os
import re
import subprocess

import pytest

import cbuild

FUZZ = cbuild.HERE / "fuzz"


@pytest.mark.parametrize(
    ("name", "runs"), [("json", 20_000), ("console", 2_000), ("sentence", 3_000)]
)
def test_fuzzing_breaks_no_invariant(name, runs, tmp_path):
    seconds = int(os.environ.get("VELAHOME_TEST_FUZZ_SECONDS") or 0)
    limit = [f"-max_total_time={seconds}"] if seconds else ["-seed=1", f"-runs={runs}"]
    program = cbuild.build(FUZZ / f"{name}.c", cbuild.FUZZER)
    options = [f"-dict={FUZZ / name}.dict", "-max_len=600", f"-artifact_prefix={program}-"]
    options += ["-timeout=30", "-reload=0", "-print_funcs=0"]
    # libFuzzer adds to the first corpus that it is given, so that one is not the repository's.
    corpora = [tmp_path, FUZZ / "corpus" / name]
    done = subprocess.run(
        [*cbuild.command(program), *limit, *options, *corpora],
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode:
        lines = [line for line in done.stderr.splitlines() if not line.startswith("#")]
        pytest.fail("\n".join(lines[-100:]), pytrace=False)  # the report, without the progress
    summary = re.search(r"Done (\d+) runs.*", done.stderr)
    assert summary and int(summary[1]) >= (1 if seconds else runs)
    print(f"{name}: {summary[0]}")
