"""Drives harness/rig.c: the real tools and write path, sanitized, over devices that can fail."""

import json
import subprocess
from contextlib import contextmanager

import cbuild

LIGHT, AC, QUERY = "smart_light_control", "smart_ac_control", "smart_env_query"
ROOMS = ["living_room", "bedroom", "kitchen"]
CONSOLE, LANGUAGE, MODEL, MCP = range(4)  # vh_origin
OK, REFUSED, UNKNOWN = range(3)  # vh_tool_status


class Rig:
    def __init__(self, process):
        self._process = process
        self.send("boot")

    def send(self, command):
        """The lines that answer a command. Output that is not valid UTF-8 raises."""
        self._process.stdin.write(command + "\n")
        self._process.stdin.flush()
        lines = []
        while (line := self._process.stdout.readline()) != ".\n":
            assert line, f"the rig died on {command!r}; its report is in the captured stderr"
            lines.append(line.removesuffix("\n"))
        return lines

    def raw(self, tool, arguments, origin=MODEL, size=4096):
        """The status and the text of a call. Arguments given as a string are sent as they are."""
        if not isinstance(arguments, str):
            arguments = json.dumps(arguments, ensure_ascii=False)
        (line,) = self.send(f"call {origin} {size} {tool} {arguments}")
        status, _, text = line.partition(" ")
        return int(status), text

    def call(self, tool, arguments, origin=MODEL):
        status, text = self.raw(tool, arguments, origin)
        result = json.loads(text)
        assert status == (OK if result["ok"] else REFUSED)
        return result

    def refusal(self, tool, arguments, origin=MODEL):
        """The result of a call that must be refused, be audited so and change nothing."""
        before = self.truth()
        result = self.call(tool, arguments, origin)
        assert result["ok"] is False
        assert self.truth() == before
        assert self.audit()[-1]["outcome"] == "refused"
        return result

    def console(self, line):
        """The objects that a console line prints."""
        return [json.loads(text) for text in self.send(f"console {line}")]

    def define(self, lines):
        """Replaces the home with the one that these `home_define` lines describe."""
        for line in ["begin", *lines.strip().splitlines(), "end"]:
            answer = self.console(f"home_define {line.strip()}")[0]
            assert answer["ok"], (line, answer)

    def script(self, path, letters):
        """Scripts the coming writes to "room.device"; harness/scripted.h has the letters."""
        self.send(f"script {path} {letters}")

    def report(self, path, news):
        """Has a device report "field=value", that it is "silent", or that it has "finished"."""
        self.send(f"report {path} {news}")

    def tick(self, seconds=0):
        """The notices that the home prints at a tick, that much later."""
        return [json.loads(text) for text in self.send(f"tick {round(seconds * 1000)}")]

    def truth(self):
        """What the devices hold, read behind the home's back, by "room.device"."""
        return {row["at"]: row["state"] for row in map(json.loads, self.send("truth"))}

    def writes(self, path):
        """How many writes have reached a scripted device."""
        return next(r["writes"] for r in map(json.loads, self.send("truth")) if r["at"] == path)

    def audit(self, since=0):
        return [json.loads(line) for line in self.send(f"audit {since}")[:-1]]

    def audit_summary(self, since=0):
        return json.loads(self.send(f"audit {since}")[-1])


@contextmanager
def started():
    command = cbuild.command(cbuild.build(cbuild.HERE / "harness" / "rig.c"))
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        yield Rig(process)
    assert process.returncode == 0
