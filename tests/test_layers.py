"""Imports and includes point one way, as docs/architecture.md says."""

import ast
import re

import pytest

from support import ROOT

# From the top down. A part may use itself, and the parts on later lines.
HOST = """
    __init__ __main__ pytest_plugin
    cli
    gate
    evaluation
    bench
    evidence serve workspace
    doctor models
    programs
    bridge scenario
    session
    targets
    devices web
    history homes skills
    console
    documents extras firmware openvela records serving
    yaml_tree
    errors watchdog redaction resources values __version__
"""
FIRMWARE = """
    ports
    console
    agent
    intent
    automation
    tools drivers
    home
    base
"""


def imported(text):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in node.names:
                yield from re.findall(r"^velahome\.(\w+)", package + name.name)


def included(text):
    return re.findall(r'#\s*include "(?!core/)(\w+)/', text)  # core/ is openvela's


@pytest.mark.parametrize(
    ("folder", "pattern", "order", "uses"),
    [("host/velahome", "*.py", HOST, imported), ("firmware", "*.[ch]", FIRMWARE, included)],
    ids=["host", "firmware"],
)
def test_each_part_uses_only_those_below_it(folder, pattern, order, uses):
    depth = {part: n for n, line in enumerate(order.splitlines()) for part in line.split()}
    edges = {
        (path.relative_to(ROOT / folder).parts[0].removesuffix(".py"), used)
        for path in (ROOT / folder).rglob(pattern)
        for used in uses(path.read_text("utf-8"))
    }
    ours = {(user, used) for user, used in edges if user != used}
    assert ours
    assert {(user, used) for user, used in ours if depth[user] >= depth[used]} == set()
