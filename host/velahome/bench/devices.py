"""The time to switch 300 real lights on Mosquitto, beside the time for one of them."""

import json
import tempfile
import threading
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion

from velahome.bench.measure import Figure, seconds
from velahome.bench.reaction import local_broker
from velahome.errors import EnvironmentFailure
from velahome.session import Session
from velahome.targets import TargetOptions, choose
from velahome.values import Json

_ROOMS, _LIGHTS_IN_A_ROOM = 30, 10
_DELAY = 1.0  # seconds that each light takes to answer
_ROUNDS = 3


def _light(topic: str) -> Json:
    power = {"state": topic, "command": f"{topic}/set"}
    lacks = ["brightness", "color_temp_k"]
    return {"kind": "light", "lacks": lacks, "bind": {"mqtt": {"power": power}}}


def _write_home(folder: Path, port: int) -> Path:
    rooms = {
        f"r{room}": {"devices": {f"l{n}": _light(f"{room}/{n}") for n in range(_LIGHTS_IN_A_ROOM)}}
        for room in range(_ROOMS)
    }
    backends = {"mqtt": {"url": f"mqtt://127.0.0.1:{port}"}}
    path = folder / "lights.yaml"
    path.write_text(json.dumps({"version": 1, "wait": 5, "backends": backends, "rooms": rooms}))
    return path


def _obey(client: Client, _: object, message: MQTTMessage) -> None:
    report = (message.topic.removesuffix("/set"), message.payload)
    threading.Timer(_DELAY, client.publish, report).start()


def _run(session: Session, line: str) -> None:
    if refusal := session.send(line).refusal:
        raise EnvironmentFailure(f"`{line}` failed: {refusal}")


def _switching_time(session: Session, lights: str) -> float:
    lines = [f"plan {lights} power={power}" for power in ("on", "off") * _ROUNDS]
    return median(seconds(partial(_run, session, line)) for line in lines)


def measure(target: str) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, local_broker(Path(folder)) as port:
        lights = Client(CallbackAPIVersion.VERSION2)
        lights.on_message = _obey
        lights.connect("127.0.0.1", port)
        lights.subscribe("+/+/set")
        lights.loop_start()
        with Session(
            choose(TargetOptions(target, home=_write_home(Path(folder), port)))
        ) as session:
            every, one = _switching_time(session, "all.light"), _switching_time(session, "r0.l0")
        lights.disconnect()
    count = _ROOMS * _LIGHTS_IN_A_ROOM
    yield Figure("one light", one, "s")
    yield Figure(f"{count} lights", every, "s")
    yield Figure(f"{count} lights, beside one", every / one, "x", at_most=2)
