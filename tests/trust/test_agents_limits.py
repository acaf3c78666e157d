"""An agent cannot hide behind a timer or a rule, crowd the user out, or stop the user's rules."""

import json

import pytest

from house import proposed
from support import ROOT
from velahome.devices.importing.guard_words import GuardWords

NAMES = {
    **dict.fromkeys(["Garage", "大门", "大門", "燃氣", "Front gate", "GAS", "车库门"], True),
    **dict.fromkeys(["Front door light", "Alarm clock", "车库灯", "Outdoor plug", "Kettle"], False),
}


def switch_on(house, by="mcp_call"):
    return house.send(f'{by} smart_switch_control {{"room":"den","power":"on"}}')


@pytest.mark.parametrize(("name", "guarded"), NAMES.items())
def test_the_firmware_and_the_importer_guard_the_same_names(default_house, name, guarded):
    names = f"{name};" if name.isascii() else f";{name}"
    default_house.define(f"room den;;\ndevice plug;{names};switch")
    assert switch_on(default_house)["ok"] is not guarded
    guard_words = GuardWords(default_house.send("home_describe")["guard_words"])
    assert guard_words.is_guarded(name) is guarded


def test_the_manual_has_every_guard_word(default_house):
    lists = default_house.send("home_describe")["guard_words"].values()
    words = {word for each in lists for word in each}
    manual = (ROOT / "docs/homes.md").read_text("utf-8")
    assert len(words) > 40 and [word for word in words if word not in manual] == []


def test_an_agents_looping_rules_do_not_swallow_the_users_rule(house):
    house.do(
        "rule kitchen.light.power=on kitchen.fan power=on",
        proposed("rule bedroom.light.power=on kitchen.light power=on", "mcp"),
        proposed("rule kitchen.fan.power=on bedroom.light power=off", "mcp"),
        "plan bedroom.light power=on",
    )
    assert house["kitchen.fan.power"] == "on"


@pytest.mark.parametrize(("rule", "kettle"), [("origin=mcp", "on"), ("cause=mcp", "off")])
def test_a_denial_can_follow_the_cause_through_the_users_rule(house, rule, kettle):
    house.do(
        f"policy deny device=kitchen.kettle {rule}",
        "rule kitchen.light.power=on kitchen.kettle power=on",
        'mcp_call smart_light_control {"room":"kitchen","power":"on"}',
    )
    assert house["kitchen.kettle.power"] == kettle
    house.do("plan kitchen.light power=off", "plan kitchen.light power=on")
    assert house["kitchen.kettle.power"] == "on"


def test_the_approval_for_an_agents_timer_names_the_agent(house):
    house.do("policy confirm kind=lock", proposed("timer 1 hall.lock state=unlocked", "mcp"))
    house.idle(2)
    (held,) = house.listed("pending")
    assert held["agent"] == "mcp"


def test_an_agent_that_fills_its_tables_leaves_room_for_the_user(house):
    house.do("policy confirm kind=lock")
    for command in (
        "plan hall.lock state=unlocked; bedroom.light brightness={}",
        "timer 1h bedroom.light brightness={}",
    ):
        errors = [house.send(proposed(command.format(n), "mcp")).get("error") for n in range(17)]
        assert errors[-1] == "table full"
    house.do("timer 1h kitchen.light power=on")
    house.do(f"confirm {house.send('plan hall.lock state=unlocked')['pending']}")
    assert house["hall.lock.state"] == "unlocked"


@pytest.mark.parametrize("rule", ["kind=curtain field=power", "device=kitchen.fan kind=light"])
def test_a_rule_that_could_never_match_is_refused(house, rule):
    house.refused(f"policy deny {rule}")
    assert house.do("policy")["rules"] == []


def causes(house):
    """For each device that has changed: the origin of its latest change, and the cause."""
    changes = [entry for entry in house.objects("audit") if entry.get("outcome") == "changed"]
    return {entry["device"]: (entry["origin"], entry["cause"]) for entry in changes}


@pytest.mark.parametrize(
    "lines",
    [
        [proposed("plan kitchen.light power=on", "mcp")],
        [proposed("timer 5 kitchen.light power=on", "mcp"), "clock_advance 5"],
        [proposed("scene a kitchen.light power=on", "mcp"), "scene a"],
        ["scene a kitchen.light power=on", proposed("scene a", "mcp")],
        [proposed("rule bedroom.humidity>1 kitchen.light power=on", "mcp")],
    ],
    ids=["plan", "timer", "its scene", "the user's scene", "rule"],
)
def test_what_an_agent_set_off_names_it_through_the_users_rules(house, lines):
    house.do("rule kitchen.light.power=on kitchen.fan power=on")
    house.do("rule kitchen.fan.power=on kitchen.kettle power=on", *lines)
    assert causes(house)["light"][1] == "mcp"
    assert causes(house)["fan"] == causes(house)["kettle"] == ("rule", "mcp")

    house.do("plan kitchen.fan power=off; kitchen.kettle power=off", "plan kitchen.fan power=on")
    assert causes(house)["kettle"] == ("rule", "console")


def test_an_approval_names_the_agent_that_set_off_the_users_rule(house):
    house.do("policy confirm kind=lock", "rule kitchen.light.power=on hall.lock state=unlocked")
    house.do(proposed("plan kitchen.light power=on", "mcp"))
    assert [(held["by"], held["agent"]) for held in house.listed("pending")] == [("rule", "mcp")]
    house.do("confirm p1")
    assert causes(house)["lock"] == ("rule", "mcp")


def test_an_agents_preference_names_it_when_the_user_speaks(house):
    house.do(proposed("remember bedroom.ac target_temp_c=18", "mcp"))
    house.lines("smarthome_nl turn on the bedroom ac")
    assert house["bedroom.ac.target_temp_c"] == 18 and causes(house)["ac"] == ("language", "mcp")


def test_an_agent_reads_long_listings_in_small_pages(house):
    steps = "; ".join(["bedroom.light power=on brightness=10"] * 64)
    for n in range(20):
        assert house.send_in_pieces(f"scene name{n} {steps}")["ok"]
    items, page = [], {"next": 0}
    while "next" in page:
        (text,) = filter(None, house.lines(proposed(f"automations from {page['next']}")))
        page = json.loads(text)
        assert len(text) < 5000
        items += page["automations"]
    assert [item["id"] for item in items] == house.ids()
    assert all(item["steps"].count("bedroom") + item["more_steps"] == 64 for item in items)
