from io import BytesIO

import pytest
from hypothesis import given, settings
from PIL import Image, ImageColor

from bot.engine.analysis import assess
from bot.ui.canvas import GROUND
from bot.ui.pictures.panels import Picture, alt_text, draw_png
from tests.examples import at, positions


def colours(image):
    return {colour for _, colour in image.getcolors(1 << 20)}


@settings(max_examples=40)
@given(positions(heaps=20, stones=10_000) | positions())
def test_nothing_runs_off_the_edge(position):
    image = Image.open(BytesIO(draw_png(Picture({"A": assess(position)}))))
    assert colours(image.crop((image.width - 8, 0, *image.size))) == {ImageColor.getrgb(GROUND)}


@pytest.mark.parametrize(
    ("position", "told"),
    [
        (at(3, 4, 5), "The position 3 4 5. Split each heap into groups"),
        (at(1, 1, 1, misere=True), "3 is odd"),
        (at(5, 7, takes=(1, 2, 3)), "That counts as 1 3."),
        (at(0, 0), "took the last stone"),
    ],
)
def test_alt_text(position, told):
    assert told in alt_text(Picture({"A": assess(position)}))
