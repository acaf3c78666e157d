"""Translates the common forms of a Jinja template by matching them. None is ever executed."""

import re

from velahome.values import Json

_MAX_LENGTH = 256

_NUMBER = r"\d{1,9}(?:\.\d{1,9})?"
_PATH_STEP = r"""\.(\w+)|\[(\d+)\]|\['([^'\\]+)'\]|\["([^"\\]+)"\]"""
# These change the type, the letter case or the decimals of a value, which a field does by itself.
_FILTER = (
    r"\| ?(?:float|int|round|is_defined|default|string|trim|lower|upper)"
    r"""(?:\((?:\d*|''|""|None|none)\))? ?"""
)
_READING = re.compile(
    rf"\{{\{{ ?(?P<open>\()?(?:value|value_json(?P<path>(?:{_PATH_STEP})*)) ?(?:{_FILTER})*"
    rf"(?:(?P<operator>[*/]) ?(?P<operand>{_NUMBER}) ?)?(?(open)\) ?)(?:{_FILTER})*\}}\}}"
)
_JINJA_MARKS = ("{{", "{%", "{#", "{value}")


def reading_options(template: str) -> Json | None:
    """The `key` and `scale` that read as the template does. None if it has another form."""
    found = _READING.fullmatch(template.strip()) if len(template) <= _MAX_LENGTH else None
    if not found:
        return None
    options: Json = {}
    if path := ["".join(step) for step in re.findall(_PATH_STEP, found["path"] or "")]:
        options["key"] = path if any("." in part for part in path) else ".".join(path)
    if found["operator"]:
        if not (operand := float(found["operand"])):
            return None
        options["scale"] = operand if found["operator"] == "*" else 1 / operand
    return options


def command_template(template: str, variables: tuple[str, ...]) -> str | None:
    """The text with `{value}` in place of the variables. None if it has any other expression."""
    if len(template) > _MAX_LENGTH:
        return None
    place = rf"\{{\{{ ?(?:{'|'.join(variables)}) ?(?:\| ?float ?)?\}}\}}"
    texts = re.split(place, template.strip())
    if len(texts) < 2 or any(mark in text for text in texts for mark in _JINJA_MARKS):
        return None
    return "{value}".join(texts)
