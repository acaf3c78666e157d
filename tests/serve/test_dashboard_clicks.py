"""A click or a key does what the user meant, whatever arrives meanwhile or fails to."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from dashboard_rig import SCREENS, button, dashboard, open_page, panel, say
from mcp_rig import HOME, serving
from standin_model import call, calls, says
from support import eventually

COME_HOME = "plan hall.lock state=unlocked; kitchen.light power=on"


@pytest.fixture
def site():
    with dashboard() as running:
        yield running


@pytest.mark.parametrize("screen", SCREENS)
def test_approvals_keep_their_places_and_the_chat_tells_the_outcome(site, visit, screen):
    page = open_page(visit, site.link, screen)
    rows, approve = page.locator("#approvals li"), page.say("verbs.confirm")
    say(page, "unlock the front door")
    expect(button(page, approve)).to_be_in_viewport()
    button(page, approve).hover()
    aimed_at = button(page, approve).bounding_box()

    site.run(COME_HOME)
    expect(rows).to_have_count(2)
    expect(rows.first).to_contain_text("p1")
    assert button(rows.first, approve).bounding_box() == aimed_at

    site.run("reject p1")  # from elsewhere, while the pointer rests on its Approve
    expect(page.locator(".settled")).to_contain_text(page.say("settled.rejected"))
    expect(rows.first).to_have_attribute("inert", "")
    page.mouse.down()
    page.mouse.up()
    assert site.state("hall", "lock") == {"state": "locked"}

    button(rows.last, approve).click()
    expect(page.locator("#answer")).to_contain_text(page.say("done.confirm"))
    assert site.state("hall", "lock") == {"state": "unlocked"}


def test_the_chat_tells_of_a_lapse(site):
    site.api.post("say", json={"mode": "offline", "text": "unlock the front door"})
    site.run("clock_advance 1h")
    eventually(lambda: "Nobody approved it in time" in site.api.get("view").text)


def test_the_chat_tells_of_an_approval_given_while_the_model_still_thinks(model):
    release = threading.Event()
    unlock = call(
        '{"room":"hall","device":"lock","state":"unlocked"}', "smart_safety_control", id="call_0"
    )
    model.script(calls(unlock), lambda: release.wait(20) and says("It waits for you."))
    with dashboard(model=model) as site, ThreadPoolExecutor() as tab:
        tab.submit(site.api.post, "say", json={"mode": "model", "text": "let me in"})
        approved = site.api.post("decide", json={"seal": site.seal(), "verb": "confirm"})
        release.set()
        assert approved.status_code == 200
        eventually(lambda: "Approved." in site.api.get("view").text)
        assert "Held for your approval" not in site.api.get("view").text


def test_a_suspended_server_is_shown_as_gone_and_a_stale_click_does_nothing(visit):
    with serving("--target", "native", "--home", str(HOME)) as server:
        link = f"{server.address}/#token={server.user_token}"
        pages = [open_page(visit, link, screen) for screen in SCREENS]
        say(pages[0], "unlock the front door")
        approve = button(pages[0], "Approve")
        approve.hover()
        server.process.send_signal(signal.SIGSTOP)
        try:
            approve.click()
            for page in pages:
                page.mouse.wheel(0, 2000)
                expect(page.get_by_text(page.say("link.stopped"))).to_be_in_viewport()
            time.sleep(0.5)
        finally:
            server.process.send_signal(signal.SIGCONT)
        expect(pages[0].locator("#answer")).to_contain_text("too late, so nothing was done")
        for page in pages:
            expect(page.locator(".pulse")).to_be_visible()
            expect(page.locator("#approvals li")).to_have_count(1)


def test_an_idle_page_asks_for_nothing_and_still_counts_down(site, visit):
    site.run("timer 10m kitchen.light power=on")
    page = open_page(visit, site.link, "desktop-en")
    left = page.locator("[data-ends]")
    expect(left).not_to_have_text(left.inner_text())
    page.requested.clear()
    for _ in range(2):
        expect(left).not_to_have_text(left.inner_text())
    assert page.requested == []


def test_the_last_of_two_quick_writes_wins(site, visit):
    page = open_page(visit, site.link, "desktop-en")
    light = panel(page, "kitchen.light")
    with site.shared.lock:  # so that the first write is still under way
        light.get_by_role("switch").dblclick()
    expect(page.locator("#audit li", has_text="power=off")).to_have_count(1)
    assert site.state("kitchen", "light")["power"] == "off"

    slider = light.get_by_role("slider")
    start = slider.input_value()
    with site.shared.lock:
        with page.expect_request("**/api/control?*"):
            slider.fill("7")
        slider.fill(start)
    expect(page.locator("#audit li").first).to_contain_text(f"brightness={start}")
    assert site.state("kitchen", "light")["brightness"] == int(start)


def test_a_draft_outlasts_a_reload_and_composing_sends_nothing(site, visit):
    page = open_page(visit, site.link, "phone-zh")
    page.check("[value=offline][type=radio]")
    page.fill("#sentence", "打开")
    page.get_by_role("link", name="English").click()
    expect(button(page, "Send")).to_be_visible()
    expect(page.locator("#sentence")).to_have_value("打开")
    expect(page.locator("[value=offline][type=radio]")).to_be_checked()

    page.press("#sentence", "End")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.imeSetComposition", {"text": "chu", "selectionStart": 3, "selectionEnd": 3}
    )
    page.keyboard.press("Enter")
    keyboard.send("Input.insertText", {"text": "厨房灯"})
    page.keyboard.press("Enter")
    expect(page.locator(".room.lit")).to_contain_text("Kitchen")
    expect(page.locator(".sentence")).to_have_text(["打开厨房灯"])


def test_a_panel_closes_by_its_button_and_when_the_focus_leaves(site, visit):
    page = open_page(visit, site.link, "phone-en")
    kettle = panel(page, "kitchen.kettle")
    button(kettle, "Close").click()
    expect(kettle).to_be_hidden()
    panel(page, "kitchen.kettle").get_by_role("switch").press("Tab")
    expect(kettle).to_be_hidden()


def test_a_replay_says_what_it_can_answer_and_claims_no_refused_action(visit):
    script = HOME.parents[1] / "cassettes" / "scripted.yaml"
    with serving("--target", "native", "--home", str(HOME), "--replay", str(script)) as server:
        page = open_page(visit, f"{server.address}/#token={server.user_token}", "desktop-en")
        say(page, "write me a poem")
        reply = page.locator(".reply").last
        expect(reply).to_contain_text("The recording has no answer")
        assert "404" not in reply.inner_text()
        button(reply, "厨房要是超过26度就制冷").click()
        expect(page.locator(".words")).to_contain_text("没能打开")
