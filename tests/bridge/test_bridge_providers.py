"""Profiles, against stand-ins that enforce each provider's published rules."""

import time

import pytest

from bridge_rig import KEY, after_tool, ask, completion, user
from velahome.bridge import Bridge, ModelOptions
from velahome.bridge.providers import profiles
from velahome.errors import InputError

TOOLS = [{"type": "function", "function": {"name": "smart_light_control"}}]


def assistants_have(request, name):
    turns = [m for m in request["messages"] if m["role"] == "assistant"]
    return all(isinstance(message.get(name), str) for message in turns)


def thinking_is_off(request):
    return request.get("thinking") == {"type": "disabled"}


def echoes_reasoning(request):
    return thinking_is_off(request) and assistants_have(request, "reasoning_content")


RULES = [
    ("deepseek", None, echoes_reasoning),
    ("mimo", None, lambda r: echoes_reasoning(r) and assistants_have(r, "content")),
    ("kimi", "kimi-k2.6", lambda r: echoes_reasoning(r) and "temperature" not in r),
    ("kimi", None, lambda r: (r["model"], r.get("reasoning_effort")) == ("kimi-k3", "low")),
    ("mimo", None, lambda r: r["model"] == "mimo-v2.6-flash"),
    ("openai", "gpt-6-sol", lambda r: r.get("reasoning_effort") == "none"),
    ("gemini", None, lambda r: r.get("reasoning_effort") == "low"),
    ("qwen", None, lambda r: r.get("enable_thinking") is False),
    ("glm", "glm-5.2", thinking_is_off),
    ("glm", "glm-5.3", lambda r: "thinking" not in r and r.get("reasoning_effort") == "low"),
    (
        "openai",
        None,
        lambda r: (
            (r.get("reasoning_effort"), r.get("max_tokens"), r.get("max_completion_tokens"))
            == ("none", None, 4096)
        ),
    ),
]


@pytest.mark.parametrize(("name", "model", "accepts"), RULES)
def test_a_tool_round_passes_only_with_the_profile(provider, live, tmp_path, name, model, accepts):
    provider.behave = lambda h: h.reply(completion(), 200 if accepts(h.json) else 400)
    request = after_tool(max_tokens=4096, temperature=0.2, tools=TOOLS)
    assert ask(live("custom"), request).status == 400
    cassette = tmp_path / "c.yaml"
    bridge = live(name, model=model, record=cassette)
    assert ask(bridge, request).status == 200
    (exchange,) = bridge.exchanges
    assert exchange.request == request
    sent = provider.seen[-1].json
    assert sent["model"] == bridge.source.model
    for key in {*sent, *request} - {"messages"}:
        assert (sent.get(key) != request.get(key)) == (f" {key}" in " ".join(exchange.changes))
    assert all(change.split()[1] in cassette.read_text() for change in exchange.changes)


@pytest.mark.parametrize("name", ["openrouter", "ollama", "llama.cpp", "custom"])
def test_plain_profiles_change_nothing(provider, live, name):
    bridge = live(name, model="m")
    request = after_tool(model="m", max_tokens=9, temperature=1)
    ask(bridge, request)
    assert (provider.seen[0].json, bridge.exchanges[0].changes) == (request, [])


def test_the_clients_own_choices_stand(provider, live):
    request = after_tool(model="deepseek-v4-pro", thinking={"type": "enabled"})
    request["messages"][1]["reasoning_content"] = "先开灯"
    ask(live(), request)
    ask(live(model="deepseek-flash"), request)
    assert [seen.json for seen in provider.seen] == [request, request | {"model": "deepseek-flash"}]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("deepseek", "deepseek-chat", "deepseek-flash, deepseek-v4-pro"),
        ("mimo", "mimo-v2-flash", "mimo-v2.6-flash"),
        ("qwen", "Qwen-Turbo", "qwen-plus"),
    ],
)
def test_a_retired_name_gets_the_current_ones(provider, live, name, old, new):
    with pytest.raises(InputError, match=new):
        live(name, model=old)
    response = ask(live(name), user(model=old))
    assert (response.status, new in response.text, provider.seen) == (400, True, [])


