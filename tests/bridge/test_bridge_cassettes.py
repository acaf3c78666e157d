"""Recording, replay and the commands."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from bridge_rig import KEY, LIGHT, after_tool, ask, completion, user
from support import COMMAND, ROOT, cli
from velahome.bridge import cassette, tool_calls
from velahome.errors import InputError

HEAD = "version: 1\nsource: {kind: scripted}\nexchanges:\n"


@pytest.fixture
def scripted(tmp_path):
    """The manual's example, as a Windows editor saves it."""
    text = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/bridge.md").read_text(), re.S)[1]
    path = tmp_path / "厨房 light.yaml"
    path.write_text(text, "utf-8-sig", newline="\r\n")
    return path


def test_a_scripted_cassette_stays_scripted(serve, scripted, tmp_path):
    again, words = tmp_path / "new" / "again.yaml", "turn on the kitchen light"
    for options in ({"replay": scripted, "record": again}, {"replay": again}):
        bridge = serve(**options)
        assert str(bridge.source) == "scripted, not a real model"
        calls = tool_calls(ask(bridge, user(words)).json)
        assert calls == [("smart_light_control", {"room": "kitchen", "power": "on"})]
        assert ask(bridge, after_tool(words)).text == "The kitchen light is on."
        assert ask(bridge, user("are you there?")).status == 503


def test_equal_requests_replay_in_order_and_the_last_repeats(provider, live, serve, tmp_path):
    script = [("on", 500, "busy"), ("on", 200, "1"), ("off", 200, "2"), ("on", 200, "3")]
    recording, heard = live(record=tmp_path / "c.yaml"), []
    for words, status, text in script:
        provider.answer(completion(text) if status == 200 else {"error": text}, status)
        heard.append(ask(recording, user(words)).text)
        assert len(cassette.load(tmp_path / "c.yaml").exchanges) == len(heard)
    replay = serve(replay=tmp_path / "c.yaml")
    answers = [ask(replay, user(words)) for words in ("on", "on", "off", "on", "on")]
    assert [answer.text for answer in answers] == [*heard, "3"]
    assert [answer.status for answer in answers] == [500, 200, 200, 200, 200]
    assert f"replayed from a recording of {provider.url}" in str(replay.source)
    assert (len(provider.seen), list(tmp_path.iterdir())) == (4, [tmp_path / "c.yaml"])


def test_what_matching_ignores_and_what_it_does_not(live, serve, tmp_path):
    recording = live(record=tmp_path / "c.yaml")
    for request in (user("lamp"), after_tool("lamp"), user("something else")):
        ask(recording, request)
    replay = serve(replay=tmp_path / "c.yaml")
    reordered = {**LIGHT, "arguments": {"power": "on", "room": "kitchen"}}
    request = after_tool([{"type": "text", "text": "lamp"}], '{"ok": true}', reordered, "other")
    request["messages"][:0] = [{"role": "system", "content": "12:01"}, *after_tool()["messages"]]
    assert ask(replay, request).status == 200
    miss = ask(replay, after_tool("lamp", '{"ok":false}'))
    assert miss.status == 404 and "exchange 2" in miss.text
    assert miss.text.splitlines()[1:] == ['- result: {"ok":true}', '+ result: {"ok":false}']
    assert ask(replay, user("lamps")).text.splitlines()[1:] == ["- user: lamp", "+ user: lamps"]
    assert ask(replay, after_tool("lamp", function={**LIGHT, "name": "x"})).status == 404
    assert len(ask(replay, user("灯" * 100_000)).raw) < 1000


def test_a_miss_after_a_call_is_compared_with_the_exchange_that_has_rounds(serve, tmp_path):
    misspelled = {**LIGHT, "arguments": {"room": "kitchn"}}
    exchanges = [
        {"user": "lamp", "reply": {"calls": [LIGHT]}},
        {"user": "lamp", "rounds": [{"calls": [misspelled]}], "reply": {"content": "Done."}},
    ]
    script = {"version": 1, "source": {"kind": "scripted"}, "exchanges": exchanges}
    (tmp_path / "c.yaml").write_text(json.dumps(script))
    miss = ask(serve(replay=tmp_path / "c.yaml"), after_tool("lamp"))
    assert "exchange 2" in miss.text and "kitchn" in miss.text


