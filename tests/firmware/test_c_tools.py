"""Tool arguments as models really send them, and results in buffers of any size."""

import json

import pytest

import crig
from crig import AC, CONSOLE, LANGUAGE, LIGHT, MODEL, OK, QUERY, REFUSED, ROOMS, UNKNOWN


@pytest.fixture
def rig():
    with crig.started() as started:
        yield started


@pytest.mark.parametrize("blank", ["", " ", None])
def test_blank_optional_fields_mean_unchanged(rig, blank):
    expected = rig.truth()
    expected["kitchen.light"]["power"] = "on"
    expected["bedroom.ac"]["fan_speed"] = "high"
    light = dict.fromkeys(["brightness", "brightness_delta", "color_temp_k"], blank)
    ac = dict.fromkeys(["power", "mode", "target_temp_c", "target_temp_delta"], blank)
    assert rig.call(LIGHT, {"room": "kitchen", "power": "on", **light})["ok"]
    assert rig.call(AC, {"room": "bedroom", "fan_speed": "high", **ac})["ok"]
    assert rig.call(AC, {"room": "bedroom", **ac})["error"] == "nothing to set"
    assert rig.truth() == expected


def test_a_room_is_required(rig):
    for room in [{"room": ""}, {"room": " "}, {"room": None}, {}]:
        assert rig.refusal(LIGHT, {**room, "power": "on"})["detail"] == "room is required"
        assert rig.refusal(QUERY, room)["detail"] == "room is required"


@pytest.mark.parametrize("tool", [LIGHT, AC])
def test_a_room_that_the_home_lacks_changes_nothing(rig, tool):
    names = ["garage", "车库", "kitchen2", "kit", "*", "al", "all\0", "kitchen|bedroom", "|"]
    for room in [*names, "kitchen" + "x" * 300, 0, True, ["kitchen"], {}]:
        result = rig.refusal(tool, {"power": "on", "room": room})
        assert result.pop("code") == "unknown_room"
        assert result == {"ok": False, "error": "unknown room", "supported_rooms": ROOMS}


def test_all_reaches_one_kind_in_every_room(rig):
    expected = rig.truth()
    for room in ROOMS:
        expected[f"{room}.light"]["power"] = "on"
    result = rig.call(LIGHT, {"room": "all", "power": "on"})
    assert result["rooms"] == [{"room": room, **expected[f"{room}.light"]} for room in ROOMS]
    assert rig.truth() == expected


@pytest.mark.parametrize(
    "spelling", ["40", '"40"', '" 40 "', '"+40"', '"\\u0034\\u0030"', "40.0", '"39.5"', "4e1"]
)
def test_numbers_may_come_as_strings(rig, spelling):
    assert rig.call(LIGHT, f'{{"room":"kitchen","brightness":{spelling}}}')["brightness"] == 40
    assert rig.truth()["kitchen.light"]["brightness"] == 40


def test_deltas_may_come_as_strings(rig):
    for delta, level in [("-30", 50), ("+10", 60), ("5", 65)]:
        result = rig.call(LIGHT, {"room": "kitchen", "brightness_delta": delta})
        assert result["brightness"] == level


@pytest.mark.parametrize(
    ("tool", "field"),
    [
        (LIGHT, "brightness"),
        (LIGHT, "brightness_delta"),
        (LIGHT, "color_temp_k"),
        (AC, "target_temp_c"),
        (AC, "target_temp_delta"),
    ],
)
def test_a_bad_number_refuses_the_whole_call(rig, tool, field):
    strings = ["4o", "NaN", "Infinity", "1e999", "true", "null", "0x14", "+-20", "+ 20", "+", "2 0"]
    values = ["1e999", "-1e999", "4294967316", "true", "false", "[20]", "{}", '"20\\u0000"']
    values += map(json.dumps, strings)
    for origin in (CONSOLE, MODEL):
        for value in values:
            arguments = f'{{"room":"kitchen","power":"on","{field}":{value}}}'
            result = rig.refusal(tool, arguments, origin)
            assert (result["error"], result["field"]) == ("invalid value", field), value


def test_a_bad_choice_is_answered_with_the_good_ones(rig):
    for value in ["turbo", "lo", "low|medium", 1, True]:
        result = rig.refusal(AC, {"room": "kitchen", "power": "on", "fan_speed": value})
        assert result["allowed"] == ["low", "medium", "high", "auto"]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ('{"room":"kitchen","power":"on"', "invalid JSON"),
        ('{"room":"kitchen","power":"on"} x', "invalid JSON"),
        ('[{"room":"kitchen","power":"on"}]', "invalid JSON"),
        ('{"room":"kitchen","power":"on","colour":"red"}', "unknown argument"),
        ('{"room":"kitchen","power":"on","room":"all"}', "conflicting arguments"),
        ('{"room":"kitchen","brightness":5,"brightness_delta":5}', "conflicting arguments"),
    ],
)
def test_malformed_arguments_change_nothing(rig, arguments, error):
    assert rig.refusal(LIGHT, arguments)["error"] == error


