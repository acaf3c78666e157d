"""A run on the screen: coloured on a terminal, plain when piped. Nothing shown is markup."""

import re
from collections import defaultdict

from rich.console import Console
from rich.table import Table
from rich.text import Text

from velahome.programs.checks import ProgramObservation
from velahome.scenario.asking import expects_no_change, is_firmwares_answer
from velahome.scenario.checks import Change, audited_changes
from velahome.scenario.differences import fields_of
from velahome.scenario.loader import Scenario
from velahome.scenario.runner import StepResult
from velahome.values import DIRECTION_MARKS, Json, compact

_CONTROL = re.compile(rf"[\x00-\x09\x0b-\x1f\x7f-\x9f{DIRECTION_MARKS}]")
_LABEL = 10  # columns
_PIPE_WIDTH = 1000
_SHOWN_DEVICES = 20  # of those that one step changed
_NOT_SHOWN = ("ok", "code", "step_list", "condition")  # they repeat other members, for programs


def _pairs(fields: object) -> str:
    if not isinstance(fields, dict):
        return compact(fields)
    words = (
        f"{k}={v if isinstance(v, str) else compact(v)}"
        for k, v in fields.items()
        if k not in _NOT_SHOWN
    )
    return " ".join(words)


def _by_device(changes: list[Change]) -> list[str]:
    """A line for each device, such as "hall.light power: off → on, brightness: 60 → 78"."""
    texts = defaultdict(list)
    for change in changes:
        device = change.path.rpartition(".")[0]
        texts[device].append(str(change).removeprefix(f"{device}."))
    return [f"{device} {', '.join(own)}" for device, own in texts.items()]


def _describe(item: Json) -> tuple[str, str]:
    """A label and a short line for one object that the firmware printed."""
    match item:
        case {"stage": "route", "to": to}:
            return "route", "the model" if to == "model" else "the offline language"
        case {"stage": "intent_understanding", "text": text}:
            return "intent", str(text)
        case {"stage": "tool_selection", "tool": tool, "input": arguments}:
            return "tool", f"{tool} {_pairs(arguments)}"
        case {"stage": str(stage), "message": message}:
            label = "reply" if stage == "result_feedback" else stage
            return label, str(item.get("detail", message))
        case {"event": event, "result": dict(result)}:
            label, text = _describe(result)
            return str(event), f"{item.get('id')} {'' if result.get('ok') else label + ' '}{text}"
        case {"event": event}:
            return "notice", f"{event} {_pairs({k: v for k, v in item.items() if k != 'event'})}"
        case {"ok": False, "error": error}:
            rest = {k: v for k, v in item.items() if k not in ("error", "supported_examples")}
            detail = rest.pop("detail", "")
            return "refused", f"{error}: {detail or _pairs(rest)}".removesuffix(": ")
        case {"ok": True}:
            shown = {k: v for k, v in item.items() if k not in ("tool", "before", "changed")}
            room = shown.get("state")  # a query's; a lock has a field of that name
            return "result", f"ok {_pairs(room if isinstance(room, dict) else shown)}"
    return "json", compact(item)


class Display:
    def __init__(self) -> None:
        self._screen = Console(highlight=False, soft_wrap=True)

    def line(self, *parts: str | tuple[str, str]) -> None:
        styled = ((part, "") if isinstance(part, str) else part for part in parts)
        self._screen.print(Text.assemble(*((_CONTROL.sub("�", t), s) for t, s in styled)))

    def table(self, table: Table) -> None:
        """It is wrapped to fit a terminal. In a pipe, each row stays on one line."""
        screen = self._screen if self._screen.is_terminal else Console(width=_PIPE_WIDTH)
        screen.print(table, soft_wrap=False)

    @staticmethod
    def mark(passed: bool) -> tuple[str, str]:
        return ("✓ ", "bold green") if passed else ("✗ ", "bold red")

    def scenario(self, scenario: Scenario, about: str) -> None:
        self.line("\n", (scenario.title, "bold"), (f"  ({about})", "dim"))

    def step(self, scenario: Scenario, result: StepResult) -> None:
        self.line(self.mark(not result.failures), (result.step.send, "bold"))
        reply = result.seen.reply
        if reply.answer is not None and not reply.results:  # openvela's agent prints no calls
            for entry in {e.get("call"): e for e in result.seen.audit.entries}.values():
                self._row("tool", f"{entry.get('tool')} {_pairs(entry.get('input'))}")
        for call in result.seen.calls if isinstance(result.seen, ProgramObservation) else ():
            self._row("tool", str(call))
        for item in reply.json:
            label, text = _describe(item)
            self._row(label, text, "yellow" if label == "refused" else "")
        if reply.answer is not None and not reply.stayed_offline:  # that has its "reply" row
            self._row("firmware" if is_firmwares_answer(reply) else "agent", reply.answer)
        elif reply.answer is None:
            for text in reply.text:
                self._row("text", text.expandtabs())
        changes = _by_device(audited_changes(result.seen.audit))
        for text in changes[:_SHOWN_DEVICES]:
            self._row("read-back", text, "cyan")
        if len(changes) > _SHOWN_DEVICES:
            self._row("read-back", f"and {len(changes) - _SHOWN_DEVICES} more devices", "cyan")
        if not changes and expects_no_change(result.step.expect):
            self._row("read-back", "nothing changed", "cyan")
        for failure in result.failures:
            self._row("FAILED", f"{scenario.path}:{result.step.line}: {failure.what}", "bold red")
            self._row("expected", failure.expected, "green")
            self._row("received", failure.received, "red")
            for field in fields_of(failure):
                if field.differs:
                    text = f"{field.name}: expected {field.expected}, received {field.received}"
                    self._row("differs", text, "bold red")

    def verdict(self, passed: bool, text: str) -> None:
        self.line(("PASSED ", "bold green") if passed else ("FAILED ", "bold red"), text)

    def _row(self, label: str, text: str, style: str = "") -> None:
        indent = " " * (4 + _LABEL)
        self.line((f"    {label:{_LABEL}}", "dim"), (text.replace("\n", f"\n{indent}"), style))
