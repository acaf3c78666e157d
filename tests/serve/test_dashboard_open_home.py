"""The dashboard in Chromium with declared kinds, every sort of control, and the largest home."""

import re

import pytest
from playwright.sync_api import expect

from browser import PHONE
from dashboard_rig import button, dashboard, panel, tab_to, tile
from open_homes import large_home, varied_home
from velahome.serve.dashboard.search import PAGE_SIZE


@pytest.fixture
def varied(tmp_path):
    with dashboard(varied_home(tmp_path)) as site:
        yield site


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    with dashboard(large_home(tmp_path_factory.mktemp("large"))) as site:
        yield site


def shown(site, **query):
    """The devices that a view holds, as "room.device"."""
    answer = site.api.get("view", params=query)
    assert answer.status_code == 200
    return re.findall(r'id="tile-([\w.]+)"', answer.text)


def test_each_role_has_a_control_that_works(varied, visit):
    page = visit(varied.link)

    def use(place, act, words):
        act(page.locator(f'[id="panel-{place}"]'))
        expect(tile(page, place).locator(":scope > .fields").last).to_contain_text(words)

    panel(page, "study.lamp")
    use("study.lamp", lambda lamp: button(lamp, "blue").click(), "blue")
    page.keyboard.press("Escape")
    panel(page, "study.radiator")
    use("study.radiator", lambda ac: ac.get_by_role("slider").fill("5.5"), "5.5 °C")
    page.keyboard.press("Escape")
    panel(page, "study.media")
    use("study.media", lambda media: button(media, "Play").click(), "playing")
    use("study.media", lambda media: button(media, "Next track").click(), "Track 2")
    use("study.media", lambda media: media.get_by_role("switch", name="Mute").click(), "muted")
    use("study.media", lambda media: button(media, "Pause").click(), "paused")
    page.keyboard.press("Escape")
    panel(page, "greenhouse.pump").get_by_role("spinbutton").fill("250000")
    use("greenhouse.pump", lambda pump: button(pump, "Set").click(), "Quota 250000 mL")
    page.keyboard.press("Escape")

    panel(page, "greenhouse.valve").get_by_role("slider").fill("40")
    expect(page.locator("#approvals")).to_contain_text("Greenhouse · Valve Position → 40%")
    button(page, "Approve").click()
    expect(page.locator("#approvals")).to_have_text("")
    assert varied.state("greenhouse", "valve") == {"state": "open", "position": 40}
    assert page.complaints == []


def test_steps_and_examples_are_in_the_homes_own_words(varied, visit):
    varied.run("rule greenhouse.soil.moisture<30 greenhouse.pump jet=drip flow_delta=0.5")
    page = visit(varied.link, locale="zh-CN")
    expect(page.locator("#rule")).to_contain_text("温室 · 土壤传感器 土壤湿度 < 30%")
    expect(page.locator("#rule")).to_contain_text("出水 → 滴灌")
    expect(page.locator("#rule")).to_contain_text("流量 +0.5 L/min")
    button(page, "打开书房的灯").click()
    expect(page.locator(".room.lit")).to_contain_text("书房")


def test_a_safety_device_keeps_its_position_through_a_restart(varied):
    varied.run("sim_set greenhouse.valve position=40")
    varied.shared.restart()
    assert varied.state("greenhouse", "valve") == {"state": "open", "position": 40}


def test_the_pages_of_the_largest_home_hold_each_device_once(large):
    pages = [shown(large, page=number) for number in range(1, 512 // PAGE_SIZE + 1)]
    assert {len(page) for page in pages} == {PAGE_SIZE}
    devices = [device.path for device in large.shared.home_info().layout.devices]
    assert [path for page in pages for path in page] == devices
    assert shown(large, page="9" * 5000) == pages[-1]
    assert shown(large, page="-1") == shown(large, page="二") == pages[0]


@pytest.mark.parametrize("words", ["Room 64 LIGHT", "64号房 灯", "64号房的灯", "lamp room_64"])
def test_search_takes_either_language(large, words):
    assert shown(large, search=words) == ["room_64.light"]


def test_the_keyboard_finds_and_sets_one_device_of_512_on_a_phone(large, visit):
    large.run("plan room_2.fan power=on; room_50.curtain position=30")
    page = visit(large.link, viewport=PHONE)
    tab_to(page, button(page, "Next"))
    page.keyboard.press("Enter")
    expect(page.locator("#pager")).to_contain_text("Page 2 of 8")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    page.get_by_label("What is on").press("Space")
    expect(page.locator(".name b")).to_have_text(["Fan", "Curtain"])
    page.get_by_label("Floor", exact=True).select_option(label="Floor 4")
    expect(page.locator(".caption b")).to_have_text(["Room 50"])
    page.get_by_label("What is on").press("Space")
    page.get_by_role("searchbox").press_sequentially("60 加湿器")
    expect(page.locator("#matches")).to_have_text("1 of 512 devices")
    expect(page.get_by_role("searchbox")).to_be_focused()

    tab_to(page, button(page, "Room 60 · Humidifier"))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("switch", name="Power"))
    page.keyboard.press("Space")
    expect(page.locator(".device.on")).to_have_count(1)
    assert large.state("room_60", "humidifier")["power"] == "on"
    page.fill("#search", "attic")
    expect(page.get_by_text("No device matches.")).to_be_visible()


def test_long_lists_are_folded_but_an_approval_shows_every_step(tmp_path, visit):
    steps = "; ".join(f"room_{n}.fan power=on" for n in range(1, 9))
    with dashboard(large_home(tmp_path, rooms=8)) as site:
        site.run(*(f"scene breeze{n} {steps}" for n in range(10)))
        site.run("policy confirm kind=fan", f"plan {steps}")
        page = visit(site.link)
        expect(page.locator("#approvals .effect")).to_have_count(8)
        expect(page.locator("#scene li")).to_have_count(6)
        expect(page.locator("#scene li").first).to_contain_text("and 4 more steps")
        page.get_by_label("Show all 10").check()
        expect(page.locator("#scene li")).to_have_count(10)
