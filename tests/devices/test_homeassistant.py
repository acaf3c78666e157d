"""The real firmware, with its devices in a stand-in Home Assistant."""

import json

import pytest

from homeassistant_rig import boot, control, shown, stand_in  # noqa: F401
from standin_homeassistant import TOKEN, StandInHomeAssistant
from support import cli, eventually
from velahome.errors import EnvironmentFailure, InputError

UNCONFIRMED = "accepted, not confirmed"


@pytest.fixture
def home(hass, tmp_path):
    """Writes a home whose `den` has those devices, each bound to its entity."""
    hass.add("light.desk", "on", brightness=128)

    def write(settings=(), wait=5, **devices):
        bound = {kind: {"bind": {"homeassistant": entity}} for kind, entity in devices.items()}
        document = {
            "version": 1,
            "backends": {"homeassistant": {"url": hass.url, **dict(settings)}},
            "wait": wait,
            "rooms": {"den": {"devices": bound}},
            "policy": {"rules": [{"confirm": {"kind": "lock"}}]},
        }
        path = tmp_path / "home.yaml"
        path.write_text(json.dumps(document))
        return path

    return write


def test_128_is_half_and_ten_points_brighter_is_153(hass, home, target_name):
    with boot(home(light="light.desk"), target_name) as guest:
        assert shown(guest, "den")["light"] == {"power": "on", "brightness": 50}
        assert control(guest, "light", room="den", brightness_delta=10)["brightness"] == 60
    assert hass.calls == [("light.turn_on", {"brightness": 153})]


def test_a_sentence_cannot_move_a_value_that_was_never_reported(hass, home):
    hass.add("light.dark", "off")
    with boot(home(light="light.dark")) as guest:
        assert guest.send("smarthome_nl make the den light warmer").refusal == "value not reported"
    assert hass.calls == []


def test_changes_made_elsewhere_arrive(hass, home):
    with boot(home(light="light.desk")) as guest:
        hass.change("light.desk", without=["brightness"])
        eventually(lambda: shown(guest, "den")["light"] == {"power": "on"})
        hass.change("light.desk", "off", brightness=None)
        eventually(lambda: shown(guest, "den")["light"] == {"power": "off"})
        hass.remove("light.desk")
        eventually(lambda: "power" not in str(shown(guest, "den")))


def test_a_fahrenheit_home_speaks_celsius(hass, home):
    hass.degrees = "°F"
    hass.add("climate.den", "cool", temperature=77)
    hass.add("sensor.warm", "71.6", unit_of_measurement="°F")
    hass.add("sensor.damp", "unavailable")
    sensors = {"temperature_c": "sensor.warm", "humidity": "sensor.damp"}
    with boot(home(ac="climate.den", sensors=sensors)) as guest:
        state = shown(guest, "den")
        assert (state["temperature_c"], state["ac"]["target_temp_c"]) == (22, 25)
        assert "humidity" not in state
        assert control(guest, "ac", room="den", target_temp_c=22)["ok"]
    assert hass.calls == [("climate.set_temperature", {"temperature": 72})]


def test_a_device_that_stays_as_it_was_is_not_confirmed(hass, home):
    hass.deaf.add("light.desk")
    with boot(home(light="light.desk", wait=0.1)) as guest:
        assert control(guest, "light", room="den", power="off")["error"] == UNCONFIRMED


@pytest.mark.parametrize("state", ["jammed", "locking", "unknown"])
def test_a_lock_that_was_locked_does_not_pass_for_it_later(hass, home, state):
    hass.add("lock.den", "locked")
    hass.deaf.add("lock.den")
    with boot(home(lock="lock.den", wait=0.1)) as guest:
        hass.change("lock.den", state)
        eventually(lambda: "locked" not in str(shown(guest, "den")))
        held = control(guest, "safety", room="den", device="lock", state="locked")
        assert UNCONFIRMED in str(guest.send(f"confirm {held['pending']}").results)
        eventually(lambda: hass.calls == [("lock.lock", {})])


