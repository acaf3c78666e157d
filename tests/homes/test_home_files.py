"""Home files, through the real firmware."""

import json

import pytest

from support import ROOT, cli
from velahome import homes
from velahome.errors import InputError
from velahome.session import Session
from velahome.targets import TargetOptions, choose

GUARDED = ROOT / "demo/homes/guarded.yaml"
DEN = "version: 1\nrooms:\n  den:\n    devices:\n      light:\n"  # five lines


def booted(path, target="native"):
    return Session(choose(TargetOptions(target, home=path)))


def written(folder, text, name="my home.yaml"):
    (folder / name).write_text(text, "utf-8")
    return folder / name


def test_a_policy_rule_that_replaces_another_causes_a_warning(tmp_path, caplog):
    rules = """policy:
  rules:
    - deny: {kind: light, origin: [mcp, model]}
    - confirm: {kind: light, origin: mcp}
    - allow: {origin: [model, mcp], kind: light}
"""
    with booted(written(tmp_path, DEN + rules)) as guest:
        assert len(guest.send("policy").json[0]["rules"]) == 2
    (warning,) = caplog.messages
    assert "home.yaml:10: this `allow` replaces the `deny` in line 8" in warning


def test_the_shipped_home_loads_and_survives_a_reset(target_name):
    with booted(GUARDED, target_name) as guest:
        assert guest.send("plan 厨房.水壶 power=on").refusal is None
        guest.reset()
        assert guest.state()["kitchen"]["kettle"] == {"power": "off", "kind": "switch"}
        rooms = guest.send("home_layout").json[0]["rooms"]
        assert len({device["kind"] for room in rooms for device in room["devices"]}) == 12
        assert guest.send("plan kitchen.gas power=on").refusal == "denied"
        assert guest.send("plan hall.lock state=unlocked").refusal == "confirmation required"


def test_the_guarded_home_has_a_tool_for_each_kind_that_can_be_set():
    printed = cli("exec", "--target", "native", "--home", GUARDED, "tools").stdout
    assert len(printed.splitlines()) == 11


def test_a_home_as_people_write_it(tmp_path):
    text = """\
version: 1
rooms:
  Den:
    en: [My <b>Den</b>, "the  snug"]
    zh: 书房
    devices:
      Light: {boot: {Power: true, brightness: "40"}, lacks: color_temp_k}
      wall_plug: {kind: Switch, boot: {power: Yes}, guarded: yes}
      kettle: switch
      presence: {boot: {occupied: on}}
  101:
policy:
  profile: strict
  rate: 5
  rules:
    - deny: {field: brightness, origin: [model, MCP]}
"""
    path = written(tmp_path, "\ufeff" + text.replace("\n", "\r\n"))
    with booted(path) as guest:
        assert guest.state() == {
            "den": {
                "room": "den",
                "light": {"power": "on", "brightness": 40},
                "wall_plug": {"power": "on", "kind": "switch"},
                "kettle": {"power": "off", "kind": "switch"},
                "presence": {"occupied": "yes"},
            },
            "101": {"room": "101"},
        }
        den = guest.send("home_layout").json[0]["rooms"][0]
        assert (den["en"], den["zh"]) == (["my <b>den</b>", "the snug", "den"], ["书房"])
        assert den["devices"][1]["en"] == ["wall plug"]
        policy = guest.send("policy").json[0]
    assert (policy["policy"], policy["rate"], policy["guarded"]) == ("strict", 5, ["den.wall_plug"])
    assert policy["rules"] == ["deny field=brightness origin=model,mcp"]
    assert homes.load(path).names("den")["en"][0] == "My <b>Den</b>"


