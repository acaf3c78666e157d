"""What every importer shares: the limits, the guards, and adding to a file that was edited."""

import difflib
import random
from dataclasses import replace

import pytest
import yaml
from yamlcore import CoreDumper

from velahome import homes
from velahome.cli.trial_firmware import open_firmware
from velahome.devices.importing import Draft, DraftDevice, DraftFloor, DraftRoom, Rank, write_home
from velahome.errors import InputError

DEN = DraftRoom(["Den"], floor=DraftFloor(["楼上", "Upstairs"]))
HALL = DraftRoom(["Hall"])
PUMP = {"fields": {"power": {"choices": ["off", "on"]}}}


@pytest.fixture(scope="module")
def firmware():
    with open_firmware() as opened:
        yield opened


@pytest.fixture
def out(tmp_path):
    return tmp_path / "我的 home.yaml"


@pytest.fixture
def write(out, firmware):
    def written(*devices, url="mqtt://localhost"):
        draft = Draft("made_up", "Made Up", "mqtt", {"url": url}, devices=[*devices])
        return write_home(draft, out, firmware)

    return written


def thing(name, kind="light", room=DEN, **more):
    return DraftDevice(f"z/{name}", kind, [name], f"z/{name}", room, **more)


def places(out):
    return {device.options: path for path, device in homes.load(out).bound_devices.items()}


def edit(path, *changes):
    text = path.read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    path.write_text(text, "utf-8")


def test_importing_again_keeps_every_edit(write, out):
    lamp, spare, old = thing("Lamp"), thing("Spare"), thing("Old")
    pump = thing("Well", "pump", declares=PUMP)
    write(lamp, spare, old, pump)
    edit(
        out,
        ("  den:\n    en: Den", "  snug:  # the back room\n    zh: 小屋"),
        ("      lamp:\n", "      # from Grandmother\n      heirloom:\n"),
        ("en: Lamp", "en: [Heirloom, old lamp]"),
        ("  pump:\n", "  pump:\n    zh: 水泵\n"),
        ("      spare:\n        kind: light\n        en: Spare\n", ""),
        ("        bind: {mqtt: z/Spare}\n", ""),
        ("imported:", "policy: {profile: strict}\nimported:"),
        ("imported:", "automations:\n- scene night snug.heirloom power=off\nimported:"),
    )
    before = out.read_text("utf-8").splitlines()
    new = [thing("Heirloom"), thing("Pond", "pump", HALL, declares=PUMP)]
    summary = write(replace(lamp, names=["Renamed there"]), spare, pump, *new)
    after = out.read_text("utf-8")
    assert not [line for line in difflib.ndiff(before, after.splitlines()) if line[0] == "-"]
    assert places(out) == {
        "z/Lamp": "snug.heirloom",
        "z/Old": "snug.old",
        "z/Well": "snug.well",
        "z/Heirloom": "snug.heirloom_2",
        "z/Pond": "hall.pond",
    }
    assert [kind.id for kind in homes.load(out).kinds] == ["pump"]
    assert (summary.gone, summary.removed) == (["snug.old (z/Old)"], ["z/Spare"])
    assert not write(lamp, spare, pump, *new).added
    assert out.read_text("utf-8") == after


@pytest.mark.parametrize(
    "rooms",
    [
        "rooms: {den: {devices: {fan: null}}}",
        "rooms: {den: {devices: {}}, hall: }",
        "rooms:\n  den:\n  hall: ~ # empty",
        "rooms:\n    DEN:\n        devices: # none yet\nfloors:\nimported:",
        "rooms:\n den:\n  devices:\n   fan:\n# the end",
        "rooms:\n  den:\n    zh:\n    - 小屋\n    en: >-\n      Den\n\nbackends:",
    ],
)
def test_a_file_in_any_style_takes_new_devices(write, out, rooms):
    out.write_text(f"# 我的家 💡\nversion: 1\n{rooms}", "utf-8-sig", newline="\r\n")
    out.chmod(0o600)
    write(
        thing("Lamp"),
        thing("Spot", room=HALL),
        thing("Bulb", room=DraftRoom(["Loft"], "", DEN.floor)),
    )
    assert places(out) == {"z/Lamp": "den.lamp", "z/Spot": "hall.spot", "z/Bulb": "loft.bulb"}
    assert out.read_bytes().count(b"\n") == out.read_bytes().count(b"\r\n")
    assert out.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("seed", range(6))
def test_a_reformatted_file_gains_only_what_is_new(write, out, seed):
    chance = random.Random(seed)
    things = [thing(f"Lamp {n}", room=chance.choice([DEN, HALL])) for n in range(8)]
    write(*things[:3])
    style = {"default_flow_style": [True, False, None][seed % 3], "indent": chance.randint(2, 6)}
    out.write_text(yaml.dump(homes.load(out).document.data, Dumper=CoreDumper, **style))
    assert len(write(*things).added) == 5
    assert len(places(out)) == 8


@pytest.mark.parametrize(
    ("change", "url", "complaint"),
    [
        (("rooms:", "rooms: ["), "mqtt://localhost", "not valid YAML"),
        (("kind: light", "kind: toaster"), "mqtt://localhost", "not a known kind"),
        (("rooms:", "rooms:"), "mqtt://127.0.0.1", "`url` is not the one"),
    ],
)
def test_a_failure_leaves_the_file_as_it_was(write, out, change, url, complaint):
    write(thing("Lamp"))
    edit(out, change)
    before = out.read_bytes()
    with pytest.raises(InputError, match=complaint):
        write(thing("Lamp"), thing("New"), url=url)
    assert out.read_bytes() == before
    assert [*out.parent.iterdir()] == [out]


def test_the_least_useful_kinds_are_left_out_first(write, out):
    def dial(most, rank):
        kind = {"fields": {"value": {"min": 0, "max": most}}}
        return thing(f"Dial {most}", "a_dial_with_a_very_long_id", declares=kind, rank=rank)

    dials = [dial(most, Rank.SETTING if most < 3 else Rank.MAIN) for most in range(35)]
    assert write(*dials).left_out == {
        "the firmware refuses it: value: Give a `min` that is below `max`": ["z/Dial 0"],
        "a home has at most 32 declared kinds": ["z/Dial 1", "z/Dial 2"],
    }
    assert len(homes.load(out).kinds) == 32


def test_a_declared_kind_is_guarded_as_a_switch_is(write):
    summary = write(
        thing("Opener", "button", declares=PUMP, clues=["Garage"]),
        thing("Pond", "button", declares=PUMP),
        thing("Gas meter", "sensor"),
    )
    assert (summary.denied, summary.unguarded) == (["den.opener"], ["den.pond"])
