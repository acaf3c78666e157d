"""`serve` as a service: the real command, with nobody watching and a guest that fails."""

import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import httpx
import psutil
import pytest

from mcp_rig import connected, over_http, serving
from mqtt_rig import Broker
from standin_model import KEY, says
from support import ROOT, cli, eventually, needs
from velahome.errors import EnvironmentFailure
from velahome.serve import journal, supervisor
from velahome.serve.shared_session import SharedSession
from velahome.session import Session
from velahome.targets import TargetOptions, choose

NATIVE = ["--target", "native"]


def health(service):
    return httpx.get(f"{service.address}/health", trust_env=False)


def guest_process(service):
    children = psutil.Process(service.process.pid).children()
    return next(child for child in children if child.name() != "sh")


def run_lines(storage, *lines):
    cli("exec", *NATIVE, "--storage", storage, stdin="\n".join(lines))


def test_timers_run_on_with_no_page_open_and_after_the_guest_is_killed(tmp_path):
    run_lines(tmp_path, "policy rate 100000", *["timer every 1s all.light power=on"] * 100)
    with serving(*NATIVE, "--storage", tmp_path) as service:
        assert f"storage: {tmp_path}" in service.log()
        eventually(lambda: service.log().count("timer t100 fired: done") >= 3)

        guest_process(service).kill()
        eventually(lambda: "fired: done" in service.log().partition("the guest is up")[2])
        assert service.log().count("the guest is down: ") == 1
        assert "was ended by signal 9" in service.log()
        assert (health(service).status_code, health(service).json()) == (200, {"ok": True})


def test_a_hung_guest_is_unhealthy_and_comes_back_with_its_real_devices(tmp_path):
    with Broker(tmp_path) as broker:
        lamp = broker.zigbee("lamp0")
        # A command may wait for each real device, which is minutes for so many.
        home = broker.home({f"lamp{n}": f"lamp{n}" for n in range(30)})
        with serving(*NATIVE, "--home", home, "--timeout", "4") as service:
            guest_process(service).suspend()
            eventually(lambda: health(service).status_code == 503)
            assert health(service).json() == {"ok": False}
            eventually(lambda: "the guest is up" in service.log())
            assert "the guest is down: it has not answered" in service.log()
            with connected(over_http(service.address, service.mcp_token)) as client:
                client.done(
                    "smart_light_control", {"room": "den", "device": "lamp0", "power": "on"}
                )
            assert lamp.state["state"] == "ON"


def test_it_warns_of_no_storage_and_tries_again_until_a_restart_works(tmp_path):
    with Broker(tmp_path) as broker, serving(*NATIVE, "--home", broker.home({"a": "a"})) as service:
        assert "there is no storage" in service.log().partition("listening on")[0]
        broker.stop()
        guest_process(service).kill()
        eventually(lambda: "will be restarted in 1 s" in service.log())
        assert "could not be restarted: the broker at" in service.log()
        assert health(service).status_code == 503
        broker.start()
        eventually(lambda: health(service).status_code == 200)


def test_sigterm_saves_how_far_the_timers_have_come(tmp_path):
    run_lines(tmp_path, "timer 1000s kitchen.light power=on", "timer 2s bedroom.light power=on")
    with serving(*NATIVE, "--storage", tmp_path) as service:
        guest = guest_process(service)
        eventually(lambda: "timer t2 fired" in service.log())
        service.process.send_signal(signal.SIGTERM)
        assert service.process.wait(20) == 0
        assert service.log().endswith(" stopped\n")
        assert "the guest is down" not in service.log()
        assert not guest.is_running()
    with Session(choose(TargetOptions("native", storage=tmp_path))) as session:
        (timer,) = session.send("timers").results[0]["timers"]
    assert timer["in_s"] <= 998


