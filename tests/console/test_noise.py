"""The real firmware behind a line that damages its output as serial consoles do."""

import re

import pytest

from velahome.console.driver import Console
from velahome.errors import ConsoleCorrupt, LineRefused
from velahome.targets import TargetOptions, choose

LINE = "smarthome_nl 打开客厅灯"
LOG = b"[   12.345678] [ 7] [  INFO] [ap] dhcp: lease renewed\r\n"


class Noisy:
    """Passes each whole reply through `damage`, and hands it on `size` bytes at a time."""

    def __init__(self, channel, damage, size):
        self.channel, self.damage, self.size = channel, damage, size
        self.pending, self.written = b"", []

    def read(self, timeout):
        if not self.pending:
            whole = b""
            while not whole.endswith(b"vela> "):
                whole += self.channel.read(timeout)
            self.pending = self.damage(whole) if self.written else whole
        data, self.pending = self.pending[: self.size], self.pending[self.size :]
        return data

    def write(self, data):
        self.written.append(data)
        self.channel.write(data)


@pytest.fixture
def through():
    channels = []

    def connect(damage=bytes, size=1 << 16):
        channels.append(choose(TargetOptions("native")).launch())
        console = Console(Noisy(channels[-1], damage, size))
        console.wait_for_prompt(10)
        return console

    yield connect
    for channel in channels:
        channel.close()


@pytest.mark.parametrize("size", [1, 2, 7, 1 << 16])
@pytest.mark.parametrize(
    "damage",
    [
        bytes,
        lambda data: "".join(f"{c}\x1b[K" for c in data.decode()).encode(),
        lambda data: b"\xff" + data.replace(b"{", b"\xff{").replace(b"vela", b"\xffvela"),
        lambda data: data.replace(b"\r\n", b"\r\r\n"),
        lambda data: data.replace(b'"brightness"', b'"bright' + LOG + b'ness"'),
        lambda data: data.replace(b"smarthome_nl", LOG + b"smart" + LOG + b"home_nl"),
        lambda data: data.replace(b"smarthome_nl", b"wlan0: link up\r\nsmarthome_nl", 1),
    ],
    ids=["cut", "erase codes", "0xFF", "doubled CR", "log in JSON", "log in echo", "plain line"],
)
def test_noise_changes_nothing(through, damage, size):
    assert through(damage, size).send(LINE, 10).json == through().send(LINE, 10).json


def test_a_dropped_character_is_noticed_in_the_echo(through):
    with pytest.raises(ConsoleCorrupt, match="echoed 'smarthom_nl"):
        through(lambda data: data.replace(b"smarthome", b"smarthom")).send(LINE, 10)


def test_json_that_cannot_be_mended_is_reported(through):
    with pytest.raises(ConsoleCorrupt, match="corrupt"):
        through(lambda data: data.replace(b'"power"', b'"po oops\r\nwer"')).send(LINE, 10)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("smarthome_nl " + "灯" * 81, "256 bytes"),
        ("help\nhome_reset", r"'\n'"),
        ("help\x03", r"'\x03'"),
        ("smarthome_nl \udcb5\udcc6", "not UTF-8"),
    ],
)
def test_a_line_that_would_not_arrive_is_never_sent(through, line, cause):
    console = through()
    with pytest.raises(LineRefused, match=re.escape(cause)):
        console.send(line, 10)
    assert console.channel.written == []


@pytest.mark.parametrize(
    "text",
    ["vela> hi", "[ 1.000000] x", "Assertion failed : at file: a.c:1 task: x", "灯" * 80 + "a"],
)
def test_a_users_text_is_not_taken_for_a_marker(guest, text):
    assert guest.send(f"smarthome_nl {text}").json[0]["text"] == text
    assert guest.send(text[:40]).text[0].startswith("Unknown command")


def test_the_firmware_itself_refuses_a_long_line_whole(target_name):
    channel = choose(TargetOptions(target_name)).launch()
    try:
        console = Console(channel)
        console.wait_for_prompt(10)
        channel.write(b"x" * 254 + b" smarthome_nl turn on the kitchen light\n")
        console.wait_for_prompt(10)
        assert console.send("audit", 10).json[-1]["last_seq"] == 0
    finally:
        channel.close()
