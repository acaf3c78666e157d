"""Reads folders that a stranger made: regular files only, and none of unbounded size."""

import hashlib
import io
import os
import stat
from collections.abc import Iterator
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path

from velahome.errors import InputError
from velahome.evidence.results import Finding

MAX_FILES = 32
MAX_BYTES = 256 << 20
MAX_LINE = 4 << 20  # bytes

_BUFFER = 1 << 16  # bytes; more than most lines have
# Windows has neither flag, and no FIFO that could take a file's place.
_CAREFULLY = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class BadEvidence(InputError):
    """Evidence that is malformed or altered, and so cannot be checked any further."""

    def __init__(self, file: Path, line: int, message: str) -> None:
        super().__init__(f"{file}:{line}: {message}")
        self.finding = Finding(file, line, message)


def entries(folder: Path) -> list[Path]:
    """The files in a folder, by name. Raises BadEvidence if it holds anything else, or too much."""
    try:
        with os.scandir(folder) as listing:
            paths = sorted(Path(entry) for entry in islice(listing, MAX_FILES + 1))
    except OSError as error:
        raise BadEvidence(folder, 1, f"cannot be read: {error.strerror}") from error
    if len(paths) > MAX_FILES:
        raise BadEvidence(folder, 1, f"holds more than {MAX_FILES} files")
    for path in paths:
        _open(path).close()
    return paths


def lines(path: Path) -> Iterator[str]:
    """Each line with its LF, also where it has CRLF. A byte that is not UTF-8 is a surrogate."""
    return (line.decode("utf-8", "surrogateescape") for line in _lines(path))


def text(path: Path, limit: int) -> str:
    """The whole of a file of at most `limit` bytes, as lines() gives it."""
    with _open(path, limit) as file:
        return file.read(limit).replace(b"\r\n", b"\n").decode("utf-8", "surrogateescape")


def digest(path: Path) -> str:
    """SHA-256 of the file with LF for CRLF, so that a checkout on Windows has the same."""
    state = hashlib.sha256()
    with _open(path) as file:
        while block := file.read(_BUFFER):
            if block.endswith(b"\r") and file.peek(1).startswith(b"\n"):
                block += file.read(1)
            state.update(block.replace(b"\r\n", b"\n") if b"\r" in block else block)
    return state.hexdigest()


def binary_digest(binary: Path) -> str:
    """SHA-256 of a file of the user's own, byte for byte."""
    state = hashlib.sha256()
    with binary.open("rb") as file:
        while block := file.read(1 << 20):
            state.update(block)
    return state.hexdigest()


def first_difference(one: Path, other: Path) -> int:
    """The number of the first line in which two files differ; 0 if none does."""
    pairs = enumerate(zip_longest(_lines(one), _lines(other)), 1)
    return next((number for number, (a, b) in pairs if a != b), 0)


def blocks(path: Path, size: int) -> Iterator[str]:
    """Any file as text, that many characters at a time."""
    with io.TextIOWrapper(_open(path), "utf-8", "replace") as file:
        yield from iter(lambda: file.read(size), "")


def _lines(path: Path) -> Iterator[bytes]:
    with _open(path) as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_LINE + 1), b""), 1):
            if len(line) > MAX_LINE:
                raise BadEvidence(path, number, f"this line is longer than {MAX_LINE >> 20} MiB")
            yield line[:-2] + b"\n" if line.endswith(b"\r\n") else line


def _open(path: Path, limit: int = MAX_BYTES) -> io.BufferedReader:
    try:
        status = path.lstat()
        if stat.S_ISLNK(status.st_mode):
            raise BadEvidence(path, 1, "is a link, and evidence holds only files")
        if not stat.S_ISREG(status.st_mode):
            raise BadEvidence(path, 1, "is not a regular file")
        if status.st_size > limit:
            raise BadEvidence(path, 1, f"is larger than {limit >> 10:,} KiB")
        file = io.FileIO(path, opener=lambda name, flags: os.open(name, flags | _CAREFULLY))
        return io.BufferedReader(file, _BUFFER)
    except FileNotFoundError:
        raise BadEvidence(path, 1, "is missing") from None
    except OSError as error:
        raise BadEvidence(path, 1, f"cannot be read: {error.strerror}") from error
