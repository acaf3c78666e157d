"""A thermostat's `system_mode` is both power and mode, and chooses between its setpoints."""

from collections.abc import Collection

from velahome.devices.backend import Refused, State, Value
from velahome.devices.mqtt.dialect import number
from velahome.devices.mqtt.zigbee.convention import Found, Zigbee
from velahome.devices.mqtt.zigbee.spelling import MODES
from velahome.values import Json

_TARGET = "target_temp_c"


class Climate(Zigbee):
    def __init__(
        self,
        topic: str,
        kind: str,
        base_topic: str | None,
        options: Json | None = None,
        fields: Collection[str] = (),
    ) -> None:
        # Power needs the key of the mode, also where the device lacks the field `mode`.
        super().__init__(topic, kind, base_topic, options, [*fields, "mode"] if fields else ())
        self._modes: list[str] = self._options.get("modes", ["off", *MODES.values()])
        running = [mode for mode, spelt in MODES.items() if spelt in self._modes]
        self.last_mode = running[0] if len(running) == 1 else None
        # Those that it is known to have, with their values.
        self._setpoints: dict[str, float | None] = {}
        if _TARGET in self._spellings and _TARGET in self._options.get("keys", {}):
            self._setpoints = dict.fromkeys(self._spellings[_TARGET].keys)

    def _read(self, report: Json) -> Found:
        found = super()._read(report)
        if "mode" in found:
            reported = report[self._keys["mode"]]
            if reported == "off":
                found |= {"power": "off", "mode": self.last_mode}
            else:
                self.last_mode = found["mode"]
                found["power"] = "on" if isinstance(reported, str) else None
        if found and _TARGET in self._spellings:
            keys = self._spellings[_TARGET].keys
            self._setpoints |= {key: number(report[key]) for key in keys if key in report}
            if self._setpoints:
                key = self._setpoint_for(self.last_mode)
                found[_TARGET] = self._setpoints[key] if key else None
        return found

    def _spell(self, fields: State) -> Json:
        rest = {name: value for name, value in fields.items() if name != "power"}
        if fields.get("power") == "on" and "mode" not in rest:
            if self.last_mode is None:
                raise Refused("its last mode is not known; name one to switch it on")
            rest["mode"] = self.last_mode
        if _TARGET in rest and self._setpoints:
            key = self._setpoint_for(rest.get("mode", self.last_mode))
            if key is None:
                raise Refused("it has a target for heating and one for cooling; name the mode")
            self._keys[_TARGET] = key
        command = super()._spell(rest)
        mode_key = self._keys["mode"]
        if fields.get("power") == "off":
            command[mode_key] = "off"
        if mode_key in command and command[mode_key] not in self._modes:
            raise Refused(f"its modes are: {', '.join(self._modes) or 'none'}")
        return command

    def _setpoint_for(self, mode: Value | None) -> str | None:
        """None if it has two, and the mode does not choose between them."""
        known = [key for key in self._spellings[_TARGET].keys if key in self._setpoints]
        cooling = [key for key in known if "cooling" in key]
        heating = [key for key in known if key not in cooling]
        if not cooling or not heating:
            return known[0]
        if mode == "heat":
            return heating[0]
        return cooling[0] if mode in ("cool", "dry", "fan") else None
