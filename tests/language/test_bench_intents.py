"""`velahome bench intents`: its verdicts, its files, a stand-in model, and the peer."""

import json

import pytest

from standin_model import call, calls, fails, light, says
from support import ROOT, cli
from velahome.bench.intents import cases, groups
from velahome.errors import InputError
from velahome.targets import TargetOptions, choose


def control(text, room="kitchen", device="light", lang="en", **fields):
    expect = [{"room": room, "device": device, **fields}]
    return {"text": text, "lang": lang, "kind": "control", "expect": expect}


def query(text, room):
    return {"text": text, "lang": "en", "kind": "query", "expect": {"room": room}}


def decline(text):
    return {"text": text, "lang": "en", "kind": "decline", "expect": None}


ON = control("turn on the kitchen light", power="on")
DONE = says("Done.")


@pytest.fixture
def write(tmp_path):
    def write(*labels):
        path = tmp_path / "my sentences.jsonl"
        path.write_text("".join(json.dumps(item) + "\n" for item in labels))
        return path

    return write


def bench(path, *options, status=0):
    command = ["bench", "intents", path, "--target=native", "--json", "--failures", *options]
    return json.loads(cli(*command, status=status).stdout)


def verdicts(report):
    return {failure["text"]: failure["verdict"] for failure in report["failures"]}


def asking(model):
    return "--ask", "--upstream", model.url, "--model", "stand-in"


def test_labels_that_disagree_with_the_home_get_the_verdict_they_earn(write):
    mislabelled = [
        (control("frobnicate the kitchen light", power="on"), "missed"),
        (control("kitchen light on", power="on", brightness=55), "wrong change"),
        (control("bedroom light on", power="on"), "wrong change"),
        (control("kitchen light off", power="on"), "wrong change"),
        (control("kitchen light to 60%", brightness=61), "wrong change"),
        (control("kitchen light to 60% and 5000K", brightness=60), "wrong change"),
        (control("dim the kitchen light", brightness_delta="up"), "wrong change"),
        (query("is the bedroom light on", "kitchen"), "missed"),
        (query("is the kitchen light on", None), "missed"),
        (decline("kitchen AC on"), "wrong change"),
        (decline("kitchen AC off"), "wrong change"),
    ]
    right = [ON, query("are any lights on", None), decline("sing me a song")]
    report = bench(write(*right, *(label for label, _ in mislabelled)))
    assert verdicts(report) == {label["text"]: verdict for label, verdict in mislabelled}
    assert (report["target"], report["model"]) == ("native", None)
    assert report["scores"] == [
        {"listener": "offline", "lang": "en", "accuracy": 0.182, "requests": 11, "right": 2}
        | {"wrong_change": 6, "to_decline": 3, "acted_on_decline": 2, "unanswered": 0}
    ]


def test_the_table_names_what_ran_and_where_a_failure_stands(write, target_name):
    path = write(ON, control("厨房灯变魔术", lang="zh", power="on"))
    failure, heading, _, *rows = cli(
        "bench", "intents", path, "--target", target_name, "--failures"
    ).stdout.splitlines()
    assert failure.startswith(f"{path}:2: offline: missed: 厨房灯变魔术 → ")
    assert f"target: {target_name} (" in heading and heading.endswith("model: none")
    assert [row.split()[1:3] for row in rows] == [["en", "100.0%"], ["zh", "0.0%"]]


