"""The import from `bridge/devices`. The list is made up, in Zigbee2MQTT's format."""

import copy
import json
import random

import pytest

from mqtt_rig import call
from support import cli, eventually
from velahome import homes
from velahome.devices.mqtt.zigbee.importer import draft_home
from velahome.devices.mqtt.zigbee.listing import read_nodes
from velahome.devices.mqtt.zigbee.rooms import split_room
from velahome.errors import InputError
from velahome.session import Session
from velahome.targets import TargetOptions, choose


def value(name, sort="numeric", access=7, key=None, **more):
    return {"type": sort, "name": name, "property": key or name, "access": access, **more}


def state(key="state", on="ON", off="OFF"):
    return value("state", "binary", key=key, value_on=on, value_off=off)


def flag(name):
    return value(name, "binary", 1, value_on=True, value_off=False)


def group(sort, *features, **more):
    return {"type": sort, "features": list(features), **more}


def node(name, *exposes, description="", **more):
    definition = {"description": description, "exposes": list(exposes)}
    return {"friendly_name": name, "type": "Router", "definition": definition, **more}


THERMOMETER = value("temperature", access=1, unit="°C")
LAMP = group(
    "light",
    state(),
    value("brightness"),
    value("color_temp", value_min=153, value_max=370),
    value("color_xy", "composite", key="color"),
)
RADIATOR = group(
    "climate",
    value("occupied_heating_setpoint", value_min=5, value_max=35, value_step=0.5),
    value("system_mode", "enum", values=["off", "heat"]),
    value("local_temperature", access=5, unit="°C"),
)
SPEEDS = value("mode", "enum", key="fan_mode", values=["off", "1", "2", "3", "4", "5"])
NODES = [
    {"friendly_name": "Coordinator", "type": "Coordinator", "definition": None},
    node("Den/Freezer", THERMOMETER),
    node("Den/Radiator", RADIATOR, description="Radiator valve"),
    node("Den/Air", THERMOMETER, value("co2", access=1, unit="ppm")),
    node("Den/Desk", LAMP),
    node("Den/Wall", *(group("switch", state(f"state_{n}"), endpoint=n) for n in ("l1", "l2"))),
    node("Den/Ceiling", group("fan", state("fan_state"), SPEEDS)),
    node("客厅窗帘", group("cover", value("position", access=3))),
    node("garden_tap", group("switch", state()), description="Water valve"),
    node("Garage", group("switch", state())),
    node("front", group("lock", state(on="LOCK", off="UNLOCK"), value("lock_state", "enum", 1))),
    node("kitchen_sink", flag("water_leak"), value("linkquality", access=1)),
    node("hall", flag("occupancy"), flag("contact")),
    node("button", value("action", "enum", 1, values=["single"])),
    node("old", LAMP, disabled=True),
    {"friendly_name": "0x01", "type": "EndDevice", "definition": None},
]


def run_import(folder, url, *more, status=0):
    arguments = "--url", url, "--base-topic", "z", "--out", folder / "home.yaml", *more
    return cli("home", "import-zigbee", *arguments, status=status).stderr


def test_a_home_is_imported_from_the_broker_and_then_works(broker):
    broker.client("none").publish("z/bridge/devices", json.dumps(NODES), retain=True)
    said = run_import(broker.folder, f"mqtt://127.0.0.1:{broker.port}")
    assert "safety devices: garden.tap, garage.switch, unassigned.front, hallway.door" in said
    for words in "it is disabled (1): old", "its model (1): 0x01", "can use (1): button":
        assert words in said
    path = broker.folder / "home.yaml"
    rooms = homes.load(path).document.data["rooms"]
    assert {room: [*own["devices"]] for room, own in rooms.items()} == {
        "den": [
            *("radiator", "sensors", "desk", "wall_l1", "wall_l2", "ceiling"),
            *("freezer_temperature", "radiator_temperature", "air_co2"),
        ],
        "living_room": ["curtain"],
        "garden": ["tap"],
        "garage": ["switch"],
        "unassigned": ["front"],
        "kitchen": ["sink"],
        "hallway": ["presence", "door"],
    }
    assert rooms["den"]["devices"]["desk"]["ranges"] == {"color_temp_k": {"min": 2703, "max": 6535}}

    reports = {
        "Wall": {"state_l1": "OFF", "state_l2": "OFF"},
        "Radiator": {"system_mode": "off", "occupied_heating_setpoint": 7},
        "Ceiling": {"fan_state": "ON", "fan_mode": "1"},
        "Air": {"temperature": 21.5, "co2": 600},
    }
    nodes = {name: broker.zigbee(f"Den/{name}", report) for name, report in reports.items()}
    session = broker.enter_context(Session(choose(TargetOptions("native", home=path))))
    assert call(session, "switch", device="wall_l2", power="on")["ok"]
    assert call(session, "ac", power="on", target_temp_c=7.5)["ok"]
    assert call(session, "fan", speed="high")["ok"]
    assert [nodes[name].commands for name in ("Wall", "Radiator", "Ceiling")] == [
        [{"state_l2": "ON"}],
        [{"system_mode": "heat", "occupied_heating_setpoint": 7.5}],
        [{"fan_mode": "5"}],
    ]
    nodes["Air"].report()
    eventually(lambda: session.state()["den"].get("temperature_c") == 21.5)


