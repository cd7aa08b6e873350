"""Sums of games, in which each heap has takes of its own."""

from dataclasses import replace
from itertools import pairwise, product
from random import Random

import pytest

from bot.engine import solver
from bot.engine.analysis import Reason, Verdict, assess, judge, offers_a_choice
from bot.engine.levels import Level
from bot.engine.opponent import choose_move
from bot.engine.position import Position, shape
from bot.engine.reading.notation import parse_rules
from bot.engine.rules import MIXED_TAKES, PLAY, Ending, Rules
from bot.engine.starts import random_start
from bot.features.puzzles.generator import TIERS, generate
from bot.language import languages, speaking
from bot.storage.columns import position_columns, read_rules
from bot.ui.packing import pack_rules, unpack_rules
from bot.ui.takes import takes_of_each
from bot.ui.vocabulary import learn_typed_words
from tests import search
from tests.engine.test_opponent import win_rate
from tests.examples import at, taking

KINDS = [(), (1,), (1, 2), (1, 2, 3), (1, 3, 4), (1, 4), (2, 3), (2, 4, 7), (3, 5), *search.RULES]


def sums(ending, count, heaps, rng):
    """Rules drawn from every kind of takes. The bot refuses misère with divisors."""
    kinds = [kind for kind in KINDS if (kind, ending) != ("divisors", Ending.MISERE)]
    return [taking(*rng.sample(kinds, heaps), ending=ending) for _ in range(count)]


def check_against_search(position, rng):
    won, wins = search.wins(position), search.winning_moves(position)
    assert position.moves() == [move for move, _ in search.options(position)]
    assert (solver.is_won(position), solver.winning_moves(position)) == (won, wins)
    if wins:
        assert choose_move(position, Level.PERFECT, rng) in wins
    if not position.is_over:
        move = rng.choice(position.moves())
        if_won = Verdict.WINNING if move in wins else Verdict.MISTAKE
        assert judge(position, move).verdict is (if_won if won else Verdict.ALREADY_LOST)


@pytest.mark.parametrize("ending", Ending)
def test_verdicts_and_perfect_play_equal_the_search(ending):
    rng = Random(1)
    for heaps, count, sizes in (2, 20, 10), (3, 5, 6), (4, 2, 4):
        for rules in sums(ending, count, heaps, rng):
            for start in product(range(sizes), repeat=heaps):
                check_against_search(Position(start, rules), rng)


def test_fergusons_example():
    standing = assess(at(9, 10, 14, each=[range(1, 4), range(1, 6), range(1, 8)]))
    assert standing.values == (1, 4, 6)
    assert list(map(str, standing.winning_moves)) == ["3 from A", "1 from C"]


def test_equal_heaps_with_different_takes_are_no_pair():
    position = at(5, 5, each=[(1, 2), ()])
    standing = assess(position)
    assert standing.is_won and standing.reason is not Reason.PAIRS and not standing.matches.pairs
    assert not position.variant.recognises(Level.MEDIUM, position)


def test_a_heaps_rule_goes_with_it_when_positions_are_compared():
    position = at(5, 7, each=[(1, 2), ()])
    assert shape(position) == shape(at(7, 0, 5, each=[(), "squares", (1, 2)]))
    assert shape(position) != shape(at(7, 5, each=[(1, 2), ()]))


def test_mixed_draws_unlike_takes_afresh_on_small_heaps():
    rng, rules, drawn = Random(2), Rules(mixed=True), []
    for side in (0, 1) * 50:
        start = random_start(rules, rng, winnable_by=side)
        assert len(start.heaps) == len(start.rules.takes) in (3, 4) and max(start.heaps) <= 15
        assert len(set(start.rules.takes)) > 1 and solver.is_won(start) == (side == 0)
        drawn.append((rules := start.rules).takes)
    assert {takes for each in drawn for takes in each} == set(MIXED_TAKES) and len(set(drawn)) > 50


@pytest.mark.parametrize("ending", Ending)
def test_any_sum_has_a_start_for_either_side_and_a_puzzle(ending):
    rng = Random(3)
    every = [rules for heaps in (2, 3, 8) for rules in sums(ending, 8, heaps, rng)]
    for rules in [*every, taking((25,), (24, 25), ending=ending), Rules(ending, mixed=True)]:
        starts = [random_start(rules, rng, winnable_by=side) for side in (0, 1)]
        assert list(map(solver.is_won, starts)) == [True, False]
        if rules.moves_matter:
            starts += [generate(tier, rng, rules, []) for tier in (TIERS[0], TIERS[-1])]
            assert all(map(offers_a_choice, starts[2:]))
        for start in starts:
            assert len(start.heaps) == len(start.rules.takes) and max(start.heaps) <= PLAY.stones


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(Level)))
def test_each_level_beats_the_one_below_at_mixed(weaker, stronger):
    assert win_rate(stronger, weaker, Rules(mixed=True), games=150) >= 0.6


def test_rules_come_back_whole_from_a_row_and_from_a_button():
    rng = Random(4)
    every = [Rules(mixed=True), *sums(Ending.MISERE, 20, 3, rng), *sums(Ending.NORMAL, 5, 15, rng)]
    for rules in [*every, replace(taking((), (1, 2), ()), mixed=True), taking((25,), (), ())]:
        assert read_rules(position_columns(None, rules)) == rules
        assert unpack_rules(pack_rules(rules)) == rules


@pytest.mark.parametrize("language", ["en", *sorted(languages())])
def test_the_takes_that_a_screen_shows_paste_back(language):
    learn_typed_words()
    rules = taking(*KINDS, (1, 2, 3, 5, 6, 9, 10, 11))
    with speaking(language):
        shown = takes_of_each(rules)
    assert parse_rules(None, shown.strip("`"), heaps="9 " * len(rules.takes)) == rules
