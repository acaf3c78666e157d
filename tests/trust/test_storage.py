"""What survives a restart, a loss of power, a damaged save and a change of firmware."""

import zlib

import pytest

from house import EVERY_KIND, HERE

# Written by the first release. Never write it again: every later release must open it as it is.
VERSION_1 = HERE / "saves" / "version-1.txt"
RELEASED = HERE.parent / "released" / "30be86b" / "saves"


@pytest.fixture
def stored(default_house):
    default_house.boot(storage=True)
    return default_house


def contents(house):
    return [house.objects(line) for line in ("home_layout", "policy", "automations")]


def sealed(body):
    return body + b"end %d\n" % (zlib.crc32(body) % 10**9)


def furnish(house):
    house.define(EVERY_KIND)
    house.do(
        "policy strict",
        "policy rate 30",
        "policy confirm device=kitchen.gas origin=console,model",
        "scene 晚安 all.light power=off; if bedroom.temperature_c>26 bedroom.ac power=on",
        "timer every 2h 厨房.水壶 power=off",
        'mcp_call smart_automation {"command":"rule bedroom.humidity<30 bedroom.light power=on"}',
        "remember bedroom.ac target_temp_c=24",
        "expire m1 7d",
    )


def test_all_but_device_state_and_requests_survives_a_restart(stored):
    furnish(stored)
    before = contents(stored)
    stored.do("plan bedroom.light power=on")
    stored.refused("plan bedroom.ac power=on")
    stored.boot(storage=True)
    assert contents(stored) == before and stored["bedroom.light.power"] == "off"
    assert stored.do("timer 5 all.light power=on")["id"] == "t2"


def test_a_version_1_save_opens_and_means_what_it_did(stored):
    furnish(stored)
    expected = contents(stored)
    saved = VERSION_1.read_bytes().replace(b"\r\n", b"\n")
    for variant in (saved, saved.replace(b"\n", b"\r\n")):
        stored.boot_from(variant, b"")
        assert contents(stored) == expected
    stored.do("policy deny origin=mcp", "sim_set bedroom humidity=20")
    assert stored.events[0]["result"]["error"] == "denied"  # it is still known as the client's rule


def test_a_timer_goes_on_from_where_it_was_saved(stored):
    stored.do("timer 1h kitchen.light power=on")
    stored.idle(700)
    stored.idle(100)
    stored.boot(storage=True)
    assert stored.listed()[0]["in_s"] == 2900
    stored.idle(100)
    stored.lines("quit")
    stored.boot(storage=True)
    assert stored.idle(2799) == [] and len(stored.idle(1)) == 1
    stored.boot(storage=True)
    assert stored.ids() == []


def test_only_what_is_kept_causes_a_save_and_a_reset_keeps_it(stored):
    stored.do("scene a all.light power=on")
    slots = stored.slots()
    stored.do("scene a", "clock_advance 1d", "home_reset")
    assert stored.slots() == slots and stored.ids() == ["s1"]


def one_more_save(house):
    """The slots before it, its bytes, and the old and new contents."""
    house.define("room den;;书房\ndevice fan;;;fan")
    house.do("policy deny origin=mcp", "timer 1h den.fan power=on", "scene 风 den.fan power=on")
    before, old = house.slots(), contents(house)
    house.do("policy deny origin=model")
    save, copy = house.slots()
    assert save == copy and old != contents(house)
    return before, save, old, contents(house)


@pytest.mark.parametrize("medium", ["file", "erased flash", "old contents"])
def test_a_save_cut_at_any_byte_leaves_the_old_or_the_new_contents(stored, medium):
    (earlier, _), save, old, new = one_more_save(stored)
    beneath = {"file": b"", "erased flash": b"\xff" * 1024, "old contents": earlier}[medium]
    for cut in range(len(save) + 1):
        torn = save[:cut] + beneath[cut:]
        stored.boot_from(torn, earlier)
        assert contents(stored) == (new if torn.startswith(save) else old), cut
        stored.boot_from(save, torn)
        assert contents(stored) == new, cut


@pytest.mark.parametrize("slot", [0, 1])
def test_a_save_that_fails_halfway_spares_the_only_whole_one(stored, slot):
    _, save, _, _ = one_more_save(stored)
    stored.lines("!disk full")
    stored.boot_from(*(save if index == slot else save[:-9] for index in (0, 1)))
    stored.do("policy strict")
    assert stored.slots()[slot] == save


@pytest.mark.parametrize("slot", [0, 1])
def test_a_flipped_bit_in_either_copy_loses_nothing(stored, slot):
    _, save, _, new = one_more_save(stored)
    for at, byte in enumerate(save):
        slots = [save, save]
        slots[slot] = save[:at] + bytes([byte ^ 1 << at % 5]) + save[at + 1 :]
        stored.boot_from(*slots)
        assert "damaged" in stored.do("storage")["problem"], at
        assert contents(stored) == new, at


def test_a_damaged_version_1_save_gets_a_notice_that_lasts_until_it_is_dismissed(stored):
    strict = sealed(b"velahome 1 9\npolicy deny origin=mcp\n")
    stored.boot_from(sealed(b"velahome 1 8\npolicy standard\n"), strict.replace(b"mcp", b"mcq"))
    for _ in range(2):
        assert "looser policy" in stored.idle(1)[0]["error"]
        stored.do("scene a all.light power=on")
        stored.boot(storage=True)
    stored.do("storage ok")
    stored.boot(storage=True)
    assert stored.idle(1) == []


