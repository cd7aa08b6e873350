"""Positions drawn as their reasons tell of them, one panel under another.

Drawing takes milliseconds of processor time, so call it off the event loop.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from io import BytesIO
from textwrap import shorten

from PIL.Image import Image

from bot.engine.analysis import Assessment
from bot.engine.position import Position
from bot.ui import reasons
from bot.ui.canvas import (
    CROSS,
    FADED,
    GAP,
    MARGIN,
    TICK,
    WIDTH,
    Canvas,
    Figure,
    stacked,
    text_width,
)
from bot.ui.language import _
from bot.ui.pictures.heaps import draw_heaps, total
from bot.ui.presenter import presenter
from bot.ui.words import spaced

TITLE_HEIGHT = 68
_TITLE_SIZE = 36
_ALT_LENGTH = 1024


@dataclass(frozen=True, slots=True)
class Picture:
    """A part of a screen, drawn when the screen is sent. Each panel is under its title."""

    panels: Mapping[str, Assessment]
    names_nim_sum: bool = True
    before: Position | None = None  # from which a move led to each other panel

    def __hash__(self) -> int:
        return hash(tuple((title, each.position) for title, each in self.panels.items()))


Drawing = Picture | Figure


def _strips(picture: Picture) -> Iterator[Image]:
    for number, (title, standing) in enumerate(picture.panels.items()):
        position, canvas = standing.position, Canvas(TITLE_HEIGHT)
        look, corner = presenter(position.rules), total(standing, picture.names_nim_sum)
        if number:
            canvas.draw.line((0, 0, WIDTH, 0), FADED, width=2)
        room = WIDTH - 2 * MARGIN - 2 * GAP - text_width(corner, _TITLE_SIZE)
        if text_width(title, _TITLE_SIZE) <= room:  # else it is a long list of the heaps below
            canvas.text(MARGIN, TITLE_HEIGHT / 2, title, _TITLE_SIZE)
        corner = f"{corner or 0}" if standing.values and not any(position.heaps) else corner
        canvas.text(WIDTH - MARGIN, TITLE_HEIGHT / 2, corner, _TITLE_SIZE, align=1)
        yield canvas.image
        if scene := look.scene(standing, None if picture.before == position else picture.before):
            yield scene
        if standing.values and (pieces := reasons.pieces(standing)):
            yield draw_heaps(standing, pieces)


def draw_png(picture: Drawing) -> bytes:
    if isinstance(picture, Figure):
        image = picture.draw(*picture.arguments)
    else:
        image = stacked(list(_strips(picture)))
    png = BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()


def alt_text(picture: Drawing) -> str:
    if isinstance(picture, Figure):
        return picture.alt_text

    def described(title: str, standing: Assessment) -> str:
        if title.startswith(TICK):
            text = _("After the winning move: {heaps}. {reason}")
        elif title.startswith(CROSS):
            text = _("After the losing move: {heaps}. {reason}")
        else:
            text = _("The position {heaps}. {reason}")
        reason = f"{reasons.counts_as(standing) or ''} {reasons.why(standing)}"
        return text.format(heaps=spaced(standing.position.heaps), reason=reason.replace("**", ""))

    told = " ".join(described(*panel) for panel in picture.panels.items())
    return shorten(told.replace("`", ""), _ALT_LENGTH, placeholder="…")
