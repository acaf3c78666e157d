"""Checks a plain log that belongs to no bundle. Anyone could have typed it."""

import re
from collections.abc import Iterator
from pathlib import Path

from velahome.evidence.format import files
from velahome.evidence.results import Finding
from velahome.openvela import BUILD_LOG


def _success(tool: str, rest: str = "") -> str:
    return rf'^\{{"ok":true,"tool":"{tool}"{rest}'


def _refusal(error: str) -> str:
    return rf'^\{{"ok":false,"error":"{error}"'


# What each log of the public contract must show.
_EXPECTED = {
    BUILD_LOG: {
        "a finished build": r"^\[(\d+)/\1\]|^\[100%\]|build completed successfully|no work to do",
    },
    "emulator_ai_agent_cli.log": {
        "the agent's prompt": r"^vela> ",
        "the help for `ask`": r"^\s*ask\b",
    },
    "emulator_smarthome_demo.log": {
        "a light that was turned on": _success("smart_light_control", '.*"power":"on"'),
        "a query": _success("smart_env_query"),
    },
    "emulator_error_cases.log": {
        "the refusal of invalid JSON": _refusal("invalid JSON"),
        "the refusal of an unknown room": _refusal("unknown room"),
        "the refusal of an unknown tool": r"^Error: unknown tool",
        "the refusal of an unknown sentence": _refusal("unsupported smart home intent"),
        "a clamped temperature": _success("smart_ac_control", r'.*"target_temp_c":30\b'),
    },
    "emulator_deepseek_agent.log": {
        "a request": r"^(vela> )+ask ",
        "an answer": r"^(vela> )*\[Agent\]: ",
        "a device that is on": r'^\{"(ok":true|seq").*"power":"on"',
    },
}
_FAILURE = re.compile(
    r"^velahome fault: |Assertion failed .*at file: |^Traceback \(most recent"
    r"|^FAILED: |^ninja: build stopped|^CMake Error|^make.*\*\*\*"
    r"|^(vela> )*\[Agent\]: Sorry, I encountered an error"
)
_COLOUR = re.compile(r"\x1b\[[0-?]*[@-~]|[\r\ufeff]")


def check(path: Path) -> Iterator[Finding]:
    missing = {what: re.compile(form) for what, form in _EXPECTED.get(path.name, {}).items()}
    number, failed = 1, False
    for number, raw in enumerate(files.lines(path), 1):
        line = _COLOUR.sub("", raw)
        missing = {what: form for what, form in missing.items() if not form.search(line)}
        if not failed and _FAILURE.search(line):
            failed = True
            yield Finding(path, number, f"the run failed here: {line.strip()[:120]}")
    for what in missing:
        yield Finding(path, number, f"the log ends without {what}")
