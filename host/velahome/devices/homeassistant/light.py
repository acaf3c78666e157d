"""A light entity."""

from velahome.devices.backend import Reported, State
from velahome.devices.homeassistant.entity import Call, Entity
from velahome.devices.homeassistant.shape import Shape, bounds
from velahome.devices.hues import GREY_BELOW, HUES
from velahome.values import Json

_COLOR_MODES = {"hs", "xy", "rgb", "rgbw", "rgbww"}
_PALE_BELOW = 50  # percent of saturation, as in firmware/home/color.c


def shape(entity: Entity) -> Shape:
    modes = set(entity.choices("supported_color_modes")) - {"onoff", "unknown"}
    kelvins = bounds(*_kelvin_limits(entity), step=1) if "color_temp" in modes else {}
    return Shape(
        "light",
        has=["color"] if modes & _COLOR_MODES else [],
        lacks=["brightness"] * (not modes) + ["color_temp_k"] * ("color_temp" not in modes),
        ranges={"color_temp_k": kelvins} if kelvins else {},
    )


def read(entity: Entity) -> Reported:
    if entity.state != "on":
        unknown = dict.fromkeys(("brightness", "color_temp_k", "color"))
        return {"power": "off" if entity.state == "off" else None, **unknown}
    level = entity.number("brightness")
    is_colored = entity.attributes.get("color_mode") in _COLOR_MODES
    return {
        "power": "on",
        "brightness": None if level is None else round(level * 100 / 255),
        "color_temp_k": None if is_colored else entity.number("color_temp_kelvin"),
        "color": _color(entity),
    }


def write(entity: Entity, fields: State) -> list[Call]:
    if fields.get("power") == "off":
        return [("turn_off", {})]
    data: Json = {}
    if "brightness" in fields:  # 0 on the wire would switch it off
        data["brightness"] = max(1, round(int(fields["brightness"]) * 255 / 100))
    # A lamp shows either a colour or a colour temperature, which is a kind of white.
    if "color_temp_k" in fields and fields.get("color", "white") == "white":
        kelvin = int(fields["color_temp_k"])
        least, most = _kelvin_limits(entity)
        data["color_temp_kelvin"] = int(min(max(kelvin, least or kelvin), most or kelvin))
    elif "color" in fields:
        hue = HUES.get(str(fields["color"]))
        data["hs_color"] = [0, 0] if hue is None else [hue, 100]
    return [("turn_on", data)]


def _kelvin_limits(entity: Entity) -> tuple[float | None, float | None]:
    return entity.number("min_color_temp_kelvin"), entity.number("max_color_temp_kelvin")


def _color(entity: Entity) -> str | None:
    if entity.attributes.get("color_mode") in ("color_temp", "white"):
        return "white"
    if not entity.attributes.get("hs_color"):
        return None
    hue, saturation = entity.attributes["hs_color"]
    if saturation < GREY_BELOW:
        return "white"
    nearest = min(HUES, key=lambda name: abs((hue - HUES[name] + 180) % 360 - 180))
    return "pink" if nearest == "red" and saturation < _PALE_BELOW else nearest
