"""Floors, declared kinds, ranges and limits, from the file through the firmware to the records."""

import json
import subprocess
import sys

import pytest

import velahome
from velahome import Condition, Range, Session, Step, TargetOptions, choose
from velahome.errors import InputError
from velahome.records import Description, steps_of

GREENHOUSE = """\
version: 1
floors:
  upstairs: {zh: 楼上}
kinds:
  pump:
    zh: 水泵
    description: |
      Waters the beds; slowly.
      It's "quiet" | mostly.
    fields:
      power: {choices: [off, on], role: power}
      flow: {min: 0, max: 12, step: 0.5, unit: L/min, role: level, zh: 流量}
      primed: {choices: [no, yes]}
      jet: {choices: {fine_mist: {zh: 喷雾}, drip: {en: Drops}}, role: mode, optional: true}
  hatch:
    safety: true
    fields:
      state: {choices: [closed, open]}
rooms:
  greenhouse:
    floor: upstairs
    devices:
      pump: {has: jet, boot: {power: yes, primed: yes, flow: 2.5}}
      hatch:
      lamp: {kind: light, has: color, en: ["Kid's lamp (left/top) [2]", Greenhouse]}
      radiator: {kind: ac, ranges: {target_temp_c: {min: 5, step: 0.5}}}
      meter: {kind: sensor, measures: energy, unit: kWh, driver: sim}
      flood: {kind: detector, detects: leak}
      radio: {kind: media, boot: {muted: true}}
  shed:
    devices:
      lamp: {kind: light, en: Greenhouse}
"""
DEN = "version: 1\nrooms:\n  den:\n    devices:\n      light:\n"  # five lines
KIND = DEN + "kinds:\n  pump:\n    fields:\n"  # eight lines


def booted(folder, text, target="native", tap=None):
    (folder / "home.yaml").write_text(text, "utf-8")
    return Session(choose(TargetOptions(target, home=folder / "home.yaml")), tap)


@pytest.fixture(scope="module")
def greenhouse(tmp_path_factory):
    with booted(tmp_path_factory.mktemp("greenhouse"), GREENHOUSE) as session:
        yield session


def test_a_declared_kind_is_described_as_it_was_written(greenhouse):
    kinds = greenhouse.describe().kinds
    pump, fields = kinds["pump"], kinds["pump"].fields
    assert (pump.name("zh"), pump.tool, pump.declared) == ("水泵", "smart_pump_control", True)
    assert pump.description == """Waters the beds, slowly. It's "quiet" | mostly."""
    assert (fields["power"].choices, fields["primed"].choices) == (("off", "on"), ("no", "yes"))
    assert (fields["flow"].range, fields["flow"].unit) == (Range(0, 12, 0.5), "L/min")
    assert fields["jet"].choice_names == {"en": ("fine mist", "drops"), "zh": ("喷雾", "drops")}
    assert kinds["hatch"].safety and not pump.safety and not kinds["light"].declared


def test_a_device_has_its_own_fields_ranges_and_names(greenhouse):
    layout = greenhouse.layout()
    room = layout.rooms["greenhouse"]
    devices = room.devices
    assert (layout.floors[room.floor].name("zh"), layout.rooms["shed"].floor) == ("楼上", None)
    assert devices["lamp"].name() == "kid's lamp (left/top) [2]"
    assert devices["pump"].name("zh") == "水泵"
    assert "color" in devices["lamp"].fields and "color" not in layout.device("shed", "lamp").fields
    assert devices["radiator"].field_with_role("target").range == Range(5, 30, 0.5)
    assert (devices["meter"].measures, devices["meter"].fields["value"].unit) == ("energy", "kWh")
    assert (devices["flood"].detects, devices["hatch"].guarded) == ("leak", True)


def test_yes_and_no_at_boot_are_the_fields_own_words(greenhouse):
    devices, state = greenhouse.layout().rooms["greenhouse"].devices, greenhouse.state()
    values = {"power": "on", "flow": 2.5, "primed": "yes", "jet": "fine_mist"}
    assert devices["pump"].values(state) == values
    assert devices["radio"].values(state)["muted"] == "yes"


