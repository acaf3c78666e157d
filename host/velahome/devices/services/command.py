"""A device behind a program with a fixed list of arguments."""

from pathlib import Path
from typing import Any, ClassVar

from velahome.devices.backend import Value
from velahome.devices.services import program
from velahome.devices.services.fields import PLACE, as_text, parse, read_writes
from velahome.devices.services.polling import Polling, Service, ServiceLimits, binding_schema
from velahome.errors import InputError
from velahome.values import Json

_ARGUMENTS: Json = {
    "type": "array",
    "description": "Give the program and its arguments as a list, as in `[./tank.sh, read]`.",
    "minItems": 1,
    "items": {"type": "string", "description": f"Put a number, and {PLACE}, in quotes."},
}
_KEYS: Json = {
    "read": _ARGUMENTS,
    "write": {
        "type": "object",
        "description": "Give each field that can be set a program and its arguments.",
        "additionalProperties": _ARGUMENTS,
    },
}


class _Program(Service):
    def __init__(self, options: Json, folder: Path, limits: ServiceLimits) -> None:
        super().__init__(options, folder, limits)
        self.writes = read_writes(options, "write")
        self._arguments = options["read"]
        if any(PLACE in argument for argument in self._arguments):
            raise InputError(f"a reading has no value for {PLACE}", "Use it only under `write`.")
        if any(PLACE in arguments[0] for arguments in self.writes.values()):
            raise InputError("a value cannot choose the program", f"Put {PLACE} in an argument.")

    def read(self) -> Any:
        return parse(program.run(self._arguments, self))

    def write(self, name: str, value: Value) -> None:
        program.run([each.replace(PLACE, as_text(value)) for each in self.writes[name]], self)


class Command(Polling):
    service = _Program
    binding_schema: ClassVar[Json] = binding_schema(["read"], _KEYS)
