"""Writes a run's exchanges to a cassette."""

import errno
from pathlib import Path

from velahome.bridge import cassette
from velahome.bridge.types import Exchange, Source
from velahome.errors import InputError


class CassetteRecorder:
    """Redacts what it writes. The file is unchanged until the first exchange, then always whole."""

    def __init__(self, source: Source, path: Path) -> None:
        _check_replaceable(path)
        self._path = path
        self._model = source.model
        self._header = cassette.dump_header(source).encode()
        self._size = 0
        try:
            self._draft().unlink()
        except OSError as error:
            raise InputError(
                f"cannot record to {path}: {error.strerror}", "Choose a folder you can write to."
            ) from error

    def add(self, exchange: Exchange) -> None:
        entry = cassette.dump_entry(cassette.RecordedExchange.of(exchange, self._model)).encode()
        if not self._size:
            self._draft().replace(self._path)
            self._size = len(self._header)
        if self._size + len(entry) > cassette.MAX_BYTES:
            raise OSError(errno.EFBIG, f"a cassette holds {cassette.MAX_BYTES >> 20} MiB at most")
        with self._path.open("r+b") as file:
            file.seek(self._size)  # over whatever a failed write has left
            file.write(entry)
            file.truncate()
        self._size += len(entry)

    def _draft(self) -> Path:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        draft = self._path.with_name(f".{self._path.name}.part")
        draft.write_bytes(self._header)
        return draft


def _check_replaceable(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise InputError(f"cannot record to {path}: not a file", "Give --record a file name.")
    if path.exists() and path.stat().st_size:
        try:
            cassette.load(path)
        except InputError:
            raise InputError(
                f"{path} is not a cassette, so it will not be replaced",
                "Give --record the name of a new file.",
            ) from None
