"""A kind that is invented at random works by tool, by sentence, by MCP and on the page."""

import json
import random
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from dashboard_rig import button, dashboard, panel, tile
from mcp_rig import connected, over_http


@dataclass
class Name:
    en: str
    zh: str


class Invention:
    """A kind with power, a level and a mode, under made-up names and with a random range."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self._characters = self.random.sample("麒麟琥珀玛瑙珊瑚翡翠鹦鹉骆驼蜻蜓葡萄芙蓉", 16)
        self.kind, self.level, self.mode, *self.choices = (self._name() for _ in range(6))
        self.step = self.random.choice([0.25, 0.5, 1, 5])
        self.least = self.random.randrange(4) * self.step
        self.most = self.least + self.random.randrange(12, 40) * self.step
        self.unit = self.random.choice(["rpm", "kPa", "g/h"])
        self.tool = f"smart_{self.kind.en}_control"

    def _name(self):
        syllables = (self.random.choice("bdgkvz") + self.random.choice("aiou") for _ in range(3))
        return Name("".join(syllables), self._characters.pop() + self._characters.pop())

    def levels(self, count):
        """Different values that the level can take, none of them at an end of its range."""
        steps = self.random.sample(range(1, 11), count)
        return [self.least + step * self.step for step in steps]

    def home(self):
        scale = {"min": self.least, "max": self.most, "step": self.step, "unit": self.unit}
        choices = {choice.en: {"zh": choice.zh} for choice in self.choices}
        fields = {
            "power": {"role": "power", "choices": ["off", "on"]},
            self.level.en: {"role": "level", "zh": self.level.zh, **scale},
            self.mode.en: {"role": "mode", "zh": self.mode.zh, "choices": choices},
        }
        return {
            "version": 1,
            "kinds": {self.kind.en: {"zh": self.kind.zh, "fields": fields}},
            "rooms": {"shed": {"zh": "工具房", "devices": {self.kind.en: None, "light": None}}},
        }


@pytest.fixture(params=range(2))
def invented(request, tmp_path):
    invention, path = Invention(request.param), tmp_path / "home.yaml"
    path.write_text(json.dumps(invention.home(), ensure_ascii=False), "utf-8")
    with dashboard(path) as site:
        yield invention, site


def test_it_is_driven_by_tool_sentence_mcp_and_page(invented, visit):
    invention, site = invented
    for drive in (by_tool, by_sentence, by_mcp):
        site.run("home_reset")
        drive(invention, site)
    site.run("home_reset")
    by_page(invention, site, visit(site.link, locale="zh-CN"))
    assert site.state("shed", "light")["power"] == "off"


def by_tool(invention, site):
    (level,), choice = invention.levels(1), invention.choices[1].en
    wanted = {"power": "on", invention.level.en: level, invention.mode.en: choice}
    assert site.shared.call("tool_call", invention.tool, {"room": "shed", **wanted})["ok"]
    refused = site.shared.call(
        "tool_call", invention.tool, {"room": "shed", invention.mode.en: "x"}
    )
    assert refused["code"] == "invalid_value"
    assert site.state("shed", invention.kind.en) == wanted


def by_sentence(invention, site):
    kind, level, mode = invention.kind, invention.level, invention.mode
    first, second = invention.levels(2)
    _, one, other = invention.choices
    for sentence, field, value, name in [
        (f"turn on the {kind.en}", "power", "on", kind.en),
        (f"关闭工具房的{kind.zh}", "power", "off", kind.zh),
        (f"set the {kind.en} {level.en} to {first:g}", level.en, first, kind.en),
        (f"把{kind.zh}的{level.zh}调到{second:g}", level.en, second, kind.zh),
        (f"set the {kind.en} to {one.en}", mode.en, one.en, kind.en),
        (f"把{kind.zh}调到{other.zh}", mode.en, other.en, kind.zh),
    ]:
        reply = site.run(f"smarthome_nl {sentence}")[-1]
        assert site.state("shed", kind.en)[field] == value, (sentence, reply)
        assert name in reply["detail"], (sentence, reply)


def by_mcp(invention, site):
    (level,) = invention.levels(1)
    with connected(over_http(site.address, site.tokens.mcp.value)) as client:
        schema = client.tools()[invention.tool].input_schema["properties"][invention.level.en]
        assert (schema["minimum"], schema["maximum"]) == (invention.least, invention.most)
        client.done(invention.tool, {"room": "shed", invention.level.en: level})
        (found,) = client.done("smart_device_query", {"name": invention.kind.zh})["devices"]
    assert found[invention.level.en] == level
    assert site.state("shed", invention.kind.en)[invention.level.en] == level


def by_page(invention, site, page):
    (level,), choice = invention.levels(1), invention.choices[2]
    place = f"shed.{invention.kind.en}"
    controls, fields = panel(page, place), tile(page, place).locator(":scope > .fields")
    controls.get_by_role("switch").click()
    expect(fields.first).to_have_text(f"{invention.kind.zh}电源 开")
    controls.get_by_role("slider", name=invention.level.zh).fill(f"{level:g}")
    expect(fields.last).to_contain_text(f"{invention.level.zh} {level:g} {invention.unit}")
    button(controls, choice.zh).click()
    expect(fields.last).to_contain_text(f"{invention.mode.zh} {choice.zh}")
    wanted = {"power": "on", invention.level.en: level, invention.mode.en: choice.en}
    assert site.state("shed", invention.kind.en) == wanted