def test_a_file_typed_loosely_and_saved_on_windows_reads_the_same(write):
    plain = cases.load(write(ON, decline("你好")))
    path = write(control(ON["text"], "Kitchen ", lang="en-GB", power="ON"), decline("你好"))
    path.write_bytes((path.read_text() + " \n\n").replace("\n", "\r\n").encode("utf-8-sig"))
    assert cases.load(path) == plain


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": ', "not valid JSON"),
        (b"[" * 15_000, "not valid JSON"),
        (b"x" * 20_000, "longer than"),
        ('"开灯"'.encode("gbk"), "not UTF-8"),
        ([], "not of type 'object'"),
        ({"text": "hello", "lang": "en"}, "'kind' is a required"),
        ({**ON, "expect": None}, "expect: "),
        ({**ON, "kind": "decline"}, "expect: "),
        (control("lamp on", powr="on"), "powr"),
        (control("brighter", brightness_delta=10), "brightness_delta: "),
        (decline("灯" * 90), "line too long"),
        (decline("hello\nhome_reset"), "the character"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_line_is_named(write, line, cause):
    path = write(ON)
    line = line if isinstance(line, bytes) else json.dumps(line).encode()
    path.write_bytes(path.read_bytes() + b"\n" + line)
    with pytest.raises(InputError, match=cause) as refusal:
        cases.load(path)
    assert refusal.value.cause.startswith(f"{path}:3: ")


@pytest.mark.parametrize(
    ("labels", "options", "cause"),
    [
        ([ON, query("attic?", "attic")], [], ":2: no room 'attic'"),
        ([control("lamp", mode="cool")], [], ":1: kitchen has no light with mode"),
        ([], [], "holds no sentences"),
        ([ON], ["--model", "any"], "without --ask"),
        ([ON], ["--ask"], "API_KEY"),
    ],
)
def test_wrong_input_scores_nothing(write, labels, options, cause):
    done = cli("bench", "intents", write(*labels), "--target=native", *options, status=2)
    assert cause in done.stderr and not done.stdout


def test_a_model_is_judged_by_its_calls_and_a_replay_scores_the_same(write, model, tmp_path):
    read = call('{"room":"bedroom"}', "smart_env_query", id="call_0")
    there_and_back = [calls(light(brightness=9)), calls(light(brightness=40)), DONE]
    model.script(
        *[calls(light(power="on")), DONE] * 2,
        *[calls(read), says("It is warm.")] * 2,
        *[says("The kitchen light is now off.")] * 2,
        *there_and_back,
        DONE,
    )
    labels = [ON, query("warm?", "bedroom"), control("lamp off", power="off"), decline("a joke")]
    path, cassette = write(*labels), tmp_path / "answers.yaml"

    live = bench(path, *asking(model), "--record", cassette)
    assert verdicts(live) == {"lamp off": "missed", "a joke": "wrong change"}
    assert (live["model"]["kind"], live["model"]["model"]) == ("live", "stand-in")
    assert [message["content"] for message in model.messages("user")] == ["a joke"]

    replayed = bench(path, "--ask", "--replay", cassette)
    assert replayed["model"]["kind"] == "replayed" and replayed["scores"] == live["scores"]


def test_the_offline_fallback_earns_a_model_nothing(write, model):
    model.script(*[fails(503, "overloaded")] * 20)
    report = bench(write(ON), *asking(model), status=3)
    assert verdicts(report) == {ON["text"]: "unanswered"}
    assert report["scores"][0]["right"] == 0


def test_a_model_that_never_answers_ends_the_run_early(write, model):
    model.script(*[fails(402, "out of balance")] * 40)
    command = ["bench", "intents", write(*[ON] * 20), "--target=native", *asking(model)]
    assert ":5: 5 sentences in a row" in cli(*command, status=3).stderr
    assert len(model.requests) <= 10


def test_hassil_is_scored_in_the_same_home(write):
    pytest.importorskip("hassil", reason="opt-in: install the `peer` extra")
    labels = [
        ON,
        control("打开卧室的空调", "bedroom", "ac", "zh", power="on"),
        control("set the lounge brightness to 15%", "living_room", brightness=15),
        query("what is the temperature in the lounge", "living_room"),
        control("kitchen lamp a touch dimmer", brightness_delta="down"),
    ]
    (failure,) = bench(write(*labels), "--hassil")["failures"]
    assert failure["listener"].startswith("hassil") and failure["text"] == labels[-1]["text"]


CABIN = """
version: 1
floors:
  upstairs:
kinds:
  pump:
    fields:
      power: {choices: [off, on], role: power}
rooms:
  porch:
    zh: 门廊
    devices:
      light:
      pump:
      gate: {kind: lock, en: front gate}
  loft:
    floor: upstairs
    devices:
      light:
      radio: {kind: media, en: radio}
policy:
  rules:
    - confirm: {kind: lock}
"""
LIT = [{"power": "on"}]


@pytest.fixture
def cabin(tmp_path):
    path = tmp_path / "My Cabin.yaml"
    path.write_text(CABIN, "utf-8")
    return path


def in_cabin(text, expect, **labels):
    return {"home": "My Cabin.yaml", "text": text, "expect": expect, **labels}


def test_any_home_and_kind_is_judged_by_its_end_states(write, cabin):
    half_lit = {"all.light": {"power": "on", "brightness": 50}}

    def level(text, *wanted):
        return in_cabin(text, {"loft.light": [{"brightness": w} for w in wanted]}, setup=half_lit)

    right = [
        in_cabin("turn on the porch pump", {"Porch.Pump": [{"power": "ON"}]}),
        in_cabin("unlock the front gate", {"porch.gate": [{"state": "unlocked"}]}),
        in_cabin("unlock the front gate", {}, type="held"),
        in_cabin("turn on all the lights", {"loft.light": LIT}, may=["porch.light"]),
        in_cabin("打开门廊的灯", {"porch.light": LIT}),
        level("loft light to 55%", "up"),
        level("loft light to 45%", 10, [40, 45]),
        {"text": "kitchen light on", "expect": {"kitchen.light": LIT}},
    ]
    mislabelled = [
        (in_cabin("frobnicate the porch pump", {"porch.pump": LIT}), "missed"),
        (in_cabin("loft light on", {"loft.light": LIT, "porch.pump": LIT}), "missed"),
        (in_cabin("all lights on", {"loft.light": LIT}), "wrong change"),
        (in_cabin("porch light off", {}, setup=half_lit), "wrong change"),
        (level("loft light to 56%", "down"), "wrong change"),
        (level("loft light to 46%", [40, 45]), "wrong change"),
        (level("loft light to 50%", "up"), "missed"),
    ]
    report = bench(write(*right, *(label for label, _ in mislabelled)))
    assert verdicts(report) == {label["text"]: verdict for label, verdict in mislabelled}
    assert [list(row.values())[1:] for row in report["types"]] == [
        ["en", "held", 1, 1, 0],
        ["en", "no_change", 1, 0, 1],
        ["en", "request", 12, 6, 3],
        ["zh", "request", 1, 1, 0],
    ]


def test_the_speakers_room_holds_for_one_sentence(write, cabin):
    placed = in_cabin("turn on the light", {"loft.light": LIT}, here="loft")
    assert bench(write(placed, in_cabin("turn on the light", {})))["failures"] == []


def test_homes_may_be_in_another_folder(write, cabin, tmp_path, target_name):
    folder = tmp_path / "my homes"
    folder.mkdir()
    cabin.rename(folder / cabin.name)
    path = write(in_cabin("porch light on", {"porch.light": LIT}))
    assert "--homes" in cli("bench", "intents", path, "--target=native", status=2).stderr
    table = cli("bench", "intents", path, "--target", target_name, "--homes", folder).stdout
    assert table.splitlines()[-1].split() == ["offline", "en", "request", "1", "1", "(100.0%)", "0"]


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ({"expect": None}, "expect: "),
        ({"expect": {"loft.light": {"power": "on"}}}, "loft.light: "),
        ({"expect": {"loft.lamp": LIT}}, "no device 'loft.lamp'"),
        ({"expect": {"loft.light": [{"volume": 3}]}}, "no field 'volume'"),
        ({"expect": {"loft.light": [{"power": "up"}]}}, "cannot be 'up'"),
        ({"expect": {"loft.light": [{"brightness": [9, 1]}]}}, "is empty"),
        ({"setup": {"all.light": {"brightness": 101}}}, "cannot be 101"),
        ({"setup": {"loft.light": {"power": "on\nquit"}}}, "cannot be"),
        ({"may": ["cellar"]}, "no device 'cellar'"),
        ({"here": "cellar"}, "no room 'cellar'"),
        ({"home": "castle.yaml"}, "no home file 'castle.yaml'"),
    ],
)
def test_a_label_that_the_home_cannot_meet_is_named(write, cabin, labels, cause):
    path = write(in_cabin("hello", {}) | labels)
    with pytest.raises(InputError, match=cause) as refusal:
        (group,) = groups.by_home(cases.load(path), path.parent, None)
        with group.booted(choose(TargetOptions("native"))):
            pass
    assert refusal.value.cause.startswith(f"{path}:1: ")