def test_a_saved_list_is_imported_again_without_losing_edits(tmp_path):
    saved, home = tmp_path / "my list.json", tmp_path / "home.yaml"
    saved.write_text(json.dumps(NODES[:-4], ensure_ascii=False), "utf-8-sig")
    run_import(tmp_path, "mqtt://127.0.0.1:1", "--file", saved)
    home.write_text(home.read_text("utf-8").replace("desk:", "reading:  # mine"), "utf-8")
    saved.write_text(json.dumps(NODES))
    said = run_import(tmp_path, "mqtt://127.0.0.1:1", "--file", saved)
    assert "added: hallway.presence, hallway.door\n" in said
    assert "reading:  # mine" in home.read_text("utf-8")


def test_a_device_that_was_bound_by_hand_is_not_added_again(tmp_path):
    saved, home = tmp_path / "list.json", tmp_path / "home.yaml"
    saved.write_text(json.dumps(NODES[3:6]))
    home.write_text("""\
version: 1
backends: {mqtt: {url: "mqtt://127.0.0.1:1"}}
rooms:
  den:
    devices:
      light: {bind: {mqtt: z/Den/Desk}}
      sensors: {lacks: humidity, bind: {mqtt: z/Den/Air}}
      porch: {kind: light, bind: {mqtt: {zigbee: z/Den/Wall, endpoint: l1, get: false}}}
""")
    run_import(tmp_path, "mqtt://127.0.0.1:1", "--file", saved)
    added = [device.options for device in homes.load(home).bound_devices.values()][3:]
    assert added == [
        {"zigbee": "z/Den/Wall", "endpoint": "l2"},
        {"zigbee": "z/Den/Air", "keys": {"value": "co2"}},
    ]
    assert "nothing new" in run_import(tmp_path, "mqtt://127.0.0.1:1", "--file", saved)


def test_a_broker_without_the_list_is_explained(broker):
    said = run_import(broker.folder, f"mqtt://127.0.0.1:{broker.port}", status=3)
    assert "z/bridge/devices" in said and "--base-topic" in said


@pytest.mark.parametrize("content", [b"", b"{}", b"[1]", b'[{"a":1}]', b"\xff", b"[" * 9000])
def test_what_is_not_a_device_list_is_refused(content):
    with pytest.raises(InputError, match="mine is not a JSON list of devices"):
        read_nodes(content, "mine")


def test_a_damaged_definition_spoils_no_other_device():
    def mappings(part):
        inner = part.values() if isinstance(part, dict) else part if isinstance(part, list) else []
        return [part] * isinstance(part, dict) + [each for one in inner for each in mappings(one)]

    chance = random.Random(15)
    for _ in range(500):
        damaged = copy.deepcopy(chance.choice(NODES[1:-1]))
        mapping = chance.choice(mappings(damaged["definition"]))
        mapping[chance.choice([*mapping])] = chance.choice([None, 0, -1, "", "x", [], [1], {}])
        nodes = read_nodes(json.dumps([damaged, node("good", LAMP)]).encode(), "list")
        assert draft_home(nodes, "mqtt://localhost", "z").devices[-1].source == "good:state"


@pytest.mark.parametrize(
    ("name", "room", "rest"),
    [
        ("Living_Room_floor_lamp", "Living room", "floor lamp"),
        ("lights/hue master bedroom", "Master bedroom", "hue"),
        ("Upstairs/Sauna/Heater", "Sauna", "Heater"),
        ("主卧的台灯", "Master bedroom", "台灯"),
        ("shallow pond", "Unassigned", "shallow pond"),
    ],
)
def test_the_room_comes_from_the_name(name, room, rest):
    found, left = split_room(name)
    assert (found.names[0], left) == (room, rest)
