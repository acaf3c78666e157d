"""The routes. The pages hold no data; /api/logins answers with pieces of the list of logins."""

import hmac
import json
import logging
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from velahome.errors import VelahomeError
from velahome.homes import LANGUAGES
from velahome.serve.access import APPROVAL_PATH, LOGINS_PATH, SIGN_IN_PATH, Access
from velahome.serve.attempts import CODE_MINUTES
from velahome.serve.logins import LONGEST_NAME, digest
from velahome.serve.responses import html_response, language_of
from velahome.serve.sign_in import qr
from velahome.serve.site import is_local
from velahome.web.language import Words
from velahome.web.pages import environment

_HERE = Path(__file__).parent

_log = logging.getLogger(__name__)


def routes(access: Access) -> list[BaseRoute]:
    pages = _Pages(access)
    return [
        Route(SIGN_IN_PATH, pages.sign_in_page),
        Route(SIGN_IN_PATH, pages.sign_in, methods=["POST"]),
        Route(LOGINS_PATH, pages.logins_page),
        Route(APPROVAL_PATH + "{id}", pages.approval_page),
        Mount("/static/sign-in", StaticFiles(directory=_HERE / "static")),
        Route("/api/logins", pages.listing),
        Route("/api/logins/code", pages.new_code, methods=["POST"]),
        Route("/api/logins/{id}", pages.revoke, methods=["DELETE"]),
    ]


class _Pages:
    """Codes and failed attempts are used on the event loop only, so they need no lock."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self._environments = {name: environment(name, _HERE / "templates") for name in LANGUAGES}

    def sign_in_page(self, request: Request) -> Response:
        return self._render(request, "sign_in.html", longest_name=LONGEST_NAME)

    def logins_page(self, request: Request) -> Response:
        return self._render(request, "logins.html")

    def approval_page(self, request: Request) -> Response:
        return self._render(request, "approve.html")

    async def sign_in(self, request: Request) -> Response:
        """Exchanges the user's token, or a one-time code, for a login's token."""
        access, client = self._access, self._access.site.client(request.scope)
        try:
            given = json.loads(await request.body())
            secret, name = given["secret"].strip(), given["name"].strip()
        except (ValueError, RecursionError, KeyError, TypeError, AttributeError):
            return _refusal(request, 400, "malformed")
        if access.failures.blocks(client):
            return _refusal(request, 429, "too_many")
        is_token = hmac.compare_digest(digest(secret), digest(access.tokens.user.value))
        if not is_token and not access.codes.redeem(secret, access.valid_logins()):
            access.failures.add(client)
            _log.warning("a sign-in from %r was refused", client)
            return _refusal(request, 401, "refused")
        try:
            token = await run_in_threadpool(access.logins.add, name)
        except VelahomeError as error:
            _log.warning("a login could not be kept: %s", error)
            return _refusal(request, 503, "not_kept")
        _log.info("%r signed in from %r", name[:LONGEST_NAME], client)
        return JSONResponse({"ok": True, "token": token})

    def listing(self, request: Request) -> Response:
        try:
            logins = self._access.logins.all()
        except VelahomeError as error:
            return self._render(request, "problem.html", 503, error=error)
        own = self._access.login_of(request.headers)
        is_stored = self._access.logins.path is not None
        return self._render(request, "list.html", logins=logins, own=own, is_stored=is_stored)

    async def new_code(self, request: Request) -> Response:
        site = self._access.site
        address = site.phone_address or request.headers.get("origin", site.address)
        link = qr.link(address, self._access.codes.issue(self._access.login_of(request.headers)))
        return self._render(
            request,
            "code.html",
            link=link,
            picture=qr.as_svg(link),
            minutes=CODE_MINUTES,
            is_local=is_local(address),
        )

    async def revoke(self, request: Request) -> Response:
        try:
            await run_in_threadpool(self._access.logins.revoke, request.path_params["id"])
        except VelahomeError as error:
            return self._render(request, "problem.html", 409, error=error)
        return HTMLResponse("")

    def _render(self, request: Request, name: str, status: int = 200, **values: object) -> Response:
        language = language_of(request)
        template = self._environments[language].get_template(name)
        return html_response(template.render(language=language, **values), status)


def _refusal(request: Request, status: int, why: str) -> Response:
    error = Words(language_of(request)).say(f"sign_in.{why}")
    return JSONResponse({"ok": False, "error": error}, status)
