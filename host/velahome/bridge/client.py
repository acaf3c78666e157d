"""One client's request for a completion, and the answer to it: JSON, or a stream of events."""

import asyncio

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from velahome.bridge import wire
from velahome.bridge.types import Limits
from velahome.bridge.wire import ApiError
from velahome.redaction import scrub
from velahome.values import Json


def json_response(body: bytes, status: int = 200) -> Response:
    return Response(body, status, media_type="application/json")


def refusal_response(refusal: ApiError) -> Response:
    response = json_response(wire.encode(scrub(refusal.body)), refusal.status)
    if refusal.retry_after:
        response.headers["retry-after"] = str(refusal.retry_after)
    if refusal.status in (408, 413):  # the rest of that request is not wanted
        response.headers["connection"] = "close"
    return response


class Client:
    """Every header of an answer is written here, so none of the upstream's passes through."""

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.streaming = False
        self._request = Request(scope, receive)
        self._send = send

    @property
    def is_openvela(self) -> bool:
        return self._request.headers.get("user-agent") == "agent/1.0"

    async def read_request(self, limits: Limits) -> Json:
        try:
            body = await asyncio.wait_for(self._read(limits.body_bytes), limits.seconds)
            request = wire.parse(body.decode("utf-8-sig", "replace"))
        except asyncio.TimeoutError:
            raise ApiError(408, "timeout", "the request did not arrive in time") from None
        except ClientDisconnect:
            raise ApiError(400, "invalid_request", "the request was cut short") from None
        except ValueError as error:
            raise ApiError(400, "invalid_json", f"the request is not JSON: {error}") from None
        given = request.get("messages") if isinstance(request, dict) else None
        if not (given and isinstance(given, list) and all(isinstance(m, dict) for m in given)):
            raise ApiError(
                400, "invalid_request", "the request needs `messages`, a list of objects"
            )
        return dict(request)

    async def _read(self, limit: int) -> bytes:
        too_large = ApiError(413, "too_large", f"the request is larger than {limit} bytes")
        if int(self._request.headers.get("content-length", 0)) > limit:
            raise too_large
        body = bytearray()
        async for chunk in self._request.stream():
            body += chunk
            if len(body) > limit:
                raise too_large
        return bytes(body)

    async def left(self) -> None:
        """Returns when the client has hung up."""
        while (await self._request.receive())["type"] != "http.disconnect":
            pass

    async def send_json(self, body: bytes) -> None:
        await json_response(body)(self._request.scope, self._request.receive, self._send)

    async def send_event(self, data: bytes, last: bool = False) -> None:
        """The head is sent with the first event, so that an earlier failure keeps its status."""
        if not self.streaming:
            self.streaming = True
            headers = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-cache")]
            await self._send({"type": "http.response.start", "status": 200, "headers": headers})
        body = b"data: %s\n\n" % data
        await self._send({"type": "http.response.body", "body": body, "more_body": not last})
