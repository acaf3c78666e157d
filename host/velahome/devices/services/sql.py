"""A device behind a read-only query on an SQLite database."""

import json
import sys
from pathlib import Path
from typing import Any, ClassVar

from velahome.devices.backend import Value
from velahome.devices.services import program, sql_query
from velahome.devices.services.fields import parse, read_writes
from velahome.devices.services.polling import Polling, Service, ServiceLimits, binding_schema
from velahome.values import Json

_KEYS: Json = {
    "file": {"type": "string", "description": "Give the database's path from the home file."},
    "query": {"type": "string", "description": "Give one SELECT statement."},
    "parameters": {
        "type": "object",
        "description": "Give the first value of each `:name` in the query, as in `{days: 7}`.",
        "additionalProperties": {"type": ["string", "number"]},
    },
}


class _Query(Service):
    """Setting a field changes only a parameter of the query, never the database."""

    def __init__(self, options: Json, folder: Path, limits: ServiceLimits) -> None:
        super().__init__(options, folder, limits)
        self.writes = read_writes(options, "parameters")
        self._file = folder / options["file"]
        self._query = options["query"]

    def read(self) -> Any:
        python = [sys.executable, "-I", "-S", sql_query.__file__]
        arguments = [str(self._file.absolute()), self._query, json.dumps(self.writes)]
        return parse(program.run([*python, *arguments], self))

    def write(self, name: str, value: Value) -> None:
        self.writes[name] = value


class Sql(Polling):
    service = _Query
    binding_schema: ClassVar[Json] = binding_schema(["file", "query"], _KEYS)
