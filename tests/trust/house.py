"""Drives harness/house.c: the sanitized shell, with storage in memory and a clock of its own."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

import cbuild

HERE = Path(__file__).resolve().parent

EVERY_KIND = """
room bedroom;bedroom;卧室
device light;;;light
device sensors;;;sensors temperature_c=25.8
device ac;;;ac
device curtain;;;curtain
device humidifier;;;humidifier
room kitchen;kitchen;厨房
device light;;;light
device gas_valve;gas;燃气阀;switch power=on
device kettle;;水壶;switch
device fan;;;fan
room hall;hall;门厅
device lock;front door lock;门锁;lock
device valve;;;valve
device alarm;;;alarm
device door;;;door
device presence;;;presence
"""


class House:
    def __init__(self, process):
        self._process = process
        self.events = []  # printed unasked during the latest line

    def lines(self, line):
        self._process.stdin.write(line + "\n")
        self._process.stdin.flush()
        printed = []
        while (text := self._process.stdout.readline()) != ".\n":
            assert text, f"the harness died on {line!r}; its report is in the captured stderr"
            printed.append(text.strip())
        return printed

    def objects(self, line):
        printed = [json.loads(text) for text in self.lines(line) if text.startswith("{")]
        self.events = [each for each in printed if "event" in each]
        return [each for each in printed if "event" not in each]

    def send(self, line):
        (answer,) = self.objects(line)
        return answer

    def do(self, *lines):
        """Sends lines that must succeed. Returns the last answer."""
        for line in lines:
            answer = self.send(line)
            assert answer["ok"], (line, answer)
        return answer

    def send_in_pieces(self, line):
        """The answer to a line of any length, which is sent with `more` and `last`."""
        *pieces, last = (line[at : at + 60] for at in range(0, len(line), 60))
        for piece in pieces:
            self.do(f"more {piece}|")
        return self.send(f"last {last}|")

    def refused(self, line):
        """The answer to a line that must fail and leave every device as it was."""
        before = self.states()
        answer = self.send(line)
        assert answer["ok"] is False, answer
        assert self.states() == before
        return answer

    def define(self, lines):
        lines = ["begin", *lines.strip().splitlines(), "end"]
        return self.do(*(f"home_define {line}" for line in lines))

    def boot(self, storage=False):
        self.lines("!boot storage" if storage else "!boot")

    def idle(self, seconds):
        """The events printed while that much time passes with no input."""
        assert self.objects(f"!idle {round(seconds * 1000)}") == []
        return self.events

    def states(self):
        events, answer = self.events, self.send("home_state")
        self.events = events
        return {state["room"]: state for state in answer["states"]}

    def __getitem__(self, path):
        """A reading, such as "bedroom.ac.power"."""
        value = self.states()
        for key in path.split("."):
            value = value[key]
        return value

    def listed(self, what="automations"):
        """The items of every page."""
        pages = [self.do(what)]
        while "next" in pages[-1]:
            pages.append(self.do(f"{what} from {pages[-1]['next']}"))
        return [item for page in pages for item in page[what]]

    def ids(self, what="automations"):
        return [item["id"] for item in self.listed(what)]

    def audited(self, line):
        """The answer to a line, and the audit entries that it made."""
        since = self.send("home_state")["last_seq"]
        return self.send(line), self.objects(f"audit {since}")[:-1]

    def slots(self):
        return [bytes.fromhex(json.loads(text)) for text in self.lines("!dump") if text]

    def boot_from(self, *slots):
        for index, contents in enumerate(slots):
            self.lines(f"!slot {index} {contents.hex()}")
        self.boot(storage=True)


def call(tool, by="model", **arguments):
    """The line that calls smart_<tool>_control as the origin `by`."""
    name = "smart_automation" if tool == "automation" else f"smart_{tool}_control"
    command = {"mcp": "mcp_call", "console": "tool_call"}.get(by, f"!as {by}")
    return f"{command} {name} {json.dumps(arguments, ensure_ascii=False)}"


def proposed(command, by="model"):
    return call("automation", by, command=command)


@contextmanager
def started(substitute=None):
    command = cbuild.command(cbuild.build(HERE / "harness" / "house.c", substitute=substitute))
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        yield House(process)
    assert process.returncode == 0
