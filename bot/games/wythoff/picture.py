"""Wythoff's game as a grid: a square for each pair of heaps, and a diamond on each trap."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil

from PIL.Image import Image

from bot.engine.analysis import Assessment, best_move
from bot.engine.position import Position
from bot.games.wythoff.rules import partner
from bot.ui.canvas import FADED, GROUND, INK, LEFTOVER, MARGIN, WIDTH, Canvas, text_width

_Square = tuple[int, ...]  # Heap A is counted across, and heap B upwards.

_RULING = "#3d434f"
_TEXT = 28
_LEFT, _TOP, _FOOT = 104, 44, 52  # These margins hold the numbers and letters of the axes.
_ACROSS, _UP = WIDTH - _LEFT - MARGIN - _TEXT, 440
_LARGEST_CELL, _SMALLEST_CELL = 56, 16  # Smaller cells are drawn with no lines between them.


class _Grid:
    """A window of `counts` squares across and up, from `corner`."""

    def __init__(self, corner: _Square, counts: _Square, cell: float) -> None:
        self.cell, self.bottom = cell, _TOP + counts[1] * cell
        self.axes = [range(first, first + n) for first, n in zip(corner, counts, strict=True)]
        self.canvas = Canvas(self.bottom + _FOOT)
        right, draw = _LEFT + counts[0] * cell, self.canvas.draw
        if cell >= _SMALLEST_CELL:
            for x in (_LEFT + column * cell for column in range(counts[0])):
                draw.line((x, _TOP, x, self.bottom), _RULING, 2)
            for y in (_TOP + row * cell for row in range(counts[1])):
                draw.line((_LEFT, y, right, y), _RULING, 2)
        draw.rectangle((_LEFT, _TOP, right, self.bottom), outline=FADED, width=2)
        self.canvas.text(right + 12, self.bottom - _TEXT / 2, "A", _TEXT)
        self.canvas.text(_LEFT, _TOP / 2, "B", _TEXT)
        for a in self.axes[0][:: ceil(1 / cell)]:
            if (a, partner(a)) in self:
                self.diamond((a, partner(a)), max(cell * 0.42, 5))

    def __contains__(self, square: _Square) -> bool:
        return square[0] in self.axes[0] and square[1] in self.axes[1]

    def centre(self, square: _Square) -> tuple[float, float]:
        across, up = (square[n] - self.axes[n].start + 0.5 for n in (0, 1))
        return _LEFT + across * self.cell, self.bottom - up * self.cell

    def diamond(self, square: _Square, reach: float) -> None:
        self.canvas.draw.regular_polygon((self.centre(square), reach), 4, 45, LEFTOVER)

    def ring(self, square: _Square, is_trap: bool) -> None:
        reach = max(self.cell * 0.55, 17)
        self.canvas.draw.circle(self.centre(square), reach, GROUND, INK, 5)
        if is_trap:
            self.diamond(square, reach - 6)

    def arrow(self, start: _Square, end: _Square, colour: str, width: int) -> None:
        tail, tip = complex(*self.centre(start)), complex(*self.centre(end))
        length = abs(tip - tail)
        if length < _SMALLEST_CELL:
            return  # The head of so short an arrow would cover both its ends.
        way = (tip - tail) / length
        tip -= way * max(self.cell * 0.4, 12)
        neck = tip - way * min(26, length / 2)
        barbs = neck + way * 13j, neck - way * 13j
        self.canvas.draw.line([(z.real, z.imag) for z in (tail, neck)], colour, width)
        self.canvas.draw.polygon([(z.real, z.imag) for z in (tip, *barbs)], colour)

    def number(self, squares: Sequence[_Square]) -> None:
        """Label the axes: first at these squares, and then wherever there is room."""
        for axis, sizes in enumerate(self.axes):
            room = _TEXT + 2 if axis else text_width(str(sizes[-1]), _TEXT) + 10
            step = next(step for step in _round_numbers() if step * self.cell >= room)
            named, placed = [square[axis] for square in squares], list[int]()
            for size in (*named, *sizes[-sizes.start % step :: step]):
                if all(abs(size - other) * self.cell >= room for other in placed):
                    placed.append(size)
                    x, y = self.centre((size, size))
                    x, y, align = (_LEFT - 10, y, 1) if axis else (x, self.bottom + 24, 0.5)
                    self.canvas.text(x, y, str(size), _TEXT, INK if size in named else FADED, align)


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def _window(squares: Sequence[_Square]) -> _Grid:
    """A grid that holds these squares. It starts at 0 0, unless that makes its cells too small."""
    sizes, lengths = list(zip(*squares, strict=True)), (_ACROSS, _UP)
    from_zero = min(lengths[n] / (max(sizes[n]) + 2) for n in (0, 1))
    if from_zero >= _SMALLEST_CELL * 1.25:
        cell = min(from_zero, _LARGEST_CELL)
        return _Grid((0, 0), (int(_ACROSS / cell), max(*sizes[1], 2) + 2), cell)
    cell = min(lengths[n] / ((max(sizes[n]) - min(sizes[n])) * 1.15 + 11) for n in (0, 1))
    counts = tuple(int(length / cell) for length in lengths)
    corner = tuple(max(0, (min(sizes[n]) + max(sizes[n]) + 1 - counts[n]) // 2) for n in (0, 1))
    return _Grid(corner, counts, cell)


def draw_traps(size: int) -> Image:
    grid = _Grid((0, 0), (size + 1, size + 1), _ACROSS / (size + 1))
    grid.number([])
    return grid.canvas.image


def draw_move(standing: Assessment, before: Position | None) -> Image:
    """Ring the position. A thick arrow comes from `before`, and thin ones lead on to traps."""
    position, here = standing.position, standing.position.heaps
    start = [before.heaps] if before else []
    reply = [position.play(best_move(standing)).heaps] if standing.winning_moves else []
    grid = _window([here, *start, *reply])
    reached = (position.play(move).heaps for move in standing.winning_moves)
    traps = [trap for trap in reached if trap in grid]
    grid.ring(here, is_trap=not standing.is_won)
    for trap in traps:
        grid.diamond(trap, max(grid.cell * 0.42, 13))
        grid.arrow(here, trap, LEFTOVER, 4)
    if before:
        grid.canvas.draw.circle(grid.centre(before.heaps), 9, INK)
        grid.arrow(before.heaps, here, INK, 8)
    grid.number([here, *reply, *start, *traps])
    return grid.canvas.image
