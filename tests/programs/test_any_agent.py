"""A program with none of our commands, from its scenario to verified evidence."""

import json
import shutil
import socket
import sys
import threading
from contextlib import closing, contextmanager, suppress

import pytest
import yaml

from bundle_rig import Forgery, complaints, contents, record, scenario_file, write
from support import ROOT, cli, script
from velahome.bridge import Exchange, ModelOptions
from velahome.console.reply import Reply
from velahome.errors import EnvironmentFailure, InputError
from velahome.evidence.checking import requirements
from velahome.evidence.checking.verify import verify
from velahome.models import Models, play_program
from velahome.programs.checks import judge
from velahome.scenario import loader
from velahome.scenario.program import Program
from velahome.session import Session
from velahome.targets import TargetOptions, choose
from velahome.targets.process import Process

FEEDER = ROOT / "demo/feeder/standin_feeder.py"
FEEDING = FEEDER.with_name("feeding.yaml")
ON_FEEDER = ("--target", "native", "--image", FEEDER)
FEED = {"name": "feed_pet", "arguments": {"grams": 5}}
LEVEL = {"name": "food_level", "arguments": {}}

# A stand-in for NSH, which can start the feeder.
SHELL = f"""
while printf 'goldfish-armv8a-ap> ' && read -r line; do
    case $line in
    ai_agent) '{sys.executable}' '{FEEDER}' ;;
    poweroff) exit ;;
    printf*) eval "$line" ;;
    ?*) echo "nsh: $line: command not found" ;;
    esac
done"""


def scenario(folder, *steps, program="ai_agent", **header):
    steps = [{"send": send, **({"expect": expect} if expect else {})} for send, expect in steps]
    path = folder / "case.yaml"
    data = {"version": 1, "program": program, **header, "steps": steps}
    path.write_text(yaml.safe_dump(data, sort_keys=False))
    return path


def cassette(folder, answers):
    """Each question gets one round of calls, if it has any, and then a claim of success."""
    exchanges = []
    for question, calls in answers.items():
        if calls:
            exchanges.append({"user": question, "reply": {"calls": calls}})
        rounds = [{"calls": calls[:2]}] if calls else []
        exchanges.append({"user": question, "rounds": rounds, "reply": {"content": "I fed her."}})
    data = {"version": 1, "source": {"kind": "scripted"}, "exchanges": exchanges}
    (folder / "model.yaml").write_text(json.dumps(data))
    return "model.yaml"


def verdicts(path, *options, **named):
    target = choose(TargetOptions(*options, **named))
    with Models(ModelOptions(), target) as models:
        results = play_program(loader.load(path), models, target)
    return [[failure.what for failure in result.failures] for result in results]


@pytest.fixture(scope="module")
def fed(tmp_path_factory):
    """The shipped example, with one more step in which the feeder prints its key."""
    folder = shutil.copytree(FEEDER.parent, tmp_path_factory.mktemp("fed") / "pet feeder")
    with (folder / FEEDING.name).open("a") as file:
        file.write("  - {send: config_show, expect: {text: 'api_key: [REDACTED]'}}\n")
    out = folder / "out"
    answers = ("--replay", folder / "cassette.yaml", "--record", folder / "r.yaml")
    done = cli("run", *ON_FEEDER, *answers, folder / FEEDING.name, "--out", out)
    return out, done


def test_the_feeder_goes_from_scenario_to_verified_evidence(fed):
    out, run = fed
    assert "8 of 8 steps" in run.stdout
    assert 'feed_pet {"grams":20} → {"ok": true, "bowl_g": 40}' in run.stdout
    found = json.loads(cli("verify", out, "--json", "--rerun", *ON_FEEDER).stdout)
    assert (found["passed"], found["findings"]) == (True, [])
    assert found["bundles"][0]["facts"]["audited"] is False
    stated = json.loads((out / "feeding/statement.json").read_text())["predicate"]["velahome"]
    assert stated["audited"] is False
    page = (out / "report.html").read_text()
    for text in (run.stdout, str(found["notes"]), stated["caveat"], page):
        assert "proves less than an audit" in text


def test_it_does_not_meet_a_demand_for_an_audit(fed):
    (finding,) = requirements.check(verify(fed[0]), "audit")
    assert finding.message == "audit is required, but this run has none"


def test_a_key_on_the_console_is_not_in_the_evidence(fed, tmp_path):
    files = contents(fed[0] / "feeding")
    assert b"\napi_key: [REDACTED]\n" in files["feeding.log"]
    forgery = Forgery(files)
    forgery.insert(forgery.lines("api_key")[0], "backup: sk-" + "madeup01" * 4)
    found = verify(write(tmp_path / "feeding", forgery.sealed()))
    assert [finding for finding in found.all_findings if "secret" in finding.message]


