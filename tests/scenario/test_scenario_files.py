"""What the loader accepts, and what it says about the rest."""

import re

import pytest

from velahome.errors import InputError
from velahome.scenario import loader

GOOD = """\
version: 1
steps:
  - send: smarthome_nl 打开客厅灯
    expect:
      state: {living_room.light.power: on}
"""


@pytest.mark.parametrize(
    "text", [GOOD, "\ufeff" + GOOD, GOOD.replace("\n", "\r\n"), GOOD.replace("\n", "\n\n")]
)
def test_files_as_users_save_them(tmp_path, text):
    path = tmp_path / "我的 场景.yaml"
    path.write_bytes(text.encode())
    [step] = loader.load(path).steps
    assert step.send == "smarthome_nl 打开客厅灯"
    assert step.expect == {"state": {"living_room.light.power": "on"}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOOD.replace("expect", "expcet"), ":4: unknown key 'expcet'\nDid you mean 'expect'?"),
        (GOOD.replace("version: 1", "version: 3"), ":1: version"),
        (GOOD.replace("living_room.light.power", "light"), ":5: state"),
        (GOOD.replace("state", "transition"), "Write a transition as"),
        (GOOD.replace("打开客厅灯", "灯" * 90), ":3: line too long"),
        (GOOD.replace("smarthome_nl 打开客厅灯", "quit"), ":3: a scenario cannot send quit"),
        (GOOD + "    expect: {unchanged: true}\n", ":6: the key 'expect' is given twice"),
        (GOOD.replace("    expect", "\texpect"), ":4: not valid YAML"),
        (GOOD + "log: ../escape.log\n", ":6: log"),
        ("a: &a [1]\nb: *a\n", ":2: YAML aliases"),
        ("[" * 100_000, "nest"),
        ("[" * 30 + "]" * 30, "nested deeper than 24"),
        ("# " + "x" * (5 << 20), "larger than"),
        ("", "is empty"),
        (GOOD.encode("gbk"), "not UTF-8"),
    ],
    ids=lambda value: "" if len(value) > 40 else None,
)
def test_a_bad_file_names_line_and_cause(tmp_path, text, message):
    path = tmp_path / "bad.yaml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(InputError, match=re.escape(message)) as error:
        loader.load(path)
    assert str(path) in str(error.value)


def test_a_long_scenario_keeps_its_order_its_lines_and_its_last_keys(tmp_path):
    path, steps = tmp_path / "long.yaml", [f"- send: audit {number}\n" for number in range(250)]
    path.write_text("".join(["steps:\n", *steps, "version: 1\ntitle: Late\n"]))
    scenario = loader.load(path)
    assert [(s.send, s.line) for s in scenario.steps] == [(f"audit {n}", n + 2) for n in range(250)]
    assert scenario.title == "Late" and scenario.steps[-2:] == [*scenario.steps][-2:]
    for tail, words in (("- sned: help\nversion: 1\n", "long.yaml:252: "), ("", "'version'")):
        path.write_text("".join(["steps:\n", *steps, tail]))
        with pytest.raises(InputError, match=words):
            loader.load(path)
