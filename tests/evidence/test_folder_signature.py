"""A signature covers the whole folder, and an unsigned report must follow from its bundles."""

import base64
import json
import shutil
import sys

import pytest

from bundle_rig import Forgery, contents, scenario_file, write
from judge_rig import copy_of, key_pair, messages, run, update_index, velahome, verified
from support import ROOT
from velahome.errors import InputError
from velahome.evidence.format import layout, signing
from velahome.evidence.writing import folder

RELEASED = ROOT / "tests/released/30be86b"
SIGNED = "signed with your key"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The folder `signed` of the bundles `one` and `two`, their scenarios, and two key pairs."""
    place = tmp_path_factory.mktemp("signing")
    private, _ = key_pair(place, "own")
    key_pair(place, "other")
    scenarios = [scenario_file(place, "home_version", name=name) for name in ("one", "two")]
    run(place / "signed", *scenarios, "--sign", private)
    return place


@pytest.fixture
def out(made, tmp_path):
    return copy_of(made / "signed", tmp_path)


def replace_report(out):
    page = out / folder.REPORT
    page.write_text(page.read_text("utf-8").replace("native", "goldfish"), "utf-8")


def remove_bundle(out):
    shutil.rmtree(out / "two")
    (out / "two.log").unlink()


def remove_signatures(out):
    for path in out.rglob("*.dsse.json"):
        path.unlink()


def edit_signatures(out, change):
    for path in out.rglob("*.dsse.json"):
        envelope = json.loads(path.read_text())
        change(envelope)
        path.write_text(json.dumps(envelope))


def test_an_honest_folder_passes_even_after_finder_and_git_have_touched_it(made, out):
    for name in (".DS_Store", "one/.DS_Store", "one/._one.log", "two/Thumbs.db"):
        (out / name).write_bytes(b"\0\1")
    for path in (out / folder.REPORT, out / folder.INDEX, out / "one.log"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    found = verified(out, "--key", made / "own.pub")
    assert (found["signature"], found["findings"], found["notes"]) == (SIGNED, [], [])
    found = verified(out)
    assert (found["findings"], found["notes"]) == ([], [])  # so the report was compared


@pytest.mark.parametrize(
    ("forge", "said"),
    [
        (replace_report, "report.html has changed"),
        (lambda out: None, "velahome-index.json has changed"),
        (remove_bundle, "two/statement.json has gone"),
        (lambda out: (out / "two").rename(out / "best"), "best/statement.json has been added"),
        (lambda out: shutil.copytree(out / "two", out / "x"), "x/statement.json has been added"),
        (lambda out: (out / "one.log").write_text("fine"), "one.log has changed"),
        (lambda out: (out / "results.html").write_text("fine"), "results.html has been added"),
    ],
)
def test_a_forged_folder_is_not_signed_with_your_key(made, out, forge, said):
    forge(out)
    update_index(out)
    done = velahome("verify", out, "--key", made / "own.pub")
    assert done.return_value == 1 and SIGNED not in done.stdout
    assert f"{said} since the folder was signed" in done.stdout


def test_an_edited_bundle_is_not_signed_with_your_key(made, out):
    (out / "one" / layout.CAST).write_text("fine")
    found = verified(out, "--key", made / "own.pub")
    assert found["signature"] == "not valid" and not found["bundles"][0]["trusted"]


def test_new_evidence_cannot_pose_as_the_first_format(made, out):
    (out / folder.SIGNATURE).unlink()
    assert "nothing vouches for the report" in messages(verified(out))
    assert velahome("report", out).return_value == 1
    assert verified(out, "--key", made / "own.pub")["signature"] == "not valid"

    for bundle in folder.bundles(out):
        files = contents(bundle)
        forgery = Forgery(files)
        forgery.start["version"] = 1
        write(bundle, {**files, **forgery.sealed()})
    update_index(out)
    found = verified(out, "--key", made / "own.pub")
    assert messages(found).count("is no valid signature of this statement") == 2


def test_no_other_envelope_passes_for_the_folders(made, out):
    shutil.copy(out / "one" / layout.ENVELOPE, out / folder.SIGNATURE)
    assert "does not sign a folder" in messages(verified(out, "--key", made / "own.pub"))
    velahome("report", out, "--sign", made / "other.pem")
    assert "another key" in messages(verified(out, "--key", made / "own.pub"))


def test_a_bundle_on_its_own_does_not_pass_for_its_folder(made):
    done = velahome("verify", made / "signed/one", "--key", made / "own.pub")
    assert done.return_value == 0 and SIGNED not in done.stdout
    assert "your key, on one bundle only" in done.stdout


def test_released_evidence_passes_and_says_what_its_signature_leaves_out():
    found = verified(RELEASED / "signed", "--key", RELEASED / "signer.pub")
    assert found["passed"] and found["signature"] == f"bundles {SIGNED}"
    assert "does not cover the report, the index" in found["notes"][0]


def test_report_neither_breaks_a_signature_nor_signs_a_change_in_silence(made, out, tmp_path):
    with pytest.raises(InputError, match="would break its signature"):
        velahome("report", out, "--lang", "zh")
    assert velahome("report", out, "--output", tmp_path / "own.html").return_value == 0
    assert verified(out, "--key", made / "own.pub")["signature"] == SIGNED

    remove_bundle(out)
    assert velahome("report", out, "--output", tmp_path / "again.html").return_value == 1
    done = velahome("report", out, "--sign", made / "own.pem")
    assert "two/statement.json has gone" in done.stderr
    assert verified(out, "--key", made / "own.pub")["signature"] == SIGNED


def test_an_unsigned_run_says_that_it_removes_the_folders_signature(made, out):
    (out / "two/.DS_Store").touch()
    assert "removes the folder's signature" in run(out, made / "two.yaml").stderr
    found = verified(out)
    assert found["passed"] and found["signature"] == "partly signed"
    assert not verified(out, "--key", made / "own.pub")["passed"]


def test_a_second_signature_passes_with_either_key(made, out):
    def sign_too(envelope):
        other = signing.signer(made / "other.pem")(base64.b64decode(envelope["payload"]))
        envelope["signatures"] += json.loads(other)["signatures"]

    edit_signatures(out, sign_too)
    for key in ("own.pub", "other.pub"):
        assert verified(out, "--key", made / key)["signature"] == SIGNED
    texts = ((out / "one" / name).read_text() for name in (layout.ENVELOPE, layout.STATEMENT))
    assert signing.signed_by(*texts) == signing.key_id(made / "own.pub")


def test_a_signature_needs_no_keyid(made, out):
    edit_signatures(out, lambda envelope: envelope["signatures"][0].pop("keyid"))
    assert verified(out, "--key", made / "own.pub")["signature"] == SIGNED
    assert not verified(out, "--key", made / "other.pub")["passed"]
    found = verified(out)
    assert found["passed"] and found["signature"] == "not checked"


@pytest.mark.parametrize(
    "forge", [replace_report, remove_bundle, lambda out: (out / "two").rename(out / "a")]
)
def test_an_unsigned_report_must_follow_from_the_bundles(out, forge):
    remove_signatures(out)
    velahome("report", out, "--lang", "zh")
    assert verified(out)["passed"]
    forge(out)
    update_index(out)
    assert messages(verified(out)) == "is not the report that these bundles give"


def test_an_index_cannot_escape_the_comparison_unnoticed(out):
    remove_signatures(out)
    replace_report(out)
    update_index(out)
    index = json.loads((out / folder.INDEX).read_text())
    index["report"]["inputs"] = "other"
    (out / folder.INDEX).write_text(json.dumps(index))
    assert "report.html was not compared" in verified(out)["notes"][0]
    (out / folder.INDEX).write_text(json.dumps({"version": 1, "sha256": index["sha256"]}))
    assert messages(verified(out)) == "is of an older format than its bundles"


def test_a_removed_bundle_gets_no_false_finding_and_no_advice_that_is_refused(out):
    shutil.rmtree(out / "two")
    assert messages(verified(out)).splitlines() == [
        "two/statement.json has gone since the report was made",
        "two/statement.json has gone since the folder was signed",
    ]


def test_without_the_extra_no_other_version_is_blamed(out, monkeypatch):
    monkeypatch.setitem(sys.modules, signing.__name__, None)
    found = verified(out)
    assert "the `sign` extra is not installed" in messages(found)
    assert "since their signatures were not checked" in found["notes"][0]
