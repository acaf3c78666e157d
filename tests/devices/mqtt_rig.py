"""A real Mosquitto on loopback, and stand-in devices that are its clients."""

import getpass
import json
import socket
import subprocess
import threading
from contextlib import ExitStack

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from support import eventually, needs
from velahome.session import Session
from velahome.targets import TargetOptions, choose

LAMP = {"state": "OFF", "brightness": 127, "color_temp": 250}


class Broker(ExitStack):
    def __init__(self, folder, settings="allow_anonymous true"):
        super().__init__()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.folder = folder
        self._config = folder / "mosquitto.conf"
        own = f"user {getpass.getuser()}\nset_tcp_nodelay true\nlistener {self.port} 127.0.0.1"
        self._config.write_text(f"{own}\n{settings}\n")
        self.start()
        self.callback(self.stop)

    def start(self):
        command = [needs("/usr/sbin/mosquitto"), "-c", self._config]
        self._process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        eventually(self._listens)

    def stop(self):
        self._process.kill()
        self._process.wait()

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def client(self, topic):
        return self.enter_context(Listener(self.port, topic))

    def zigbee(self, name, state=LAMP):
        return self.enter_context(StandInZigbeeDevice(self.port, name, state))

    def home(self, devices, url=None, **more):
        """One room, `den`. A device is a lamp's name on Zigbee2MQTT, or is written out."""
        devices = {
            name: {"kind": "light", "bind": {"mqtt": f"z/{given}"}} if type(given) is str else given
            for name, given in devices.items()
        }
        backends = {"mqtt": {"url": url or f"mqtt://127.0.0.1:{self.port}"}}
        home = {"version": 1, "backends": backends, "rooms": {"den": {"devices": devices}}}
        (path := self.folder / "mine.yaml").write_text(json.dumps(home | more, indent=1))
        return path

    def session(self, devices, target="native", **more):
        options = TargetOptions(target, home=self.home(devices, **more))
        return self.enter_context(Session(choose(options)))


class Listener:
    def __init__(self, port, topic):
        self.heard = []
        ready = threading.Event()
        self._client = client = Client(CallbackAPIVersion.VERSION2)
        client.on_connect = lambda *_: client.subscribe(topic)
        client.on_subscribe = lambda *_: (self.on_ready(), ready.set())
        client.on_message = lambda _, __, message: self.on_message(message)
        client.connect("127.0.0.1", port)
        client.loop_start()
        assert ready.wait(20)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._client.disconnect()
        self._client.loop_stop()

    def on_ready(self):
        pass

    def on_message(self, message):
        self.heard.append((message.topic, message.payload.decode()))

    def publish(self, topic, payload, retain=False):
        self._client.publish(topic, payload, qos=1, retain=retain).wait_for_publish(20)


class StandInResponder(Listener):
    """Answers each message that is a key of `answers`, as a topic and a payload, and no other."""

    def __init__(self, port, answers):
        self._answers = answers
        super().__init__(port, "#")

    def on_message(self, message):
        super().on_message(message)
        if answer := self._answers.get(self.heard[-1]):
            self._client.publish(*answer)


class StandInZigbeeDevice(Listener):
    """Speaks as Zigbee2MQTT does for one device. While it is not `prompt`, commands pile up."""

    def __init__(self, port, name, state):
        self.topic, self.state = f"z/{name}", dict(state)
        self.prompt = True
        self.commands, self._waiting = [], []
        super().__init__(port, f"{self.topic}/+")

    def on_ready(self):
        self.report()

    def on_message(self, message):
        if message.topic.endswith("/get"):
            self.report()
        elif message.topic.endswith("/set"):
            self._waiting.append(json.loads(message.payload))
            self.commands.append(self._waiting[-1])
            if self.prompt:
                self.catch_up()

    def catch_up(self):
        while self._waiting:
            self.report(**self._waiting.pop(0))

    def report(self, **changes):
        self.state |= changes
        self.say(self.topic, self.state)

    def say(self, topic, state):
        self._client.publish(topic, json.dumps(state))


def call(session, kind, **arguments):
    line = f"tool_call smart_{kind}_control {json.dumps({'room': 'den', **arguments})}"
    return session.send(line).results[0]


def shown(session, device):
    state = session.state()["den"][device]
    return {k: v for k, v in state.items() if k != "kind"} if type(state) is dict else state


def outcomes(session):
    return [(e["device"], e["outcome"]) for e in session.audit().entries if "device" in e]
