"""Seeded files with made-up secrets in them: of every shape, spelt and split in every way."""

import base64
import hashlib
import json
import string
from random import Random

BLOCK = 1 << 18  # characters that the scan is made to read at a time, to keep the files small
_LETTERS = string.ascii_letters + string.digits


def word(chance, length, alphabet=_LETTERS):
    return "".join(chance.choices(alphabet, k=length))


def _prefixed(prefix):
    return lambda chance: prefix + word(chance, 32)


_PREFIXES = ("sk-", "tp-", "xoxa-", "xoxb-", "xoxp-", "ghp_", "gho_", "ghu_", "ghs_", "ghr_")
SHAPES = {
    **{start: _prefixed(start) for start in (*_PREFIXES, "github_pat_", "gsk_", "hf_", "AIza")},
    "AKIA": lambda chance: "AKIA" + word(chance, 16, string.ascii_uppercase),
    "hex and dot": lambda chance: word(chance, 32, "0123456789abcdef") + "." + word(chance, 16),
    "JWT": lambda chance: "eyJ" + ".".join(word(chance, 14) for _ in range(3)),
    "bearer": lambda chance: "Bearer 7" + word(chance, 24),
    "PEM": lambda chance: "-----BEGIN " + "PRIVATE KEY-----" + word(chance, 24),
}


def _base64(chance, text, encode=base64.b64encode):
    return (
        word(chance, chance.randrange(4))
        + encode(f"{' ' * chance.randrange(3)}{text}".encode()).decode()
    )


def _inside(code):
    def spell(chance, text):
        cut = chance.randrange(1, len(text))
        return text[:cut] + code + text[cut:]

    return spell


def _coded(form):
    return lambda chance, text: "".join(chance.choice((c, form.format(ord(c)))) for c in text)


SPELLINGS = {
    "clear": lambda _, text: text,
    "base64": _base64,
    "base64 for URLs": lambda chance, text: _base64(chance, text, base64.urlsafe_b64encode),
    "base64 twice": lambda chance, text: _base64(chance, _base64(chance, text)),
    "hex": lambda chance, text: "f" * chance.randrange(2) + text.encode().hex(),
    "hex in capitals, in a word": lambda _, text: "key_" + text.encode().hex().upper(),
    "hex in base64": lambda chance, text: _base64(chance, text.encode().hex()),
    "base64 in hex": lambda chance, text: _base64(chance, text).encode().hex(),
    "percent": _coded("%{:02X}"),
    "JSON": _coded("\\u{:04x}"),
    "coloured": _inside("\x1b[1;31m"),
    "with a backspace": _inside("\x08"),
}


def _pieces(chance, text):
    size = chance.randint(1, 15)
    return [text[at : at + size] for at in range(0, len(text), size)]


def event(chance, text):
    link = hashlib.sha256(chance.randbytes(8)).hexdigest()
    members = {"n": chance.randrange(9999), "prev": link, "type": "console", "text": text}
    return json.dumps(members, ensure_ascii=False, separators=(",", ":"))


def _messages(chance, text):
    pieces = ["Hello. ", *_pieces(chance, text)]
    return json.dumps([{"role": "user", "content": p} for p in pieces], separators=(",", ":"))


def _recording(chance, text):
    return "\n".join(json.dumps([0.5, "o", piece + "\r\n"]) for piece in _pieces(chance, text))


PLACES = {
    "in a line": lambda _, text: f"密钥, {text}, and more",
    "in JSON in an event": lambda chance, text: event(chance, json.dumps({"a": 1, "key": text})),
    "across lines": lambda chance, text: "\n  ".join(["a word", *_pieces(chance, text)]),
    "across events": lambda chance, text: "\n".join(
        event(chance, piece) for piece in ["word", *_pieces(chance, text)]
    ),
    "across messages": _messages,
    "across a recording": _recording,
}


def filler(chance, size):
    """Ordinary events: exactly that many characters of whole lines."""
    lines, left = [], size
    while left > 300:
        state = {"room": chance.choice(("厨房", "hall")), "brightness": chance.randrange(100)}
        lines.append(event(chance, json.dumps(state, ensure_ascii=False)) + "\n")
        left -= len(lines[-1])
    return "".join(lines) + "." * (left - 1) + "\n"


def planted(seed, at_border=False):
    """A text with one secret. With `at_border`, the secret lies across the end of a block."""
    chance = Random(seed)
    shape, spell, place = (chance.choice([*each.values()]) for each in (SHAPES, SPELLINGS, PLACES))
    secret = place(chance, spell(chance, shape(chance)))
    before = BLOCK - chance.randrange(len(secret)) if at_border else chance.randrange(1, 1500)
    return filler(chance, before) + secret + "\n" + filler(chance, 400)
