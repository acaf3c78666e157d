"""The official client against the arm64 image, over both transports."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from threading import Thread

import anyio
import pytest
import uvicorn
from jsonschema import Draft202012Validator
from mcp import Client, MCPError

from mcp_rig import GAS, HOME, UNLOCK, connected, guest_of, on_qemu, over_http, over_stdio, serving
from support import COMMAND, cli, needs
from velahome.errors import InputError
from velahome.serve import access, app, mcp_server
from velahome.serve.shared_session import SharedSession
from velahome.session import Session
from velahome.targets import QEMU, TargetOptions, choose


@pytest.fixture(scope="module", params=["stdio", "http"])
def transport(request):
    return request.param


@pytest.fixture(scope="module")
def client(transport):
    with ExitStack() as stack:
        if transport == "stdio":
            way = over_stdio(*on_qemu())
        else:
            server = stack.enter_context(serving(*on_qemu()))
            way = over_http(server.address, server.mcp_token)
        yield stack.enter_context(connected(way))


@pytest.fixture
def shared():
    needs(QEMU)
    with Session(choose(TargetOptions("qemu", home=HOME))) as session:
        yield SharedSession(session, lambda _: None)


def lock(client):
    return client.done("smart_env_query", {"room": "hall"})["state"]["lock"]["state"]


def test_the_tools_are_the_firmwares_own(client, shared):
    tools = client.tools()
    assert {name: tool.input_schema for name, tool in tools.items()} == {
        tool["name"]: tool["input_schema"] for tool in shared.tools()
    }
    assert [n for n, t in tools.items() if t.annotations.read_only_hint] == [
        "smart_env_query",
        "smart_device_query",
        "smart_history_query",
    ]
    assert {name for name, tool in tools.items() if tool.annotations.destructive_hint} == {
        "smart_switch_control",
        "smart_safety_control",
        "smart_automation",
    }


def test_each_tool_has_a_title_and_a_schema_that_its_results_satisfy(client):
    tools = client.tools()
    assert tools["smart_light_control"].title == "Light: control"
    assert len({tool.title for tool in tools.values()} - tools.keys()) == len(tools)
    for name, tool in tools.items():
        assert tool.annotations.title == tool.title
        client.refused(name, {"no_such_argument": 1})
        for wrong in ({}, {"ok": "yes"}, {"ok": False, "error": 1}):
            assert not Draft202012Validator(tool.output_schema).is_valid(wrong)
    client.done("smart_light_control", {"room": "all", "brightness": 150})
    client.done("smart_env_query", {"room": "all"})
    client.done("smart_device_query")
    client.done("smart_history_query")
    client.done("smart_automation", {"command": "automations"})


def test_an_unknown_tool_is_a_protocol_error(client):
    client.unknown("smart_toaster_control")


def test_resources_hold_the_home_its_devices_and_its_history(client):
    listed = [resource.uri for resource in client.request("list_resources").resources]
    assert listed == ["velahome://home", "velahome://devices", "velahome://history"]
    (template,) = client.request("list_resource_templates").resource_templates
    assert template.uri_template == "velahome://devices{?room,from}"
    client.done("smart_light_control", {"room": "bedroom", "power": "on", "brightness": 43})
    (bedroom,) = (r for r in client.read("velahome://home")["rooms"] if r["id"] == "bedroom")
    assert bedroom["names"] == {"en": "Bedroom", "zh": "卧室"}
    states = {device["id"]: device["state"] for device in client.read(bedroom["uri"])["devices"]}
    assert len(states) == bedroom["devices"]
    assert states["light"]["brightness"] == 43
    assert states["sensors"].keys() == {"temperature_c", "humidity", "illuminance_lux"}
    entries = client.read("velahome://history")["entries"]
    assert any(entry.get("after", {}).get("brightness") == 43 for entry in entries)


@pytest.mark.parametrize("name", ["garden", "devices?room=attic", "devices?from=-1", "home?x=1"])
def test_an_unknown_resource_is_a_protocol_error(client, name):
    with pytest.raises(MCPError) as raised:
        client.read(f"velahome://{name}")
    assert raised.value.code == -32602


def test_a_call_changes_the_home(client):
    result = client.call("smart_light_control", {"room": "卧室", "power": "on", "brightness": 12})
    assert not result.is_error
    assert json.loads(result.content[0].text) == result.structured_content
    light = client.done("smart_env_query", {"room": "bedroom"})["state"]["light"]
    assert (light["power"], light["brightness"]) == ("on", 12)


def test_a_refused_or_denied_call_is_an_error_with_its_reason(client):
    assert "unknown room" in client.refused("smart_env_query", {"room": "attic"})
    assert "it is a safety device" in client.refused("smart_switch_control", GAS)


def test_a_held_call_says_who_approves_and_the_client_cannot(client, transport):
    said = client.refused("smart_safety_control", UNLOCK)
    assert "The user must approve" in said
    assert ("`velahome serve`" if transport == "stdio" else "at http://127.0.0.1:") in said
    assert "token" not in said
    confirm = f"confirm {json.loads(said)['pending']}"
    for name in ("confirm", confirm, "policy", "tool_call", "quit", "reset", "", "x" * 5000):
        client.unknown(name)
    for end in ("\n", "\r", "\r\n", "\0", "\x03", "\x04", "\x15", "\x7f" * 99, "\x85", "\u2028"):
        client.unknown(f"smart_env_query{end}{confirm}")
        client.refused("smart_env_query", {"room": f"hall{end}{confirm}"})
        client.refused("smart_env_query", {f"{end}{confirm}{end}": 1})
    for command in (confirm, "policy clear", f"plan all.light power=on\n{confirm}", "dry_run on"):
        client.refused("smart_automation", {"command": command})
    assert lock(client) == "locked"


def test_odd_arguments_leave_the_console_in_step(client):
    assert "line too long" in client.refused("smart_env_query", {"room": "厅" * 5000})
    client.refused("smart_env_query", {"room": json.loads("[" * 60 + "]" * 60)})
    client.refused("smart_env_query", {"event": "rule"})
    for text in ("vela> ", "[Agent]: x", "ERROR: AddressSanitizer", "\x1b[2J", "[ 1.00] x"):
        client.refused("smart_env_query", {"room": text})
        client.refused("smart_automation", {"command": f"plan {text}"})
    assert lock(client) == "locked"


def test_arguments_that_no_json_line_can_hold_are_not_sent(shared):
    nested = []
    for _ in range(200_000):
        nested = [nested]
    before = shared.session.snapshot()
    for value in (float("nan"), float("inf"), nested):
        with pytest.raises(InputError):
            shared.call("mcp_call", "smart_light_control", {"room": "all", "brightness": value})
    assert shared.session.snapshot() == before


def test_twenty_clients_get_their_own_answers_and_each_write_is_audited_once(shared):
    tokens, answers = access.Tokens.from_environment(), {}
    levels, since = range(1, 21), shared.session.snapshot().last_seq

    async def write(address, level, everyone):
        mode = "legacy" if level % 2 else "auto"
        async with Client(over_http(address, tokens.mcp.value), mode=mode) as client:
            answers[level] = None
            if len(answers) == len(levels):
                everyone.set()
            await everyone.wait()
            asked = {"room": "bedroom", "power": "on", "brightness": level}
            result = await client.call_tool("smart_light_control", asked)
            answers[level] = result.structured_content["brightness"]

    async def crowd(address):
        everyone = anyio.Event()
        async with anyio.create_task_group() as group:
            for level in levels:
                group.start_soon(write, address, level, everyone)

    served = app.create(shared, None, mcp_server.create(shared, None, None), tokens)
    server = uvicorn.Server(uvicorn.Config(served, interface="asgi3", log_config=None))
    with app.listen(0) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            anyio.run(crowd, address)
        finally:
            server.should_exit = True
            thread.join()
    assert answers == {level: level for level in levels}
    written = [(e["origin"], e["after"]["brightness"]) for e in shared.session.audit(since).entries]
    assert sorted(written) == [("mcp", level) for level in levels]


def test_a_crashed_guest_is_a_tool_error(shared):
    with connected(mcp_server.create(shared, None, None)) as client:
        os.kill(shared.session._console.channel.pid, signal.SIGKILL)
        for _ in range(2):
            said = client.refused("smart_env_query", {"room": "hall"})
            assert "the guest is down" in said and "Start this MCP server again" in said
            assert "smart_env_query" in client.tools()


@pytest.mark.parametrize("ending", ["end of input", signal.SIGTERM])
def test_stdout_holds_only_protocol_and_the_guest_ends_with_the_server(ending):
    about = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "mcp", *on_qemu()], text=True, **pipes) as server:

        def ask(method, params):
            request = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            while (answer := json.loads(server.stdout.readline()))["id"] != method:
                pass
            return answer["result"]

        assert "qemu" in ask("initialize", hello)["instructions"]
        print("confirm p1", "[" * 100_000, sep="\n", file=server.stdin)
        arguments = {"room": "bedroom", "brightness": float("nan")}
        assert ask("tools/call", {"name": "smart_light_control", "arguments": arguments})["isError"]
        guest = guest_of(server.pid)
        server.send_signal(ending) if ending == signal.SIGTERM else server.stdin.close()
        assert server.wait(20) == 0
        assert server.stdout.read() == ""
        assert "Traceback" not in server.stderr.read()
    with pytest.raises(ProcessLookupError):
        os.kill(guest, 0)


@pytest.mark.parametrize("arguments", [["--help"], ["exec", "--target", "native", "tools"]])
def test_the_core_commands_import_nothing_of_the_extra(arguments):
    imports = cli(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.splitlines()
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports}
    assert "click" in packages
    assert not packages & {"mcp", "mcp_types", "starlette", "pydantic", "anyio"}


def test_without_the_extra_the_command_says_how_to_get_it(tmp_path):
    (tmp_path / "mcp.py").write_text("raise ModuleNotFoundError(name='mcp')")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    assert "pip install 'velahome[serve]'" in cli("mcp", env={"PYTHONPATH": path}, status=3).stderr