def test_a_refusal_comes_with_its_reason_and_without_the_token(hass, home):
    hass.refusals["light.desk"] = f"The bulb is\nupdating, {TOKEN}"
    line = 'tool_call smart_light_control {"room":"den","power":"off"}'
    done = cli("exec", "--target", "native", "--home", home(light="light.desk"), line)
    assert '"ok":false' in done.stdout
    assert "Home Assistant refused: The bulb is updating, [REDACTED]" in done.stderr
    assert "Home Assistant refused: The bulb is updating, [REDACTED]" in done.stdout


def test_devices_are_unavailable_during_a_restart_and_then_come_back(hass, home):
    with boot(home(light="light.desk")) as guest:
        hass.stop()
        eventually(lambda: "power" not in str(shown(guest, "den")))
        assert not control(guest, "light", room="den", power="off")["ok"]
        hass.add("light.desk", "on", brightness=255)
        hass.start()
        eventually(lambda: "'brightness': 100" in str(shown(guest, "den")))
        assert hass.calls == []
        assert control(guest, "light", room="den", power="off")["ok"]


def test_a_token_that_was_revoked_is_reported(hass, home, caplog):
    with boot(home(light="light.desk")):
        hass.stop()
        hass.token = "another"
        hass.start()
        eventually(lambda: "refused the token in HOMEASSISTANT_TOKEN" in caplog.text)


def test_a_named_variable_works_and_no_proxy_is_used(hass, home, monkeypatch):
    proxy = StandInHomeAssistant()
    proxy.stop()
    for name in ("http_proxy", "https_proxy", "ws_proxy"):
        monkeypatch.setenv(name, proxy.url)
    hass.token = "made-up-" + "cabin-key"
    monkeypatch.setenv("CABIN_TOKEN", hass.token)
    with boot(home({"token_variable": "CABIN_TOKEN"}, light="light.desk")) as guest:
        assert shown(guest, "den")["light"]["power"] == "on"


def test_a_wrong_token_and_a_server_that_is_down_are_named(hass, home):
    hass.token = "another"
    with pytest.raises(EnvironmentFailure, match="refused the token in HOMEASSISTANT_TOKEN"):
        boot(home(light="light.desk")).start()
    hass.stop()
    with pytest.raises(EnvironmentFailure, match=f"cannot reach Home Assistant at {hass.url}"):
        boot(home(light="light.desk")).start()


def test_the_token_does_not_follow_a_redirect(hass, home):
    other = StandInHomeAssistant()
    hass.redirect = other.url.replace("http", "ws")
    try:
        with pytest.raises(EnvironmentFailure, match="cannot reach"):
            boot(home(light="light.desk")).start()
    finally:
        other.stop()
    assert other.tokens_seen == []


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"light": "lock.front"}, "lock.front cannot be bound as light\nGive it the kind lock"),
        ({"switch": "valve.gas"}, "cannot be bound as switch"),
        ({"curtain": "cover.side"}, "cannot be a curtain"),
        ({"light": "light.dsek"}, "has no entity light.dsek"),
        ({"light": "light.desk,lock.front"}, "Give an entity id"),
        ({"sensors": "sensor.warm"}, "an entity to each field"),
        ({"sensors": {"humidity": "light.desk"}}, "cannot be bound as sensors"),
        ({"settings": {"token": "x"}}, "unknown key 'token'"),
        ({"settings": {"token_variable": "PATH"}}, "must end in _TOKEN"),
        ({"settings": {"token_variable": "OTHER_TOKEN"}}, "OTHER_TOKEN is not set"),
        ({"settings": {"url": "localhost:8123"}}, "not an address"),
        ({"settings": {"url": "http://localhost:port"}}, "not an address"),
        ({"settings": {"url": "http://me:pw@localhost"}}, "cannot hold a password"),
    ],
)
def test_a_file_that_cannot_be_right_is_refused(hass, home, given, complaint):
    hass.add("cover.side", "closed", device_class="garage")
    with pytest.raises(InputError, match=complaint):
        boot(home(**{"light": "light.desk", **given})).start()


def test_a_curtain_that_turns_out_to_be_a_gate_is_not_moved(hass, home):
    hass.add("cover.side", "closed")
    with boot(home(curtain="cover.side")) as guest:
        hass.change("cover.side", device_class="gate")
        eventually(lambda: "position" not in str(shown(guest, "den")))
        assert not control(guest, "curtain", room="den", position=100)["ok"]
    assert hass.calls == []
