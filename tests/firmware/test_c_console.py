"""The sanitized shell: its line limit, and the schemas that it lists."""

import json

import pytest
from jsonschema import Draft202012Validator

import cbuild

MAX_LINE = 254
SWITCH_ON = 'tool_call smart_light_control {"room":"kitchen","power":"on"}'


def answers(typed):
    """What stands between the prompts."""
    output = cbuild.run(cbuild.build(cbuild.HERE / "harness" / "shell.c"), stdin=typed.encode())
    return output.decode().split("vela> ")[1:-1]


@pytest.mark.parametrize("newline", ["\n", "\r", "\r\n"])
def test_a_line_at_the_limit_runs_and_one_byte_more_does_not(newline):
    lines = [SWITCH_ON.ljust(MAX_LINE + 1), SWITCH_ON.rjust(MAX_LINE), ""]
    refused, done = map(json.loads, answers(newline.join(lines)))
    assert refused["error"] == "line too long" and str(MAX_LINE) in refused["detail"]
    assert done["changed"] is True


def test_no_part_of_a_long_line_runs():
    lines = [" " * blanks + SWITCH_ON for blanks in range(MAX_LINE - len(SWITCH_ON) + 1, 520)]
    lines += [SWITCH_ON.ljust(width) + "quit" for width in range(MAX_LINE - 3, MAX_LINE + 4)]
    lines += ["x" * 100_000 + SWITCH_ON, SWITCH_ON.ljust(MAX_LINE + 9) + "\b"]
    *refusals, audit = map(json.loads, answers("\n".join([*lines, "audit\n"])))
    assert [refusal["error"] for refusal in refusals] == ["line too long"] * len(lines)
    assert audit["last_seq"] == 0


def test_the_limit_counts_bytes():
    word = "x" + "灯" * 80
    line = f"home_version {word}"
    assert len(line.encode()) == MAX_LINE
    fits, too_long = map(json.loads, answers(f"{line}\n{line.replace('x', 'é')}\n"))
    assert (fits["echo"], too_long["error"]) == (word, "line too long")


def test_a_line_without_its_end_does_not_run():
    assert [json.loads(answer)["last_seq"] for answer in answers(f"audit\n{SWITCH_ON}")] == [0]


def test_backspace_takes_a_whole_character():
    (answer,) = answers("\bhome_version 开灯\bx😀\x7f\n")
    assert json.loads(answer)["echo"] == "开x"


@pytest.fixture(scope="module")
def listing():
    return answers("tools\n")[0]


@pytest.fixture(scope="module")
def schemas(listing):
    return {tool["name"]: tool["input_schema"] for tool in map(json.loads, listing.splitlines())}


def test_the_default_home_has_three_tools(schemas):
    assert list(schemas) == ["smart_light_control", "smart_ac_control", "smart_env_query"]


def test_the_schemas_are_valid_and_require_a_known_room(schemas):
    for schema in schemas.values():
        Draft202012Validator.check_schema(schema)
        is_valid = Draft202012Validator(schema).is_valid
        assert is_valid({"room": "all"})
        assert not is_valid({}) and not is_valid({"room": "garage"})


def probes(rule):
    """Values on both sides of a property's limits."""
    if "enum" in rule:
        return [*rule["enum"], "other"]
    if "minimum" in rule:
        return [rule["minimum"] - 1, rule["minimum"], rule["maximum"], rule["maximum"] + 1]
    return [1, -1, "other"]


def test_the_firmware_takes_as_given_just_what_its_schemas_allow(schemas):
    calls = [
        (name, {"room": "bedroom", field: value})
        for name, schema in schemas.items()
        for field, rule in schema["properties"].items()
        for value in probes(rule)
        if field != "room" or name.endswith("_query")  # a write must also set something
    ]
    typed = "".join(f"home_reset\ntool_call {name} {json.dumps(a)}\n" for name, a in calls)
    results = map(json.loads, answers(typed)[1::2])
    for (name, arguments), result in zip(calls, results, strict=True):
        taken = result["ok"] and "clamped" not in result
        assert taken == Draft202012Validator(schemas[name]).is_valid(arguments), arguments
