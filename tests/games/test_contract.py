"""What every game must supply to the shared screens, where the types alone cannot check it."""

from random import Random

import pytest

from bot.engine.analysis import assess, judge
from bot.engine.position import Move, Position
from bot.engine.rules import NAMES, Rules
from bot.engine.starts import random_start
from bot.features.coaching.ui.explanation import verdict_screen
from bot.ui import words
from bot.ui.presenter import OwnTestPresenter, presenter_named
from tests.messages import read


@pytest.mark.parametrize("name", NAMES)
def test_a_game_with_no_values_brings_its_own_explanations(name):
    standing = assess(random_start(Rules(variant=name), Random(1)))
    assert isinstance(presenter_named(name), OwnTestPresenter) == (not standing.values)


@pytest.mark.parametrize("name", NAMES)
def test_every_move_is_spoken_in_english_as_it_is_typed(name):
    moves = random_start(Rules(variant=name), Random(1)).moves()
    assert list(map(words.spoken, moves)) == list(map(str, moves))


@pytest.mark.parametrize(
    ("variant", "heaps", "sign"),
    [
        ("nim", (1, 4), "B: 4 → 1"),
        ("coins", (2, 6), "B: 6 → 3"),
        ("wythoff", (3, 3), "A: 3 → 0,  B: 3 → 0"),
        ("kayles", (5,), "A3"),
    ],
)
def test_a_picture_writes_a_move_as_what_it_changes(variant, heaps, sign):
    position = Position(heaps, Rules(variant=variant))
    (move,) = assess(position).winning_moves
    assert presenter_named(variant).sign(position, move) == sign


async def test_wythoffs_mistake_card_says_what_a_trap_is_and_what_its_diamonds_are():
    mistake = judge(Position((7, 10), Rules(variant="wythoff")), Move(0, 2))
    text = read(verdict_screen(mistake, "", None))
    assert "a **trap**: whoever moves from there loses" in text and "🔶 is a trap" in text