def test_items_refusals_and_audit_entries_are_typed(tmp_path):
    with booted(tmp_path, GREENHOUSE) as session:
        saved = session.send(
            "rule greenhouse.flood.state=detected "
            "if greenhouse.meter.value>1.5 greenhouse.pump flow=0.5; all.light power=on"
        )
        (rule,) = session.automations()
        denied = session.send('mcp_call smart_hatch_control {"room":"greenhouse","state":"open"}')
        session.send('tool_call smart_pump_control {"room":"greenhouse","flow":4}')
        *_, refused, written = session.audit().records
    condition = Condition("greenhouse", "meter", "value", ">", 1.5)
    assert rule.condition == Condition("greenhouse", "flood", "state", "=", "detected")
    assert rule.steps == (
        Step("greenhouse", "pump", "pump", {"flow": 0.5}, condition),
        Step("all", "light", "light", {"power": "on"}),
    )
    from_text = steps_of({"steps": saved.results[0]["steps"]})
    assert [(s.room, s.set, s.condition) for s in from_text] == [
        (s.room, s.set, s.condition) for s in rule.steps
    ]
    assert (denied.error.code, refused.cause, refused.after) == ("denied", "mcp", None)
    assert (written.device, written.before["flow"], written.after["flow"]) == ("pump", 2.5, 4)


def test_a_record_of_another_shape_is_refused(greenhouse):
    (described,) = greenhouse.send("home_describe").results
    described["kinds"][0]["fields"][1]["max"] = "<b>"
    with pytest.raises(ValueError, match="'max'"):
        Description.from_json(described)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (DEN + "    floor: attic", 6, "no such floor"),
        (DEN + "        en: lamp\n        has: wings", 7, "no such field"),
        (DEN + "        en: lamp\n        ranges: {brightness: {min: 200}}", 7, "below `max`"),
        (DEN + "        ranges: {brightness: {min: low}}", 6, "Give a number"),
        (DEN + "        en: lamp\n        driver: {warp: {speed: 9}}", 7, "no such driver"),
        (DEN + "        driver: {sim: a;b}", 6, "cannot hold ';'"),
        (DEN + "        driver: sim\n        bind: {mqtt: x}", 6, "both `bind` and `driver`"),
        (DEN + "        unit: a;b", 6, "cannot hold ';'"),
        (DEN + f"      {'x' * 24}: light", 6, "at most 23 characters"),
        (DEN + "kinds:\n  light: {fields: {a: {choices: [x, y]}}}", 7, "exists already"),
        (KIND + "      flow: {min: 0}", 9, "`min` and `max`"),
        (KIND + "      a:\n        choices: [x, y]\n        role: boss", 11, "no such role"),
        (KIND + "      a: {choices: [x, X]}", 9, "given twice"),
        (KIND + "      a: {choices: [very low, high]}", 9, "A choice has letters"),
        (KIND + f"      a: {{choices: [x, y], description: {'水' * 3000}}}", 9, "takes 8192"),
    ],
    ids=lambda value: value if len(str(value)) < 30 else "",
)
def test_a_fault_is_named_with_its_line(tmp_path, text, line, words):
    with pytest.raises(InputError) as caught, booted(tmp_path, text):
        pass
    assert str(caught.value).startswith(f"{tmp_path / 'home.yaml'}:{line}: ")
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("limit", "head", "item"),
    [
        ("floors", DEN + "floors:\n", "  f{}:\n"),
        ("rooms", "version: 1\nrooms:\n", "  r{}:\n"),
        ("devices", DEN.removesuffix("      light:\n"), "      d{}: light\n"),
        ("kinds", DEN + "kinds:\n", "  k{}: {{fields: {{a: {{choices: [x, y]}}}}}}\n"),
        ("fields", KIND, "      f{}: {{choices: [x, y]}}\n"),
        ("policy_rules", DEN + "policy:\n  rules:\n", "    - deny: {{origin: mcp}} # {}\n"),
    ],
    ids=lambda value: value if value.isidentifier() else "",
)
def test_a_home_at_a_limit_loads_and_one_past_it_is_never_sent(
    tmp_path, greenhouse, limit, head, item
):
    most = getattr(greenhouse.describe().limits, limit)
    full, log = head + "".join(map(item.format, range(most))), []
    with booted(tmp_path, full) as session:
        assert session.running
    with (
        pytest.raises(InputError) as caught,
        booted(tmp_path, full + item.format(most), tap=log.append),
    ):
        pass
    assert f"home.yaml:{len(full.splitlines()) + 1}: " in str(caught.value)
    assert f"at most {most} " in str(caught.value)
    assert "home_define" not in "".join(log)


def test_the_package_exports_its_api_and_imports_it_only_on_use():
    assert all(getattr(velahome, name) for name in velahome.__all__)
    code = "import sys, json, velahome; print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert [name for name in loaded if name.startswith("velahome.")] == []
