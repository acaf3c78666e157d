"""The report on runs of the real firmware, as a browser shows it."""

import copy
import json
from dataclasses import replace
from pathlib import Path

import pytest

from browser import DESKTOP, PHONE
from report_rig import run, run_demo
from velahome.bridge import Source
from velahome.errors import InputError
from velahome.evidence.results import CheckedBundle, Finding, Verification
from velahome.evidence.showing.report import render

SCRIPTED = {"en": "scripted, not a real model", "zh": "预设脚本，并非真实模型"}
MARKUP = '</pre></style><script>alert(1)</script><img src=x onerror="alert(2)">{{7*7}}'
CODES, CODES_SHOWN = "\x1b[31mred\x07\u202edesrever", r"\x1b[31mred\x07\u202edesrever"

# The least contrast, as WCAG measures it, between any text and what lies behind it.
LEAST_CONTRAST = """() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(c => c / 255)
    .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = e => {
    const colour = getComputedStyle(e).backgroundColor;
    return colour == 'rgba(0, 0, 0, 0)' ? behind(e.parentElement) : colour;
  };
  return Math.min(...[...document.body.querySelectorAll('*')]
    .filter(e => [...e.childNodes].some(n => n.nodeType == Node.TEXT_NODE && n.data.trim()))
    .map(e => light(getComputedStyle(e).color) / light(behind(e)))
    .map(ratio => Math.max(ratio, 1 / ratio)));
}"""
CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll('.card')]
  .filter(e => e.scrollWidth > e.clientWidth).map(e => e.className)"""


@pytest.fixture(scope="module")
def demo_runs(tmp_path_factory):
    return run_demo(tmp_path_factory.mktemp("demo"))


@pytest.fixture
def demo(demo_runs):
    return copy.deepcopy(demo_runs)


@pytest.fixture(scope="module")
def unruly(tmp_path_factory):
    """A scripted model that calls a tool which does not exist, and claims success in markup."""
    folder = tmp_path_factory.mktemp("unruly")
    calls = {"calls": [{"name": "<b>tool</b>", "arguments": {"<i>": CODES + "x" * 90}}]}
    exchanges = [
        {"user": "<u>lights</u>", "reply": calls},
        {"user": "<u>lights</u>", "rounds": [calls], "reply": {"content": MARKUP + CODES}},
    ]
    expect = {"transition": {"kitchen.light.power": "off -> on"}}
    steps = [
        {"send": "ask <u>lights</u>", "expect": expect},
        {"send": "ask more", "expect": expect},
    ]
    documents = {
        "script.yaml": {"source": {"kind": "scripted"}, "exchanges": exchanges},
        "unruly.yaml": {"title": MARKUP, "cassette": "script.yaml", "steps": steps},
    }
    for name, document in documents.items():
        (folder / name).write_text(json.dumps({"version": 1, **document}))
    bundle = run(folder / "unruly.yaml", folder)
    bundle.findings.append(Finding(bundle.path / "<b>.log", 7, MARKUP + CODES + "\ud800"))
    return Verification(folder, [bundle], [folder / "<s>.log"])


@pytest.fixture
def show(visit, tmp_path):
    def open_report(verification, language="en", **options):
        path = tmp_path / "report.html"
        path.write_text(render(verification, language), "utf-8")
        return visit(path.as_uri(), **options)

    return open_report


def words(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def test_a_step_goes_from_sentence_to_state_with_no_script_and_no_request(show, demo):
    page = show(demo, java_script_enabled=False)
    assert words(page, "h1") == ["Passed"]
    assert words(page, ".counts dd") == ["3", "20", "6", "0", "0"]
    sentence, model, tool, effect = words(page, "#b1-4 .flow dd")
    assert sentence == "厨房要是超过26度就制冷"
    assert model.index("asks for smart_env_query") < model.index("asks for smart_ac_control")
    assert "smart_ac_control room=kitchen power=on mode=cool changed from the model" in tool
    assert effect == "Kitchen · AC Power off → on Mode fan → cool"
    assert words(page, "#b1-4 .room:has(.changed) .caption b") == ["Kitchen"]
    assert words(page, "#b1-4 .device.changed mark") == ["on", "cool"]
    assert len(words(page, "#b1 .timings li")) == 5

    assert "unknown room" in words(page, "#b3-2 .tool")[0]
    assert words(page, "#b3-2 .effect") == ["Nothing changed."]
    assert not words(page, "#b3-2 mark")
    assert "45 °C was out of range" in words(page, "#b3-4 .tool")[0]

    page.press("#b2 summary", "Enter")
    assert '{"stage":"intent_understanding","text":"卧室温度是多少"}' in page.inner_text("#b2")
    assert (page.requested, page.complaints) == ([page.url], [])


@pytest.mark.parametrize("language", SCRIPTED)
def test_a_script_is_called_one_wherever_it_speaks(show, demo, language):
    bundle = demo.bundles[0]
    bundle.facts = replace(bundle.facts, source=Source("scripted", "deepseek", "deepseek-chat"))
    page = show(demo, language)
    for place in (".runs li:first-child", "#b1 .facts", "#b1 .reply", "#b1-1 .model", ".legend"):
        assert {SCRIPTED[language] in text for text in words(page, place)} == {True}, place
    assert SCRIPTED[language] not in page.text_content("#b2")
    assert "deepseek" not in page.content()
    assert page.content().count("openvela") == page.inner_text("#limits").count("openvela") == 1


def test_what_ran(show, demo):
    first, second, _ = demo.bundles
    source, commits = Source("replayed", "deepseek", "deepseek-chat"), {"a/b": "c0ffee", "d": None}
    first.facts = replace(first.facts, source=source, stand_in=True, commits=commits)
    first.signer, first.trusted, second.signer = "key-1", True, "key-2"
    page = show(demo)
    facts = words(page, ".facts")
    assert "native stand-in the built-in firmware as a host program" in facts[0]
    assert "deepseek-chat, replayed from a recording of deepseek" in facts[0]
    assert "a/b c0ffee d not recorded" in facts[0]
    assert "key-1 the key that you gave" in facts[0]
    assert "key-2 key not checked" in facts[1]
    for fact in ("not signed", "no model", first.facts.firmware_sha256):
        assert fact in facts[2]
    assert ["stand-in" in card for card in words(page, ".runs li")] == [True, False, False]


def test_steps_that_were_left_out_are_owned_up_to(show, demo):
    del demo.bundles[1].steps[2:]
    [notice] = words(show(demo), ".notice")
    assert notice.startswith("Only 2 of 7 steps are shown.")


def test_a_damaged_bundle_fails_with_errors_first_and_no_path_of_the_machine(show, tmp_path):
    folder = tmp_path / "my logs"
    lost = Finding(folder / "a/events.jsonl", 3, f"{folder}/a/x.log is missing")
    outside = Finding(tmp_path / "NOTICE", 1, "is short", "warning")
    bundles = [CheckedBundle(folder / "a", [outside]), CheckedBundle(folder / "b", [lost])]
    page = show(Verification(folder, bundles))
    assert words(page, "h1") == ["Failed"]
    assert words(page, "#findings li") == [
        "error a/events.jsonl:3 ./a/x.log is missing",
        "warning NOTICE:1 is short",
    ]
    assert "is not proof" in page.inner_text("#b2")
    assert "too damaged" in page.inner_text("#b2")
    assert str(tmp_path) not in page.content()


def test_unbound_logs_alone_prove_nothing(show, tmp_path):
    page = show(Verification(tmp_path, unbound=[tmp_path / "old/run.log"]))
    assert words(page, "h1") == ["Nothing proven"]
    assert words(page, "#unbound li") == ["old/run.log"]


def test_markup_and_escape_codes_stay_visible_text(show, unruly):
    page = show(unruly)
    assert page.locator("script, img, u, i, s").count() == 0
    assert words(page, ".bundle h2") == [MARKUP]
    assert words(page, "#b1-1 .sentence") == ["<u>lights</u>"]
    assert f"<b>tool</b> <i>={CODES_SHOWN}" in page.inner_text("#b1-1 .model")
    assert MARKUP in page.inner_text("#b1-1 .reply")
    assert words(page, "#b1-1 .model .words") == [MARKUP + CODES_SHOWN]
    assert words(page, "#findings .words") == [MARKUP + CODES_SHOWN + r"\ud800"]
    assert not set("\x1b\x07\u202e") & set(page.content())
    assert (page.requested, page.complaints) == ([page.url], [])


def test_a_failed_step_says_what_was_expected_and_a_failed_model_is_shown(show, unruly):
    page = show(unruly)
    assert "transition of kitchen.light.power Expected off → on Received off → off" in words(
        page, "#b1-1.failed .failure"
    )
    assert "HTTP error" in page.inner_text("#b1-2 .model")
    assert SCRIPTED["en"] not in page.inner_text("#b1-2 .reply")  # the firmware's own apology


def test_the_policy_would_stop_a_script_that_got_in(visit, demo, tmp_path):
    path = tmp_path / "report.html"
    page = render(demo, "en").replace("<main>", "<script>document.title = 'ran'</script><main>")
    path.write_text(page, "utf-8")
    opened = visit(path.as_uri())
    assert opened.title() == "Passed · velahome Evidence report"
    assert "Content Security Policy" in opened.complaints[0]


def test_a_secret_in_the_evidence_is_not_repeated(demo):
    key = "sk-" + "a1B2" * 8
    demo.bundles[0].steps[0].result.seen.reply.text.append(f"my key is {key}")
    page = render(demo, "en")
    assert "my key is [REDACTED]" in page
    assert key not in page


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("zh", "dark")])
def test_it_fits_and_can_be_read(show, demo, unruly, language, scheme):
    demo.bundles += unruly.bundles
    page = show(demo, language, color_scheme=scheme)
    assert page.evaluate("getComputedStyle(document.body).colorScheme") == scheme
    assert page.evaluate(LEAST_CONTRAST) >= 4.5
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        assert page.evaluate(CUT_OFF) == []


def test_a_print_is_light_and_holds_the_transcript(show, demo):
    page = show(demo, color_scheme="dark")
    printed = "document.querySelector('pre').checkVisibility()"
    assert not page.evaluate(printed)
    page.emulate_media(media="print")
    assert page.evaluate(printed)
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


def test_the_page_is_the_same_wherever_the_folder_lies(demo):
    moved = [replace(bundle, path=Path("elsewhere", bundle.path.name)) for bundle in demo.bundles]
    assert render(Verification(Path("elsewhere"), moved), "zh") == render(demo, "zh")


def test_an_unknown_language_is_refused(demo):
    with pytest.raises(InputError, match="no such language"):
        render(demo, "../en")
