from io import BytesIO

import pytest
from hypothesis import given, settings
from PIL import Image, ImageColor

from bot.nim.analysis import assess
from bot.ui.analysis import solved
from bot.ui.picture import GROUND, LEFTOVER, TITLE_HEIGHT, Picture, alt_text, draw_png
from tests.examples import at, positions
from tests.messages import read


def colours(image):
    return {colour for _, colour in image.getcolors(1 << 20)}


@settings(max_examples=40)
@given(positions(heaps=20, stones=10_000) | positions())
def test_leftovers_are_marked_exactly_when_there_are_some_and_nothing_runs_off(position):
    standing = assess(position)
    image = Image.open(BytesIO(draw_png(Picture({"Heaps": standing}))))
    below_title = image.crop((0, TITLE_HEIGHT, *image.size))
    marked = standing.singles if standing.is_misere_endgame else standing.nim_sum
    assert (ImageColor.getrgb(LEFTOVER) in colours(below_title)) == (marked != 0)
    assert colours(image.crop((image.width - 8, 0, *image.size))) == {ImageColor.getrgb(GROUND)}


@pytest.mark.parametrize(
    ("position", "told"),
    [
        (at(3, 4, 5), "3 4 5. Left over: 2; nim-sum 2."),
        (at(1, 2, 3), "Left over: nothing; nim-sum 0."),
        (at(1, 1, 1, misere=True), "singles: 3, odd."),
        (at(0, 0), "no stones left."),
    ],
)
def test_alt_text(position, told):
    assert alt_text(Picture({"After": assess(position)})).endswith(told)


async def test_a_picture_that_would_make_the_answer_late_is_left_out(monkeypatch):
    screen = solved(at(3, 4, 5), shareable=False)
    assert [file.filename for file in (await screen.drawn()).files] == ["groups.png"]
    monkeypatch.setattr("bot.ui.screen.DRAWING_TIME", 0)
    rushed = await screen.drawn()
    assert not rushed.files and "groups.png" not in str(rushed.view().to_components())
    assert read(rushed).split() == read(screen).split()
