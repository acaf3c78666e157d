"""Who may ask the HTTP server for what. Every request passes here before any route sees it."""

import os
from dataclasses import dataclass, field

import anyio
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from velahome import serving
from velahome.errors import InputError
from velahome.serve.attempts import Codes, FailedAttempts
from velahome.serve.logins import Login, Logins, digest
from velahome.serve.site import Site

MCP_PATH = "/mcp"
SIGN_IN_PATH = "/sign-in"
LOGINS_PATH = "/logins"
APPROVAL_PATH = "/approve/"  # the id of a held call follows
MAX_BODY = 1 << 16  # bytes

_OPEN_PATHS = ("/", "/health", SIGN_IN_PATH, LOGINS_PATH)
_OPEN_PREFIXES = ("/static/", APPROVAL_PATH)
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
        return serving.has_token(headers.get("authorization", "").encode("latin-1"), self.value)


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
        """The pages and their files hold no data. A path that is not named here is the user's."""
        if method in ("GET", "HEAD") and (path in _OPEN_PATHS or path.startswith(_OPEN_PREFIXES)):
            return None
        if (method, path) == ("POST", SIGN_IN_PATH):
            return None  # that route checks the secret in its body
        return self.mcp if path.rstrip("/") == MCP_PATH else self.user


@dataclass(frozen=True)
class Access:
    """Everything that decides who gets in. A login may do what the user's token may."""

    tokens: Tokens
    site: Site = field(default_factory=Site)
    logins: Logins = field(default_factory=Logins)
    codes: Codes = field(default_factory=Codes)
    failures: FailedAttempts = field(default_factory=FailedAttempts)

    def valid_logins(self) -> list[Login]:
        """Empty while their file cannot be read. The page with the logins tells why."""
        try:
            return self.logins.all()
        except InputError:
            return []

    def login_of(self, headers: Headers) -> Login | None:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        wanted = digest(token.strip())
        return next((login for login in self.valid_logins() if login.sha256 == wanted), None)


@dataclass(frozen=True)
class AccessCheck:
    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        token = self.access.tokens.needed_for(scope["method"], scope["path"])
        login = self.access.login_of(headers) if token is self.access.tokens.user else None
        refusal = self._check_site(scope, headers)
        if token and not login and not refusal:
            refusal = self._check_token(scope, headers, token)

        async def send_checked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            if login and message.get("more_body") and login not in self.access.valid_logins():
                await send({"type": "http.response.body"})  # a stream ends with its login
                answering.cancel()
                await anyio.sleep_forever()
            await send(message)

        with anyio.CancelScope() as answering:
            await (refusal or self.app)(scope, receive, send_checked)

    def _check_site(self, scope: Scope, headers: Headers) -> Response | None:
        site, host = self.access.site, headers.get("host", "").lower()
        if not site.accepts_host(host, scope):
            return _refuse(421, "address this server as localhost, or by --host or --public-url")
        if not all(site.accepts_origin(each.lower(), host) for each in headers.getlist("origin")):
            return _refuse(403, "pages from other origins are not served")
        return None

    def _check_token(self, scope: Scope, headers: Headers, token: Token) -> Response | None:
        """A token that the user chose may be weak, so the network gets few guesses at it."""
        site, failures = self.access.site, self.access.failures
        is_guess = site.is_shared and not token.made and "authorization" in headers
        if is_guess and failures.blocks(site.client(scope)):
            return _refuse(429, "too many wrong tokens: wait for a minute")
        if token.is_in(headers):
            return None
        if is_guess:
            failures.add(site.client(scope))
        return _refuse(401, f"present {token.variable} as the bearer token")


def _refuse(status: int, error: str) -> Response:
    challenge = {"www-authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"ok": False, "error": error}, status, challenge)
