"""`--storage` on the native program and in QEMU."""

from pathlib import Path

import pytest

import port_checks
from support import ROOT, cli, needs
from velahome.session import Session
from velahome.targets import QEMU, TargetOptions, choose
from velahome.targets.storage import SLOTS

LIGHT_ON = 'smart_light_control {"room":"kitchen","power":"on"}'


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "not yet" / "my home, 家:1"


@pytest.fixture
def boot(target_name, folder):
    return lambda: Session(choose(TargetOptions(target_name, storage=folder)))


@pytest.mark.parametrize("killed", [False, True], ids=["restart", "SIGKILL"])
def test_what_survives(boot, killed):
    port_checks.check_what_survives(boot, killed)


def test_a_timer_goes_on_from_where_it_was(boot):
    port_checks.check_a_timer_goes_on_from_where_it_was(boot)


def test_a_reset_keeps_the_save(boot):
    with boot() as session:
        port_checks.do(session, "scene dark kitchen.light power=off")
        session.reset()
        assert port_checks.do(session, "scenes")["scenes"][0]["name"] == "dark"


def test_there_is_none_unless_it_is_given(guest):
    assert guest.send("storage on").refusal == "no storage"


def test_a_second_guest_is_refused(boot, folder):
    with boot():
        done = cli("exec", "--target", "native", "--storage", folder, "help", status=3)
    assert "in use by another velahome command" in done.stderr


def test_a_folder_that_cannot_be_made(target_name, tmp_path):
    (tmp_path / "file").touch()
    options = ["--target", target_name, "--storage", tmp_path / "file/below"]
    assert "cannot save in" in cli("exec", *options, "help", status=2).stderr


def test_files_that_cannot_be_written(boot, folder):
    with boot() as session:
        port_checks.check_a_failed_save_is_reported(session, folder)


def test_a_full_disk_is_a_failed_save(target_name, folder):
    folder.mkdir(parents=True)
    with Session(choose(TargetOptions(target_name, storage=folder))) as session:
        for slot in SLOTS:
            (folder / slot).symlink_to("/dev/full")
        assert port_checks.do(session, "policy deny origin=mcp")["saved"] is False


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_text("")])
def test_with_both_saves_lost_every_write_is_denied(boot, folder, lose):
    with boot() as session:
        port_checks.do(session, "policy deny origin=mcp")
    for slot in SLOTS:
        lose(folder / slot)
    with boot() as session:
        (answer,) = session.send(f"mcp_call {LIGHT_ON}").results
        assert answer["error"] == "denied" and "damaged or missing" in answer["reason"]


@pytest.mark.parametrize(("first", "second"), [("native", "qemu"), ("qemu", "native")])
def test_both_targets_use_the_same_saves(folder, first, second):
    needs(QEMU)
    cli("exec", "--target", first, "--storage", folder, "scene dark kitchen.light power=off")
    assert "dark" in cli("exec", "--target", second, "--storage", folder, "scenes").stdout


def test_a_replaced_home_is_announced_and_backed_up(target_name, folder):
    options = ["exec", "--target", target_name, "--storage", folder]
    cli(*options, "policy deny origin=mcp")
    save = (folder / SLOTS[0]).read_bytes()
    guarded = ["--home", ROOT / "demo/homes/guarded.yaml", "policy"]
    assert "backup-1" in cli(*options, *guarded).stderr
    assert (folder / "backup-1" / SLOTS[0]).read_bytes() == save
    assert "backup" not in cli(*options, *guarded).stderr  # the same home replaces nothing


def test_a_foreign_flash_image_is_left_alone(tmp_path):
    needs(QEMU)
    (tmp_path / "flash.img").write_text("mine")
    done = cli("exec", "--target", "qemu", "--storage", tmp_path, "help", status=2)
    assert "not a flash image" in done.stderr
    assert (tmp_path / "flash.img").read_text() == "mine"


@pytest.mark.parametrize("option", ["--serial", "--workspace"])
def test_targets_with_storage_of_their_own_refuse_it(option, folder):
    done = cli("exec", option, "elsewhere", "--storage", folder, "help", status=2)
    assert "--storage means nothing" in done.stderr
    assert not folder.exists()
