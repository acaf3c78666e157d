"""Secrets that the scanner was never told of, in every spelling. All of them are made up."""

import base64
import hashlib
import json
from pathlib import Path
from random import Random
from urllib.parse import quote

import pytest

from planted_secrets import BLOCK, SHAPES, planted
from planted_secrets import event as console_event
from support import cli
from velahome import redaction
from velahome.evidence.checking.background import LARGE
from velahome.evidence.checking.scan import scan

KEY = "sk-" + "Zq81mXw4" * 4
PRIVATE = "-----BEGIN " + "PRIVATE KEY-----\nMC4CAQAwBQYDK2VwBCIEIA\n"


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr("velahome.evidence.checking.scan._BLOCK", BLOCK)


def encoded(text, prefix=b""):
    return base64.b64encode(prefix + text.encode()).decode()


def events(text, size, form):
    pieces = ["word", *(text[at : at + size] for at in range(0, len(text), size))]
    return "\n".join(json.dumps(form(n, piece)) for n, piece in enumerate(pieces))


def event(n, piece):
    return {"n": n, "text": piece, "prev": hashlib.sha256(piece.encode()).hexdigest()}


SPELLINGS = {
    "plain": f"key: {KEY}",
    "coloured": f"{KEY[:9]}\x1b[0m{KEY[9:]}",
    "wrapped": f"{KEY[:7]}\r\n{KEY[7:]}",
    "percent": quote(KEY).replace("-", "%2D"),
    "json": "".join(f"\\u{ord(c):04x}" for c in KEY),
    "utf-16": "\0".join(KEY),
    "hex": KEY.encode().hex(),
    "base64": encoded(KEY),
    "base64, not aligned": "x/" + encoded(KEY, b"k="),
    "base64, wrapped": encoded(KEY)[:20] + "\n" + encoded(KEY)[20:],
    "base64 twice": encoded(encoded(KEY)),
    "across events": events(KEY, 5, event),
    "a letter in each event": events(KEY, 1, event),
    "encoded across events": events(encoded(KEY), 9, event),
    "across a recording": events(KEY + "\r\n", 6, lambda n, piece: [n / 10, "o", piece]),
    "private key": PRIVATE,
    "private key in JSON": json.dumps({"text": PRIVATE}),
    "private key in base64": encoded(PRIVATE),
    "any key to set_llm": "vela> set_llm http://10.0.2.2:1/v1 model " + "q7" * 10,
}


def scanned(tmp_path, text):
    path = tmp_path / "file"
    path.write_text(text, "utf-8")
    return scan(path)


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_secret_is_found_and_never_quoted(tmp_path, name):
    found = scanned(tmp_path, f"first line.\nsecond\n{SPELLINGS[name]}\n")
    assert found
    assert {each.level for each in found} == {"error"}
    assert found[0].line in (3, 4)
    assert KEY[3:11] not in str(found)


def test_a_secret_across_two_reads_is_found_once_on_its_line(tmp_path):
    filler = "filler.\n" * (BLOCK // 8 - 1)
    assert [each.line for each in scanned(tmp_path, f"{filler}{KEY}\n{filler}")] == [1 << 15]


def test_ordinary_text_is_left_in_peace(tmp_path):
    text = "task-runner-with-a-long-name\nask-\nthe-agent-for-something\n" + "c0ffee12" * 8
    text += "\nset_llm http://10.0.2.2:1/v1 m [REDACTED]\n127.0.0.1 255.255.255.0 v1.2.3.4.5\n"
    assert scanned(tmp_path, text + events("turn on the light. " * 9, 7, event)) == []


def test_home_paths_and_host_addresses_are_warned_of_once(tmp_path):
    found = scanned(tmp_path, "a\n/home/ada/x\n/Users/bo\ninet 192.168.1.7\n192.168.1.8\n")
    assert [(each.line, each.level) for each in found] == [(2, "warning"), (4, "warning")]


@pytest.mark.parametrize("where", ["anywhere", "at a border"])
def test_every_planted_secret_that_the_released_scan_found_is_found(tmp_path, where):
    released = Path(__file__).parents[1] / "released/30be86b-secret-lines.json"
    for seed, lines in json.loads(released.read_text())[where].items():
        found = scanned(tmp_path, planted(int(seed), at_border=where == "at a border"))
        assert [each.line for each in found] == lines, f"seed {seed}"


@pytest.mark.parametrize("shape", SHAPES)
def test_the_quick_test_lets_no_shape_of_key_pass(shape):
    assert redaction.may_hold_secret("glued" + SHAPES[shape](Random(1)))


@pytest.mark.parametrize("secret", ["pw12", "made-up, with a comma", 'made-up "quoted" word'])
def test_a_registered_secret_is_found_among_repeats(tmp_path, monkeypatch, secret):
    monkeypatch.setattr(redaction, "_exact", frozenset())
    monkeypatch.setattr(redaction, "_disguised", frozenset())
    redaction.protect(secret)
    texts = [f"a,{secret[:-1]}", f"b,{secret[1:-1]},", f"a,{secret}"]
    found = scanned(tmp_path, "\n".join(console_event(Random(1), text) for text in texts))
    assert [each.line for each in found] == [3]


def test_the_second_process_finds_a_secret_of_the_environment_in_each_large_file(tmp_path):
    secret, lines = "made-up-passphrase", LARGE // 8 + 1
    places = {"run/events.jsonl": lines + 1, "run/run.log": lines + 2, "report.html": lines + 3}
    (tmp_path / "run").mkdir()
    for name, line in places.items():
        (tmp_path / name).write_text("filler.\n" * (line - 1) + secret + "\n")
    done = cli("verify", ".", "--json", cwd=tmp_path, env={"MY_TOKEN": secret}, status=1)
    found = [each for each in json.loads(done.stdout)["findings"] if "a secret" in each["message"]]
    assert sorted((each["file"], each["line"]) for each in found) == sorted(places.items())
