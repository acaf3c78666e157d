"""Who may ask the HTTP server for what. Every request passes here before any route sees it."""

import os
import re
from dataclasses import dataclass, field

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from velahome import serving
from velahome.errors import InputError

MCP_PATH = "/mcp"
MAX_BODY = 1 << 16  # bytes

# Any port, for a tunnel's sake: it is the name that a rebinding page cannot choose.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.ASCII)
_RESPONSE_HEADERS = {
    "cache-control": "no-store",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}


@dataclass(frozen=True)
class Token:
    variable: str
    value: str = field(repr=False)
    made: bool  # for this run, so that the user has yet to see it

    @classmethod
    def from_environment(cls, variable: str) -> "Token":
        given = os.environ.get(variable, "").strip()
        return cls(variable, serving.token(given, variable), made=not given)

    def is_in(self, headers: Headers) -> bool:
        return serving.presents(headers.get("authorization", "").encode("latin-1"), self.value)


@dataclass(frozen=True)
class Tokens:
    """The user's can approve a held action. An MCP client's opens nothing but MCP."""

    user: Token
    mcp: Token

    @classmethod
    def from_environment(cls) -> "Tokens":
        user, mcp = map(Token.from_environment, ("VELAHOME_SERVE_TOKEN", "VELAHOME_MCP_TOKEN"))
        if user.value == mcp.value:
            raise InputError(
                f"{user.variable} and {mcp.variable} are the same, "
                "so an MCP client could approve its own calls",
                "Give each its own value, or unset one.",
            )
        return cls(user, mcp)

    def needed_for(self, method: str, path: str) -> Token | None:
        """The page and its files hold no data. A path that is not named here is the user's."""
        if method in ("GET", "HEAD") and (path in ("/", "/health") or path.startswith("/static/")):
            return None
        return self.mcp if path.rstrip("/") == MCP_PATH else self.user


@dataclass(frozen=True)
class AccessCheck:
    app: ASGIApp
    tokens: Tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not _LOOPBACK.fullmatch(host):
            return _refuse(421, "address this server as 127.0.0.1 or localhost")
        if any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
            return _refuse(403, "pages from other origins are not served")
        token = self.tokens.needed_for(scope["method"], scope["path"])
        if token and not token.is_in(headers):
            return _refuse(401, f"present {token.variable} as the bearer token")
        return None


def _refuse(status: int, error: str) -> Response:
    challenge = {"www-authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"ok": False, "error": error}, status, challenge)
