"""The HTTP client and the reading of replies, under sanitizers, with a fake link and clock."""

import os
from pathlib import Path

import pytest

import cbuild
from standin_model import call, completion, fails, light, says

HERE = Path(__file__).parent
BODY = completion("你好")
OK = b"HTTP/1.1 200 OK\r\n"
UNFRAMED = b"HTTP/1.0 200 OK\n\n"
CHUNKED = OK + b"transfer-encoding: Chunked\r\n\r\n"
FRAMINGS = {
    "length": says("你好") + b"ignored",
    "close": UNFRAMED + BODY,
    "chunks": CHUNKED
    + b"A;x=y\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n" % (BODY[:10], len(BODY) - 10, BODY[10:]),
    "interim": b"HTTP/1.1 100 Continue\r\n\r\n" + says("你好"),
    "odd headers": OK + b"X-Content-Length: 1\r\nCookie: " + b"c" * 900 + b"\r\n\r\n" + BODY,
    "keep-alive": UNFRAMED + b"\r\n" * 20000 + BODY,
}


def play(replies, piece=4096, delay_ms=0):
    program = cbuild.build(HERE / "playback.c")
    printed = cbuild.run(program, str(piece), str(delay_ms), stdin=replies).decode()
    return printed, int(printed.splitlines()[-1])


@pytest.mark.parametrize("piece", [1, 7, 4096])
@pytest.mark.parametrize("framing", FRAMINGS)
def test_every_framing_in_pieces_of_any_size(framing, piece):
    assert "[Agent]: 你好\n" in play(FRAMINGS[framing], piece)[0]


@pytest.mark.parametrize(
    "reply",
    [
        CHUNKED + b"zz\r\n",
        CHUNKED + b"100000000\r\n",
        CHUNKED + b"1\r\nab\r\n",
        OK + b"Content-Length: -1\r\n\r\n",
        b"HTTP/1.1 99 Low\r\n\r\n",
    ],
)
def test_broken_framing_is_named(reply):
    assert '"code":"bad_model_reply","detail":"not valid HTTP"' in play(reply)[0]


@pytest.mark.parametrize("delay_ms", [100, 61_000], ids=["keep-alive for ever", "silence"])
def test_one_deadline_covers_a_call_while_the_clock_wraps(delay_ms):
    printed, elapsed = play(UNFRAMED + b"\n" * 5000, 1, delay_ms)
    assert "offline language: timed out" in printed and elapsed == 60_000


def test_each_call_has_a_deadline_of_its_own():
    tool = UNFRAMED + completion(tool_calls=[light(power="on")])
    printed, elapsed = play(tool + b"\f" + says("done"), delay_ms=29_000)
    assert "[Agent]: done" in printed and elapsed > 60_000


def test_fuzzed_replies_break_no_invariant(tmp_path):
    tools = completion("x", tool_calls=[light(power="on"), call({})], reasoning_content="\n")
    seeds = [*FRAMINGS.values(), fails(503), says('a\n{"b"\x1b')]
    for number, seed in enumerate(seeds):
        (tmp_path / str(number)).write_bytes(b"\x7f" + UNFRAMED + tools + b"\f" + seed)
    seconds = os.environ.get("VELAHOME_TEST_FUZZ_SECONDS")
    limit = [f"-max_total_time={seconds}"] if seconds else ["-seed=1", "-runs=200"]
    program = cbuild.build(HERE / "fuzz_replies.c", cbuild.FUZZER)
    cbuild.run(program, *limit, "-max_len=900", f"-artifact_prefix={program}-", str(tmp_path))
    assert len(list(tmp_path.iterdir())) > len(seeds), "the fuzzer reached nothing new"
