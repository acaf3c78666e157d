"""Fields to and from Home Assistant's states and services."""

import pytest

from velahome.devices.fields import BUILT_IN
from velahome.devices.homeassistant.entity import Entity
from velahome.devices.homeassistant.kinds import KINDS, reading
from velahome.errors import EnvironmentFailure

LAMP = {"min_color_temp_kelvin": 2000, "max_color_temp_kelvin": 6000}
AC = {
    "hvac_modes": ["off", "cool", "heat_cool", "fan_only"],
    "fan_modes": ["Low", "Middle", "turbo"],
    "preset_modes": ["none", "sleep"],
    "supported_features": 1 | 256,
    "min_temp": 17,
    "max_temp": 28,
}
BAND = AC | {"supported_features": 3, "target_temp_low": 20, "target_temp_high": 24}
FAN = {"supported_features": 1, "percentage_step": 100 / 3}


def entity(state, attributes, degrees="°C"):
    return Entity("some.thing", state, attributes, degrees)


@pytest.mark.parametrize(
    ("kind", "state", "attributes", "known"),
    [
        ("light", "on", {"brightness": 128}, {"power": "on", "brightness": 50}),
        ("light", "on", {"color_temp_kelvin": 2700}, {"power": "on", "color_temp_k": 2700}),
        ("light", "off", {"brightness": 128}, {"power": "off"}),
        ("ac", "off", {"temperature": 22.5}, {"power": "off", "target_temp_c": 22.5}),
        ("ac", "fan_only", {"fan_mode": "turbo"}, {"power": "on", "mode": "fan"}),
        ("ac", "cool", {"preset_mode": "sleep"}, {"power": "on", "mode": "sleep"}),
        ("ac", "heat_cool", BAND, {"power": "on", "mode": "auto", "target_temp_c": 22}),
        ("curtain", "open", {"current_position": 40}, {"position": 40}),
        ("curtain", "open", {}, {"position": 100}),
        ("curtain", "opening", {"current_position": 100}, {}),
        ("fan", "on", FAN | {"percentage": 66}, {"power": "on", "speed": "medium"}),
        ("humidifier", "on", {"humidity": 55}, {"power": "on", "target_humidity": 55}),
        (
            "media",
            "idle",
            {"volume_level": 0.3},
            {"power": "on", "playback": "paused", "volume": 30},
        ),
        ("vacuum", "error", {}, {}),
        ("valve", "open", {"current_position": 30}, {"state": "open", "position": 30}),
        ("sensor", "0.042", {"unit_of_measurement": "kWh"}, {"value": 0.042}),
        ("sensor", "77", {"unit_of_measurement": "°F"}, {"value": 25}),
        ("detector", "on", {}, {"state": "detected"}),
        ("presence", "on", {}, {"occupied": "yes"}),
        ("lock", "open", {}, {"state": "unlocked"}),
        ("lock", "unlocking", {}, {}),
        ("lock", "jammed", {}, {}),
        ("valve", "closing", {}, {}),
        ("door", "closed", {}, {"state": "closed"}),
        ("alarm", "armed_night", {}, {"state": "armed"}),
        ("alarm", "arming", {}, {}),
        ("alarm", "pending", {}, {}),
        *[(kind, "unknown", {}, {}) for kind in KINDS],
    ],
)
def test_a_state_is_read(kind, state, attributes, known):
    fields = KINDS[kind].read(entity(state, attributes))
    assert {name: value for name, value in fields.items() if value is not None} == known


