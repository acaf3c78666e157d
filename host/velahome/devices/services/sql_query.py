"""A program that prints a query's first row as JSON. It takes FILE, QUERY and PARAMETERS.

Inside the host's own process, one slow function of SQLite could not be interrupted, and its
memory could not be limited. It imports only the standard library, so that it starts quickly.
"""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

_MEMORY = 64 << 20  # bytes
_READING = (
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
)


def _authorize(action: int, *_: str | None) -> int:
    return sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY


def main(file: str, query: str, parameters: str) -> None:
    try:
        with closing(sqlite3.connect(f"{Path(file).as_uri()}?mode=ro", uri=True)) as database:
            database.execute(f"PRAGMA hard_heap_limit = {_MEMORY}")
            database.set_authorizer(_authorize)
            database.row_factory = sqlite3.Row
            row = database.execute(query, json.loads(parameters)).fetchone()
    except (sqlite3.Error, sqlite3.Warning) as error:
        sys.exit(f"the read-only query on {Path(file).name} failed: {error}")
    except MemoryError:
        sys.exit(f"the query needs more than {_MEMORY >> 20} MiB of memory")
    if row is None:
        sys.exit("the query found no row")
    print(json.dumps(dict(row), default=lambda blob: None))


if __name__ == "__main__":
    main(*sys.argv[1:])
