"""The generated pages are up to date, and describe everything."""

import pytest

from reference import FOLDER, PAGES, cli, console, render
from velahome.cli import cli as velahome_command


@pytest.mark.parametrize("name", PAGES)
def test_the_page_is_what_the_code_generates(name):
    committed = (FOLDER / name).read_text("utf-8")
    assert committed == render(name), "Run `python scripts/write_reference.py`."


def test_every_command_and_option_has_help():
    for name, command in cli.commands_under(velahome_command, "velahome"):
        assert command.help, name
        for option in cli.options(command):
            assert (option.help or "").endswith("."), f"{name} {option.opts[0]}"


@pytest.mark.parametrize("command", ["undo", "home_recall"], ids=["in help", "not in help"])
def test_a_console_command_without_a_description_is_an_error(command, tmp_path, monkeypatch):
    descriptions = tmp_path / "descriptions.yaml"
    text = console.DESCRIPTIONS.read_text("utf-8")
    descriptions.write_text(text.replace(f" {command}:\n", " renamed:\n"), "utf-8")
    monkeypatch.setattr(console, "DESCRIPTIONS", descriptions)
    with pytest.raises(ValueError, match=f"`{command}`"):
        render("console.md")
