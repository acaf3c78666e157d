"""Chooses a device's drawing (templates/devices.html) and its symbol (templates/symbols.html)."""

import re

from velahome.web.picture import Tile

# What the choices of a field with the role `color` look like.
COLORS = {
    "white": "#f4ecd0",
    "red": "#ef4444",
    "orange": "#ff9f2e",
    "yellow": "#ffd92e",
    "green": "#34c26b",
    "cyan": "#2cd4e0",
    "blue": "#3b82f6",
    "purple": "#a259f0",
    "pink": "#f780bf",
}
_WARM_BELOW, _COOL_FROM = 3500, 5000  # kelvin
_WARM, _NEUTRAL, _COOL = "#ff9f2e", "#ffc928", "#8fcbff"

# These built-in kinds have a drawing of the same name. Every other kind is drawn by its roles.
_OWN_DRAWING = {
    *("light", "ac", "switch", "curtain", "fan", "humidifier", "presence"),
    *("lock", "valve", "alarm", "door", "media", "vacuum"),
}
_DRAWING_BY_ROLE = {"color": "light", "color_temp": "light", "playback": "media", "track": "media"}
_SCREEN = re.compile(r"\b(tv|television|projector|display)\b|电视|投影")

# Words and units that suggest a symbol.
_WORDS = {
    "air": "air wind co2 ppm pm25 pm10 voc aqi purifier vent ventilator fan",
    "battery": "battery charge charger",
    "bolt": "energy electricity voltage current kwh wh kw w v",
    "door": "door gate garage opening contact",
    "drop": "water humidity leak flood rain pump flow sprinkler irrigation aquarium pool ph l",
    "flame": "smoke fire gas co oven stove boiler",
    "leaf": "soil plant moisture",
    "level": "level tank",
    "lock": "lock",
    "person": "motion presence occupancy",
    "shield": "tamper security",
    "sound": "sound noise vibration db",
    "sun": "illuminance light lamp uv lx",
    "thermometer": "temperature heat heater cold °c °f",
    "window": "window",
}
_SYMBOLS = {word: symbol for symbol, words in _WORDS.items() for word in words.split()}


def drawing_for(tile: Tile) -> str:
    kind, fields = tile.device.kind, tile.device.fields.values()
    if tile.device.field_with_role("playback") and _is_screen(tile):
        return "screen"
    if not kind.declared and kind.id in _OWN_DRAWING:
        return kind.id
    for field in fields:
        if field.role in _DRAWING_BY_ROLE:
            return _DRAWING_BY_ROLE[field.role]
    if fields and all(field.read_only for field in fields):
        return "detector" if all(field.choices for field in fields) else "meter"
    return "appliance"


def _is_screen(tile: Tile) -> bool:
    names = [tile.device.id, *(name for own in tile.device.names.values() for name in own)]
    return any(_SCREEN.search(name) for name in names)


def symbol_for(tile: Tile) -> str | None:
    """By what the device measures or detects, else by its kind's names, its fields or its units."""
    device, fields = tile.device, tile.device.fields.values()
    hints = [
        device.measures,
        device.detects,
        *(field.measures for field in fields),
        device.kind.id,
        *device.kind.names.get("en", ()),
        *(field.id for field in fields),
        *(field.unit for field in fields),
    ]
    words = re.findall(r"[a-z0-9°]+", " ".join(hints).lower())
    return next((_SYMBOLS[word] for word in words if word in _SYMBOLS), None)


def light_color(tile: Tile) -> str:
    color, kelvin = tile.value("color"), tile.value("color_temp")
    if isinstance(color, str) and color in COLORS and color != "white":
        return COLORS[color]
    if not isinstance(kelvin, int | float):
        return _NEUTRAL
    return _WARM if kelvin < _WARM_BELOW else _NEUTRAL if kelvin < _COOL_FROM else _COOL
