"""The mistakes that a beginner is likely to make get advice that fits them."""

import pytest

from support import cli

EXEC = ["exec", "--target", "native"]
SENTENCE = "turn on the kitchen light"


@pytest.mark.parametrize(
    ("lines", "is_advised"),
    [([SENTENCE], True), (["say", *SENTENCE.split()], True), ([f"say {SENTENCE}"], False)],
)
def test_a_sentence_without_say_or_quotes(lines, is_advised):
    assert ("needs `say` and quotes" in cli(*EXEC, *lines).stderr) == is_advised


def test_only_a_line_that_needs_the_missing_model_names_the_options():
    lines = [f"say {SENTENCE}", "ask hello", "timer 1m ask hello", "clock_advance 1m"]
    assert cli(*EXEC, *lines).stderr.count("--provider NAME or --replay CASSETTE") == 2


@pytest.mark.parametrize(
    ("room", "remedy"),
    [
        ("    zh：书房\n    devices:\n", "Line 4 has a full-width colon"),
        ("    en: Study\n    zh:书房\n    devices:\n", "Line 5 needs a space after its colon"),
        ("    zh: 书房：东\n\tdevices:\n", "Indent with spaces"),
    ],
)
def test_a_wrong_colon_is_named_only_after_a_key(room, remedy, tmp_path):
    home = tmp_path / "home.yaml"
    home.write_text(f"version: 1\nrooms:\n  study:\n{room}      light:\n", "utf-8")
    assert remedy in cli(*EXEC, "--home", home, "help", status=2).stderr