@pytest.mark.parametrize(
    ("more", "line", "words"),
    [
        ("      sensors:\n      humidity: switch", 7, "id is taken"),
        ("      lamp:", 6, "`kettle: switch`"),
        ("      lamp: ligth", 6, "Did you mean 'light'?"),
        ("      heat: thermostat", 6, "Known kinds: light, "),
        ("policy:\n  rules:\n    - confirm: {kind: lokc}", 8, "Did you mean 'lock'?"),
        (
            "      ac:\n        en: cooler\n        boot: {target_temp_c: 72}",
            8,
            "values in their range",
        ),
        ("      ac:\n        en: cooler\n        lacks: wings", 8, "no such field"),
        ("      ac: {boot: {mode: cool power=on}}", 6, "one word"),
        ("      ac: {power: on}", 6, "unknown key 'power'"),
        ("      ac: {guarded: maybe}", 6, "guarded: true"),
        ("      ac:\n      my lamp: light", 7, "An id has letters"),
        ("    en:\n      - fine\n      - a;b", 8, "cannot hold ';'"),
        ("    zh: 甲|乙", 6, "cannot hold '|'"),
        ('    en: "a\\nhome_reset"', 6, "cannot hold '\\n'"),
        ("    en: sk-" + "a1B2" * 8, 6, "looks like a key"),
        ("    zh: " + "房" * 90, 6, "The limit is 254"),
        ("  attic: {en: Den}", 6, "'den' already means den"),
        ("policy:\n  rules:\n    - deny: {}\n    - allow: {kind: lock}", 9, "never allow"),
        ("policy:\n  rules:\n    - deny: {device: den.ac}", 8, "name one device"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, more, line, words):
    path = written(tmp_path, DEN + more)
    with pytest.raises(InputError) as caught, booted(path):
        pass
    assert str(caught.value).startswith(f"{path}:{line}: ")
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("automation", "cause", "remedy"),
    [
        ("rule den.light.brightnes>5 ask hi", "'den.light.brightnes>5'", "'den.light.brightness'?"),
        ("rule den.tank.oxigen < 5 ask hi", "'den.tank.oxigen < 5'", "'den.tank.oxygen'?"),
        ("rule den.humdity>5 ask hi", "'den.humdity>5'", "'den.humidity'?"),
        ("rule den.tank.oxygen<=5 ask hi", "'den.tank.oxygen<=5'", "Use <, > or ="),
        (
            "timer 1h if den.tnk.oxygen<5 ask hi",
            "'den.tnk.oxygen<5'",
            "'den.tank.oxygen'?",
        ),
        ("timer 1h den.light powr=on", "unknown argument 'powr'", "'power'?"),
        ("timer 8 hours ask hi", "'hours ask hi'", "docs/automation.md"),
    ],
)
def test_a_mistake_in_an_automation_is_named(tmp_path, automation, cause, remedy):
    more = "      sensors:\n      tank:\nkinds: {tank: {fields: {oxygen: {read_only: true}}}}\n"
    path = written(tmp_path, f"{DEN}{more}automations:\n  - {automation}\n")
    with pytest.raises(InputError) as caught, booted(path):
        pass
    assert caught.value.cause.startswith(f"{path}:10: ") and cause in caught.value.cause
    assert remedy in caught.value.remedy


def scenario(folder, name, room):
    step = {"send": "home_state", "expect": {"state": {f"{room}.light.power": "off"}}}
    named = {"home": "../my home.yaml"} if room == "den" else {}
    (folder / "cases").mkdir(exist_ok=True)
    return written(folder / "cases", json.dumps({"version": 1, "steps": [step]} | named), name)


def test_a_scenario_names_its_home_and_the_option_overrides_it(tmp_path):
    run = ("run", "--target", "native", "--out", tmp_path / "out")
    path = scenario(tmp_path, "den.yaml", "den")
    assert "no such field" in cli(*run, path, "--home", GUARDED, status=1).stdout
    assert "my home.yaml" in cli(*run, path, status=2).stderr
    written(tmp_path, DEN + "      lamp:")
    assert "my home.yaml:6: lamp" in cli(*run, path, status=2).stderr
    written(tmp_path, DEN)
    cli(*run, path)


def test_in_pytest_a_scenarios_home_lasts_for_that_scenario(pytester):
    written(pytester.path, DEN)
    scenario(pytester.path, "a.velahome.yaml", "den")
    scenario(pytester.path, "b.velahome.yaml", "kitchen")
    pytester.makepyfile("def test_hall(velahome): assert 'hall' in velahome.state()")
    native = ("--velahome-target", "native")
    pytester.runpytest_subprocess(*native, "cases").assert_outcomes(passed=2)
    result = pytester.runpytest_subprocess(*native, f"--velahome-home={GUARDED}", "-k", "test_hall")
    result.assert_outcomes(passed=1)


def test_names_and_ids_stay_as_they_were_typed(tmp_path):
    text = DEN.replace("den:", "0101:\n    en: [12:30]\n    zh: [书房，书斋]")
    with booted(written(tmp_path, text)) as guest:
        assert list(guest.state()) == ["0101"]
        for name in ("书房", "书斋"):
            assert guest.send(f"plan {name}.light power=on").refusal is None
        assert "12:30" in str(guest.send("home_layout").json)


def test_a_number_with_a_leading_zero_is_never_read_as_octal(tmp_path):
    with booted(written(tmp_path, DEN + "        boot: {brightness: 010}\n")) as guest:
        assert guest.state()["den"]["light"]["brightness"] == 10
