"""The SQLite file. One process records into it, and any number may read it meanwhile."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from velahome.errors import EnvironmentFailure
from velahome.history.entries import DAY, changed_fields, now, seconds_of
from velahome.redaction import scrub
from velahome.values import Json

FILE_NAME = "history.sqlite"
FORMAT = 1

_BUSY_TIMEOUT = 1.0  # seconds to wait for another writer
_PRUNE_INTERVAL = 1000  # entries
_PRUNE_BATCH = 5000  # entries removed at once, so that recording never pauses for long

# `latest` points to the newest entry for each sort of change of each device.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY, at REAL NOT NULL, room TEXT, device TEXT, origin TEXT,
    changed INTEGER NOT NULL, entry TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS by_time ON entries (at);
CREATE INDEX IF NOT EXISTS by_device ON entries (room, device, at);
CREATE TABLE IF NOT EXISTS latest (
    room TEXT, device TEXT, sort TEXT, id INTEGER REFERENCES entries ON DELETE CASCADE,
    PRIMARY KEY (room, device, sort)
);
CREATE INDEX IF NOT EXISTS by_entry ON latest (id);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


@dataclass(frozen=True)
class Retention:
    """An entry is removed when it is past either limit."""

    days: int = 400
    entries: int = 2_000_000


class History:
    """The history in the file `path`, or in memory if that is None. Any thread may use it.

    An entry is a JSON object with "event" (audit, change, gap or stop) and "time". Times in
    arguments are seconds since 1970. Every method raises EnvironmentFailure if the file fails.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._until_pruning = 0

    @staticmethod
    def in_storage(folder: Path | None) -> "History | None":
        """The history of the folder behind --storage, if there is one."""
        return History(folder / FILE_NAME) if folder else None

    def __enter__(self) -> "History":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Closes the file. The next use opens it again."""
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def record(self, *entries: Json) -> None:
        """Commits all the entries or none, without secrets. One with no time gets the present."""
        with self._database() as database:
            for entry in entries:
                _insert(database, scrub({"time": now(), **entry}))
            self._until_pruning -= len(entries)
            if self._until_pruning < 0:
                self._until_pruning = _PRUNE_INTERVAL
                _prune(database, _read_retention(database))

    def query(
        self,
        since: float | None = None,
        until: float | None = None,
        room: str | None = None,
        device: str | None = None,
        limit: int = 100,
        *,
        origin: str | None = None,
        changes_only: bool = False,
    ) -> list[Json]:
        """The newest `limit` entries from `since` and before `until`, the oldest first.

        The origin of a change that no call made is "outside".
        """
        found = self.entries(
            since, until, room, device, limit, origin=origin, changes_only=changes_only
        )
        return list(found)

    def entries(
        self,
        since: float | None,
        until: float | None,
        room: str | None,
        device: str | None,
        limit: int | None,
        *,
        origin: str | None,
        changes_only: bool,
    ) -> Iterator[Json]:
        """As query(), one at a time and perhaps with no limit. Other threads wait meanwhile."""
        filters = {
            "at >= ?": since,
            "at < ?": until,
            "room = ?": room,
            "device = ?": device,
            "origin = ?": origin,
            "changed = ?": changes_only or None,
        }
        given = {test: value for test, value in filters.items() if value is not None}
        where = " AND ".join(given) or "TRUE"
        matching = f"SELECT * FROM entries WHERE {where}"
        if limit is not None:
            matching += f" ORDER BY at DESC, id DESC LIMIT {limit:.0f}"
        select = f"SELECT entry FROM ({matching}) ORDER BY at, id"
        with self._database() as database:
            for (text,) in database.execute(select, [*given.values()]):
                yield json.loads(text)

    def readings(
        self, room: str, device: str, field: str, since: float, until: float, points: int = 200
    ) -> list[tuple[float, float]]:
        """A numeric field as (time, value): the means over at most `points` equal periods.

        Periods with no entry are left out.
        """
        select = """
            SELECT avg(at), avg(json_extract(entry, :path)) FROM entries
            WHERE room = :room AND device = :device AND at >= :since AND at < :until
                AND json_type(entry, :path) IN ('integer', 'real')
            GROUP BY CAST((at - :since) / :period AS INTEGER) ORDER BY 1
        """
        place = {"room": room, "device": device, "path": f"$.after.{json.dumps(field)}"}
        span = {"since": since, "until": until, "period": (until - since) / points}
        with self._database() as database:
            return database.execute(select, place | span).fetchall()

    def latest_changes(self) -> list[Json]:
        """Each device's newest change of each sort, such as "turned on". The newest come first."""
        select = "SELECT entry FROM entries WHERE id IN (SELECT id FROM latest) ORDER BY id DESC"
        with self._database() as database:
            return [json.loads(text) for (text,) in database.execute(select)]

    def last_recorded(self) -> Json | None:
        """The entry that was recorded last, whatever its time."""
        with self._database() as database:
            row = database.execute("SELECT entry FROM entries ORDER BY id DESC LIMIT 1").fetchone()
            return json.loads(row[0]) if row else None

    def retention(self) -> Retention:
        with self._database() as database:
            return _read_retention(database)

    def set_retention(self, retention: Retention) -> None:
        """Keeps the limits in the file, and removes what is past them."""
        with self._database() as database:
            database.executemany("REPLACE INTO settings VALUES (?, ?)", asdict(retention).items())
        removed = True
        while removed:
            with self._database() as database:
                removed = _prune(database, retention)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        """One transaction. After a failure the file is opened afresh, since it may be mended."""
        with self._lock:
            try:
                if self._connection is None:
                    self._connection = sqlite3.connect(
                        self.path or ":memory:", timeout=_BUSY_TIMEOUT, check_same_thread=False
                    )
                    self._prepare(self._connection)
                with self._connection:
                    yield self._connection
            except sqlite3.OperationalError as error:
                self.close()
                raise EnvironmentFailure(
                    f"the history in {self.path} cannot be used: {error}",
                    "Check that its disk has free space, and that you may write to its folder.",
                ) from None
            except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
                self.close()
                raise EnvironmentFailure(
                    f"the history in {self.path} is damaged: {error}",
                    f"Move the files {FILE_NAME}* out of that folder, and a new history begins.",
                ) from None

    def _prepare(self, database: sqlite3.Connection) -> None:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            self.close()
            raise EnvironmentFailure(
                f"the history in {self.path} has format {version}, and this program knows {FORMAT}",
                "Use the newer velahome that wrote it.",
            )
        if version == 0:
            database.execute("PRAGMA journal_mode = WAL")
            database.executescript(_SCHEMA)
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("PRAGMA foreign_keys = ON")


