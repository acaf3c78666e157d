"""An owner may let a valve close or a door lock unasked. Nothing ever opens one unasked."""

import pytest

from house import proposed

CLOSE, OPEN = "plan yard.valve state=closed", "plan yard.valve state=open"
YARD = """
room yard
device valve;;;valve has=position state=open
device gas;;;switch power=on
device light;;;light
"""


@pytest.fixture
def yard(default_house):
    default_house.define(YARD)
    default_house.do("policy allow kind=valve to=closed")
    return default_house


@pytest.mark.parametrize(
    "rule",
    [
        "kind=valve",
        "kind=valve to=open",
        "kind=lock to=unlocked",
        "kind=alarm to=disarmed",
        "device=yard.gas to=on",
        "kind=lock to=closed",
        "kind=valve to=nowhere",
        "kind=valve to=",
    ],
)
def test_only_a_safe_direction_can_be_allowed(yard, rule):
    assert yard.refused(f"policy allow {rule}")["code"] == "invalid_policy"


@pytest.mark.parametrize(
    "setting", ["state=open", "position=1", "position_delta=10", "state=closed position=40"]
)
def test_nothing_that_may_open_it_is_allowed(yard, setting):
    yard.do(proposed("plan yard.valve position=0"))
    assert yard["yard.valve.state"] == "closed"
    yard.refused(f"plan yard.valve {setting}")


def test_a_general_allow_does_not_reach_a_safety_device(yard):
    yard.do("policy allow to=off", "policy allow kind=switch to=off")
    yard.refused("plan yard.gas power=off")
    yard.do("policy allow device=yard.gas to=off", "plan yard.gas power=off")


def test_a_confirm_for_the_kind_holds_the_other_direction(yard):
    yard.do("policy confirm kind=valve", CLOSE)
    assert yard.refused(OPEN)["code"] == "confirmation_required"


@pytest.mark.parametrize(
    "rule",
    [
        "deny kind=valve",
        "deny to=closed",
        "confirm kind=valve origin=model",
        "confirm device=yard.valve",
    ],
)
def test_a_deny_and_a_more_specific_confirm_still_win(yard, rule):
    yard.do(f"policy {rule}")
    yard.refused(proposed(CLOSE))


def test_neither_a_rollback_nor_undo_opens_it(yard):
    yard.do("sim_fault yard.light offline")
    assert yard.send(f"{CLOSE}; yard.light power=on")["not_undone"]
    assert yard.refused("undo")["code"] == "denied"
    yard.do("policy confirm kind=valve")
    assert yard.refused("undo")["code"] == "confirmation_required"
    assert yard["yard.valve.state"] == "closed"
    yard.do("confirm p1")
    assert yard["yard.valve.state"] == "open"


def test_the_direction_is_saved(default_house):
    default_house.boot(storage=True)
    default_house.define(YARD)
    default_house.do("policy allow kind=valve to=CLOSED")
    default_house.boot(storage=True)
    assert default_house.do("policy")["rules"] == ["allow kind=valve to=closed"]
