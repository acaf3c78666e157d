"""Unpacks a zip that a stranger made, within fixed limits and only into its own folder."""

import io
import re
import shutil
import stat
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath

from velahome.errors import InputError

MAX_BYTES = 256 << 20  # of the zip
MAX_UNPACKED = 1 << 30
MAX_MEMBERS = 20_000  # files and folders
MAX_DEPTH = 32

_MAX_DIRECTORY = 4 << 20  # bytes of the list of members
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # a member's flags
_ZIP_START = b"PK"
_REMEDY = "Ask for a zip of the evidence folder alone."


class _Unacceptable(Exception):
    """Why a zip is refused, as words that follow its name."""


class _BoundedFile(io.FileIO):
    """zipfile reads the list of members in one piece, before anyone can count them."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _MAX_DIRECTORY:
            raise _Unacceptable(f"has a list of files larger than {_MAX_DIRECTORY >> 20} MiB")
        return super().read(size)


def unpack(path: Path, into: Path) -> None:
    """`into` is an empty folder. Every member is judged before the first is written."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise _Unacceptable(f"is larger than {MAX_BYTES >> 20} MiB")
        if not zipfile.is_zipfile(path):
            raise zipfile.BadZipFile(_why_no_zip(path))
        with _BoundedFile(path) as file, zipfile.ZipFile(file) as archive:
            for name, member in _files(archive.infolist()).items():
                (into / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, (into / name).open("xb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    except _Unacceptable as reason:
        raise InputError(f"{path} {reason}", _REMEDY) from None
    except OSError as error:
        raise InputError(f"{path} cannot be unpacked: {error.strerror}", _REMEDY) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        cause = f"{path} is neither a folder nor an undamaged zip: {str(error)[:200]}"
        raise InputError(cause, _REMEDY) from None


def _why_no_zip(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(len(_ZIP_START))
    if not start:
        return "the file is empty"
    if start == _ZIP_START:
        return "its end is missing, so the upload or download may have been interrupted"
    return "it has another format (RAR, 7z and tar files must be unpacked first)"


def _files(members: list[zipfile.ZipInfo]) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """The sizes bound what is written: zipfile stops there, and fails a member that goes on."""
    if sum(member.file_size for member in members) > MAX_UNPACKED:
        raise _Unacceptable(f"unpacks to more than {MAX_UNPACKED >> 20:,} MiB")
    files: dict[PurePosixPath, zipfile.ZipInfo] = {}
    taken: set[str] = set()  # in one letter case, since macOS and Windows tell none apart
    folders: set[PurePosixPath] = set()
    for count, member in enumerate(members, 1):
        name = _name(member)
        path = _checked_path(name, member)
        folders.update(path.parents[:-1])
        if max(count, len(files) + len(folders)) > MAX_MEMBERS:
            raise _Unacceptable(f"holds more than {MAX_MEMBERS:,} files and folders")
        if name.endswith("/") or "__MACOSX" in path.parts:
            continue
        if str(path).casefold() in taken:
            raise _Unacceptable(f"holds {name[:200]!r} twice")
        taken.add(str(path).casefold())
        files[path] = member
    return files


def _name(member: zipfile.ZipInfo) -> str:
    """Finder writes UTF-8 without saying so, and Explorer on Chinese Windows writes GBK."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        for encoding in ("utf-8", "gb18030"):
            with suppress(UnicodeError):
                name = member.orig_filename.encode("cp437").decode(encoding)
                break
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _checked_path(name: str, member: zipfile.ZipInfo) -> PurePosixPath:
    path, shown = PurePosixPath(name), repr(name[:200])
    if path.is_absolute() or any(re.match(r"[A-Za-z]:|[. ]+$", part) for part in path.parts):
        raise _Unacceptable(f"holds {shown}, which leads outside the zip")
    if len(path.parts) > MAX_DEPTH:
        raise _Unacceptable(f"holds {shown}, which is more than {MAX_DEPTH} folders deep")
    if stat.S_ISLNK(member.external_attr >> 16):
        raise _Unacceptable(f"holds {shown}, which is a link")
    if member.flag_bits & _ENCRYPTED:
        raise _Unacceptable(f"holds {shown}, which is encrypted")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile expands the other methods in memory, with no bound.
        raise _Unacceptable(f"holds {shown}, which is not compressed with Deflate")
    return path
