from fractions import Fraction
from random import Random

import pytest
from hypothesis import assume, given

from bot.engine import solver
from bot.engine.position import Move, Position
from tests import search
from tests.examples import RULES, at, every_position, positions


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_agrees_with_exhaustive_search(rules):
    for position in every_position(rules):
        assert solver.is_won(position) == search.wins(position), position
        assert solver.winning_moves(position) == search.winning_moves(position), position


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("takes", [(1, 25), (1, 8, 24), (1, 2, 9, 10, 22), range(1, 26)])
def test_agrees_on_large_takes(takes, misere):
    for position in every_position(at(0, misere=misere, takes=takes).rules, heaps=2, stones=55):
        assert solver.winning_moves(position) == search.winning_moves(position), position


def test_the_right_reply_is_not_to_take_as_many_as_the_opponent():
    after = at(1, 2, 3).play(Move(1, 1))
    assert solver.nim_sum(after) == 3
    assert solver.winning_moves(after) == [Move(2, 3)]


def test_a_nim_sum_of_zero_can_win_in_misere():
    assert solver.nim_sum(at(1, 1, misere=True)) == 0
    assert solver.is_won(at(1, 1, misere=True))


def test_takes_work_on_values():
    assert not solver.is_won(at(4, takes=(1, 2, 3)))
    assert not solver.is_won(at(1, 5, takes=(1, 2, 3)))
    assert solver.values(at(127, 128, 9_999, 10_000, takes=(1, 2, 3))) == (3, 0, 3, 0)


def test_a_winning_move_may_raise_a_value():
    assert Move(1, 3) in solver.winning_moves(at(1, 4, takes=(1, 2, 3)))


@given(positions())
def test_the_stubborn_move_leaves_the_fewest_good_replies_then_the_most_stones(position):
    if search.wins(position):
        position = position.play(Move(*search.winning_moves(position)[0]))
    assume(not position.is_over)

    def rank(move):
        after = position.play(move)
        replies = len(after.moves())
        share = Fraction(len(search.winning_moves(after)), replies) if replies else 1
        return share, -sum(after.heaps)

    assert rank(solver.stubborn_move(position)) == min(map(rank, position.moves()))


def stubborn_by_trying_every_move(position):
    def rank(move):
        after = position.play(move)
        replies = after.move_count()
        return Fraction(len(solver.winning_moves(after)), replies) if replies else 1, move.stones

    return min(position.moves(), key=rank)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("takes", [(), (1, 3, 4), range(1, 26)])
def test_the_stubborn_move_is_the_one_that_trying_every_move_finds(takes, misere):
    rng, rules = Random(3), at(0, misere=misere, takes=takes).rules
    samples = every_position(rules, heaps=3, stones=8)[1:]
    for largest in [20, 100] * 10 + [1000]:
        heaps = [rng.randint(1, largest) for _ in range(rng.randint(1, 8))]
        won = Position(tuple(heaps), rules)
        samples += [won, *map(won.play, solver.winning_moves(won)[:1])]
    for position in samples:
        if not position.is_over:
            assert solver.stubborn_move(position) == stubborn_by_trying_every_move(position)


def test_the_stubborn_move_among_the_200_000_of_the_largest_position():
    assert solver.stubborn_move(at(*[10_000] * 20)) == Move(0, 1)
