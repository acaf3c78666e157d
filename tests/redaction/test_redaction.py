import base64
import json
import os
import random
import subprocess
from urllib.parse import quote

import pytest

from support import COMMAND, cli
from velahome import redaction
from velahome.redaction import MARK, Filter, redact

KEY = "mk7/Zq+81xTt0bVw4Lr9Yc2N"  # made up, and shaped like no provider's
SHAPED = "sk-" + "0123abcd" * 4
PEM = "-----BEGIN {0}-----\nTWFkZSB1cA==\nbm90IGEga2V5\n-----END {0}-----".format("PRIVATE KEY")

DISGUISES = {
    "plain": KEY,
    "coloured": f"{KEY[:5]}\x1b[31m{KEY[5:]}",
    "echoed": "\x1b[K".join(KEY),
    "wrapped": f"{KEY[:9]}\r\n    {KEY[9:]}",
    "percent": quote(KEY, safe=""),
    "all percent": "".join(f"%{ord(c):02x}" for c in KEY),
    "json": KEY.replace("/", "\\/"),
    "all json": "".join(f"\\u{ord(c):04x}" for c in KEY),
    "wrapped in json": json.dumps(f"{KEY[:9]}\n\x1b[0m{KEY[9:]}")[1:-1],
    "hex": KEY.encode().hex(),
    "shaped": SHAPED,
    "shaped and coloured": f"{SHAPED[:9]}\x1b[1m{SHAPED[9:]}",
    "private key": PEM,
}


@pytest.fixture(autouse=True)
def protected(monkeypatch):
    monkeypatch.setattr(redaction, "_exact", frozenset())
    monkeypatch.setattr(redaction, "_disguised", frozenset())
    redaction.protect(KEY)


def streamed(*pieces):
    stream = Filter()
    return "".join(map(stream.feed, pieces)) + stream.flush()


@pytest.mark.parametrize("name", DISGUISES)
def test_a_key_goes_however_it_is_spelt_and_cut(name):
    text, expected = f"钥匙: {DISGUISES[name]}, vela> ", f"钥匙: {MARK}, vela> "
    assert redact(text) == expected
    assert streamed(*text) == expected
    assert {streamed(text[:at], text[at:]) for at in range(len(text))} == {expected}


@pytest.mark.parametrize("before", ["", "a", "ab", "user:"])
@pytest.mark.parametrize("encode", [base64.b64encode, base64.urlsafe_b64encode, base64.encodebytes])
def test_base64_at_every_alignment(before, encode):
    filler = b"x" * 45
    left, right = redact(encode(filler + f"{before}{KEY}!".encode()).decode()).split(MARK)
    assert len(left) <= (len(filler) + len(before)) * 4 / 3 + 1
    assert len(right.strip()) <= 5


def test_random_cuts_give_what_the_whole_gives():
    rng = random.Random(3)
    parts = [*DISGUISES.values(), KEY[:7], "m", " ", "\n", "%", "\\", "灯", "task-runner", "\x1b["]
    parts += ["Bearer ", "abcdefgh12345678", ","]
    for _ in range(400):
        text = "".join(rng.choices(parts, k=6))
        cuts = [0, *sorted(rng.choices(range(len(text)), k=5)), len(text)]
        assert KEY not in redact(text)
        assert streamed(*map(text.__getitem__, map(slice, cuts, cuts[1:]))) == redact(text)


def test_ordinary_text_stays():
    text = "task-runner-with-a-long-name 964117fb5f441d67d35c461178b918ea7dd7c834 100%41 a\\nb\r\n"
    assert streamed(*text) == text


def test_a_prompt_is_released_at_once():
    assert Filter().feed("done\nvela> ") == "done\nvela> "


def test_an_endless_word_is_not_held_for_ever():
    stream = Filter()
    released = sum(len(stream.feed("a" * 50_000)) for _ in range(10))
    assert released > 400_000


def test_the_command_keeps_every_other_byte_and_warns_of_short_secrets():
    environment = {**os.environ, "ONE_API_KEY": f" {KEY}\n", "TWO_TOKEN": "", "THREE_TOKEN": "a"}
    data = b"\xef\xbb\xbfa \xff\r\n" + f"灯 {KEY} {SHAPED}".encode()
    done = subprocess.run([*COMMAND, "redact"], input=data, capture_output=True, env=environment)
    assert done.stdout == b"\xef\xbb\xbfa \xff\r\n" + f"灯 {MARK} {MARK}".encode()
    assert b"TWO_TOKEN" in done.stderr and b"THREE_TOKEN" in done.stderr


def test_results_and_errors_of_other_commands_are_filtered():
    environment = {"MY_API_KEY": KEY}
    done = cli("exec", "--target", "native", f"home_version {KEY}", env=environment)
    assert json.loads(done.stdout)["echo"] == MARK
    assert MARK in cli("run", f"{KEY}.yaml", env=environment, status=2).stderr


def test_a_traceback_is_filtered():
    program = "import os, velahome.cli as c; c._run = lambda: int(os.environ['A_TOKEN']); c.main()"
    environment = {**os.environ, "A_TOKEN": KEY}
    done = subprocess.run([COMMAND[0], "-c", program], capture_output=True, env=environment)
    assert b"Traceback" in done.stderr and MARK.encode() in done.stderr
    assert KEY.encode() not in done.stderr


def test_a_stream_that_ends_inside_a_key_shows_none_of_it():
    key = "made-up-" + "Hq3Zr8Vn5Tb1Xc6Jm9"
    redaction.protect(key)
    stream = Filter()
    assert stream.feed(f"the key is {key[:-3]}") + stream.flush() == f"the key is {MARK}"
