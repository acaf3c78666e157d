"""The report of real runs with declared kinds and with 512 devices, and of released evidence."""

import json
import shutil

from open_homes import large_home, varied_home
from support import ROOT, cli


def report_of(home, lines, language="en"):
    scenario, out = home.with_name("scenario.yaml"), home.with_name("out")
    steps = [{"send": line} for line in lines]
    scenario.write_text(json.dumps({"version": 1, "home": home.name, "steps": steps}))
    cli("run", scenario, "--target", "native", "--out", out, "--lang", language)
    return (out / "report.html").as_uri()


def words(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def test_declared_kinds_are_drawn_by_their_roles_with_their_names_and_units(tmp_path, visit):
    lines = ["plan greenhouse.pump power=on flow=3 jet=drip", "plan greenhouse.pump flow=9"]
    page = visit(report_of(varied_home(tmp_path), lines, "zh"))
    assert words(page, "#b1-1 .effect") == [
        "温室 · 水泵 电源 关 → 开 流量 0 L/min → 3 L/min 出水 喷雾 → 滴灌"
    ]
    assert words(page, "#b1-1 .floor") == ["楼上", "花园"]
    bars = page.locator(".device.changed .filled").all()
    assert [bar.get_attribute("d") for bar in bars] == ["M33 56h7.5", "M33 56h22.5"]
    for symbol, names in {
        "leaf": ["土壤传感器"],
        "bolt": ["电表"],
        "drop": ["水泵", "水浸"],
    }.items():
        assert words(page, f"#b1-1 .device:has(.{symbol}) .name b") == names
    assert page.complaints == []


def test_a_large_home_is_drawn_once_and_a_step_draws_what_it_touched(tmp_path, visit):
    lines = ["plan room_40.light power=on", "plan all.fan power=on", "home_version"]
    page = visit(report_of(large_home(tmp_path), lines))
    assert page.locator(".whole-home:not([open]) .device").count() == 512
    assert words(page, "#b1-1 .caption b") == ["Room 40"]
    assert words(page, "figcaption") == ["8 of 512 devices", "16 of 512 devices"]
    assert words(page, "#b1-2 .effect summary") == ["56 more changes"]
    assert page.locator("#b1-2 .change").count() == 64
    assert page.locator("#b1-3 .device").count() == 0


def test_released_evidence_keeps_its_names_and_units(tmp_path, visit):
    folder = shutil.copytree(ROOT / "tests/released/30be86b/logs", tmp_path / "logs")
    cli("report", folder, "--lang", "zh")
    effects = words(visit((folder / "report.html").as_uri()), ".effect")
    assert any("客厅 · 灯 电源 关 → 开 亮度 60% → 78% 色温 4000 K → 4200 K" in e for e in effects)
    assert any("状态 已上锁 → 未上锁" in effect for effect in effects)
