"""The write path with real devices: the firmware, the gateway, Mosquitto and stand-in devices."""

from mqtt_rig import call, outcomes, shown
from support import eventually

UNCONFIRMED = "accepted, not confirmed"
BRIEF = 0.2  # seconds, where a wait is meant to run out


def places(result, key):
    return [each["device"] for each in result.get(key, [])]


def test_a_write_is_confirmed_in_the_devices_own_units(broker, target_name):
    lamp = broker.zigbee("desk")
    session = broker.session({"desk": "desk"}, target_name, wait=5)
    assert shown(session, "desk") == {"power": "off", "brightness": 50, "color_temp_k": 4000}
    result = call(session, "light", power="on", brightness_delta=10, color_temp_k=4200)
    assert (result["ok"], result["brightness"], result["color_temp_k"]) == (True, 60, 4200)
    assert lamp.commands == [{"state": "ON", "brightness": 152, "color_temp": 238}]
    lamp.report(color_temp=153)
    eventually(lambda: shown(session, "desk")["color_temp_k"] == 6536)
    session.reset()
    assert shown(session, "desk")["power"] == "on"


def test_a_late_confirmation_is_audited_and_announced_once(broker, target_name):
    lamp = broker.zigbee("desk")
    lamp.prompt = False
    session = broker.session({"desk": "desk"}, target_name, wait=BRIEF)
    assert call(session, "light", power="on")["error"] == UNCONFIRMED
    assert shown(session, "desk")["power"] == "off"
    eventually(lambda: lamp.commands)
    lamp.catch_up()
    eventually(lambda: len(outcomes(session)) > 1)
    lamp.report(brightness=254)
    eventually(lambda: shown(session, "desk")["brightness"] == 100)
    assert outcomes(session) == [("desk", "unconfirmed"), ("desk", "confirmed")]
    late = session.audit().entries[-1]
    assert (late["before"]["power"], late["after"]["power"]) == ("off", "on")


def test_an_unavailable_device_is_not_written_until_it_is_back(broker):
    lamp = broker.zigbee("desk")
    session = broker.session({"desk": "desk"}, wait=5)
    for topic in ("z/desk/availability", "z/bridge/state"):
        lamp.publish(topic, '{"state":"offline"}')
        eventually(lambda: shown(session, "desk") == "unavailable")
        assert call(session, "light", power="on")["error"] == "device unreachable"
        lamp.publish(topic, "online")
        eventually(lambda: "power" in shown(session, "desk"))
    assert lamp.commands == []


def test_a_slow_device_neither_stops_nor_undoes_the_others(broker):
    slow, fast = broker.zigbee("slow"), broker.zigbee("fast")
    slow.prompt = False
    session = broker.session({"slow": "slow", "fast": "fast", "fake": {"kind": "light"}, "ac": {}})
    result = call(session, "light", power="on")
    assert (result["error"], result["device"]) == (UNCONFIRMED, "slow")
    assert places(result, "failed") == ["slow"]
    assert outcomes(session) == [("slow", "unconfirmed"), ("fast", "changed"), ("fake", "changed")]
    assert fast.commands == [{"state": "ON"}]

    reply = session.send("smarthome_nl set the den lights to 20% and turn on the den AC")
    assert reply.refusal == UNCONFIRMED
    assert not any(item.get("stage") == "result_feedback" for item in reply.json)
    assert (shown(session, "fast")["brightness"], shown(session, "ac")["power"]) == (20, "on")


def test_a_plan_that_fails_is_undone_and_names_the_device_that_may_still_act(broker):
    slow, fast, gone = (broker.zigbee(name) for name in ("slow", "fast", "gone"))
    slow.prompt = False
    session = broker.session({"slow": "slow", "fast": "fast", "gone": "gone"})
    gone.publish("z/gone/availability", "offline")
    eventually(lambda: shown(session, "gone") == "unavailable")
    (result,) = session.send("plan den.fast power=on; den.slow power=on; den.gone power=on").results
    assert (result["code"], result["failed_step"]) == ("device_unreachable", 3)
    assert (places(result, "undone"), places(result, "not_undone")) == (["fast"], ["slow"])
    both = [{"state": "ON"}, {"state": "OFF"}]
    eventually(lambda: slow.commands == fast.commands == both)


def test_a_denied_lock_never_reaches_the_broker(broker):
    lock, _ = broker.zigbee("lock", {"state": "LOCK"}), broker.zigbee("desk")
    wire = broker.client("z/+/set")
    session = broker.session({"lock": {"bind": {"mqtt": "z/lock"}}, "desk": "desk"}, wait=5)
    assert call(session, "safety", device="lock", state="unlocked")["error"] == "denied"
    assert call(session, "light", power="on")["ok"]
    assert [topic for topic, _ in eventually(lambda: wire.heard)] == ["z/desk/set"]

    session.send("policy confirm kind=lock")
    held = call(session, "safety", device="lock", state="unlocked")["pending"]
    assert not session.send(f"confirm {held}").refusal
    assert lock.commands == [{"state": "UNLOCK"}]


def test_the_simulator_does_not_touch_real_devices(broker):
    air = {"bind": {"mqtt": {"temperature_c": {"state": "air"}}}}
    broker.client("none").publish("air", "27.34", retain=True)
    session = broker.session({"sensors": air, "ac": {"boot": {"power": "on"}}})
    assert session.send("sim_set den temperature_c=10").refusal
    assert session.send("sim_fault den offline").refusal
    assert not session.send("clock_advance 600").refusal
    assert shown(session, "temperature_c") == 27.3


def test_it_survives_the_brokers_restart(broker, target_name):
    lamp = broker.zigbee("desk")
    session = broker.session({"desk": "desk"}, target_name, wait=5)
    broker.stop()
    eventually(lambda: shown(session, "desk") == "unavailable")
    assert call(session, "light", brightness=1)["error"] == "device unreachable"
    broker.start()
    eventually(lambda: "power" in shown(session, "desk"))
    assert call(session, "light", power="on")["ok"]
    assert lamp.commands == [{"state": "ON"}]
