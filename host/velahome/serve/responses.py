"""What the server's pages share: their security policy, and the choice of a language."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from velahome.homes import LANGUAGES

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def html_response(text: str, status: int = 200) -> Response:
    return HTMLResponse(text, status, {"content-security-policy": _POLICY})


def language_of(request: Request) -> str:
    """The one asked for, else the first of the browser's that we have."""
    accepted = request.headers.get("accept-language", "").lower().split(",")
    wanted = [request.query_params.get("lang"), *(tag.strip()[:2] for tag in accepted)]
    return next((name for name in wanted if name in LANGUAGES), None) or LANGUAGES[0]
