"""Approval through URL elicitation: the official client, the real commands and a real browser."""

import queue
import re
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import httpx
import pytest
from mcp import MCPError, types
from playwright.sync_api import expect

from browser import PHONE
from dashboard_rig import button, dashboard
from mcp_rig import HOME, UNLOCK, Caller, connected, over_http, over_stdio, serving
from support import cli
from velahome.serve import elicitation, mcp_server
from velahome.web.language import Words

TOOL = "smart_safety_control"
CLIENTS_TOKEN = "made-up-token-that-the-client-chose"


@dataclass
class Setup:
    client: Caller
    urls: queue.Queue  # those that the client was asked to open
    login: str = ""

    def hold(self, arguments=UNLOCK):
        """The future result of a held call, and the URL of its page."""
        return self.client.start(TOOL, arguments), self.urls.get(timeout=20)

    def lock(self):
        return self.client.done("smart_env_query", {"room": "hall"})["state"]["lock"]["state"]


@contextmanager
def eliciting(transport, mode="auto", action="accept"):
    urls = queue.Queue()

    async def answer(context, params):
        urls.put(params.url)
        return types.ElicitResult(action=action)

    with connected(transport, mode, elicitation_callback=answer) as client:
        yield Setup(client, urls)


def add_login(storage):
    return cli("logins", "--storage", storage, "--add", "test").stdout.strip()


def arguments_for(storage):
    return ["--target", "native", "--home", str(HOME), "--storage", str(storage)]


@pytest.fixture(scope="module", params=["stdio-auto", "stdio-legacy", "http-auto"])
def setup(request, tmp_path_factory):
    transport, mode = request.param.split("-")
    storage = tmp_path_factory.mktemp("storage")
    login = add_login(storage)
    with ExitStack() as stack:
        if transport == "stdio":
            way = over_stdio(*arguments_for(storage), env={"VELAHOME_SERVE_TOKEN": CLIENTS_TOKEN})
        else:
            server = stack.enter_context(serving(*arguments_for(storage)))
            way = over_http(server.address, server.mcp_token)
        made = stack.enter_context(eliciting(way, mode))
        made.login = login
        yield made
    assert not any(login.encode() in file.read_bytes() for file in storage.iterdir())


def decide(url, token, verb):
    """Does what the page does."""
    address, _, held_id = url.partition("/approve/")
    with httpx.Client(base_url=address, headers={"authorization": f"Bearer {token}"}) as http:
        seal = re.search(r'name="seal" value="(\w+)"', http.get(f"/api/approval/{held_id}").text)
        http.post("/api/decide", json={"seal": seal[1], "verb": verb}).raise_for_status()


def test_a_client_that_accepts_and_fetches_the_url_approves_nothing(setup):
    call, url = setup.hold()
    address, _, held_id = url.partition("/approve/")
    page = httpx.get(url)
    assert page.status_code == 200 and "unlocked" not in page.text
    with httpx.Client(base_url=address) as http:
        user = {"authorization": f"Bearer {setup.login}"}
        shown = http.get(f"/api/approval/{held_id}", headers=user).text
        decision = {"seal": re.search(r'name="seal" value="(\w+)"', shown)[1], "verb": "confirm"}
        for headers in ({}, *({"authorization": f"Bearer {t}"} for t in (held_id, CLIENTS_TOKEN))):
            assert http.get(f"/api/approval/{held_id}", headers=headers).status_code == 401
            assert http.post("/api/decide", json=decision, headers=headers).status_code == 401
        assert http.post("/sign-in", json={"secret": CLIENTS_TOKEN, "name": ""}).status_code == 401
    assert setup.lock() == "locked" and not call.done()
    decide(url, setup.login, "reject")
    result = call.result(20)
    assert result.is_error and result.structured_content["approval"]["outcome"] == "rejected"
    assert setup.lock() == "locked"


def test_the_users_approval_runs_the_call_once_and_the_client_gets_its_result(setup):
    for state in ("unlocked", "locked"):
        call, url = setup.hold({**UNLOCK, "state": state})
        decide(url, setup.login, "confirm")
        result = call.result(20)
        (entry,) = result.structured_content["approval"]["audit"]
        assert not result.is_error and setup.lock() == state
        assert (entry["origin"], entry["after"]) == ("mcp", {"state": state})
    assert setup.urls.empty()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_page_shows_the_call_to_the_user_alone(visit, tmp_path, language):
    say, login = Words(language).say, add_login(tmp_path)
    with eliciting(over_stdio(*arguments_for(tmp_path))) as setup:
        call, url = setup.hold()
        page = visit(url, viewport=PHONE, locale=language)
        page.fill("[name=secret]", "a-wrong-token")
        button(page, say("approve.show")).click()
        expect(page.locator("#problem")).to_have_text(say("approve.refused"))
        page.fill("[name=secret]", login)
        button(page, say("approve.show")).click()
        expect(page.locator("#request")).to_contain_text("hall.lock state=unlocked")
        expect(page.locator("#identify")).to_be_hidden()
        assert setup.lock() == "locked"
        button(page, say("verbs.confirm")).click()
        expect(page.locator("#request")).to_contain_text(say("done.confirm"))
        assert not call.result(20).is_error and setup.lock() == "unlocked"
        assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_a_client_without_elicitation_gets_the_held_result_with_the_page(tmp_path):
    with connected(over_stdio(*arguments_for(tmp_path))) as client:
        assert "has no login" in client.refused(TOOL, UNLOCK)
        login = add_login(tmp_path)
        held = client.call(TOOL, UNLOCK).structured_content
        assert held["code"] == "confirmation_required"
        decide(held["remedy"].split()[-1], login, "confirm")
        assert Setup(client, queue.Queue()).lock() == "unlocked"


@pytest.fixture
def served():
    with dashboard() as running:
        yield running, mcp_server.create(running.shared, running.address, None)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("action", ["accept", "decline", "cancel"])
def test_a_call_that_the_user_leaves_alone_stays_held(served, monkeypatch, mode, action):
    monkeypatch.setattr(elicitation, "WAIT_SECONDS", 0 if action == "accept" else 3600)
    running, server = served
    with eliciting(server, mode, action) as setup:
        call, _ = setup.hold()
        assert call.result(20).structured_content["code"] == "confirmation_required"
        assert len(running.run("pending")[0]["pending"]) == 1
        assert setup.lock() == "locked"


@pytest.mark.parametrize("ending", ["time", "restart"])
def test_a_call_that_is_dropped_is_reported_as_lapsed(served, ending):
    running, server = served
    with eliciting(server) as setup:
        call, _ = setup.hold()
        running.run("clock_advance 10m") if ending == "time" else running.shared.restart()
        result = call.result(20)
        assert result.is_error and result.structured_content["approval"]["outcome"] == "lapsed"


def test_an_approved_call_that_fails_is_an_error(served):
    running, server = served
    with eliciting(server) as setup:
        call, _ = setup.hold()
        running.run("sim_fault hall.lock offline", "confirm p1")
        result = call.result(20)
        assert result.is_error and result.structured_content["approval"]["outcome"] == "approved"


def test_a_request_state_that_the_server_did_not_give_is_refused(served):
    with connected(served[1]) as client, pytest.raises(MCPError, match="Unknown requestState"):
        client.request("call_tool", TOOL, UNLOCK, request_state="p1")
