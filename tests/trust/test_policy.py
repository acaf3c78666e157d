"""What is allowed, held and denied, and how the user answers what is held."""

import pytest

from house import call, proposed

LIGHT_ON = call("light", room="bedroom", power="on")
AC_ON = call("ac", room="bedroom", power="on")
UNLOCK = call("safety", room="hall", device="lock", state="unlocked")
GAS_OFF = call("switch", room="kitchen", device="gas", power="off")
ORIGINS = ["console", "model", "mcp"]
HELD = "confirmation required"


def ruling(house, line):
    return house.send(line).get("error", "allowed")


@pytest.mark.parametrize("by", ORIGINS)
@pytest.mark.parametrize(
    ("device", "state"),
    [("lock", "unlocked"), ("valve", "open"), ("alarm", "armed"), ("door", "open")],
)
def test_safety_devices_are_denied_to_everyone(house, by, device, state):
    answer = house.refused(call("safety", by, room="hall", device=device, state=state))
    assert (answer["error"], answer["reason"]) == ("denied", "it is a safety device")
    assert answer["device"] == device


@pytest.mark.parametrize(
    ("label", "guarded"),
    [
        *[(f"{id_};;", True) for id_ in ("gas", "main_valve", "deadbolt", "maindoor", "siren")],
        *[(f"plug;{name};", True) for name in ("Garage Door", "x|magneticlock", "outdoor gas")],
        *[(f"plug;;{name}", True) for name in ("燃气", "插座|门锁", "水阀", "车库门")],
        *[(label, False) for label in ("clock;;", "plug;outdoor lamp;", "hub;gateway;水壶")],
    ],
)
def test_a_switch_is_guarded_by_any_of_its_names(house, label, guarded):
    house.define(f"room yard;;\ndevice {label};switch")
    assert bool(house.do("policy")["guarded"]) == guarded
    line = call("switch", room="yard", power="on")
    assert ruling(house, line) == ("denied" if guarded else "allowed")


def test_any_device_can_be_marked_as_guarded(house):
    house.define("room yard;;\ndevice light;;;light guarded power=on")
    assert house.refused(call("light", room="yard", power="off"))["error"] == "denied"


def test_a_guard_is_lowered_only_by_name_and_only_to_confirm(house):
    for selector in ("kind=lock", "device=kitchen.gas"):
        assert "never allow" in house.refused(f"policy allow {selector}")["detail"]
    house.do("policy allow", "policy allow kind=switch", "policy confirm field=state")
    assert [ruling(house, line) for line in (GAS_OFF, UNLOCK)] == ["denied", "denied"]
    house.do("policy confirm device=kitchen.gas", "policy confirm kind=lock")
    assert [ruling(house, line) for line in (GAS_OFF, UNLOCK)] == [HELD, HELD]


def test_all_is_denied_whole_if_it_takes_in_a_guarded_device(house):
    answer = house.refused(call("switch", room="all", power="on"))
    assert (answer["error"], answer["device"]) == ("denied", "gas_valve")


@pytest.mark.parametrize(("word", "error"), [("deny", "denied"), ("confirm", HELD)])
@pytest.mark.parametrize(
    ("selector", "other"),
    [
        ("kind=light", AC_ON),
        ("field=brightness", LIGHT_ON),
        ("device=bedroom.light", call("light", room="kitchen", brightness=9)),
        ("origin=model,timer", call("light", "mcp", room="bedroom", brightness=9)),
        ("kind=light origin=model", AC_ON),
    ],
)
def test_a_rule_takes_what_it_selects_and_is_named_as_the_reason(
    house, word, error, selector, other
):
    house.do(f"policy {word} {selector}")
    answer = house.refused(call("light", room="bedroom", power="on", brightness=5))
    assert answer["error"] == error and answer["reason"].endswith(f"{word} {selector}")
    house.do(other)


def test_the_strictest_rule_wins_and_a_rule_replaces_its_like(house):
    house.do("policy deny kind=light", "policy allow device=bedroom.light")
    assert ruling(house, LIGHT_ON) == "denied"
    assert len(house.do("policy allow kind=light")["rules"]) == 2
    house.do(LIGHT_ON)
    assert house.do("policy clear")["rules"] == []


@pytest.mark.parametrize(
    "arguments",
    [
        "deny kind=toaster",
        "deny field=colour",
        "deny origin=model,cat",
        "deny device=bedroom",
        "deny device=all.light",
        "deny kind=light kind=ac",
        "deny light",
        "strict please",
        "rate many",
    ],
)
def test_a_policy_that_is_not_understood_changes_nothing(house, arguments):
    before = house.do("policy")
    assert house.refused(f"policy {arguments}")["error"] == "invalid policy"
    assert house.do("policy") == before


@pytest.mark.parametrize(
    ("line", "strictly"),
    [
        (call("light", room="bedroom", power="on", brightness=5), "allowed"),
        (call("switch", room="kitchen", device="水壶", power="on"), "allowed"),
        (call("light", room="bedroom", color_temp_k=2700), HELD),
        (AC_ON, HELD),
        (call("curtain", room="bedroom", position=50), HELD),
        (call("fan", room="kitchen", power="on"), HELD),
        (call("humidifier", room="bedroom", power="on"), HELD),
    ],
)
def test_strict_asks_about_what_standard_lets_through(house, line, strictly):
    house.do("policy strict")
    assert ruling(house, line) == strictly
    house.do("policy standard", line)