def _insert(database: sqlite3.Connection, entry: Json) -> None:
    changed = changed_fields(entry)
    place = entry.get("room"), entry.get("device")
    text = json.dumps(entry, separators=(",", ":"))
    row = (seconds_of(entry), *place, entry.get("origin"), bool(changed), text)
    added = database.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
    if changed:
        choices = [f"{field}={new}" for field, (_, new) in changed.items() if isinstance(new, str)]
        sort = " ".join(choices or changed)
        database.execute("REPLACE INTO latest VALUES (?, ?, ?, ?)", (*place, sort, added.lastrowid))


def _read_retention(database: sqlite3.Connection) -> Retention:
    return Retention(**dict(database.execute("SELECT name, value FROM settings")))


def _prune(database: sqlite3.Connection, retention: Retention) -> bool:
    """Removes a batch of entries that are past a limit. Returns whether there were any."""
    last = database.execute("SELECT id, at FROM entries ORDER BY id DESC LIMIT 1").fetchone()
    if last is None:
        return False
    last_id, last_time = last
    # Age goes by the earlier of two clocks, so that one wrong clock cannot empty the history.
    oldest_time = min(last_time, time.time()) - retention.days * DAY
    limits = {"at < ?": oldest_time, "id <= ?": last_id - retention.entries}
    removed = 0
    for test, limit in limits.items():
        batch = f"SELECT id FROM entries WHERE {test} LIMIT {_PRUNE_BATCH}"
        removed += database.execute(f"DELETE FROM entries WHERE id IN ({batch})", (limit,)).rowcount
    return removed > 0
