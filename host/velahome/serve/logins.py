"""The browsers that have signed in. Each holds a random token, of which only a hash is kept."""

import fcntl
import hashlib
import json
import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, astuple, dataclass
from datetime import datetime
from pathlib import Path

from velahome.errors import EnvironmentFailure, InputError
from velahome.targets.storage import sync_folder
from velahome.values import one_line

FILE_NAME = "logins.json"
MOST_LOGINS = 64
LONGEST_NAME = 40

_VERSION = 1
_DAMAGE_REMEDY = "Move it away, and sign in again on each device."


@dataclass(frozen=True)
class Login:
    id: str
    name: str
    created: str  # ISO 8601, with an offset
    sha256: str  # of its token, which is too long to be guessed from a fast hash


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Logins:
    """Kept in `folder`, or in memory if that is None.

    The file is read for each question, so that another process can revoke a login at any time.
    A file that cannot be read raises an error, and is never overwritten.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.path = folder / FILE_NAME if folder else None
        self._in_memory: list[Login] = []
        self._lock = threading.Lock()

    def all(self) -> list[Login]:
        return _read(self.path) if self.path else list(self._in_memory)

    def add(self, name: str) -> str:
        """Returns the new login's token, which cannot be had again."""
        token = secrets.token_hex(32)
        created = datetime.now().astimezone().isoformat(timespec="seconds")
        with self._editing() as logins:
            if len(logins) >= MOST_LOGINS:
                raise InputError(f"there are {MOST_LOGINS} logins already", "Revoke one.")
            short_name = one_line(name).strip()[:LONGEST_NAME]
            logins.append(Login(secrets.token_hex(4), short_name, created, digest(token)))
        return token

    def revoke(self, login_id: str) -> None:
        with self._editing() as logins:
            if all(login.id != login_id for login in logins):
                raise InputError(f"no login has the id {login_id!r}", "List the logins again.")
            logins[:] = [login for login in logins if login.id != login_id]

    def revoke_all(self) -> None:
        with self._editing() as logins:
            logins.clear()

    @contextmanager
    def _editing(self) -> Iterator[list[Login]]:
        if self.path is None:
            with self._lock:
                yield self._in_memory
            return
        try:
            with self.path.with_suffix(".lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                logins = _read(self.path)
                yield logins
                _write(self.path, logins)
        except OSError as error:
            raise EnvironmentFailure(
                f"cannot write {self.path}: {error.strerror}",
                "Check the folder's permissions and its free space.",
            ) from None


def _read(path: Path) -> list[Login]:
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] != _VERSION:
            raise InputError(
                f"{path} has format version {stored['version']}, and only {_VERSION} can be read",
                "Use the velahome that wrote it, or move the file away.",
            )
        logins = [Login(**login) for login in stored["logins"]]
    except FileNotFoundError:
        return []
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}", _DAMAGE_REMEDY) from None
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged", _DAMAGE_REMEDY) from None
    if not all(isinstance(value, str) for login in logins for value in astuple(login)):
        raise InputError(f"{path} is damaged", _DAMAGE_REMEDY)
    return logins


def _write(path: Path, logins: list[Login]) -> None:
    """The folder is synced too, so that a power cut cannot bring a revoked login back."""
    draft = path.with_suffix(".new")
    draft.touch(mode=0o600)
    with draft.open("w", encoding="utf-8") as file:
        json.dump({"version": _VERSION, "logins": [*map(asdict, logins)]}, file, indent=2)
        file.flush()
        os.fsync(file)
    draft.replace(path)
    sync_folder(path.parent)
