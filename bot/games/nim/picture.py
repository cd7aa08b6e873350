"""The grid of nim-sums. Traps differ from the rest in shape as well as colour."""

from collections.abc import Collection

from PIL.Image import Image

from bot.ui.canvas import FADED, GROUND, INK, LEFTOVER, MARGIN, WIDTH, Canvas

_SMALLEST_CELL = 32  # holds three digits. A big grid grows instead, and can be zoomed
_SHADES = ("#1e2128", "#232c42", "#273759", "#2a4270", "#2c4d86", "#2d589b", "#2d63ae", "#2c6dbf")


def draw_nim_sums(size: int, traps: Collection[tuple[int, ...]]) -> Image:
    """Shaded by the biggest group in each sum, which shows the pattern at any scale."""
    cell = max((WIDTH - 2 * MARGIN) // (size + 2), _SMALLEST_CELL)
    side = cell * (size + 2) + 2 * MARGIN
    canvas, text_size = Canvas(side, side), int(cell * (0.5 if size > 63 else 0.64))

    def write(column: int, row: int, number: int, colour: str, ground: str) -> None:
        left, top = MARGIN + column * cell, MARGIN + row * cell
        box = left + 1, top + 1, left + cell - 2, top + cell - 2
        (canvas.draw.ellipse if ground == LEFTOVER else canvas.draw.rectangle)(box, ground)
        canvas.text(left + cell / 2, top + cell / 2, str(number), text_size, colour, 0.5)

    for a in range(size + 1):
        write(a + 1, 0, a, GROUND, FADED)
        write(0, a + 1, a, GROUND, FADED)
        for b in range(size + 1):
            is_trap = (min(a, b), max(a, b)) in traps
            colours = (GROUND, LEFTOVER) if is_trap else (INK, _SHADES[(a ^ b).bit_length()])
            write(a + 1, b + 1, a ^ b, *colours)
    return canvas.image
