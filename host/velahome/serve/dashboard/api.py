"""The routes. The page and its files hold no data; /api/ answers with pieces of the page."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import Template
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from velahome.bridge import Source
from velahome.errors import InputError, VelahomeError
from velahome.homes import LANGUAGES
from velahome.serve.dashboard.controller import ActionResult, Controller, Declined
from velahome.serve.dashboard.examples import examples
from velahome.serve.dashboard.monitor import View
from velahome.serve.dashboard.search import Filter, find
from velahome.serve.hub import Hub
from velahome.web.pages import environment
from velahome.web.picture import draw

_HERE = Path(__file__).parent
_KEPT_VIEWS = 16
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

_Shape = dict[str, tuple[type, ...]]  # the members of a request's body, and their types


def routes(hub: Hub, source: Source | None) -> list[BaseRoute]:
    controller = Controller(hub)
    pages = _Pages(hub, source, controller)
    text = (str,)
    place = {"room": text, "device": text}
    return [
        Route("/", pages.page),
        Route("/static/style.css", pages.style),
        Mount("/static", StaticFiles(directory=_HERE / "static")),
        Route("/api/view", pages.view),
        pages.action(
            "control", controller.control, {**place, "field": text, "value": (str, int, float)}
        ),
        pages.action("say", controller.say, {"mode": text, "text": text}),
        pages.action("decide", controller.decide, {"seal": text, "verb": text}),
        pages.action("restart", controller.restart, {}),
    ]


class _Pages:
    """Starlette runs the plain methods in its threads, off the event loop."""

    def __init__(self, hub: Hub, source: Source | None, controller: Controller) -> None:
        self._hub, self._source, self._controller = hub, source, controller
        self._environments = {name: environment(name, _HERE / "templates") for name in LANGUAGES}
        # By language and query: what a view was made from, and its HTML.
        self._rendered: dict[tuple[str, str], tuple[tuple[int, View], str]] = {}

    def page(self, request: Request) -> Response:
        return self._render(request, "page.html")

    def style(self, _: Request) -> Response:
        sheet = self._environments[LANGUAGES[0]].get_template("style.css").render()
        return Response(sheet, media_type="text/css")

    def view(self, request: Request) -> Response:
        """A tab that polls an unchanged home gets the same answer again, with no rendering."""
        query = (_language(request), request.url.query)
        contents = (self._controller.revision, self._controller.monitor.latest())
        rendered = self._rendered.get(query)
        if rendered is None or rendered[0] != contents:
            rendered = (contents, self._render_view(request, contents[1]))
            kept = self._rendered if len(self._rendered) < _KEPT_VIEWS else {}
            self._rendered = {**kept, query: rendered}
        return _html(rendered[1])

    def _render_view(self, request: Request, view: View) -> str:
        query = request.query_params
        rooms = draw(view.info, view.rooms, view.before)
        return self._template(request, "view.html").render(
            view=view,
            info=view.info,
            page=find(view.info, rooms, Filter.from_query(query)),
            unfolded=query.getlist("all"),  # the types of item that are listed in full
            examples=examples(view.info, _language(request)),
            controller=self._controller,
            target=self._hub.session.target,
            model=self._source,
        )

    def action(self, name: str, act: Callable[..., ActionResult | None], shape: _Shape) -> Route:
        def answer(request: Request, body: bytes) -> Response:
            try:
                action = act(**_members(body, shape))
            except Declined as declined:
                return self._render(request, "answer.html", 409, why=declined.why)
            except VelahomeError as error:
                status = 400 if isinstance(error, InputError) else 503
                return self._render(request, "answer.html", status, error=error)
            return self._render(request, "answer.html", action=action, info=action and action.info)

        async def endpoint(request: Request) -> Response:
            return await run_in_threadpool(answer, request, await request.body())

        return Route(f"/api/{name}", endpoint, methods=["POST"])

    def _render(self, request: Request, name: str, status: int = 200, **values: object) -> Response:
        html = self._template(request, name).render(language=_language(request), **values)
        return _html(html, status)

    def _template(self, request: Request, name: str) -> Template:
        return self._environments[_language(request)].get_template(name)


def _html(text: str, status: int = 200) -> Response:
    return HTMLResponse(text, status, {"content-security-policy": _POLICY})


def _language(request: Request) -> str:
    """The one asked for, else the first of the browser's that we have."""
    accepted = request.headers.get("accept-language", "").lower().split(",")
    wanted = [request.query_params.get("lang"), *(tag.strip()[:2] for tag in accepted)]
    return next((name for name in wanted if name in LANGUAGES), None) or LANGUAGES[0]


def _members(body: bytes, shape: _Shape) -> dict[str, Any]:
    try:
        given = json.loads(body)
    except (ValueError, RecursionError):
        given = None
    fits = isinstance(given, dict) and given.keys() == shape.keys()
    if not fits or any(type(given[name]) not in types for name, types in shape.items()):
        members = ", ".join(shape) or "nothing"
        raise InputError("malformed request", f"Send a JSON object that holds {members}.")
    return dict(given)
