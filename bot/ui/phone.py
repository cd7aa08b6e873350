"""Estimating how tall a card is on a phone. benchmarks/heights.py checks that in a browser."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from textwrap import wrap

from discord import ui

from bot.ui.canvas import WIDTH
from bot.ui.pictures.panels import Picture, caption, height_of_heaps
from bot.ui.screen import Item, Part

# Sizes are in pixels, as measured on a screen 390 pixels wide.
SCREEN_HEIGHT = 640
_CARD_WIDTH, _FRAME, _SMALLEST_PICTURE = 272, 62, 70
_SPACING = 6  # This comes between paragraphs, and at each end of a code block.
_BUTTON_ROW, _BUTTON_EDGES, _LETTER = 40, 36, 7.2
_MENU, _FILE = 44, 88
# For headings, small print and plain text: the height of a line, and how many letters fit on it.
_STYLES = {"### ": (28, 30), "-# ": (20, 40), "": (22, 34)}
# A picture is still legible when its heaps are shrunk to this scale, or a scene to this height.
_LEAST_SCALE, _LEAST_SCENE = 0.8, 300
# These two lines stand in for the "marked as assisted" note that the spoiler gate may add.
ASSISTED_NOTE = "-# " + "word " * 14


def _text_height(line: str) -> int:
    if line in ("", "```"):
        return _SPACING
    prefix = next(prefix for prefix in _STYLES if line.startswith(prefix))
    height, letters = _STYLES[prefix]
    shown = re.sub(r"<@\d+>", "@a-long-name", line.removeprefix(prefix).replace("**", ""))
    # A stone is as wide as two letters, and a long code span is a fifth wider than other text.
    shown = shown.replace("●", "oo")
    shown = re.sub("`[^`]{10,}`", lambda code: code[0] + "o" * (len(code[0]) // 5), shown)
    return height * max(1, len(wrap(shown, letters)))


def _controls_height(controls: Item | None) -> int:
    if isinstance(controls, ui.File):
        return _FILE
    if isinstance(controls, ui.ActionRow) and isinstance(controls.children[0], ui.Select):
        return _MENU
    rows, used = 0, float(_CARD_WIDTH)
    for button in controls.children if isinstance(controls, ui.ActionRow) else ():
        width = max(60, _BUTTON_EDGES + _LETTER * len(getattr(button, "label", "")))
        rows, used = (rows, used + width) if used + width <= _CARD_WIDTH + 8 else (rows + 1, width)
    return rows * _BUTTON_ROW


def _height_left(paragraphs: Iterable[str | None], *controls: Item | None) -> int:
    text = sum(map(_text_height, "\n\n".join(filter(None, paragraphs)).splitlines()))
    return SCREEN_HEIGHT - _FRAME - text - sum(map(_controls_height, controls))


def fits(paragraphs: Iterable[str | None], *controls: Item | None) -> bool:
    """Whether a card of these paragraphs and rows of controls fits on one screen."""
    return _height_left(paragraphs, *controls) >= 0


def room_for_picture(paragraphs: Iterable[str | None], *controls: Item | None) -> int:
    """How tall a picture can be on such a card, or 0 if there is no room for a legible one.

    The height is in the picture's own pixels, before the phone shrinks it to the card's width.
    """
    left = _height_left(paragraphs, *controls)
    return left * WIDTH // _CARD_WIDTH if left >= _SMALLEST_PICTURE else 0


def first_that_fits(*drafts: Sequence[Part]) -> Sequence[Part]:
    """The first of these drafts of a card that fits on one screen or, if none does, the last.

    A draft's picture is shrunk to the room that is left, provided that it stays legible.
    """
    for parts in drafts:
        text = [part for part in parts if isinstance(part, str)]
        controls = [part for part in parts if isinstance(part, ui.ActionRow)]
        picture = next((part for part in parts if isinstance(part, Picture)), None)
        if picture:
            room = room_for_picture([*text, caption(picture)], *controls)
            if room >= _least_room(picture):
                return [replace(picture, room=room) if part is picture else part for part in parts]
        elif fits(text, *controls):
            return parts
    return drafts[-1]


def _least_room(picture: Picture) -> float:
    heaps = height_of_heaps(picture) * _LEAST_SCALE
    scenes = sum(not standing.values for standing in picture.panels.values())
    return max(heaps, scenes * _LEAST_SCENE)
