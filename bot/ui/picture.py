"""Heaps drawn in groups of 1, 2, 4, 8…, with pairs cancelled and leftovers marked.

Drawing takes milliseconds of processor time, so call it off the event loop.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from bot.nim.analysis import Assessment, groups
from bot.nim.position import letter
from bot.ui.reasons import odd_or_even
from bot.ui.words import listing, spaced

# An opaque ground reads the same in dark and light themes.
GROUND, INK, FADED, LEFTOVER = "#1e2128", "#ffffff", "#9aa1ad", "#ffcf4a"
WIDTH, MARGIN, GAP = 720, 22, 14
TITLE_HEIGHT, FOOT_HEIGHT = 104, 62
MOST_STONES = 15  # above this, a group is a labelled block


@dataclass(frozen=True, slots=True)
class Picture:
    """A part of a screen, drawn when the screen is sent."""

    panels: Mapping[str, Assessment]
    names_nim_sum: bool = True

    def __hash__(self) -> int:
        return hash(tuple(self.panels.items()))


class Look(Enum):
    """They differ in shape, so that colour is never needed."""

    COUNTED = auto()  # a solid, square block
    CANCELLED = auto()  # hollow and round, tied to its partner, and struck out if it shows stones
    PLAIN = auto()


@dataclass(frozen=True, slots=True)
class Grid:
    """A column for each size of group, shared by the panels so that they line up."""

    columns: dict[int, tuple[float, float]]
    row_height: int
    text_size: int
    stone_pitch: float | None


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@cache
def _lettering(text: str, size: int) -> Image.Image:
    """A block's label as a mask. A big picture repeats the same few hundreds of times."""
    mask = Image.new("L", (size * len(text), size))
    ImageDraw.Draw(mask).text((mask.width / 2, size / 2), text, 255, _font(size), "mm")
    return mask


def _label(standing: Assessment, heap: int) -> str:
    label = f"{letter(heap)}  {standing.position.heaps[heap]}"
    return f"{label} counts as {standing.values[heap]}" if standing.position.rules.takes else label


def _total(standing: Assessment, names_nim_sum: bool) -> str:
    if standing.position.is_over:
        return "no stones left"
    if standing.is_misere_endgame:
        ones = "ones" if standing.position.rules.takes else "singles"
        return f"{ones}: {standing.singles}, {odd_or_even(standing.singles)}"
    if names_nim_sum:
        return f"nim-sum {standing.nim_sum}"
    return "unbalanced" if standing.nim_sum else "balanced"


def _grid(standings: list[Assessment]) -> Grid:
    sizes = sorted({size for standing in standings for size in standing.group_sizes}, reverse=True)
    rows = sum(len(standing.position.open_heaps) for standing in standings)
    text_size = 20 if len(sizes) > 9 else 28 if len(sizes) > 6 or rows > 16 else 34
    labels = [_label(s, heap) for s in standings for heap in s.position.open_heaps]
    left = MARGIN + GAP + max(map(_font(text_size).getlength, [*labels, "groups of"]))
    as_stones = sum(sizes) <= MOST_STONES
    gap = GAP if len(sizes) <= 9 else GAP / 3
    weights = [(size if as_stones else len(str(size))) + 0.5 for size in sizes]
    unit = min(56, (WIDTH - MARGIN - left - gap * len(sizes)) / max(1, sum(weights)))
    columns = {}
    for size, weight in zip(sizes, weights, strict=True):
        columns[size] = (left + gap, left + gap + weight * unit)
        left = columns[size][1]
    return Grid(
        columns,
        text_size * 2 if rows <= 10 else text_size + 22,
        text_size,
        unit if as_stones else None,
    )


def _draw_group(draw: ImageDraw.ImageDraw, grid: Grid, size: int, y: float, look: Look) -> None:
    (left, right), reach = grid.columns[size], grid.row_height / 2 - 7
    box, solid = (left, y - reach, right, y + reach), look is Look.COUNTED
    if solid:
        draw.rectangle(box, LEFTOVER)
    else:
        draw.rounded_rectangle(box, min(reach, (right - left) / 2) - 2, GROUND, FADED, width=2)
    middle, colour = (left + right) / 2, GROUND if solid else FADED
    if not (pitch := grid.stone_pitch):
        label = _lettering(str(size), grid.text_size)
        draw.bitmap((int(middle - label.width / 2), int(y - label.height / 2)), label, colour)
        return
    struck = look is Look.CANCELLED
    for stone in range(size):
        centre = middle + (stone - (size - 1) / 2) * pitch, y
        draw.circle(centre, min(pitch * 0.38, reach - 7), None if struck else colour, colour, 3)
    if struck:
        draw.line((left + 2, y + reach, right - 2, y - reach), FADED, width=3)