@pytest.mark.parametrize(
    "body", [b"velahome 99 9\npolicy standard\n", b"velahome 1 9\npolicy deny kind=robot\n"]
)
def test_a_save_from_newer_firmware_is_reported_and_left_untouched(stored, body):
    slots = [sealed(b"velahome 1 8\npolicy standard\n"), sealed(body)]
    stored.boot_from(*slots)
    (event,) = stored.idle(1)
    assert event["event"] == "storage" and "newer" in event["error"]
    assert "loaded" in stored.refused("plan all.light power=on")["reason"]
    stored.define(EVERY_KIND)
    stored.do("scene a all.light power=on", "clock_advance 1h")
    assert "newer" in stored.do("storage on")["problem"]
    stored.lines("quit")
    assert stored.slots() == slots


@pytest.mark.parametrize("failure", ["locked", "full"])
@pytest.mark.parametrize("occasion", ["!idle 600000", "policy strict", "quit"])
def test_a_failed_save_is_reported_spares_the_last_and_is_tried_again(stored, failure, occasion):
    stored.do("scene old all.light power=on")
    whole, _ = stored.slots()
    stored.lines(f"!disk {failure}")
    for name in ("new", "newer"):
        assert stored.do(f"scene {name} all.light power=off")["saved"] is False
        assert "cannot save" in stored.events[0]["error"]
    assert "cannot save" in stored.do("storage")["problem"] and whole in stored.slots()
    stored.lines("!disk ok")
    stored.lines(occasion)
    assert "problem" not in stored.do("storage")
    stored.boot(storage=True)
    assert stored.ids() == ["s1", "s2", "s3"]


def test_a_home_that_was_never_finished_is_not_saved(stored):
    furnish(stored)
    before = contents(stored)
    stored.do("home_define begin", "home_define room den;;", "policy standard")
    stored.boot(storage=True)
    assert contents(stored) == before


def test_storage_cannot_be_switched_on_where_there_is_none(house):
    assert house.refused("storage on")["error"] == "no storage"


def test_a_home_with_long_ids_and_items_of_every_type_survives(stored):
    rooms = [f"room_{n}".ljust(23, "x") for n in range(8)]
    lights = [f"light_{n}".ljust(23, "y") for n in range(3)]
    devices = "".join(f"device {id_};{'n' * 70}{n};灯{n};light\n" for n, id_ in enumerate(lights))
    stored.define("".join(f"room {id_};;\ndevice sensors;;;sensors\n{devices}" for id_ in rooms))
    for n, room in enumerate(rooms):
        steps = "; ".join([f"{room}.灯0 color_temp_k=2700"] * 3)
        stored.do(
            f"scene {'夜' * 11}{n} {steps}",
            f"timer every 366d {steps}",
            f"rule {room}.illuminance_lux>29999 {steps}",
            f"remember {room}.灯1 brightness=100",
            *(f"policy deny device={room}.灯{light} origin=model,mcp" for light in (0, 1)),
        )
        for power in ["on", "off"] * 3:
            stored.do(f'tool_call smart_light_control {{"room":"{room}","power":"{power}"}}')
            stored.do("clock_advance 10m")
    stored.lines("quit")
    before = contents(stored)
    assert len(stored.ids()) == 48
    stored.boot(storage=True)
    assert contents(stored) == before


def test_with_every_save_damaged_nothing_runs_until_a_home_is_given(stored):
    stored.do("policy deny origin=mcp", "policy rate 30")
    stored.boot_from(*(slot.replace(b"deny", b"dent") for slot in stored.slots()))
    (event,) = stored.idle(1)
    assert "damaged" in event["error"]
    assert stored.refused("plan all.light power=on")["error"] == "denied"
    stored.do("home_define default", "scene a all.light power=on")
    stored.boot(storage=True)
    assert stored.ids() == ["s1"] and stored.idle(1) == []


def test_loading_a_save_of_the_built_in_home_brings_that_home_back(stored):
    stored.do("policy strict")
    saved = contents(stored)
    stored.do("storage off")
    stored.define(EVERY_KIND)
    stored.do("storage on")
    assert contents(stored) == saved


def test_the_rules_of_a_released_save_keep_their_hysteresis(stored):
    stored.boot_from(*((RELEASED / f"save{slot}.txt").read_bytes() for slot in (0, 1)))
    for _ in range(2):  # the second time, from the save that this version has made of it
        assert {rule["when"]: rule["hysteresis"] for rule in stored.listed("rules")} == {
            "bedroom.humidity<30": 1,
            "bedroom.temperature_c>28.0": 1.0,
        }
        firings = []
        for reading in (29, 27.1, 29, 27, 29):
            stored.do(f"sim_set bedroom temperature_c={reading}")
            firings.append(sum(each["event"] == "rule" for each in stored.events))
        assert firings == [1, 0, 0, 0, 1]
        stored.do("scene a all.light power=on")
        stored.boot(storage=True)
