"""What a model is sent in a large home, and how it finds a device there."""

import json

from home_lines import define, large_home
from standin_model import KEY, StandInModel, call, calls, light, says
from velahome.session import Session
from velahome.targets import TargetOptions, choose


def first_request_and_results(device_count):
    with StandInModel() as model, Session(choose(TargetOptions("native"))) as session:
        define(session, large_home(device_count))
        session.send(f"set_llm {model.url} stand-in {KEY}")
        search = call('{"name":"reading lamp","floor":"upstairs"}', "smart_device_query")
        model.script(calls(search), calls(light("r9", device="lamp", power="off")), says("done"))
        session.send("ask turn off the reading lamp in room 9")
        assert session.state()["r9"]["lamp"]["power"] == "off"
        return model.requests[0].body, [json.loads(m["content"]) for m in model.messages("tool")]


def test_the_request_is_the_same_for_100_and_512_devices():
    smaller, (few, _) = first_request_and_results(100)
    larger, (many, _) = first_request_and_results(512)
    assert smaller == larger
    assert "smart_device_query" in json.loads(larger)["messages"][0]["content"]
    assert (few["total"], "next" in few) == (6, False)
    assert (many["total"], many["next"]) == (32, len(many["devices"]))
