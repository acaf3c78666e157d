"""The offline language on the native firmware. Every sentence here is model-written."""

import json
from pathlib import Path

import pytest

from standin_model import calls, light, says
from support import ROOT, cli
from velahome.bench.intents import cases, responders, trial
from velahome.bench.intents.judge import Verdict
from velahome.session import Session
from velahome.targets import TargetOptions, choose

SENTENCES = cases.load(Path(__file__).with_name("sentences.jsonl"))
DEV = ROOT.parent / "shared/intents/dev.jsonl"

UNSUPPORTED = "unsupported smart home intent"
QUESTION_BACK = "clarification needed"


@pytest.fixture(scope="module")
def native():
    with Session(choose(TargetOptions("native"))) as session:
        yield session


@pytest.fixture
def home(native):
    native.send("home_reset")
    return native


def say(home, text):
    return home.send(f"smarthome_nl {text}").results[-1]


def lights_on(home):
    return [room for room, state in home.state().items() if state["light"]["power"] == "on"]


@pytest.mark.parametrize("case", SENTENCES, ids=lambda case: Path(case.place).name)
def test_a_sentence_does_what_its_label_says(native, case):
    (result,) = trial.run(native, responders.offline, [case])
    assert result.verdict is Verdict.RIGHT, f"{case.text} → {result.said}"


def test_the_public_development_set():
    if not DEV.exists():
        pytest.skip("opt-in: put the public sentences at ../shared/intents/dev.jsonl")
    report = json.loads(cli("bench", "intents", DEV, "--target=native", "--json").stdout)
    assert [row["lang"] for row in report["scores"]] == ["en", "zh"]
    for row in report["scores"]:
        assert row["right"] >= 0.97 * row["requests"] > 0
        assert row["wrong_change"] == row["acted_on_decline"] == 0


@pytest.mark.parametrize(
    ("text", "error", "reason"),
    [
        ("frobnicate the kitchen light", UNSUPPORTED, "“frobnicate”"),
        ("switch on the garage lamp", "unknown room", "“garage”, only: living room, bedroom"),
        ("打开书房的空调", "unknown room", "“书房”，只有：客厅、卧室、厨房"),
        ("turn off the kitchen oven", UNSUPPORTED, "“oven”"),
        ("make the bedroom lamp purple", UNSUPPORTED, "white only"),
        ("kitchen light on if the cat comes in", UNSUPPORTED, "time or condition"),
        ("kitchen AC to 5 degrees celsius", UNSUPPORTED, "from 16 to 30"),
        ("turn on the kitchen light and turn off the kitchen light", UNSUPPORTED, "conflict"),
        ("turn on the kitchen light instead of the bedroom light", UNSUPPORTED, "not a command"),
        ("make the kitchen light as bright as the bedroom", UNSUPPORTED, "not a command"),
        ("turn off the bedroom light from the kitchen", UNSUPPORTED, "not a command"),
        ("open the bedroom curtains", UNSUPPORTED, "“curtains”"),
        ("打开燃气阀", UNSUPPORTED, "“燃气阀”"),
        ("bedroom 24", QUESTION_BACK, "The light or the AC?"),
        ("卧室24", QUESTION_BACK, "灯还是空调？"),
        ("turn it off", QUESTION_BACK, "The light or the AC?"),
        ("turn on the lamp", QUESTION_BACK, "Which room"),
        ("set the bedroom temperature", QUESTION_BACK, "to what?"),
    ],
)
def test_a_refusal_says_why_and_calls_no_tool(home, text, error, reason):
    before = home.snapshot()
    refusal = say(home, text)
    assert refusal["error"] == error and reason in refusal["detail"]
    assert home.snapshot() == before


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("is the kitchen light on?", "No, the kitchen light is off."),
        ("how warm is the bedroom", "It is 25.8 °C in the bedroom."),
        ("how humid is the lounge", "The living room humidity is 55%."),
        ("厨房灯开着吗", "不，厨房的灯关着。"),
        ("卧室现在多少度", "卧室现在25.8度。"),
    ],
)
def test_an_answer_is_a_sentence_in_the_language_of_the_question(home, question, answer):
    assert say(home, question)["message"] == answer


@pytest.mark.parametrize(
    ("text", "answer"), [("turn on the lamp", "the kitchen"), ("开灯", "厨房")]
)
def test_an_answer_completes_the_sentence_that_got_a_question_back(home, text, answer):
    assert say(home, text)["error"] == QUESTION_BACK
    say(home, answer)
    assert lights_on(home) == ["kitchen"]


@pytest.mark.parametrize(
    ("text", "answer", "device", "field"),
    [
        ("bedroom 24", "the AC", "ac", "target_temp_c"),
        ("卧室24", "空调", "ac", "target_temp_c"),
        ("bedroom 24", "the light", "light", "brightness"),
    ],
)
def test_a_device_completes_a_bare_number(home, text, answer, device, field):
    say(home, text)
    say(home, answer)
    assert home.state()["bedroom"][device][field] == 24


@pytest.mark.parametrize("pronoun", ["turn it off", "把它关掉"])
@pytest.mark.parametrize(
    "route",
    [
        "smarthome_nl kitchen light on",
        'tool_call smart_light_control {"room":"kitchen","power":"on"}',
        "ask light up the kitchen",
    ],
)
def test_it_is_the_last_device_addressed_by_any_route(home, model, route, pronoun):
    model.script(calls(light(power="on")), says("Done."))
    home.use_model(model.server_port, "stand-in", "made-up-token")
    say(home, "bedroom light on")
    home.send(route)
    assert lights_on(home) == ["bedroom", "kitchen"]
    say(home, pronoun)
    assert lights_on(home) == ["bedroom"]


def test_it_is_none_of_several_devices(home):
    say(home, "switch on the bedroom and kitchen lamps")
    assert say(home, "turn it off")["error"] == QUESTION_BACK
    assert lights_on(home) == ["bedroom", "kitchen"]
