"""The routes. The page and its files hold no data; /api/ answers with pieces of the page."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Template
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from velahome.bridge import Source
from velahome.errors import EnvironmentFailure, InputError, VelahomeError
from velahome.homes import LANGUAGES
from velahome.serve.dashboard import feed, forms, history_view
from velahome.serve.dashboard.controller import ActionResult, Controller
from velahome.serve.dashboard.declined import Declined
from velahome.serve.dashboard.examples import examples
from velahome.serve.dashboard.monitor import View
from velahome.serve.dashboard.search import DeviceFilter, find
from velahome.serve.responses import html_response, language_of
from velahome.serve.shared_session import SharedSession
from velahome.web.pages import environment
from velahome.web.picture import draw

_HERE = Path(__file__).parent
_KEPT_VIEWS = 16

_Shape = dict[str, tuple[type, ...]]  # the members of a request's body, and their types


def routes(
    shared: SharedSession, source: Source | None, recorded: Sequence[str] = ()
) -> list[BaseRoute]:
    """`recorded` has the sentences that a replayed model can answer."""
    controller = Controller(shared)
    pages = _Pages(shared, source, recorded, controller)
    text = (str,)
    place = {"room": text, "device": text}
    return [
        Route("/", pages.page),
        Route("/static/style.css", pages.style),
        Mount("/static", StaticFiles(directory=_HERE / "static")),
        Route("/api/view", pages.view),
        Route("/api/events", pages.events),
        Route("/api/approval/{id}", pages.approval),
        Route("/api/form", pages.form),
        Route("/api/form/part", pages.form_part),
        pages.action(
            "control", controller.control, {**place, "field": text, "value": (str, int, float)}
        ),
        pages.action("say", controller.say, {"mode": text, "text": text}),
        pages.action("decide", controller.decide, {"seal": text, "verb": text}),
        pages.action("keep", controller.keep, {"form": (dict,), "steps": (list,)}),
        pages.action("undo", controller.undo, {}),
        pages.action("restart", controller.restart, {}),
    ]


class _Pages:
    """Starlette runs the plain methods in its threads, off the event loop."""

    def __init__(
        self,
        shared: SharedSession,
        source: Source | None,
        recorded: Sequence[str],
        controller: Controller,
    ) -> None:
        self._shared, self._source, self._controller = shared, source, controller
        self._recorded = recorded
        self._environments = {name: environment(name, _HERE / "templates") for name in LANGUAGES}
        # By language and query: what a view was made from, and its HTML.
        self._rendered: dict[tuple[str, str], tuple[tuple[View, object], str]] = {}

    def page(self, request: Request) -> Response:
        return self._render(request, "page.html")

    def style(self, _: Request) -> Response:
        sheet = self._environments[LANGUAGES[0]].get_template("style.css").render()
        return Response(sheet, media_type="text/css")

    def view(self, request: Request) -> Response:
        """While nothing has changed, every tab gets the same answer, with no rendering."""
        query = (language_of(request), request.url.query)
        contents = self._contents()
        rendered = self._rendered.get(query)
        if rendered is None or rendered[0] != contents:
            rendered = (contents, self._render_view(request, contents[0]))
            kept = self._rendered if len(self._rendered) < _KEPT_VIEWS else {}
            self._rendered = {**kept, query: rendered}
        return html_response(rendered[1])

    async def events(self, _: Request) -> Response:
        return EventSourceResponse(feed.events(self._contents))

    def approval(self, request: Request) -> Response:
        try:
            view = self._controller.current_view()
        except Declined as declined:
            return self._render(request, "answer.html", 409, why=declined.why)
        except VelahomeError as error:
            return self._render(request, "answer.html", 503, error=error)
        wanted = request.path_params["id"]
        items = [shown for shown in view.of_type("pending") if shown.item.id == wanted]
        return self._render(request, "approval.html", 200, items=items, info=view.info)

    def form(self, request: Request) -> Response:
        item_type = request.query_params.get("type")
        if item_type not in ("scene", "timer", "rule"):
            return self._render(request, "answer.html", 409, why="bad_form")
        view = self._controller.monitor.latest()
        values = {"view": view, "info": view.info, "units": forms.UNITS, "weekdays": forms.WEEKDAYS}
        return self._render(request, "form.html", 200, type=item_type, **values)

    def form_part(self, request: Request) -> Response:
        view, query = self._controller.monitor.latest(), request.query_params
        target = query.get("target", "")
        values: dict[str, object] = {"view": view, "target": target, "units": forms.UNITS}
        try:
            if "reading" in query:
                _, values["field"] = forms.reading(view, query["reading"])
            elif target not in ("notify", "scene"):
                values["fields"] = forms.settable(view, forms.device_at(view, target))
        except Declined as declined:
            return self._render(request, "answer.html", 409, why=declined.why)
        return self._render(request, "form_part.html", 200, **values)

    def _contents(self) -> tuple[View, object]:
        """The guest's view, and a value that changes with anything else that the page shows."""
        revision = self._controller.revision
        try:
            recorded = self._shared.history and self._shared.history.last_recorded()
        except EnvironmentFailure:
            recorded = None  # the history's card names the failure
        return self._controller.monitor.latest(), (revision, recorded)

    def _history_view(self, request: Request, view: View) -> history_view.HistoryView | str | None:
        """None with no history, and the cause if it cannot be read."""
        history = self._shared.history
        try:
            return history_view.read(history, view, request.query_params) if history else None
        except EnvironmentFailure as error:
            return str(error)

    def _render_view(self, request: Request, view: View) -> str:
        query = request.query_params
        rooms = draw(view.info, view.rooms, view.before)
        return self._template(request, "view.html").render(
            view=view,
            info=view.info,
            page=find(view.info, rooms, DeviceFilter.from_query(query)),
            unfolded=query.getlist("all"),  # the types of item that are listed in full
            examples=examples(view.info, language_of(request)),
            controller=self._controller,
            target=self._shared.session.target,
            model=self._source,
            recorded=self._recorded,
            history_view=self._history_view(request, view),
            spans=history_view.SPANS,
        )

    def action(self, name: str, act: Callable[..., ActionResult | None], shape: _Shape) -> Route:
        def answer(request: Request, body: bytes) -> Response:
            try:
                if feed.is_late(request.query_params.get("seen")):
                    raise Declined("late")
                action = act(**_members(body, shape))
            except Declined as declined:
                return self._render(request, "answer.html", 409, why=declined.why)
            except VelahomeError as error:
                status = 400 if isinstance(error, InputError) else 503
                return self._render(request, "answer.html", status, error=error)
            # The form stays open when the firmware will not keep what it holds.
            status = 422 if name == "keep" and action and action.reply.refusal else 200
            info = action and action.info
            return self._render(request, "answer.html", status, action=action, info=info)

        async def endpoint(request: Request) -> Response:
            return await run_in_threadpool(answer, request, await request.body())

        return Route(f"/api/{name}", endpoint, methods=["POST"])

    def _render(self, request: Request, name: str, status: int = 200, **values: object) -> Response:
        html = self._template(request, name).render(language=language_of(request), **values)
        return html_response(html, status)

    def _template(self, request: Request, name: str) -> Template:
        return self._environments[language_of(request)].get_template(name)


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
