"""With --lang zh, titles, refusals and findings are in Chinese."""

import re

import pytest

import phrases
from support import ROOT
from velahome.evidence.showing.translation import phrases as catalogue
from velahome.evidence.showing.translation import translate
from velahome.scenario import loader

CHINESE = re.compile(r"[\u4e00-\u9fff]")
# The sources look for these in a guest's output.
OF_THE_GUEST = {" [cut short]", "Sorry, I encountered an error.", "I can't do that."}
OF_THE_GUEST |= {"Unknown command: "}


def test_every_finding_and_failed_check_has_a_chinese_text():
    """A text in the sources may be a part of a phrase. Add new ones to words/findings.zh.yaml."""
    known, texts = "\0".join(catalogue("zh")), phrases.in_sources()
    assert "is no longer a copy of {}" in texts
    assert [text for text in texts if text not in known and text not in OF_THE_GUEST] == []


def test_every_refusal_of_the_firmware_has_a_chinese_text():
    sources = "".join(path.read_text("utf-8") for path in ROOT.glob("firmware/*/*.c"))
    messages = re.findall(r'\[VH_ERROR_\w+\] = \{"\w+", "(.+)"\}', sources)
    assert "unknown room" in messages
    assert [text for text in messages if not CHINESE.search(translate("zh", text))] == []


def test_every_translation_is_reached_and_keeps_its_blanks():
    for phrase, chinese in catalogue("zh").items():
        blanks = [f"<{number}>" for number in range(phrase.count("{}"))]
        translated = translate("zh", phrase.format(*blanks))
        assert translated == chinese.replace("*}", "}").format(*blanks)
        assert CHINESE.search(translated) and all(blank in translated for blank in blanks)


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("in a notice, is not signed", "在一条通知中，未签名"),
        ("is no longer a copy of is missing", "已不再是 is missing 的副本"),
        ("state of {0} {1*} \\1", "{0} {1*} \\1 的状态"),
        ("words of a stranger", "words of a stranger"),
    ],
)
def test_a_phrase_inside_another_is_translated_and_other_text_is_kept(english, chinese):
    assert (translate("zh", english), translate("en", english)) == (chinese, english)


def test_every_shipped_scenario_has_a_chinese_title():
    for path in ROOT.glob("demo/scenarios/*.yaml"):
        scenario = loader.parse(path)
        assert CHINESE.search(scenario.title_in("zh")), path
        assert not CHINESE.search(scenario.title_in("en")), path
