from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.rules import Ending, Rules
from bot.features.puzzles.generator import DAYS_NOT_REPEATED, TIERS, daily_position, generate
from tests import search
from tests.examples import every_position, taking


def has_a_right_and_a_wrong_answer(puzzle):
    return 0 < len(search.winning_moves(puzzle)) < len(puzzle.moves())


@pytest.mark.parametrize("tier", TIERS)
def test_every_generated_puzzle_has_a_right_and_a_wrong_answer(tier):
    puzzles = [generate(tier, Random(seed), Rules(), []) for seed in range(16)]
    assert all(map(has_a_right_and_a_wrong_answer, puzzles))


@given(st.sets(st.integers(2, 25), max_size=4), st.sampled_from(Ending), st.integers())
def test_there_is_a_puzzle_exactly_when_some_take_is_even(extra, ending, seed):
    rules = taking((1, *sorted(extra)), ending=ending)
    if rules.moves_matter:
        assert has_a_right_and_a_wrong_answer(generate(TIERS[0], Random(seed), rules, []))
    else:
        assert not any(map(has_a_right_and_a_wrong_answer, every_position(rules, 1, 60)))


@pytest.mark.parametrize("tier", TIERS)
def test_a_lost_position_is_given_on_request(tier):
    for seed in range(10):
        puzzle = generate(tier, Random(seed), Rules(), [], lost=True)
        assert puzzle.moves() and not search.winning_moves(puzzle)


def test_a_tier_that_runs_out_repeats_only_the_kind_asked_for():
    seen = sorted(every_position(Rules(), 2, 7), key=lambda p: not search.winning_moves(p))
    assert has_a_right_and_a_wrong_answer(generate(TIERS[0], Random(1), Rules(), seen))
    assert not search.winning_moves(generate(TIERS[0], Random(1), Rules(), seen[::-1], lost=True))


def test_no_daily_comes_twice_in_180_days_and_few_of_its_moves_win():
    rng, past = Random(1), []
    for _day in range(400):
        past.insert(0, daily := daily_position(rng, past[:DAYS_NOT_REPEATED]))
        assert 0 < 4 * len(search.winning_moves(daily)) <= len(daily.moves())
        assert len({tuple(sorted(each.heaps)) for each in past[:181]}) == len(past[:181])
    assert 80 < sum(daily.rules.misere for daily in past) < 180
