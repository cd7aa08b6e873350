"""A picture of one or more positions, each in a panel that agrees with the words of its reason.

Drawing takes milliseconds of processor time, so call it off the event loop.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from io import BytesIO
from textwrap import shorten

from PIL.Image import Image

from bot.engine.analysis import Assessment
from bot.engine.position import Position
from bot.language import _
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
from bot.ui.pictures.heaps import draw_heaps, heaps_height, total
from bot.ui.presenter import presenter
from bot.ui.spans import spaced

TITLE_HEIGHT = 68
_TITLE_SIZE, _SMALL_TITLE_SIZE = 36, 26
_ALT_LENGTH = 1024


@dataclass(frozen=True, slots=True)
class Picture:
    """A part of a screen, drawn when the screen is sent. `panels` maps titles to positions."""

    panels: Mapping[str, Assessment]
    names_nim_sum: bool = True
    before: Position | None = None  # The position from which a move led to each other panel.
    room: int | None = None  # The greatest height allowed, in the picture's own pixels.

    def __hash__(self) -> int:
        return hash(tuple((title, each.position) for title, each in self.panels.items()))


Drawing = Picture | Figure


def _title(title: str, standing: Assessment, names_nim_sum: bool, is_first: bool) -> Image:
    canvas, corner = Canvas(TITLE_HEIGHT), total(standing, names_nim_sum)
    if not is_first:
        canvas.draw.line((0, 0, WIDTH, 0), FADED, width=2)
    room = WIDTH - 2 * MARGIN - 2 * GAP - text_width(corner, _TITLE_SIZE)
    # A title too long even for small letters only lists the heaps below, so it can be left out.
    sizes = [size for size in (_TITLE_SIZE, _SMALL_TITLE_SIZE) if text_width(title, size) <= room]
    if sizes:
        canvas.text(MARGIN, TITLE_HEIGHT / 2, title, sizes[0])
    corner = f"{corner or 0}" if standing.values and not any(standing.position.heaps) else corner
    canvas.text(WIDTH - MARGIN, TITLE_HEIGHT / 2, corner, _TITLE_SIZE, align=1)
    return canvas.image


def _strips(picture: Picture) -> Iterator[tuple[Image, bool]]:
    """Yield the strips from top to bottom, each with whether it must stay when room is short."""
    for number, (title, standing) in enumerate(picture.panels.items()):
        position = standing.position
        yield _title(title, standing, picture.names_nim_sum, is_first=not number), True
        before = None if picture.before == position else picture.before
        scene = presenter(position.rules).scene(standing, before)
        pieces = reasons.pieces(standing) if standing.values else {}
        heaps_tell_it = bool(pieces) and (not scene or reasons.shows_the_nim_inside(standing))
        if scene:
            yield scene, not heaps_tell_it
        if pieces:
            yield draw_heaps(standing, pieces), heaps_tell_it


def height_of_heaps(picture: Picture) -> int:
    """About how tall its titles and heaps are, without drawing them."""
    return sum(TITLE_HEIGHT + heaps_height(each) for each in picture.panels.values())


def _fitted(picture: Picture) -> Image:
    strips = list(_strips(picture))
    whole = stacked([strip for strip, _is_needed in strips])
    if not picture.room or whole.height <= picture.room:
        return whole
    needed = stacked([strip for strip, is_needed in strips if is_needed])
    # Discord stretches a picture to the card's width, so margins are what make it shorter.
    canvas = Canvas(needed.height, max(WIDTH, WIDTH * needed.height // picture.room)).image
    canvas.paste(needed, ((canvas.width - WIDTH) // 2, 0))
    return canvas


def draw_png(picture: Drawing) -> bytes:
    image = picture.draw(*picture.arguments) if isinstance(picture, Figure) else _fitted(picture)
    png = BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()


def caption(picture: Drawing) -> str | None:
    """The key that goes under a picture, if its game draws marks that need one."""
    if isinstance(picture, Figure):
        return None
    standing = next(iter(picture.panels.values()))
    return presenter(standing.position.rules).scene_key()


def alt_text(picture: Drawing) -> str:
    if isinstance(picture, Figure):
        return picture.alt_text

    def described(title: str, standing: Assessment) -> str:
        if title.startswith(TICK):
            text = _("After a winning move: {heaps}. {reason}")
        elif title.startswith(CROSS):
            text = _("After a losing move: {heaps}. {reason}")
        else:
            text = _("The position {heaps}. {reason}")
        reason = f"{reasons.counts_as(standing) or ''} {reasons.why(standing)}"
        return text.format(heaps=spaced(standing.position.heaps), reason=reason.replace("**", ""))

    told = " ".join(described(*panel) for panel in picture.panels.items())
    return shorten(told.replace("`", ""), _ALT_LENGTH, placeholder="…")
