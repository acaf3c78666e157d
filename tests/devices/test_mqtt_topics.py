"""Plain topics and the manual's examples, against a real Mosquitto and stand-in devices."""

import json
import re
from pathlib import Path

import pytest

from mqtt_rig import StandInResponder, call, shown
from support import cli, eventually
from velahome import yaml_tree
from velahome.devices.backend import Refused
from velahome.devices.mqtt.plain import plain_dialect
from velahome.session import Session
from velahome.targets import TargetOptions, choose

MANUAL = Path(__file__).parents[2] / "docs/mqtt.md"


def example(family):
    text = re.search(rf"### {family}\n.*?```yaml\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[1]
    return next(yaml_tree.read(MANUAL, text, None)).data


def test_tasmota(broker):
    result = "stat/lamp/RESULT"
    answers = {
        ("cmnd/lamp/STATE", ""): (result, '{"POWER":"OFF","Dimmer":20,"CT":250,"Wifi":{"AP":1}}'),
        ("cmnd/lamp/POWER", "on"): (result, '{"POWER":"ON"}'),
        ("cmnd/lamp/Dimmer", "45"): (result, '{"POWER":"ON","Dimmer":45}'),
        ("cmnd/lamp/CT", "370"): (result, '{"CT":370}'),
    }
    lamp = broker.enter_context(StandInResponder(broker.port, answers))
    session = broker.session(example("Tasmota"), wait=5)
    at_first = {"power": "off", "brightness": 20, "color_temp_k": 4000}
    eventually(lambda: shown(session, "lamp") == at_first)
    assert call(session, "light", power="on", brightness=45, color_temp_k=2700)["ok"]
    lamp.publish("tele/lamp/STATE", '{"POWER":"OFF"}')
    lamp.publish("tele/plug/SENSOR", '{"ENERGY":{"Total":3.2,"Power":41.5}}')
    eventually(lambda: shown(session, "meter").get("value") == 41.5)
    assert shown(session, "lamp") == {"power": "off", "brightness": 45, "color_temp_k": 2700}
    lamp.publish("tele/lamp/LWT", "Offline")
    eventually(lambda: call(session, "light", power="on").get("error") == "device unreachable")
    lamp.publish("tele/lamp/LWT", "Online")
    eventually(lambda: shown(session, "lamp") == at_first)


def test_shelly_of_both_generations(broker):
    light, status = "shellies/dimmer/light/0", "plus1/status/switch:0"
    answers = {
        (f"{light}/command", "on"): (light, "on"),
        (f"{light}/set", '{"brightness":30}'): (f"{light}/status", '{"ison":true,"brightness":30}'),
        ("plus1/command", "status_update"): (status, '{"id":0,"output":false}'),
        ("plus1/command/switch:0", "on"): (status, '{"id":0,"output":true}'),
    }
    shelly = broker.enter_context(StandInResponder(broker.port, answers))
    shelly.publish("plus1/online", "false", retain=True)
    session = broker.session(example("Shelly"), wait=5)
    assert shown(session, "dimmer") == {}  # nothing is retained, and it can still be written
    assert call(session, "light", power="on", brightness=30)["ok"]
    assert call(session, "switch", power="on")["error"] == "device unreachable"
    shelly.publish("plus1/online", "true")
    eventually(lambda: shown(session, "relay") == {"power": "off"})
    assert call(session, "switch", power="on")["ok"]


def test_esphome(broker):
    command, state = "node/light/strip/command", "node/light/strip/state"
    payloads = '{"state":"ON","brightness":102}', '{"state":"OFF"}'
    answers = {(command, payload): (state, payload) for payload in payloads}
    broker.enter_context(StandInResponder(broker.port, answers))
    session = broker.session(example("ESPHome"), wait=5)
    assert call(session, "light", brightness=40)["ok"]
    assert call(session, "light", power="off")["ok"]
    assert shown(session, "strip") == {"power": "off", "brightness": 40}


def test_a_declared_kind_takes_only_validated_values(broker):
    fields = {"flow": {"min": 0, "max": 12, "step": 0.5}, "jet": {"choices": ["mist", "drip"]}}
    topics = {
        "availability": {"topic": "pump", "key": "link", "online": "up", "offline": 0},
        "flow": {"state": "pump", "key": ["v1.0", "1"], "scale": 0.1, "command": "pump/flow"},
        "jet": {"command": "pump/jet", "template": '{"jet":"{value}","raw":"{0.real}"}'},
    }
    pump = broker.client("pump/+")
    pump.publish("pump", '{"link":"up","v1.0":[7,"35"]}', retain=True)
    devices = {"pump": {"bind": {"mqtt": topics}}}
    session = broker.session(devices, kinds={"pump": {"fields": fields}}, wait=0.2)
    assert shown(session, "pump") == {"flow": 3.5}
    assert not call(session, "pump", jet='drip","open":"all')["ok"]
    assert call(session, "pump", flow=2.5, jet="drip")["error"] == "accepted, not confirmed"
    sent = [("pump/flow", "25"), ("pump/jet", '{"jet":"drip","raw":"{0.real}"}')]
    eventually(lambda: pump.heard == sent)
    pump.publish("pump", '{"link":0}')
    eventually(lambda: call(session, "pump", flow=1)["error"] == "device unreachable")


@pytest.mark.parametrize(
    ("options", "payload", "read"),
    [
        ({"key": "a.b"}, '{"a":{"b":null}}', {"x": None}),
        ({"key": "a.b"}, '{"a":[1]}', {}),
        ({"key": "a"}, '{"a":{"b":1}}', {}),
        ({"key": "a"}, "[" * 9000, {}),
        ({"scale": "fahrenheit"}, "68", {"x": 20}),
        ({"scale": "mireds"}, "0", {"x": None}),
        ({"scale": {"field": [0, 100], "device": [255, 0]}}, "51", {"x": 80}),
        ({"states": {"locked": ["LOCKED", 1]}}, "locked\r\n", {"x": "locked"}),
        ({"states": {"locked": 1, "unlocked": 0}}, "255", {"x": None}),
        ({"payloads": {"low": 33, "high": 100}, "nearest": True}, "75", {"x": "high"}),
    ],
    ids=lambda each: json.dumps(each)[:30],
)
def test_what_a_payload_is_read_as(options, payload, read):
    assert plain_dialect({"x": {"state": "t", **options}}).read("t", payload) == read


def test_a_mode_that_is_also_the_power():
    modes = {"cool": "C", "heat": "H", "dry": None}
    mode = {"state": "t", "command": "c", "payloads": modes, "off_payload": "idle"}
    thermostat = plain_dialect({"mode": mode})
    with pytest.raises(Refused, match="last mode is not known"):
        thermostat.commands({"power": "on"})
    with pytest.raises(Refused, match="cannot be dry"):
        thermostat.commands({"mode": "dry"})
    assert thermostat.read("t", "H") == {"power": "on", "mode": "heat"}
    assert thermostat.read("t", "idle") == {"power": "off", "mode": "heat"}
    assert thermostat.commands({"power": "on"}) == [("c", "H")]
    assert thermostat.commands({"power": "off", "mode": "cool"}) == [("c", "idle")]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"command": "a", "template": "{{ x }}"}, "with {value} where"),
        ({"state": "a", "scale": 0}, "a factor above 0"),
        ({"state": "a", "scale": {"field": [0, 1], "device": [5, 5]}}, "two different numbers"),
        ({"key": "a"}, "a `state` topic, a `command`, or both"),
    ],
)
def test_a_bad_option_is_refused_at_its_line(broker, options, words):
    home = broker.home({"light": {"bind": {"mqtt": {"brightness": options}}}})
    said = cli("exec", "--target", "native", "--home", home, "help", status=2).stderr
    assert words in said and "mine.yaml:" in said


def test_the_last_mode_is_kept_over_a_restart(broker):
    thermostat = StandInResponder(broker.port, {("ac/set", "dry"): ("ac", "dry")})
    broker.enter_context(thermostat).publish("ac", "dry", retain=True)
    mode = {"state": "ac", "command": "ac/set", "off_payload": "off"}
    home = broker.home({"ac": {"bind": {"mqtt": {"mode": mode}}}}, wait=5)
    options = TargetOptions("native", home=home, storage=broker.folder / "kept")
    with Session(choose(options)) as session:
        assert shown(session, "ac") == {"power": "on", "mode": "dry"}
    thermostat.publish("ac", "off", retain=True)
    with Session(choose(options)) as session:
        assert call(session, "ac", power="on")["ok"]
    assert ("ac/set", "dry") in thermostat.heard
