"""The time from an MQTT report to the rule's MQTT command, beside a Home Assistant automation.

Each home has a motion detector and a lamp, and two rules: the lamp follows the detector. This
module plays the devices of both homes, on one Mosquitto.
"""

import json
import os
import pwd
import queue
import random
import shutil
import socket
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median, quantiles

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion

from velahome.bench import homeassistant
from velahome.bench.measure import Figure, free_port
from velahome.bench.service_process import ProcessTree, running, serving
from velahome.errors import EnvironmentFailure

_OURS, _THEIRS = "velahome", "hass"  # the first level of each home's topics
_RULES = [
    "rule hall.motion.state=detected hall.lamp power=on",
    "rule hall.motion.state=clear hall.lamp power=off",
]
_WARM_UP = 20  # reports that are not counted
_PAUSE = (0.02, 0.08)  # seconds between reports. It varies, so that no tick is in step with them.
_PATIENCE = 10  # seconds for one command
_IDLE_SECONDS = 30


class _Devices:
    """The detector and the lamp of one home."""

    def __init__(self, port: int, prefix: str) -> None:
        self._prefix = prefix
        self._has_motion = False
        self._commands: queue.Queue[tuple[float, bytes]] = queue.Queue()
        self._client = Client(CallbackAPIVersion.VERSION2)
        self._client.on_message = self._obey
        self._client.connect("127.0.0.1", port)
        if isinstance(connection := self._client.socket(), socket.socket):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._client.subscribe(f"{prefix}/lamp/set")
        self._client.publish(f"{prefix}/lamp", "off", retain=True)
        self._client.publish(f"{prefix}/motion", "clear", retain=True)
        self._client.loop_start()

    def close(self) -> None:
        self._client.disconnect()
        self._client.loop_stop()

    def _obey(self, client: Client, _: object, message: MQTTMessage) -> None:
        self._commands.put((time.perf_counter(), bytes(message.payload)))
        client.publish(f"{self._prefix}/lamp", message.payload)

    def reaction_time(self) -> float:
        """Milliseconds from the detector's next report to the command that it causes."""
        self._has_motion = not self._has_motion
        report, expected = ("detected", b"on") if self._has_motion else ("clear", b"off")
        start = time.perf_counter()
        self._client.publish(f"{self._prefix}/motion", report)
        try:
            while True:
                heard_at, command = self._commands.get(timeout=_PATIENCE)
                if command == expected and heard_at > start:
                    return (heard_at - start) * 1000
        except queue.Empty:
            raise EnvironmentFailure(f"{self._prefix} did not answer a report") from None


@contextmanager
def local_broker(folder: Path) -> Iterator[int]:
    program = shutil.which("mosquitto", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    if program is None:
        raise EnvironmentFailure("mosquitto is not installed", "Run: sudo apt install mosquitto")
    port, user = free_port(), pwd.getpwuid(os.getuid()).pw_name
    settings = folder / "mosquitto.conf"
    settings.write_text(
        f"user {user}\nset_tcp_nodelay true\nlistener {port} 127.0.0.1\nallow_anonymous true\n"
    )
    with running("mosquitto", [program, "-c", settings], folder) as broker:
        broker.wait_for_output("running")
        yield port


def _write_home(folder: Path, port: int) -> Path:
    power = {"state": f"{_OURS}/lamp", "command": f"{_OURS}/lamp/set"}
    state = {"state": f"{_OURS}/motion"}
    devices = {
        "lamp": {"kind": "switch", "bind": {"mqtt": {"power": power}}},
        "motion": {"kind": "detector", "detects": "motion", "bind": {"mqtt": {"state": state}}},
    }
    backends = {"mqtt": {"url": f"mqtt://127.0.0.1:{port}"}}
    home = {
        "version": 1,
        "backends": backends,
        "rooms": {"hall": {"devices": devices}},
        "policy": {"rate": 10_000},  # writes a minute; the reports come faster than the usual limit
    }
    path = folder / "home.yaml"
    path.write_text(json.dumps(home))
    return path


def _reaction_times(homes: Sequence[_Devices], rounds: int) -> list[list[float]]:
    """The homes take turns, so that other load falls on all alike."""
    times: list[list[float]] = [[] for _ in homes]
    pauses = random.Random(0)
    for _ in range(_WARM_UP + rounds):
        for devices, column in zip(homes, times, strict=True):
            time.sleep(pauses.uniform(*_PAUSE))
            column.append(devices.reaction_time())
    return [column[_WARM_UP:] for column in times]


def _idle_load(programs: Sequence[ProcessTree]) -> list[float]:
    """Per cent of one core."""
    before = [program.cpu_seconds for program in programs]
    time.sleep(_IDLE_SECONDS)
    used = (each.cpu_seconds - earlier for each, earlier in zip(programs, before, strict=True))
    return [100 * seconds / _IDLE_SECONDS for seconds in used]


def _figures(
    name: str, program: ProcessTree, times: list[float], load: float, most_load: float | None
) -> Iterator[Figure]:
    yield Figure(f"report to command, {name}, median", median(times), "ms")
    yield Figure(f"report to command, {name}, 95 % within", quantiles(times, n=20)[-1], "ms")
    yield Figure(f"resident memory, {name}", program.megabytes, "MB")
    yield Figure(f"idle, share of one core, {name}", load, "%", at_most=most_load)


def measure(target: str, hass: Path | None, rounds: int) -> Iterator[Figure]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        port = stack.enter_context(local_broker(folder))
        homes = [stack.enter_context(closing(_Devices(port, _OURS)))]
        programs = [stack.enter_context(serving(folder, target, _RULES, _write_home(folder, port)))]
        if hass:
            homes.append(stack.enter_context(closing(_Devices(port, _THEIRS))))
            programs.append(stack.enter_context(homeassistant.started(hass, folder, port, _THEIRS)))
        times, loads = _reaction_times(homes, rounds), _idle_load(programs)
        yield from _figures("velahome", programs[0], times[0], loads[0], most_load=1)
        if hass:
            yield from _figures("Home Assistant", programs[1], times[1], loads[1], most_load=None)
            ours, theirs = programs
            yield Figure("report to command, ratio", median(times[0]) / median(times[1]), "×", 1)
            yield Figure("resident memory, ratio", ours.megabytes / theirs.megabytes, "×", 1 / 3)
