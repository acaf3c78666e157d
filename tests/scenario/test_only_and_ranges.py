"""`only`, and `{min, max}` in place of a number, against the real firmware."""

import pytest

from velahome.errors import InputError
from velahome.scenario import loader, runner

WARMER = 'tool_call smart_ac_control {"room":"bedroom","target_temp_c":27}'
TARGET = "bedroom.ac.target_temp_c"
TWO_LIGHTS = "plan kitchen.light power=on; living_room.light power=on"
THERE_AND_BACK = f"{TWO_LIGHTS}; living_room.light power=off"


def load(folder, send, expect):
    path = folder / "case.yaml"
    path.write_text(f"version: 1\nsteps:\n  - send: {send}\n    expect:\n      {expect}\n")
    return loader.load(path)


@pytest.mark.parametrize(
    ("send", "expect", "failure"),
    [
        (TWO_LIGHTS, "only: [kitchen.light, living_room.light, bedroom.ac]", None),
        (TWO_LIGHTS, "only: [kitchen.light]", "living_room.light.power: off → on"),
        (THERE_AND_BACK, "only: [kitchen.light]", "living_room.light.power: on → off"),
        ("sim_set kitchen.light power=on", "only: [bedroom.ac]", "kitchen.light.power: off → on"),
        ("sim_fault kitchen.light offline", "only: [kitchen.light]", None),
        ("help", "only: [kitchen.ligth]", "no such device; did you mean kitchen.light?"),
        ("help", "only: [kitchen.humidity]", "no such device"),
        ("clock_advance 600", "only: []", None),
        (WARMER, "only: []", f"{TARGET}: 25 → 27"),
        ("help", "state: {bedroom.temperature_c: {min: 25.8, max: 25.8}}", None),
        ("help", "state: {bedroom.temperature_c: {max: 25.7}}", "expected: at most 25.7"),
        ("help", "state: {bedroom.temperature_c: {min: 25.9}}", "expected: at least 25.9"),
        ("help", "state: {bedroom.ac.power: {min: 0}}", "received: on"),
        (WARMER, "json: {target_temp_c: {min: 26.5}}", None),
        (WARMER, "json: {ok: {min: 0, max: 1}}", "no such JSON line"),
        (WARMER, "calls: {after: {target_temp_c: {min: 26, max: 28}}}", None),
        (WARMER, "calls: {input: {target_temp_c: {max: 26}}}", "no such call"),
        (WARMER, f"transition: {{{TARGET}: '25 -> {{min: 26, max: 27.5}}'}}", None),
        (WARMER, f"transition: {{{TARGET}: '{{max: 24}} -> 27'}}", "at most 24 → 27"),
        (WARMER, f"transition: {{{TARGET}: {{from: 25, to: {{min: 26}}}}}}", None),
        (WARMER, f"transition: {{{TARGET}: {{to: {{min: 20, max: 26}}}}}}", "→ 20 to 26"),
        ("help", f"transition: {{{TARGET}: {{to: {{min: 20}}}}}}", "received: 25 → 25"),
    ],
)
def test_verdict(velahome, tmp_path, send, expect, failure):
    (result,) = runner.play(load(tmp_path, send, expect), velahome)
    said = "\n".join(map(str, result.failures))
    assert failure in said if failure else not said


@pytest.mark.parametrize(
    ("expect", "cause", "remedy"),
    [
        ("only: kitchen.light", "is not of type 'array'", "only: [kitchen.light]"),
        ("only: [kitchen.light.power]", "does not match", "without a field"),
        ("state: {a.b: {min: 3, max: 2.5}}", "min is 3, and max is 2.5", "not above"),
        ("calls: [{after: {b: {min: 3, max: 2}}}]", "min is 3, and max is 2", "not above"),
        ("transition: {a.b.c: '1 -> {min: 3, max: 2}'}", "min is 3, and max is 2", "not above"),
        ("state: {a.b: {mim: 3}}", "unknown key 'mim'", "'min'"),
        ("state: {a.b: {min: 3%}}", "is not of type 'number'", "without quotes or a unit"),
        ("state: {a.b: {}}", "a.b", "{min: 20, max: 22.5}"),
        ("transition: {a.b.c: {from: 3}}", "'to' is a required", "{from: 25, to:"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, expect, cause, remedy):
    with pytest.raises(InputError) as raised:
        load(tmp_path, "help", expect)
    assert "case.yaml:5: " in raised.value.cause and cause in raised.value.cause
    assert remedy in raised.value.remedy
