"""`velahome home import`, from a stand-in Home Assistant to a booted firmware."""

import random
import re

import pytest
from click.testing import CliRunner

from homeassistant_rig import boot, control, shown, stand_in  # noqa: F401
from standin_homeassistant import TOKEN
from support import cli
from velahome import homes
from velahome.cli.home import home_command
from velahome.errors import InputError

DEN = {"area_id": "den"}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "我的 home.yaml"


@pytest.fixture
def run(hass, out):
    """Imports, and returns what was said and each entity's place in the file."""
    hass.area("den", "Den", temperature_entity_id="sensor.wall")

    def imported(*options):
        arguments = ["import", "--url", hass.url, "--out", str(out), *options]
        said = CliRunner().invoke(home_command, arguments, catch_exceptions=False).output
        return said, {str(d.options): path for path, d in homes.load(out).real_devices.items()}

    return imported


def test_a_chinese_home_is_imported_and_obeys_a_sentence(hass, out):
    hass.area("shu_fang", "书房")
    hass.devices += [
        {"id": "strip", "area_id": "shu_fang"},
        {"id": "plug", "parent_device_id": "strip", "name": "米家台灯"},
    ]
    entry = {"device_id": "plug", "name": "台灯", "aliases": [None, "小灯"]}
    hass.add(
        "light.tai_deng",
        "on",
        entry,
        friendly_name="米家台灯 台灯",
        supported_color_modes=["onoff"],
    )
    cli("home", "import", "--url", hass.url, "--out", out)
    assert "zh: [台灯, 米家台灯 台灯, 小灯, 米家台灯]" in (text := out.read_text("utf-8"))
    assert TOKEN not in text
    assert homes.load(out).real_devices["shu_fang.tai_deng"].lacks == ["brightness", "color_temp_k"]
    with boot(out) as guest:
        guest.send("smarthome_nl 关闭书房的小灯")
    assert hass.calls == [("light.turn_off", {})]


def test_safety_devices_are_denied_whatever_gives_them_away(hass, run, out):
    hass.devices += [{"id": "opener", "name": "Garage opener"}, {"id": "nuki", "name": "Nuki"}]
    for entity in ("switch.gas_main", "switch.che_ku", "switch.outdoor_clock", "switch.gateway"):
        hass.add(entity, friendly_name=f"Relay {len(hass.states)}")
    hass.add("switch.a", friendly_name="车库")
    for relay in ("switch.b1", "switch.b2"):
        hass.add(relay, entry={"device_id": "opener"})
    hass.add("switch.c", entry={"device_id": "nuki"})
    hass.add("switch.d", device_class="valve")
    hass.add("lock.e", "locked", {"device_id": "nuki"})
    hass.add("cover.f", "closed", device_class="gate", supported_features=3)
    hass.add("cover.garage", "closed", friendly_name="Left", supported_features=3)
    hass.add("cover.g", "closed", device_class="window", supported_features=3)
    hass.add("cover.door_blind", "open", device_class="blind", supported_features=3)
    said, places = run()
    asks = {
        "switch": ("switch", {"power": "on"}),
        "curtain": ("curtain", {"position": 100}),
        "door": ("safety", {"state": "open"}),
        "lock": ("safety", {"state": "unlocked"}),
    }
    allowed = set()
    denied = next(line for line in said.splitlines() if line.startswith("den")) + ","
    with boot(out) as guest:
        for path, device in guest.home.real_devices.items():
            tool, fields = asks[device.kind]
            answer = control(guest, tool, room="unassigned", device=device.id, **fields)
            assert (answer.get("error") == "denied") == (f" {path}," in denied)
            allowed |= {device.options} if answer["ok"] else set()
    assert allowed == {"switch.outdoor_clock", "switch.gateway", "cover.door_blind"}
    assert len(hass.calls) == len(allowed)
    assert places.keys() == hass.states.keys()


def test_it_says_what_it_left_out(hass, run):
    hass.add("light.den", entry=DEN, friendly_name="Den Light")
    hass.add("light.loose", friendly_name="Loose")
    hass.add("light.hidden", entry={"hidden_by": "user"})
    hass.add("switch.led", entry={"entity_category": "config"})
    hass.entries["light.disabled"] = {"disabled_by": "user", "device_id": None}
    hass.add("text.note")
    for name in ("sensor.fridge", "sensor.wall"):
        hass.add(name, "4", DEN, device_class="temperature")
    said, places = run()
    assert places == {
        "light.den": "den.light",
        "{'temperature_c': 'sensor.wall'}": "den.sensors",
        "sensor.fridge": "den.fridge",
        "light.loose": "unassigned.loose",
    }
    for words in ("hidden (1): light.hidden", "disabled (1)", "in (1): switch.led", "text.note"):
        assert words in said
    assert "switch.led" in run("--settings")[1]


