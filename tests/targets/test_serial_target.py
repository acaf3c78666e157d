"""The serial target, against QEMU's serial port and pseudo-terminals."""

import errno
import os
import socket
import subprocess
import tty
from contextlib import closing

import pytest
import serial

from support import cli, needs
from target_rig import leave_typed, qemu_board, rfc2217_server, standin_nuttx
from velahome.errors import EnvironmentFailure, InputError, TargetExited
from velahome.session import Session
from velahome.targets import QEMU, TargetOptions, choose
from velahome.targets.serial import SerialChannel

LIGHT_ON = "smarthome_nl turn on the kitchen light"


def attach(url, **options):
    return Session(choose(TargetOptions(serial=url, **options)))


def light(session):
    return session.state()["kitchen"]["light"]["power"]


@pytest.fixture
def board():
    with qemu_board() as running:
        yield running


@pytest.fixture
def terminal():
    """The name of a pseudo-terminal with nothing behind it."""
    board_end, host_end = os.openpty()
    yield os.ttyname(host_end)
    os.close(board_end)
    os.close(host_end)


def test_the_demo_passes_twice_on_one_board(board, tmp_path):
    for run in ("first", "second"):
        cli("demo", "--serial", board.url, "--bridge-host", "10.0.2.2", "--out", tmp_path / run)
    assert board.process.poll() is None


def test_a_half_typed_line_is_not_run_and_the_home_is_reset(board):
    leave_typed(board.url, f"\n{LIGHT_ON}\nsmarthome_nl 打开卧室灯".encode(), "卧室灯".encode())
    with attach(board.url) as session:
        assert light(session) == "off"
        calls = [(entry["tool"], entry.get("room")) for entry in session.audit().entries]
    assert calls == [("smart_light_control", "kitchen"), ("home_reset", None)]


def test_an_earlier_sessions_question_is_forgotten(board):
    with attach(board.url) as session:
        session.send("smarthome_nl turn on the light")
        session.send("smarthome_nl kitchen")
        assert light(session) == "on"
        session.reset()
        session.send("smarthome_nl turn on the light")
        session.reset()
        session.send("smarthome_nl kitchen")
        assert light(session) == "off"


@pytest.mark.parametrize("program", ["velahome", "ai_agent"])
def test_the_program_is_started_from_a_stand_in_shell(program, tmp_path):
    with qemu_board(standin_nuttx(tmp_path, program)) as board:
        leave_typed(board.url, b"\npowero", b"powero")
        with attach(board.url) as session:
            session.send(LIGHT_ON)
            assert light(session) == "on"


def test_a_stand_in_shell_with_neither_program(tmp_path):
    with qemu_board(standin_nuttx(tmp_path, "other")) as board:
        done = cli("exec", "--serial", board.url, "help", status=3)
    assert "neither velahome nor ai_agent" in done.stderr


def test_rfc2217_carries_the_console_and_the_baud_rate(board):
    with rfc2217_server(board.url) as server:
        done = cli("exec", "--serial", server.url, "--baud", 921600, LIGHT_ON)
    assert "light command applied" in done.stdout
    assert server.port.baudrate == 921600


def test_a_device_file_that_is_then_unplugged():
    needs(QEMU)
    board_end, host_end = os.openpty()
    tty.setraw(host_end)
    machine = choose(TargetOptions("qemu")).machine()
    with subprocess.Popen(machine, stdin=board_end, stdout=board_end) as qemu:
        os.close(board_end)
        try:
            with attach(os.ttyname(host_end)) as session:
                session.send(LIGHT_ON)
                assert light(session) == "on"
                qemu.kill()
                qemu.wait()
                with pytest.raises(TargetExited, match="is gone"):
                    session.state()
        finally:
            qemu.kill()
            os.close(host_end)


def test_a_board_that_goes_away(board):
    with attach(board.url) as session:
        board.process.kill()
        board.process.wait()
        with pytest.raises(TargetExited, match=r"(?s)is gone.*Check the cable"):
            session.state()


def test_the_boards_address_for_this_machine_is_never_guessed(board):
    with attach(board.url) as session, pytest.raises(InputError, match="--bridge-bind"):
        session.use_model(1, "model", "made-up")
    bound = TargetOptions(serial=board.url, bridge_bind=("192.0.2.7", 0))
    assert choose(bound).host_address == "192.0.2.7"


def test_a_silent_board(terminal):
    done = cli("exec", "--serial", terminal, "--timeout", 0.2, "help", status=3)
    assert "It printed nothing" in done.stderr
    assert "--baud (now 115200)" in done.stderr


def test_a_busy_port(terminal):
    with (
        closing(SerialChannel(terminal, 9600)),
        pytest.raises(EnvironmentFailure, match="is in use"),
    ):
        SerialChannel(terminal, 9600)


def test_a_forbidden_port(monkeypatch):
    def stand_in_for_a_refusal(*_):  # root, which CI may be, is never refused
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(serial.serialposix.os, "open", stand_in_for_a_refusal)
    with pytest.raises(EnvironmentFailure, match="dialout"):
        SerialChannel("board", 9600)


def test_ports_that_are_not_there(tmp_path):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        (tmp_path / "file").touch()
        for url, message in {
            f"socket://127.0.0.1:{unheard.getsockname()[1]}": "refused the connection",
            str(tmp_path / "ttyUSB0"): "does not exist",
            str(tmp_path / "file"): "cannot be opened",
            "socket://127.0.0.1:port": "cannot be opened",
        }.items():
            with pytest.raises(EnvironmentFailure, match=message):
                SerialChannel(url, 9600)
    with pytest.raises(InputError, match="rfc2217://HOST:PORT"):
        SerialChannel("nonsense://board", 9600)
    assert "Add --serial" in cli("exec", "--target", "serial", "help", status=2).stderr
