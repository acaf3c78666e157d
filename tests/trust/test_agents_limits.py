"""An agent cannot hide behind a timer or a rule, crowd the user out, or stop the user's rules."""

import re

import pytest

from house import proposed
from support import ROOT
from velahome.homes import guard_words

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
    assert guard_words.is_guarded(name) is guarded


def test_the_manual_has_every_guard_word():
    source = (ROOT / "firmware/home/guard_words.inc").read_text("utf-8")
    words = set("".join(re.findall(r'"([^"]*)"', source.replace('")', '|")'))).split("|")) - {""}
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
        errors = [house.send(proposed(command.format(n), "mcp")).get("error") for n in range(1, 11)]
        assert errors[-1] == "table full"
    house.do("timer 1h kitchen.light power=on")
    house.do(f"confirm {house.send('plan hall.lock state=unlocked')['pending']}")
    assert house["hall.lock.state"] == "unlocked"


@pytest.mark.parametrize("rule", ["kind=curtain field=power", "device=kitchen.fan kind=light"])
def test_a_rule_that_could_never_match_is_refused(house, rule):
    house.refused(f"policy deny {rule}")
    assert house.do("policy")["rules"] == []
