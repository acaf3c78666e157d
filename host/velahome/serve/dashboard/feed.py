"""Tells each open tab when the view has changed, and that the server is still there."""

import json
import time
from collections.abc import AsyncIterator, Callable

import anyio
from starlette.concurrency import run_in_threadpool

_CHECK_EVERY = 0.25  # seconds
_HEARTBEAT = 2  # seconds; the page takes three missed ones for the loss of the server
_LONGEST_DELAY = 6  # seconds between the last event that a tab had, and its action's arrival


async def events(contents: Callable[[], object]) -> AsyncIterator[str]:
    """Each event has the server's time, and says whether `contents` gives something new."""
    shown: object = None
    sent_at = 0.0
    while True:
        latest = await run_in_threadpool(contents)
        if latest != shown or time.monotonic() - sent_at >= _HEARTBEAT:
            yield json.dumps({"time": time.time(), "changed": latest != shown})
            shown, sent_at = latest, time.monotonic()
        await anyio.sleep(_CHECK_EVERY)


def is_late(seen: str | None) -> bool:
    """Whether an action was held up, as by a suspended server. A script need not send `seen`.

    `seen` is the time of the last event before the click, so the browser's clock plays no part.
    """
    try:
        return seen is not None and not abs(time.time() - float(seen)) <= _LONGEST_DELAY
    except ValueError:
        return True
