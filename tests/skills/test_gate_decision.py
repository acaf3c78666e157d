"""The paired test."""

from dataclasses import replace
from itertools import product

import pytest

from velahome.evaluation import Result, Verdict
from velahome.gate.decision import compare, decide, sign_test

VERDICTS = {
    "+": Verdict.RIGHT,
    "-": Verdict.MISSED,
    "!": Verdict.WRONG_CHANGE,
    "?": Verdict.UNANSWERED,
}


def results(marks, repeats=1):
    return [
        Result(str(task), repeat, VERDICTS[mark], None, None, "")
        for task, mark in enumerate(marks)
        for repeat in range(1, repeats + 1)
    ]


def test_the_p_value_is_the_share_of_coin_tosses_that_do_as_well():
    for better, worse in product(range(5), repeat=2):
        tosses = list(product((0, 1), repeat=better + worse))
        assert sign_test(better, worse) == sum(sum(t) >= better for t in tosses) / len(tosses)
    assert sign_test(3000, 3000) == pytest.approx(0.505, abs=0.001)


@pytest.mark.parametrize(
    ("current", "candidate", "outcome", "reason"),
    [
        ("-----+++++", "++++++++++", "accepted", "p = 0.0312"),
        ("-----!++++", "+++++!++++", "accepted", "no more wrong changes"),
        ("----++++++", "++++++++++", "rejected", "p = 0.0625"),
        ("-----+++++", "+++++-++++", "rejected", "no gain"),
        ("----------", "+++++++++!", "rejected", "more wrong changes: 1 against 0"),
        ("?????+++++", "++++++++++", "undecided", "5 of 20 runs unanswered"),
        ("----------", "+++++++++?", "undecided", "1 of 20 runs unanswered"),
        ("---------", "+++++++++", "undecided", "needs 10 tasks"),
        ("----------+", "++++++++++", "undecided", "not run on the same tasks"),
        ("", "", "undecided", "needs 10 tasks"),
    ],
)
def test_decisions(current, candidate, outcome, reason):
    decision = decide(compare(results(current), results(candidate)))
    assert decision.outcome == outcome
    assert reason in decision.reason


def test_repeats_do_not_make_one_task_a_gain():
    comparison = compare(results("-+++++++++", 50), results("++++++++++", 50))
    assert (comparison.better, comparison.p_value) == (1, 0.5)


def test_a_quoted_task_can_lose_but_not_gain():
    comparison = compare(results("-+-"), results("+-+"), quoted={"0", "1"})
    assert (comparison.better, comparison.worse) == (1, 1)


@pytest.mark.parametrize(("status", "outcome"), [(200, "accepted"), (504, "undecided")])
def test_a_model_that_calls_without_end_has_failed_the_task(status, outcome):
    right = [Result(str(task), 1, Verdict.RIGHT, None, None, "") for task in range(10)]
    calls = [{"name": "smart_env_query"}]
    endless = [
        replace(run, verdict=Verdict.UNANSWERED, calls=calls, status=status) for run in right
    ]
    assert decide(compare(endless, right)).outcome == outcome
