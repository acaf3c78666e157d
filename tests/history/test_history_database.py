"""The SQLite file: queries, retention, and a file that fails."""

import sqlite3
import time
from contextlib import closing
from datetime import datetime, timezone

import pytest

from velahome.errors import EnvironmentFailure
from velahome.history import History, Retention, recorder
from velahome.history.entries import DAY

START = 1_700_000_000


def reading(at, value, room="hall"):
    return {
        "event": "change",
        "time": datetime.fromtimestamp(at, timezone.utc).isoformat(),
        "room": room,
        "device": "meter",
        "before": {"value": value - 1},
        "after": {"value": value},
        "origin": "outside",
        "cause": "outside",
    }


def values(entries):
    return [entry["after"]["value"] for entry in entries]


@pytest.fixture
def history(tmp_path):
    with History(tmp_path / "a history") as opened:
        yield opened


def test_a_query_gives_the_newest_that_match_in_the_order_of_time(history):
    history.record(*(reading(START + n, n, "den" if n % 2 else "hall") for n in range(10)))
    assert values(history.query(limit=3)) == [7, 8, 9]
    assert values(history.query(START + 2, START + 6, "hall", "meter")) == [2, 4]
    assert history.query(origin="rule") == []
    assert values(history.latest_changes()) == [9, 8]


def test_readings_are_the_means_of_equal_periods(history):
    history.record(*(reading(START + n, 10 * n) for n in range(4)))
    found = history.readings("hall", "meter", "value", START, START + 4, points=2)
    assert found == [(START + 0.5, 5), (START + 2.5, 25)]


def test_retention_is_kept_in_the_file_and_goes_by_age_and_number(history):
    history.record(*(reading(START + n * DAY, n) for n in range(10)))
    history.set_retention(Retention(days=5))
    assert values(history.query()) == [4, 5, 6, 7, 8, 9]
    history.set_retention(Retention(entries=2))
    with History(history.path) as reopened:
        reopened.record(reading(START + 10 * DAY, 10))
        assert values(reopened.query()) == [9, 10]


def test_a_clock_far_in_the_future_removes_nothing(history):
    history.record(reading(time.time(), 1), reading(time.time() + 9000 * DAY, 2))
    assert values(history.query()) == [1, 2]


def test_a_newer_format_is_refused_and_left_alone(history):
    with closing(sqlite3.connect(history.path)) as database:
        database.execute("PRAGMA user_version = 2")
    before = history.path.read_bytes()
    with pytest.raises(EnvironmentFailure, match="has format 2"):
        history.record(reading(START, 1))
    assert history.path.read_bytes() == before


def test_entries_wait_while_the_disk_is_full_and_the_overflow_is_a_gap(
    history, monkeypatch, caplog
):
    """SQLite's limit on pages stands in for a full disk, and gives the same error."""
    connect = sqlite3.connect

    def connect_with_no_room(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")
        return database

    history.record()
    history.close()
    monkeypatch.setattr(recorder, "BACKLOG", 3)
    keeper = recorder.HistoryRecorder(history)
    with monkeypatch.context() as full:
        full.setattr(sqlite3, "connect", connect_with_no_room)
        for n in range(5):
            keeper.take(reading(START + n, n) | {"note": "long " * 2000})
    (warning,) = caplog.messages
    assert "disk is full" in warning
    keeper.finish(is_orderly=False)
    gap, *kept = history.query()
    assert (gap["lost"], values(kept)) == (2, [2, 3, 4])
