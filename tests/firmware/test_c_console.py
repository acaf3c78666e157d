"""The sanitized shell: its line limits, and how it describes itself."""

import json
import re

import pytest
from jsonschema import Draft202012Validator

import cbuild

MAX_LINE = 254
LONG_LINE = 8192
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


def replies(*lines):
    return [json.loads(answer) for answer in answers("".join(f"{line}\n" for line in lines))]


def test_pieces_are_joined_with_their_blanks_and_bars():
    *kept, answer = replies("more home_version a |", "MORE  b|c| ", "more |", "last 灯|")
    assert [each["kept"] for each in kept] == [15, 19, 19]
    assert answer["echo"] == "a  b|c灯"


def test_a_piece_may_end_inside_a_character():
    typed = b"more home_version " + "灯".encode()[:1] + b"|\nlast " + "灯".encode()[1:] + b"|\n"
    output = cbuild.run(cbuild.build(cbuild.HERE / "harness" / "shell.c"), stdin=typed)
    assert '"echo":"灯"'.encode() in output


@pytest.mark.parametrize("other", ["audit", "help", "config_reset", "nonsense", ""])
def test_any_other_line_drops_what_was_kept(other):
    *_, answer = answers(f"more home_version a|\n{other}\nlast home_version b|\n")
    assert json.loads(answer)["echo"] == "b"


def filling(size):
    """The pieces that keep that many blanks."""
    return [f"more {' ' * min(200, size - at)}|" for at in range(0, size, 200)]


def test_a_long_line_at_the_limit_runs_and_one_byte_more_does_not():
    room = LONG_LINE - len(SWITCH_ON)
    refusal = replies(*filling(room + 1), f"last {SWITCH_ON}|")[-1]
    assert refusal["code"] == "line_too_long" and str(LONG_LINE) in refusal["detail"]
    assert replies(*filling(room), f"last {SWITCH_ON}|")[-1]["changed"] is True


@pytest.mark.parametrize(
    "start",
    [filling(LONG_LINE + 1), ["more no bar"], ["more a|", f"more {'a' * MAX_LINE}|"]],
    ids=["past the limit", "malformed", "lost"],
)
def test_the_rest_of_a_line_does_not_run_after_a_piece_was_refused(start):
    rest = [f"more {SWITCH_ON}|", "last |", "last audit|"]
    *_, first, second, last, audit = replies(*start, *rest)
    assert [first["ok"], second["ok"], last["ok"]] == [False] * 3
    assert audit["last_seq"] == 0


def test_describing_leaves_no_audit_entry_and_agrees_with_the_schemas(schemas):
    described, layout, audit = replies("home_describe", "home_layout", "audit")
    assert audit["last_seq"] == 0 and layout["floors"] == []
    assert {"scenes", "timers", "rules", "homes"} <= set(described["features"])
    agents = [origin["id"] for origin in described["origins"] if origin["agent"]]
    assert agents == ["model", "mcp", "channel"]
    for kind in (kind for kind in described["kinds"] if kind["tool"] in schemas):
        for field in (field for field in kind["fields"] if not field["optional"]):
            rule = schemas[kind["tool"]]["properties"][field["id"]]
            assert (field.get("choices"), field.get("min"), field.get("max")) == (
                rule.get("enum"),
                rule.get("minimum"),
                rule.get("maximum"),
            )


def test_the_manual_has_every_error_code():
    source = (cbuild.FIRMWARE / "base/errors.c").read_text("utf-8")
    manual = (cbuild.FIRMWARE.parent / "docs/console.md").read_text("utf-8")
    table = manual.split("## Error codes")[1].split("\n## ")[0]
    documented = re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]*", table, re.M)))
    assert sorted(documented) == sorted(re.findall(r'\] = \{"(\w+)"', source))
