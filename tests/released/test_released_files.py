"""What users stored with a released version still opens, replays and verifies."""

import json
import lzma
import shutil
from pathlib import Path

import pytest

from support import cli
from velahome.scenario.checks import contains
from velahome.session import Session
from velahome.targets import TargetOptions, choose

RELEASED = Path(__file__).with_name("30be86b")


def test_its_scenarios_run_with_their_home_and_cassettes(target_name, tmp_path):
    names = ("cli", "errors", "guarded", "model", "recorded", "smarthome")
    scenarios = [RELEASED / "scenarios" / f"{name}.yaml" for name in names]
    done = cli("run", *scenarios, "--target", target_name, "--out", tmp_path)
    assert "PASSED verification" in done.stdout


def test_its_scenario_for_a_live_model_runs_from_its_cassette(tmp_path):
    scenario, cassette = RELEASED / "scenarios/live.yaml", RELEASED / "cassettes/scripted.yaml"
    cli("run", scenario, "--replay", cassette, "--target", "native", "--out", tmp_path)


def test_its_evidence_verifies_and_reruns():
    done = cli("verify", RELEASED / "logs", "--rerun", "--target", "native", "--json")
    bundles = json.loads(done.stdout)["bundles"]
    assert [bundle["passed"] for bundle in bundles] == [True] * 5


def test_its_signed_evidence_from_a_workspace_verifies():
    done = cli("verify", RELEASED / "signed", "--key", RELEASED / "signer.pub")
    assert "signed with your key" in done.stdout


def test_a_report_can_be_made_again_from_its_evidence(tmp_path):
    folder = shutil.copytree(RELEASED / "logs", tmp_path / "logs")
    cli("report", folder)
    cli("verify", folder)


@pytest.mark.parametrize("written_by", ["native", "qemu"])
def test_its_save_opens_whole_on_either_target(target_name, written_by, tmp_path):
    saves = RELEASED / "saves"
    if written_by == "qemu":
        (tmp_path / "flash.img").write_bytes(lzma.decompress((saves / "flash.img.xz").read_bytes()))
    else:
        for slot in saves.glob("save?.txt"):
            shutil.copy(slot, tmp_path)
    then = [json.loads(line) for line in (saves / "contents.jsonl").read_text("utf-8").splitlines()]
    for item in then[2]["json"][0]["automations"]:
        item.pop("in_s", None)  # a timer counts down while this test runs
    for _ in ("as it was written", "as this version has saved it again"):
        with Session(choose(TargetOptions(target_name, storage=tmp_path))) as session:
            for listing in then[:3]:
                assert contains(session.send(listing["command"]).json, listing["json"])
            assert contains(
                session.send("home_state").json[0]["states"], then[3]["json"][0]["states"]
            )
            assert session.send("policy strict").refusal is None


@pytest.mark.parametrize(("error", "status"), [("unknown room", 0), ("denied", 1)])
def test_a_cassette_replays_whose_refusal_has_no_code(tmp_path, error, status):
    """The result is spelt as that release printed it. Another refusal must still not match."""
    call = {"name": "smart_light_control", "arguments": '{"room":"garage","power":"on"}'}
    result = {"ok": False, "error": error, "supported_rooms": ["living_room", "bedroom", "kitchen"]}
    rounds = [{"calls": [call | {"result": json.dumps(result)}]}]
    exchanges = [
        {"user": "light the garage", "reply": {"calls": [call]}},
        {"user": "light the garage", "rounds": rounds, "reply": {"content": "There is none."}},
    ]
    source = {"kind": "recorded", "provider": "test", "model": "made-up", "upstream": "none"}
    cassette, scenario = tmp_path / "cassette.yaml", tmp_path / "garage.yaml"
    cassette.write_text(json.dumps({"version": 1, "source": source, "exchanges": exchanges}))
    step = {"send": "ask light the garage", "expect": {"unchanged": True}}
    scenario.write_text(json.dumps({"version": 1, "steps": [step]}))
    options = ("--replay", cassette, "--target", "native", "--out", tmp_path / "out")
    cli("run", scenario, *options, status=status)