def test_any_text_and_any_calls_survive_a_recording(provider, live, serve, tmp_path):
    pick = random.Random(3)
    atoms = ["on", "tRue", "null", "1e3", "0o7", "=", "~", "- ", ": ", " #", "'", '"', "灯", "💡"]
    atoms += ["\n", "\r", "\t", " ", "\x00", "\x1b", "\x85", "\u2028", "\ufeff", "&a", "*a", "<<"]
    texts = atoms + ["".join(pick.choices(atoms, k=4)) for _ in range(40)]
    recording, heard = live(record=tmp_path / "c.yaml"), []
    for text in texts:
        functions = [LIGHT, {"name": text, "arguments": text}, {"name": "f", "arguments": {"a": 1}}]
        calls = [{"id": "i" * 32, "function": function} for function in functions * 2]
        provider.answer(completion(text, tool_calls=calls))
        heard.append(ask(recording, after_tool(text, text)))
    replay = serve(replay=tmp_path / "c.yaml")
    for text, before in zip(texts, heard, strict=True):
        after = ask(replay, after_tool(text, text))
        assert (after.text, tool_calls(after.json)) == (text, tool_calls(before.json))
        assert after.raw.count(b"i" * 32) == 6


def test_a_recording_that_cannot_be_written_fails_the_request(live, tmp_path):
    bridge = live(record=tmp_path / "gone" / "c.yaml")
    shutil.rmtree(tmp_path / "gone")
    (tmp_path / "gone").touch()
    assert "cannot keep its record" in ask(bridge).text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        (HEAD.replace("1", "2"), "version 1"),
        (HEAD.replace("scripted", "live"), ":2: kind"),
        (HEAD + "- user: a\n  reply: {contents: b}", ":5: unknown key 'contents'"),
        (HEAD + "- user: a\n  reply: {status: 503}", ":5: an error and a status"),
        (HEAD + "- user: a\n  reply: {calls: [{name: f, arguments: {a: .nan}}]}", ":4: .*JSON"),
    ],
)
def test_a_bad_cassette_is_refused_with_its_line(tmp_path, text, words):
    (tmp_path / "c.yaml").write_text(text)
    with pytest.raises(InputError, match=words):
        cassette.load(tmp_path / "c.yaml")


def test_replay_loads_no_http_client(scripted):
    code = (
        "import sys; from velahome.bridge import *\n"
        "assert 'uvicorn' not in sys.modules\n"
        "with Bridge(ModelOptions(replay=sys.argv[1])): assert 'httpx' not in sys.modules"
    )
    assert subprocess.call([sys.executable, "-c", code, scripted]) == 0


@pytest.mark.parametrize("token", ["", "my-own-token"])
def test_the_command_serves_until_it_is_ended(provider, token):
    provider.answer({"error": f"bad key {KEY}\x1b[2J"}, 401)
    command = [*COMMAND, "bridge", "--port", "0", "--upstream", provider.url]
    environment = {**os.environ, "VELAHOME_BRIDGE_TOKEN": token}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            head = "".join(process.stderr.readline() for _ in range(2 if token else 3))
            port = int(re.search(r"listening on http://127.0.0.1:(\d+)/v1", head)[1])
            bridge = SimpleNamespace(port=port, token=token or re.search(r"token: (\w+)", head)[1])
            assert "bad key [REDACTED]" in ask(bridge).text
        finally:
            process.terminate()
        log = head + process.stderr.read()
    assert process.returncode == 0 and "401" in log
    assert not any(hidden in log for hidden in (KEY, "my-own-token", "\x1b", "Traceback"))


def test_the_command_without_a_key_says_what_to_set():
    assert "Set DEEPSEEK_API_KEY" in cli("bridge", "--port", "0", status=2).stderr


def test_the_benchmark_runs_without_litellm():
    report = cli("bench", "bridge", "--rounds", "20").stdout
    assert re.search(r"answers lost.* 0 +goal", report) and "added by the bridge" in report