def _looks(standing: Assessment, size: int) -> dict[int, Look]:
    """How each heap's group of this size is drawn. Nothing cancels in the misère endgame."""
    holders = [heap for heap, value in enumerate(standing.values) if value & size]
    if standing.is_misere_endgame:
        return {h: Look.COUNTED if standing.values[h] == 1 else Look.PLAIN for h in holders}
    unpaired = standing.pairing(size).unpaired
    return {h: Look.COUNTED if h in unpaired else Look.CANCELLED for h in holders}


def _draw_rows(draw: ImageDraw.ImageDraw, grid: Grid, standing: Assessment, top: int) -> None:
    font, heaps, cancels = (
        _font(grid.text_size),
        standing.position.open_heaps,
        not standing.is_misere_endgame,
    )
    row_y = {h: top + TITLE_HEIGHT + (row + 0.5) * grid.row_height for row, h in enumerate(heaps)}
    head_y, foot_y = top + TITLE_HEIGHT - 20, top + _panel_height(grid, standing) - FOOT_HEIGHT / 2
    for heap, y in row_y.items():
        draw.text((MARGIN, y), _label(standing, heap), INK, font, "lm")
    if grid.columns:
        draw.text((MARGIN, head_y), "groups of", FADED, font, "lm")
        draw.text((MARGIN, foot_y), "left over" if cancels else "count", FADED, font, "lm")
    for size, (left, right) in grid.columns.items():
        middle, looks = (left + right) / 2, _looks(standing, size)
        draw.text((middle, head_y), str(size), FADED, font, "mm")
        for upper, lower in standing.pairing(size).pairs if cancels else ():
            draw.line((middle, row_y[upper], middle, row_y[lower]), FADED, width=5)
        for heap, look in looks.items():
            _draw_group(draw, grid, size, row_y[heap], look)
        total = size * list(looks.values()).count(Look.COUNTED)
        draw.text((middle, foot_y), str(total or "-"), LEFTOVER if total else FADED, font, "mm")


def _panel_height(grid: Grid, standing: Assessment) -> int:
    rows = len(standing.position.open_heaps)
    return TITLE_HEIGHT + rows * grid.row_height + FOOT_HEIGHT if rows else 72


def draw_png(picture: Picture) -> bytes:
    """One panel under another, each with its title."""
    panels = picture.panels
    grid = _grid(list(panels.values()))
    heights = [_panel_height(grid, standing) for standing in panels.values()]
    image = Image.new("RGB", (WIDTH, sum(heights)), GROUND)
    draw, top = ImageDraw.Draw(image), 0
    for (title, standing), height in zip(panels.items(), heights, strict=True):
        if top:
            draw.line((0, top, WIDTH, top), FADED, width=2)
        draw.text((MARGIN, top + 36), title, INK, _font(36), "lm")
        total = _total(standing, picture.names_nim_sum)
        draw.text((WIDTH - MARGIN, top + 36), total, LEFTOVER, _font(36), "rm")
        if not standing.position.is_over:
            _draw_rows(draw, grid, standing, top)
        top += height
    png = BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()


def alt_text(picture: Picture) -> str:
    def described(title: str, standing: Assessment) -> str:
        total = _total(standing, picture.names_nim_sum)
        if standing.position.is_over:
            return f"{title}: {total}."
        heaps = spaced(standing.position.heaps)
        spare = f"Left over: {listing(groups(standing.nim_sum) or ['nothing'])}; "
        return f"{title}: {heaps}. {'Count of ' if standing.is_misere_endgame else spare}{total}."

    opening = "The heaps, drawn in groups of 1, 2, 4, 8 and so on."
    return " ".join([opening, *(described(*panel) for panel in picture.panels.items())])
