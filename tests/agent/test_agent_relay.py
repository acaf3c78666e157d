"""The bare-metal image's way out: the virtio-console, and the relay behind it."""

import socket
import struct
import threading
from contextlib import closing

import pytest

from standin_model import KEY, StandInModel, says
from support import eventually, needs
from velahome.console.driver import Console
from velahome.session import Session
from velahome.targets import QEMU, TargetOptions
from velahome.targets.qemu import Qemu
from velahome.targets.relay import FrameType, LinkFailure, Relay


class Unplugged(Qemu):
    def network(self, resources, slots=None):
        return [], []


def test_without_the_device_the_guest_says_that_it_has_no_network():
    needs(QEMU)
    with Session(Unplugged(TargetOptions("qemu"))) as guest:
        guest.send(f"set_llm http://127.0.0.1:1 stand-in {KEY}")
        for _ in range(2):
            assert "guest has no network" in guest.send("ask hello").json[0]["message"]


@pytest.mark.parametrize("reply_comes", ["before the next request", "after it"])
def test_a_reply_from_before_a_reset_answers_nothing_after_it(reply_comes):
    needs(QEMU)
    target, release = Qemu(TargetOptions("qemu")), threading.Event()
    with StandInModel() as model, closing(target.launch()) as channel:
        console = Console(channel, None)
        set_llm = f"set_llm http://10.0.2.2:{model.server_port} stand-in {KEY}"
        model.script(lambda: release.wait(20) and says("stale"), says("fresh"))
        console.wait_for_prompt(20)
        console.send(set_llm, 20)
        channel.write(b"ask one\n")
        eventually(lambda: len(model.replies) == 1)
        target.reboot()
        console.wait_for_prompt(20)
        if reply_comes == "before the next request":
            release.set()
        console.send(set_llm, 20)
        assert console.send("ask two", 20).answer == "fresh"
        release.set()


@pytest.fixture
def ask():
    """Plays the guest: sends one request, and returns the answer's result and payload."""
    ours, theirs = socket.socketpair()

    def request(kind, subject=0, payload=b"", ms=5000):
        ours.sendall(struct.pack("<BBHHHI", kind, 1, subject, len(payload), 64, ms) + payload)
        frame = ours.recv(256)
        assert frame.rfind(b"\xc0") == 0
        frame = frame.replace(b"\xdb\xe0", b"\xc0").replace(b"\xdb\xfb", b"\xdb")
        return struct.unpack_from("<h", frame, 3)[0], frame[5:]

    with ours, theirs, closing(Relay(theirs)):
        yield request


def test_connections_are_independent_and_a_time_out_loses_nothing(ask):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        first, second = (ask(FrameType.OPEN, port, b"localhost")[0] for _ in range(2))
        with server.accept()[0] as one, server.accept()[0] as two:
            assert ask(FrameType.READ, first, ms=1) == (LinkFailure.TIMEOUT, b"")
            one.sendall(b"\xc0\xdb\xe0")
            assert ask(FrameType.DATA, second, b"hi") == (2, b"") and two.recv(9) == b"hi"
            assert ask(FrameType.READ, first) == (3, b"\xc0\xdb\xe0")
            ask(FrameType.CLOSE, first)
            assert (one.recv(1), ask(FrameType.READ, first)[0]) == (b"", LinkFailure.BROKEN)
            ask(FrameType.HELLO)
            assert two.recv(1) == b""


def test_only_the_names_of_this_machine_are_dialled(ask):
    with socket.create_server(("127.0.0.2", 0)) as server:
        assert ask(FrameType.OPEN, server.getsockname()[1], b"127.0.0.2")[0] == LinkFailure.BAD_HOST
