"""A real Home Assistant with only what `bench reaction` needs: MQTT and two automations."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from velahome.bench.service_process import ProcessTree, running
from velahome.values import Json

_SETTLING = 5  # seconds for its subscriptions, and for the work that follows its start


def _configuration(prefix: str) -> Json:
    motion = {"state_topic": f"{prefix}/motion", "payload_on": "detected", "payload_off": "clear"}
    lamp = {"state_topic": f"{prefix}/lamp", "command_topic": f"{prefix}/lamp/set"}
    return {
        "homeassistant": {"time_zone": "UTC", "country": "US"},
        "logger": {"default": "warning", "logs": {"homeassistant.bootstrap": "info"}},
        "mqtt": [
            {"binary_sensor": {"name": "motion", **motion}},
            {"switch": {"name": "lamp", "payload_on": "on", "payload_off": "off", **lamp}},
        ],
        "automation": [
            {
                "triggers": {"trigger": "state", "entity_id": "binary_sensor.motion", "to": state},
                "actions": {"action": f"switch.turn_{state}", "entity_id": "switch.lamp"},
            }
            for state in ("on", "off")
        ],
    }


def _stored_broker(port: int) -> Json:
    """What its dialog for MQTT would store. It has no YAML for this."""
    entry = {
        "entry_id": "broker",
        "version": 1,
        "domain": "mqtt",
        "title": "Mosquitto",
        "source": "user",
        "data": {"broker": "127.0.0.1", "port": port},
    }
    return {"version": 1, "key": "core.config_entries", "data": {"entries": [entry]}}


@contextmanager
def started(program: Path, folder: Path, port: int, prefix: str) -> Iterator[ProcessTree]:
    """It calls out, so start it only where there is no network but loopback."""
    settings = folder / "hass"
    (settings / ".storage").mkdir(parents=True)
    (settings / "configuration.yaml").write_text(json.dumps(_configuration(prefix)))
    (settings / ".storage/core.config_entries").write_text(json.dumps(_stored_broker(port)))
    with running("hass", [program, "--skip-pip", "--config", settings], folder) as hass:
        hass.wait_for_output("Home Assistant initialized")
        time.sleep(_SETTLING)
        yield hass
