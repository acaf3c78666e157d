"""What the model is told, what is shown of its answer, and when `say` needs it."""

import json

import pytest

from standin_model import KEY, call, calls, completion, http, says
from support import ROOT
from velahome.session import Session
from velahome.targets import TargetOptions, choose


@pytest.fixture
def agent(target_name, model):
    options = TargetOptions(target_name, home=ROOT / "demo/homes/guarded.yaml")
    with Session(choose(options)) as session:
        session.send(f"set_llm {model.url} stand-in {KEY}")
        yield session


def test_the_model_gets_sentences_both_languages_and_each_devices_own_states(agent, model):
    model.script(says("ok"))
    agent.send("ask hello")
    request = json.loads(model.requests[-1].body)
    descriptions = {t["function"]["name"]: t["function"]["description"] for t in request["tools"]}
    assert all(len(text.split()) > 5 for text in descriptions.values())
    told = json.dumps(request, ensure_ascii=False)
    assert all(name in told for name in ("厨房", "kitchen", "水壶", "kettle"))
    (refused,) = agent.send(
        'mcp_call smart_safety_control {"room":"hall","device":"lock","state":"armed"}'
    ).results
    assert "unlocked" in str(refused) and "disarmed" not in str(refused)


def test_a_call_that_sets_nothing_is_refused_with_what_it_could_set(agent, model):
    model.script(calls(call('{"room":"all"}', id="a")), says("done"))
    agent.send("ask lights")
    result = json.loads(model.messages("tool")[0]["content"])
    assert result["ok"] is False and "brightness" in str(result)


def test_the_model_hears_of_what_happened_offline(agent, model):
    agent.send("smarthome_nl turn on the kitchen light")
    model.script(says("ok"))
    agent.send("ask turn it off")
    assert [m["content"] for m in model.messages("user")] == [
        "turn on the kitchen light",
        "turn it off",
    ]


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        (completion("<think>Hm.</think>Hello."), "Hello."),
        (completion(refusal="I will not."), "I will not."),
        (
            {"choices": [{"message": {"content": "Hel"}, "finish_reason": "length"}]},
            "Hel [cut short]",
        ),
    ],
)
def test_only_the_answer_is_shown(agent, model, body, shown):
    model.script(http(body))
    assert agent.send("ask hello").answer == shown


def test_say_asks_the_model_only_what_the_language_does_not_understand(agent, model):
    assert "厨房" in agent.send("say 打开厨房的灯").answer
    assert agent.send("say unlock the front door").refusal == "confirmation required"
    assert model.requests == []
    model.script(says("Paris."))
    assert agent.send("say what is the capital of France").answer == "Paris."


def test_say_works_with_no_model(guest):
    assert guest.send("say turn on the kitchen light").stayed_offline
    assert guest.state()["kitchen"]["light"]["power"] == "on"
    assert guest.send("say what is the capital of France").refusal
