"""The dashboard in headless Chromium, against the real firmware."""

import os
import signal

import pytest
from playwright.sync_api import expect

from browser import PHONE
from dashboard_rig import UNLOCK, button, dashboard, panel, say, tab_to, tile
from mcp_rig import guest_of, on_qemu, serving
from standin_model import calls, light, says
from support import eventually

MARKUP = '<img src=x onerror="alert(1)"><u>'


@pytest.fixture
def site():
    with dashboard() as running:
        yield running


def test_a_sentence_a_crash_a_restart_and_a_stopped_server(visit):
    with serving(*on_qemu()) as server:
        page = visit(f"{server.address}/#token={server.user_token}")
        lit = page.locator(".room.lit")
        expect(page.locator("#facts")).to_contain_text("qemu")
        expect(page.locator("#facts")).to_contain_text("no model")
        say(page, "turn on the living room light")
        expect(lit).to_contain_text("Living room")
        expect(page.locator(".call")).to_contain_text("smart_light_control room=living_room")
        expect(page.locator(".call")).to_contain_text("Power off → on")

        os.kill(guest_of(server.process.pid), signal.SIGKILL)
        expect(lit).to_have_count(0)  # the service has restarted it, with its lights off
        expect(page.locator("#fault")).to_have_count(0)
        say(page, "打开卧室灯")
        expect(lit).to_contain_text("Bedroom")

        assert page.url == f"{server.address}/" and page.complaints == []
        assert all(url.startswith(f"{server.address}/") for url in page.requested)
    expect(page.get_by_text("The server does not answer")).to_be_visible()
    expect(page.locator(".pulse")).to_be_hidden()


def test_a_guest_that_stays_down_is_shown_and_can_be_restarted(site, visit):
    page = visit(site.link)
    expect(page.locator(".room")).to_have_count(4)
    site.shared.give_up("it was killed")  # no supervisor runs here
    expect(page.locator("#fault")).to_contain_text("The guest is down")
    button(page, "Restart the guest").click()
    expect(page.locator("#fault")).to_have_count(0)
    assert site.shared.status.up


def test_a_missing_and_a_wrong_token_are_named(site, visit):
    page = visit(site.address)
    expect(page.get_by_text("This tab has no token")).to_be_visible()
    page.goto(f"{site.address}/#token={site.tokens.mcp.value}")
    expect(page.get_by_text("The server refused this token")).to_be_visible()
    expect(page.locator(".room")).to_have_count(0)
    page.goto(site.link)
    expect(page.locator(".room")).to_have_count(4)


def test_the_keyboard_alone_sets_approves_and_chats(site, visit):
    page = visit(site.link)
    tab_to(page, button(page, "Living room · Light"))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("slider", name="Brightness"))
    page.keyboard.press("End")
    eventually(lambda: site.state("living_room", "light")["brightness"] == 100)
    page.keyboard.press("Escape")
    expect(button(page, "Living room · Light")).to_be_focused()

    site.run(UNLOCK)
    tab_to(page, button(page, "Approve"))
    for words in ("hall.lock state=unlocked", "from an MCP client", "left"):
        expect(page.locator("#approvals")).to_contain_text(words)
    expect(tile(page, "hall.lock").locator(".marks")).to_have_text("held for approval")
    page.keyboard.press("Enter")
    expect(page.locator("#approvals")).to_have_text("")
    assert site.state("hall", "lock") == {"state": "unlocked"}

    tab_to(page, page.locator("#sentence"))
    page.keyboard.type("turn on the kitchen light\n")
    expect(page.locator(".room.lit", has_text="Kitchen")).to_be_visible()


def test_a_device_says_why_it_did_not_change(site, visit):
    site.run("sim_fault bedroom.ac stuck", "sim_fault bedroom.light offline")
    page = visit(site.link)
    expect(tile(page, "bedroom.light")).to_contain_text("unavailable")
    expect(tile(page, "bedroom.light").locator("form")).to_have_count(0)

    valve = panel(page, "kitchen.valve")
    expect(valve.locator("form").get_by_role("button")).to_have_text(["closed", "open"])
    button(valve, "closed").click()
    expect(valve).to_contain_text("denied It is a safety device.")
    expect(button(valve, "open")).to_have_attribute("aria-pressed", "true")

    ac, marks = panel(page, "bedroom.ac"), tile(page, "bedroom.ac").locator(".marks")
    ac.get_by_role("slider").fill("20")
    expect(marks).to_have_text("accepted, not confirmed")
    expect(ac.get_by_role("slider")).to_have_value("26")
    site.run("sim_fault bedroom.ac none")
    ac.get_by_role("switch", name="Power").click()
    expect(marks).to_have_text("")


