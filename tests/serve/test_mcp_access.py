"""The gate in front of `velahome serve`, and how the command starts and ends."""

import os
import signal
import socket

import httpx
import pytest

from mcp_rig import connected, guest_of, on_qemu, over_http, serving
from support import cli, eventually
from velahome.errors import InputError
from velahome.serve.access import MAX_BODY, Tokens

LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


@pytest.fixture(scope="module")
def server():
    with serving(*on_qemu(), "--dev-tools") as running:
        yield running


@pytest.fixture(scope="module")
def post(server):
    accept = {"accept": "application/json"}
    with httpx.Client(base_url=server.address, headers=accept, timeout=60) as http:

        def status(path, token, content=None, **headers):
            headers |= {"authorization": f"Bearer {token}".encode()} if token else {}
            headers["content-type"] = "application/json"
            body = {"content": content} if content else {"json": LIST}
            return http.post(path, headers=headers, **body).status_code

        yield status


def test_each_token_opens_only_its_own_part(server, post):
    assert post("/mcp", server.mcp_token) == 200
    for wrong in (None, server.user_token, server.mcp_token[:-1], "钥匙"):
        assert post("/mcp", wrong) == 401
    assert post("/api/none", server.user_token) in (404, 405)
    for path in ("/api/none", "/", "/mcp/%2e%2e/api/none", "/static/%2e%2e/api/none", "/mcpx"):
        assert post(path, server.mcp_token) == post(path, None) == 401


def test_only_the_page_and_its_files_are_read_without_a_token(server):
    statuses = [httpx.get(server.address + path).status_code for path in ("/", "/static/x", "/api")]
    assert [status == 401 for status in statuses] == [False, False, True]


def test_another_host_or_origin_is_refused_even_with_the_token(server, post):
    assert post("/mcp", server.mcp_token, origin=server.address) == 200
    for host in ("example.test", "127.0.0.1.example.test", "localhost@example.test"):
        assert post("/mcp", server.mcp_token, host=host, origin=f"http://{host}") == 421
    for origin in ("http://example.test", "null", "http://127.0.0.1:1"):
        assert post("/mcp", server.mcp_token, origin=origin) == 403
        assert post("/api/none", server.user_token, origin=origin) == 403


def test_a_large_or_deep_body_is_refused(server, post):
    assert post("/mcp", server.mcp_token, b" " * (MAX_BODY + 1)) == 413
    assert post("/mcp", server.mcp_token, iter([b" " * MAX_BODY, b" "])) == 413
    assert post("/mcp", server.mcp_token, b"[" * MAX_BODY) == 400


def test_over_http_a_coding_agent_can_reset_a_crashed_guest(server):
    with connected(over_http(server.address, server.mcp_token)) as client:
        os.kill(guest_of(server.process.pid), signal.SIGKILL)
        result = client.call("smart_env_query", {"room": "hall"})
        if result.is_error:
            assert "`reset`" in result.content[0].text
        else:  # the supervisor was quicker
            eventually(lambda: "restarted after a failure" in server.log())
        client.done("reset")
        client.done("smart_env_query", {"room": "hall"})


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_given_tokens_work_unshown_and_a_signal_ends_the_guest(ending):
    given = {"VELAHOME_SERVE_TOKEN": "made-up-user", "VELAHOME_MCP_TOKEN": "made-up-client"}
    with serving(*on_qemu(), env=given) as server:
        assert [server.user_token, server.mcp_token] == [f"${name}" for name in given]
        with connected(over_http(server.address, "made-up-client")) as client:
            assert "reset" not in client.tools()
            guest = guest_of(server.process.pid)
            server.process.send_signal(ending)
            assert server.process.wait(20) == 0
    with pytest.raises(ProcessLookupError):
        os.kill(guest, 0)


def test_a_busy_port_is_a_clear_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = cli("serve", "--port", port, status=3).stderr
    assert f"cannot listen on 127.0.0.1:{port}" in said and "--port" in said
    assert "running already" in said


def test_one_value_for_both_tokens_is_refused(monkeypatch):
    for name in ("VELAHOME_SERVE_TOKEN", "VELAHOME_MCP_TOKEN"):
        monkeypatch.setenv(name, "made-up-token")
    with pytest.raises(InputError, match="could approve"):
        Tokens.from_environment()
