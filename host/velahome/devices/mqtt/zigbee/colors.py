"""The firmware's named colours, as points in the two colour spaces of Zigbee lamps."""

import math
from typing import Any

from velahome.devices.mqtt.dialect import number
from velahome.values import Json

_WHITE_BELOW = 15  # percent of saturation
_XY = {
    "white": (0.33, 0.34),
    "red": (0.68, 0.31),
    "orange": (0.58, 0.39),
    "yellow": (0.45, 0.5),
    "green": (0.2, 0.7),
    "cyan": (0.16, 0.34),
    "blue": (0.15, 0.06),
    "purple": (0.27, 0.11),
    "pink": (0.46, 0.23),
}
_HUES = {
    "red": 0,
    "orange": 32,
    "yellow": 60,
    "green": 120,
    "cyan": 180,
    "blue": 230,
    "purple": 285,
    "pink": 330,
}


def as_xy(name: str) -> Json:
    x, y = _XY[name]
    return {"x": x, "y": y}


def as_hue_and_saturation(name: str) -> Json:
    return {"hue": _HUES.get(name, 0), "saturation": 0 if name == "white" else 100}


def name_of(color: Any, space: Any = None) -> str | None:
    """The nearest name. A report may hold both forms: `space` says which one the lamp is using."""
    if not isinstance(color, dict):
        return None
    x, y, hue, saturation = (number(color.get(key)) for key in ("x", "y", "hue", "saturation"))
    if x is not None and y is not None and (space != "hs" or hue is None):
        return min(_XY, key=lambda name: math.dist(_XY[name], (x, y)))
    if hue is None or saturation is None:
        return None
    if saturation < _WHITE_BELOW:
        return "white"
    return min(_HUES, key=lambda name: abs(math.remainder(hue - _HUES[name], 360)))
