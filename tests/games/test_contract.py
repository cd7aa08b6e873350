"""What every game must supply, where the types alone cannot check it."""

from random import Random

import pytest

from bot.engine.analysis import assess
from bot.engine.rules import NAMES, Rules
from bot.engine.starts import random_start
from bot.ui import words
from bot.ui.presenter import OwnTestPresenter, presenter_named


@pytest.mark.parametrize("name", NAMES)
def test_a_game_with_no_values_brings_its_own_explanations(name):
    standing = assess(random_start(Rules(variant=name), Random(1)))
    assert isinstance(presenter_named(name), OwnTestPresenter) == (not standing.values)


@pytest.mark.parametrize("name", NAMES)
def test_every_move_is_spoken_in_english_as_it_is_typed(name):
    moves = random_start(Rules(variant=name), Random(1)).moves()
    assert list(map(words.spoken, moves)) == list(map(str, moves))
