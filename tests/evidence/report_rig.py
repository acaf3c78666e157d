"""What verification would derive, taken straight from runs of the real firmware."""

import hashlib
import time

from velahome import __version__
from velahome.bridge import ModelOptions
from velahome.evidence.results import CheckedBundle, CheckedStep, Facts, Verification
from velahome.models import Models, connect
from velahome.resources import DEMO
from velahome.scenario import loader, runner
from velahome.session import Session
from velahome.targets import TargetOptions, choose


def run(path, folder, target_name="native"):
    scenario, target = loader.load(path), choose(TargetOptions(target_name))
    steps, exchanges = [], []
    with Models(ModelOptions(), target) as models, Session(target) as session:
        models.observer = exchanges.append
        bridge = models.for_scenario(scenario)
        connect(session, bridge)
        description, layout = session.describe(), session.layout()
        started, since = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), time.monotonic()
        for result in runner.play(scenario, session):
            steps.append(
                CheckedStep(result, exchanges.copy(), time.monotonic() - since, len(steps) + 1)
            )
            exchanges.clear()
            since = time.monotonic()
        facts = Facts(
            target=target.name,
            description=target.description,
            stand_in=target.stand_in,
            port=session.firmware["port"],
            firmware_sha256=hashlib.sha256(target.firmware.read_bytes()).hexdigest(),
            commits={},
            source=bridge.source if bridge else None,
            started=started,
            velahome=__version__,
        )
    bundle = CheckedBundle(folder / scenario.name, [], facts, scenario, len(steps), steps)
    bundle.description, bundle.layout = description, layout
    bundle.failed_count = sum(bool(step.result.failures) for step in steps)
    bundle.refusal_count = sum(step.result.passed_with_refusal for step in steps)
    return bundle


def run_demo(folder, target_name="native"):
    paths = [DEMO / "scenarios" / f"{name}.yaml" for name in ("model", "smarthome", "errors")]
    return Verification(folder, [run(path, folder, target_name) for path in paths])
