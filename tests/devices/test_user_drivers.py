"""`--driver`: the greenhouse demo, a kind from C, and a driver in a workspace."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bundle_rig import Forgery, complaints, contents, scenario_file, write
from support import ROOT, cli
from velahome import openvela
from velahome.errors import EnvironmentFailure
from velahome.firmware import compiler
from velahome.targets import TargetOptions, choose

GREENHOUSE = ROOT / "demo/greenhouse"
BED = GREENHOUSE / "bed.c"
RECORDED = [{"name": "bed.c", "sha256": hashlib.sha256(BED.read_bytes()).hexdigest()}]
FEEDER = """\
#include "drivers/user.h"
static const vh_field fields[] = {
    {.label = {"portion"}, .role = VH_ROLE_LEVEL, .range = {0, VH_WHOLE(50), VH_ONE / 4}},
};
static const vh_kind feeder = {
    .label = {"feeder", {"feeder", "喂食器"}},
    .tool = "smart_feeder_control",
    .description = "Feeds the fish.",
    .fields = fields,
    .field_count = VH_COUNT(fields),
};
void vh_user_setup(vh_home *home) { int unused; vh_home_add_kind(home, &feeder); }
"""


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path_factory):
    """Our cache is the tests' own, and the compiler keeps its usual one."""
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "zig"
    monkeypatch.setenv("ZIG_GLOBAL_CACHE_DIR", os.environ.get("ZIG_GLOBAL_CACHE_DIR", str(usual)))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))


def recorded_drivers(bundle):
    predicate = json.loads((bundle / "statement.json").read_text())["predicate"]
    return predicate["velahome"]["target"]["drivers"]


def test_the_greenhouse_waters_itself(target_name, tmp_path):
    scenario = GREENHOUSE / "watering.yaml"
    cli("run", scenario, "--driver", BED, "--target", target_name, "--out", tmp_path)
    assert recorded_drivers(tmp_path / "watering") == RECORDED


@pytest.mark.parametrize("home_is_saved", [False, True])
def test_a_sensor_may_drift_and_a_simulated_lamp_may_not(tmp_path, home_is_saved):
    guest, home = ["--target", "native", "--driver", BED], ["--home", GREENHOUSE / "home.yaml"]
    if home_is_saved:
        guest += ["--storage", tmp_path / "saves"]
        cli("exec", *guest, *home, "clock")
    drifts = {"state": {"greenhouse.soil.moisture": 44}, "only": []}
    path = scenario_file(tmp_path, ("clock_advance 720", drifts), "clock")
    cli("run", path, *guest, *([] if home_is_saved else home), "--out", tmp_path / "out")

    run = Forgery(contents(tmp_path / "out/case"))
    run.replace('"lamp":{"power":"off"', '"lamp":{"power":"on"', step=2)
    found = complaints(write(tmp_path / "forged", run.sealed()))
    assert "'greenhouse.lamp' went from" in found and "soil" not in found


def test_one_rule_reads_a_weather_service_a_script_and_a_database(tmp_path):
    demo = [sys.executable, GREENHOUSE / "services/run.py", "--target", "native", "--out", tmp_path]
    subprocess.run(demo, check=True, timeout=300)
    assert recorded_drivers(tmp_path / "dry-day") == RECORDED
    assert "greenhouse.forecast" in cli("verify", tmp_path / "dry-day").stdout


def test_the_committed_evidence_verifies_and_is_of_these_files():
    bundle = GREENHOUSE / "evidence/watering"
    assert "greenhouse.soil" in cli("verify", bundle).stdout
    assert recorded_drivers(bundle) == RECORDED
    for copy, name in (("scenario.yaml", "watering.yaml"), ("home.yaml", "home.yaml")):
        assert (bundle / copy).read_bytes() == (GREENHOUSE / name).read_bytes()


def test_neither_a_home_nor_a_bundle_compiles_the_driver_that_it_names(tmp_path):
    env = {"XDG_CACHE_HOME": str(tmp_path)}
    options = {"env": env, "cwd": GREENHOUSE}
    done = cli("exec", "--target", "native", "--home", "home.yaml", "help", status=2, **options)
    assert "--driver" in done.stderr
    done = cli("verify", "evidence/watering", "--rerun", "--target", "native", status=1, **options)
    assert "not rerun" in done.stdout
    assert not [*tmp_path.iterdir()]


def test_a_second_file_adds_a_kind(tmp_path):
    feeder, home = tmp_path / "我的 feeder.c", tmp_path / "home.yaml"
    feeder.write_text(FEEDER, "utf-8-sig", newline="\r\n")
    home.write_text("version: 1\nrooms: {tank: {devices: {feeder: {}}}}")
    line = 'tool_call smart_feeder_control {"room":"tank","portion":2.75}'
    drivers = ["--driver", BED, "--driver", feeder]
    done = cli("exec", "--json", "--target", "native", *drivers, "--home", home, line)
    assert json.loads(done.stdout)["json"][0]["portion"] == 2.75
    assert "with bed.c, 我的 feeder.c" in done.stderr


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (None, [], "mine.c: no such file"),
        ("int main(void) { return 0; }", [], "does not define vh_user_setup()"),
        ("\nvoid vh_user_setup(void) { oops; }", [], "mine.c:2:"),
        (FEEDER, ["--image", "other"], "built-in firmware"),
    ],
)
def test_a_wrong_file_is_named(tmp_path, text, options, words):
    if text:
        (tmp_path / "mine.c").write_text(text)
    arguments = ["--target", "native", "--driver", tmp_path / "mine.c", *options]
    assert words in cli("exec", *arguments, "help", status=2).stderr


def test_only_new_content_needs_the_compiler(tmp_path, monkeypatch):
    def firmware(path):
        return choose(TargetOptions("native", drivers=(path,))).firmware

    built, copy = firmware(BED), Path(shutil.copy(BED, tmp_path))
    monkeypatch.setattr(compiler, "find_spec", lambda _: None)
    assert firmware(copy) == built
    copy.write_text(BED.read_text().replace("VH_WHOLE(45)", "VH_WHOLE(50)"))
    with pytest.raises(EnvironmentFailure, match="pip install ziglang"):
        firmware(copy)


def test_a_workspace_keeps_its_driver_until_the_patch_is_reverted(tmp_path):
    workspace = Path(shutil.copytree(ROOT / "tests/openvela/standin_tree", tmp_path / "tree"))
    cli("patch", "apply", workspace, "--driver", BED)
    assert "no files changed" in cli("patch", "apply", workspace).stdout
    cli("build", workspace, "--log", tmp_path / "build.log")
    cli("run", GREENHOUSE / "watering.yaml", "--workspace", workspace, "--out", tmp_path / "out")
    assert recorded_drivers(tmp_path / "out/watering") == RECORDED
    cli("patch", "revert", workspace)
    assert not openvela.firmware_copy(workspace).exists()
