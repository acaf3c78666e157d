"""`GET /health`. It needs no token, so it says only up or down, and never asks the guest."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from velahome.serve.shared_session import SharedSession
from velahome.serve.supervisor import CHECK_INTERVAL

_LONGEST_SILENCE = 3 * CHECK_INTERVAL


def route(shared: SharedSession) -> Route:
    async def health(_: Request) -> Response:
        is_answering = shared.status.up and shared.silence <= _LONGEST_SILENCE
        return JSONResponse({"ok": is_answering}, 200 if is_answering else 503)

    return Route("/health", health)
