"""MCP with declared kinds and large homes, through the real commands."""

import json
from contextlib import contextmanager

import pytest

from mcp_rig import connected, over_http, over_stdio, serving
from open_homes import large_home, varied_home


@contextmanager
def client_of(home, transport="stdio"):
    arguments = ["--target", "native", "--home", str(home)]
    if transport == "stdio":
        with connected(over_stdio(*arguments)) as client:
            yield client
    else:
        with (
            serving(*arguments) as server,
            connected(over_http(server.address, server.mcp_token)) as client,
        ):
            yield client


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_a_declared_kind_is_set_and_found(tmp_path, transport):
    with client_of(varied_home(tmp_path), transport) as client:
        tools = client.tools()
        assert "smart_soil_control" not in tools
        assert tools["smart_pump_control"].annotations.destructive_hint
        assert not tools["smart_media_control"].annotations.destructive_hint
        client.done("smart_pump_control", {"room": "温室", "power": "on", "flow": 2.5})
        (pump,) = client.done("smart_device_query", {"floor": "garden", "state": "on"})["devices"]
        assert (pump["device"], pump["flow"]) == ("pump", 2.5)


def test_the_tool_list_does_not_grow_with_the_home_and_devices_come_in_pages(tmp_path):
    def listing(client):
        return json.dumps([tool.model_dump() for tool in client.tools().values()])

    with client_of(large_home(tmp_path, rooms=32)) as client:
        of_half = listing(client)
    with client_of(large_home(tmp_path)) as client:
        assert listing(client) == of_half
        pages = [client.done("smart_device_query", {"kind": "ac"})]
        while "next" in pages[-1]:
            pages.append(
                client.done("smart_device_query", {"kind": "ac", "from": pages[-1]["next"]})
            )
    rooms = [device["room"] for page in pages for device in page["devices"]]
    assert len(pages) > 1 and rooms == [f"room_{n}" for n in range(1, 65)]


def test_the_resources_of_a_large_home_are_bounded_and_leave_no_device_out(tmp_path):
    with client_of(large_home(tmp_path)) as client:
        assert len(client.read("velahome://home")["rooms"]) == 64
        pages = [client.read("velahome://devices")]
        while "next" in pages[-1]:
            pages.append(client.read(pages[-1]["next"]))
        assert max(len(page["devices"]) for page in pages) == 50
        assert len({(d["room"], d["id"]) for page in pages for d in page["devices"]}) == 512
        client.done("smart_light_control", {"room": "all", "power": "on"})
        assert len(client.read("velahome://history")["entries"]) == 50
