from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageColor

from bot.engine.grundy import grundy_values, proved_period
from bot.engine.rules import Ending, Rules
from bot.features.analysis.ui.table import table_screen
from bot.ui.canvas import LEFTOVER, MARGIN
from bot.ui.pictures.panels import draw_png
from tests.examples import taking
from tests.messages import heaps_in, read


async def test_one_heap_under_takes(club):
    table = await club.ann.run("table", takes="1 3 4")
    assert table.private and "Traps: `0 2 7 9 14 16 21 23`" in table.text
    assert heaps_in(table.text)[1] == ((0, 1, 0, 1, 2, 3, 2) * 4)[:25]
    assert "||Right from size 0, the values repeat every 7, for ever.||" in table.text
    assert "0 to 24" in table.pictures[0] and table.message.attachments


@pytest.mark.parametrize(
    ("rules", "size", "told"),
    [
        (taking((1, 2, 3), ending=Ending.MISERE), 12, "Traps: `1 5 9`"),
        (taking((2, 3), ending=Ending.MISERE), 9, "Traps: `2 3 7 8`"),
        (taking((5,), ending=Ending.MISERE), 4, "Traps: none"),
        (taking((2, 4, 7)), 5, "||From size 8 on, the values repeat every 3, for ever.||"),
        (Rules(variant="wythoff"), 12, "Traps: `1 2`, `3 5`, `4 7`, `6 10`\n"),
        (Rules(variant="wythoff"), 1, "Traps: none"),
    ],
)
def test_what_a_table_says(rules, size, told):
    assert told in read(table_screen(rules, size))


def test_a_period_is_true_and_the_least():
    for takes in [*combinations(range(1, 9), 3), (25,), (2, 5, 7), (4, 9, 12)]:
        (start, length), values = proved_period(takes), grundy_values(takes, 2000)
        assert values[start:-length] == values[start + length :]
        assert start == 0 or values[start - 1] != values[start - 1 + length]
        assert all(values[start:-n] != values[start + n :] for n in range(1, length))


def test_no_period_is_claimed_without_a_proof(monkeypatch):
    monkeypatch.setattr("bot.engine.grundy._SEARCHED", 60)  # the period is 50, and the window 25
    assert "||" not in read(table_screen(taking((25,)), 100))


@pytest.mark.parametrize(
    ("ending", "traps"),
    [
        (Ending.NORMAL, {(0, 0), (1, 1), (2, 2), (3, 3)}),
        (Ending.MISERE, {(0, 1), (1, 0), (2, 2), (3, 3)}),
    ],
)
def test_the_nim_sum_grid_marks_the_traps(ending, traps):
    image = Image.open(BytesIO(draw_png(table_screen(Rules(ending), 3).picture)))
    cell = (image.width - 2 * MARGIN) // 5
    corners = {n: MARGIN + (n + 1) * cell + cell // 5 for n in range(4)}
    colours = {(a, b): image.getpixel((corners[a], corners[b])) for a in corners for b in corners}
    assert {at for at in colours if colours[at] == ImageColor.getrgb(LEFTOVER)} == traps


@pytest.mark.parametrize("rules", [Rules(), taking(tuple(range(1, 26))), Rules(variant="wythoff")])
def test_the_largest_table_fits(rules):
    screen = table_screen(rules, 100)
    assert "…`" not in read(screen) and len(draw_png(screen.picture)) < 4_000_000


async def test_refusals(club):
    for size in (-1, 0, 101):
        (await club.ann.run("table", size=size)).refuses("`size`", "1 to 100")
    (await club.ann.run("table", takes="0-3")).refuses("includes 0")
    (await club.ann.run("table", variant="wythoff", ending="misere")).refuses("belongs to Nim")


async def test_a_table_is_shared_once_even_after_a_restart(club):
    table = await club.ann.run("table", takes="2 25", ending="misere", size=40)
    await club.restart()
    shared = await club.ann.press(table, "Share")
    assert not shared.private and not shared.controls
    assert (shared.text, shared.pictures) == (table.text, table.pictures)
    (await club.ann.press(table, "Share")).refuses("already shared")


async def test_a_kayles_row(club):
    table = await club.ann.run("table", variant="kayles", size=100)
    assert "Traps: `0`" in table.text and "Values: `0 1 2 3 1 4 3 2 1 4 2 6 4 1 2 7 " in table.text
    assert len(heaps_in(table.text)[1]) == 101
    assert "||From size 71 on, the values repeat every 12, for ever.||" in table.text


async def test_coins_have_no_table(club):
    (await club.ann.run("table", variant="coins")).refuses("no table for Coins")


async def test_the_grid_of_plain_nim_stops_at_15_or_at_most_31(club):
    assert "sizes 0 to 15" in (await club.ann.run("table")).text
    assert "stops at" not in (await club.ann.run("table", size=31)).text
    (await club.ann.run("table", size=100)).refuses("sizes 0 to 31", "stops at 31")


async def test_a_table_says_how_heaps_combine_and_leads_to_its_lesson_and_a_game(club):
    table = await club.ann.run("table", takes="squares", ending="misere")
    assert "for one heap alone" in table.text and "odd number of 1s" in table.text
    board = await club.ann.press(table, "Play the bot")
    assert not board.private and "square number" in board.text and "last stone loses" in board.text
    lesson = await club.ann.press(table, "Learn the trick")
    assert lesson.private and "Nim in disguise" in lesson.text
