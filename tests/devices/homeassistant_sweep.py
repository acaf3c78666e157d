"""Sets each writable field of each imported device, and reads it back."""

import json
import time

from velahome.devices.fields import fields_of
from velahome.devices.homeassistant.shape import tidy

_PATIENCE = 12  # seconds: the demo's covers, valves and locks take their time
_SAFETY_KINDS = ("lock", "valve", "door", "alarm")


def entities_of(device):
    return [device.options] if isinstance(device.options, str) else [*device.options.values()]


def shown(guest, room):
    """From `home_state`, since the room is too large for `smart_env_query`."""
    parts = [part for result in guest.send("home_state").results for part in result["states"]]
    return {key: value for part in parts if part["room"] == room for key, value in part.items()}


def sweep(guest, hass):
    """Gives the fields that came back, and the reason for each of the others."""
    writable = [
        (path, name, field)
        for path, device in guest.home.bound_devices.items()
        for name, field in fields_of(guest.home, device).items()
        if not field.read_only
    ]
    # A device is on while its other fields are set, and is switched off at the end.
    steps = [(path, name, ["on"]) for path, name, _ in writable if name == "power"]
    steps += [(path, name, field) for path, name, field in writable if name != "power"]
    steps += [(path, name, ["off"]) for path, name, _ in writable if name == "power"]
    done, failed = set(), {}
    for path, name, values in steps:
        entity = guest.home.bound_devices[path].options
        before, updated = _state(guest, path).get(name), hass.state(entity)["last_updated"]
        for wanted in values if name == "power" else _values(name, values, before):
            reason = _set(guest, path, name, wanted)
            if not (reason and reason.startswith("refused")):
                break
        if reason:
            failed[f"{entity} {name}"] = reason
        else:
            assert wanted == before or hass.state(entity)["last_updated"] != updated
            done.add(f"{entity} {name}")
    return done - failed.keys(), failed


def _state(guest, path):
    room, device = path.split(".")
    return shown(guest, room)[device]


def _values(name, field, current):
    """To be tried in turn, since a device may lack a built-in mode or only open fully."""
    if field.choices:
        return sorted(field.choices, key=lambda choice: choice == current)
    if current is None:
        return [tidy(field.min)]
    distance = 10 if name in ("position", "tilt") else 500 if name == "color_temp_k" else field.step
    near = current + distance if current + distance <= field.max else current - distance
    return [tidy(near), tidy(field.max)]


def _set(guest, path, name, wanted):
    """Under the policy, which holds it for approval. Gives the reason if it fails."""
    guest.send("policy clear")
    guest.send(f"policy confirm device={path}")
    kind = guest.home.bound_devices[path].kind
    room, device = path.split(".")
    tool = "safety" if kind in _SAFETY_KINDS else kind
    arguments = json.dumps({"room": room, "device": device, name: wanted})
    held = guest.send(f"tool_call smart_{tool}_control {arguments}").results[0]
    assert "pending" in held, (path, arguments, held)
    answer = guest.send(f"confirm {held['pending']}").results[-1]
    if answer.get("code") == "device_refused":
        return f"refused: {answer['reason']}"
    deadline = time.monotonic() + _PATIENCE
    while (found := _state(guest, path).get(name)) != wanted:
        if time.monotonic() > deadline:
            return f"asked for {wanted}, and it shows {found}"
        time.sleep(0.1)
    return None
