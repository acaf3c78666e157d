"""The forms, Undo and the history in a browser: at both sizes, and in both languages."""

import pytest
from playwright.sync_api import expect

from dashboard_rig import SCREENS, button, dashboard, open_page, panel, say


@pytest.fixture
def site():
    with dashboard() as running:
        yield running


def new(page, item_type):
    button(page, page.say(f"new.{item_type}")).click()
    return page.locator("#editor")


def choose(within, name, value):
    within.locator(f'[name="{name}"]').last.select_option(value)


def fill(within, name, value):
    within.locator(f'[name="{name}"]').last.fill(value)


def save(page):
    assert page.evaluate("editor.scrollWidth <= editor.clientWidth")
    button(page, page.say("form.save")).click()
    expect(page.locator("#editor")).to_be_hidden()


@pytest.mark.parametrize("screen", SCREENS)
def test_forms_make_a_scene_a_schedule_and_a_rule_that_run(site, visit, screen):
    site.run("clock_set 2027-03-01T06:00:00", "plan kitchen.light power=on brightness=40")
    page = open_page(visit, site.link, screen)
    expect(page.locator("#no-storage")).to_have_text(page.say("dashboard.no_storage"))

    form = new(page, "scene")
    fill(form, "name", "早 tea")
    choose(form, "room", "kitchen")
    save(page)
    expect(page.locator("#answer")).to_contain_text(page.say("done.kept"))

    form = new(page, "timer")
    fill(form, "time", "07:00")
    form.get_by_label(page.say("days.mon")).check()
    choose(form, "target", "scene")
    button(form, page.say("form.add_step")).click()
    choose(form, "target", "living_room.fan")
    choose(form, "set.power", "on")
    fill(form, "for", "20")
    save(page)
    expect(page.locator("#timer")).to_contain_text(f"07:00 {page.say('days.mon')}")

    form = new(page, "rule")
    choose(form, "reading", "hall.door.state")
    choose(form, "value", "open")
    fill(form, "for", "5")
    choose(form, "target", "notify")
    fill(form, "text", "<u>门</u> is open")
    save(page)
    expect(page.locator("#rule")).to_contain_text("<u>门</u> is open")

    scene, rule = (site.run(kind)[0][kind][0] for kind in ("scenes", "rules"))
    assert scene["steps"] == "kitchen.light power=on brightness=40; kitchen.kettle power=off"
    assert scene["best_effort"] and rule["hold_s"] == 300
    site.run("plan kitchen.light power=off", "clock_advance 61m")
    assert site.state("kitchen", "light")["power"] == "on"
    assert site.state("living_room", "fan")["power"] == "on"
    site.run("clock_advance 20m")
    assert site.state("living_room", "fan")["power"] == "off"
    assert page.complaints == []


def test_a_refused_form_stays_open_and_undo_reverses_a_change(site, visit):
    page = open_page(visit, site.link, "desktop-en")
    form = new(page, "timer")
    choose(form, "when", "after")
    fill(form, "wait", "999")
    choose(form, "wait_unit", "d")
    choose(form, "target", "kitchen.kettle")
    choose(form, "set.power", "on")
    button(form, "Save").click()
    expect(form.get_by_role("alert")).to_contain_text("That time cannot be used")
    button(form, "Cancel").click()

    say(page, "turn on the kitchen light")
    expect(page.locator(".room.lit")).to_have_count(1)
    button(page, "Undo").click()
    expect(page.locator(".room.lit")).to_have_count(0)


def test_nothing_in_a_form_becomes_another_step_or_command(site):
    unlock = "hall.lock state=unlocked"
    light = {"target": "kitchen.light", "set.power": "on"}
    scene = {"type": "scene", "name": "tea"}
    rule = {"type": "rule", "reading": "hall.door.state", "relation": "=", "value": "open"}
    for form, step in [
        (scene | {"name": f"tea {unlock};"}, light),
        (scene, {"target": "notify", "text": f"hello; {unlock}"}),
        (scene, light | {"set.power": f"on; {unlock}"}),
        (scene, light | {"set.brightness": "1\nconfirm p1"}),
        (scene, light | {"for": f"1s; {unlock}", "for_unit": "s"}),
        (scene, {"target": "scene", "scene": f"tea; {unlock}"}),
        (scene, {"target": "kitchen.light"}),
        (scene, ["kitchen.light"]),
        (rule | {"value": f"open {unlock};"}, light),
        ({"type": "timer", "when": "time", "time": f"07:00 {unlock};"}, light),
        ({"type": "confirm"}, light),
    ]:
        answer = site.api.post("keep", json={"form": form, "steps": [step]})
        assert answer.status_code == 409, (form, step)
    assert site.run("automations")[0]["automations"] == []

    words = f"{unlock} for 30s"
    body = {"form": scene, "steps": [{"target": "notify", "text": words}]}
    assert site.api.post("keep", json=body).status_code == 200
    assert site.run("scenes")[0]["scenes"][0]["step_list"] == [{"notify": words}]
    assert "A scene has that name" in site.api.post("keep", json=body).text


@pytest.mark.parametrize("screen", ["desktop-en", "phone-zh"])
def test_the_history_has_times_causes_and_a_chart(tmp_path, visit, screen):
    with dashboard(storage=tmp_path) as site:
        page = open_page(visit, site.link, screen)
        site.run("rule bedroom.temperature_c>28 bedroom.ac power=on")
        site.run("sim_set bedroom temperature_c=30")
        cause = page.locator("#timeline li", has_text=page.say("origins.rule")).first
        expect(cause).to_contain_text("r1")
        expect(cause.locator("time")).to_contain_text(":")
        page.select_option("#chart", "bedroom.sensors.temperature_c")
        expect(page.locator(".chart .line")).to_have_count(1)

        panel(page, "kitchen.kettle").get_by_role("switch").click()
        expect(page.locator("#timeline li").first).to_contain_text(page.say("origins.console"))
        expect(page.locator("#no-storage")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
