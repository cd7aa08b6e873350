"""Who held the win after each move of a game, as a strip with a lane for each side."""

from collections.abc import Sequence
from itertools import groupby

from PIL.Image import Image

from bot.ui.canvas import CROSS, FADED, INK, MARGIN, WIDTH, Canvas

SIGNS = "▲", "▼"  # The upper lane's and the lower's, for the key that goes with the picture.
HEIGHT = 216

_COLOURS = "#6fb1ff", "#ffb347"
_LANES, _MIDDLE, _NUMBERS = (46, 134), 90, 190  # Each is a distance from the top.
_SHADE = "#3a404d"
_REACH = 20  # This is the distance from the centre of a triangle to its edge.
_MOST_TRIANGLES = 24  # A longer game is drawn with bars.
_TEXT_SIZE, _NUMBER_ROOM = 32, 84


def _triangle(canvas: Canvas, x: float, lane: int, reach: float) -> None:
    y, tip = _LANES[lane], reach if lane else -reach
    canvas.draw.polygon([(x, y + tip), (x - reach, y - tip), (x + reach, y - tip)], _COLOURS[lane])


def _bars(canvas: Canvas, lanes: Sequence[int], left: float, pitch: float) -> None:
    """A bar for each stretch that one side held the win, with each lane's sign at the left."""
    for lane in (0, 1):
        _triangle(canvas, MARGIN + _REACH, lane, _REACH)
    for lane, stretch in groupby(lanes):
        width, y = len(list(stretch)) * pitch, _LANES[lane]
        # A stretch of one move must show even when a move is less than a pixel wide.
        canvas.draw.rectangle((left, y - _REACH, left + max(width, 3), y + _REACH), _COLOURS[lane])
        left += width


def _numbered(last: int, pitch: float, marked: int | None) -> list[int]:
    """The moves whose numbers there is room to write. The marked one always has its number."""
    room = _NUMBER_ROOM * len(str(last)) / 3 + 16
    steps = (digit * 10**power for power in range(7) for digit in (1, 2, 5))
    step = next(step for step in steps if step * pitch >= room)
    regular = range(0, last + 1, step)
    if marked is None:
        return list(regular)
    return [marked, *(number for number in regular if abs(number - marked) * pitch >= room)]


def draw_strip(lanes: Sequence[int], marked: int | None) -> Image:
    """`lanes` has 0 or 1 for the start, and then for each move. `marked` is a mistake's number."""
    canvas, has_bars = Canvas(HEIGHT), len(lanes) > _MOST_TRIANGLES
    left = MARGIN + 3 * _REACH * has_bars
    pitch = (WIDTH - MARGIN - _REACH * has_bars - left) / len(lanes)
    centres = [left + (number + 0.5) * pitch for number in range(len(lanes))]
    if marked is not None:
        x, half = centres[marked], min(max(pitch / 2, 16), 40)
        canvas.draw.rounded_rectangle((x - half, 10, x + half, _NUMBERS - 24), 8, _SHADE)
    if has_bars:
        _bars(canvas, lanes, left, pitch)
    else:
        path = [(x, _LANES[lane]) for x, lane in zip(centres, lanes, strict=True)]
        canvas.draw.line(path, FADED, 3)
        for x, lane in zip(centres, lanes, strict=True):
            _triangle(canvas, x, lane, min(_REACH, pitch * 0.45))
    if marked is not None:
        canvas.text(centres[marked], _MIDDLE, CROSS, 40, align=0.5)
    for number in _numbered(len(lanes) - 1, pitch, marked):
        colour = INK if number == marked else FADED
        canvas.text(centres[number], _NUMBERS, str(number), _TEXT_SIZE, colour, 0.5)
    return canvas.image
