"""Rows of pins under their numbers, each run on a tray, with a cross where a pin just fell."""

from PIL.Image import Image

from bot.engine.analysis import Assessment
from bot.engine.position import Position, letter
from bot.games.kayles.rules import runs, standing_pins
from bot.ui.canvas import CROSS, FADED, GAP, INK, LEFTOVER, MARGIN, WIDTH, Canvas

# A bigger position has no pins drawn, and is shown only as the heaps that it counts as.
_MOST_ROWS, _MOST_PINS = 8, 20
_LEFT, _HEAD_HEIGHT, _ROW_HEIGHT, _WIDEST_PITCH = MARGIN + 40, 34, 68, 64
_TRAY, _BAND = "#3a404d", "#e5484d"
# Half of a pin's outline, from its crown to its foot.
_PROFILE = [(2, -24), (5, -22), (6, -18), (4, -11), (4, -7), (9, 3), (11, 10), (10, 17), (6, 24)]


def draw_pins(standing: Assessment, before: Position | None) -> Image | None:
    before = before or standing.position
    drawn = runs(before).values()
    longest = max((run.pins[-1] for run in drawn), default=0)
    if not 0 < longest <= _MOST_PINS or len({run.row for run in drawn}) > _MOST_ROWS:
        return None
    now, earlier = standing_pins(standing.position), standing_pins(before)
    pitch = min(_WIDEST_PITCH, (WIDTH - MARGIN - _LEFT) / longest)
    xs = {pin: _LEFT + (pin - 0.5) * pitch for pin in range(1, longest + 1)}
    ys = {row: _HEAD_HEIGHT + (line + 0.5) * _ROW_HEIGHT for line, row in enumerate(earlier)}
    canvas = Canvas(_HEAD_HEIGHT + len(ys) * _ROW_HEIGHT + GAP)
    for pin, x in xs.items():
        canvas.text(x, _HEAD_HEIGHT / 2, str(pin), int(min(30, pitch * 0.7)), FADED, 0.5)
    marked, reach = standing.marked, _ROW_HEIGHT / 2 - 4
    for part, run in runs(standing.position).items():
        left, right, y = xs[run.first] - pitch / 2, xs[run.pins[-1]] + pitch / 2, ys[run.row]
        box = left, y - reach, right, y + reach
        if part in marked:
            canvas.draw.rectangle(box, _TRAY, LEFTOVER, width=4)
        else:
            canvas.draw.rounded_rectangle(box, 14, _TRAY)
    for row, y in ys.items():
        canvas.text(MARGIN, y, letter(row), 34)
        for pin in range(1, earlier[row][-1] + 1):
            if pin in now.get(row, ()):
                _pin(canvas, xs[pin], y)
            elif pin in earlier[row]:
                canvas.text(xs[pin], y, CROSS, 36, align=0.5)
            else:
                canvas.draw.circle((xs[pin], y), 4, FADED)
    return canvas.image


def _pin(canvas: Canvas, x: float, y: float) -> None:
    outline = [*_PROFILE, *((-dx, dy) for dx, dy in reversed(_PROFILE))]
    canvas.draw.polygon([(round(x) + dx, y + dy) for dx, dy in outline], INK)
    canvas.draw.rectangle((round(x) - 4, y - 11, round(x) + 4, y - 7), _BAND)
