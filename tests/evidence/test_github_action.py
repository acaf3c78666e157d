"""The GitHub Action. Its verification step runs in bash, under a stand-in for the runner."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import pytest
import yaml

from support import ROOT

ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
RELEASED = ROOT / "tests/released/30be86b"
COMMAND = re.compile(r"\s*::(\S+?)( .*?)?::(.*)")
OLDER_COMMAND = re.compile(r"##\[(\w+)(.*?)](.*)")
HOSTILE = "a,b: 100%0A\n::add-mask::x ##[group]<img src=x>\n\n# [link](y) $(touch made)"


@dataclass
class Outcome:
    status: int
    log: str
    commands: list[tuple[str, dict[str, str], str]]  # name, properties and message
    outputs: dict[str, str]
    summary: str


def commands_in(log):
    """The workflow commands that the runner would obey, in its newer form or its older one."""
    resume = None
    for line in re.split(r"[\r\n]", log):
        if not (found := COMMAND.match(line) or OLDER_COMMAND.search(line)):
            continue
        name, properties, message = found.groups("")
        if resume:
            resume = None if name == resume else resume
        elif name == "stop-commands":
            resume = message
        else:
            pairs = (pair.split("=", 1) for pair in properties.strip().split(",") if pair)
            yield name, {key: unquote(value) for key, value in pairs}, unquote(message)


@pytest.fixture
def workspace(tmp_path):
    shutil.copytree(RELEASED / "signed", tmp_path / "workspace/entries/team one")
    return tmp_path / "workspace"


def run_action(workspace, **given):
    """This environment's velahome stands in for the one that the first step installs."""
    temp = workspace.parent / "runner temp"
    temp.mkdir()
    (temp / "velahome").symlink_to(sys.prefix)
    files = {name: temp / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    for file in files.values():
        file.touch()
    inputs = {name: declared["default"] for name, declared in ACTION["inputs"].items()} | given
    variables = {
        name: inputs[re.fullmatch(r"\$\{\{ inputs\.(\w+) }}", value)[1]]
        for name, value in STEPS["verify"]["env"].items()
    }
    done = subprocess.run(
        ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS["verify"]["run"]],
        env={**os.environ, **variables, **files, "RUNNER_TEMP": temp},
        cwd=workspace,
        capture_output=True,
        timeout=120,
    )
    log = done.stdout.decode()
    assert not done.stderr
    assert "Traceback" not in log
    outputs, summary = (file.read_text("utf-8") for file in files.values())
    pairs = (line.split("=") for line in outputs.splitlines())
    return Outcome(done.returncode, log, list(commands_in(log)), dict(pairs), summary)


def tags_in(summary):
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed(summary)
    return tags


def test_no_script_holds_an_expression_and_every_input_is_used():
    assert not [name for name, step in STEPS.items() if "${{" in step["run"]]
    used = {value for step in STEPS.values() for value in step["env"].values()}
    assert used == {f"${{{{ inputs.{name} }}}}" for name in ACTION["inputs"]}


def test_a_good_entry_passes_with_a_scenario_and_a_rerun(workspace):
    shutil.copytree(RELEASED / "logs/cli", workspace / "my logs")
    shutil.copy(RELEASED / "scenarios/cli.yaml", workspace / "my cli.yaml")
    done = run_action(workspace, paths="my logs\r\n\r\n", scenarios="my c*.yaml", rerun="true")
    assert done.status == 0, done.log
    assert "verification and rerun" in done.log
    counts = {"entries": "1", "failed": "0", "errors": "0", "warnings": "0"}
    assert done.outputs == {"passed": "true", **counts}
    assert done.outputs.keys() == ACTION["outputs"].keys()
    assert done.summary.startswith("## velahome verify: ✅ passed")


def test_each_demand_reaches_verify(workspace):
    shutil.copy(RELEASED / "signer.pub", workspace / "judge key.pub")
    shutil.copytree(RELEASED / "logs/cli", workspace / "entries/unsigned")
    done = run_action(
        workspace,
        paths=f"{workspace}/entries/unsigned",
        key="judge key.pub",
        scenarios=str(RELEASED / "scenarios/errors.yaml"),
        require="native\ngoldfish\n",
    )
    assert done.status == 1
    assert {place["file"].startswith("entries/unsigned") for _, place, _ in done.commands} == {True}
    messages = "\n".join(message for _, _, message in done.commands)
    for word in ("is not signed", "errors.yaml", "native", "goldfish"):
        assert word in messages


def test_findings_are_annotated_and_an_entrys_text_stays_text(workspace):
    key = "sk-" + "Zq81mXw4" * 4
    bad = shutil.copytree(workspace / "entries/team one", workspace / "entries" / HOSTILE)
    log = bad / "recorded/recorded.log"
    lines = log.read_text("utf-8").split("\n")
    log.write_text("\n".join([*lines[:2], "</code><h1>##[group]%0A", *lines[3:]]), "utf-8")
    (bad / f"{key}.txt").touch()
    shutil.make_archive(workspace / "entries/zipped", "zip", workspace / "entries/team one")
    done = run_action(workspace, paths="entries/*\n--missing")
    assert done.status == 1
    assert done.outputs.items() >= {"passed": "false", "entries": "4", "failed": "2"}.items()
    errors, warnings = int(done.outputs["errors"]), int(done.outputs["warnings"])
    assert [name for name, _, _ in done.commands] == ["error"] * errors + ["warning"] * warnings
    file = Path("entries", HOSTILE.replace("\n", "�"), "recorded/recorded.log").as_posix()
    place = {"file": file, "line": "3", "title": "velahome"}
    (message,) = (message for _, where, message in done.commands if where == place)
    assert "</code><h1>##[group]%0A" in message
    assert tags_in(done.summary) <= {"table", "tr", "th", "td", "code", "br"}
    for line in done.summary.split("\n"):
        assert re.match(r"$|</?t|##+ (velahome|Notes|Findings)", line)
    assert "entries/team one" in done.summary
    assert key not in done.log + done.summary
    assert not (workspace / "made").exists()


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"rerun": "yes"}, "must be true or false"),
        ({"paths": "\n"}, "paths is empty"),
        ({"paths": "entries/*", "scenarios": "no ##[group].yaml"}, "cannot read no ##[group].yaml"),
    ],
)
def test_a_wrong_input_is_one_annotation(workspace, inputs, words):
    done = run_action(workspace, **inputs)
    ((name, _, message),) = done.commands
    assert (done.status, name) == (2, "error")
    assert words in message
