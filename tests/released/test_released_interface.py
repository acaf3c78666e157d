"""Every name that a released version offered is still there, and takes the same arguments."""

import inspect
import re
from contextlib import closing
from importlib import import_module
from pathlib import Path

import click
import pytest
import yaml

from support import ROOT
from velahome.cli import cli
from velahome.serve.dashboard.api import routes
from velahome.serve.shared_session import SharedSession
from velahome.session import Session
from velahome.targets import TargetOptions, choose

RELEASED = yaml.safe_load(Path(__file__).with_name("30be86b-interface.yaml").read_text("utf-8"))


@pytest.fixture(scope="module")
def session():
    with Session(choose(TargetOptions("native"))) as running:
        yield running


def arguments_of(function):
    """Spelt as in the list."""
    return [
        "*" * (each.kind == each.KEYWORD_ONLY) + name + "=" * (each.default is not each.empty)
        for name, each in inspect.signature(function).parameters.items()
        if name != "self"
    ]


def has_attribute(owner, name):
    """A class does not have the attributes of its instances, so its source is searched too."""
    if hasattr(owner, name):
        return True
    declaration = rf"^    {name}: |self\.{name}(: .*)? = "
    return inspect.isclass(owner) and bool(re.search(declaration, inspect.getsource(owner), re.M))


@pytest.mark.parametrize("module", RELEASED["python"])
def test_its_python_names_import_and_take_the_same_arguments(module):
    for entry in RELEASED["python"][module].split():
        path, is_function, arguments = entry.removesuffix(")").partition("(")
        class_name, _, name = path.rpartition(".")
        owner = import_module(module)
        if class_name:
            owner = getattr(owner, class_name)
        assert has_attribute(owner, name), entry
        if is_function:
            before = arguments.split(",") if arguments else []
            today = arguments_of(getattr(owner, name))
            assert today[: len(before)] == before, entry
            assert all(added.endswith("=") for added in today[len(before) :]), entry


@pytest.mark.parametrize("line", RELEASED["commands"])
def test_its_commands_take_the_same_options(line):
    command = cli
    for name in line.split()[1:]:
        command = command.get_command(click.Context(command), name)
    options = {flag for option in command.params for flag in option.opts}
    assert set(RELEASED["commands"][line].split()) <= options


def test_its_pytest_options_are_known(pytestconfig):
    for option in RELEASED["pytest_options"].split():
        assert pytestconfig.getoption(option, "unknown") != "unknown", option


def test_its_console_commands_are_known(session):
    def is_known(command):
        return "unknown command" not in str(session.send(command).refusal).lower()

    assert not is_known("nonsense")
    assert [name for name in RELEASED["console_commands"].split() if not is_known(name)] == []


def test_its_routes_are_served(session):
    with closing(SharedSession(session, lambda _: None)) as shared:
        assert set(RELEASED["routes"].split()) <= {route.path for route in routes(shared, None)}


def test_its_kconfig_symbols_are_defined():
    text = (ROOT / "firmware/Kconfig").read_text("utf-8")
    assert set(RELEASED["kconfig"].split()) <= set(re.findall(r"config (\w+)", text))
