"""The files that follow from the events. The writer makes them so, and the checker compares."""

import re
from collections.abc import Iterator
from html import escape

from velahome.bridge import cassette
from velahome.evidence.format import events, layout
from velahome.values import Json, compact

_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_TERMINAL = {"version": 2, "width": 120, "height": 36}


def render(event: Json, start: Json) -> list[tuple[str, str]]:
    """What an event adds to which file: whole lines. JUnit's lines go behind junit_head()."""
    scenario = start["scenario"]
    match event["type"]:
        case "console":
            printed = compact(event["text"] + "\r\n")
            frame = f'[{event["t"]},"o",{printed}]\n'
            return [(scenario["log"], event["text"] + "\n"), (layout.CAST, frame)]
        case "exchange" if start["model"]:
            entry = cassette.RecordedExchange.of(events.exchange_of(event), start["model"]["model"])
            return [(layout.CASSETTE, cassette.dump_entry(entry))]
        case "step":
            return [(layout.JUNIT, _test_case(event, scenario["name"]))]
        case "start":
            source = events.source_of(start)
            header = [(layout.CASSETTE, cassette.dump_header(source))] if source else []
            title = compact({**_TERMINAL, "title": scenario["name"]})
            return [(layout.CAST, title + "\n"), *header]
        case "end":
            cases = "".join(_unfinished_cases(event, scenario["name"]))
            return [(layout.JUNIT, cases + "</testsuite></testsuites>\n")]
    return []


def junit_head(start: Json, end: Json) -> str:
    """One line. It holds the totals, and so is known last."""
    errors = int("stopped" in end)
    skipped = {"skipped": end["stopped"]["skipped"]} if errors else {}
    suite = _attributes(
        name=start["scenario"]["name"],
        tests=end["steps"] + errors + sum(skipped.values()),
        failures=end["failed"],
        errors=errors,
        **skipped,
        time=f"{end['t']:.3f}",
        timestamp=start["started"].removesuffix("Z"),
    )
    return f'<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite {suite}>\n'


def _test_case(step: Json, suite: str) -> str:
    name = f"{step['step']}: {step['send']}"
    case = _attributes(classname=suite, name=name, time=f"{step['seconds']:.3f}")
    if (failure := step["failure"]) is None:
        return f"  <testcase {case}/>\n"
    summary = _attributes(message=failure.partition("\n")[0])
    return f"  <testcase {case}><failure {summary}>{_xml(failure)}</failure></testcase>\n"


def _unfinished_cases(end: Json, suite: str) -> Iterator[str]:
    """An error for the step in which the run stopped, and a skipped case for each one after it."""
    if not (stop := end.get("stopped")):
        return
    number, name = int(end["steps"]), "the whole run"
    if stop["send"] is not None:
        number += 1
        name = f"{number}: {stop['send']}"
    case = _attributes(classname=suite, name=name)
    summary = _attributes(type=stop["reason"], message=stop["cause"].partition("\n")[0])
    yield f"  <testcase {case}><error {summary}>{_xml(stop['cause'])}</error></testcase>\n"
    for later in range(number + 1, number + 1 + int(stop["skipped"])):
        case = _attributes(classname=suite, name=f"{later}: not run")
        yield f"  <testcase {case}><skipped/></testcase>\n"


def _attributes(**values: object) -> str:
    return " ".join(f'{name}="{_xml(str(value))}"' for name, value in values.items())


def _xml(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))
