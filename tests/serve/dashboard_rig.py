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

from mcp_rig import HOME
from standin_model import KEY
from support import eventually
from velahome.bridge import Source
from velahome.serve import access, app, mcp_server
from velahome.serve.hub import Hub
from velahome.session import Session
from velahome.targets import TargetOptions, choose

UNLOCK = 'mcp_call smart_safety_control {"room":"hall","device":"lock","state":"unlocked"}'

expect.set_options(timeout=20_000)


@dataclass
class Dashboard:
    hub: Hub
    address: str
    tokens: access.Tokens
    api: httpx.Client
    said: list[str]  # all that the console printed

    @property
    def link(self):
        return f"{self.address}/#token={self.tokens.user.value}"

    def run(self, *lines):
        return [self.hub.send(line) for line in lines][-1].results

    def state(self, room, device):
        return next(r for r in self.run("home_state")[0]["states"] if r["room"] == room)[device]

    def seal(self):
        """That of the first item on the page."""
        seal = re.compile(r'name="seal" value="(\w+)"')
        return eventually(lambda: seal.search(self.api.get("view").text))[1]


@contextmanager
def dashboard(home=HOME, model=None):
    """`model` is the stand-in for a model's server."""

    def prepare(session):
        if model:
            session.use_model(model.server_port, "stand-in", KEY)

    said, tokens = [], access.Tokens.from_environment()
    target = choose(TargetOptions("native", home=home))
    with Session(target, said.append) as session, app.listen(0) as listener:
        prepare(session)
        hub, address = Hub(session, prepare), f"http://{app.HOST}:{listener.getsockname()[1]}"
        source = Source("scripted") if model else None
        served = app.create(hub, source, mcp_server.create(hub, address, None), tokens)
        server = uvicorn.Server(uvicorn.Config(served, interface="asgi3", log_config=None))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        bearer = {"authorization": f"Bearer {tokens.user.value}"}
        try:
            with httpx.Client(base_url=f"{address}/api/", headers=bearer, timeout=20) as api:
                yield Dashboard(hub, address, tokens, api, said)
        finally:
            server.should_exit = True
            thread.join()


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
