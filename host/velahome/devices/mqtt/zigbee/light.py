"""A lamp shows either a colour or a white, and takes brightness 0 to mean off."""

from velahome.devices.backend import State
from velahome.devices.mqtt.zigbee import colors
from velahome.devices.mqtt.zigbee.convention import Found, Zigbee
from velahome.devices.mqtt.zigbee.spelling import with_endpoint
from velahome.values import Json


class Light(Zigbee):
    _is_dimmed_out = False  # its last command was brightness 0

    def _read(self, report: Json) -> Found:
        found = super()._read(report)
        if self._is_dimmed_out and found.get("power") == "off":
            found["brightness"] = 0  # it goes on reporting the level that it will return to
        return found | self._read_color(report)

    def _read_color(self, report: Json) -> Found:
        """A report keeps the values of the mode that the lamp is not in. They are not true."""
        mode = report.get(with_endpoint("color_mode", self._options))
        found: Found = {}
        if mode == "color_temp":
            found["color"] = "white"
        elif mode in ("xy", "hs"):
            found["color_temp_k"] = None
            if self._keys.get("color") in report:
                found["color"] = colors.name_of(report[self._keys["color"]], mode)
        return {name: value for name, value in found.items() if name in self._keys}

    def _spell(self, fields: State) -> Json:
        command = super()._spell(fields)
        self._is_dimmed_out = fields.get("brightness") == 0
        return command
