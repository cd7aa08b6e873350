"""Drawing text and blocks of stones. A picture is made of strips, stacked one above another."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

# The background is opaque, so that a picture looks the same in Discord's dark and light themes.
GROUND, INK, FADED, LEFTOVER = "#1e2128", "#ffffff", "#9aa1ad", "#ffcf4a"
WIDTH, MARGIN, GAP = 720, 22, 14

# Pillow's built-in font lacks these signs, so they are drawn as lines. Each line is a list of x and
# y coordinates, from -1 to 1.
TICK, CROSS, ARROW, TIMES, COUNTS_AS = "✓", "✗", "→", "×", "≈"
_STROKES: dict[str, list[tuple[float, ...]]] = {
    TICK: [(-0.9, 0, -0.3, 0.7, 0.9, -0.8)],
    CROSS: [(-0.8, -0.8, 0.8, 0.8), (-0.8, 0.8, 0.8, -0.8)],
    ARROW: [(-1, 0, 1, 0), (0.3, -0.6, 1, 0, 0.3, 0.6)],
    TIMES: [(-0.5, -0.5, 0.5, 0.5), (-0.5, 0.5, 0.5, -0.5)],
    COUNTS_AS: [(-0.9, y + 0.2, -0.4, y - 0.2, 0.4, y + 0.2, 0.9, y - 0.2) for y in (-0.35, 0.35)],
}
_SIGN_COLOURS = {TICK: "#4cd07d", CROSS: "#ff6b61"}
_SIGN = re.compile(f"([{''.join(_STROKES)}])")


class Look(Enum):
    """How a block of stones is drawn. The looks differ in shape too, for the colour-blind."""

    COUNTED = auto()  # A solid block with square corners.
    CANCELLED = auto()  # A rounded outline around hollow stones.
    PLAIN = auto()  # A rounded outline around solid stones.


@dataclass(frozen=True, slots=True)
class Figure:
    """A picture that has its own drawing function, such as a table. It is drawn when it is sent."""

    draw: Callable[..., Image.Image]
    arguments: tuple[Hashable, ...]
    alt_text: str


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=512)
def _lettering(text: str, size: int) -> Image.Image:
    """Draw text as a mask. It is cached, because a big picture repeats a few labels many times."""
    text = text.replace(" ", "  ")  # The font's spaces are so thin that 1 2 3 reads as 123.
    mask = Image.new("L", (int(_font(size).getlength(text)) + 1, size * 3 // 2))
    ImageDraw.Draw(mask).text((0, mask.height / 2), text, 255, _font(size), "lm")
    return mask


def text_width(text: str, size: int) -> float:
    return sum(
        size if run in _STROKES else _lettering(run, size).width for run in _SIGN.split(text)
    )


class Canvas:
    def __init__(self, height: float, width: int = WIDTH) -> None:
        self.image = Image.new("RGB", (width, int(height)), GROUND)
        self.draw = ImageDraw.Draw(self.image)

    def text(
        self, x: float, y: float, text: str, size: int, colour: str = INK, align: float = 0
    ) -> None:
        """Write text centred on `y`. With `align` 0, 0.5 or 1, `x` is its start, middle or end."""
        x -= text_width(text, size) * align
        for run in filter(None, _SIGN.split(text)):
            if run not in _STROKES:
                mask = _lettering(run, size)
                self.draw.bitmap((int(x), int(y - mask.height / 2)), mask, colour)
                x += mask.width
                continue
            reach, bold = size * 0.36, run in _SIGN_COLOURS
            for stroke in _STROKES[run]:
                points = zip(stroke[::2], stroke[1::2], strict=True)
                line = [(x + size / 2 + dx * reach, y + dy * reach) for dx, dy in points]
                self.draw.line(line, _SIGN_COLOURS.get(run, colour), 6 if bold else 3, "curve")
            x += size

    def block(
        self, box: tuple[float, float, float, float], look: Look, stones: int, pitch: float | None
    ) -> None:
        """Draw a block of stones, `pitch` apart. With no pitch, write their number in it."""
        left, top, right, bottom = box
        solid, reach = look is Look.COUNTED, (bottom - top) / 2
        if solid:
            self.draw.rectangle(box, LEFTOVER)
        else:
            radius = min(reach, (right - left) / 2) - 2
            self.draw.rounded_rectangle(box, radius, GROUND, FADED, width=2)
        middle, y = (left + right) / 2, top + reach
        colour = GROUND if solid else INK if look is Look.PLAIN else FADED
        if not pitch:
            self.text(middle, y, str(stones), int(min(reach * 1.3, 34)), colour, 0.5)
            return
        fill = None if look is Look.CANCELLED else colour
        for stone in range(stones):
            centre = middle + (stone - (stones - 1) / 2) * pitch, y
            self.draw.circle(centre, min(pitch * 0.38, reach - 7), fill, colour, 3)


def stacked(strips: Sequence[Image.Image]) -> Image.Image:
    whole, top = Canvas(sum(strip.height for strip in strips)).image, 0
    for strip in strips:
        whole.paste(strip, (0, top))
        top += strip.height
    return whole
