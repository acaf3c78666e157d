"""Real bundles, damaged and forged in hundreds of ways. None may pass."""

import json
import random
import subprocess

import pytest

from bundle_forgeries import GOLDFISH, PER_RUN, PER_STEP
from bundle_rig import (
    SCENARIOS,
    Forgery,
    compact,
    complaints,
    contents,
    record,
    scenario_file,
    with_new_digests,
    write,
)
from support import needs
from velahome.evidence.checking.check import check_bundle
from velahome.evidence.format import layout


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    out = tmp_path_factory.mktemp("originals")
    names = ("smarthome", "errors", "model")
    return {name: contents(record(out, SCENARIOS / f"{name}.yaml")) for name in names}


def slips(data, chance):
    """A changed, missing, added, moved and cut record."""
    lines = data.splitlines(keepends=True)
    at, other = chance.sample(range(len(lines)), 2)
    byte = chance.randrange(len(data))
    yield data[:byte] + bytes([data[byte] ^ 1 << chance.randrange(8)]) + data[byte + 1 :]
    yield b"".join(lines[:at] + lines[at + 1 :])
    yield b"".join([*lines[:at], lines[other], *lines[at:]])
    lines[at], lines[other] = lines[other], lines[at]
    yield b"".join(lines)
    yield data[: chance.choice([byte, data.rfind(b"\n", 0, byte) + 1])]


def damages(files, chance):
    """Each with the file that a finding must name, where that is certain."""
    for name, data in files.items():
        yield {key: value for key, value in files.items() if key != name}, name
        yield {**files, f"more-{name}": data}, f"more-{name}"
        for damaged in (slip for _ in range(3) for slip in slips(data, chance)):
            yield (
                {**files, name: damaged},
                None if name in (layout.EVENTS, layout.STATEMENT) else name,
            )
        for damaged in slips(data, chance) if name != layout.STATEMENT else ():
            yield with_new_digests({**files, name: damaged}), None


def forgeries(files):
    for lie in PER_RUN:
        run = Forgery(files)
        yield lie, lie(run), run
    for step in range(1, len(Forgery(files).of("step")) + 1):
        for lie in PER_STEP:
            run = Forgery(files)
            if words := lie(run, step):
                yield lie, words, run


def test_every_damage_is_found_with_its_file_and_line(originals, tmp_path):
    chance, tried = random.Random(5), set()
    for files in originals.values():
        for damaged, damaged_name in damages(files, chance):
            if damaged == files:
                continue
            tried.add(tuple(damaged.items()))
            checked = check_bundle(write(tmp_path / "bundle", damaged))
            assert not checked.passed, [name for name in files if damaged.get(name) != files[name]]
            assert all(f.file.parent == checked.path and f.line >= 1 for f in checked.findings)
            assert damaged_name in (None, *(finding.file.name for finding in checked.findings))
    assert len(tried) >= 350


def test_every_forgery_with_all_hashes_recomputed_is_found_for_its_reason(originals, tmp_path):
    tried, told, missed = set(), set(), []
    for name, files in originals.items():
        assert not complaints(write(tmp_path / "bundle", Forgery(files).sealed()))
        for lie, words, run in forgeries(files):
            tried.add(tuple((forged := run.sealed()).items()))
            told.add(lie)
            checked = check_bundle(write(tmp_path / "bundle", forged))
            errors = [f"{f.file.name}: {f.message}" for f in checked.findings if f.level == "error"]
            if not any(words in error for error in errors):
                missed.append((name, lie.__name__, errors))
    assert not missed
    assert len(tried) >= 250 and told == {*PER_RUN, *PER_STEP}


def test_a_finding_names_the_very_line(originals, tmp_path):
    files = originals["model"]
    for name in files.keys() - {layout.SCENARIO}:
        lines = files[name].splitlines(keepends=True)
        lines[3] = lines[3].replace(b"{", b"{ ", 1) if b"{" in lines[3] else b" " + lines[3]
        checked = check_bundle(write(tmp_path / "bundle", {**files, name: b"".join(lines)}))
        assert [(f.file.name, f.line) for f in checked.findings] == [(name, 4)]


@pytest.mark.parametrize(
    "edit",
    [
        lambda own: own["target"].update(GOLDFISH),
        lambda own: own["target"].update(firmware_sha256="0" * 64),
        lambda own: own["model"].update(kind="live"),
        lambda own: own.update(steps=50),
    ],
)
def test_a_statement_that_says_more_than_the_events(originals, tmp_path, edit):
    statement = json.loads(originals["model"][layout.STATEMENT])
    edit(statement["predicate"]["velahome"])
    files = {**originals["model"], layout.STATEMENT: json.dumps(statement, indent=2).encode()}
    (finding,) = check_bundle(write(tmp_path / "bundle", files)).findings
    assert finding.file.name == layout.STATEMENT and "where the events give" in finding.message


def test_a_failed_run_cannot_be_stored_as_passed(tmp_path):
    step = ("home_reset", {"transition": {"kitchen.light.power": "off -> on"}})
    bundle = record(tmp_path, scenario_file(tmp_path, step))
    (finding,) = check_bundle(bundle).findings
    assert "failed its check, at scenario.yaml:1: transition of kitchen.light" in finding.message
    assert b'"FAILED"' in contents(bundle)[layout.STATEMENT]
    run = Forgery(contents(bundle))
    run.of("step")[0]["failure"], run.of("end")[0]["failed"] = None, 0
    assert b'"PASSED"' in run.sealed()[layout.STATEMENT]
    assert "step 1 fails" in complaints(write(bundle, run.sealed()))


def test_what_a_richer_firmware_may_print_is_accepted(originals, tmp_path):
    run = Forgery(originals["model"])
    for event in run.of("console"):
        notice = compact({"event": "timer", "ok": True, "tool": "smart_fan_control"})
        run.insert(event, notice)
    run.insert(run.lines("API key saved")[0], "vela> home_room attic", '{"ok":true}')
    run.replace('"humidity":55', '"humidity":56', step=2)
    run.replace('"ac"', '"heat_pump"')
    run.scenario = run.scenario.replace("kitchen.ac", "kitchen.heat_pump")
    for event in run.of("audit"):
        event["entry"] = json.loads(compact(event["entry"]).replace('"ac"', '"heat_pump"'))
    assert not complaints(write(tmp_path / "bundle", run.sealed()))


def test_a_checkout_with_autocrlf_is_accepted(originals, tmp_path):
    git = [needs("git"), "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    (source := tmp_path / "source").mkdir()
    for name, files in originals.items():
        write(source / name, files)
    clone = ["clone", "--config", "core.autocrlf=true", ".", "../clone"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Add evidence"], clone):
        env = {"GIT_CONFIG_NOSYSTEM": "1"}
        subprocess.run([*git, *command], cwd=source, env=env, check=True, capture_output=True)
    for name in originals:
        assert all(data.endswith(b"\r\n") for data in contents(tmp_path / "clone" / name).values())
        assert not complaints(tmp_path / "clone" / name)
