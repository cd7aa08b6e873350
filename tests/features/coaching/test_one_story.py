"""A verdict's words, picture and working mark the same heaps, and the card fits a phone."""

import re
from itertools import product
from random import Random

import pytest
from PIL import ImageColor

from bot.engine.analysis import Reason, Verdict, assess, judge
from bot.engine.game import Game
from bot.engine.position import Move, letter
from bot.features.coaching.ui.explanation import CARD_LENGTH, explanation, verdict_picture
from bot.features.coaching.ui.working import working
from bot.ui.canvas import LEFTOVER
from bot.ui.pictures.heaps import FOOT_HEIGHT, draw_heaps
from bot.ui.presenter import presenter
from bot.ui.reasons import gist
from tests import search
from tests.examples import at, every_position, match_of
from tests.messages import heaps_in, read

RULES = [
    at(misere=m, takes=t).rules for m, t in product((0, 1), [(), (1, 2, 3), (1, 3, 4), (2, 3)])
]


def lit_in_picture(standing):
    """The heaps whose rows hold a solid block, read from the pixels."""
    pieces = presenter(standing.position.rules).pieces(standing.position)
    image, gold = draw_heaps(standing, pieces), ImageColor.getrgb(LEFTOVER)
    lit = set()
    for rows_below, heap in enumerate(reversed(pieces)):
        y = image.height - FOOT_HEIGHT - 60 * rows_below - 30
        if gold in {colour for _, colour in image.crop((0, y, image.width, y + 1)).getcolors(999)}:
            lit.add(letter(heap))
    return lit


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_words_picture_and_working_mark_the_same_heaps(rules):
    # A verdict tells of the positions before and after a move, and these are all of them.
    for position in [*every_position(rules, 3, 7), *every_position(rules, 4, 3)]:
        if (standing := assess(position)).lap or position.is_over:
            continue
        words, sums = gist(standing), working(standing)
        bold = set(re.findall(r"^\*\*([A-Z])\*\*:", sums, re.MULTILINE))
        assert bold == lit_in_picture(standing), position
        pairs = re.findall(r"([A-Z]) with ([A-Z])", words)
        assert all(f"{a} with {b}" in sums and not {a, b} & bold for a, b in pairs)
        if standing.reason is Reason.GROUPS:
            named = re.findall(r"\d+", words.partition("so on")[2])
            assert sorted(named) == sorted(re.findall(r"(?<!sum )\*\*(\d+)\*\*", sums))
        else:
            rest = re.sub(r"[A-Z] with [A-Z]", "", words)
            assert set(re.findall(r"\b[A-H]\b", rest)) == bold, position


def card(position, move):
    match = match_of(Game(position, (move,)), players=(2**63 - 1, 2), level=None)
    return explanation(match, 1, 2)


@pytest.mark.parametrize("misere", [False, True])
async def test_a_mistake_shows_the_trap_that_was_missed_and_every_card_fits(misere):
    rng = Random(1)
    small = every_position(at(misere=misere).rules, 3, 5)
    sizes = (1, 1, 63, 64, 95, 99, 100, 100)
    large = [at(*rng.choices(sizes, k=8), misere=misere) for _ in range(60)]
    for position in small + large:
        for move in position.moves()[:: 1 if position in small else 97]:
            screen = card(position, move)
            assert len(text := read(screen)) <= CARD_LENGTH, text
            if position in small and judge(position, move).verdict is Verdict.MISTAKE:
                whole = verdict_picture(judge(position, move)).panels
                assert screen.picture.panels.items() <= whole.items()  # what has room
                trap, left = (panel.position for panel in whole.values())
                assert not search.wins(trap) and left == position.play(move)
                assert heaps_in(text) == [p.heaps for p in (trap, left) if not p.is_over]


@pytest.mark.parametrize("takes", [(1, 2, 3), (1, 3, 4), (2, 3)])
async def test_a_card_under_takes_fits_too(takes):
    for position in (
        at(*heaps, misere=m, takes=takes)
        for m in (0, 1)
        for heaps in product((3, 5, 6, 18), repeat=3)
    ):
        for move in position.moves():
            assert len(text := read(card(position, move))) <= CARD_LENGTH, text


def test_the_misere_picture_shows_what_should_have_been_left():
    panels = verdict_picture(judge(at(1, 1, 5, misere=True), Move(2, 5))).panels
    assert {title: panel.singles for title, panel in panels.items()} == {
        "✓ C: 5 → 1": 3,
        "✗ C: 5 → 0": 2,
    }
