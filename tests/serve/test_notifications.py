"""Notifications, through the real Apprise to a webhook on loopback."""

import json
import os
import signal
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mcp_rig import UNLOCK, guest_of, on_qemu, serving
from support import eventually
from velahome.errors import InputError
from velahome.serve import notifications
from velahome.serve.notifications.addresses import VARIABLE
from velahome.serve.notifications.outbox import Message, Outbox, OutboxLimits
from velahome.serve.shared_session import SharedSession
from velahome.session import Session
from velahome.targets import TargetOptions, choose
from velahome.targets.process import environment_without_secrets
from velahome.web.language import Words

SECRET = "made-up-hook-secret"
HOME = """
version: 1
rooms:
  hall:
    zh: 门厅
    devices:
      lock: {zh: 门锁}
      flood: {kind: detector, detects: leak, zh: 水浸传感器}
      smoke: {kind: detector, detects: smoke}
      contact: {kind: detector, detects: window}
policy:
  rules:
    - confirm: {kind: lock}
"""
ALARM = Message("Alarm", "leak", is_alarm=True)


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.attempts += 1
        self.server.answering.wait()
        is_up = self.server.attempts > self.server.failures
        if is_up:
            self.server.texts.append(f"{message['title']}\n{message['message']}")
        self.send_response(200 if is_up else 500)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def hook(monkeypatch):
    """It fails its first `failures` requests, and hangs while `answering` is cleared."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Webhook) as server:
        server.texts, server.attempts, server.failures = [], 0, 0
        server.answering = threading.Event()
        server.answering.set()
        server.url = f"json://127.0.0.1:{server.server_port}/{SECRET}"
        monkeypatch.setenv(VARIABLE, server.url)
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.answering.set()
        server.shutdown()


def received(hook, words):
    return eventually(lambda: next((text for text in hook.texts if words in text), None))


def outbox(**limits):
    return closing(Outbox(*notifications.recipients(None), Words("en"), OutboxLimits(**limits)))


def test_the_homes_events_arrive_in_chinese_though_the_service_hung(hook, tmp_path):
    (tmp_path / "home.yaml").write_text(HOME, "utf-8")
    options = TargetOptions("native", home=tmp_path / "home.yaml", storage=tmp_path / "saves")
    with (
        Session(choose(options)) as session,
        closing(SharedSession(session, lambda _: None)) as shared,
        notifications.sending(shared, notifications.recipients(None), "zh"),
    ):
        hook.answering.clear()
        shared.call("mcp_call", "smart_safety_control", UNLOCK)
        eventually(lambda: hook.attempts)
        for line in (
            "timer 5s notify <b>{x}</b> 100% :smile:",
            "sim_set hall.flood state=detected",
            "sim_set hall.flood state=clear",
            "clock_advance 1h",
        ):
            assert shared.send(line).refusal is None
        hook.answering.set()
        assert "门厅 · 门锁: " in received(hook, "有操作等待你批准")
        assert "门厅 · 门锁: " in received(hook, "有操作未执行")
        assert "门厅 · 水浸传感器 已触发" in received(hook, "警报：漏水")
        assert "\n<b>{x}</b> 100% :smile:\n" in received(hook, "来自家里的消息")

        for save in (tmp_path / "saves").glob("save?.txt"):
            save.unlink()
            save.mkdir()
        shared.send("policy strict")
        received(hook, "保存出现问题")


def test_without_storage_a_detector_is_an_alarm_at_the_start_and_later(hook, tmp_path):
    (tmp_path / "home.yaml").write_text(HOME, "utf-8")
    with Session(choose(TargetOptions("native", home=tmp_path / "home.yaml"))) as session:
        session.send("sim_set hall.flood state=detected")
        with (
            closing(SharedSession(session, lambda _: None)) as shared,
            notifications.sending(shared, notifications.recipients(None), "en"),
        ):
            received(hook, "Alarm: water leak")
            shared.send("sim_set hall.contact state=detected")
            shared.send("sim_set hall.smoke state=detected")
            received(hook, "Alarm: smoke")
    assert "window" not in "".join(hook.texts), "an open window is no danger"


def test_text_is_escaped_for_a_service_that_takes_html(hook, monkeypatch):
    monkeypatch.setenv(VARIABLE, f"{hook.url}?format=html")
    with outbox() as box:
        box.put(Message("Note", "<b>bold</b>"))
        received(hook, "&lt;b&gt;bold&lt;/b&gt;")


def test_serve_tells_of_a_restart_and_never_shows_the_address(hook, tmp_path, monkeypatch):
    assert VARIABLE not in environment_without_secrets()
    monkeypatch.delenv(VARIABLE)
    file, hook.failures = tmp_path / "通知 1.txt", 1
    file.write_bytes(f"\ufeff# mine\r\n\r\n{hook.url}\r\n".encode())
    with serving(*on_qemu(), "--notify-file", file) as server:
        os.kill(guest_of(server.process.pid), signal.SIGKILL)
        received(hook, "Your home has stopped")
        assert "no storage" in received(hook, "running again")
        assert f"line 3 of {file} failed" in server.log() and SECRET not in server.log()


def test_a_flood_is_limited_and_counted_but_no_alarm_is_lost(hook):
    hook.answering.clear()
    with outbox(per_window=2, waiting=5) as box:
        box.put(Message("Note", "first"))
        eventually(lambda: hook.attempts)
        for number in range(100):
            box.put(Message("Note", str(number)))
            box.put(ALARM)
        box.put(Message("Alarm", "smoke", is_alarm=True))
        hook.answering.set()
        received(hook, "Note\n95")
    assert [text.split("\n")[1] for text in hook.texts] == ["first", "leak", "smoke", "95"]
    assert "100 times" in hook.texts[1] and "could not be sent: 9" in hook.texts[1]


def test_an_alarm_that_comes_again_is_delayed_and_not_dropped(hook):
    with outbox(window=0.2) as box:
        for count in (1, 2):
            box.put(ALARM)
            eventually(lambda count=count: len(hook.texts) == count)


def test_retries_are_bounded_and_an_alarm_gets_more(hook, caplog):
    hook.failures = 8
    with outbox(attempts=3, first_pause=0.001) as box:
        box.put(Message("Note", "given up"))
        eventually(lambda: "gave up" in caplog.text)
        assert hook.attempts == 3
        box.put(ALARM)
        assert "could not be sent: 1" in received(hook, "leak")
    assert hook.attempts == 9


@pytest.mark.parametrize("content", [f"nothing://{SECRET}".encode(), b"# none\n", b"\xff\xfe"])
def test_a_wrong_file_is_named_but_not_quoted(tmp_path, content):
    (tmp_path / "urls").write_bytes(content)
    with pytest.raises(InputError, match="urls") as refused:
        notifications.recipients(tmp_path / "urls")
    assert SECRET not in str(refused.value)
