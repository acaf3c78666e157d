"""The exchanges of the public contract, on each built-in target."""

import json

import pytest

from support import ROOT, needs
from velahome.scenario import loader, runner
from velahome.session import Session
from velahome.targets import QEMU, TargetOptions, choose


def begins_with(item, text):
    """The same keys in the same order; more may follow."""
    return json.dumps(item, separators=(",", ":")).startswith(text.removesuffix("}"))


def test_a_sentence_goes_through_its_four_stages(guest):
    lines = guest.send("smarthome_nl turn on living room light").json
    light = '"room":"living_room","power":"on","brightness":78,"color_temp_k":4200}'
    expected = [
        '{"stage":"intent_understanding","text":"turn on living room light"}',
        '{"stage":"tool_selection","tool":"smart_light_control","input":{' + light + "}",
        '{"ok":true,"tool":"smart_light_control",' + light,
        '{"stage":"result_feedback","message":"light command applied"}',
    ]
    assert [begins_with(*pair) for pair in zip(lines, expected, strict=True)] == [True] * 4


def test_the_bedroom_at_boot(guest):
    [result] = guest.send('tool_call smart_env_query {"room":"bedroom"}').json
    assert begins_with(result, '{"ok":true,"tool":"smart_env_query","state":{"room":"bedroom"')
    state = result["state"]
    assert list(state) == ["room", "light", "temperature_c", "humidity", "illuminance_lux", "ac"]
    assert list(state["light"]) == ["power", "brightness", "color_temp_k"]
    assert (state["temperature_c"], state["humidity"]) == (25.8, 61)
    assert begins_with(
        state["ac"], '{"power":"on","mode":"sleep","target_temp_c":25,"fan_speed":"low"}'
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('tool_call smart_light_control {"room":', '{"ok":false,"error":"invalid JSON"}'),
        (
            'tool_call smart_light_control {"power":"on","room":"garage"}',
            '{"ok":false,"error":"unknown room",'
            '"supported_rooms":["living_room","bedroom","kitchen"]}',
        ),
        (
            "smarthome_nl sing me a song",
            '{"ok":false,"error":"unsupported smart home intent","supported_examples":[',
        ),
        (
            'tool_call smart_ac_control {"room":"bedroom","power":"off","mode":"turbo"}',
            '{"ok":false,"error":"invalid value"',
        ),
    ],
)
def test_a_refusal_changes_nothing(guest, line, expected):
    before = guest.state()
    assert begins_with(guest.send(line).json[-1], expected)
    assert guest.state() == before


@pytest.mark.parametrize(
    ("tool", "field", "asked", "held"),
    [("ac", "target_temp_c", 45, 30), ("light", "brightness", 150, 100)],
)
def test_the_console_clamps(guest, tool, field, asked, held):
    [result] = guest.send(
        f'tool_call smart_{tool}_control {{"room":"bedroom","{field}":{asked}}}'
    ).json
    assert (result["ok"], result[field], result["clamped"]) == (True, held, {field: asked})


def test_an_unknown_tool(guest):
    assert guest.send("tool_call unknown_tool").text == ["Error: unknown tool 'unknown_tool'"]


def test_help_tools_audit_and_reset(guest):
    commands = {line.split()[0] for line in guest.send("help").text}
    assert commands >= {"help", "tools", "tool_call", "smarthome_nl", "audit", "home_reset", "quit"}
    names = [tool["name"] for tool in guest.send("tools").json]
    assert names == ["smart_light_control", "smart_ac_control", "smart_env_query"]
    boot = guest.state()
    guest.send('tool_call smart_light_control {"room":"all","power":"on"}')
    assert [entry["after"]["power"] for entry in guest.audit().entries] == ["on"] * 3
    guest.send("home_reset")
    assert guest.state() == boot


@pytest.mark.parametrize("name", ["smarthome", "errors"])
def test_both_targets_print_the_same(name):
    needs(QEMU)
    scenario = loader.load(ROOT / f"demo/scenarios/{name}.yaml")

    def printed(target):
        with Session(choose(TargetOptions(target))) as session:
            results = list(runner.play(scenario, session))
        assert [failure for result in results for failure in result.failures] == []
        return [(r.seen.reply.as_json(), r.seen.audit, r.seen.after) for r in results]

    assert printed("native") == printed("qemu")
