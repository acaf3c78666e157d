"""The drivers gpio, pwm and uorb in the native firmware, against stand-ins for NuttX's headers."""

import json
from pathlib import Path

import pytest

from mqtt_rig import call, shown
from support import eventually
from velahome.errors import InputError
from velahome.firmware import compiler, user_drivers
from velahome.resources import FIRMWARE, NATIVE
from velahome.session import Session
from velahome.targets import TargetOptions, choose

STAND_IN = Path(__file__).parent / "standin_nuttx"
CONFIGURATION = ("BUILD_FLAT", "DEV_GPIO", "PWM", "SENSORS")
NODES = {"gpio0": "out 0", "gpio1": "out 1", "gpio2": "in 0", "pwm0": "pwm"}


def gpio(kind, **options):
    return {"kind": kind, "driver": {"gpio": options}}


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    """The flags of the native program are kept, so that the compiler's cache has most of it."""
    folder = tmp_path_factory.mktemp("board")
    flags = compiler.flags(NATIVE)
    stand_in = [f"-I{STAND_IN}", *(f"-DCONFIG_{name}" for name in CONFIGURATION)]
    objects = []
    for source in [*compiler.sources(FIRMWARE, ["ports/nuttx"]), STAND_IN / "board.c"]:
        objects.append(folder / f"{source.stem}.o")
        compiler.zig_cc(FIRMWARE, *flags, *stand_in, "-c", source, "-o", objects[-1])
    rest = compiler.sources(FIRMWARE, [*compiler.CORE, "ports/posix"])
    rest.remove(FIRMWARE / user_drivers.CALLER)
    compiler.zig_cc(FIRMWARE, *flags, *rest, *objects, "-o", folder / "firmware")
    return folder / "firmware"


@pytest.fixture
def dev(tmp_path, monkeypatch):
    monkeypatch.setenv("STANDIN_BOARD", str(tmp_path))
    (tmp_path / "dev/uorb").mkdir(parents=True)
    for name, text in NODES.items():
        (tmp_path / "dev" / name).write_text(text)
    return tmp_path / "dev"


@pytest.fixture
def boot(firmware, dev):
    def session(**devices):
        home = dev.parent / "home.yaml"
        home.write_text(json.dumps({"version": 1, "rooms": {"den": {"devices": devices}}}))
        return Session(choose(TargetOptions("native", image=firmware, home=home)))

    return session


def append(node, text):
    with node.open("a") as file:
        file.write(text)


def test_a_guarded_pin_moves_only_once_that_is_approved(boot, dev):
    with boot(lock=gpio("lock", state="/dev/gpio1", inverted=True)) as session:
        assert shown(session, "lock") == {"state": "locked"}
        session.send("home_reset")
        assert call(session, "safety", device="lock", state="unlocked")["error"] == "denied"
        session.send("policy confirm kind=lock")
        held = call(session, "safety", device="lock", state="unlocked")["pending"]
        assert (dev / "gpio1").read_text() == "out 1"
        assert not session.send(f"confirm {held}").refusal
        session.send("home_define default")
    assert (dev / "gpio1").read_text() == "out 1 0"


def test_an_input_fires_a_rule_that_sets_an_output(boot, dev):
    devices = {"flood": gpio("detector", state="/dev/gpio2")}
    with boot(**devices, plug=gpio("switch", power="/dev/gpio0")) as session:
        assert not session.send("rule den.flood.state=detected den.plug power=on").refusal
        append(dev / "gpio2", " 1")
        eventually(lambda: (dev / "gpio0").read_text() == "out 0 1")
        append(dev / "gpio2", " broken")
        assert shown(session, "flood") == "unavailable"


def test_a_level_sets_the_duty_and_off_keeps_the_level(boot, dev):
    driver = {"pwm": {"brightness": "/dev/pwm0", "frequency": 400}}
    with boot(light={"lacks": "color_temp_k", "driver": driver}) as session:
        assert shown(session, "light")["power"] == "off"
        for fields in ({"power": "on", "brightness": 25}, {"power": "off"}, {"power": "on"}):
            assert call(session, "light", **fields)["ok"]
        assert call(session, "light", brightness=100)["ok"]
    quarter = "400 Hz, duty 16383"
    pulses = (dev / "pwm0").read_text().splitlines()[1:]
    assert pulses == [quarter, "stop", quarter, "400 Hz, duty 65535"]


def test_a_topic_that_comes_late_gives_its_newest_sample(boot, dev):
    topic = dev / "uorb/sensor_baro0"
    outside = {"kind": "sensor", "driver": {"uorb": {"value": "sensor_baro0:1"}}}
    with boot(outside=outside, plug=gpio("switch", power="/dev/gpio0")) as session:
        assert not session.send("rule den.outside.value<0 den.plug power=on").refusal
        assert "value" not in shown(session, "outside")
        topic.write_text("topic\n1013 9\n1013 4.125\n")
        assert shown(session, "outside")["value"] == 4.125
        append(topic, "1013 -3.5\n")
        eventually(lambda: (dev / "gpio0").read_text() == "out 0 1")
        append(topic, "1013 nan\n")
        assert "value" not in shown(session, "outside")


@pytest.mark.parametrize(
    ("device", "words"),
    [
        (gpio("switch", power="/dev/gpio9"), "no such GPIO pin"),
        (gpio("switch", power="/dev/pwm0"), "no such GPIO pin"),
        (gpio("switch", power="/dev/gpio2"), "is an input"),
        (gpio("switch", power="/dev/gpio1"), "already has this pin"),
        (gpio("switch", power="/dev/gpio0", invertd=True), "Remove any other"),
        (gpio("switch", power="/dev/gpio0", inverted="maybe"), "inverted: true"),
        (gpio("light", power="/dev/gpio0"), "under `lacks`"),
        ({"kind": "curtain", "driver": {"pwm": {"position": "/dev/gpio0"}}}, "no such PWM node"),
        ({"kind": "curtain", "driver": {"pwm": "position=/dev/pwm0 frequency=x"}}, "hertz"),
        ({"kind": "detector", "driver": {"uorb": {"state": "sensor_temp0"}}}, "read-only number"),
    ],
)
def test_a_wrong_binding_is_refused_and_moves_nothing(boot, dev, device, words):
    with pytest.raises(InputError, match=words):
        boot(lock=gpio("lock", state="/dev/gpio1"), mine=device).start()
    assert {name: (dev / name).read_text() for name in NODES} == NODES
