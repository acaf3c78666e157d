"""A real Home Assistant, through the firmware. VELAHOME_TEST_HASS names its `hass` program."""

import os
import subprocess
import sys
from contextlib import closing

import pytest

from homeassistant_rig import boot, control
from homeassistant_sweep import entities_of, shown, sweep
from real_homeassistant import ISOLATED, URL, RealHomeAssistant, is_isolated
from support import cli, eventually, needs
from velahome.devices.homeassistant.connection import Connection, Server
from velahome.targets import QEMU

PROGRAM = os.environ.get("VELAHOME_TEST_HASS")
ROOM = "unassigned"  # the demo devices have no area
NOT_DEVICES = ("calendar", "conversation", "geo_location", "notify", "stt", "tts", "zone")
# The fields that the demo's own devices do not take, and a part of the reason.
NOT_SET = {
    "lock.poorly_installed_door state": "asked for locked",  # it always jams
    "media_player.browse playback": "cannot be started or paused",
    "media_player.search playback": "cannot be started or paused",
    "media_player.lounge_room track": "does not say which track",
    "vacuum.demo_vacuum_3_third_floor state": "has no way",
    "vacuum.demo_vacuum_4_fourth_floor state": "has no way",
}
HELPERS = """\
input_boolean: {helper_flag: }
input_button: {helper_bell: }
input_number: {helper_level: {min: 0, max: 5, step: 0.5}}
input_select: {helper_wash: {options: [标准, 快洗]}}
input_datetime: {helper_waking: {has_time: true}, helper_leaving: {has_date: true, has_time: true}}
counter: {helper_count: }
timer: {helper_eggs: {duration: 300}}
scene: [{name: helper evening, entities: {light.bed_light: "on"}}]
script: {helper_leave: {sequence: [{action: light.turn_off, entity_id: light.kitchen_lights}]}}
"""

pytestmark = pytest.mark.skipif(
    not PROGRAM, reason="opt-in: set VELAHOME_TEST_HASS to Home Assistant's `hass` program"
)


def test_a_real_home_assistant(request, tmp_path, monkeypatch):
    for program in (QEMU, "unshare", "ip"):
        needs(program)
    if not is_isolated():
        again = [*ISOLATED, sys.executable, "-m", "pytest", "-qs", str(request.path)]
        assert subprocess.call(again) == 0
        return
    home = tmp_path / "home.yaml"
    with RealHomeAssistant(PROGRAM, tmp_path) as hass:
        importing = ["home", "import", "--url", URL, "--out", home]
        wrong = {"HOMEASSISTANT_TOKEN": "not-" + "the-token"}
        assert "refused the token" in cli(*importing, env=wrong, status=3).stderr
        monkeypatch.setenv("HOMEASSISTANT_TOKEN", hass.token)
        said = cli(*importing).stderr
        with boot(home, "qemu") as guest:
            count_what_came_in(guest, hass, said)
            drive_a_light(guest, hass)
            drive_the_climate(guest, hass)
            drive_the_others(guest, hass)
            try_the_safety_devices(guest, hass)
            not_set = set_every_field(guest, hass)
            restart_in_fahrenheit(guest, hass)
        patterns = ["--entity", "*.helper_*", "--entity", "water_heater.*"]
        cli(*importing[:-1], tmp_path / "helpers.yaml", *patterns)
        with boot(tmp_path / "helpers.yaml") as guest:
            done, failed = sweep(guest, hass)
        assert not failed
        assert len({field.split()[0] for field in done if ".helper_" in field}) == 10
        assert hass.state("light.bed_light")["state"] == "on"
        assert hass.state("light.kitchen_lights")["state"] == "off"
    assert not_set.keys() == NOT_SET.keys()
    assert all(NOT_SET[field] in reason for field, reason in not_set.items())


def count_what_came_in(guest, hass, said):
    bound = {name for each in guest.home.bound_devices.values() for name in entities_of(each)}
    left_out = hass.entity_ids() - bound
    missed = {name for name in left_out if name.partition(".")[0] not in NOT_DEVICES}
    print(f"{said}\n{len(bound)} of {len(bound | missed)} devices and readings came in")
    assert len(bound) >= 0.95 * len(bound | missed)
    reasons = [line for line in said.splitlines() if line.startswith("left out, since")]
    assert [name for name in left_out if name not in str(reasons)] == []


