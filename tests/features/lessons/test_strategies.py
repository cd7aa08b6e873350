"""A player who knows only what a game's lessons say beats `perfect` from every random start.

Each strategy reads its numbers from the lesson's own text, and never asks the solver. It is tried
against every reply, which includes whatever the bot would play.
"""

import re
from functools import cache
from itertools import combinations, pairwise, permutations, product
from random import Random

import pytest

from bot.engine import solver
from bot.engine.position import Position
from bot.engine.rules import MIXED_TAKES, Ending, Rules
from bot.engine.skills import Skill
from bot.engine.starts import random_start
from bot.features.lessons.course import LESSONS, lesson_of
from tests import search
from tests.examples import taking
from tests.messages import heaps_in


def recap(skill):
    return LESSONS[lesson_of(skill)].recap


def numbers_in(text):
    return list(map(int, re.findall(r"\d+", text)))


def groups_in(text):
    """The sizes of group that a text lists, biggest first. Dots go on doubling."""
    sizes = sorted(numbers_in(text), reverse=True)
    return [sizes[0] * 2, *sizes] if "…" in text else sizes


def balanced(numbers, skill=Skill.SMALL_HEAPS, groups=None):
    counts = dict.fromkeys(groups or groups_in(recap(skill)), 0)
    for number in numbers:
        for group in counts:
            if group <= number:
                number, counts[group] = number - group, counts[group] + 1
        if number:
            return False  # bigger than the lesson's groups can make
    return not any(count % 2 for count in counts.values())


def misere_trap(heaps):
    return sum(heaps) % 2 == 1 if max(heaps) <= 1 else balanced(heaps)


def takes_trap(heaps):
    divisor = int(re.search(r"dividing by (\d)", recap(Skill.LIMITED_TAKES))[1])
    return balanced(size % divisor for size in heaps)


def coins_trap(squares):
    gaps = [right - left - 1 for left, right in pairwise((0, *squares))][::-2]
    return balanced(gaps, Skill.BIG_HEAPS)


def kayles_trap(runs):
    table = re.search(r"Pins +(.+)\nCounts as (.+)", recap(Skill.KAYLES))
    values = dict(zip(*(map(int, row.split()) for row in table.groups()), strict=True))
    return balanced(values[run] for run in runs if run)


def wythoff_trap(heaps):
    return tuple(sorted(heaps)) in [(0, 0), *heaps_in(recap(Skill.WYTHOFF))]


def sets(numbers, *counts):
    return [each for count in counts for each in combinations(numbers, count)]


SMALL = sets(range(1, 8), 3, 4)
GAMES = {
    "nim": (Rules(), SMALL, balanced),
    "big heaps": (Rules(), sets(range(3, 26), 3, 4)[::499], lambda h: balanced(h, Skill.BIG_HEAPS)),
    "misere": (Rules(Ending.MISERE), SMALL, misere_trap),
    "takes": (taking((1, 2, 3)), SMALL, takes_trap),
    "coins": (Rules(variant="coins"), sets(range(2, 16), 4, 5), coins_trap),
    "kayles": (Rules(variant="kayles"), sets(range(3, 9), 2, 3), kayles_trap),
    "wythoff": (Rules(variant="wythoff"), list(permutations(range(6, 21), 2)), wythoff_trap),
}


@pytest.mark.parametrize("game", GAMES)
def test_the_lessons_are_enough(game):
    rules, starts, seems_a_trap = GAMES[game]
    seems_a_trap = cache(seems_a_trap)

    def afters(heaps):
        position = Position(heaps, rules)
        return (tuple(sorted(position.play(move).heaps)) for move in position.moves())

    @cache
    def wins_on_move(heaps):
        if Position(heaps, rules).is_over:
            return rules.misere
        left = next(filter(seems_a_trap, afters(heaps)), None)
        return left is not None and wins_whatever_the_reply(left)

    @cache
    def wins_whatever_the_reply(heaps):
        is_over = Position(heaps, rules).is_over
        return not rules.misere if is_over else all(map(wins_on_move, afters(heaps)))

    winnable = [heaps for heaps in starts if solver.is_won(Position(heaps, rules))]
    assert len(winnable) > 20 and all(map(wins_on_move, winnable))


def test_the_lesson_on_adding_games_is_enough_for_any_mixed_start():
    told = re.search(r"groups of (.+?)\. Taking (.+?), keep .+? by (.+?)\.", LESSONS[12].recap)
    groups, biggest_takes, divisors = map(numbers_in, told.groups())
    divisor_for = dict(zip(biggest_takes[1::2], divisors, strict=True))

    def counts_as(size, takes):
        return size % divisor_for[max(takes.listed)] if takes.listed else size

    def seems_a_trap(heaps, rules):
        return balanced(map(counts_as, heaps, rules.takes), groups=groups)

    # It values every heap rightly: the heap and a plain one of that size are a trap by search.
    for takes, size in product(MIXED_TAKES, range(16)):
        pair = Position((size, counts_as(size, takes)), taking(takes.listed, ()))
        assert not search.wins(pair)

    @cache
    def wins_on_move(heaps, rules):
        afters = (after for _move, after in search.options(Position(heaps, rules)))
        left = next((after for after in afters if seems_a_trap(after, rules)), None)
        replies = left is not None and search.options(Position(left, rules))
        return left is not None and all(wins_on_move(after, rules) for _move, after in replies)

    rng = Random(1)
    for start in (random_start(Rules(mixed=True), rng, winnable_by=0) for _ in range(6)):
        assert wins_on_move(start.heaps, start.rules)
