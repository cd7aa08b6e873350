from itertools import product
from random import Random

import pytest

from bot.engine.rules import NAMES, Rules
from bot.engine.solver import is_won
from bot.features.coaching.ui.explanation import CARD_LENGTH
from bot.features.puzzles.generator import TIERS, generate
from bot.features.puzzles.puzzles import Answer
from bot.features.puzzles.ui.card import winner_verdict
from bot.storage.models import Ask, Puzzle, PuzzleKind
from tests.messages import read

SIDES = ["First player", "Second player"]


@pytest.mark.parametrize(
    ("options", "winner"),
    [
        ({"heaps": "1 2 3"}, 1),
        ({"heaps": "1 1 1"}, 0),
        ({"heaps": "1 1 1", "ending": "misere"}, 1),
        ({"heaps": "6", "takes": "1 3"}, 1),
        ({"heaps": "100 99 98 97 96 95 94 61", "takes": "2 5 7 11", "ending": "misere"}, None),
    ],
)
async def test_any_position_with_a_move_can_ask_who_wins(club, options, winner):
    card = await club.ann.run("puzzle", ask="winner", **options)
    assert list(card.controls) == SIDES and not card.private
    replies = [await club.ben.press(card, SIDES[0]), await club.cat.press(card, SIDES[1])]
    assert all(r.private and len(r.text) <= CARD_LENGTH for r in replies)
    assert "1 of 2 right" in card.text
    if winner is not None:
        assert all(reply.pictures for reply in replies)  # The biggest leaves no room for one.
        assert replies[winner].text.startswith("### ✅ Right")
        assert replies[1 - winner].text.startswith("### ❌ Wrong")
        assert f"The {SIDES[winner].lower()} wins" in replies[0].text
    assert "Working" in (await club.ben.press(replies[0], "Working")).text


@pytest.mark.parametrize("variant", NAMES)
def test_every_game_has_lost_puzzles_and_replies_that_fit_a_phone(variant):
    for tier, seed, lost in product(TIERS, range(8), (False, True)):
        position = generate(tier, Random(seed), Rules(variant=variant), [], lost=lost)
        assert is_won(position) != lost
        puzzle = Puzzle(1, PuzzleKind.SET, position, ask=Ask.WINNER)
        reply = read(winner_verdict(puzzle, side=lost, answer=Answer()))
        assert reply.startswith("### ✅ Right") and len(reply) <= CARD_LENGTH


async def test_next_puzzle_keeps_the_question(club):
    card = await club.ann.run("puzzle", ask="winner")
    for _ in range(3):
        assert card.private and list(card.controls) == SIDES
        await club.ann.press(card, SIDES[0])
        await club.ann.press(card, "Next puzzle")


async def test_options_that_do_not_go_together(club):
    for options, *causes in [
        ({"daily": True, "ask": "winner"}, "`ask`", "`daily`"),
        ({"daily": True, "sealed": True}, "`sealed`", "`daily`"),
        ({"sealed": True}, "`sealed`", "`heaps`"),
        ({"heaps": "1 2 3"}, "`ask:winner`"),
        ({"heaps": "1", "takes": "2 3", "ask": "winner"},),
    ]:
        (await club.ann.run("puzzle", **options)).refuses(*causes)
    assert club.sql("SELECT * FROM puzzles") == []


@pytest.mark.parametrize(
    ("options", "winner"),
    [
        ({"heaps": "300", "takes": "1-3"}, "Second player"),  # A multiple of 4.
        ({"heaps": "300 1000"}, "First player"),
        ({"heaps": "1000 1000", "variant": "kayles"}, "Second player"),  # It copies.
        ({"heaps": "300 301 999 1000", "variant": "coins"}, "Second player"),  # No gaps.
        ({"heaps": "618 1000", "variant": "wythoff"}, "Second player"),  # Trap number 382.
    ],
)
async def test_it_takes_the_sizes_of_an_analysis_in_every_game(club, options, winner):
    assert (await club.ann.run("puzzle", **options)).private  # A move puzzle does not.
    card = await club.ann.run("puzzle", ask="winner", sealed=True, **options)
    await club.ann.press(card, "Reveal")
    assert f"The {winner.lower()} wins." in card.text
    verdict = await club.ben.press(card, winner)
    assert "Right" in verdict.text
    assert options["heaps"] in (await club.ben.press(verdict, "Working")).text