def set_every_field(guest, hass):
    panel = {"room": ROOM, "device": "security", "state": "armed"}
    guest.send("policy confirm kind=alarm")
    held = control(guest, "safety", **panel)
    assert "requires a code" in str(guest.send(f"confirm {held['pending']}").results)
    give_the_panel_its_code()
    done, failed = sweep(guest, hass)
    entities = {field.split()[0] for field in done}
    print(f"{len(done)} fields of {len(entities)} entities came back. These did not:")
    print(*(f"{field}: {reason}" for field, reason in failed.items()), sep="\n")
    return failed


def give_the_panel_its_code():
    """As its owner does in the entity's settings."""
    with closing(Connection(Server(URL))) as connection:
        connection.ask(
            "config/entity_registry/update",
            entity_id="alarm_control_panel.security",
            options_domain="alarm_control_panel",
            options={"default_code": "1234"},
        )


def drive_a_light(guest, hass):
    lamp = {"room": ROOM, "device": "bed_light"}
    assert shown(guest, ROOM)["bed_light"] == {"kind": "light", "power": "off"}
    hass.call("light.turn_on", "light.bed_light", brightness=128)
    eventually(lambda: shown(guest, ROOM)["bed_light"].get("brightness") == 50)
    assert control(guest, "light", **lamp, brightness_delta=10, color_temp_k=4200)["ok"]
    real = hass.state("light.bed_light")["attributes"]
    assert (real["brightness"], real["color_temp_kelvin"]) == (153, 4200)
    guest.send("smarthome_nl turn off the bed light")
    assert hass.state("light.bed_light")["state"] == "off"


def drive_the_climate(guest, hass):
    unit = {"room": ROOM, "device": "hvac"}
    assert control(guest, "ac", **unit, mode="heat", target_temp_c=24, fan_speed="low")["ok"]
    real = hass.state("climate.hvac")
    assert (real["state"], real["attributes"]["temperature"]) == ("heat", 24)
    assert real["attributes"]["fan_mode"] == "on_low"
    for power in ("off", "on"):
        assert control(guest, "ac", **unit, power=power)["ok"]
        assert (hass.state("climate.hvac")["state"] == "off") == (power == "off")
    assert control(guest, "ac", room=ROOM, device="ecobee", target_temp_c=20)["ok"]
    real = hass.state("climate.ecobee")["attributes"]
    assert real["target_temp_low"] + real["target_temp_high"] == 40


def drive_the_others(guest, hass):
    assert control(guest, "fan", room=ROOM, device="ceiling_fan", power="on", speed="medium")["ok"]
    assert hass.state("fan.ceiling_fan")["attributes"]["percentage"] == 66
    assert control(guest, "curtain", room=ROOM, device="hall_window", position=20)["ok"]
    eventually(lambda: hass.state("cover.hall_window")["attributes"]["current_position"] == 20)
    assert control(guest, "humidifier", room=ROOM, device="hygrostat", target_humidity=40)["ok"]
    assert hass.state("humidifier.hygrostat")["attributes"]["humidity"] == 40


def try_the_safety_devices(guest, hass):
    for entity, asked, kept in [
        ("lock.front_door", "unlocked", "locked"),
        ("cover.garage_door", "open", "closed"),
    ]:
        answer = control(guest, "safety", room=ROOM, device=entity.partition(".")[2], state=asked)
        assert answer["error"] == "denied"
        assert hass.state(entity)["state"] == kept


def restart_in_fahrenheit(guest, hass):
    unit = {"room": ROOM, "device": "heatpump", "target_temp_c": 22}
    hass.stop()
    eventually(lambda: "'power':" not in str(shown(guest, ROOM)))
    assert not control(guest, "ac", **unit)["ok"]
    hass.start("us_customary", HELPERS)
    eventually(lambda: "'target_temp_c': 20" in str(shown(guest, ROOM).get("heatpump")), 60)
    assert control(guest, "ac", **unit)["ok"]
    assert hass.state("climate.heatpump")["attributes"]["temperature"] == 72
