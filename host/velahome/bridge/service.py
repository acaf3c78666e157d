"""`Bridge`, the class through which the rest of the package runs a bridge."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from velahome import serving
from velahome.bridge import cassette
from velahome.bridge.messages import tool_calls
from velahome.bridge.recorder import CassetteRecorder
from velahome.bridge.replay import Replay
from velahome.bridge.types import Exchange, Limits, ModelOptions
from velahome.bridge.wire import CompletionSource
from velahome.errors import InputError
from velahome.redaction import redact, scrub
from velahome.values import one_line


class Bridge:
    """Serves in a background thread for the length of a `with` block.

    The constructor raises InputError for options, a key or a cassette that cannot work.
    `port` is the real one once the block is entered. `observer` is called in the bridge's thread,
    before each answer (or the end of each stream) goes to the client; `log` gets one line.
    """

    def __init__(
        self,
        options: ModelOptions,
        *,
        host: str = "127.0.0.1",
        port: int = 0,
        token: str | None = None,
        reply_limit: int | None = None,
        observer: Callable[[Exchange], object] | None = None,
        limits: Limits | None = None,
        log: Callable[[str], object] | None = None,
    ) -> None:
        self.host = host
        self.port = port
        self.token = serving.token(token or "", "the bridge's token")
        self._limits = limits or Limits()
        self._backend = _backend(options, self._limits)
        self.source = self._backend.source
        self._recorder = (
            CassetteRecorder(self.source, Path(options.record)) if options.record else None
        )
        self._reply_limit = reply_limit
        self._observer = observer
        self._log = log
        self._running = ExitStack()

    def __enter__(self) -> "Bridge":
        from velahome.bridge.app import App, Completions
        from velahome.bridge.server import ServerThread

        completions = Completions(self._backend, self._limits, self._reply_limit, self._observe)
        listener = serving.listen(self.host, self.port, "Give the bridge another port or host.")
        self.port = listener.getsockname()[1]
        self._running.callback(ServerThread(App(completions, self.token), listener).stop)
        return self

    def __exit__(self, *error: object) -> None:
        self._running.close()

    def rewind(self, part: slice) -> None:
        """Makes a replay start again, with only that part of its cassette's exchanges."""
        if isinstance(self._backend, Replay):
            self._backend.rewind(part)

    @contextmanager
    def time_limit(self, seconds: float) -> Iterator[None]:
        """In this block, a live model has this much time in all. After it, requests get 504."""
        from velahome.bridge.live import Live

        if not isinstance(self._backend, Live):
            yield
            return
        self._backend.deadline = time.monotonic() + seconds
        try:
            yield
        finally:
            self._backend.deadline = math.inf

    def _observe(self, exchange: Exchange) -> None:
        if self._recorder:
            self._recorder.add(exchange)
        if self._observer:
            request, changes = scrub(exchange.request), scrub(exchange.changes)
            self._observer(replace(exchange, request=request, changes=changes))
        if self._log:
            self._log(_summary(exchange))


def _summary(exchange: Exchange) -> str:
    calls = ", ".join(call.name for call in tool_calls(exchange.response))
    outcome = f"calls {calls}" if calls else "answer"
    if exchange.status != 200:
        outcome = exchange.response["error"]["message"]
    changes = f" ({redact('; '.join(exchange.changes))})" if exchange.changes else ""
    line = f"{exchange.status} {exchange.seconds:.2f} s {outcome}{changes}"
    return one_line(line)


def _backend(options: ModelOptions, limits: Limits) -> CompletionSource:
    if options.replay is None:
        from velahome.bridge.live import Live

        return Live(options, limits)
    if live := [name for name in ("provider", "upstream", "model") if getattr(options, name)]:
        raise InputError(
            f"--replay asks no model, so --{live[0]} would have no effect", "Give one of the two."
        )
    if options.record and Path(options.record).resolve() == Path(options.replay).resolve():
        raise InputError("--record would overwrite the cassette being replayed", "Name a new file.")
    return Replay(cassette.load(Path(options.replay)))
