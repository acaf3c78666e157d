"""What real providers do, from the provider's stand-in through the bridge to the firmware."""

import pytest

from bridge_rig import LIGHT, ask, chunk, completion, user
from support import cli

CALL = {"id": "a", "type": "function", "function": LIGHT}


def asked(provider, *options, line="ask make it cosy"):
    return cli("exec", "--target", "native", "--upstream", provider.url, *options, line).stdout


def in_turn(provider, *replies):
    waiting = list(replies)
    provider.behave = lambda handler: handler.reply(*waiting.pop(0))


def test_openrouter_gets_the_whole_name_of_the_model(provider):
    asked(provider, "--provider", "openrouter")
    assert provider.seen[-1].json["model"] == "openrouter/auto"


@pytest.mark.parametrize(
    ("of_message", "of_call"),
    [
        ({"reasoning_details": [{"type": "reasoning.encrypted", "data": "abc"}]}, {}),
        ({"reasoning": "The kitchen is dark."}, {}),
        ({"reasoning_content": "想" * 5500}, {}),
        ({}, {"extra_content": {"google": {"thought_signature": "abc"}}}),
    ],
    ids=["details", "reasoning", "long", "signature"],
)
def test_the_call_runs_and_its_reasoning_goes_back(provider, of_message, of_call):
    calling = completion(None, tool_calls=[CALL | of_call], **of_message)
    in_turn(provider, [calling], [completion("On.")])
    assert "[Agent]: On." in asked(provider, "--model", "m")
    *_, assistant, result = provider.seen[-1].json["messages"]
    assert '"ok":true' in result["content"]
    assert of_message.items() <= assistant.items()
    assert of_call.items() <= assistant["tool_calls"][0].items()


@pytest.mark.parametrize("failure", [[{}, 429, {"Retry-After": "1"}], [{}, 503]], ids=str)
def test_a_passing_failure_is_tried_again(provider, failure):
    in_turn(provider, failure, [completion("Hello.")])
    assert "[Agent]: Hello." in asked(provider, "--model", "m")


def test_retries_are_bounded_and_recorded(provider, live):
    provider.answer({}, 503)
    bridge = live()
    assert ask(bridge).status == 503 and len(provider.seen) == 3
    assert sum("tried again" in change for change in bridge.exchanges[0].changes) == 2


@pytest.mark.parametrize(("dropped", "statuses"), [(2, [200, 200]), (1, [502, 200])])
def test_only_a_reused_connection_that_drops_is_tried_again(provider, live, dropped, statuses):
    def behave(handler):
        if len(provider.seen) == dropped:
            handler.close_connection = True
        else:
            handler.reply(completion())

    provider.behave = behave
    bridge = live()
    assert [ask(bridge).status for _ in statuses] == statuses
    assert ("idle connection" in " ".join(bridge.exchanges[1].changes)) == (dropped == 2)


def test_an_outage_is_named_in_the_answer(provider):
    provider.answer({}, 503)
    assert "[Agent]: The model is not available" in asked(provider, "--model", "m")


def test_two_streamed_calls_with_one_index_stay_two(provider, live, serve, tmp_path):
    parts = [chunk(tool_calls=[{**CALL, "index": 0, "id": name}]) for name in "ab"]
    provider.behave = lambda handler: handler.stream([*parts, chunk("tool_calls")])
    ask(live(record=tmp_path / "c.yaml"), user(stream=True))
    replayed = ask(serve(replay=tmp_path / "c.yaml")).json
    assert len(replayed["choices"][0]["message"]["tool_calls"]) == 2


def test_a_long_recording_replays(provider, live, serve, tmp_path):
    provider.answer(completion("word " * 3000))
    recording = live(record=tmp_path / "c.yaml")
    for number in range(300):
        ask(recording, user(f"question {number}"))
    assert (tmp_path / "c.yaml").stat().st_size > 4 << 20
    assert ask(serve(replay=tmp_path / "c.yaml"), user("question 299")).text == "word " * 3000
