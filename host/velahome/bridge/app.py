"""The ASGI application. It checks each request's token and limits, and reports each exchange."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import aclosing, suppress
from dataclasses import dataclass
from typing import Any

from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from velahome import serving
from velahome.bridge import reasoning, streams, wire
from velahome.bridge.client import Client, json_response, refusal_response
from velahome.bridge.types import Exchange, Limits
from velahome.bridge.wire import ApiError, CompletionSource, Events
from velahome.console import upstream
from velahome.redaction import scrub
from velahome.values import Json

_NOT_FOUND = ApiError(
    404, "not_found", "the bridge serves /v1/chat/completions, /v1/models, /v1/health"
)


class App:
    """Checks the token before any route sees a request. A path may start with /v1 or not."""

    def __init__(self, completions: "Completions", token: str) -> None:
        self.backend = completions.backend
        self._token = token
        self._routes = Starlette(
            routes=[
                Route("/chat/completions", completions, methods=["POST"]),
                Route("/models", self._models),
                Route("/health", self._health),
            ],
            exception_handlers={ApiError: _refused, 404: _not_found, 405: _wrong_method},
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].rstrip("/").removeprefix("/v1")
        authorization = Headers(scope=scope).get("authorization", "").encode("latin-1")
        with suppress(asyncio.CancelledError):  # the bridge is stopping, and has hung up
            if path == "/health" or serving.has_token(authorization, self._token):
                await self._routes({**scope, "path": path or "/"}, receive, send)
            else:
                cause = "present the bridge's token as the bearer token"
                await refusal_response(ApiError(401, "invalid_token", cause))(scope, receive, send)

    async def _health(self, _: Request) -> Response:
        return json_response(wire.encode({"ok": True}))

    async def _models(self, _: Request) -> Response:
        return json_response(wire.encode(scrub(await self.backend.models())))


async def _refused(_: Request, refusal: Any) -> Response:
    return refusal_response(refusal)


async def _not_found(_: Request, error: Exception) -> Response:
    return refusal_response(_NOT_FOUND)


async def _wrong_method(request: Request, error: Any) -> Response:
    cause = f"{request.scope['path']} takes {error.headers['Allow']}"
    return refusal_response(ApiError(405, "wrong_method", cause))


@dataclass(frozen=True)
class Completions:
    """The endpoint /chat/completions."""

    backend: CompletionSource
    limits: Limits
    reply_limit: int | None
    observer: Callable[[Exchange], None]  # only the response is redacted by then

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client = Client(scope, receive, send)
        try:
            await self._complete(client, await client.read_request(self.limits))
        except ApiError as refusal:
            if not client.streaming:
                raise
            await client.send_event(wire.encode(scrub(refusal.body)), last=True)

    async def _complete(self, client: Client, request: Json) -> None:
        start = time.monotonic()
        changes: list[str] = []

        def observe(status: int, response: Json) -> None:
            seconds = time.monotonic() - start
            try:
                self.observer(Exchange(request, status, response, changes, seconds))
            except OSError as error:
                cause = f"the bridge cannot keep its record: {error.strerror}"
                raise ApiError(500, "record_failed", cause) from error

        try:
            response = await self._answer(client, request, changes)
            self._check_recordable(response)
            body = b"[DONE]" if client.streaming else self._fitted(client, response)
        except ApiError as refusal:
            observe(refusal.status, scrub(refusal.body))
            raise
        observe(200, response)
        await (client.send_event(body, True) if client.streaming else client.send_json(body))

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
                raise ApiError(499, "client_left", "the client hung up during the stream")
            raise ApiError(504, "timeout", f"the stream did not end within {seconds:g} s")
        finally:
            work.cancel()
            left.cancel()

    def _limit(self, client: Client) -> int | None:
        """The bytes of a reply that the client reads, if it is openvela's agent."""
        return self.reply_limit or (upstream.REPLY_LIMIT if client.is_openvela else None)

    def _check_recordable(self, response: Json) -> None:
        limit = self.limits.recorded_bytes
        if limit and (size := len(wire.encode(response))) > limit:
            cause = f"the model's reply has {size} bytes, and a run takes at most {limit}"
            raise ApiError(502, "reply_too_large", f"{cause}; ask for a shorter answer")

    def _fitted(self, client: Client, response: Json) -> bytes:
        body = wire.encode(response)
        limit = self._limit(client)
        if limit and len(body) > limit:
            cause = f"the model's reply has {len(body)} bytes and this client reads only {limit}"
            raise ApiError(502, "reply_too_large", f"{cause}; ask for a shorter answer")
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
