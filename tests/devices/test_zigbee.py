"""Zigbee devices as they really behave, over a real Mosquitto. The devices are stand-ins."""

import json

import pytest

from mqtt_rig import StandInZigbeeDevice, call, shown
from support import cli, eventually
from velahome.devices.mqtt.zigbee import colors

HEATING, COOLING = "occupied_heating_setpoint", "occupied_cooling_setpoint"


class BulbThatDoesNotReport(StandInZigbeeDevice):
    """It obeys in silence, and answers /get. At brightness 0 it goes off and keeps its level."""

    def catch_up(self):
        while self._waiting:
            command = self._waiting.pop(0)
            self.state |= {"state": "OFF"} if command.get("brightness") == 0 else command


def bound(kind, name, **options):
    return {"kind": kind, "bind": {"mqtt": {"zigbee": f"z/{name}", **options}}}


def reply(session, sentence):
    return session.send(f"smarthome_nl {sentence}").json[-1]["message"]


def test_the_mode_chooses_between_two_setpoints(broker):
    unit = broker.zigbee("ac", {"system_mode": "heat", HEATING: 20, COOLING: 27})
    session = broker.session({"ac": {"bind": {"mqtt": "z/ac"}}}, wait=5)
    assert shown(session, "ac")["target_temp_c"] == 20
    assert call(session, "ac", mode="cool", target_temp_c=24)["ok"]
    assert call(session, "ac", mode="heat")["ok"]
    assert call(session, "ac", target_temp_c=21)["ok"]
    assert unit.state == {"system_mode": "heat", HEATING: 21, COOLING: 24}
    assert call(session, "ac", mode="auto")["ok"]
    assert "target_temp_c" not in shown(session, "ac")
    assert "name the mode" in str(call(session, "ac", target_temp_c=22))


def test_a_thermostat_takes_half_degrees_and_only_its_own_modes(broker):
    valve = broker.zigbee("trv", {"system_mode": "off", HEATING: 7})
    ranges = {"target_temp_c": {"min": 5, "step": 0.5}}
    radiator = bound("ac", "trv", modes=["off", "heat"]) | {"ranges": ranges}
    session = broker.session({"ac": radiator}, wait=5)
    assert call(session, "ac", power="on", target_temp_c=7.5)["ok"]
    refused = call(session, "ac", mode="cool")
    assert refused["code"] == "device_refused" and "its modes are: off, heat" in str(refused)
    assert valve.commands == [{"system_mode": "heat", HEATING: 7.5}]


@pytest.mark.parametrize(
    ("more", "words"), [({}, "not reported"), ({"lacks": ["power", "mode", "fan_speed"]}, "22")]
)
def test_a_thermostat_with_no_system_mode_is_set_and_told_truly(broker, more, words):
    valve = broker.zigbee("trv", {"current_heating_setpoint": 19})
    session = broker.session({"ac": {"bind": {"mqtt": "z/trv"}, **more}}, wait=5)
    assert call(session, "ac", target_temp_c=21)["ok"]
    assert session.send("smarthome_nl set the den thermostat to 22 degrees").refusal is None
    assert valve.commands == [{"current_heating_setpoint": each} for each in (21, 22)]
    assert shown(session, "ac") == {"target_temp_c": 22}
    said = reply(session, "what is the status of the den thermostat")
    assert "?" not in said and words in said


def test_each_endpoint_is_a_device(broker):
    wall = broker.zigbee("wall", {"state_l1": "OFF", "state_left": "OFF"})
    devices = {end: bound("switch", "wall", endpoint=end) for end in ("l1", "left")}
    session = broker.session(devices, wait=5)
    assert call(session, "switch", device="left", power="on")["ok"]
    assert wall.commands == [{"state_left": "ON"}]
    assert [shown(session, end)["power"] for end in devices] == ["off", "on"]