def test_a_dry_run_judges_and_neither_writes_nor_holds(house):
    house.do("policy confirm kind=lock", "dry_run on")
    before = house.states()
    answer, (entry,) = house.audited(LIGHT_ON)
    assert (answer["would"], answer["changed"], entry["outcome"]) == ("run", False, "dry_run")
    assert house.send(UNLOCK)["would"] == "ask"
    assert ruling(house, GAS_OFF) == "denied"
    assert house.states() == before and house.ids("pending") == []
    assert house.do("dry_run off", LIGHT_ON)["changed"]


def test_the_rate_limit_is_for_each_origin_and_minute_and_spares_the_user(house):
    house.do("policy rate 2", LIGHT_ON, proposed("plan bedroom.light brightness=1"))
    assert house.refused(AC_ON)["error"] == "rate limit"
    house.do('!model smart_env_query {"room":"all"}', call("ac", "mcp", room="bedroom", mode="dry"))
    house.do(*[call("light", "console", room="bedroom", power="on")] * 5)
    house.idle(59)
    assert house.refused(AC_ON)["error"] == "rate limit"
    house.idle(1)
    house.do(AC_ON)


def test_the_timers_of_a_model_do_not_use_up_the_rate_of_the_users(house):
    house.do("policy rate 5", proposed("timer every 1 bedroom.light power=on"))
    house.do("timer 30 kitchen.kettle power=on", "clock_advance 30")
    assert sum(event["result"]["ok"] for event in house.events if event["id"] == "t1") == 4
    assert house["kitchen.kettle.power"] == "on"


def test_an_ac_target_out_of_range_is_clamped_for_the_console_alone(house):
    for line in (
        call("ac", room="bedroom", power="on", target_temp_c=72),
        call("ac", "mcp", room="bedroom", target_temp_c=15),
        proposed("plan bedroom.ac target_temp_c=72"),
    ):
        answer = house.refused(line)
        assert (answer["error"], answer["field"]) == ("out of range", "target_temp_c")
    answer = house.do(call("ac", "console", room="bedroom", target_temp_c=72))
    assert (answer["target_temp_c"], answer["clamped"]) == (30, {"target_temp_c": 72})


def test_an_approval_runs_exactly_what_was_held_and_once(house):
    house.do("policy confirm kind=light")
    held = house.refused(call("light", room="卧室", brightness_delta=10))
    assert list(held)[:4] == ["ok", "error", "code", "pending"] and held["error"] == HELD
    other = house.refused(call("light", room="bedroom", brightness=1))
    assert other["pending"] != held["pending"]
    assert house.listed("pending")[0]["steps"] == "bedroom.light brightness_delta=10"
    _, (write, approval) = house.audited(f"confirm {held['pending']}")
    assert (write["origin"], write["via"]) == ("model", held["pending"])
    assert (approval["origin"], approval["tool"]) == ("console", "confirm")
    assert house.refused(f"confirm {held['pending']}")["error"] == "no such id"
    assert house["bedroom.light.brightness"] == 70


def test_a_held_step_names_one_device_even_if_its_id_is_anothers_alias(house):
    house.define("room den;;\ndevice top;big;;light\ndevice desk;top;;light")
    house.do("policy confirm")
    house.refused(call("light", room="den", device="big", power="on"))
    house.do("confirm p1")
    assert (house["den.top.power"], house["den.desk.power"]) == ("on", "off")


@pytest.mark.parametrize(("seconds", "state"), [(99.9, "unlocked"), (100, "locked")])
def test_an_approval_lasts_five_minutes_however_often_it_is_asked_for(house, seconds, state):
    house.do("policy confirm kind=lock")
    house.refused(UNLOCK)
    house.idle(200)
    assert house.refused(UNLOCK)["pending"] == "p1"
    house.idle(seconds)
    house.send("confirm p1")
    assert house["hall.lock.state"] == state


@pytest.mark.parametrize("line", ["reject p1", "policy clear", "home_reset"])
def test_nothing_runs_after_a_rejection_a_denial_or_a_reset(house, line):
    house.do("policy confirm kind=lock")
    house.refused(UNLOCK)
    house.do(line)
    house.refused("confirm p1")
    assert house.ids("pending") == []


@pytest.mark.parametrize("by", ["model", "mcp"])
@pytest.mark.parametrize(
    "command",
    ["confirm p1", "reject p1", "cancel p1", "expire p1 9d", "policy clear", "dry_run on"],
)
def test_a_model_cannot_answer_for_the_user(house, by, command):
    policy = house.do("policy confirm kind=lock")
    house.refused(UNLOCK)
    house.refused(proposed(command, by))
    assert house.lines(f"mcp_call {command}")[0].startswith("Error: unknown tool")
    assert house.do("policy") == policy and house.ids("pending") == ["p1"]
