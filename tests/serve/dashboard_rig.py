"""The dashboard's server inside the test, so that the test can also reach the guest's console.

The functions at the end find and use the parts of its page.
"""

import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass

import httpx
import pytest
import uvicorn
from playwright.sync_api import expect

from browser import DESKTOP, PHONE
from mcp_rig import HOME
from standin_model import KEY
from support import eventually
from velahome.bridge import Source
from velahome.history import History
from velahome.serve import access, app, mcp_server
from velahome.serve.shared_session import SharedSession
from velahome.session import Session
from velahome.targets import TargetOptions, choose
from velahome.web.language import Words

UNLOCK = 'mcp_call smart_safety_control {"room":"hall","device":"lock","state":"unlocked"}'
SCREENS = ["desktop-en", "desktop-zh", "phone-en", "phone-zh"]

expect.set_options(timeout=20_000)


@dataclass
class Dashboard:
    shared: SharedSession
    address: str
    tokens: access.Tokens
    api: httpx.Client
    said: list[str]  # all that the console printed

    @property
    def link(self):
        return f"{self.address}/#token={self.tokens.user.value}"

    def run(self, *lines):
        return [self.shared.send(line) for line in lines][-1].results

    def state(self, room, device):
        return next(r for r in self.run("home_state")[0]["states"] if r["room"] == room)[device]

    def seal(self):
        """That of the first item on the page."""
        seal = re.compile(r'name="seal" value="(\w+)"')
        return eventually(lambda: seal.search(self.api.get("view").text))[1]


@contextmanager
def dashboard(home=HOME, model=None, storage=None):
    """`model` is the stand-in for a model's server."""

    def prepare(session):
        if model:
            session.use_model(model.server_port, "stand-in", KEY)

    said, tokens = [], access.Tokens.from_environment()
    target = choose(TargetOptions("native", home=home, storage=storage))
    history = History.in_storage(storage)
    with Session(target, said.append, history=history) as session, app.listen(0) as listener:
        prepare(session)
        shared = SharedSession(session, prepare)
        address = f"http://{app.HOST}:{listener.getsockname()[1]}"
        source = Source("scripted") if model else None
        served = app.create(shared, source, mcp_server.create(shared, address, None), tokens)
        # A tab that is still open holds its stream of events, which must not delay the end.
        config = uvicorn.Config(
            served, interface="asgi3", log_config=None, timeout_graceful_shutdown=0
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        bearer = {"authorization": f"Bearer {tokens.user.value}"}
        try:
            with httpx.Client(base_url=f"{address}/api/", headers=bearer, timeout=20) as api:
                yield Dashboard(shared, address, tokens, api, said)
        finally:
            server.should_exit = True
            thread.join()


def open_page(visit, link, screen):
    """`screen` is one of SCREENS. The page's `say` gives a phrase in its language."""
    size, language = screen.split("-")
    page = visit(link, viewport=PHONE if size == "phone" else DESKTOP, locale=language)
    page.say = Words(language).say
    expect(page.locator(".pulse")).to_be_visible()
    return page


def tile(page, place):
    return page.locator(f'.device:has([id="open-{place}"])')


def panel(page, place):
    page.click(f'[id="open-{place}"]')
    return page.locator(f'[id="panel-{place}"]')


def say(page, sentence):
    page.fill("#sentence", sentence)
    page.press("#sentence", "Enter")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(40):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {target}")
