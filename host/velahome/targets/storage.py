"""The folder behind --storage. It serves one guest at a time, and is the same for every target."""

import fcntl
import itertools
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from pathlib import Path
from typing import BinaryIO

from velahome.errors import EnvironmentFailure, InputError

SLOTS = ("save0.txt", "save1.txt")
FLASH = "flash.img"  # where version 1 of the bare-metal image saved
FLASH_LABEL = b"velahome flash 1\n"

_MARK = "saved"  # made with the first save, so that deleted saves are missed
_FLASH_SIZE = 64 << 20  # QEMU takes no other size; the file is sparse
_FLASH_BLOCK = 1 << 18  # one for each slot, and then one for the label

_log = logging.getLogger(__name__)


class SlotStatus(IntEnum):
    """As in firmware/base/storage.h."""

    OPEN = 0
    UNUSED = 1
    FAILED = 2


class Slots:
    """The files of firmware/ports/posix/files.c, kept for a guest that has no file system.

    Every method but open() raises OSError if it fails.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file: BinaryIO | None = None

    def open(self, slot: int, writing: bool) -> SlotStatus:
        self.abandon()
        path = self._folder / SLOTS[slot]
        try:
            self._file = path.open("wb") if writing else path.open("rb")
        except FileNotFoundError:
            is_new = not writing and not (self._folder / _MARK).exists()
            return SlotStatus.UNUSED if is_new else SlotStatus.FAILED
        except OSError:
            return SlotStatus.FAILED
        return SlotStatus.OPEN

    def read(self, size: int) -> bytes:
        return self._opened().read(size)

    def write(self, data: bytes) -> None:
        self._opened().write(data)

    def close(self) -> None:
        with self._opened() as file:
            self._file = None
            if file.writable():
                file.flush()
                os.fsync(file)
                (self._folder / _MARK).touch()
                sync_folder(self._folder)

    def abandon(self) -> None:
        """Closes a slot that the guest has left open."""
        if file := self._file:
            self._file = None
            with suppress(OSError):
                file.close()

    def back_up(self) -> int:
        """Copies both slots into a new folder, and returns its number."""
        number, backup = _new_backup(self._folder)
        for name in SLOTS:
            with suppress(FileNotFoundError):
                shutil.copyfile(self._folder / name, backup / name)
        return number

    def _opened(self) -> BinaryIO:
        if self._file is None:
            raise OSError("no slot is open")
        return self._file


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _new_backup(folder: Path) -> tuple[int, Path]:
    number = next(n for n in itertools.count(1) if not (folder / f"backup-{n}").exists())
    (folder / f"backup-{number}").mkdir()
    return number, folder / f"backup-{number}"


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot save in {folder}: {error.strerror}",
            "Give --storage a folder that you may write to.",
        ) from None


@contextmanager
def claimed(folder: Path) -> Iterator[Path]:
    """Makes the folder, and keeps other guests out of it until the block or this process ends."""
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / "lock").open("w")
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise EnvironmentFailure(
                f"the storage folder '{folder}' is in use by another velahome command",
                "Stop that command, or give --storage another folder.",
            ) from None
        yield folder.resolve()


def flash_image(folder: Path) -> Path:
    """The flash of an image that was built from version 1's sources. It is blank at first."""
    image = folder / FLASH
    if not image.exists():
        with _writing(folder):
            blank = image.with_suffix(".new")
            with blank.open("wb") as file:
                file.truncate(_FLASH_SIZE)
                os.pwrite(file.fileno(), FLASH_LABEL, 2 * _FLASH_BLOCK)
                os.fsync(file)
            blank.replace(image)
    _flash_slots(image)
    return image


def _flash_slots(image: Path) -> list[bytes]:
    with _writing(image.parent), image.open("rb") as file:
        *slots, label = (file.read(_FLASH_BLOCK) for _ in range(len(SLOTS) + 1))
    if not label.startswith(FLASH_LABEL) or image.stat().st_size != _FLASH_SIZE:
        raise InputError(
            f"{image} is not a flash image of velahome",
            "Move it away, or give --storage another folder.",
        )
    return [slot.partition(b"\0")[0] for slot in slots]


def migrate_flash(folder: Path) -> None:
    """Turns a flash image into save files, once. Of two homes, the one saved last is used."""
    image = folder / FLASH
    if not image.exists():
        return
    saves = dict(zip(SLOTS, _flash_slots(image), strict=True))
    files = [path for name in SLOTS if (path := folder / name).exists()]
    with _writing(folder):
        is_older = any(path.stat().st_mtime > image.stat().st_mtime for path in files)
        if files and any(saves.values()):
            _, backup = _new_backup(folder)
            if is_older:
                _write_saves(backup, saves)
            else:
                for path in files:
                    path.replace(backup / path.name)
            _log.warning(
                "%s held separate saves of native and qemu; the older one is now in %s",
                folder,
                backup.name,
            )
        if not is_older:
            _write_saves(folder, saves)
        image.replace(folder / f"{FLASH}.old")


def _write_saves(folder: Path, saves: dict[str, bytes]) -> None:
    for name, save in saves.items():
        if save:
            with (folder / name).open("wb") as file:
                file.write(save)
                file.flush()
                os.fsync(file)