def test_a_model_is_scored_in_any_home(write, cabin, model):
    start = call('{"room":"porch","power":"on"}', "smart_pump_control", id="call_0")
    model.script(calls(start), DONE)
    path = write(
        in_cabin("the beds look dry", {"porch.pump": LIT}), in_cabin("hello", {}, type="chat")
    )
    report = bench(path, *asking(model), "--sample=5")
    assert [list(row.values()) for row in report["types"]] == [["ask", "en", "request", 1, 1, 0]]


def test_the_blind_sentences_fit_their_homes():
    folder = ROOT / "benchmarks/sentences"
    grouped = groups.by_home(cases.load(folder / "own-homes.jsonl"), folder, None)
    assert sum(len(group.cases) for group in grouped) == 402
    for group in grouped:
        with group.booted(choose(TargetOptions("native"))) as session:
            layout = session.layout()
            lines = {line for case in group.cases for line in case.home_labels.setup_lines(layout)}
            assert lines and not [line for line in lines if session.send(line).refusal]
    assert len(cases.load(folder / "public-homes.jsonl")) == 1033


def test_hassil_gets_the_names_rooms_and_floors_of_any_home(write, cabin):
    pytest.importorskip("hassil", reason="opt-in: install the `peer` extra")
    path = write(
        in_cabin("turn on the lights upstairs", {"loft.light": LIT}),
        in_cabin("turn on the lights", {"porch.light": LIT}, here="porch"),
        in_cabin("unlock the front gate", {"porch.gate": [{"state": "unlocked"}]}),
        in_cabin("set the radio volume to 70%", {"loft.radio": [{"volume": 70}]}),
        in_cabin("打开门廊的灯", {"porch.light": LIT}),
    )
    report = bench(path, "--hassil")
    assert [row["right"] for row in report["scores"] if "hassil" in row["listener"]] == [4, 1]
