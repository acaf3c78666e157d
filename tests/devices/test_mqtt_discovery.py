"""The import from discovery topics, against a real Mosquitto and stand-in devices."""

import json
import random

import pytest

from mqtt_rig import StandInResponder, call, shown
from support import cli, eventually
from velahome.devices.mqtt.broker import Broker
from velahome.devices.mqtt.discovery import drafting, listening, templates
from velahome.errors import EnvironmentFailure, InputError
from velahome.session import Session
from velahome.targets import TargetOptions, choose


def entity(name, /, **options):
    """It reports on NAME and listens on NAME/set."""
    device = {"name": name, "ids": [name], "sa": "Den"}
    return {"~": name, "stat_t": "~", "cmd_t": "~/set", "dev": device, **options}


def reading(key, unit):
    return {
        "p": "sensor",
        "dev_cla": key,
        "unit_of_meas": unit,
        "val_tpl": f"{{{{value_json.{key}}}}}",
    }


ANNOUNCED = {
    "light/node/desk": entity(
        "desk", schema="json", sup_clrm=["color_temp"], bri_scl=1000, max_mirs=370
    ),
    "light/bulb": entity("bulb", bri_stat_t="~/level", bri_cmd_t="~/level/set"),
    "switch/plug": entity(
        "plug",
        val_tpl="{{ value_json['relay'].on }}",
        cmd_tpl='{"turn":{"to":"{{ value }}"}}',
        stat_on=True,
        stat_off=False,
        avty=[{"t": "~/link", "pl_avail": "up", "pl_not_avail": "down"}],
    ),
    "cover/blind": entity("blind", pos_t="~/at", set_pos_t="~/go", pos_open=0, pos_clsd=200),
    "cover/shade": entity("shade"),
    "cover/carport": entity("carport", dev_cla="garage"),
    "lock/bolt": entity("bolt"),
    "switch/helper": entity("helper", cmd_t="bolt/set", pl_on="UNLOCK"),
    "valve/mains": entity("mains", pos=True),
    "climate/heater": entity(
        "heater",
        modes=["off", "heat"],
        mode_stat_t="~/mode",
        mode_cmd_t="~/mode/set",
        temp_stat_t="~/target",
        temp_cmd_t="~/target/set",
        curr_temp_t="~/air",
        temp_step=0.5,
    ),
    "fan/vent": entity("vent", pct_stat_t="~/speed", pct_cmd_t="~/speed/set", spd_rng_max=6),
    "binary_sensor/flood": entity("flood", name=None, dev_cla="moisture", pl_on=1, pl_off=0),
    "number/delay": entity("delay", min=0, max=5, step=0.5, unit_of_meas="s"),
    "select/program": entity("program", ops=["Quick wash", "节能"]),
    "device/wall": entity(
        "wall",
        cmps={"t": reading("temperature", "°F"), "h": reading("humidity", "%"), "x": {"p": "fan"}},
    ),
    "switch/clever": entity("clever", val_tpl="{{ 'ON' if value | int > 3 else 'OFF' }}"),
    "switch/echo": entity("echo", cmd_t="~"),
    "switch/wild": entity("wild", stat_t="+/wild"),
    "camera/porch": entity("porch"),
    "sensor/huge": entity("huge", padding="x" * drafting.MAX_MESSAGE),
    "sensor/broken": [],
}
RETAINED = {
    "wall": '{"temperature":68,"humidity":40}',
    "flood": "1",
    "bolt": "LOCKED",
    "carport": "closed",
    "heater/mode": "off",
    "heater/air": "18.5",
}
# A tool's kind and arguments, and then the device's answer to each message that it expects.
WRITES = [
    (
        ("light", {"device": "desk", "brightness": 40}),
        {
            ("desk/set", '{"state":"ON","brightness":400}'): (
                "desk",
                '{"state":"ON","brightness":400}',
            )
        },
    ),
    (
        ("light", {"device": "bulb", "power": "on", "brightness": 20}),
        {("bulb/set", "ON"): ("bulb", "ON"), ("bulb/level/set", "51"): ("bulb/level", "51")},
    ),
    (
        ("switch", {"device": "plug", "power": "on"}),
        {("plug/set", '{"turn":{"to":"ON"}}'): ("plug", '{"relay":{"on":true}}')},
    ),
    (("curtain", {"device": "blind", "position": 25}), {("blind/go", "150"): ("blind/at", "150")}),
    (("curtain", {"device": "shade", "position": 100}), {("shade/set", "OPEN"): ("shade", "open")}),
    (
        ("ac", {"power": "on", "target_temp_c": 7.5}),
        {
            ("heater/mode/set", "heat"): ("heater/mode", "heat"),
            ("heater/target/set", "7.5"): ("heater/target", "7.5"),
        },
    ),
    (
        ("fan", {"power": "on", "speed": "medium"}),
        {("vent/set", "ON"): ("vent", "ON"), ("vent/speed/set", "4"): ("vent/speed", "4")},
    ),
    (("setting", {"value": 2.5}), {("delay/set", "2.5"): ("delay", "2.50")}),
    (("selector", {"option": "option_2"}), {("program/set", "节能"): ("program", "节能")}),
    (("safety", {"device": "mains", "state": "closed"}), {("mains/set", "0"): ("mains", "0")}),
    (("safety", {"device": "bolt", "state": "locked"}), {("bolt/set", "LOCK"): ("bolt", "LOCKED")}),
]
SAFE_DIRECTIONS = """policy:
  rules:
    - allow: {kind: lock, to: locked}
    - allow: {kind: valve, to: closed}
    - confirm: {kind: valve}
wait: 5
"""


