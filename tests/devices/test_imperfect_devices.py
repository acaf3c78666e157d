"""Devices that are slow, inexact, silent or wrong: the firmware, Mosquitto and stand-in devices."""

import pytest

from mqtt_rig import Listener, call, outcomes, shown
from support import eventually
from velahome.devices.fields import BUILT_IN, Field
from velahome.session import Session
from velahome.targets import TargetOptions, choose

PLACE = {"room": "den", "device": "curtain"}


class StandIns(Listener):
    """Devices with a plain topic for each field. They obey once `quorum` commands have come."""

    def __init__(self, port, quorum=1):
        self.quorum, self._waiting = quorum, []
        super().__init__(port, "p/+/+/set")

    def on_message(self, message):
        super().on_message(message)
        self._waiting.append(message)
        if len(self._waiting) >= self.quorum:
            for each in self._waiting:
                self._client.publish(each.topic.removesuffix("/set"), each.payload)
            self._waiting = []

    def device(self, name, kind, fields, **more):
        """A field whose value is None reports nothing."""
        topics = {}
        for field, value in fields.items():
            topics[field] = {"state": (topic := f"p/{name}/{field}")}
            if not BUILT_IN[kind][field].read_only:
                topics[field]["command"] = f"{topic}/set"
            if value is not None:
                self._client.publish(topic, str(value), retain=True)
        return {"kind": kind, "bind": {"mqtt": topics}, **more}

    def flush(self):
        self.publish("flush", "")

    def asked(self):
        return {topic.split("/")[2]: payload for topic, payload in self.heard}


@pytest.fixture
def plain(broker):
    return broker.enter_context(StandIns(broker.port))


def say(session, text):
    last = session.send(f"smarthome_nl {text}").json[-1]
    return last.get("detail") or last.get("message") or last["error"]


def slow_curtain(broker):
    curtain, lamp = broker.zigbee("curtain", {"position": 100}), broker.zigbee("lamp")
    curtain.prompt = False
    devices = {"curtain": {"bind": {"mqtt": "z/curtain"}}, "lamp": "lamp", "light": {}}
    return curtain, lamp, broker.session(devices, wait=0.5)


@pytest.mark.parametrize(
    "lines", [["scene dusk {}", "scene dusk"], ["timer 5 {}", "clock_advance 5"]]
)
def test_a_slow_curtain_is_under_way_and_then_confirmed_near_its_end(broker, lines):
    curtain, lamp, session = slow_curtain(broker)
    steps = "den.lamp power=on; den.curtain position=0; den.light power=on"
    session.send(lines[0].format(steps))
    first = session.send(lines[1]).json[0]
    result = first.get("result", first)
    assert (result["code"], result["under_way"], result["ran"]) == ("not_confirmed", [PLACE], 3)
    session.send("clock_advance 13")
    for position in (40, 1):
        assert ("curtain", "confirmed") not in outcomes(session)
        curtain.report(position=position)
        eventually(lambda at=position: shown(session, "curtain") == {"position": at})
    eventually(lambda: ("curtain", "confirmed") in outcomes(session))
    assert (curtain.commands, lamp.commands) == ([{"position": 0}], [{"state": "ON"}])
    assert shown(session, "light")["power"] == "on"


def test_a_curtain_that_stops_short_is_announced_as_not_confirmed(broker):
    curtain, _, session = slow_curtain(broker)
    call(session, "curtain", position=0)
    curtain.report(position=4)
    eventually(lambda: shown(session, "curtain") == {"position": 4})
    with session.subscribe() as notices:
        session.send("clock_advance 121")
        assert notices.get(20) == {"event": "not_confirmed", **PLACE}
    assert outcomes(session) == [("curtain", "unconfirmed")]


def test_the_last_move_of_a_confirmed_curtain_is_still_its_writers_doing(broker):
    curtain, _, session = slow_curtain(broker)
    session.send("rule den.curtain.position<1 den.light power=on")
    session.send("plan den.curtain position=0")
    curtain.report(position=2)
    eventually(lambda: ("curtain", "confirmed") in outcomes(session))
    curtain.report(position=0)
    eventually(lambda: ("light", "changed") in outcomes(session))
    assert session.audit().entries[-1]["cause"] == "console"


def test_300_lights_are_all_asked_before_any_has_answered(broker, plain, target_name):
    lacks = ["brightness", "color_temp_k"]
    rooms = {
        f"r{room}": {
            "devices": {
                f"l{n}": plain.device(f"{room}_{n}", "light", {"power": "on"}, lacks=lacks)
                for n in range(10)
            }
        }
        for room in range(30)
    }
    plain.flush()
    plain.quorum = 300
    home = broker.home({}, rooms=rooms, wait=5)
    with Session(choose(TargetOptions(target_name, home=home))) as session:
        session.send("scene bright " + "; ".join(f"r{n}.light power=on" for n in range(30)))
        for line in (
            "smarthome_nl turn off all the lights",
            "scene bright",
            'tool_call smart_light_control {"room":"all","power":"off"}',
        ):
            since = session.audit().last_seq
            assert not session.send(line).refusal
            entries = session.audit(since).entries
            assert sum(entry["outcome"] == "changed" for entry in entries) == 300