def test_closing_saves_without_waiting_for_a_model(tmp_path, model):
    def think():
        shared_is_closed.wait(20)
        return says("Too late.")

    shared_is_closed, options = threading.Event(), TargetOptions("native", storage=tmp_path)
    model.script(think)
    with Session(choose(options)) as session, ThreadPoolExecutor() as pool:
        session.use_model(model.server_port, "stand-in", KEY)
        shared = SharedSession(session, lambda _: None)
        shared.send("timer 500s kitchen.light power=on")
        shared.send("clock_advance 100s")
        question = pool.submit(shared.send, "ask hello")
        eventually(lambda: model.requests)
        shared.close()
        shared_is_closed.set()
        assert isinstance(question.exception(), EnvironmentFailure)
    with Session(choose(options)) as session:
        assert session.send("timers").results[0]["timers"][0]["in_s"] <= 400


def test_a_command_that_is_typed_into_a_burst_of_notices_harms_neither():
    def stall(text):
        """Lets the terminal fill up, so that the guest stops in the middle of a notice."""
        if '"event"' in text and not stalled.is_set():
            stalled.set()
            time.sleep(0.2)

    stalled = threading.Event()
    with Session(choose(TargetOptions("native")), stall) as session, session.subscribe() as notices:
        session.send("policy rate 100000")
        for _ in range(100):
            session.send("timer 1h all.light power=on")
        session.send("clock_advance 3599s")
        assert stalled.wait(20)
        assert session.send("home_version word").results[0]["echo"] == "word"
        assert {notices.get(timeout=20)["id"] for _ in range(100)} == {
            f"t{number}" for number in range(1, 101)
        }


def test_a_restart_brings_back_the_wall_clock_and_the_model(model):
    def prepare(booted):
        booted.use_model(model.server_port, "stand-in", KEY)

    with Session(choose(TargetOptions("native"))) as session:
        shared = SharedSession(session, prepare)
        shared.restart()
        shown = datetime.fromisoformat(shared.send("clock").results[0]["time"])
        assert abs(shown.timestamp() - time.time()) < 60
        model.script(says("Hello."))
        assert shared.send("ask hello").answer == "Hello."


def test_subscribers_outlast_a_restart_and_each_others_failures():
    def fail(_):
        raise KeyError("a bug")

    notices, removed = [], []
    with Session(choose(TargetOptions("native"))) as session:
        shared = SharedSession(session, lambda _: None)
        shared.subscribe(fail)
        shared.subscribe(notices.append)
        shared.subscribe(removed.append)()
        shared.restart()
        shared.send("timer 1m kitchen.light power=on")
        shared.send("clock_advance 1m")
        assert (shared.status.up, shared.status.storage, shared.status.restarts) == (True, False, 1)
        shared.close()
    assert [notice["event"] for notice in notices] == ["guest", "timer"]
    assert removed == []


def test_pauses_double_up_to_a_minute_and_end_after_a_steady_run():
    back_off = supervisor.BackOff()
    assert [back_off.pause(uptime=2) for _ in range(9)] == [0, 1, 2, 4, 8, 16, 32, 60, 60]
    assert [back_off.pause(uptime) for uptime in (60, 2)] == [0, 1]


@pytest.mark.parametrize(
    ("notice", "line"),
    [
        ({"event": "notify", "text": "漏水\n\x1b[2Jb"}, "notification: 漏水  [2Jb"),
        ({"event": "rule", "id": "r1", "result": {"error": "denied"}}, "rule r1 fired: denied"),
        ({"event": "rule paused", "id": "r1"}, 'rule paused: id="r1"'),
    ],
)
def test_a_notice_is_one_plain_line(notice, line, capsys):
    journal.write_notice(notice)
    assert capsys.readouterr().err.split(" ", 2)[2] == f"{line}\n"


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "velahome.service"
    shipped = (ROOT / "systemd/velahome.service").read_text()
    unit.write_text(shipped.replace("/opt/velahome/bin/velahome", needs("true")))
    done = subprocess.run([needs("systemd-analyze"), "verify", unit], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