def test_a_large_home_is_cut_to_fit_and_can_be_chosen_from(hass, run, out):
    for room in range(66):
        hass.area(f"r{room}", f"Room {room}", f"房间{room}")
        for lamp in range(9):
            hass.add(f"light.l{room}_{lamp}", entry={"area_id": f"r{room}"})
    said, places = run()
    assert len(places) == 512
    assert all(
        words in said for words in ("64 rooms and 512 devices", "light.l56_8", "--area", "r9 (9)")
    )
    with boot(out) as guest:
        assert control(guest, "light", room="room_7", power="on")["ok"]
    said, places = run("--force", "--area", "房间9", "--area", "room 8", "--entity", "*_0")
    assert [*places] == ["light.l9_0", "light.l8_0"]
    assert "left out" not in said


@pytest.mark.parametrize("seed", range(12))
def test_any_names_give_a_home_that_boots(hass, run, out, seed):
    chance = random.Random(seed)
    words = ["Light", "fan", "AC", "all", "room", "Humidity", "on", "null", "007", "Küche", "Den"]
    words += [
        "灯",
        "客厅" * 12,
        "a;b|c",
        "x\ny",
        "#: {",
        "💡",
        "Свет",
        "long" * 9,
        "sk-" + "a1" * 12,
    ]

    def name():
        return " ".join(chance.choices(words, k=chance.choice([1, 1, 1, 2, 5])))

    areas = [f"a{number}" for number in range(chance.randint(1, 10))]
    for area in areas:
        hass.area(area, name(), name())
    for number in range(50):
        domain = chance.choice(["light", "fan", "switch", "climate", "lock"])
        aliases = [name() for _ in range(chance.randrange(seed + 1))]
        entry = {"area_id": chance.choice([*areas, None]), "aliases": aliases}
        hass.add(f"{domain}.e{number}", entry=entry, friendly_name=name())
    _, places = run()
    with boot(out) as guest:
        assert guest.send("policy").refusal is None
    assert len(places) == 50


def test_a_file_is_replaced_only_when_asked(hass, run, out):
    hass.add("light.desk")
    out.write_text("mine")
    for options, complaint in [
        ([], "--force"),
        (["--force", "--area", "attic"], "no area 'attic'\nIt has: Den, Unassigned"),
        (["--force", "--area", "den"], "nothing to import"),
        (["--force", "--entity", "fan.*"], "matches 'fan"),
    ]:
        with pytest.raises(InputError, match=complaint):
            run(*options)
    assert out.read_text() == "mine"
    assert [*run("--force")[1]] == ["light.desk"]


def test_the_import_says_what_it_guarded_and_what_it_did_not(hass, run, out):
    for entity, name in {"a": "Front door light", "b": "Alarm clock", "c": "Garage"}.items():
        hass.add(f"switch.{entity}", "off", DEN, friendly_name=name)
    said, places = run()
    assert len(places) == 3 and all(place in said for place in places.values())
    with boot(out) as guest:
        refusals = [guest.send(f"plan {place} power=on").refusal for place in places.values()]
    assert sorted(refusals, key=bool) == [None, None, "denied"]


def test_importing_again_adds_what_is_new_and_says_what_is_gone(hass, run, out):
    for name in ("light.desk", "light.old"):
        hass.add(name, entry=DEN)
    hass.add("sensor.wall", "21", DEN, device_class="temperature")
    run()
    text = out.read_text("utf-8").partition("imported:")[0]  # as the first release wrote it
    out.write_text(text.replace("desk:", "lamp:") + "policy:\n  rules:\n  - deny: {kind: ac}\n")
    hass.remove("light.old")
    del hass.entries["light.old"]
    hass.add("sensor.damp", "40", DEN, device_class="humidity")
    hass.add("script.party", entry=DEN)
    said, places = run()
    assert "added: den.damp, den.party" in said
    assert "still in the file: den.old (light.old)" in said
    assert places["light.desk"] == "den.lamp"
    assert [rule.ruling for rule in homes.load(out).rules] == ["deny", "confirm"]
    said, _ = run("--entity", "script.*")
    assert "nothing new" in said and "light.desk" not in said