@pytest.mark.parametrize(
    ("kind", "state", "attributes", "fields", "calls"),
    [
        ("light", "on", LAMP, {"color_temp_k": 2700}, {"turn_on": {"color_temp_kelvin": 2700}}),
        ("light", "on", LAMP, {"power": "off", "brightness": 5}, {"turn_off": {}}),
        ("light", "on", LAMP, {"color_temp_k": 6500}, {"turn_on": {"color_temp_kelvin": 6000}}),
        ("light", "on", LAMP, {"color": "green"}, {"turn_on": {"hs_color": [120, 100]}}),
        (
            "valve",
            "open",
            {},
            {"state": "open", "position": 30},
            {"set_valve_position": {"position": 30}},
        ),
        ("vacuum", "cleaning", {"supported_features": 8}, {"state": "paused"}, {"stop": {}}),
        (
            "media",
            "off",
            {"supported_features": 128 | 16384},
            {"playback": "playing"},
            {"turn_on": {}, "media_play": {}},
        ),
        ("media", "playing", {"media_track": 3}, {"track": 2}, {"media_previous_track": {}}),
        ("switch", "off", {}, {"power": "on"}, {"turn_on": {}}),
        ("ac", "off", AC, {"power": "on"}, {"set_hvac_mode": {"hvac_mode": "cool"}}),
        ("ac", "cool", AC, {"power": "on"}, {}),
        ("ac", "cool", AC, {"power": "off"}, {"set_hvac_mode": {"hvac_mode": "off"}}),
        ("ac", "cool", AC, {"mode": "auto"}, {"set_hvac_mode": {"hvac_mode": "heat_cool"}}),
        ("ac", "cool", AC, {"fan_speed": "medium"}, {"set_fan_mode": {"fan_mode": "Middle"}}),
        (
            "ac",
            "off",
            AC,
            {"mode": "sleep"},
            {"set_hvac_mode": {"hvac_mode": "cool"}, "set_preset_mode": {"preset_mode": "sleep"}},
        ),
        (
            "ac",
            "cool",
            AC | {"preset_mode": "sleep"},
            {"mode": "cool"},
            {"set_hvac_mode": {"hvac_mode": "cool"}, "set_preset_mode": {"preset_mode": "none"}},
        ),
        (
            "ac",
            "heat_cool",
            BAND,
            {"target_temp_c": 23},
            {"set_temperature": {"target_temp_low": 21, "target_temp_high": 25}},
        ),
        (
            "ac",
            "heat_cool",
            BAND,
            {"mode": "cool", "target_temp_c": 23},
            {"set_hvac_mode": {"hvac_mode": "cool"}, "set_temperature": {"temperature": 23}},
        ),
        (
            "curtain",
            "open",
            {"supported_features": 4},
            {"position": 30},
            {"set_cover_position": {"position": 30}},
        ),
        ("curtain", "open", {}, {"position": 0}, {"close_cover": {}}),
        ("fan", "off", FAN, {"power": "on", "speed": "medium"}, {"turn_on": {"percentage": 66}}),
        (
            "humidifier",
            "off",
            {},
            {"power": "on", "target_humidity": 40},
            {"set_humidity": {"humidity": 40}, "turn_on": {}},
        ),
        ("valve", "open", {}, {"state": "closed"}, {"close_valve": {}}),
        ("door", "closed", {}, {"state": "open"}, {"open_cover": {}}),
        (
            "alarm",
            "disarmed",
            {"supported_features": 1},
            {"state": "armed"},
            {"alarm_arm_home": {}},
        ),
    ],
)
def test_fields_become_calls(kind, state, attributes, fields, calls):
    assert KINDS[kind].write(entity(state, attributes), fields) == [*calls.items()]


@pytest.mark.parametrize(
    ("kind", "attributes", "fields", "reason"),
    [
        ("ac", AC, {"mode": "cool", "target_temp_c": 30}, "takes 17 to 28 °C"),
        ("ac", AC, {"mode": "dry"}, "no 'dry' among its hvac modes: off, cool"),
        ("ac", {"hvac_modes": ["off", "heat", "dry"]}, {"power": "on"}, "needs a mode"),
        ("ac", AC, {"fan_speed": "high"}, "no 'high' among its fan modes: Low, Middle, turbo"),
        ("media", {}, {"playback": "playing"}, "cannot be started or paused"),
        ("media", {"media_track": 1}, {"track": 500}, "skips at most 20"),
        ("curtain", {}, {"position": 50}, "only opens or closes fully"),
        ("fan", FAN | {"percentage_step": 50}, {"speed": "medium"}, "no medium speed"),
    ],
)
def test_what_a_device_cannot_do_is_refused_before_any_call(kind, attributes, fields, reason):
    with pytest.raises(EnvironmentFailure, match=reason):
        KINDS[kind].write(entity("off", attributes), fields)


@pytest.mark.parametrize("color", BUILT_IN["light"]["color"].choices)
def test_every_color_comes_back_as_it_was_sent(color):
    ((_, data),) = KINDS["light"].write(entity("on", {}), {"color": color})
    assert KINDS["light"].read(entity("on", data | {"color_mode": "hs"}))["color"] == color


def test_every_brightness_comes_back_as_it_was_sent():
    for percent in range(101):
        ((_, data),) = KINDS["light"].write(entity("on", {}), {"brightness": percent})
        assert data["brightness"] > 0
        assert KINDS["light"].read(entity("on", data))["brightness"] == percent


@pytest.mark.parametrize("steps", [3, 4, 5, 6, 100])
@pytest.mark.parametrize("speed", ["low", "medium", "high"])
def test_every_fan_speed_comes_back_as_it_was_sent(steps, speed):
    fan = FAN | {"percentage_step": 100 / steps}
    ((_, data),) = KINDS["fan"].write(entity("on", fan), {"speed": speed})
    assert KINDS["fan"].read(entity("on", fan | data))["speed"] == speed


def test_whole_fahrenheit_degrees_come_back_within_half_a_degree():
    for celsius in range(16, 31):
        ((_, data),) = KINDS["ac"].write(entity("cool", {}, "°F"), {"target_temp_c": celsius})
        assert data["temperature"] % 1 == 0
        assert abs(KINDS["ac"].read(entity("cool", data, "°F"))["target_temp_c"] - celsius) < 0.5


@pytest.mark.parametrize(
    ("state", "unit", "value"),
    [("77", "°F", 25), ("293.15", "K", 20), ("54.26", "%", 54.3), ("nan", "%", None)],
)
def test_a_reading_is_in_the_firmwares_unit(state, unit, value):
    assert reading(entity(state, {"unit_of_measurement": unit})) == value
