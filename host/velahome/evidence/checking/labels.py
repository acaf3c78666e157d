"""Checks the target and the model that a bundle names against their traces in the transcript."""

import re
from collections.abc import Iterator

from velahome import homes, targets
from velahome.bridge import Exchange, Source
from velahome.console import upstream
from velahome.console.commands import guest_model_name
from velahome.console.reply import Reply
from velahome.evidence.results import Facts
from velahome.redaction import MARK
from velahome.scenario.loader import Scenario
from velahome.skills import sending
from velahome.values import Json

# Anything may be behind a serial port, and a user's own image may name a port of its own.
_FOREIGN_PORTS = {"native": ("virt", "nuttx", upstream.PORT), "qemu": ("posix",)}
_BANNER = re.compile(r"velahome firmware \((\w+)\)\.")


def of_target(facts: Facts, given: Json, boot: list[str], set_up: list[Reply]) -> Iterator[str]:
    """`given` is the target as the bundle names it; `boot` is what came before the greeting."""
    port, name, goldfish = given["port"], facts.target, facts.target == "goldfish"
    yield from of_machine(facts, given, boot)
    if port != facts.port:
        yield f"the port is given as {port!r}, and the firmware calls itself {facts.port!r}"
    if facts.port in _FOREIGN_PORTS.get(name, ()) or (goldfish and facts.port != upstream.PORT):
        yield f"the target is given as {name}, where the port {facts.port!r} does not run"
    banners = [banner[1] for line in boot if (banner := _BANNER.match(line))]
    if banners and banners[-1] != facts.port:
        yield f"the port is given as {facts.port!r}, and the boot banner names {banners[-1]!r}"
    sent = {reply.command for reply in set_up}
    if facts.port == upstream.PORT and not sent >= set(upstream.SET_UP):
        yield "the port is given as openvela's, and the console shows no start of its agent"


def of_machine(facts: Facts, given: Json, boot: list[str]) -> Iterator[str]:
    """The part that holds whatever program ran on the target."""
    name, goldfish, description = facts.target, facts.target == "goldfish", given["description"]
    if name == "auto" or name not in targets.NAMES:
        yield f"{name!r} is not a target"
    if goldfish and not facts.stand_in and any("stand-in" in line for line in boot):
        yield "the target is given as openvela, and says as it boots that it is a stand-in"
    if "goldfish-arm64 emulator" in description and (facts.stand_in or not goldfish):
        yield f"the description {description!r} does not fit the target"
    if bool(facts.commits) != goldfish:
        yield "upstream's commits are recorded for the target goldfish, and for no other"


def of_model(source: Source | None, set_up: list[Reply]) -> Iterator[str]:
    lines = [words for reply in set_up if (words := reply.command.split())[:1] == ["set_llm"]]
    if source is None:
        if lines:
            yield "no model is named, and the console shows one being set up"
    elif MARK not in source.model and [words[2:3] for words in lines] != [
        [guest_model_name(source.model)]
    ]:
        yield f"the model is given as {source.model!r}, and the console shows no such set-up"


def of_home(home: homes.Home | None, set_up: list[Reply]) -> Iterator[str]:
    sent = [
        reply for reply in set_up if reply.command.lower().startswith(("home_define", "policy"))
    ]
    if sent and homes.is_default(sent[0]):  # a saved home was set aside first
        del sent[0]
    if [reply.command for reply in sent] != (homes.lines(home) if home else []):
        yield "the console shows another home being defined than the bundle holds"
    if any(reply.refusal for reply in sent):
        yield "the console shows that the firmware refused the home"


def of_skills(scenario: Scenario, set_up: list[Reply]) -> Iterator[str]:
    was_asked = any(reply.command == sending.LIST_SHIPPED for reply in set_up)
    if scenario.skill_files and not (was_asked or sending.sent_in(set_up)):
        yield "the scenario names skills, and the console shows none being given"


def of_exchange(source: Source | None, exchange: Exchange) -> Iterator[str]:
    if source is None:
        yield "no model is named, and here one is asked"
    elif exchange.status == 200:
        canned = exchange.response.get("id") == "cassette"
        if canned == (source.kind == "live"):
            origin = "a cassette" if canned else "no cassette"
            yield f"the model is given as {source.kind}, and this answer came from {origin}"
        elif source.kind == "replayed" and exchange.response.get("model") == "scripted":
            yield "the model is given as a recorded one, and this answer is scripted"
