"""Records real bundles, and forges them as well as anyone could who knows the format."""

import hashlib
import json

from support import ROOT
from velahome.bridge import ModelOptions
from velahome.evidence.checking.check import check_bundle
from velahome.evidence.format import layout, statement, views
from velahome.evidence.writing.bundle import BundleRecorder
from velahome.models import Models, connect
from velahome.scenario import loader, runner
from velahome.session import Session
from velahome.targets import TargetOptions, choose

SCENARIOS = ROOT / "demo/scenarios"


def record(out, path, target="native", sign=None, workspace=None, **options):
    scenario, target = loader.load(path), choose(TargetOptions(target, workspace=workspace))
    with Models(ModelOptions(**options), target) as models:
        bridge = models.for_scenario(scenario)
        recorder = BundleRecorder(out, target, scenario, bridge and bridge.source, sign=sign)
        models.observer = recorder.exchange
        with recorder, Session(target, recorder.tap, home=scenario.home) as session:
            recorder.attach(session)
            connect(session, bridge)
            for result in runner.play(scenario, session):
                recorder.step(result)
    return recorder.path


def scenario_file(folder, *steps, name="case"):
    """A step is a line, or a line and what is expected of it."""
    steps = [{"send": s} if isinstance(s, str) else {"send": s[0], "expect": s[1]} for s in steps]
    path = folder / f"{name}.yaml"
    path.write_text(json.dumps({"version": 1, "steps": steps}, ensure_ascii=False), "utf-8")
    return path


def complaints(bundle):
    return "\n".join(map(str, check_bundle(bundle).findings))


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def write(folder, files):
    folder.mkdir(exist_ok=True)
    for file in folder.iterdir():
        file.unlink()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def with_new_digests(files):
    text = json.loads(files[layout.STATEMENT])
    for subject in text["subject"]:
        if subject["name"] != statement.FIRMWARE:
            subject["digest"]["sha256"] = sha256(files[subject["name"]])
    return {**files, layout.STATEMENT: json.dumps(text, indent=2).encode() + b"\n"}


class Forgery:
    """Edit `events`, `scenario` or `home`; sealed() makes every hash and other file agree."""

    def __init__(self, files):
        self.events = [json.loads(line) for line in files[layout.EVENTS].splitlines()]
        self.scenario = files[layout.SCENARIO].decode()
        self.home = files.get(layout.HOME, b"").decode()
        self.start, self.target = self.events[0], self.of("boot")[0]["target"]

    def of(self, kind, step=None):
        """The events of a type. Steps count from 1, and the first includes the boot."""
        found, number = [], 1
        for event in self.events:
            found += [event] * (event["type"] == kind and step in (None, number))
            number += event["type"] == "step"
        return found

    def lines(self, start, step=None):
        return [event for event in self.of("console", step) if event["text"].startswith(start)]

    def edit(self, start, change, step=None):
        """Lets `change` alter each JSON line with that start, and its audit event alike."""
        for event in self.lines(start, step):
            change(value := json.loads(event["text"]))
            event["text"] = compact(value)
        for event in self.of("audit", step):
            if compact(event["entry"]).startswith(start):
                change(event["entry"])

    def replace(self, old, new, step=None):
        for event in self.of("console", step):
            event["text"] = event["text"].replace(old, new)

    def insert(self, after, *texts):
        at = self.events.index(after) + 1
        self.events[at:at] = [{"t": after["t"], "type": "console", "text": text} for text in texts]

    def remove(self, events):
        self.events = [kept for kept in self.events if not any(kept is gone for gone in events)]

    def sealed(self):
        texts = {layout.SCENARIO: self.scenario, layout.EVENTS: ""}
        self.start["scenario"]["sha256"] = sha256(self.scenario.encode())
        if self.home:
            texts[layout.HOME] = self.home
            self.start["scenario"]["home_sha256"] = sha256(self.home.encode())
        previous, times = "0" * 64, sorted(event["t"] for event in self.events)
        for number, (event, time) in enumerate(zip(self.events, times, strict=True), 1):
            event = {**event, "n": number, "prev": previous, "t": time}
            line = compact(event) + "\n"
            previous = sha256(line.encode())
            for name, text in [(layout.EVENTS, line), *views.render(event, self.start)]:
                texts[name] = texts.get(name, "") + text
        end = self.of("end")[0]
        texts[layout.JUNIT] = views.junit_head(self.start, end) + texts[layout.JUNIT]
        names = layout.bound_names(
            self.start["scenario"]["log"], bool(self.start["model"]), bool(self.home)
        )
        digests = {name: sha256(texts[name].encode()) for name in names}
        texts[layout.STATEMENT] = statement.render(self.start, self.target, end, digests)
        return {name: text.encode() for name, text in texts.items()}
