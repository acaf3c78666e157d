"""The latency and memory that the bridge adds, beside LiteLLM's proxy, and a crowd of clients."""

import http.client
import json
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median

from velahome.bench.measure import Figure, free_port, seconds
from velahome.errors import EnvironmentFailure

_TOKEN = f"sk-{secrets.token_hex(32)}"  # both proxies check it
_KEY = "sk-" + "benchmark-made-up-key"
_CLIENTS = 50
_START_SECONDS = 180

# About as large as a request from openvela's agent: 15 KB, most of it tools.
_FIELD = {"type": "string", "description": "One setting of the device, as the user named it."}
_SCHEMA = {"type": "object", "properties": {f"field_{n}": _FIELD for n in range(5)}}
_TOOLS = [
    {
        "type": "function",
        "function": {"name": f"tool_{n}", "description": "Sets a device.", "parameters": _SCHEMA},
    }
    for n in range(20)
]
_SYSTEM = {"role": "system", "content": "You run a home. Use the tools, and be brief. " * 80}


class _Peer:
    """A server in a process of its own, and requests to it."""

    def __init__(self, process: "subprocess.Popen[bytes]", port: int) -> None:
        self._process = process
        self.port = port

    def connect(self) -> "closing[http.client.HTTPConnection]":
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30))

    def listens(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    @property
    def megabytes(self) -> float:
        report = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._process.pid)])
        return int(report) / 1024


@contextmanager
def _serve(name: str, command: Sequence[str | Path], folder: Path) -> Iterator[_Peer]:
    """The command gets a port as its last argument, and none of the user's keys or proxies."""
    port, log = free_port(), folder / f"{name}.log"
    environment = {key: os.environ[key] for key in ("PATH", "PYTHONPATH") if key in os.environ} | {
        "HOME": str(folder),
        "VELAHOME_API_KEY": _KEY,
        "VELAHOME_BRIDGE_TOKEN": _TOKEN,
        "LITELLM_MASTER_KEY": _TOKEN,
        "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    }
    with log.open("wb") as output:
        process = subprocess.Popen(
            [*command, str(port)], stdout=output, stderr=output, env=environment, cwd=folder
        )
    try:
        peer, deadline = _Peer(process, port), time.monotonic() + _START_SECONDS
        while not peer.listens():
            if process.poll() is not None or time.monotonic() > deadline:
                raise EnvironmentFailure(f"{name} did not start:\n{log.read_text()[-1000:]}")
            time.sleep(0.05)
        yield peer
    finally:
        process.kill()
        process.wait()


def _body(words: str, large: bool = False) -> bytes:
    messages = [_SYSTEM] * large + [{"role": "user", "content": words}]
    tools = {"tools": _TOOLS} if large else {}
    return json.dumps({"model": "echo", "messages": messages, **tools}).encode()


def _ask(connection: http.client.HTTPConnection, body: bytes) -> str:
    headers = {"Authorization": f"Bearer {_TOKEN}", "Content-Type": "application/json"}
    connection.request("POST", "/v1/chat/completions", body, headers)
    response = connection.getresponse()
    answer = response.read()
    if response.status != 200:
        raise EnvironmentFailure(f"a benchmark request got {response.status}: {answer[:300]!r}")
    return str(json.loads(answer)["choices"][0]["message"]["content"])


def _medians(peers: Sequence[_Peer], body: bytes, rounds: int) -> list[float]:
    """Milliseconds. The peers take turns in short runs, so that other load falls on all alike."""
    times: list[list[float]] = [[] for _ in peers]
    for _ in range(0, rounds, 20):
        for peer, column in zip(peers, times, strict=True):
            with peer.connect() as link:
                column += [seconds(lambda: _ask(link, body)) for _ in range(25)][5:]
    return [median(column) * 1000 for column in times]


def _latency(peers: Sequence[_Peer], rounds: int) -> Iterator[Figure]:
    for label, large in (("short request", False), ("15 KB request", True)):
        direct, ours, *others = _medians(peers, _body("turn on the light", large), rounds)
        yield Figure(f"{label}, direct", direct, "ms")
        yield Figure(f"{label}, added by the bridge", ours - direct, "ms")
        for theirs in others:
            yield Figure(f"{label}, added by LiteLLM", theirs - direct, "ms")
            yield Figure(f"{label}, ratio", (ours - direct) / (theirs - direct), "×", at_most=0.2)


def _crowd(bridge: _Peer, each: int = 10) -> Iterator[Figure]:
    def client(number: int) -> int:
        with bridge.connect() as link:
            texts = [f"client {number}, request {n}" for n in range(each)]
            return sum(_ask(link, _body(text)) == text for text in texts)

    with bridge.connect() as stalled, ThreadPoolExecutor(_CLIENTS) as pool:
        stalled.putrequest("POST", "/v1/chat/completions")
        stalled.putheader("Authorization", f"Bearer {_TOKEN}")
        stalled.putheader("Content-Length", "100")
        stalled.endheaders(b"{")
        lost = _CLIENTS * each - sum(pool.map(client, range(_CLIENTS)))
    yield Figure(f"answers lost, {_CLIENTS} clients and a stalled one", lost, "", at_most=0)


def measure(litellm: Path | None, rounds: int) -> Iterator[Figure]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def start(name: str, *command: str | Path) -> _Peer:
            return stack.enter_context(_serve(name, command, folder))

        echo = start("echo", sys.executable, "-m", "velahome.bench.echo")
        url = f"http://127.0.0.1:{echo.port}/v1"
        options = ["--provider=deepseek", f"--upstream={url}", "--max-requests=1000000", "--port"]
        bridge = start("bridge", sys.executable, "-m", "velahome", "bridge", *options)
        others = []
        if litellm:
            route = {"model": "openai/echo", "api_base": url, "api_key": _KEY}
            config = {"model_list": [{"model_name": "echo", "litellm_params": route}]}
            (folder / "litellm.yaml").write_text(json.dumps(config))
            options = ["--config", "litellm.yaml", "--host", "127.0.0.1", "--port"]
            others.append(start("LiteLLM", litellm, *options))
        yield from _latency([echo, bridge, *others], rounds)
        yield from _crowd(bridge)
        yield Figure("resident memory, bridge", bridge.megabytes, "MB", at_most=60)
        for other in others:
            yield Figure("resident memory, LiteLLM", other.megabytes, "MB")
