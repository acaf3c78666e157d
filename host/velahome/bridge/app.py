"""The ASGI application: who may ask, what may be asked, and what is told of each exchange."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

from velahome.bridge import reasoning, streams, wire
from velahome.bridge.client import Client, Receive, Send
from velahome.bridge.model import Exchange, Limits
from velahome.bridge.wire import Backend, Events, Refusal
from velahome.console import upstream
from velahome.redaction import scrub
from velahome.values import Json

_METHODS = {"/chat/completions": "POST", "/models": "GET", "/health": "GET"}


@dataclass(frozen=True)
class App:
    backend: Backend
    token: str
    limits: Limits
    reply_limit: int | None
    observer: Callable[[Exchange], None]  # only the response is redacted by then

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        client = Client(scope, receive, send)
        try:
            await self._route(client)
        except Refusal as refusal:
            await _refuse(client, refusal)
        except asyncio.CancelledError:
            pass  # the bridge is stopping, and the connection is closed already

    async def _route(self, client: Client) -> None:
        path = client.path.rstrip("/").removeprefix("/v1")
        if path != "/health" and not client.presents(self.token):
            raise Refusal(401, "invalid_token", "present the bridge's token as the bearer token")
        if path not in _METHODS:
            raise Refusal(404, "not_found", f"the bridge serves /v1{', /v1'.join(_METHODS)}")
        if client.method != _METHODS[path]:
            raise Refusal(405, "wrong_method", f"{path} takes {_METHODS[path]}")
        if path == "/health":
            await client.send_json(200, wire.encode({"ok": True}))
        elif path == "/models":
            await client.send_json(200, wire.encode(scrub(await self.backend.models())))
        else:
            await self._complete(client, await client.read_request(self.limits))

    async def _complete(self, client: Client, request: Json) -> None:
        start = time.monotonic()
        changes: list[str] = []

        def observe(status: int, response: Json) -> None:
            seconds = time.monotonic() - start
            try:
                self.observer(Exchange(request, status, response, changes, seconds))
            except OSError as error:
                cause = f"the bridge cannot keep its record: {error.strerror}"
                raise Refusal(500, "record_failed", cause) from error

        try:
            response = await self._answer(client, request, changes)
            body = b"[DONE]" if client.streaming else self._fitted(client, response)
        except Refusal as refusal:
            observe(refusal.status, scrub(refusal.body))
            raise
        observe(200, response)
        await (client.send_event(body, True) if client.streaming else client.send_json(200, body))

    async def _answer(self, client: Client, request: Json, changes: list[str]) -> Json:
        """The redacted completion. A stream has been passed on by then, all but its end."""
        answer = await self.backend.complete(request, changes, self._limit(client) is not None)
        if isinstance(answer, dict):
            if not request.get("stream"):
                if limit := self._limit(client):
                    fits = len(wire.encode(answer)) <= limit
                    answer = reasoning.for_small_client(answer, changes, fits)
                return dict(scrub(answer))
            answer = streams.chunks(answer)
        return await self._while_wanted(client, _relay(client, answer))

    async def _while_wanted(self, client: Client, relay: Coroutine[Any, Any, Json]) -> Json:
        """A stream that nobody reads is closed, so that the provider stops charging for it."""
        work, left = asyncio.ensure_future(relay), asyncio.ensure_future(client.left())
        seconds = self.limits.stream_seconds
        try:
            await asyncio.wait([work, left], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            if work.done():
                return work.result()
            if left.done():
                raise Refusal(499, "client_left", "the client hung up during the stream")
            raise Refusal(504, "timeout", f"the stream did not end within {seconds:g} s")
        finally:
            work.cancel()
            left.cancel()

    def _limit(self, client: Client) -> int | None:
        """The bytes of a reply that the client reads, if it is openvela's agent."""
        return self.reply_limit or (upstream.REPLY_LIMIT if client.is_openvela else None)

    def _fitted(self, client: Client, response: Json) -> bytes:
        body = wire.encode(response)
        limit = self._limit(client)
        if limit and len(body) > limit:
            cause = f"the model's reply has {len(body)} bytes and this client reads only {limit}"
            raise Refusal(502, "reply_too_large", f"{cause}; ask for a shorter answer")
        return body


async def _relay(client: Client, events: Events) -> Json:
    redactor = streams.Redactor()
    sent: list[Json] = []

    async def send(chunks: list[Json]) -> None:
        for chunk in scrub(chunks):
            sent.append(chunk)
            await client.send_event(wire.encode(chunk))

    async with aclosing(events):
        async for event in events:
            await send(redactor.feed(event))
    await send(redactor.flush(sent[-1]))
    return dict(scrub(streams.assemble(sent)))


async def _refuse(client: Client, refusal: Refusal) -> None:
    body = wire.encode(scrub(refusal.body))
    if client.streaming:
        await client.send_event(body, last=True)
    else:
        await client.send_json(refusal.status, body, refusal.retry_after)
