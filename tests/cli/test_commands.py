"""The commands, run as a user runs them."""

import json
import os
import sys

import pexpect
import pytest

from support import cli

NATIVE = ("--target", "native")


def test_demo_passes_and_is_plain_when_piped(tmp_path, target_name):
    done = cli("demo", "--target", target_name, "--out", tmp_path / "输出 folder")
    for label in ("intent", "tool", "result", "read-back", "PASSED", target_name):
        assert label in done.stdout
    assert "\x1b" not in done.stdout
    cli("verify", tmp_path / "输出 folder")


def test_without_qemu_the_demo_says_how_to_get_it(tmp_path):
    done = cli("demo", cwd=tmp_path, env={"PATH": str(tmp_path)})
    assert "target: native" in done.stderr
    assert "apt install qemu-system-arm" in done.stderr
    assert "qemu-system-arm" in cli("doctor", env={"PATH": str(tmp_path)}).stdout
    cli("exec", "--target", "qemu", "help", env={"PATH": str(tmp_path)}, status=3)


def test_verify_finds_a_log_that_does_not_support_its_scenario(tmp_path):
    cli("demo", *NATIVE, "--out", tmp_path)
    log = tmp_path / "smarthome/emulator_smarthome_demo.log"
    log.write_text(log.read_text("utf-8").replace('"brightness":78', '"brightness":77'), "utf-8")
    assert f"{log}:" in cli("verify", tmp_path, status=1).stdout


def test_a_failure_shows_expected_beside_received(tmp_path):
    path = tmp_path / "wrong.yaml"
    path.write_text("version: 1\nsteps:\n- send: help\n  expect: {state: {bedroom.humidity: 9}}\n")
    lines = cli("run", *NATIVE, path, cwd=tmp_path, status=1).stdout.splitlines()
    rows = [line.split() for line in lines]
    assert rows[rows.index(["expected", "9"]) + 1] == ["received", "61"]
    assert any("wrong.yaml:3" in line for line in lines)


def test_exec_gives_one_object_for_each_line(target_name):
    lines = ["tool_call nothing", "smarthome_nl 打开客厅灯", "tool_call smart_env_query {"]
    saved = "\ufeff" + "\r\n\r\n".join(lines)
    done = cli("exec", "--target", target_name, "--json", stdin=saved)
    assert done.stdout == cli("exec", *NATIVE, "--json", *lines).stdout
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert first == {"command": lines[0], "json": [], "text": ["Error: unknown tool 'nothing'"]}
    assert len(second["json"]) == 4
    assert third["json"] == [{"ok": False, "error": "invalid JSON", "code": "invalid_json"}]


@pytest.mark.parametrize("bad", [b"x" * 255, b"y" * 3_000_000, b"\xb5\xc6"], ids=len)
def test_exec_refuses_a_line_and_goes_on(bad):
    done = cli("exec", *NATIVE, "--json", stdin=bad + b"\nhome_reset\n", status=2)
    assert [json.loads(line)["json"][0]["ok"] for line in done.stdout.splitlines()] == [False, True]
    assert "line 1 was not sent" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "missing.yaml"], "cannot read missing.yaml"),
        (["exec", "--image", "missing.elf", "help"], "no such file"),
        (["verify", "nowhere"], "nowhere"),
        (["exec", "--target", "pi"], "'pi' is not one of"),
    ],
)
def test_wrong_input_is_status_2(tmp_path, arguments, cause):
    assert cause in cli(*arguments, cwd=tmp_path, status=2).stderr


def test_a_piped_console_prints_each_line_once_and_has_a_clock():
    done = cli("console", *NATIVE, stdin="timer at 07:00 bedroom.light power=on\nquit\nhelp\n")
    first, result, *rest = done.stdout.splitlines()
    assert first == "vela> timer at 07:00 bedroom.light power=on"
    assert "T07:00:00" in json.loads(result)["next_time"]
    assert "vela> quit" in rest and "vela> help" not in rest
    assert "not a terminal" not in done.stderr


def test_a_models_words_cannot_reverse_a_line(tmp_path):
    exchange = {"user": "hello", "reply": {"content": "the door is \u202edekcol"}}
    cassette = {"version": 1, "source": {"kind": "scripted"}, "exchanges": [exchange]}
    (tmp_path / "script.yaml").write_text(json.dumps(cassette))
    command = ("exec", *NATIVE, "--replay", tmp_path / "script.yaml", "ask hello")
    assert "[Agent]: the door is \\u202edekcol\n" in cli(*command).stdout
    as_json = cli(*command, "--json").stdout
    assert (
        "\u202e" not in as_json
        and "[Agent]: the door is \u202edekcol" in json.loads(as_json)["text"]
    )


def test_the_console_completes_and_remembers(tmp_path):
    def console():
        env = {**os.environ, "XDG_STATE_HOME": str(tmp_path), "NO_COLOR": "1", "TERM": "xterm"}
        child = pexpect.spawn(sys.executable, ["-m", "velahome", "console", *NATIVE], env=env)
        child.expect_exact("vela>")
        return child

    with console() as first:
        first.sendline('tool_c\tsmart_env\t{"room":"bedroom"}')
        first.expect_exact("25.8")
        first.sendline("quit")
        assert first.wait() == 0
    with console() as second:
        second.send("\x1b[A\x1b[A\n")
        assert second.expect_exact("25.8") == 0