def test_a_lamp_that_goes_off_at_brightness_0_confirms_that_write_and_the_next(broker):
    lamp = broker.zigbee("lamp", {"state": "ON", "brightness": 127, "color_temp": 250})
    obey = lamp.report
    lamp.report = lambda **asked: obey(
        **({"state": "OFF"} if asked.get("brightness") == 0 else asked)
    )
    session = broker.session({"lamp": "lamp"}, wait=5)
    assert call(session, "light", brightness=0)["power"] == "off"
    assert call(session, "light", power="on", brightness=40)["ok"]


def test_a_real_lamp_gets_no_preset_and_its_own_warmest_white(broker, plain):
    fields = {"power": "off", "brightness": 10, "color_temp_k": 4000}
    lamp = plain.device("lamp", "light", fields, ranges={"color_temp_k": {"min": 2702}})
    plain.flush()
    session = broker.session({"light": lamp}, wait=5)
    say(session, "turn on the den light")
    assert plain.asked() == {"power": "on"}
    assert say(session, "set the den light to warm white").endswith("10% and 2702 K.")


@pytest.mark.parametrize(
    ("start", "ranges", "delta", "end"),
    [(7, {"min": 5}, -1, 6), (7, {"step": 1}, -1, 7), (26.5, {"step": 0.5}, 1, 27.5)],
)
def test_a_delta_keeps_its_sign_on_the_devices_own_range(broker, plain, start, ranges, delta, end):
    fields, lacks = {"power": "on", "target_temp_c": start}, ["mode", "fan_speed"]
    radiator = plain.device("ac", "ac", fields, lacks=lacks, ranges={"target_temp_c": ranges})
    plain.flush()
    session = broker.session({"ac": radiator}, wait=5)
    assert call(session, "ac", target_temp_delta=delta)["target_temp_c"] == end


@pytest.mark.parametrize(
    ("fields", "asked"),
    [
        ({"power": "off", "mode": "heat"}, {"power": "on", "mode": "cool"}),
        ({"power": None, "mode": None}, {"power": "on", "mode": "cool"}),
        ({"power": "off"}, {}),  # with no mode, it may be a heater
    ],
)
def test_too_hot_never_starts_the_heating(broker, plain, fields, asked):
    lacks = sorted({"mode", "fan_speed"} - set(fields))
    ac = plain.device("ac", "ac", {**fields, "target_temp_c": 25}, lacks=lacks)
    plain.flush()
    say(broker.session({"ac": ac}, wait=5), "the den is too hot")
    heard = plain.asked()
    assert float(heard.pop("target_temp_c")) < 25 and heard == asked


def test_what_was_not_reported_is_said_to_be_unknown_and_can_be_set(broker, plain):
    fields = {"power": "on", "mode": None, "target_temp_c": None, "fan_speed": "low"}
    devices = {
        "ac": plain.device("ac", "ac", fields),
        "curtain": plain.device("blind", "curtain", {"position": None}),
        "sensors": plain.device("air", "sensors", {"temperature_c": None, "humidity": 40}),
    }
    plain.flush()
    session = broker.session(devices, wait=5)
    for question in (
        "what mode is the den ac in",
        "how warm is the den",
        "is the den curtain open",
    ):
        answer = say(session, question)
        assert "has not reported its" in answer and "?" not in answer
    assert call(session, "ac", target_temp_delta=1)["code"] == "value_not_reported"
    assert call(session, "curtain", position=30)["position"] == 30
    assert plain.asked() == {"position": "30"}


def test_a_reading_that_cannot_be_true_is_ignored_and_logged(broker, plain, caplog):
    air = plain.device("air", "sensors", {"temperature_c": 20, "humidity": 40})
    plain.flush()
    session = broker.session({"sensors": air, "heater": {"kind": "switch"}})
    session.send("rule den.temperature_c<5 den.heater power=on")
    for field, value in (("temperature_c", -100), ("temperature_c", -100), ("humidity", 41)):
        plain.publish(f"p/air/{field}", value)
    eventually(lambda: shown(session, "humidity") == 41)
    assert (shown(session, "temperature_c"), outcomes(session)) == (20, [])
    assert caplog.text.count("den.sensors: temperature_c=-100 is ignored") == 1
    for value in (20, 90, 91):  # a sauna
        plain.publish("p/air/temperature_c", value)
    eventually(lambda: shown(session, "temperature_c") == 91)


def test_a_rooms_temperature_is_not_that_of_its_freezer(broker, plain):
    freezer = plain.device("cold", "sensor", {"value": -18}, measures="temperature", unit="°C")
    wall = plain.device("wall", "sensors", {"temperature_c": 21})
    plain.flush()
    session = broker.session({"freezer": freezer, "sensors": wall})
    assert say(session, "what is the temperature in the den") == "It is 21.0 °C in the den."
    assert "-18" in say(session, "what is the temperature of the freezer")


def test_the_hosts_table_of_fields_is_the_firmwares(guest):
    def as_known_to_the_host(field):
        bounds = vars(field.range) if field.range else {}
        flags = {"read_only": field.read_only, "optional": field.optional}
        return Field(field.choices, role=field.role, **flags, **bounds)

    assert {
        kind.id: {name: as_known_to_the_host(field) for name, field in kind.fields.items()}
        for kind in guest.describe().kinds.values()
    } == BUILT_IN