def announce(broker, entities):
    client = broker.client("none")
    for name, options in entities.items():
        client.publish(f"homeassistant/{name}/config", json.dumps(options), retain=True)


def run_import(broker, *more, status=0):
    url, out = f"mqtt://127.0.0.1:{broker.port}", broker.folder / "home.yaml"
    return cli("home", "import-discovery", "--url", url, "--out", out, *more, status=status).stderr


def draft_of(entities):
    messages = {f"p/{name}/config": json.dumps(own).encode() for name, own in entities.items()}
    return drafting.draft_from(messages, "p", {})


def test_each_type_of_entity_is_imported_read_and_written(broker):
    announce(broker, ANNOUNCED)
    said = run_import(broker)
    for line in (
        "(rooms: 1, devices: 16)",
        "its value_template is not of a form that can be translated (1): switch.clever",
        "would confirm itself (1): switch.echo",
        "not be valid at power.state (1): switch.wild",
        "not supported (1): camera.porch",
        "larger than 256 KiB (1): homeassistant/sensor/huge/config",
        "not a valid JSON object (1): homeassistant/sensor/broken/config",
        "safety devices: den.carport, den.bolt, den.helper, den.mains",
    ):
        assert line in said, said
    home = broker.folder / "home.yaml"
    home.write_text(home.read_text("utf-8") + SAFE_DIRECTIONS, "utf-8")
    assert "nothing new" in run_import(broker)

    answers = {message: answer for _, own in WRITES for message, answer in own.items()}
    answers["mains/set", "30"] = "mains", "30"
    devices = broker.enter_context(StandInResponder(broker.port, answers))
    for topic, payload in RETAINED.items():
        devices.publish(topic, payload, retain=True)
    session = broker.enter_context(Session(choose(TargetOptions("native", home=home))))
    assert (shown(session, "temperature_c"), shown(session, "humidity")) == (20, 40)
    assert shown(session, "flood")["state"] == "detected"
    assert shown(session, "carport") == {"state": "closed"}
    assert shown(session, "heater_temperature")["value"] == 18.5
    for (kind, arguments), _ in WRITES:
        result = call(session, kind, **arguments)
        assert result["ok"], json.dumps(result)
    held = call(session, "safety", device="mains", position=30)
    assert session.send(f"confirm {held['pending']}").results[0]["ok"]
    assert shown(session, "mains") == {"state": "open", "position": 30}
    assert [sent for topic, sent in devices.heard if topic == "mains/set"] == ["0", "30"]
    assert not call(session, "switch", device="helper", power="on")["ok"]
    assert call(session, "ac", mode="cool")["code"] == "device_refused"
    devices.publish("bolt", "JAMMED")
    devices.publish("plug/link", "down")
    eventually(lambda: shown(session, "bolt") == {} and shown(session, "plug") != {"power": "on"})
    assert ("bolt/set", "UNLOCK") not in devices.heard


