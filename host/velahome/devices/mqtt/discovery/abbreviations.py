"""Expands the abbreviated option names that an import reads, and `~` in topics."""

from typing import Any

from velahome.values import Json

# Most names are abbreviated word by word.
_WORDS = {
    "avail": "available",
    "avty": "availability",
    "bri": "brightness",
    "cat": "category",
    "cla": "class",
    "clr": "color",
    "cls": "close",
    "clsd": "closed",
    "cmd": "command",
    "dev": "device",
    "ent": "entity",
    "k": "kelvin",
    "meas": "measurement",
    "mirs": "mireds",
    "pct": "percentage",
    "pl": "payload",
    "pos": "position",
    "pr": "preset",
    "rng": "range",
    "scl": "scale",
    "spd": "speed",
    "stat": "state",
    "t": "topic",
    "tpl": "template",
    "uniq": "unique",
    "unlk": "unlock",
    "val": "value",
}
_NAMES = {
    "cmps": "components",
    "cod_form": "code_format",
    "curr_temp_t": "current_temperature_topic",
    "curr_temp_tpl": "current_temperature_template",
    "en": "enabled_by_default",
    "ids": "identifiers",
    "mdl": "model",
    "ops": "options",
    "p": "platform",
    "pos": "reports_position",
    "sa": "suggested_area",
    "sup_clrm": "supported_color_modes",
    "temp_cmd_t": "temperature_command_topic",
    "temp_cmd_tpl": "temperature_command_template",
    "temp_stat_t": "temperature_state_topic",
    "temp_stat_tpl": "temperature_state_template",
    "temp_unit": "temperature_unit",
}


def expanded(options: Any) -> Json:
    """One level of options under their full names. Empty for what is not a mapping."""
    if not isinstance(options, dict):
        return {}
    return {_full_name(name): value for name, value in options.items()}


def with_base(topic: str, base: str) -> str:
    """`~` stands for the base at the start or at the end of a topic."""
    if base and topic.startswith("~"):
        return base + topic[1:]
    if base and topic.endswith("~"):
        return topic[:-1] + base
    return topic


def _full_name(name: str) -> str:
    return _NAMES.get(name) or "_".join(_WORDS.get(word, word) for word in name.split("_"))
