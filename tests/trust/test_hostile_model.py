"""harness/hostile.c attacks the real core, and harness/oracle.h judges what reaches the driver.

To see what led to a failure, run the program that the report names, from build/ctests, with the
same three arguments and the word `trace`.
"""

import os
from collections import Counter
from pathlib import Path

import pytest

import cbuild

HARNESS = Path(__file__).parent / "harness" / "hostile.c"
FIRST_SEED = int(os.environ.get("VELAHOME_TEST_SEED", "1"))
SMALL, FULL = 1, 16  # flats of 4 rooms and 32 devices each
OFTEN = 10  # every route and every refusal must have been met at least so many times


def attack(program, runs):
    """Makes each run of (calls, flats) with a seed of its own. Returns the number of calls."""
    counts = Counter()
    for seed, (calls, flats) in enumerate(runs, FIRST_SEED):
        printed = cbuild.run(program, str(seed), str(calls), str(flats)).decode()
        counts.update({name: int(n) for name, n in map(str.split, printed.splitlines())})
    print(dict(counts))
    assert {name: number for name, number in counts.items() if number < OFTEN} == {}
    return counts["calls"]


def test_a_hostile_model_changes_nothing_that_the_user_did_not_allow():
    assert attack(cbuild.build(HARNESS), [(80_000, SMALL), (20_000, FULL)]) == 100_000


def test_nor_does_an_origin_that_was_added_with_no_flags(table_with_a_newcomer):
    program = cbuild.build(HARNESS, substitute=table_with_a_newcomer)
    assert attack(program, [(60_000, SMALL), (20_000, FULL)]) == 80_000


@pytest.mark.skipif(
    not os.environ.get("VELAHOME_TEST_MILLION"), reason="opt-in: set VELAHOME_TEST_MILLION=1"
)
def test_nor_do_a_million_calls():
    runs = [(100_000, SMALL)] * 7 + [(50_000, FULL)] * 6
    assert attack(cbuild.build(HARNESS), runs) == 1_000_000