@pytest.mark.parametrize(
    ("template", "options"),
    [
        ("{{ value | float }}", {}),
        ("{{value_json.a.b|is_defined}}", {"key": "a.b"}),
        ("""{{ value_json["a"][0]['PM2.5'] }}""", {"key": ["a", "0", "PM2.5"]}),
        ("{{ (value_json.a | float(0) / 10) | round(1) }}", {"key": "a", "scale": 0.1}),
        ("{{ value_json.a / 0 }}", None),
        ("{{ value_json.a + 1 }}", None),
        ("{{ value_json.a.upper() }}", None),
        ("{{ value_json.a | default('ON') }}", None),
        ("{{ value }} {{ states('sun.sun') }}", None),
        ("{% for x in range(9) %}{{ value }}{% endfor %}", None),
    ],
)
def test_only_common_templates_are_translated(template, options):
    assert templates.reading_options(template) == options


@pytest.mark.parametrize(
    "template", ["ON", "{{ value * 2 }}", "{{ value }}{% if 1 %}", "{value} {{ value }}"]
)
def test_a_command_template_with_anything_but_the_value_is_not_translated(template):
    assert templates.command_template(template, ("value",)) is None


def test_a_freezer_is_not_the_rooms_air():
    both = {"t": reading("temperature", "°C"), "h": reading("humidity", "%")}
    draft = draft_of({f"device/{name}": entity(name, cmps=both) for name in ("freezer", "wall")})
    rooms_own = [device.sources for device in draft.devices if device.kind == "sensors"]
    assert [sorted(sources) for sources in rooms_own] == [["sensor.wall_h", "sensor.wall_t"]]


def test_an_option_of_any_type_is_imported_or_listed():
    chance = random.Random(15)
    odd = [None, True, -1, 0, 1e300, 10**400, float("nan"), "", "#", "\ud800", [], [[]], {"a": {}}]
    names = [name for name in ANNOUNCED if not name.startswith(("sensor/", "device/"))]
    for _ in range(1000):
        options = ANNOUNCED[name := chance.choice(names)]
        draft = draft_of({name: options | {chance.choice([*options]): chance.choice(odd)}})
        assert draft.devices or draft.skipped


@pytest.mark.parametrize("limit", ["MAX_MESSAGES", "MAX_TOTAL"])
def test_a_broker_that_sends_too_much_is_cut_off(broker, monkeypatch, limit):
    monkeypatch.setattr(listening, limit, 3)
    announce(broker, {f"switch/s{n}": entity(f"s{n}") for n in range(4)})
    with pytest.raises(EnvironmentFailure, match="sends more than"):
        listening.retained_messages(Broker(f"mqtt://127.0.0.1:{broker.port}"), "homeassistant")


def test_the_user_is_told_when_the_broker_may_have_dropped_messages(broker, caplog):
    announce(broker, {f"switch/s{n}": {} for n in range(1000)})
    listening.retained_messages(Broker(f"mqtt://127.0.0.1:{broker.port}"), "homeassistant")
    assert "max_queued_messages" in caplog.text


def test_too_many_entities_are_refused():
    components = {str(n): {} for n in range(drafting.MAX_ENTITIES + 1)}
    with pytest.raises(InputError, match="more than 10000 entities"):
        draft_of({"device/many": {"cmps": components}})


def test_nothing_is_written_without_discovery_messages(broker):
    assert "retains no discovery message" in run_import(broker, status=2)
    assert "no + or #" in run_import(broker, "--prefix", "#", status=2)
    assert not (broker.folder / "home.yaml").exists()
