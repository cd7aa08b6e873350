from dataclasses import replace

import pytest

from bot.engine.analysis import offers_a_choice
from bot.engine.ladder import LADDER, Rung, lowest_unbeaten
from bot.engine.levels import Level
from bot.engine.position import Position
from bot.engine.rules import NAMES, Ending, Rules
from bot.engine.skills import Form, Skill, skill_of, weakest
from tests import search
from tests.examples import at, every_position, taking


def by_definition(position):
    """The table of skills, tested by search alone."""
    wins, heaps = search.winning_moves(position), [size for size in position.heaps if size]
    if not set(search.winning_moves(at(*position.heaps))) <= set(wins):
        return Skill.MISERE
    if len(heaps) == 1:
        return Skill.LAST_HEAP
    for move in wins:
        left = position.play(position.variant.move_of(*move)).heaps
        if all(left.count(size) % 2 == 0 for size in left if size):
            return Skill.EQUAL_PAIRS
    return Skill.SMALL_HEAPS if max(heaps) < 8 else Skill.BIG_HEAPS


@pytest.mark.parametrize("ending", Ending)
def test_each_position_tests_the_first_skill_that_fits(ending):
    positions = [*every_position(Rules(ending), 3, 10), *every_position(Rules(ending), 4, 5)]
    for position in filter(offers_a_choice, positions):
        assert skill_of(position) is by_definition(position), position


def test_rules_come_before_the_question_and_the_question_before_the_heaps():
    assert skill_of(at(5, takes=(1, 2), misere=True), asks_winner=True) is Skill.LIMITED_TAKES
    assert skill_of(at(1, 1, misere=True), asks_winner=True) is Skill.MISERE
    assert skill_of(at(2, 2, misere=True), asks_winner=True) is Skill.WHO_STARTS
    assert [skill_of(Position((2, 5), Rules(variant=name))) for name in NAMES[1:]] == [*NAMES[1:]]


@pytest.mark.parametrize(
    ("missed", "tries", "is_weak"),
    [(1, 1, False), (2, 2, True), (2, 5, True), (2, 6, False), (3, 9, False), (4, 10, True)],
)
def test_weak_is_at_least_two_missed_and_more_than_a_third(missed, tries, is_weak):
    assert Form((False,) * missed + (True,) * (tries - missed)).is_weak == is_weak


def test_the_weakest_has_the_greatest_share_of_misses():
    forms = {Skill.EQUAL_PAIRS: Form((False, True) * 5), Skill.MISERE: Form((False,) * 2)}
    assert weakest(forms | {Skill.COINS: Form((False,))}) is Skill.MISERE


@pytest.mark.parametrize(
    ("victories", "place"),
    [
        ([], 0),
        ([Rung(Level.HARD)], 3),
        ([Rung(Level.HARD, Rules(variant="coins"))], 0),
        ([LADDER[3], LADDER[5]], 4),
        ([*LADDER[3:6], Rung(Level.PERFECT, taking((1, 3, 4)))], 7),
        ([*LADDER[3:6], Rung(Level.PERFECT, taking((1,)))], 6),
        ([*LADDER[3:6], Rung(Level.PERFECT, taking((1, 2, 3), ()))], 6),
        (LADDER[:-1], 10),
        ([*LADDER[:-1], Rung(Level.PERFECT, replace(taking((1, 2), ()), mixed=True))], 3),
        (LADDER, 3),
    ],
)
def test_the_lowest_unbeaten_rung(victories, place):
    assert lowest_unbeaten(victories) == LADDER[place]
