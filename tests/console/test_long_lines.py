"""Lines that go in parts and listings that come in pages, live and from a saved log."""

import io
import json
import random

import pytest

from support import cli
from velahome import Session, TargetOptions, choose
from velahome.console import continuation
from velahome.console.driver import MAX_LINE, MAX_LONG_LINE
from velahome.console.playback import Playback
from velahome.errors import LineRefused


def steps(count):
    return "; ".join(f"卧室.light power=on brightness={number + 1}" for number in range(count))


def test_any_line_is_split_into_parts_that_fit_and_spell_it():
    chance = random.Random(12)
    for _ in range(300):
        alphabet = chance.choice(["a 灯|é😀", "灯😀", "abc  "])
        line = "plan " + "".join(chance.choices(alphabet, k=chance.randrange(250, 900)))
        parts = continuation.split(line, MAX_LINE)
        assert max(len(part.encode()) for part in parts) <= MAX_LINE
        assert continuation.join(parts) == line


def test_a_word_is_not_cut_in_two():
    key = "sk-" + "a1B2" * 8
    for padding in range(200, 260):
        parts = continuation.split(f"plan {'x' * padding} {key} {'y' * 40}", MAX_LINE)
        assert any(key in part for part in parts)


def test_a_scene_of_64_steps_is_saved_and_runs(guest):
    reply = guest.send(line := f"scene long {steps(64)}")
    assert (reply.command, len(reply.json), reply.refusal) == (line, 1, None)
    assert len(guest.automations()[0].steps) == 64
    guest.send("scene long")
    assert guest.state()["bedroom"]["light"]["brightness"] == 64


def test_a_line_past_the_firmwares_limit_runs_nothing_and_the_next_one_runs(guest):
    assert guest.send(f"plan {steps(400)}").error.code == "line_too_long"
    assert guest.send(f"scene long {steps(20)}").refusal is None
    assert [entry.tool for entry in guest.audit().records] == ["scene"]


@pytest.mark.parametrize(
    "line", ["plan " + "x" * MAX_LONG_LINE, "tool_call a " + "x" * MAX_LINE], ids=len
)
def test_other_long_lines_are_not_sent(line):
    log = []
    with Session(choose(TargetOptions("native")), log.append) as session:
        with pytest.raises(LineRefused, match="line too long"):
            session.send(line)
        assert session.running
    assert "xxx" not in "".join(log)


def test_a_saved_log_gives_the_same_replies_as_the_guest_did():
    lines = [f"scene s{number}x {steps(64)}" for number in range(20)]
    lines += [
        "scenes",
        "scenes from 19",
        f"plan {steps(400)}",
        "more plan |",
        "last all.ac power=on|",
    ]
    log = []
    with Session(choose(TargetOptions("native")), log.append) as session:
        live = [session.send(line) for line in lines]
    assert "vela> scenes from " in "".join(log).partition("scenes from 19")[0]
    assert list(live[20].json[0]) == ["ok", "scenes"]
    assert [len(reply.json[0]["scenes"]) for reply in live[20:22]] == [20, 1]
    playback = Playback(io.BytesIO("".join(log).encode()))
    playback.start()
    assert [playback.send(line).as_json() for line in lines] == [r.as_json() for r in live]


def test_exec_prints_one_object_for_a_long_line():
    line = f"scene long {steps(64)}".replace("; ", ";" + " " * 60)
    printed = cli("exec", "--target", "native", "--json", stdin=f"{line}\r\n").stdout
    (result,) = json.loads(printed)["json"]
    assert result["steps"].count(";") == 63
