"""The data classes that the bridge takes and returns."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from velahome.values import Json, one_line


@dataclass(frozen=True)
class ModelOptions:
    """Where a model's answers come from. Each attribute matches an option of `velahome run`."""

    provider: str | None = None
    upstream: str | None = None
    model: str | None = None
    record: Path | None = None
    replay: Path | None = None
    max_requests: int | None = None  # the most requests in a day, instead of the default limit

    @property
    def given(self) -> bool:
        """Whether any option other than `max_requests` is set."""
        return ModelOptions(max_requests=self.max_requests) != self


@dataclass(frozen=True)
class Limits:
    """What one run of the bridge may cost."""

    requests: int = 1000  # completions asked of a live upstream in a day
    body_bytes: int = 1 << 20  # of one request
    upstream_bytes: int = 16 << 20  # of one reply, decompressed
    seconds: float = 55  # for one answer; openvela throws away what comes after 60
    stream_seconds: float = 600  # for a stream, once it flows
    recorded_bytes: int | None = None  # of one reply, where it has to fit into evidence


@dataclass(frozen=True)
class Source:
    """Who answered. `upstream` is a URL without credentials, or empty."""

    kind: Literal["live", "replayed", "scripted"]
    provider: str = ""
    model: str = ""
    upstream: str = ""

    def __str__(self) -> str:
        if self.kind == "scripted":
            return "scripted, not a real model"
        how = "live from" if self.kind == "live" else "replayed from a recording of"
        return f"{self.model or 'an unnamed model'}, {how} {self.origin}"

    @property
    def origin(self) -> str:
        """A provider's name stands alone only for that provider's own address."""
        from velahome.bridge.providers import CUSTOM, profiles

        profile = profiles().get(self.provider)
        if not self.upstream or (profile and profile.url == self.upstream):
            return self.provider or "an unnamed server"
        plain = self.provider in ("", CUSTOM)
        return self.upstream if plain else f"{self.upstream} ({self.provider} profile)"


@dataclass(frozen=True)
class Exchange:
    """A request as the client sent it and the response as it got it, both redacted.

    A streamed response is assembled. `changes` says what the provider's profile altered.
    """

    request: Json
    status: int
    response: Json
    changes: list[str]
    seconds: float

    @property
    def error(self) -> str:
        """The message of a failed exchange, as one printable line."""
        message = str(self.response["error"]["message"])
        return one_line(message)