def test_floors_come_in_with_their_aliases(hass, run, out):
    hass.floors.append({"floor_id": "er_lou", "name": "二楼", "aliases": ["Upstairs"]})
    hass.area("loft", "Loft", floor_id="er_lou")
    for area in ("loft", "den"):
        hass.add(f"light.{area}_lamp", "on", {"area_id": area})
    run()
    with boot(out) as guest:
        guest.send("smarthome_nl 关闭二楼的灯")
    assert {name: each["s"] for name, each in hass.states.items()} == {
        "light.loft_lamp": "off",
        "light.den_lamp": "on",
    }


@pytest.mark.parametrize(
    ("freezer", "others", "temperature"),
    [
        ("Freezer", ["sensor.z_wall", "climate.unit"], 21),
        ("冰箱 冷冻室温度", ["climate.unit"], 23),
        ("Probe 2", ["sensor.z_wall"], 21),
        ("Freezer", [], None),
    ],
)
def test_a_freezer_is_not_the_kitchen(hass, run, out, freezer, others, temperature):
    hass.area("kitchen", "Kitchen")
    kitchen = {"area_id": "kitchen"}
    thermometer = {"device_class": "temperature", "unit_of_measurement": "°C"}
    hass.add("sensor.a", "-18", kitchen, friendly_name=freezer, **thermometer)
    if "sensor.z_wall" in others:
        hass.add("sensor.z_wall", "21", kitchen, **thermometer)
    if "climate.unit" in others:
        hass.add("climate.unit", "cool", kitchen, current_temperature=23, hvac_modes=["cool"])
    _, places = run()
    with boot(out) as guest:
        state = shown(guest, "kitchen")
    assert state.get("temperature_c") == temperature
    assert state[places["sensor.a"].partition(".")[2]]["value"] == -18


def test_scripts_wait_for_approval_and_a_scene_with_a_lock_is_denied(hass, run, out):
    hass.add("script.party", entry=DEN)
    hass.add("scene.film", "unknown", DEN, entity_id=["light.desk"])
    hass.add("scene.welcome", "unknown", DEN, entity_id=["lock.front"])
    _, places = run()
    with boot(out) as guest:
        codes = [guest.send(f"plan {path} state=started").error.code for path in places.values()]
    assert codes == ["confirmation_required", "denied", "confirmation_required"]
    assert not hass.calls


def test_a_xiaomi_appliance_gets_short_names_and_keeps_its_settings_apart(hass, run, out):
    hass.devices.append({"id": "fan", "name": "落地扇", "area_id": "den"})
    for domain, ending, own, more in [
        ("fan", "s_2_fan", " 风扇", {}),
        ("switch", "horizontal_swing_p_2_4", " 风扇 左右摆风", {}),
        ("sensor", "working_time_p_3_1", " 电机 工作时间", {}),
        ("light", "s_4_indicator_light", " 指示灯", {"entity_category": "config"}),
        ("switch", "debug_p_9_1", "* 自定义服务 调试开关", {}),
    ]:
        entry = {"device_id": "fan", "platform": "xiaomi_home", "original_name": own} | more
        state = "7" if domain == "sensor" else "on"
        hass.add(f"{domain}.maker_cn_123456789_p5_{ending}", state, entry)
    said, _ = run()
    assert {each.id: each.names["zh"][0] for each in homes.load(out).devices} == {
        "fan": "落地扇",
        "horizontal_swing": "落地扇 左右摆风",
        "working_time": "落地扇 工作时间",
    }
    assert "--settings brings in (2)" in said
    with boot(out) as guest:
        guest.send("smarthome_nl 关闭落地扇")
    assert hass.calls == [("fan.turn_off", {})]


def test_a_removed_device_returns_when_its_record_is_deleted(hass, run, out):
    hass.add("light.desk", "on", DEN, effect_list=["candle", "rainbow"])
    run()
    lamp = r"      desk:\n(        .*\n)+"
    out.write_text(re.sub(lamp, "", out.read_text()))
    assert "since you removed them: light.desk\n" in run()[0]
    out.write_text(out.read_text().replace("    light.desk: den.desk\n", ""))
    assert "added: den.desk\n" in run()[0]
