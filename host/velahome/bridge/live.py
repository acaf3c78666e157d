"""Forwards requests to a real provider, and tries again after a temporary failure."""

import asyncio
import copy
import math
import os
import time
from collections.abc import AsyncIterator, Awaitable
from datetime import date
from typing import TypeVar

import httpx

from velahome import __version__
from velahome.bridge import failures, messages, reasoning, streams, wire
from velahome.bridge.endpoint import resolve
from velahome.bridge.quota import DailyQuota
from velahome.bridge.types import Limits, ModelOptions
from velahome.bridge.wire import ApiError, Events
from velahome.values import Json

T = TypeVar("T")

_CONNECT_SECONDS = 10
_PASSING = (429, 503)  # statuses with which a server asks to be tried again
_PAUSES = (0.25, 0.75)  # seconds before each further attempt, unless the server names a time
_LONGEST_PAUSE = 5


class Live:
    def __init__(self, options: ModelOptions, limits: Limits) -> None:
        self._endpoint = endpoint = resolve(options)
        self.source = endpoint.source
        self._limits = limits
        self.deadline = math.inf  # on the monotonic clock; no answer is awaited beyond it
        self._forced_model = self.source.model if options.model else ""
        self._quota = DailyQuota(options.max_requests or limits.requests)
        self._reasoning = reasoning.ReasoningCache()
        self._completions = httpx.URL(endpoint.url("chat/completions"))
        self._headers = {
            "Content-Type": "application/json",
            "Accept-Encoding": "gzip",
            "User-Agent": f"velahome/{__version__}",
            **({"Authorization": endpoint.authorization} if endpoint.authorization else {}),
        }
        # The bare transport: no cookies, no redirects, and less latency than a client.
        self._transport = httpx.AsyncHTTPTransport(
            proxy=endpoint.proxy,
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=8),
        )

    async def complete(
        self, request: Json, changes: list[str], retries_itself: bool
    ) -> Json | Events:
        profile = self._endpoint.profile
        model = self._forced_model or str(request.get("model") or self.source.model)
        if model == self.source.model.rpartition("/")[2]:  # a guest knows only the last part
            model = self.source.model
        if notice := profile.retirement(model):
            raise ApiError(400, "model_retired", notice)
        self._quota.spend(date.today())
        adapted, made = profile.adapt(self._reasoning.restore(request, changes), model)
        changes += made
        passing = set(_PASSING) - {429} if retries_itself else set(_PASSING)
        return await self._in_time(self._with_retries(adapted, passing, changes))

    async def _with_retries(
        self, request: Json, passing: set[int], changes: list[str]
    ) -> Json | Events:
        for usual in _PAUSES:
            try:
                return await self._complete(request, changes)
            except ApiError as refusal:
                pause = refusal.retry_after or usual
                if refusal.status not in passing or pause > _LONGEST_PAUSE:
                    raise
                changes.append(f"tried again {pause:g} s after status {refusal.status}")
                await asyncio.sleep(pause)
        return await self._complete(request, changes)

    async def models(self) -> Json:
        return await self._in_time(self._models())

    async def aclose(self) -> None:
        await self._transport.aclose()

    async def _complete(self, request: Json, changes: list[str]) -> Json | Events:
        response = await self._post(wire.encode(request), changes)
        kind = response.headers.get("content-type", "").lower()
        if response.status_code != 200 or not kind.startswith("text/event-stream"):
            body = await self._body(response)
            completion = messages.mapping(messages.parsed(body))
            if not messages.answer(completion) or completion.get("error"):
                raise failures.explain(self._endpoint, 200, body)
            self._reasoning.keep(completion)
            return completion
        events = self._events(response)
        if request.get("stream"):
            return self._paced(await anext(events), events)
        return streams.assemble([event async for event in events])

    async def _models(self) -> Json:
        body = await self._body(await self._send("GET", httpx.URL(self._endpoint.url("models"))))
        if "data" not in (listing := messages.mapping(messages.parsed(body))):
            raise failures.explain(self._endpoint, 200, body)
        return listing

    async def _post(self, body: bytes, changes: list[str]) -> httpx.Response:
        """A server may close an idle connection at the moment when it is used again."""
        is_new_connection = False

        async def trace(event: str, _: object) -> None:
            nonlocal is_new_connection
            is_new_connection |= event == "connection.connect_tcp.started"

        try:
            return await self._send("POST", self._completions, body, trace=trace)
        except (httpx.RemoteProtocolError, httpx.ReadError, httpx.WriteError):
            if is_new_connection:
                raise
        changes.append("tried again after the server closed an idle connection")
        return await self._send("POST", self._completions, body)

    async def _send(
        self, method: str, url: httpx.URL, body: bytes = b"", **extensions: object
    ) -> httpx.Response:
        extensions["timeout"] = {"connect": _CONNECT_SECONDS}
        return await self._transport.handle_async_request(
            httpx.Request(method, url, headers=self._headers, content=body, extensions=extensions)
        )

    async def _in_time(self, work: Awaitable[T]) -> T:
        """One deadline for all of `work`, since keep-alive lines defeat a read time-out."""
        origin = self.source.origin
        seconds = max(0, min(self._limits.seconds, round(self.deadline - time.monotonic(), 1)))
        try:
            return await asyncio.wait_for(work, seconds)
        except asyncio.TimeoutError:
            raise ApiError(504, "timeout", f"{origin} gave no answer in {seconds:g} s") from None
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            way = " through the proxy" if self._endpoint.proxy else ""
            cause = f"cannot reach {origin}{way}: {_reason(error)}"
            raise ApiError(502, "unreachable", cause) from None
        except (httpx.HTTPError, OSError) as error:
            cause = f"the answer from {origin} broke off: {_reason(error)}"
            raise ApiError(502, "upstream_error", cause) from None

    async def _pieces(self, response: httpx.Response) -> AsyncIterator[bytes]:
        size, limit = 0, self._limits.upstream_bytes
        async for piece in response.aiter_bytes():
            if (size := size + len(piece)) > limit:
                raise ApiError(502, "reply_too_large", f"the reply is larger than {limit} bytes")
            yield piece

    async def _body(self, response: httpx.Response) -> str:
        """The text of a 200. Any other status is raised."""
        try:
            data = b"".join([piece async for piece in self._pieces(response)])
        finally:
            await response.aclose()
        body = data.decode("utf-8-sig", "replace")
        if response.status_code != 200:
            retry_after = response.headers.get("retry-after", "")
            raise failures.explain(self._endpoint, response.status_code, body, retry_after)
        return body

    async def _events(self, response: httpx.Response) -> Events:
        """At least one chunk. A stream that stops short of its end is an error."""
        seen: list[Json] = []
        finished = False
        try:
            async for data in streams.event_data(self._pieces(response)):
                if data == "[DONE]":
                    finished = True
                    break
                event = messages.parsed(data)
                if not isinstance(event, dict) or event.get("error"):
                    raise failures.explain(self._endpoint, 200, data)
                finished |= bool(messages.first_choice(event).get("finish_reason"))
                seen.append(copy.deepcopy(event))  # the redactor alters it
                yield event
        finally:
            await response.aclose()
        if not seen:
            raise failures.explain(self._endpoint, 200, "")
        if not finished:
            raise ApiError(502, "upstream_error", f"the stream from {self.source.origin} broke off")
        self._reasoning.keep(streams.assemble(seen))

    async def _paced(self, first: Json, rest: Events) -> Events:
        """Each further chunk has the deadline anew."""
        event: Json | None = first
        try:
            while event is not None:
                yield event
                event = await self._in_time(anext(rest, None))
        finally:
            await rest.aclose()


def _reason(error: BaseException) -> str:
    """The system's own words, which the layers of the HTTP library wrap in vaguer ones."""
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ConnectionError) and cause.errno:
            return os.strerror(cause.errno).lower()
        cause = cause.__cause__ or cause.__context__
    return "timed out" if isinstance(error, httpx.TimeoutException) else str(error) or "no cause"