@pytest.mark.parametrize(
    ("name", "status", "error", "kept", "words"),
    [
        ("deepseek", 400, {}, 400, "request was refused"),
        ("deepseek", 401, {}, 401, "key was refused"),
        ("deepseek", 402, {}, 402, "out of balance"),
        ("deepseek", 422, {}, 422, "parameter"),
        ("deepseek", 429, {}, 429, "too many requests"),
        ("deepseek", 500, {}, 500, "failed"),
        ("deepseek", 503, {}, 503, "overloaded"),
        ("kimi", 429, {"type": "exceeded_current_quota_error"}, 402, "out of balance"),
        ("kimi", 429, {"type": "rate_limit_reached_error"}, 429, "too many requests"),
        ("glm", 429, {"code": 1113}, 402, "out of balance"),
        ("openai", 429, {"code": "credit_balance_exhausted"}, 402, "out of balance"),
        ("openai", 429, {"code": None, "type": "insufficient_quota"}, 402, "out of balance"),
        ("qwen", 400, {"code": "Arrearage"}, 402, "out of balance"),
        ("mimo", 421, {}, 421, "content filter"),
        ("mimo", 400, {"param": "content is null"}, 400, "content is null"),
    ],
)
def test_errors_are_explained(provider, live, name, status, error, kept, words):
    binary = {"Content-Type": "application/octet-stream"}
    provider.answer({"error": {"message": "their words", **error}}, status, binary)
    bridge = live(name)
    response = ask(bridge)
    assert (response.status, len(provider.seen)) == (kept, 3 if kept in (429, 503) else 1)
    assert words in response.text and "their words" in response.text
    assert (bridge.exchanges[0].status, bridge.exchanges[0].response) == (kept, response.json)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"\n\n\r\n", "keep-alive"),
        (b"<!DOCTYPE html><title>Sign in</title>", 'HTML page titled "Sign in"'),
        (b'{"error": "model is loading"}', "model is loading"),
        (b'{"choices": []}', "not the expected JSON"),
        (b'{"choices": [{"message": {"content": "cut', "not the expected JSON"),
        (b"[" * 100_000, "not the expected JSON"),
        (b"\xff\x1b[2J\x00", "not the expected JSON"),
    ],
    ids=range(7),
)
def test_a_200_that_is_no_completion_is_a_gateway_error(provider, live, body, words):
    provider.answer(body)
    response = ask(live())
    assert response.status == 502 and words in response.text
    assert response.text.isprintable() and len(response.raw) < 1000


def test_keep_alive_lines_before_the_json_are_dropped(provider, live):
    provider.answer(b'\n\n\r\n{"choices": [{"message": {"content": "late"}}]}')
    assert ask(live()).raw == b'{"choices":[{"message":{"content":"late"}}]}'


@pytest.mark.parametrize("kind", ["application/json", "text/event-stream"])
def test_keep_alive_lines_for_ever_meet_the_deadline(provider, live, kind):
    def for_ever(handler):
        handler.start_chunks(kind)
        while True:
            handler.piece(b"\n")
            time.sleep(0.01)

    provider.behave = for_ever
    response = ask(live(limits={"seconds": 0.2}), user(stream=kind != "application/json"))
    assert response.status == 504 and "no answer in 0.2 s" in response.text


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions/"])
def test_every_spelling_of_the_base_url_reaches_one_path(provider, serve, path):
    ask(serve(upstream=provider.origin + path))
    assert provider.seen[0].path == "/v1/chat/completions"


def test_the_source_shows_a_foreign_url_without_its_credentials(provider, serve):
    assert str(Bridge(ModelOptions()).source) == "deepseek-flash, live from deepseek"
    url = provider.url.replace("//", "//me:p%40ssword@") + "?key=hidden"
    bridge = serve(provider="deepseek", upstream=url)
    assert str(bridge.source) == f"deepseek-flash, live from {provider.url} (deepseek profile)"
    ask(bridge)
    assert provider.seen[0].path.endswith("?key=hidden")
    assert provider.seen[0].headers["Authorization"] == "Basic bWU6cEBzc3dvcmQ="


def test_a_providers_key_goes_to_no_other_url_unasked(provider, serve, monkeypatch):
    monkeypatch.delenv("VELAHOME_API_KEY")
    monkeypatch.setenv("DEEPSEEK_API_KEY", f" {KEY}\r\n")
    ask(serve(upstream=provider.url))
    ask(serve(upstream=provider.url, provider="deepseek"))
    assert [seen.headers["Authorization"] for seen in provider.seen] == [None, f"Bearer {KEY}"]
    assert Bridge(ModelOptions(upstream=profiles()["deepseek"].url)).source.provider == "deepseek"


@pytest.mark.parametrize(
    ("options", "key", "words"),
    [
        ({}, " ", "Set DEEPSEEK_API_KEY"),
        ({}, "hunter2\nhunter3", "Copy the key again"),
        ({}, "hunter2密钥", "Copy the key again"),
        ({"provider": "nobody"}, KEY, "Known providers: deepseek"),
        ({"provider": "custom"}, KEY, "--upstream"),
        ({"provider": "ollama"}, KEY, "--model"),
        ({"upstream": ""}, KEY, "not a URL"),
        ({"upstream": "localhost:8080"}, KEY, "not a URL"),
        ({"upstream": "http://me:hunter2@localhost:port"}, KEY, "not a URL"),
        ({"upstream": "ftp://localhost"}, KEY, "only http and https"),
        ({"replay": "a.yaml", "model": "m"}, KEY, "--model would have no effect"),
        ({"replay": "a.yaml", "record": "./a.yaml"}, KEY, "overwrite"),
        ({"record": "."}, KEY, "not a file"),
    ],
)
def test_what_cannot_work_is_refused_before_serving(monkeypatch, options, key, words):
    monkeypatch.setenv("VELAHOME_API_KEY", key)
    with pytest.raises(InputError, match=words) as caught:
        Bridge(ModelOptions(**options))
    assert "hunter" not in str(caught.value)