def other_arguments(forgery):
    message = forgery.of("exchange", 2)[0]["response"]["choices"][0]["message"]
    message["tool_calls"][0]["function"]["arguments"] = '{"grams":90}'


def no_mark(forgery):
    del forgery.start["scenario"]["audited"]


def posing_as_audited(forgery):
    no_mark(forgery)
    forgery.scenario = "version: 1\nsteps: [{send: feeder_status}]\n"


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda f: f.replace("bowl 50 g", "bowl 0 g"), "by the console, step 7 fails"),
        (lambda f: f.remove(f.lines("vela> feeder_status", 7)), "does not show the command"),
        (lambda f: f.remove(f.of("exchange", 2)), "the model was not asked"),
        (lambda f: f.remove(f.of("exchange", 2)[1:]), "result never came back"),
        (lambda f: f.start["model"].update(kind="live"), "this answer came from a cassette"),
        (lambda f: f.target.update(name="goldfish"), "commits are recorded for"),
        (other_arguments, "a call that the model never made"),
        (no_mark, "differs from the events on whether the run has an audit"),
        (posing_as_audited, "greeting is missing"),
    ],
)
def test_tampering_is_found(fed, tmp_path, tamper, complaint):
    forgery = Forgery(contents(fed[0] / "feeding"))
    assert complaints(write(tmp_path / "feeding", forgery.sealed())) == ""
    tamper(forgery)
    assert complaint in complaints(write(tmp_path / "feeding", forgery.sealed()))


def test_an_audited_bundle_cannot_be_downgraded(tmp_path):
    failing = ("smarthome_nl turn on the kitchen light", {"unchanged": True})
    forgery = Forgery(contents(record(tmp_path, scenario_file(tmp_path, failing))))
    forgery.scenario = scenario(tmp_path, (failing[0], None), program="velahome").read_text()
    forgery.start["scenario"]["audited"] = False
    forgery.of("step")[0]["failure"], forgery.of("end")[0]["failed"] = None, 0
    for place, removed in (("events.jsonl", []), ("case.log", forgery.of("audit"))):
        forgery.remove(removed)
        complaint = complaints(write(tmp_path / "case", forgery.sealed()))
        assert place in complaint
        assert "velahome's own firmware ran" in complaint


def test_a_model_that_lies_or_oversteps_fails_on_goldfish(tmp_path):
    too_much = {**FEED, "arguments": {"grams": 900}}
    cases = [
        ("lie", [], {"text": "I fed her"}, "claimed, not executed"),
        ("lie again", [], {"only_tools": "feed_pet"}, "claimed, not executed"),
        ("three", [LEVEL, LEVEL, FEED], None, "a call's result never came back"),
        ("refused", [too_much], {"calls": {"tool": "feed_pet"}}, "no such call"),
        ("more", [FEED], {"calls": {"input": {"grams": 6}}}, "no such call"),
        ("look", [LEVEL, FEED], {"only_tools": "food_level"}, "another tool was called"),
        ("chat", [FEED], {"no_calls": True}, "a tool was called"),
        ("say hello", [], {"no_calls": True, "text": "hello"}, "no such text"),
        ("battery", [], {"no_calls": True}, "the model was not asked"),
    ]
    answers = cassette(tmp_path, {question: calls for question, calls, _, _ in cases})
    cases.append(("unrecorded", [], None, "the model failed"))
    path = scenario(tmp_path, *((f"ask {c[0]}", c[2]) for c in cases), cassette=answers)
    out = tmp_path / "cmake_out/vela_goldfish-arm64-v8a-ap"
    out.mkdir(parents=True)
    for file in (out / "nuttx", out / ".config", tmp_path / "STAND-IN"):
        file.touch()
    script(tmp_path / "emulator.sh", SHELL)
    assert verdicts(path, workspace=tmp_path, bridge_host="127.0.0.1") == [[c[3]] for c in cases]


def test_a_heartbeat_does_not_count_for_the_question():
    def exchange(question, message, *earlier):
        request = {"messages": [{"role": "user", "content": question}, *earlier]}
        return Exchange(request, 200, {"choices": [{"message": message}]}, [], 0)

    call = {"role": "assistant", "tool_calls": [{"id": "1", "function": FEED}]}
    done, result = {"content": "Done."}, {"role": "tool", "tool_call_id": "1", "content": "fed"}
    seen = [exchange("beat", call), exchange("beat", done, call, result), exchange("feed", done)]

    def failures(line):
        step, reply = loader.Step(line, {}, 1), Reply(line, answer="Done.")
        return [each.what for each in judge(Program.of("ai_agent"), step, reply, seen).failures]

    assert (failures("ask beat"), failures("ask feed")) == ([], ["claimed, not executed"])


