"""The dashboard's API against the real firmware: what it sends, and what it never sends."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from dashboard_rig import UNLOCK, dashboard
from standin_model import says
from support import eventually
from velahome.serve.dashboard.monitor import FRESH, Monitor

LIGHT = {"room": "kitchen", "device": "light", "field": "power", "value": "on"}


@pytest.fixture
def site():
    with dashboard() as running:
        yield running


def test_the_page_holds_nothing_of_the_home_and_speaks_the_browsers_language(site):
    del site.api.headers["authorization"]
    page = site.api.get(site.address, headers={"accept-language": "de,zh-TW;q=0.9,en;q=0.8"})
    assert 'lang="zh-Hans"' in page.text and "厨房" not in page.text
    assert page.headers["content-security-policy"].startswith("default-src 'none'")
    assert "unsafe" not in page.headers["content-security-policy"]
    assert site.api.get("view").status_code == 401


def test_the_mcp_token_cannot_approve(site):
    site.run(UNLOCK)
    approval = {"seal": site.seal(), "verb": "confirm"}
    as_mcp = {"authorization": f"Bearer {site.tokens.mcp.value}"}
    assert site.api.post("decide", json=approval, headers=as_mcp).status_code == 401
    assert site.state("hall", "lock") == {"state": "locked"}
    assert site.api.post("decide", json=approval).status_code == 200
    assert site.state("hall", "lock") == {"state": "unlocked"}
    assert site.api.post("decide", json=approval).status_code == 409


def test_an_approval_does_not_pass_to_the_same_id_after_a_restart(site):
    held = site.run(UNLOCK)
    approval = {"seal": site.seal(), "verb": "confirm"}
    site.shared.restart()
    assert site.run(UNLOCK) == held
    answer = site.api.post("decide", json=approval)
    assert answer.status_code == 409 and "nothing was done" in answer.text
    assert site.state("hall", "lock") == {"state": "locked"}


def test_a_scene_that_was_replaced_since_it_was_shown_does_not_run(site):
    site.run("scene tea kitchen.light power=on")
    seal = site.seal()
    site.run("scene tea kitchen.kettle power=on")
    assert site.api.post("decide", json={"seal": seal, "verb": "scene"}).status_code == 409
    assert site.state("kitchen", "kettle")["power"] == "off"


def test_no_text_becomes_another_command(site):
    site.run(UNLOCK)
    seal = site.seal()
    for action, body, status in [
        ("say", {"mode": "offline", "text": "hello\nconfirm p1"}, 400),
        ("say", {"mode": "model", "text": "hello\rconfirm p1"}, 400),
        ("say", {"mode": "offline", "text": "confirm p1"}, 200),
        ("say", {"mode": "confirm", "text": "p1"}, 409),
        ("say", {"mode": "model", "text": " /reset"}, 409),
        ("say", {"mode": "offline", "text": "灯" * 90}, 400),
        ("say", {"mode": "offline", "text": ["confirm p1"]}, 400),
        ("say", {"line": "confirm p1"}, 400),
        ("decide", {"seal": "p1", "verb": "confirm"}, 409),
        ("decide", {"seal": seal, "verb": "confirm p1\nreject"}, 409),
        ("control", LIGHT | {"value": 'on"}\nconfirm p1'}, 200),
        ("control", LIGHT | {"room": "kitchen\nconfirm p1"}, 409),
        ("control", LIGHT | {"field": "color_temp_k", "value": 3000}, 409),
    ]:
        assert site.api.post(action, json=body).status_code == status, body
    assert site.api.post("say", content="[" * 50_000).status_code == 400
    assert [held["id"] for held in site.run("pending")[0]["pending"]] == ["p1"]
    assert site.state("kitchen", "light")["power"] == "off"


def test_the_controls_are_exactly_what_the_firmware_takes_for_each_device(site):
    view = Monitor(site.shared).latest()
    site.run("dry_run on")
    panels = [view.panel(device.room, device.id) for device in view.info.layout.devices]
    assert len([*filter(None, panels)]) == 14
    for panel in filter(None, panels):
        schema = view.tools[panel.tool]["input_schema"]["properties"]
        for control in panel.controls:
            scale = control.field.range
            for value in [scale.min, scale.max] if scale else schema[control.argument]["enum"]:
                arguments = panel.address | {control.argument: value}
                result = site.shared.call("tool_call", panel.tool, arguments)
                taken = result["ok"] or result["code"] == "denied"
                assert taken == (value in (control.choices or [value])), (panel, value, result)


def test_many_tabs_share_one_poll_which_leaves_no_audit_entry(site):
    before, started = site.run("audit"), time.monotonic()
    with ThreadPoolExecutor(8) as tabs:
        answers = list(tabs.map(site.api.get, ["view"] * 40))
    allowed = 1 + (time.monotonic() - started) / FRESH
    assert {answer.status_code for answer in answers} == {200}
    assert 1 <= "".join(site.said).count('"states":') <= allowed
    assert site.run("audit") == before


def test_the_view_and_the_controls_work_while_a_model_thinks(model):
    release = threading.Event()
    model.script(lambda: release.wait(20) and says("At last."))
    with dashboard(model=model) as site, ThreadPoolExecutor() as tab:
        asked = tab.submit(site.api.post, "say", json={"mode": "model", "text": "think"})
        eventually(lambda: model.requests)
        taken = site.api.post("control", json=LIGHT)
        meanwhile = site.api.get("view").text
        release.set()
        assert taken.status_code == 200 and "Waiting for the answer" in meanwhile
        assert asked.result().status_code == 200 and "At last." in site.api.get("view").text
        assert site.state("kitchen", "light")["power"] == "on"


def test_an_action_is_declined_while_something_else_holds_the_console(site):
    with site.shared.lock:
        declined = site.api.post("control", json=LIGHT)
        assert "Busy" in site.api.get("view").text
    assert declined.status_code == 409 and "nothing was sent" in declined.text
    assert site.state("kitchen", "light")["power"] == "off"


def test_restart_leaves_a_running_guest_alone(site):
    site.api.post("control", json=LIGHT)
    assert site.api.post("restart", json={}).status_code == 200
    assert site.state("kitchen", "light")["power"] == "on"