def test_a_change_from_elsewhere_keeps_the_focus_and_half_made_edits(site, visit):
    page = visit(site.link)
    page.fill("#sentence", "turn on the")
    slider = panel(page, "kitchen.light").get_by_role("slider")
    slider.hover(position={"x": 20, "y": 10})
    page.mouse.down()
    dragged = slider.input_value()
    site.run(UNLOCK, "timer 1m kitchen.light power=on brightness=90", "clock_advance 1m")
    expect(page.locator("#audit")).to_contain_text("from a timer")
    expect(page.locator(".room.lit")).to_contain_text("90%")
    expect(slider).to_be_focused()
    assert (slider.input_value(), page.input_value("#sentence")) == (dragged, "turn on the")
    page.mouse.up()
    eventually(lambda: site.state("kitchen", "light")["brightness"] == int(dragged) < 20)


def test_scenes_run_suggestions_become_rules_and_the_rest_can_be_removed(site, visit):
    habit = ["smarthome_nl turn on the bedroom ac", "plan all.ac power=off", "clock_advance 11m"]
    site.run("sim_set bedroom temperature_c=30", *habit * 3, UNLOCK)
    site.run("scene tea kitchen.kettle power=on", "remember bedroom.ac target_temp_c=24")
    site.run("timer every 2d if bedroom.humidity<40 bedroom.humidifier power=on")
    page = visit(site.link)
    expect(page.locator("#policy")).to_contain_text("confirm kind=lock")
    expect(page.locator("#timer")).to_contain_text("every 2 d 0:00:00")
    button(page, "Run").click()
    button(page, "Accept").click()
    for part, verb in [
        ("rule", "Remove"),
        ("timer", "Remove"),
        ("preference", "Forget"),
        ("approvals", "Reject"),
    ]:
        button(page.locator(f"#{part}"), verb).click()
        expect(page.locator(f"#{part} form")).to_have_count(0)
    assert [item["type"] for item in site.run("automations")[0]["automations"]] == ["scene"]
    assert site.state("kitchen", "kettle")["power"] == "on"
    assert site.state("hall", "lock") == {"state": "locked"}


def test_markup_stays_text_in_a_name_a_sentence_and_a_models_reply(tmp_path, model, visit):
    home = tmp_path / "home.yaml"
    home.write_text(f"version: 1\nrooms: {{den: {{devices: {{light: {{en: '{MARKUP}'}}}}}}}}")
    model.script(calls(light("den", power="on")), says(f"Done {MARKUP}"))
    with dashboard(home, model) as site:
        page = visit(site.link)
        say(page, f"surprise me with {MARKUP}")
        expect(page.locator(".reply .words")).to_have_text(f"Done {MARKUP}")
        expect(page.locator(".sentence")).to_have_text(f"surprise me with {MARKUP}")
        expect(page.locator(".room.lit .name b")).to_have_text(MARKUP)
        expect(page.locator(".call")).to_contain_text("smart_light_control room=den power=on")
        expect(page.locator(".by")).to_contain_text("scripted, not a real model")
        assert page.locator("img, u").count() == 0 and page.complaints == []


def test_a_phone_in_chinese_can_switch_language_and_keeps_a_refused_sentence(site, visit):
    site.run(UNLOCK)
    page = visit(site.link, viewport=PHONE, locale="zh-CN")
    expect(button(page, "批准")).to_be_in_viewport()
    say(page, "灯" * 90)
    expect(page.locator("#answer")).to_contain_text("line too long")
    expect(page.locator("#sentence")).to_have_value("灯" * 90)
    page.get_by_role("link", name="English").click()
    expect(button(page, "Approve")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
