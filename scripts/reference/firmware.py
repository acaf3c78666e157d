"""What the real firmware says about itself, in a home that has every built-in kind."""

import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from velahome import Description, Session, TargetOptions, choose
from velahome.values import Json


@dataclass(frozen=True)
class Answers:
    help: list[str]
    tools: list[Json]
    description: Description


@cache
def answers() -> Answers:
    with Session(choose(TargetOptions("native"))) as session:
        description = Description.from_json(session.send("home_describe").results[0])
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home.yaml")
        home.write_text(_home_with_every_kind(description), "utf-8")
        with Session(choose(TargetOptions("native", home=home))) as session:
            session.send("home_recall clear")  # with a history, the home offers its history tool
            return Answers(
                help=list(session.send("help").text),
                tools=[each for each in session.send("tools").results if "input_schema" in each],
                description=description,
            )


def _home_with_every_kind(description: Description) -> str:
    devices = {}
    for kind in description.kinds.values():
        optional = [field.id for field in kind.fields.values() if field.optional]
        devices[kind.id] = {"has": optional} if optional else {}
    return yaml.safe_dump({"version": 1, "rooms": {"study": {"devices": devices}}})
