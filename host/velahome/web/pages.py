"""The Jinja environment. Whatever a template prints is redacted, made visible, and escaped."""

import base64
import hashlib
import re
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from velahome.redaction import redact
from velahome.values import plain
from velahome.web import drawings, picture
from velahome.web.home_info import HomeInfo, field_of
from velahome.web.language import Words

_TEMPLATES = Path(__file__).parent / "templates"
# Control characters but tab and newline, what hides or reorders text, and halves of a character.
_UNSEEN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff"
    r"\ud800-\udfff\U000e0000-\U000e007f]"
)


def _visible(value: object) -> str:
    if isinstance(value, Markup):
        return value
    return _UNSEEN.sub(lambda found: ascii(found[0])[1:-1], redact(str(value)))


class _DrawnParts:
    """A report shows the home at every step, and most rooms and tiles look as they did before."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[HomeInfo, str], str] = {}

    def draw_once(
        self, macro: Callable[..., str], info: HomeInfo, part: picture.RoomView | picture.Tile
    ) -> str:
        key = (info, part.appearance)
        if key not in self._drawn:
            self._drawn[key] = macro(info, part)
        return self._drawn[key]


def environment(language: str, templates: Path) -> Environment:
    """For the pages in `templates`, which may use the shared ones by name."""
    words = Words(language)
    pages = Environment(
        loader=FileSystemLoader([templates, _TEMPLATES]),
        bytecode_cache=FileSystemBytecodeCache(),  # compiling is an eighth of the demo's time
        autoescape=True,
        finalize=_visible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals.update(
        say=words.say,
        term=words.term,
        name_of=words.name,
        place=words.place,
        label=words.label,
        value=words.value,
        field_of=field_of,
        draw=picture.draw,
        draw_once=_DrawnParts().draw_once,
        by_floor=picture.by_floor,
        count_devices=picture.count_devices,
        excerpt=picture.excerpt,
        symbol_for=drawings.symbol_for,
        light_color=drawings.light_color,
        colors=drawings.COLORS,
    )
    pages.filters.update(plain=plain, csp_hash=_csp_hash, drawing_for=drawings.drawing_for)
    return pages


def _csp_hash(source: str) -> str:
    """How a Content-Security-Policy names one inline style sheet or script."""
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
