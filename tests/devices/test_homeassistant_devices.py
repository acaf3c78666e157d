"""Devices as they really are, through the real firmware and a stand-in Home Assistant.

The entities follow what Xiaomi's own integration exposes: Chinese modes, numbered fan levels, and
a select, number, button or event for each further property of a device.
"""

import json
from dataclasses import asdict

import pytest

from homeassistant_rig import boot, control, shown, stand_in  # noqa: F401
from support import eventually
from velahome.devices.homeassistant import speeds
from velahome.devices.homeassistant.entity import Entity
from velahome.devices.homeassistant.kinds import DECLARED, describe
from velahome.errors import EnvironmentFailure, InputError
from velahome.session import Session
from velahome.targets import TargetOptions, choose

AC = {
    "hvac_modes": ["off", "heat", "cool", "dry"],
    "fan_modes": ["自动", "低档", "中档", "高档"],
    "supported_features": 1 | 8 | 128 | 256,
    "min_temp": 7,
    "max_temp": 35,
    "temperature": 26.5,
    "current_temperature": 31,
}
LAMP = {
    "supported_color_modes": ["color_temp", "rgb"],
    "min_color_temp_kelvin": 2702,
    "max_color_temp_kelvin": 6500,
}


def shape_of(hass, name):
    return describe(Entity(name, hass.states[name]["s"], hass.states[name]["a"]))


@pytest.fixture
def home(hass, tmp_path):
    """Writes a home whose `den` has a device for each entity, as `describe` gives it."""

    def write(**more):
        devices, kinds, rules = dict(more), {}, []
        for name in hass.states:
            shape = shape_of(hass, name)
            keys = ("kind", "has", "lacks", "ranges", "measures", "unit", "detects")
            device = {key: value for key, value in asdict(shape).items() if key in keys and value}
            devices[name.partition(".")[2]] = device | {"bind": {"homeassistant": name}}
            kinds |= {shape.kind: shape.declaration} if shape.declaration else {}
            rules += [{"confirm": {"kind": shape.kind}}] if shape.needs_approval else []
        document = {
            "version": 1,
            "backends": {"homeassistant": {"url": hass.url}},
            "wait": 0.5,
            "kinds": kinds,
            "rooms": {"den": {"devices": devices}},
            "policy": {"rules": rules},
        }
        path = tmp_path / "home.yaml"
        path.write_text(json.dumps(document, ensure_ascii=False), encoding="utf-8")
        return path

    return write


def modes_asked(hass):
    assert "climate.turn_on" not in dict(hass.calls)
    return [data["hvac_mode"] for _, data in hass.calls if "hvac_mode" in data]


@pytest.mark.parametrize("last_mode", ["off", "heat"])
def test_too_hot_cools_a_unit_that_is_off(hass, home, last_mode):
    hass.add("climate.ac", last_mode, **AC)
    with boot(home()) as guest:
        hass.change("climate.ac", "off")
        eventually(lambda: shown(guest, "den")["ac"]["power"] == "off")
        guest.send("smarthome_nl the den is too hot")
    assert modes_asked(hass) == ["cool"]


def test_a_bare_on_uses_the_last_mode_after_a_restart(hass, home, tmp_path):
    hass.add("climate.ac", "dry", **AC)
    options = TargetOptions("native", home=home(), storage=tmp_path / "kept here")
    for power in ("off", "on"):
        with Session(choose(options)) as guest:
            assert control(guest, "ac", room="den", power=power)["ok"]
    assert modes_asked(hass) == ["off", "dry"]


def test_a_damaged_file_of_modes_stops_nothing(hass, home, tmp_path, caplog):
    hass.add("climate.ac", "off", **AC)
    (tmp_path / "homeassistant-modes.json").write_text("[1")
    with Session(choose(TargetOptions("native", home=home(), storage=tmp_path))) as guest:
        assert control(guest, "ac", room="den", power="on")["ok"]
    assert modes_asked(hass) == ["cool"]
    assert "homeassistant-modes.json cannot be read" in caplog.text