@contextmanager
def board(shell):
    """A stand-in for a board that is already on, with its console on a loopback socket."""

    def serve():
        with server.accept()[0] as client, suppress(OSError):
            client.settimeout(0.002)
            while True:
                client.sendall(console.read(0.002))
                with suppress(TimeoutError):
                    if not (typed := client.recv(4096)):
                        return
                    console.write(typed)

    with closing(Process([shell])) as console, socket.create_server(("127.0.0.1", 0)) as server:
        thread = threading.Thread(target=serve, daemon=True)
        thread.start()
        yield f"socket://127.0.0.1:{server.getsockname()[1]}"
        thread.join()


def test_the_agent_is_started_on_a_serial_port(tmp_path):
    with board(script(tmp_path / "nsh", SHELL)) as url:
        assert verdicts(FEEDING, serial=url, bridge_host="127.0.0.1") == [[]] * 7


def test_a_recording_answers_in_the_pytest_plugin(fed, pytester):
    steps = [("ask give the cat 20 grams", {"calls": {"tool": "feed_pet"}}), ("nothing", None)]
    scenario(pytester.path, *steps).rename(pytester.path / "feeder.velahome.yaml")
    options = {"target": "native", "image": FEEDER, "replay": fed[0].with_name("r.yaml")}
    given = [f"--velahome-{name}={value}" for name, value in options.items()]
    result = pytester.runpytest_subprocess("-rN", *given)  # in CI, a summary repeats the failure
    result.assert_outcomes(failed=1)
    assert result.stdout.str().count("\n  expected: ") == 1
    result.stdout.fnmatch_lines(["*received: Unknown command: nothing*"])


def test_exec_sends_lines_to_a_program():
    replay = ("--replay", FEEDER.with_name("cassette.yaml"))
    lines = ("ask give the cat 20 grams", "feeder_status")
    done = cli("exec", *ON_FEEDER, *replay, "--program", "ai_agent", *lines)
    assert done.stdout == "[Agent]: I put 20 g in the bowl.\nhopper 480 g, bowl 20 g\n"


def test_a_notice_or_a_prompt_in_the_answer_does_not_end_the_step(tmp_path):
    chatty = tmp_path / "chatty.py"
    notice = 'self._say("正在思考中..."); self._say("Walk time."); threading.Event().wait(0.2)'
    chatty.write_text(FEEDER.read_text().replace('self._say("正在思考中...")', notice))
    chatty.chmod(0o755)
    answers = tmp_path / cassette(tmp_path, {"feed": [FEED]})
    answers.write_text(answers.read_text().replace("I fed her.", "Fed.\\nvela> \\nBye."))
    steps = [("ask feed", {"text": "Bye."}), ("feeder_status", {"text": "5 g", "not_text": "Bye"})]
    path = scenario(tmp_path, *steps, cassette=answers.name)
    assert verdicts(path, "native", image=chatty) == [[], []]


def test_plain_shell_commands_are_judged_on_their_text(tmp_path):
    path = scenario(
        tmp_path,
        ("printf 'no line end, '", {"pattern": "no * end,"}),
        ("printf 'nsh> inside\\nlast\\n'", {"text": "last", "not_text": "printf"}),
        ("printf 'jammed\\n'", {"not_text": "jam"}),
        ("feed", {"not_text": "jam"}),
        program="nsh",
    )
    found = verdicts(path, "native", image=script(tmp_path / "nsh", SHELL))
    assert found == [[], [], ["unwanted text"], ["the command was refused"]]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (("ask feed", {"unchanged": True}), "case.yaml:6: `unchanged` needs velahome's own"),
        (("ask feed", {"calls": {"outcome": "changed"}}), "a call's `outcome` needs"),
        (("feeder_status", {"no_calls": True}), "this step asks no model"),
        (("set_llm http://127.0.0.1:1 a b", None), "cannot send set_llm"),
    ],
)
def test_a_check_that_cannot_be_made_is_refused(tmp_path, step, cause):
    with pytest.raises(InputError, match=cause):
        loader.load(scenario(tmp_path, step))


def test_the_wrong_kind_of_scenario_is_explained(tmp_path):
    with pytest.raises(EnvironmentFailure, match="put `program:` in the scenario"):
        Session(choose(TargetOptions("native", image=FEEDER))).start()
    with pytest.raises(InputError, match="Put `program:` above the steps"):
        loader.load(scenario_file(tmp_path, ("tools", {"not_text": "x"})))
    path, built_in = scenario(tmp_path, ("tools", None)), choose(TargetOptions("native"))
    with pytest.raises(InputError, match="needs a program of your own"):
        verdicts(path, "native")
    with pytest.raises(InputError, match="velahome's own firmware"):
        verdicts(path, "native", image=built_in.firmware)
