"""Secrets that the scanner was never told of, in every spelling. All of them are made up."""

import base64
import hashlib
import json
from urllib.parse import quote

import pytest

from velahome.evidence.checking.scan import scan

KEY = "sk-" + "Zq81mXw4" * 4
PRIVATE = "-----BEGIN " + "PRIVATE KEY-----\nMC4CAQAwBQYDK2VwBCIEIA\n"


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
    filler = "filler.\n" * ((1 << 18) // 8 - 1)
    assert [each.line for each in scanned(tmp_path, f"{filler}{KEY}\n{filler}")] == [1 << 15]


def test_ordinary_text_is_left_in_peace(tmp_path):
    text = "task-runner-with-a-long-name\nask-\nthe-agent-for-something\n" + "c0ffee12" * 8
    text += "\nset_llm http://10.0.2.2:1/v1 m [REDACTED]\n127.0.0.1 255.255.255.0 v1.2.3.4.5\n"
    assert scanned(tmp_path, text + events("turn on the light. " * 9, 7, event)) == []


def test_home_paths_and_host_addresses_are_warned_of_once(tmp_path):
    found = scanned(tmp_path, "a\n/home/ada/x\n/Users/bo\ninet 192.168.1.7\n192.168.1.8\n")
    assert [(each.line, each.level) for each in found] == [(2, "warning"), (4, "warning")]
