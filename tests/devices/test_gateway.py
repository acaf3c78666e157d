"""The line between the firmware and the host, and back ends that others install."""

import json
import socket
import sys
import threading
import time

import pytest

from mqtt_rig import call, shown
from support import eventually
from velahome.devices.device_proxy import DeviceProxy
from velahome.errors import InputError
from velahome.session import Session
from velahome.targets import TargetOptions, choose

WAYS = ("blocks", "breaks", "refuses", "prompt")
STAND_IN_PACKAGE = """
import threading
from velahome.devices.backend import Backend, Refused

released = threading.Event()
started = []

class StandIn(Backend):
    settings_schema = {}
    binding_schema = {"enum": ["prompt", "blocks", "breaks", "refuses"]}

    def start(self):
        started.append(self)
        for binding in self.bindings:
            self.report(binding.path, {"power": "off", "odd": "a\\nok power=on"})

    def write(self, binding, fields):
        if binding.options == "breaks":
            raise KeyError("a bug")
        if binding.options == "refuses":
            raise Refused("the child lock\\nis on")
        if binding.options == "blocks":
            released.wait(60)
        self.report(binding.path, fields)

    def close(self):
        released.set()
"""


def boot(folder, backend="standin", **more):
    devices = {way: {"kind": "switch", "bind": {backend: way}} for way in WAYS}
    home = {"version": 1, "backends": {backend: None}, "rooms": {"den": {"devices": devices}}}
    (folder / "home.yaml").write_text(json.dumps(home))
    return Session(choose(TargetOptions("native", home=folder / "home.yaml", **more)))


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A package with an entry point, laid out as an installer leaves it."""
    module = f"standin_{tmp_path.name}"
    (tmp_path / f"{module}.py").write_text(STAND_IN_PACKAGE)
    (info := tmp_path / "standin-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: standin\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[velahome.backends]\nstandin = {module}:StandIn\n")
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def test_a_third_partys_back_end_may_block_or_break_on_one_device(installed, caplog):
    with boot(installed) as session:
        results = [call(session, "switch", device=way, power="on") for way in WAYS]
        codes = [result.get("code") for result in results]
        assert codes == ["not_confirmed", "device_unreachable", "device_refused", None]
        assert "the child lock is on" in results[2].values()
        assert shown(session, "prompt") == {"power": "on"}
        assert "den.breaks was not written" in caplog.text
    with pytest.raises(
        InputError, match="Known here: command, homeassistant, http, mqtt, sql, standin"
    ):
        boot(installed, "other").start()


def test_a_back_end_keeps_its_own_attribute_named_storage(installed):
    """Release 0.1.0 left that name to the subclass."""
    own_storage = """
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.storage = {"written": 0}
"""
    module = f"standin_{installed.name}"
    (installed / f"{module}.py").write_text(STAND_IN_PACKAGE + own_storage)
    with boot(installed):
        (backend,) = sys.modules[module].started
        assert backend.storage == {"written": 0}


def test_a_guest_that_is_given_another_gateway_leaves_the_first(installed):
    with boot(installed) as board, boot(installed) as later:
        assert shown(board, "prompt") == {"power": "off"}
        call(later, "switch", device="prompt", power="on")
        later.gateway.introduce("127.0.0.1", board.send)
        assert shown(board, "prompt") == {"power": "on"}


def test_the_port_hangs_up_on_a_wrong_token_or_question(installed):
    with boot(installed) as session:
        port = session.gateway.port

        def answer(line):
            with socket.create_connection(("127.0.0.1", port.number), 20) as peer:
                peer.sendall(f"{line}\n".encode())
                return peer.recv(200)

        assert answer('wrong den.prompt {"power":"on"}') == b""
        assert answer(f'{port.token} den.prompt {{"power":[]}}') == b""
        assert answer(f"{port.token} changes -1") == b""
        assert answer(f'{port.token} set {{"device":"den.prompt","fields":7}}') == b""
        # Firmware of release 0.1.0 asks in this way.
        assert answer(f"{port.token} den.other {{}}") == b"no\n"
        assert answer(f"{port.token} den.prompt {{}}") == b"ok power=off\n"
        assert answer(f'{port.token} den.prompt {{"power":"on"}}') == b"ok\n"


def test_512_devices_cost_one_exchange_and_an_idle_home_none(installed, target_name, monkeypatch):
    plugs = {f"p{n}": {"kind": "switch", "bind": {"standin": "prompt"}} for n in range(16)}
    rooms = {f"r{n}": {"devices": plugs} for n in range(32)}
    home = installed / "home.yaml"
    home.write_text(json.dumps({"version": 1, "backends": {"standin": None}, "rooms": rooms}))
    with Session(choose(TargetOptions(target_name, home=home))) as session:
        (backend,) = sys.modules[f"standin_{installed.name}"].started
        assert not session.send("rule r0.p0.power=on r31.p15 power=on").refusal
        port, asked = session.gateway.port, []
        answer = port.answer
        monkeypatch.setattr(port, "answer", lambda line: asked.append(line) or answer(line))
        time.sleep(0.7)  # three ticks
        assert asked == []

        backend.report("r0.p0", {"power": "on"})
        eventually(lambda: any(b'"r31.p15"' in line for line in asked))
        session.state()
        asked.clear()
        backend.report("r7.p7", {"power": "on"})
        assert session.state()["r7"]["p7"]["power"] == "on"
        assert 1 <= len(asked) <= 4  # the command, the tick after it, and one that the sign woke


def test_the_token_is_neither_audited_nor_saved(installed):
    with boot(installed, storage=installed / "saves") as session:
        token = session.gateway.port.token
        assert "set_gateway" not in str(session.audit().entries)
    saved = "".join(file.read_text() for file in (installed / "saves").glob("save*"))
    assert "switch remote" in saved and token not in saved


def test_a_late_answer_is_not_taken_for_the_next_one(guest):
    """The stand-in gateway answers its first question only once the guest has given up."""
    gave_up = threading.Event()

    def serve(server):
        with server.accept()[0] as first:
            first.recv(200)
            gave_up.wait(20)
            first.sendall(b"den.switch ok power=on\nend 1\n")
        with server.accept()[0] as second:
            while second.recv(200):
                second.sendall(b"den.switch ok power=off\nend 1\n")

    for line in ("begin", "room den", "device switch;;;switch remote", "end"):
        assert not guest.send(f"home_define {line}").refusal
    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, args=(server,), daemon=True).start()
        guest.send(f"set_gateway 127.0.0.1 {server.getsockname()[1]} token")
        assert shown(guest, "switch") == "unavailable"
        gave_up.set()
        state = eventually(lambda: (now := shown(guest, "switch")) != "unavailable" and now)
    assert state == {"power": "off"}


def test_a_device_that_missed_the_wait_is_waited_for_again_only_once_it_has_spoken():
    proxy, answering = DeviceProxy("den.switch", lambda path: None), threading.Event()
    proxy.start(lambda fields: answering.is_set() and proxy.report(fields))
    proxy.report({})
    proxy.send({"power": "on"}, 0, {})
    proxy.wait()
    proxy.send({"power": "on"}, 3600, {})
    second = threading.Thread(target=proxy.wait, daemon=True)
    second.start()
    eventually(lambda: not second.is_alive())
    answering.set()
    proxy.report({"power": "on"})
    proxy.send({"power": "off"}, 3600, {})
    proxy.wait()
    assert proxy.read() == {"power": "off"}
    proxy.close()
