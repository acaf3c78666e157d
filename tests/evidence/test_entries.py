"""`velahome verify` on several folders, and on zips as people and attackers make them."""

import stat
import struct
import tempfile
import zipfile

import pytest

from bundle_rig import scenario_file
from judge_rig import copy_of, members, messages, run, velahome, verified, zipped
from velahome.errors import InputError
from velahome.evidence.judging import archive
from velahome.resources import BINARIES, NATIVE

LITTER = {
    "logs/.DS_Store": b"\0",
    "logs/case/.DS_Store": b"\0",
    "logs/case/Thumbs.db": b"\0",
    "__MACOSX/logs/._case.log": b"\0",
    "logs/": b"",
}


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    place = tmp_path_factory.mktemp("entries")
    run(place / "out", scenario_file(place, "home_version"))
    return place / "out"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where zips are unpacked."""
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    return tmp_path / "scratch"


@pytest.mark.parametrize(
    "files",
    [
        members,
        lambda out: members(out / "case"),
        lambda out: members(out, "./"),
        lambda out: members(out, "logs/") | LITTER,
        lambda out: members(out, "第一队 作品/demo/logs/"),
        lambda out: {n.replace("/", "\\"): data for n, data in members(out, "logs/").items()},
    ],
)
def test_a_zip_gives_what_its_folder_gives(honest, tmp_path, scratch, files):
    found = verified(zipped(tmp_path / "作品 1.ZIP", files(honest)))
    assert (found["verdict"], found["findings"], found["notes"]) == ("passed", [], [])
    assert [bundle["steps"] for bundle in found["bundles"]] == [1]
    assert not list(scratch.glob("velahome-*"))


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_chinese_name_is_read_with_no_flag_for_its_encoding(honest, tmp_path, encoding):
    name = "证据".encode(encoding)
    stand_in = "@#$%^&"[: len(name)]
    path = zipped(tmp_path / "a.zip", members(honest, f"{stand_in}/"))
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), name))
    assert verified(path)["bundles"][0]["path"] == f"{path}/证据/case"


def test_every_folder_of_evidence_in_a_repository_is_judged(honest, tmp_path):
    files = {"repo/build.log": b"", "repo/data/events.jsonl": b""}
    files |= members(honest, "repo/demo/logs/") | members(honest, "repo/more/")
    files["repo/more/case.log"] += b"fine\n"
    path = zipped(tmp_path / "a.zip", files)
    found = verified(path)
    assert len(found["bundles"]) == 2 and not found["passed"]
    first = found["findings"][0]
    assert first["file"] == f"{path}/repo/more/case.log" and first["line"] > 1
    assert first["message"] == f"is no longer a copy of {path}/repo/more/case/case.log"
    assert "is in repo/demo/logs, repo/more; no other file was checked" in found["notes"][0]


def test_one_table_holds_every_entry_whatever_is_wrong_with_the_others(honest, tmp_path):
    (tmp_path / "text.zip").write_text("no zip")
    broken = copy_of(honest, tmp_path)
    (broken / "case/junit.xml").unlink()
    paths = [
        tmp_path / "text.zip",
        tmp_path / "nowhere",
        zipped(tmp_path / "sources.zip", {"main.c": b"", "build/make.log": b""}),
        broken,
        zipped(tmp_path / "logs.zip", {"logs/own.log": b"fine\n"}),
        honest,
    ]
    verdicts = ["unreadable"] * 3 + ["failed", "unproven", "passed"]
    found = verified(*paths)
    assert [entry["verdict"] for entry in found["entries"]] == verdicts
    assert [entry["path"] for entry in found["entries"]] == list(map(str, paths))
    head, _, *rows = velahome("verify", *paths).stdout.splitlines()[:8]
    assert " ".join(head.split()) == "entry bundles steps target model source signature verdict"
    assert [row.split()[-1] for row in rows] == verdicts
    assert rows[-1].split()[1:] == ["1", "1", "native", "none", "unsigned", "passed"]
    assert verified(honest, honest)["passed"]


def test_text_from_an_entry_stays_text(honest, tmp_path):
    name = "[red]:smile:\x1b[2J\u202e\nPASSED all"
    files = members(honest) | {f"case/{name}": b"", f"{name}.log": b""}
    shown = velahome("verify", zipped(tmp_path / f"{name}.zip", files)).stdout
    assert shown.splitlines()[2].startswith(f"{tmp_path}/[red]:smile:�[2J��PASSED all.zip")
    assert not any(text in shown for text in ("\x1b", "\u202e", "\nPASSED"))


def member(name, **attributes):
    info = zipfile.ZipInfo(name)
    for key, value in attributes.items():
        setattr(info, key, value)
    return info


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("../escaped", "leads outside"),
        ("a\\..\\..\\escaped", "leads outside"),
        ("{}/escaped", "leads outside"),
        ("C:\\escaped", "leads outside"),
        (member("link", external_attr=stat.S_IFLNK << 16), "is a link"),
        ("./REPORT.html", "twice"),
        ("case\\junit.xml", "twice"),
        ("report.html/below", "cannot be unpacked"),
        ("a/" * 40 + "b", "folders deep"),
        ("a" * 300, "cannot be unpacked"),
        (member("a", compress_type=zipfile.ZIP_BZIP2), "not compressed with Deflate"),
    ],
)
def test_a_hostile_zip_is_refused_and_leaves_nothing(honest, tmp_path, scratch, name, said):
    name = name.format(scratch) if isinstance(name, str) else name
    with pytest.raises(InputError, match=said):
        velahome("verify", zipped(tmp_path / "a.zip", members(honest) | {name: b".."}))
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    ("limit", "said"),
    [
        ("MAX_BYTES", "is larger than"),
        ("MAX_UNPACKED", "unpacks to more than"),
        ("MAX_MEMBERS", "holds more than 5 files"),
    ],
)
def test_a_zip_past_a_limit_is_refused_before_anything_is_written(
    honest, tmp_path, scratch, monkeypatch, limit, said
):
    monkeypatch.setattr(archive, limit, 5)
    with pytest.raises(InputError, match=said):
        archive.unpack(zipped(tmp_path / "a.zip", members(honest)), scratch)
    assert not list(scratch.iterdir())


def test_a_huge_list_of_members_is_not_read(tmp_path, scratch):
    path = zipped(tmp_path / "a.zip", {f"{number:060000}": b"" for number in range(80)})
    with pytest.raises(InputError, match="a list of files larger than"):
        archive.unpack(path, scratch)


def test_a_member_cannot_grow_past_the_size_that_it_declares(tmp_path, scratch):
    size = 8 << 20
    path = zipped(tmp_path / "a.zip", {"bomb": bytes(size)})
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", size), struct.pack("<I", 100)))
    with pytest.raises(InputError, match="undamaged zip"):
        archive.unpack(path, scratch)
    assert (scratch / "bomb").stat().st_size <= 100


def test_a_rerun_of_a_zip_says_when_the_firmware_is_another(honest, tmp_path):
    arguments = (zipped(tmp_path / "a.zip", members(honest)), "--rerun", "--target", "native")
    assert verified(*arguments)["notes"] == []
    other = tmp_path / "other"
    other.write_bytes((BINARIES / NATIVE).read_bytes() + b"\0")
    other.chmod(0o755)
    found = verified(*arguments, "--image", other)
    assert found["passed"] and "rerun on other firmware" in found["notes"][0], messages(found)


def test_the_report_of_a_zip_is_that_of_its_folder(honest, tmp_path, scratch):
    entry, page = zipped(tmp_path / "entry.zip", members(honest, "logs/")), tmp_path / "own.html"
    assert velahome("report", entry, "--output", page).return_value == 0
    assert page.read_bytes() == (honest / "report.html").read_bytes()
    assert not list(scratch.glob("velahome-*"))


def test_the_report_of_a_changed_zip_fails_and_names_the_zip(honest, tmp_path, scratch):
    files = members(honest, "logs/") | {"logs/case/case.log": b"changed\n"}
    entry, page = zipped(tmp_path / "entry.zip", files), tmp_path / "own.html"
    done = velahome("report", entry, "--output", page)
    assert done.return_value == 1 and "entry.zip/logs/case/case.log:1: error" in done.output
    assert str(scratch) not in done.output + page.read_text("utf-8")


def test_the_report_of_a_zip_needs_an_output_and_one_folder_of_evidence(honest, tmp_path):
    entry = zipped(tmp_path / "entry.zip", members(honest, "a/") | members(honest, "b/"))
    with pytest.raises(InputError, match="is a file"):
        velahome("report", entry)
    with pytest.raises(InputError, match=r"entry\.zip contains 2 folders of evidence"):
        velahome("report", entry, "--output", tmp_path / "own.html")


def test_a_single_step_is_not_a_plural(honest):
    assert "case: 1 step on native" in velahome("verify", honest).output


def test_each_unreadable_entry_says_what_is_wrong_with_it(honest, tmp_path):
    whole = zipped(tmp_path / "whole.zip", members(honest)).read_bytes()
    (tmp_path / "empty.zip").touch()
    (tmp_path / "cut.zip").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "entry.rar").write_bytes(b"Rar!\x1a\x07\x00")
    zipped(tmp_path / "outer.zip", {"作品/inner.ZIP": whole, "notes.txt": b""})
    causes = {
        "empty.zip": "the file is empty",
        "cut.zip": "its end is missing",
        "entry.rar": "it has another format",
        "outer.zip": "is not opened: 'inner.ZIP'",
        "missing.zip": "does not exist",
    }
    paths = [tmp_path / name for name in causes]
    for entry, cause in zip(verified(*paths)["entries"], causes.values(), strict=True):
        assert entry["verdict"] == "unreadable" and cause in messages(entry)
    assert "The evidence is damaged" not in velahome("verify", *paths).stdout


def test_a_report_of_a_failed_entry_is_not_said_to_have_failed_itself(honest, tmp_path):
    entry = zipped(tmp_path / "a.zip", members(honest) | {"case/case.log": b"changed\n"})
    lines = velahome("report", entry, "--output", tmp_path / "own.html").stdout.splitlines()
    assert lines[-2:] == [
        f"FAILED verification of the evidence in {entry}",
        f"report: {tmp_path / 'own.html'}",
    ]
