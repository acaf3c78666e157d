"""An origin that is added to the table with no flags can do nothing that `mcp` cannot.

Each test runs as both. The run as `mcp` shows that the test describes the limit rightly.
"""

import pytest

import house as rig
from house import call, proposed

KETTLE_ON = "kitchen.kettle power=on"


@pytest.fixture(scope="module")
def running_house(table_with_a_newcomer):
    with rig.started(table_with_a_newcomer) as house:
        yield house


@pytest.fixture(params=["mcp", "newcomer"])
def agent(request):
    return request.param


def switch_on(by):
    return call("switch", by, room="kitchen", device="kettle", power="on")


def test_it_is_an_agent_whose_writes_are_audited_by_its_name(house, agent):
    assert {"id": agent, "agent": True} in house.send("home_describe")["origins"]
    answer, (entry,) = house.audited(switch_on(agent))
    assert answer["ok"] and (entry["origin"], entry["cause"]) == (agent, agent)


@pytest.mark.parametrize(
    ("ruling", "code"), [("deny", "denied"), ("confirm", "confirmation_required")]
)
def test_a_policy_rule_for_mcp_binds_it(house, agent, ruling, code):
    house.do(f"policy {ruling} kind=switch origin=mcp", f"scene tea {KETTLE_ON}")
    for line in (
        switch_on(agent),
        *(proposed(c, agent) for c in (f"plan {KETTLE_ON}", "scene tea")),
    ):
        assert house.refused(line)["code"] == code
    assert house.do(switch_on("console"))["changed"]


@pytest.mark.parametrize("kept", ["timer 5", "rule kitchen.light.power=on", "scene tea"])
def test_what_it_wrote_stays_bound_by_that_rule(house, agent, kept):
    house.do(proposed(f"{kept} {KETTLE_ON}", agent), "policy deny kind=switch origin=mcp")
    house.do("plan kitchen.light power=on")
    house.idle(6)
    house.send("scene tea")
    assert house["kitchen.kettle.power"] == "off"
    assert "denied" in [entry["outcome"] for entry in house.objects("audit")[:-1]]


def test_a_rule_about_what_mcp_sets_off_binds_it(house, agent):
    house.do(f"rule kitchen.light.power=on {KETTLE_ON}", "policy deny kind=switch cause=mcp")
    house.do(call("light", agent, room="kitchen", power="on"))
    (event,) = house.events
    assert event["result"]["code"] == "denied" and house["kitchen.kettle.power"] == "off"


def test_a_rule_that_allows_another_origin_does_not_allow_it(house, agent):
    house.do("policy strict", "policy allow kind=fan origin=console,language,model")
    answer = house.refused(call("fan", agent, room="kitchen", power="on"))
    assert answer["code"] == "confirmation_required"


@pytest.mark.parametrize("owner", ["console", "model"])
def test_it_cannot_cancel_expire_or_replace_the_items_of_others(house, agent, owner):
    for command in (
        "scene night all.light power=off",
        "timer 1h all.light power=off",
        "rule kitchen.fan.power=on kitchen.light power=on",
        "remember bedroom.ac target_temp_c=24",
    ):
        house.do(command if owner == "console" else proposed(command, owner))
    before = house.listed()
    attempts = [f"scene night {KETTLE_ON}", "remember bedroom.ac target_temp_c=30"]
    for item in before:
        attempts += [f"cancel {item['id']}", f"forget {item['id']}", f"expire {item['id']} 1"]
    assert len(attempts) == 14
    for attempt in attempts:
        assert house.refused(proposed(attempt, agent))["code"] == "denied", attempt
    assert house.listed() == before


def test_it_cannot_fill_the_tables_of_the_user(house, agent):
    answers = [house.send(proposed(f"scene own_{n} {KETTLE_ON}", agent)) for n in range(20)]
    assert [answer.get("code") for answer in answers] == [None] * 16 + ["table_full"] * 4
    house.do(f"scene tea {KETTLE_ON}")


def test_it_cannot_approve_or_change_the_policy(house, agent):
    unlock = call("safety", agent, room="hall", device="lock", state="unlocked")
    assert house.refused(unlock)["code"] == "denied"
    house.do("policy confirm kind=lock")
    held = house.refused(unlock)["pending"]
    for command in (f"confirm {held}", f"reject {held}", "policy clear", "home_reset", "accept h1"):
        assert house.refused(proposed(command, agent))["code"] == "unknown_command"
    assert house.ids("pending") == [held]
    house.do(f"confirm {held}")
    assert house["hall.lock.state"] == "unlocked"


def test_it_has_the_rate_limit(house, agent):
    house.do("policy rate 3")
    answers = [house.send(call("light", agent, room="kitchen", brightness=n)) for n in range(1, 6)]
    assert [answer.get("code") for answer in answers] == [None] * 3 + ["rate_limit"] * 2
    assert house["kitchen.light.brightness"] == 3


def test_its_own_timers_count_against_its_rate_limit(house, agent):
    house.do("policy rate 3", proposed("timer every 1 kitchen.light brightness_delta=1", agent))
    results = [house.idle(1)[0]["result"] for _ in range(4)]
    assert [result.get("code") for result in results] == [None] * 2 + ["rate_limit"] * 2


def test_a_temperature_in_the_wrong_unit_is_refused_and_not_clamped(house, agent):
    assert (
        house.refused(call("ac", agent, room="bedroom", target_temp_c=72))["code"] == "out_of_range"
    )
    assert house.do(call("ac", "console", room="bedroom", target_temp_c=72))["target_temp_c"] == 30
