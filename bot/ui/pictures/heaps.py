"""The Nim heaps of a position, drawn in the way that its reason speaks of them.

That is whole, or split into groups of 1, 2, 4…, or in laps. A lap is the number that two moves can
always add up to, such as 4 when a move takes 1 to 3.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from PIL.Image import Image

from bot.engine.analysis import Assessment, Reason
from bot.ui.canvas import (
    COUNTS_AS,
    FADED,
    GAP,
    LEFTOVER,
    MARGIN,
    TIMES,
    WIDTH,
    Canvas,
    Look,
    text_width,
)
from bot.ui.presenter import Piece

MOST_STONES = 15  # A row that would hold more stones than this shows numbers instead.
FOOT_HEIGHT = 12
_HEAD_HEIGHT, _ROW_HEIGHT = 40, 60
_MOST_IN_LAPS = 60


@dataclass(frozen=True, slots=True)
class Grid:
    """The layout of a panel. `columns` has the left and right edges for each size of group."""

    columns: dict[int, tuple[float, float]]
    row_height: int
    text_size: int
    stone_pitch: float | None


def _laps(standing: Assessment, lap: int) -> tuple[int, int, int]:
    """Split a lone heap: 1 losing stone in misère or else 0, whole laps, and stones left over."""
    last = int(standing.position.rules.misere)
    return last, *divmod(max(standing.position.heaps) - last, lap)


def total(standing: Assessment, names_nim_sum: bool) -> str:
    """The sum that the heaps come to, for the corner of their panel."""
    if standing.reason in (Reason.OVER, Reason.OWN_TEST):
        return ""
    if standing.lap:
        last, laps, over = _laps(standing, standing.lap)
        terms = (last, laps and f"{laps}{TIMES}{standing.lap}", over)
        return " + ".join(str(term) for term in terms if term)
    if standing.is_counted:
        return f"{standing.singles}{TIMES}1"
    if standing.reason is not Reason.GROUPS or not names_nim_sum:
        return ""
    # This stands beside the heaps, so a bare "=" would read as their ordinary sum.
    spare = " + ".join(map(str, standing.leftovers)) if 1 < len(standing.leftovers) < 5 else "XOR"
    return f"{spare} = {standing.nim_sum}"


def heaps_height(standing: Assessment) -> int:
    rows = sum(map(bool, standing.position.heaps))
    return _HEAD_HEIGHT * (standing.reason is Reason.GROUPS) + rows * _ROW_HEIGHT + FOOT_HEIGHT


def draw_heaps(standing: Assessment, pieces: Mapping[int, Piece]) -> Image:
    if standing.lap:
        return _in_laps(standing, standing.lap)
    in_groups = standing.reason is Reason.GROUPS
    disguised = standing.position.rules.is_limited or any(
        piece.size != standing.values[part] for part, piece in pieces.items()
    )
    sizes = {
        part: f"  {size} {COUNTS_AS} {standing.values[part]}" if disguised else f" {size}"
        for part, (_name, size) in pieces.items()
    }
    labels = [piece.name + sizes[part] for part, piece in pieces.items()]
    grid = _grid(standing, labels)
    left = _left_edge(labels, grid.text_size)
    top = _HEAD_HEIGHT * in_groups
    canvas = Canvas(top + len(labels) * grid.row_height + FOOT_HEIGHT)
    ys = {part: top + (row + 0.5) * grid.row_height for row, part in enumerate(pieces)}
    for part, y in ys.items():
        canvas.text(MARGIN, y, pieces[part].name, grid.text_size)
        canvas.text(left - GAP, y, sizes[part], grid.text_size, align=1)
    if in_groups:
        _in_groups(canvas, grid, standing, ys)
    else:
        _whole(canvas, grid, standing, ys, left)
    return canvas.image


def _left_edge(labels: list[str], text_size: int) -> float:
    return MARGIN + GAP + max(text_width(label, text_size) for label in labels)


def _grid(standing: Assessment, labels: list[str]) -> Grid:
    sizes, rows = standing.group_sizes, len(labels)
    text_size = 20 if len(sizes) > 9 else 26 if len(sizes) > 5 or rows > 8 else 34
    left, as_stones = _left_edge(labels, text_size), sum(sizes) <= MOST_STONES
    gap = GAP if len(sizes) <= 9 else GAP / 3
    weights = [(size if as_stones else len(str(size))) + 0.5 for size in sizes]
    unit = min(52, (WIDTH - MARGIN - left - gap * len(sizes)) / max(1, sum(weights)))
    columns = {}
    for size, weight in zip(sizes, weights, strict=True):
        columns[size] = (left + gap, left + gap + weight * unit)
        left = columns[size][1]
    return Grid(columns, text_size + 26, text_size, unit if as_stones else None)


def _in_groups(canvas: Canvas, grid: Grid, standing: Assessment, ys: dict[int, float]) -> None:
    reach = grid.row_height / 2 - 6
    for size, (left, right) in grid.columns.items():
        middle, pairing = (left + right) / 2, standing.pairing(size)
        colour = LEFTOVER if pairing.unpaired else FADED
        canvas.text(middle, _HEAD_HEIGHT / 2, str(size), min(grid.text_size, 30), colour, 0.5)
        pairs = [pair for pair in pairing.pairs if pair[0] in ys]
        for number, (upper, lower) in enumerate(pairs):
            x = middle + (number % 3 - (len(pairs) > 1)) * 10  # Lines must not overlap.
            canvas.draw.line((x, ys[upper], x, ys[lower]), FADED, width=5)
        for part, y in ys.items():
            if standing.values[part] & size:
                look = Look.COUNTED if part in pairing.unpaired else Look.CANCELLED
                canvas.block((left, y - reach, right, y + reach), look, size, grid.stone_pitch)


def _whole(
    canvas: Canvas, grid: Grid, standing: Assessment, ys: dict[int, float], left: float
) -> None:
    pairs = [] if standing.is_counted else [p for p in standing.matches.pairs if p[0] in ys]
    lane, reach = min(18, 120 / (len(pairs) or 1)), grid.row_height / 2 - 6
    left += GAP + lane * len(pairs)
    largest, room = max(*standing.values, 1), WIDTH - MARGIN - left
    pitch = min(52, room / (largest + 0.5)) if largest <= MOST_STONES else None
    for number, (upper, lower) in enumerate(pairs, 1):
        x = left - lane * number - 4
        bracket = [(left, ys[upper]), (x, ys[upper]), (x, ys[lower]), (left, ys[lower])]
        canvas.draw.line(bracket, FADED, width=4)
    for part, y in ys.items():
        value = standing.values[part]
        if value:
            width = (value + 0.5) * pitch if pitch else 120 + (room - 120) * value / largest
            look = Look.PLAIN if standing.is_counted else Look.CANCELLED
            look = Look.COUNTED if part in standing.marked else look
            canvas.block((left, y - reach, left + width, y + reach), look, value, pitch)


def _in_laps(standing: Assessment, lap: int) -> Image:
    last, laps, over = _laps(standing, lap)
    if max(standing.position.heaps) > _MOST_IN_LAPS:
        laps = 1  # One lap stands for them all, and the corner of the panel says how many.
    blocks = [(last, Look.PLAIN), *[(lap, Look.CANCELLED)] * laps, (over, Look.COUNTED)]
    pitch, height = min(44, (WIDTH - 2 * MARGIN) / (lap + 0.5)), 62
    boxes, left, top = [], float(MARGIN), 0
    for stones, look in (block for block in blocks if block[0]):
        width = (stones + 0.5) * pitch
        if left + width > WIDTH - MARGIN + 1:
            left, top = MARGIN, top + height
        boxes.append(((left, top + 6, left + width, top + height - 6), look, stones))
        left += width + GAP
    canvas = Canvas(top + height + FOOT_HEIGHT)
    for box, look, stones in boxes:
        canvas.block(box, look, stones, pitch)
    return canvas.image
