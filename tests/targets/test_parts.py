"""Each optional part of the firmware builds alone, and brings its own command and no other's."""

import json
import re
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from support import ROOT, cli, needs, script
from velahome.firmware.compiler import CORE, WARNINGS, sources

FIRMWARE = ROOT / "firmware"
COMMANDS = {
    "POLICY": "policy",
    "HOMES": "home_define begin",
    "REMOTE": "set_gateway 127.0.0.1 1 token",
    "SCENES": "scene dark kitchen.light power=off",
    "TIMERS": "timer 10m kitchen.light power=off",
    "RULES": "rule bedroom.temperature_c>28 bedroom.ac power=on",
    "MEMORY": "remember bedroom.ac target_temp_c=24",
    "STORAGE": "storage",
}
CHOOSER = FIRMWARE / "console/system.c"
SAME_LIMITS = dict.fromkeys(["SCENES", "TIMERS", "RULES", "MEMORY"], "POLICY") | {"REMOTE": "HOMES"}


def gcc(part, *arguments):
    """With gcc, which NuttX's users have, and in the small profile, which other tests leave out."""
    flags = ["-std=c11", "-O0", "-pipe", "-pthread", *WARNINGS, f"-I{FIRMWARE}"]
    flags += ["-DVH_PROFILE_FULL=0", "-DVH_WITH_ALL=0"]
    flags += [f"-DVH_WITH_{name}=1" for name in {part, SAME_LIMITS.get(part)} if name]
    subprocess.run([needs("gcc"), *flags, *arguments], check=True)


def build_all(parts, folder):
    """Only one file chooses the parts, so builds with the same limits share their other objects."""
    files = [path for path in sources(FIRMWARE, [*CORE, "ports/posix"]) if path != CHOOSER]

    def compile_shared(part):
        gcc(part, "-r", "-nostdlib", *files, "-o", folder / f"{part}.o")

    with ThreadPoolExecutor() as pool:
        list(pool.map(compile_shared, [part for part in parts if part not in SAME_LIMITS]))
    for part in parts:
        shared = folder / f"{SAME_LIMITS.get(part, part)}.o"
        gcc(part, CHOOSER, shared, "-o", folder / f"with-{part}")
    return [folder / f"with-{part}" for part in parts]


def answer(program, line):
    done = subprocess.run([program], input=f"{line}\n", capture_output=True, text=True, check=True)
    return done.stdout.split("vela> ")[1]


def test_no_part_and_each_alone(tmp_path):
    parts = [None, *COMMANDS]
    for part, program in zip(parts, build_all(parts, tmp_path), strict=True):
        assert "command applied" in answer(program, "smarthome_nl turn on the kitchen light"), part
        for name, command in COMMANDS.items():
            built = name == part or (part and name == "POLICY")  # every part brings the policy
            built = built or (part, name) == ("REMOTE", "HOMES")
            expected = '{"ok":true' if built else "Unknown command"
            assert answer(program, command).startswith(expected), (part, command)

    limits = json.loads(answer(tmp_path / "with-HOMES", "home_describe"))["limits"]
    assert (limits["rooms"], limits["devices"], limits["scenes"]) == (8, 32, 8)

    # A guest that saves, and has no other home to set aside, can still run a scenario.
    board = script(tmp_path / "board", f'exec "{tmp_path}/with-STORAGE" "{tmp_path}/saved"')
    scenario = ROOT / "demo/scenarios/smarthome.yaml"
    cli("run", "--target", "native", "--image", board, scenario, "--out", tmp_path / "out")


def test_nuttx_has_an_option_for_each_part():
    parts = set(re.findall(r"#ifndef VH_WITH_(\w+)", (FIRMWARE / "base/options.h").read_text()))
    options = re.findall(r"^config VELAHOME_WITH_(\w+)", (FIRMWARE / "Kconfig").read_text(), re.M)
    assert set(options) == parts - {"ALL"} == set(COMMANDS)
    for name in ("CMakeLists.txt", "Makefile"):
        assert " ".join(options) in (FIRMWARE / name).read_text()
        assert "CONFIG_VELAHOME_PROFILE_FULL" in (FIRMWARE / name).read_text()


def test_no_two_sources_have_one_name():
    """NuttX's Make build puts the objects into one archive, which knows them by name alone."""
    names = Counter(path.name for path in sources(FIRMWARE, [*CORE, "ports/posix", "ports/nuttx"]))
    assert [name for name, count in names.items() if count > 1] == []
