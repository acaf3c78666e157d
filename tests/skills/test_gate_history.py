"""Replacing a skill, and getting every earlier text back."""

from pathlib import Path

import pytest

from velahome import skills
from velahome.errors import InputError
from velahome.gate.decision import Decision, compare
from velahome.gate.history import SkillHistory

ACCEPTED = Decision("accepted", "it is better", compare([], []), 0.05)
MINE = "\ufeff# 我的\r\nMine.\r\n\r\n".encode()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "我的 skill.md"


def accept(path, text):
    history = SkillHistory(path)
    return history.record(ACCEPTED, history.current(), skills.parse(path.stem, text), {})


def test_rollbacks_walk_back_and_keep_an_edit_between_acceptances(path):
    history = SkillHistory(path)
    accept(path, "# One")
    path.write_bytes(MINE)
    accept(path, "# Two")
    accept(path, "# Three")
    history.roll_back()
    assert path.read_text() == "# Two\n"
    history.roll_back()
    with pytest.raises(InputError, match="was edited after decision 1"):
        history.roll_back()
    assert path.read_bytes() == MINE
    history.roll_back(force=True)
    assert not path.exists()
    assert [kept.read_bytes() for kept in path.parent.glob("*.edited-*")] == [MINE]
    with pytest.raises(InputError, match="no acceptance to roll back"):
        history.roll_back()
    assert [entry.get("undoes") for entry in history.entries()] == [None] * 3 + [3, 2, 1]


def test_an_edit_during_the_runs_is_not_replaced(path):
    path.write_bytes(MINE)
    tested, candidate = (skills.parse(path.stem, text) for text in ("# Old", "# New"))
    assert SkillHistory(path).record(ACCEPTED, tested, candidate, {})["outcome"] == "undecided"
    assert path.read_bytes() == MINE


def test_a_link_and_its_files_mode_stay(path, tmp_path):
    real = tmp_path / "real.md"
    real.write_bytes(MINE)
    real.chmod(0o640)
    path.symlink_to(real)
    accept(path, "# New")
    assert (path.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "# New\n",
        0o640,
    )


@pytest.mark.parametrize("survived", [1, 2, 3])
def test_a_kill_between_two_writes_loses_nothing(path, monkeypatch, survived):
    path.write_bytes(MINE)
    writes = [Path.replace] * survived

    def replace_until_killed(draft, target):
        if not writes:
            raise KeyboardInterrupt
        return writes.pop()(draft, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", replace_until_killed)
        accept(path, "# New")
        SkillHistory(path).roll_back()
    SkillHistory(path).roll_back()
    assert path.read_bytes() == MINE


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{", "not valid JSON"), ('{"version":2}', "newer velahome"), ("[]", "is not of type")],
)
def test_a_history_that_cannot_be_read_stops_every_change(path, text, cause):
    SkillHistory(path).path.write_text(text)
    with pytest.raises(InputError, match=cause):
        accept(path, "# New")
    assert (path.exists(), SkillHistory(path).path.read_text()) == (False, text)