def test_a_bulb_that_does_not_report_is_asked_and_may_take_brightness_0_as_off(broker):
    state = {"state": "OFF", "brightness": 127}
    broker.enter_context(BulbThatDoesNotReport(broker.port, "desk", state))
    session = broker.session({"desk": "desk"}, wait=5)
    assert call(session, "light", power="on")["ok"]
    assert shown(session, "desk") == {"power": "on", "brightness": 50}
    assert call(session, "light", brightness=0)["ok"]
    assert shown(session, "desk") == {"power": "off", "brightness": 0}
    assert call(session, "light", power="on")["ok"]
    assert shown(session, "desk") == {"power": "on", "brightness": 50}


def test_a_blind_that_has_said_nothing_can_be_written_until_it_is_offline(broker):
    blind = broker.client("z/blind/set")
    session = broker.session({"curtain": {"bind": {"mqtt": "z/blind"}}}, wait=0.2)
    assert shown(session, "curtain") == {}
    call(session, "curtain", position=40)
    eventually(lambda: blind.heard == [("z/blind/set", '{"position": 40}')])
    blind.publish("z/bridge/state", '{"state":"offline"}')
    eventually(lambda: shown(session, "curtain") == "unavailable")
    blind.publish("z/bridge/state", '{"state":"online"}')
    eventually(lambda: shown(session, "curtain") == {})


def test_a_lock_whose_state_is_undefined_is_not_called_unlocked(broker):
    lock = broker.zigbee("lock", {"state": "UNLOCK"})
    devices = {"told": bound("lock", "lock", lock_state=True), "lock": bound("lock", "lock")}
    session = broker.session(devices)
    assert shown(session, "told") == {}
    lock.report(lock_state="unlocked")
    eventually(lambda: shown(session, "told") == {"state": "unlocked"})
    lock.say(lock.topic, {"state": "UNLOCK"})
    eventually(lambda: shown(session, "told") == shown(session, "lock") == {})


def test_a_lamp_in_colour_mode_has_no_colour_temperature(broker):
    red = {"x": 0.7, "y": 0.3, "hue": 120, "saturation": 100}
    lamp = broker.zigbee("desk", {"color_mode": "xy", "color": red, "color_temp": 153})
    session = broker.session({"desk": bound("light", "desk") | {"has": "color"}}, wait=5)
    assert shown(session, "desk") == {"color": "red"}
    lamp.report(color_mode="hs")
    eventually(lambda: shown(session, "desk") == {"color": "green"})
    lamp.report(color_mode="color_temp", color_temp=250)
    eventually(lambda: shown(session, "desk") == {"color": "white", "color_temp_k": 4000})
    lamp.report(color_mode="xy", state="ON")
    assert call(session, "light", color="blue")["ok"]
    assert lamp.state["color"] == {"x": 0.15, "y": 0.06}


@pytest.mark.parametrize("spell", [colors.as_xy, colors.as_hue_and_saturation])
def test_each_colour_is_read_back_as_itself(spell):
    names = ["white", "red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink"]
    assert [colors.name_of(spell(name)) for name in names] == names


def test_sunlight_and_readings_under_any_key(broker):
    report = {"illuminance": 54612, "co2": 612, "water_leak": True}
    broker.client("none").publish("z/air", json.dumps(report), retain=True)
    session = broker.session(
        {
            "sensors": bound("sensors", "air"),
            "co2": bound("sensor", "air", keys={"value": "co2"}) | {"measures": "co2"},
            "leak": bound("detector", "air", keys={"state": "water_leak"}) | {"detects": "leak"},
        }
    )
    assert shown(session, "illuminance_lux") == 54612
    assert shown(session, "co2")["value"] == 612
    assert shown(session, "leak")["state"] == "detected"


@pytest.mark.parametrize(
    ("device", "words"),
    [(bound("switch", "a", endpont="l1"), "Did you mean"), (bound("media", "a"), "Give it `keys`")],
)
def test_a_bad_binding_is_refused(broker, device, words):
    home = broker.home({"thing": device})
    assert words in cli("exec", "--target", "native", "--home", home, "help", status=2).stderr
