"""A drawing as an SVG or a PNG file, on a white ground that makes it legible in any theme."""

import io
import unicodedata
from base64 import b64encode
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

from tokcourse.views.markup import RED

if TYPE_CHECKING:
    from tokcourse.views.drawing import Drawing, Shape

MARGIN = 16
SHOWN = 0.76  # pixels to a point, which makes labels as large as a notebook's prose
PNG_WIDTH = 2400  # pixels: more than a projector has
BASELINE = 0.77  # of a line's height
TINT, SOLID = 0.17, 0.75  # how opaque a box is, with a border and without one
SANS = "Arial,'Liberation Sans',Helvetica,sans-serif"
MONO = "Menlo,'DejaVu Sans Mono',Consolas,monospace"


def image(drawing: "Drawing", kind: str) -> bytes:
    """The content of an "svg" or a "png" file."""
    return {"svg": _svg, "png": _png}[kind](drawing)


def in_a_page(drawing: "Drawing", alt: str) -> str:
    """In an <img>, since JupyterLab strips an <svg> from a notebook that it doesn't trust."""
    source = "data:image/svg+xml;base64," + b64encode(_svg(drawing)).decode()
    width, style = round(SHOWN * (drawing.width + 2 * MARGIN)), "display:block;max-width:100%"
    return f'<img alt="{escape(alt)}" width="{width}" style="{style}" src="{source}">'


def _svg(drawing: "Drawing") -> bytes:
    width, height = round(drawing.width + 2 * MARGIN), round(drawing.height + 2 * MARGIN)
    classes: dict[str, str] = {}  # each style is written once, which keeps a notebook small

    def element(name: str, style: str, content: str = "", **attributes: float | str) -> str:
        written = "".join(f' {key}="{_short(value)}"' for key, value in attributes.items())
        class_ = classes.setdefault(style, f"s{len(classes)}")
        return f'<{name} class="{class_}"{written}' + (f">{content}</{name}>" if content else "/>")

    parts = [element("rect", "fill:white", x=-MARGIN, y=-MARGIN, width=width, height=height)]
    for s in drawing.shapes:
        fill, stroke = f"fill:rgb({s.colour})", f"stroke:rgb({s.colour});stroke-width:{s.border:g}"
        if s.text:
            font = f"font-size:{s.size}px;font-family:{MONO if s.mono else SANS}"
            style = f"{fill};{font};text-anchor:middle;white-space:pre"
            style += ";font-weight:bold" * s.bold
            place = {"x": s.x + s.width / 2, "y": s.y + BASELINE * s.height}
            # Whichever font the browser picks, the text is exactly as wide as its place.
            fit: dict[str, Any] = {"textLength": s.width, "lengthAdjust": "spacingAndGlyphs"}
            parts.append(element("text", style, escape(s.text, quote=False), **place, **fit))
        elif s.is_arrow:
            shaft, head = _arrow(s)
            dashes = ";stroke-dasharray:6 3" * (s.colour == RED)
            parts.append(element("path", f"fill:none;{stroke}{dashes}", d=shaft))
            parts.append(element("path", fill, d=head))
        elif s.colour:
            style = f"{fill};fill-opacity:{TINT if s.border else SOLID};{stroke}"
            size = {"width": s.width, "height": s.height, "rx": 5 if s.border else 0}
            parts.append(element("rect", style, "", x=s.x, y=s.y, **size))
    styles = "".join(f".{name}{{{style}}}" for style, name in classes.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" xml:space="preserve" '
        f'width="{round(SHOWN * width)}" height="{round(SHOWN * height)}" '
        f'viewBox="{-MARGIN} {-MARGIN} {width} {height}">'
        f"<style>{styles}</style>{''.join(parts)}</svg>"
    ).encode()


def _arrow(s: "Shape") -> tuple[str, str]:
    """The paths of an arrow's shaft and head. Points are complex, so `* 1j` turns a right angle."""

    def points(*places: complex) -> str:
        return " ".join(f"{_short(place.real)},{_short(place.imag)}" for place in places)

    start, span = complex(s.x, s.y), complex(s.width, s.height)
    tip, pull = start + span, start + span / 2 - span * 1j * s.bend
    head = (tip - pull) / (abs(tip - pull) or 1) * (6 + 2 * s.border)
    corners = points(tip, tip - head + head * 0.45j, tip - head - head * 0.45j)
    return f"M{points(start)}Q{points(pull, tip - 0.9 * head)}", f"M{corners}Z"


def _short(value: float | str) -> str:
    return value if isinstance(value, str) else f"{round(value, 1):g}"


def _png(drawing: "Drawing") -> bytes:
    """Boxes and text, which is all that the merge lab's pictures have."""
    import matplotlib.style
    from matplotlib.figure import Figure
    from matplotlib.patches import FancyBboxPatch

    width, height = drawing.width + 2 * MARGIN, drawing.height + 2 * MARGIN
    with matplotlib.style.context("default"):
        figure = Figure(figsize=(width / 72, height / 72))
        axes = figure.add_axes((0, 0, 1, 1))
        axes.set(xlim=(-MARGIN, width - MARGIN), ylim=(height - MARGIN, -MARGIN))
        axes.set_axis_off()
        for s in (s for s in drawing.shapes if s.colour):
            colour: Any = tuple(int(part) / 255 for part in s.colour.split(","))
            if s.text:
                axes.add_artist(_letters(s, colour)).set_transform(axes.transData)
            else:
                corners = "round,pad=0,rounding_size=5" if s.border else "square,pad=0"
                box = FancyBboxPatch((s.x, s.y), s.width, s.height, corners, lw=s.border, ec=colour)
                axes.add_artist(box).set(facecolor=(colour, TINT if s.border else SOLID))
        file = io.BytesIO()
        figure.savefig(file, format="png", dpi=72 * PNG_WIDTH / max(width, height))
    return file.getvalue()


def _letters(s: "Shape", colour: Any) -> Any:
    """A text's outlines, narrowed if need be. What no font here has is written as a code point."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.patches import PathPatch
    from matplotlib.textpath import TextPath, text_to_path
    from matplotlib.transforms import Affine2D

    words = "".join(c if _font_with(c) else f"‹U+{ord(c):04X}›" for c in s.text)
    families = list(dict.fromkeys(["DejaVu Sans" + " Mono" * s.mono, *map(_font_with, words)]))
    bold = s.bold and all("DejaVu" in name for name in families)  # others may have no bold
    font = FontProperties(family=families, size=s.size, weight="bold" if bold else "normal")
    natural = text_to_path.get_text_width_height_descent(words, font, ismath=False)[0] or 1
    move = Affine2D().translate(-natural / 2, 0).scale(min(1, s.width / natural), -1)
    move.translate(s.x + s.width / 2, s.y + BASELINE * s.height)
    outlines = TextPath((0, 0), words.replace("$", r"\$"), prop=font)  # or it is a formula
    return PathPatch(move.transform_path(outlines), color=colour, linewidth=0)


@cache
def _font_with(char: str) -> str:
    """The name of a font that has this character, or nothing. matplotlib's own lack many."""
    from matplotlib.font_manager import fontManager, get_font

    if unicodedata.category(char) == "Cf":  # such as a mark of direction, which is never drawn
        return "DejaVu Sans"
    plain = (f for f in fontManager.ttflist if f.style == "normal" and f.weight == 400)
    fonts = sorted(plain, key=lambda f: (f.name != "DejaVu Sans", "Sans" not in f.name, f.name))
    having = (f.name for f in fonts if get_font(f.fname).get_char_index(ord(char)))
    return next((name for name in having if "Last Resort" not in name), "")
