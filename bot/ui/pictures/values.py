"""What each size of one heap counts as. Traps differ from the rest in shape as well as colour."""

from collections.abc import Collection, Sequence
from math import ceil

from PIL.Image import Image

from bot.ui.canvas import FADED, MARGIN, WIDTH, Canvas, Look

_COLUMNS = 10
_ROW_HEIGHT, _LABEL_HEIGHT = 100, 36


def draw_values(values: Sequence[int], traps: Collection[int]) -> Image:
    """Draw each size above its value. Rows of ten do not give away how the values repeat."""
    canvas = Canvas(ceil(len(values) / _COLUMNS) * _ROW_HEIGHT + 2 * MARGIN)
    pitch = (WIDTH - 2 * MARGIN) / _COLUMNS
    for size, value in enumerate(values):
        row, column = divmod(size, _COLUMNS)
        left, top = MARGIN + column * pitch, MARGIN + row * _ROW_HEIGHT
        canvas.text(left + pitch / 2, top + _LABEL_HEIGHT / 2, str(size), 28, FADED, 0.5)
        box = left + 5, top + _LABEL_HEIGHT, left + pitch - 5, top + _ROW_HEIGHT - 10
        canvas.block(box, Look.COUNTED if size in traps else Look.PLAIN, value, None)
    return canvas.image
