"""The firmware's named colours, as points in the two colour spaces of Zigbee lamps."""

import math
from typing import Any

from velahome.devices.hues import GREY_BELOW, HUES
from velahome.devices.mqtt.dialect import number
from velahome.values import Json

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


def as_xy(name: str) -> Json:
    x, y = _XY[name]
    return {"x": x, "y": y}


def as_hue_and_saturation(name: str) -> Json:
    return {"hue": HUES.get(name, 0), "saturation": 0 if name == "white" else 100}


def name_of(color: Any, space: Any = None) -> str | None:
    """The nearest name. A report may hold both forms: `space` says which one the lamp is using."""
    if not isinstance(color, dict):
        return None
    x, y, hue, saturation = (number(color.get(key)) for key in ("x", "y", "hue", "saturation"))
    if x is not None and y is not None and (space != "hs" or hue is None):
        return min(_XY, key=lambda name: math.dist(_XY[name], (x, y)))
    if hue is None or saturation is None:
        return None
    if saturation < GREY_BELOW:
        return "white"
    return min(HUES, key=lambda name: abs(math.remainder(hue - HUES[name], 360)))
