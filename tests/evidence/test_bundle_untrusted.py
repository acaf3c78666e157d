"""A bundle is a stranger's input: it is refused within limits, and nothing in it is followed."""

import json
import os
import random
import subprocess
import sys

import pytest

from bundle_rig import SCENARIOS, Forgery, complaints, contents, record, sha256, write
from velahome.evidence.checking import transcript
from velahome.evidence.checking.check import MAX_FINDINGS, check_bundle
from velahome.evidence.format import files, layout

LOG = "emulator_scripted_agent.log"
NAMES = [*layout.bound_names(LOG, True), layout.STATEMENT]
DEEP = "[" * 20_000 + "]" * 20_000

# Prints each file that a check opens, and each attempt to start a program or use the network.
WATCHED = """
import pathlib, sys
from velahome.evidence.checking.check import check_bundle
check_bundle(pathlib.Path(sys.argv[1]))  # so that every module and schema is loaded
watched = ("open", "os.scandir", "os.system", "os.exec", "os.posix_spawn", "subprocess.", "socket.")
sys.addaudithook(lambda name, details: name.startswith(watched) and print(name, details[0]))
sys.exit(not check_bundle(pathlib.Path(sys.argv[2])).passed)
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return record(tmp_path_factory.mktemp("original"), SCENARIOS / "model.yaml")


@pytest.fixture
def bundle(original, tmp_path):
    return write(tmp_path / "bundle", contents(original))


def huge(path):
    with path.open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)


@pytest.mark.parametrize("name", [*NAMES, layout.ENVELOPE])
def test_only_regular_files_of_bounded_size_are_read(original, bundle, name):
    path = bundle / name
    for make, words in (
        (lambda: path.symlink_to(original / name), "is a link"),
        (lambda: os.mkfifo(path), "is not a regular file"),
        (lambda: huge(path), "is larger than"),
        (path.mkdir, "is not a regular file"),
    ):
        path.unlink(missing_ok=True)
        make()
        assert complaints(bundle).startswith(f"{path}:1: error: {words}")


def test_too_many_files_and_no_folder(bundle):
    for number in range(files.MAX_FILES):
        (bundle / f"{number}.log").touch()
    assert "more than 32 files" in complaints(bundle)
    assert "cannot be read" in complaints(bundle / "nowhere")


@pytest.mark.parametrize("name", NAMES)
def test_an_endless_line(bundle, name):
    (bundle / name).write_bytes(b"x" * (files.MAX_LINE + 1))
    (finding,) = check_bundle(bundle).findings
    assert finding.file.name == name and (
        "larger" in finding.message or "longer" in finding.message
    )


@pytest.mark.parametrize("name", [layout.EVENTS, layout.STATEMENT, layout.SCENARIO])
def test_deep_nesting(bundle, name):
    (bundle / name).write_text(DEEP + "\n")
    (finding,) = check_bundle(bundle).findings
    assert finding.file.name == name and "nest" in finding.message


@pytest.mark.parametrize("depth", [900, 5_000])
def test_deep_nesting_on_the_console(bundle, depth):
    run = Forgery(contents(bundle))
    run.replace('"humidity":55', '"humidity":' + '{"a":' * depth + "1" + "}" * depth)
    assert f"{bundle / LOG}:" in complaints(write(bundle, run.sealed()))


@pytest.mark.parametrize(
    "lines",
    [
        ["x"] * transcript.MAX_EVENTS,
        ["x" * 60_000] * (transcript.MAX_CONSOLE // 60_000 + 1),
        ['{"ok":true}'] * transcript.MAX_CALLS,
    ],
    ids=len,
)
def test_a_step_that_prints_too_much(bundle, lines):
    run = Forgery(contents(bundle))
    run.insert(run.lines("Sent to agent", 2)[0], *lines)
    assert "more than one step may hold" in complaints(write(bundle, run.sealed()))


def test_a_console_line_that_is_too_long(bundle):
    run = Forgery(contents(bundle))
    run.insert(run.lines("Sent to agent")[0], "vela> " * 100_000)
    assert "over 65,536 characters" in complaints(write(bundle, run.sealed()))


def test_findings_are_capped(bundle):
    run = Forgery(contents(bundle))
    run.insert(run.lines("Sent to agent")[0], *['{"ok":true,"tool":"x"}'] * 200)
    *listed, rest = check_bundle(write(bundle, run.sealed())).findings
    assert len(listed) == MAX_FINDINGS
    assert rest.message == "more findings of this kind are not listed: 150"


@pytest.mark.parametrize("name", ["../outside.log", "{}/outside.log", "..\\outside.log"])
def test_paths_that_leave_the_bundle(bundle, tmp_path, name):
    os.mkfifo(tmp_path / "outside.log")  # whoever read it would wait for ever
    quoted, whole = json.dumps(name.format(tmp_path)), contents(bundle)
    for file, old in (
        (layout.STATEMENT, f'"{LOG}"'),
        (layout.EVENTS, f'"{LOG}"'),
        (layout.SCENARIO, LOG),
    ):
        write(bundle, {**whole, file: whole[file].replace(old.encode(), quoted.encode())})
        (finding,) = check_bundle(bundle).findings
        assert finding.file.name == file and "does not match" in finding.message


def test_nothing_is_run_and_nothing_outside_is_opened(original, bundle, tmp_path):
    run = Forgery(contents(bundle))
    run.scenario = run.scenario.replace("../cassettes/scripted.yaml", str(tmp_path / "outside"))
    run.target["description"] = f"$(touch {tmp_path}/ran)"
    write(bundle, run.sealed())
    done = subprocess.run(
        [sys.executable, "-c", WATCHED, original, bundle],
        capture_output=True,
        text=True,
        check=True,
    )
    allowed = {f"os.scandir {bundle}", *(f"open {bundle / name}" for name in NAMES)}
    assert set(done.stdout.splitlines()) == allowed
    assert check_bundle(bundle).scenario.cassette == bundle / layout.CASSETTE


@pytest.mark.parametrize("value", ["!!python/name:os.getcwd", "&a [*a]"])
def test_yaml_tags_and_aliases(bundle, value):
    run = Forgery(contents(bundle))
    run.scenario = f"version: 1\nsteps: {value}\n"
    assert "scenario.yaml:2: error: YAML aliases" in complaints(write(bundle, run.sealed()))


@pytest.mark.parametrize("name", [layout.EVENTS, layout.STATEMENT])
def test_a_newer_format_says_what_to_do(bundle, name):
    text = (bundle / name).read_text("utf-8")
    newer = text.replace('"version":2', '"version":3').replace('"version": 2', '"version": 3')
    (bundle / name).write_text(newer, "utf-8")
    assert "has version 3, and this velahome reads version 2; upgrade" in complaints(bundle)


def test_a_value_of_any_type_in_any_place_raises_nothing(original, bundle):
    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list) and key != "tools":
                yield from places(value[key])

    chance, whole = random.Random(7), contents(original)
    odd = [None, True, -1, 10**400, 0.5, "", "\ud800", [], [[]], {}, {"a": {}}]
    for _ in range(int(os.environ.get("VELAHOME_TEST_ROUNDS", "60"))):
        events = Forgery(whole).events
        event = chance.choice(events)
        printed = json.loads(event["text"]) if event.get("text", "").startswith('{"') else None
        holder, key = chance.choice(list(places(printed or event)))
        holder[key] = chance.choice(odd)
        event |= {"text": json.dumps(printed, separators=(",", ":"))} if printed else {}
        previous, lines = "0" * 64, []
        for event in events:
            lines.append(json.dumps({**event, "prev": previous}).encode() + b"\n")
            previous = sha256(lines[-1])
        assert not check_bundle(write(bundle, {**whole, layout.EVENTS: b"".join(lines)})).passed
