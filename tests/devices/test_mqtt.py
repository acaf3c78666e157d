"""Conventions, payloads and logins, against a real Mosquitto."""

import json
import subprocess

import pytest

from mqtt_rig import Broker, call, shown
from support import cli, eventually, needs
from velahome.devices.device_proxy import as_asked
from velahome.devices.mqtt.backend import MAX_PAYLOAD, PASSWORD, USER
from velahome.devices.mqtt.zigbee import Zigbee

POWER = {"state": "plug/state", "command": "plug/set", "payloads": {"on": "ON", "off": 0}}
PLUG = {"switch": {"bind": {"mqtt": {"power": POWER}}}}


def test_each_kind_is_read_and_written_by_the_convention(broker):
    reports = {
        "curtain": {"position": 30},
        "fan": {"fan_state": "ON", "fan_mode": "smart"},
        "ac": {"system_mode": "heat", "occupied_heating_setpoint": 21},
        "lock": {"state": "LOCK", "lock_state": "not_fully_locked"},
        "door": {"contact": False},
        "presence": {"occupancy": True},
        "sensors": {"humidity": 44.72, "illuminance": 90000},
    }
    devices = {kind: broker.zigbee(kind, report) for kind, report in reports.items()}
    for device in devices.values():
        device.publish(device.topic, json.dumps(device.state), retain=True)
    session = broker.session({kind: {"bind": {"mqtt": f"z/{kind}"}} for kind in reports}, wait=5)
    assert session.state()["den"] == {
        "room": "den",
        "curtain": {"position": 30},
        "fan": {"power": "on"},
        "ac": {"power": "on", "mode": "heat", "target_temp_c": 21},
        "lock": {},
        "door": {"state": "open"},
        "presence": {"occupied": "yes"},
        "humidity": 45,
        "illuminance_lux": 90000,
    }
    assert call(session, "curtain", position=80)["ok"]
    assert call(session, "fan", speed="low")["ok"]
    assert call(session, "ac", power="off")["ok"]
    assert call(session, "ac", power="on", target_temp_c=23)["ok"]
    assert devices["ac"].commands[1] == {"system_mode": "heat", "occupied_heating_setpoint": 23}


def test_rounding_neither_spoils_a_confirmation_nor_hides_a_difference():
    lamp = Zigbee("z/lamp", "light", None)

    def read_back(name, value, steps_off):
        ((key, sent),) = json.loads(lamp.commands({name: value})[0][1]).items()
        return as_asked(name, value, lamp.read("", json.dumps({key: sent + steps_off}))[name])

    for name, values, off in ("brightness", range(101), 3), ("color_temp_k", range(1800, 6501), 2):
        assert all(
            read_back(name, each, 0) == each != read_back(name, each, off) for each in values
        )
    assert [as_asked("target_temp_c", 25, heard) for heard in (24.5, 24.9, 25.5)] == [24, 25, 26]
    halves = [as_asked("target_temp_c", 21.5, heard, 0.5) for heard in (21, 21.25, 21.4)]
    assert halves == [21, 21, 21.5]


def test_what_was_not_reported_is_not_invented(broker):
    lamp = broker.zigbee("desk", {"state": "ON"})
    air = {"bind": {"mqtt": "z/air"}}
    lamp.publish("z/air", '{"humidity":40}', retain=True)
    session = broker.session({"desk": "desk", "sensors": air, "ac": {}}, wait=5)
    assert shown(session, "desk") == {"power": "on"}
    assert not call(session, "light", brightness_delta=10)["ok"]
    assert session.send("smarthome_nl make the den light warmer").refusal
    said = session.send("smarthome_nl is the den light on").json[-1]["message"]
    assert said == "Yes, the den desk is on."
    assert session.send("plan if den.temperature_c<5 den.ac power=on").json[0]["skipped"] == 1
    assert lamp.commands == []
    assert call(session, "light", brightness=40)["ok"]


def test_a_device_that_is_online_and_silent_has_no_fields(broker):
    broker.client("none").publish("z/desk/availability", "online", retain=True)
    assert shown(broker.session({"desk": "desk"}), "desk") == {}


def test_bad_payloads_are_ignored(broker):
    lamp = broker.zigbee("desk")
    session = broker.session({"desk": "desk"})
    huge = json.dumps({"state": "ON", "pad": "x" * MAX_PAYLOAD})
    for payload in (b"\xff\xfe", "", "[1]", '{"state":"ON"', "[" * 9000, "9" * 9000, huge):
        lamp.publish(lamp.topic, payload)
    lamp.publish(lamp.topic, '{"brightness":NaN,"color_temp":0}')
    eventually(lambda: shown(session, "desk") == {"power": "off"})


def test_plain_topics_and_what_is_retained_confirms_nothing(broker):
    plug = broker.client("plug/set")
    plug.publish("plug/state", "on", retain=True)
    plug.publish("plug/set", "ON", retain=True)
    session = broker.session(PLUG, wait=0.2)
    assert shown(session, "switch") == {"power": "on"}
    assert call(session, "switch", power="on")["error"] == "accepted, not confirmed"
    plug.publish("plug/state", "ON\r\n")
    eventually(lambda: session.audit().entries[-1]["outcome"] == "confirmed")
    call(session, "switch", power="off")
    eventually(lambda: plug.heard[-1] == ("plug/set", "0"))


@pytest.mark.parametrize(
    ("device", "url", "words"),
    [
        ({"bind": {"mqtt": {"power": {"state": "a", "command": "a"}}}}, None, "confirm itself"),
        ({"bind": {"mqtt": {"power": {"stat": "a", "state": "a"}}}}, None, "Did you mean"),
        ({"bind": {"mqtt": "z/#"}}, None, "no + or #"),
        ({"bind": {"matter": "a"}}, None, "not among this file's `backends`"),
        ({"bind": {"mqtt": "a"}, "boot": {"power": "on"}}, None, "reports its own state"),
        ("desk", "mqtt://me:" + "hunter2@127.0.0.1", "A login goes in"),
    ],
)
def test_a_bad_binding_is_refused_at_its_line(broker, device, url, words):
    home = broker.home({"light": device}, url)
    said = cli("exec", "--target", "native", "--home", home, "help", status=2).stderr
    assert words in said and "mine.yaml:" in said and "hunter2" not in said


def test_a_login_over_tls(tmp_path):
    key, certificate, users = (tmp_path / name for name in ("key.pem", "cert.pem", "users"))
    make = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = [needs("openssl"), *make.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    right, wrong = "made-up-" + "right", "made-up-" + "wrong"
    subprocess.run([needs("mosquitto_passwd"), "-b", "-c", users, "me", right], check=True)
    settings = f"certfile {certificate}\nkeyfile {key}\npassword_file {users}"
    with Broker(tmp_path, settings) as broker:
        home = broker.home(PLUG, f"mqtts://127.0.0.1:{broker.port}")

        def run(password, status, **more):
            arguments = "exec", "--target", "native", "--home", home, f"home_version {password}"
            done = cli(*arguments, env={USER: "me", PASSWORD: password, **more}, status=status)
            assert password not in done.stdout + done.stderr
            return done.stderr

        assert "certificate verify failed" in run(right, 3)
        assert f"Check {USER}" in run(wrong, 3, SSL_CERT_FILE=str(certificate))
        run(right, 0, SSL_CERT_FILE=str(certificate))
