from itertools import combinations, pairwise
from random import Random

import pytest

from bot.engine.game import Game
from bot.engine.levels import Level
from bot.engine.opponent import choose_move
from bot.engine.rules import Ending
from bot.engine.starts import random_start
from tests import search
from tests.examples import RULES, at, every_position, taking


def win_rate(stronger, weaker, rules, games):
    rng, won = Random(1), 0
    for number in range(games):
        side = number % 2
        game = Game(random_start(rules, rng))
        while game.winner is None:
            level = stronger if game.turn == side else weaker
            game = game.play(choose_move(game.position, level, rng))
        won += game.winner == side
    return won / games


@pytest.mark.parametrize("takes", [(), (1, 2, 3), (1, 3, 4)])
@pytest.mark.parametrize("ending", Ending)
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(Level)))
def test_each_level_beats_the_one_below(weaker, stronger, ending, takes):
    assert win_rate(stronger, weaker, taking(takes, ending=ending), games=400) >= 0.6


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_perfect_never_misses_a_win(rules):
    rng = Random(2)
    for position in every_position(rules, heaps=3):
        if wins := search.winning_moves(position):
            assert choose_move(position, Level.PERFECT, rng) in wins


def test_perfect_varies_among_winning_moves():
    rng = Random(3)
    assert len({choose_move(at(3, 5, 7), Level.PERFECT, rng) for _ in range(40)}) == 3


def test_easy_does_not_play_the_playground_game_perfectly():
    rng = Random(4)
    assert len({choose_move(at(21, takes=(1, 2, 3)), Level.EASY, rng) for _ in range(40)}) == 3


@pytest.mark.parametrize("ending", Ending)
def test_a_winnable_start_exists_for_either_side_under_any_takes(ending):
    rng = Random(5)
    # No generated heap exceeds 7, so larger takes make no difference.
    extras = [extra for size in range(7) for extra in combinations(range(2, 8), size)]
    for takes in [(), *((1, *extra) for extra in extras)]:
        for side in (0, 1):
            start = random_start(taking(takes, ending=ending), rng, winnable_by=side)
            assert len(start.heaps) in (3, 4) and len(start.moves()) <= 25
            assert search.wins(start) == (side == 0)
