"""The strip of coins, with a bracket under each pair and its gap marked."""

from PIL.Image import Image

from bot.engine.analysis import Assessment
from bot.engine.position import Position, letter
from bot.games.coins.rules import VARIANT, right_coins
from bot.ui.canvas import FADED, GROUND, INK, LEFTOVER, MARGIN, WIDTH, Canvas

# These are the height of a line of coins, and how far down it their centres are.
_HEIGHT, _MIDDLE = 168, 76
_ROOM = WIDTH - 2 * MARGIN
_WIDEST_SQUARE = 60
_PAIRS_IN_LINE = 3


def draw_strip(standing: Assessment, before: Position) -> Image:
    if before.heaps[-1] > VARIANT.limits.stones:
        return _pairs_alone(standing)
    squares, length = standing.position.heaps, before.heaps[-1]
    canvas, pitch = Canvas(_HEIGHT), min(_ROOM / length, _WIDEST_SQUARE)
    reach, top = pitch / 2, _MIDDLE - pitch / 2

    def x(square: int) -> float:
        return MARGIN + pitch * square - reach

    for square in range(1, length + 1):
        box = x(square) - reach, top, x(square) + reach, _MIDDLE + reach
        canvas.draw.rectangle(box, outline=FADED)
    canvas.draw.line((MARGIN, top - 10, MARGIN, _MIDDLE + reach + 10), INK, width=6)
    for part, coin in enumerate(right_coins(standing.position)):
        left, right = squares[coin - 1] if coin else 0, squares[coin]
        colour = LEFTOVER if part in standing.marked else FADED
        for square in range(left + 1, right):
            canvas.draw.circle((x(square), _MIDDLE), pitch / 7, colour)
        _bracket(canvas, max(x(left), MARGIN), x(right), _MIDDLE + reach, standing, part)
    for coin, (square, was) in enumerate(zip(squares, before.heaps, strict=True)):
        _coin(canvas, x(square), _MIDDLE, reach - 1, coin)
        canvas.text(x(square), top - 20, str(square), int(min(pitch * 0.75, 28)), INK, 0.5)
        if was != square:
            canvas.draw.circle((x(was), _MIDDLE), reach - 4, outline=INK, width=2)
            _arrow(canvas, x(was) - reach + 4, x(square) + reach)
    return canvas.image


def _pairs_alone(standing: Assessment) -> Image:
    """Draw only the pairs of coins, because the strip is too long to draw to scale."""
    position, width, reach = standing.position, _ROOM / _PAIRS_IN_LINE, 26
    canvas = Canvas(_HEIGHT * ((len(standing.values) - 1) // _PAIRS_IN_LINE + 1))
    for part, coin in enumerate(right_coins(position)):
        line, place = divmod(part, _PAIRS_IN_LINE)
        left, y = MARGIN + width * (place + 0.22), _MIDDLE + _HEIGHT * line
        right = left + width * 0.56
        _bracket(canvas, left, right, y + reach, standing, part)
        for each, x in ((coin - 1, left), (coin, right)):
            if each < 0:
                canvas.draw.line((x, y - reach, x, y + reach), INK, width=6)
            else:
                _coin(canvas, x, y, reach, each)
                canvas.text(x, y - reach - 20, str(position.heaps[each]), 28, INK, 0.5)
    return canvas.image


def _coin(canvas: Canvas, x: float, y: float, radius: float, coin: int) -> None:
    canvas.draw.circle((x, y), radius, INK)
    canvas.text(x, y, letter(coin), int(radius * 1.5), GROUND, 0.5)


def _arrow(canvas: Canvas, tail: float, head: float) -> None:
    canvas.draw.line((tail, _MIDDLE, head + 4, _MIDDLE), INK, width=3)
    canvas.draw.polygon((head, _MIDDLE, head + 12, _MIDDLE - 9, head + 12, _MIDDLE + 9), INK)


def _bracket(
    canvas: Canvas, left: float, right: float, top: float, standing: Assessment, part: int
) -> None:
    """Draw a pair's bracket and the size of its gap. A gap that the reason marks is heavier."""
    colour, width = (LEFTOVER, 8) if part in standing.marked else (FADED, 3)
    corners = left, top + 5, left, top + 19, right, top + 19, right, top + 5
    canvas.draw.line(corners, colour, width, "curve")
    canvas.text((left + right) / 2, top + 42, str(standing.values[part]), 32, colour, 0.5)
