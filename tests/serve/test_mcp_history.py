"""The history of a home that is being served."""

from mcp_rig import connected, over_http, serving
from support import cli


def test_a_client_and_the_command_read_the_history_while_it_is_served(tmp_path):
    with (
        serving("--target", "native", "--storage", str(tmp_path)) as server,
        connected(over_http(server.address, server.mcp_token)) as client,
    ):
        assert client.tools()["home_history"].annotations.read_only_hint
        client.done("smart_light_control", {"room": "kitchen", "power": "on"})
        (entry,) = client.done("home_history", {"device": "light", "since": "1h"})["entries"]
        assert (entry["origin"], entry["after"]["power"]) == ("mcp", "on")
        assert entry in client.read("velahome://history")["entries"]
        assert "kitchen.light: power off → on" in cli("history", "--storage", tmp_path).stdout
        assert client.call("home_history", {"limit": "all"}).is_error
