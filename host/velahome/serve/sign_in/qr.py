"""The link that signs a phone in, as a QR code."""

import io

import segno
from markupsafe import Markup

_WHITE_ON_BLACK, _USUAL_COLORS = "\x1b[97;40m", "\x1b[0m"


def link(address: str, code: str) -> str:
    """The code is in the fragment, which no proxy sees or logs."""
    return f"{address}/sign-in#code={code}"


def as_svg(text: str) -> Markup:
    return Markup(segno.make_qr(text).svg_inline(light="#fff", omitsize=True))


def as_text(text: str, colored: bool) -> str:
    """Without colors, it is right only on a dark background."""
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, compact=True)
    before, after = (_WHITE_ON_BLACK, _USUAL_COLORS) if colored else ("", "")
    return "".join(f"{before}{line}{after}\n" for line in drawing.getvalue().splitlines())
