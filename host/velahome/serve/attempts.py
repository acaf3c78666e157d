"""Protects signing in against guessing: one-time codes, and a limit on failed attempts."""

import secrets
import time
from collections.abc import Callable

from velahome.serve.logins import Login, digest

CODE_MINUTES = 5
FAILURE_WINDOW = 60  # seconds
MOST_FAILURES = 10  # of one client, within the window

_MOST_FAILURES_IN_ALL = 200  # so that a client gains little by changing its address
_MOST_CODES = 16


class Codes:
    """Each code signs one browser in. They are in memory, so a restart ends them."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        # By the code's hash, oldest first: when it expires, and the login that asked for it.
        self._codes: dict[str, tuple[float, Login | None]] = {}

    def issue(self, issuer: Login | None = None) -> str:
        code = secrets.token_hex(12)
        self._codes[digest(code)] = (self._clock() + CODE_MINUTES * 60, issuer)
        self._codes = dict(list(self._codes.items())[-_MOST_CODES:])
        return code

    def redeem(self, code: str, logins: list[Login]) -> bool:
        """A code is void once the login that asked for it is not among `logins`."""
        if digest(code) not in self._codes:
            return False
        expiry, issuer = self._codes.pop(digest(code))
        return self._clock() < expiry and (issuer is None or issuer in logins)


class FailedAttempts:
    """A client that is blocked must not be told whether its guess was right."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._failures: list[tuple[float, str]] = []  # when, and whose

    def add(self, client: str) -> None:
        self._failures = [*self._recent(), (self._clock(), client)]

    def blocks(self, client: str) -> bool:
        clients = [each for _, each in self._recent()]
        return clients.count(client) >= MOST_FAILURES or len(clients) >= _MOST_FAILURES_IN_ALL

    def _recent(self) -> list[tuple[float, str]]:
        oldest = self._clock() - FAILURE_WINDOW
        return [failure for failure in self._failures if failure[0] > oldest]