@pytest.mark.parametrize(("start", "delta", "end"), [(26.5, 1, 27.5), (7, -1, 7), (8, -1, 7)])
def test_a_thermostat_keeps_its_own_range_and_half_degrees(hass, home, start, delta, end):
    hass.add("climate.ac", "heat", **AC | {"temperature": start})
    with boot(home()) as guest:
        assert control(guest, "ac", room="den", target_temp_delta=delta)["target_temp_c"] == end
    assert hass.states["climate.ac"]["a"]["temperature"] == end


def test_a_refusal_gives_its_reason(hass, home):
    hass.add("climate.ac", "cool", **AC)
    hass.add("lock.bolt", "locked")
    hass.refusals["lock.bolt"] = "The code for lock.bolt doesn't match"
    with boot(home()) as guest:
        answer = control(guest, "ac", room="den", mode="fan")
        assert answer["code"] == "device_refused"
        assert "no 'fan' among its hvac modes: off, heat, cool, dry" in str(answer)
        guest.send("policy confirm kind=lock")
        held = control(guest, "safety", room="den", device="bolt", state="unlocked")
        assert "The code for lock.bolt" in str(guest.send(f"confirm {held['pending']}").results)


@pytest.mark.parametrize(
    ("modes", "low_medium_high"),
    [
        (["自动", "低档", "中档", "高档"], ["低档", "中档", "高档"]),
        (["auto", *(f"level{n}" for n in range(1, 8))], ["level1", "level4", "level7"]),
        (["Level 3", "Level 2", "Level 1", "Level 0"], ["Level 1", "Level 2", "Level 3"]),
        (["自动", "一档", "二档", "三档", "四档"], ["一档", "三档", "四档"]),
    ],
)
def test_fan_modes_are_mapped_by_name_or_position(hass, home, modes, low_medium_high):
    hass.add("climate.ac", "cool", **AC | {"fan_modes": modes})
    with boot(home()) as guest:
        for speed in ("low", "medium", "high"):
            assert control(guest, "ac", room="den", fan_speed=speed)["fan_speed"] == speed
    assert [data["fan_mode"] for _, data in hass.calls] == low_medium_high


def test_a_level_between_two_speeds_reads_as_the_nearer():
    levels = [f"level{n}" for n in range(1, 8)]
    assert [speeds.speed_of(each, levels) for each in levels[1:3]] == ["low", "medium"]


def test_a_fan_with_only_presets_has_speeds(hass, home):
    hass.add("fan.fan", "off", preset_modes=["低档", "中档", "高档"], supported_features=8)
    with boot(home()) as guest:
        assert control(guest, "fan", room="den", power="on", speed="high")["ok"]
    assert hass.calls == [("fan.turn_on", {"preset_mode": "高档"})]


def test_a_lamp_in_color_mode_has_no_color_temperature(hass, home):
    colored = {"color_mode": "rgb", "hs_color": [235, 90], "color_temp_kelvin": 6536}
    hass.add("light.light", "on", **LAMP, **colored)
    with boot(home()) as guest:
        assert shown(guest, "den")["light"] == {"power": "on", "color": "blue"}


def test_a_color_temperature_stops_at_the_lamps_own_limit(hass, home):
    hass.add("light.light", "on", **LAMP, color_mode="color_temp", color_temp_kelvin=4000)
    with boot(home()) as guest:
        assert control(guest, "light", room="den", color_temp_k=2700)["color_temp_k"] == 2702
    assert hass.calls == [("light.turn_on", {"color_temp_kelvin": 2702})]


def test_daylight_is_kept(hass, home):
    hass.add("sensor.sky", "54612", device_class="illuminance", unit_of_measurement="lx")
    sensors = {"bind": {"homeassistant": {"illuminance_lux": "sensor.sky"}}}
    with boot(home(sensors=sensors)) as guest:
        state = shown(guest, "den")
        assert state["illuminance_lux"] == state["sky"]["value"] == 54612


