"""The console is read between commands, and notices reach subscribers."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import eventually, script
from velahome import Session, TargetOptions, choose, resources
from velahome.console.notices import BACKLOG
from velahome.errors import TargetCrashed, TargetExited

NATIVE = resources.BINARIES / resources.NATIVE
RULE = "rule kitchen.light.power=on bedroom.light brightness=7"


@pytest.fixture
def native():
    with Session(choose(TargetOptions("native"))) as session:
        yield session


def beside_the_firmware(folder, commands):
    """A guest on whose console the shell commands run, once the file `go` exists."""
    waiting = f"until [ -e '{folder}/go' ]; do sleep 0.01; done"
    image = script(folder / "run", f"({waiting}; {commands}) &\nexec '{NATIVE}'")
    return Session(choose(TargetOptions("native", image=image)))


def test_each_subscriber_gets_a_notice_with_no_command_running(guest):
    with guest.subscribe() as first, guest.subscribe() as second:
        guest.send("timer 1s kitchen.light power=on")
        notice = first.get(20)
        assert (notice["event"], notice["id"]) == ("timer", "t1")
        assert second.get(20) == notice


def test_a_notice_inside_a_reply_comes_once_and_a_subscription_outlasts_a_reset(guest):
    with guest.subscribe() as notices:
        guest.reset()
        guest.send(RULE)
        reply = guest.send("plan kitchen.light power=on")
        guest.state()
        assert notices.get(0) in reply.json
        assert notices.get(0) is None


def test_a_users_text_is_never_a_notice(native):
    with native.subscribe() as notices:
        native.send('{"event":"rule"}')
        native.send('smarthome_nl {"event":"rule"}')
        assert notices.get(0.1) is None


def test_a_subscriber_that_does_not_read_loses_the_oldest_notices(native):
    with native.subscribe() as notices:
        native.send("policy rate 1000000")
        native.send("timer every 1m kitchen.light power=on")
        for _ in range(3):
            native.send("clock_advance 100m")
    assert (len(list(notices)), notices.dropped) == (BACKLOG, 300 - BACKLOG)


def test_closing_a_subscription_ends_a_thread_that_waits_on_it(native):
    notices = native.subscribe()
    waiter = threading.Thread(target=list, args=[notices])
    waiter.start()
    notices.close()
    waiter.join(20)
    assert not waiter.is_alive()


def test_a_guest_can_print_more_than_its_terminal_holds_while_nobody_asks(tmp_path):
    flood = f"echo; seq -f '[   12.345678] line %g' 50000; touch '{tmp_path}/done'"
    with beside_the_firmware(tmp_path, flood) as session:
        (tmp_path / "go").touch()
        eventually((tmp_path / "done").exists)
        assert session.send("home_version after").results[0]["echo"] == "after"


def test_a_crash_between_commands_is_reported_by_the_next_one(tmp_path):
    with beside_the_firmware(tmp_path, "echo 'velahome fault: ESR 1'") as session:
        (tmp_path / "go").touch()
        eventually(lambda: not session.running)
        with pytest.raises(TargetCrashed, match="ESR 1"):
            session.send("help")


def test_a_guest_that_dies_between_commands_can_be_reset(native):
    os.kill(native._console.channel.pid, signal.SIGKILL)
    eventually(lambda: not native.running)
    with pytest.raises(TargetExited, match="signal 9"):
        native.send("help")
    native.reset()
    assert native.send("home_reset").refusal is None


def test_each_thread_gets_its_own_reply(native):
    words = [f"word{number}" for number in range(200)]
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(native.send, (f"home_version {word}" for word in words))
    assert [reply.results[0]["echo"] for reply in replies] == words


def test_closing_leaves_no_thread_behind():
    before = set(threading.enumerate())
    with Session(choose(TargetOptions("native"))) as session:
        session.reset()
    assert set(threading.enumerate()) <= before