def test_a_zero_delta_may_stand_beside_a_value(rig):
    result = rig.call(LIGHT, {"room": "kitchen", "brightness": 5, "brightness_delta": 0})
    assert result["brightness"] == 5


@pytest.mark.parametrize("origin", [MODEL, LANGUAGE])
def test_fahrenheit_is_refused_with_the_range(rig, origin):
    for degrees in (72, "72", 31, 15):
        result = rig.refusal(AC, {"room": "all", "power": "on", "target_temp_c": degrees}, origin)
        assert (result["error"], result["field"]) == ("out of range", "target_temp_c")
        assert "16 to 30" in result["detail"]
    for degrees in (16, 30):
        assert rig.call(AC, {"room": "bedroom", "target_temp_c": degrees}, origin)["ok"]
        assert rig.truth()["bedroom.ac"]["target_temp_c"] == degrees


@pytest.mark.parametrize(
    ("tool", "asked", "field", "held"),
    [
        (AC, {"target_temp_c": 45}, "target_temp_c", 30),
        (AC, {"target_temp_delta": -20}, "target_temp_c", 16),
        (LIGHT, {"brightness": 150}, "brightness", 100),
        (LIGHT, {"brightness": 65576}, "brightness", 100),  # 40 in sixteen bits
        (LIGHT, {"brightness_delta": -2_000_000}, "brightness", 0),
        (LIGHT, {"color_temp_k": 0}, "color_temp_k", 1800),
    ],
)
def test_the_console_clamps_and_says_so(rig, tool, asked, field, held):
    result = rig.call(tool, {"room": "bedroom", **asked}, CONSOLE)
    assert (result[field], result["clamped"]) == (held, asked)


def test_a_number_past_every_range_is_clamped_too(rig):
    result = rig.call(LIGHT, {"room": "bedroom", "brightness_delta": -999_999_999}, CONSOLE)
    assert (result["brightness"], list(result["clamped"])) == (0, ["brightness_delta"])


def test_an_unknown_tool_is_left_to_the_caller(rig):
    assert rig.raw("smart_light", {"room": "kitchen", "power": "on"}) == (UNKNOWN, "")
    assert rig.audit() == []


def with_every_buffer(rig, tool, arguments):
    """From boot each time: the size, the status, the parsed result and whether a device moved."""
    boot = rig.truth()
    for size in range(1, 257):
        rig.send("boot")
        status, text = rig.raw(tool, arguments, size=size)
        assert text or size <= len("{}")
        yield size, status, json.loads(text or "{}"), rig.truth() != boot


@pytest.mark.parametrize("room", ["厨房", "all"])
def test_in_any_buffer_a_write_is_reported_if_and_only_if_it_happened(rig, room):
    arguments = {"room": room, "power": "on"}
    whole, brief = rig.raw(LIGHT, arguments)[1], '{"ok":true,"truncated":true}'
    rig.send("boot")
    for size, status, result, moved in with_every_buffer(rig, LIGHT, arguments):
        assert moved == (status == OK) == result.get("ok", False) == (size > len(brief))
        if moved:
            assert result == json.loads(whole if size > len(whole) else brief)


@pytest.mark.parametrize("room", ["bedroom", "all"])
def test_in_any_buffer_a_query_is_whole_or_refused(rig, room):
    whole = rig.raw(QUERY, {"room": room})[1]
    for size, status, result, _ in with_every_buffer(rig, QUERY, {"room": room}):
        if size > len(whole):
            assert (status, result) == (OK, json.loads(whole))
        else:
            assert (status, result.get("ok", False)) == (REFUSED, False)


@pytest.mark.parametrize("name", ["亮度😀", "a" + "亮" * 30, "😀" * 30, 'a"\\\n\u2028'])
def test_in_any_buffer_a_refusal_holds_whole_characters(rig, name):
    echoes = set()
    for _, status, result, moved in with_every_buffer(rig, LIGHT, {"room": "all", name: 1}):
        assert (status, result.get("ok", False), moved) == (REFUSED, False, False)
        echoes.add(result.get("field"))
    (echo,) = echoes - {None}
    assert echo and name.startswith(echo)
