"""The manual's configurations. The official client stands in for OpenClaw and xiaozhi's pipe."""

import json
import re
from string import Template

import yaml

from mcp_rig import HOME, UNLOCK, connected, over_http, over_stdio, serving
from support import ROOT
from velahome.cli.serve import serve_command

SKILL = ROOT / "integrations/openclaw/velahome/SKILL.md"


def configuration(heading):
    manual = (ROOT / "docs/mcp-clients.md").read_text("utf-8")
    return json.loads(re.search(rf"## {heading}\n.*?```json(.*?)```", manual, re.DOTALL)[1])


def check_control(client):
    result = client.done("smart_light_control", {"room": "卧室", "power": "on"})
    assert (result["room"], result["power"]) == ("bedroom", "on")
    assert "confirmation_required" in client.refused("smart_safety_control", UNLOCK)


def test_the_openclaw_configuration_connects_and_the_skill_names_real_tools(tmp_path):
    entry = configuration("OpenClaw")["mcp"]["servers"]["velahome"]
    (port,) = (option.default for option in serve_command.params if option.name == "port")
    assert entry["url"] == f"http://127.0.0.1:{port}/mcp"
    with serving("--target", "native", "--home", str(HOME), "--storage", str(tmp_path)) as server:
        header = Template(entry["headers"]["Authorization"])
        token = header.substitute(VELAHOME_MCP_TOKEN=server.mcp_token).removeprefix("Bearer ")
        with connected(over_http(server.address, token), "legacy") as client:
            check_control(client)
            tools = client.tools()
    _, front_matter, text = SKILL.read_text("utf-8").split("---\n", 2)
    assert yaml.safe_load(front_matter)["name"] == SKILL.parent.name
    named = set(re.findall(r"`((?:smart|home)_\w+)`", text))
    assert named and named <= tools.keys()


def test_the_xiaozhi_configuration_starts_a_server(tmp_path):
    entry = configuration("xiaozhi")["mcpServers"]["velahome"]
    paths = {"/path/to/home.yaml": HOME, "/path/to/storage": tmp_path / "storage"}
    command, *arguments = (paths.get(argument, argument) for argument in entry["args"])
    assert entry["command"].endswith("/velahome") and command == "mcp"
    with connected(over_stdio(*arguments), "legacy") as client:
        check_control(client)