@pytest.mark.parametrize(
    ("name", "state", "attributes", "fields", "call"),
    [
        (
            "select.it",
            "标准",
            {"options": ["标准", "快洗"]},
            {"mode": "option_2"},
            ("select_option", {"option": "快洗"}),
        ),
        (
            "number.it",
            "0",
            {"min": 0, "max": 480, "step": 0.5},
            {"value": 2.5},
            ("set_value", {"value": 2.5}),
        ),
        (
            "water_heater.it",
            "on",
            {"supported_features": 9, "min_temp": 40, "max_temp": 99},
            {"target_temp_c": 85},
            ("set_temperature", {"temperature": 85}),
        ),
        ("lawn_mower.it", "docked", {}, {"state": "mowing"}, ("start_mowing", {})),
        (
            "input_datetime.it",
            "07:00:00",
            {"has_date": False, "has_time": True},
            {"minute": 30},
            ("set_datetime", {"time": "07:30:00"}),
        ),
    ],
)
def test_a_declared_kind_is_written(hass, home, name, state, attributes, fields, call):
    hass.add(name, state, **attributes)
    with boot(home()) as guest:
        control(guest, shape_of(hass, name).kind, room="den", **fields)
    assert hass.calls == [(f"{name.partition('.')[0]}.{call[0]}", call[1])]


@pytest.mark.parametrize(
    ("entity", "fields", "reason"),
    [
        (Entity("select.it", "a", {"options": ["a", "b"]}), {"mode": "c"}, "It has: a, b"),
        (Entity("date.it", "2027-01-31"), {"month": 2}, "no such date"),
        (Entity("scene.it", "unknown"), {"state": "ready"}, "cannot be taken back"),
        (Entity("sun.sun", "below_horizon"), {"state": "above_horizon"}, "only reports"),
    ],
)
def test_what_a_declared_kind_cannot_do_is_refused(entity, fields, reason):
    with pytest.raises(EnvironmentFailure, match=reason):
        DECLARED.write(entity, fields)


def test_a_script_runs_only_after_approval(hass, home):
    hass.add("script.leave", "off", last_triggered=None)
    with boot(home()) as guest:
        held = control(guest, "script", room="den", state="started")
        assert hass.calls == []
        guest.send(f"confirm {held['pending']}")
        assert hass.calls == [("script.turn_on", {})]
        assert shown(guest, "den")["leave"]["state"] == "ready"
        hass.change("script.leave", last_triggered="2027-01-01T08:00:00+00:00")
        eventually(lambda: shown(guest, "den")["leave"]["state"] == "started")


def test_each_press_of_a_wireless_button_fires_a_rule(hass, home):
    hass.add("event.knob", "2027-01-01T08:00:00", event_types=["单击", "双击"], event_type="单击")
    hass.add("switch.plug", "off")
    with boot(home()) as guest:
        assert not guest.send("rule den.knob.state=option_2 den.plug power=on").refusal
        for second in (1, 2):
            hass.change("switch.plug", "off")
            eventually(lambda: shown(guest, "den")["knob"]["state"] == "idle")
            assert shown(guest, "den")["plug"]["power"] == "off"
            hass.change("event.knob", f"2027-01-01T08:00:0{second}")
            eventually(lambda: shown(guest, "den")["plug"]["power"] == "on")
    assert hass.calls == [("switch.turn_on", {})] * 2


@pytest.mark.parametrize("name", ["lock.bolt", "valve.gas", "cover.gate"])
def test_a_declared_kind_cannot_stand_for_a_safety_device(hass, home, name):
    hass.add("select.it", "a", options=["a", "b"])
    hass.add(name, "closed", device_class="gate")
    disguised = {"kind": shape_of(hass, "select.it").kind, "bind": {"homeassistant": name}}
    with pytest.raises(InputError, match="cannot be"):
        boot(home(disguised=disguised)).start()
